"""Euchre hands as people write them down, with cards left out.

A reader of an outside format makes a ``Transcript`` of each hand. ``script`` turns it into moves
for the replayer.
"""
