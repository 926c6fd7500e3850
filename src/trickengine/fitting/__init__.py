"""Fitting hidden cards to what was seen, for any game. It is for the library, and not for users.

A script has a ``Cue`` for each action of the seats in one hand: the action, or only its verb. The
deal and the rulings are not in it: a caller applies a ruling to the state that it gets back.
``places_for`` says what is known of the deal, and a ``Variation`` is an alternative line.

``fit(before, script, lines, places)`` answers for a whole script:

- A deal that fits: ``Fit.lines`` has the seats, actions, tricks and state of every line.
- Which places are forced: ``Fit.forced``. A card counts as forced only once it is proved to be.
  The deal of each line marks the others as assumed, and its guesses are marked too.
- The first action that no deal allows: ``MisfitError``, with its line, position and state. After
  one that ``is_revoke``, ``excuse_from=position`` fits the rest of the hand as it was played.

``Fitter`` takes a script a cue at a time, for a caller that must see the state to know the next:
to choose for a wildcard, or to put in a hidden action that a record leaves out. Its ``cues`` can
then go to ``fit``, or to ``witnesses``, whose states show all that the hands could hold by now.

``courses`` runs the game's own rules to learn the ``demands`` of a script, which ``solver`` meets.

``sampling`` gives a uniform deal, which takes counting. It starts from a view, whose events say
what every action did, and so needs no script.
"""

from trickengine.fitting.demands import places_for
from trickengine.fitting.fits import Fit, FittedLine, fit
from trickengine.fitting.fitter import Fitter, witnesses
from trickengine.fitting.misfits import MisfitError
from trickengine.fitting.script import Cue, Variation
from trickengine.fitting.solver import TooOpenError

__all__ = [
    "Cue",
    "Fit",
    "FittedLine",
    "Fitter",
    "MisfitError",
    "TooOpenError",
    "Variation",
    "fit",
    "places_for",
    "witnesses",
]
