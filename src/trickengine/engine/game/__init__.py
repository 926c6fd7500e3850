"""Defining a game: its rules class, its options and its name."""
