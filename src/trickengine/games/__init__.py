"""The built-in games. Each is a plugin, written against public names alone.

Each folder here is one game: it has the game's name, and exports its class. A variant is a module
in that folder with a name of the form ``KIND_GAME``. The registry finds them by that alone.
"""
