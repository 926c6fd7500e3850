"""Euchre hands as people write them down, with cards left out, and their way into a state.

A reader of an outside format makes a ``Transcript`` of each hand. ``script`` turns it into cues
for the fitter, and ``replay`` places any error.
"""
