"""Games that are saved as they are played, and the locks that give each one writer."""
