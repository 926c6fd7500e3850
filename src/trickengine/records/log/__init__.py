"""Our own format, the log: its header, its lines, their replay, and a whole game."""
