"""Values and their notation: actions, rulings, events, facts, tricks and results."""

from trickengine.engine.values.facts import Facts
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.trick import Trick

# The pickles of release 1.0 look for these here.
__all__ = ["Facts", "HandResult", "Pile", "Trick"]
