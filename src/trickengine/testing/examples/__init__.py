"""Example states: from action text to a state, and from a state back to Python."""
