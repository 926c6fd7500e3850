"""Files and text: reading within limits, and writing so that a failure loses nothing."""
