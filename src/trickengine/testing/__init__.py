"""Tools to test rules: example states, Hypothesis strategies, and the laws of every game."""

from trickengine.testing.examples import state_after

__all__ = ["state_after"]
