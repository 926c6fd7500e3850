"""The built-in games. Each is a plugin, written against public names alone."""
