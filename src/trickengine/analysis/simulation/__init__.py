"""Simulation: bots against each other, with the seats rotated over the same deals."""
