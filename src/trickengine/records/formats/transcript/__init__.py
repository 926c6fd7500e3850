"""Euchre hands as people write them down, with cards left out, and their way into a state.

A reader of an outside format makes a ``Transcript`` of each hand. ``script`` works out who did
what, ``filling`` finds a deal that fits, and ``replay`` puts both through the engine.
"""
