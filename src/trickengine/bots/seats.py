"""What every bot needs from a view: its choices, and a source of chance."""

from random import Random

from trickengine.engine import Action, View
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.match.start import seed_text


def choices(view: View) -> tuple[Action, ...]:
    """The legal actions of a view, which must be that of the seat to act."""
    given: object = view
    if not isinstance(given, View):
        raise TrickEngineError(f"A bot takes state.view(state.turn), not {quote(given)}.")
    legal = view.legal_actions()
    if not legal:
        raise TrickEngineError("A bot was given the view of a seat whose turn it is not.")
    return legal


def bot_seed(seed: object) -> str:
    """The seed of a bot, as text."""
    if isinstance(seed, View):
        raise TrickEngineError("This function makes a bot, so call it first: basic(), not basic.")
    return seed_text(seed)


def chance(seed: str, view: View) -> Random:
    """A generator for one decision.

    It depends only on the seed and the view. So a bot keeps no state, and acts the same at any
    seat, in any process, and in a game that was saved and taken up again.
    """
    moment = (view.seat, view.dealer, view.hands_scored, view.scores, len(view.seen))
    return Random(f"{seed}/{moment}/{view.hand}".encode("utf-8", "surrogatepass"))
