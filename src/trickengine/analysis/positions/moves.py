"""The actions of a position, as a player gives them."""

import attrs

from trickengine.engine import Action, Deal, End, Rules
from trickengine.engine.errors import NotationError, TrickEngineError, quote
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.numbers import whole_number
from trickengine.fitting import Cue


def read_move(rules: Rules, given: object) -> Cue:
    """An action, its text or a bare verb, which may come in a pair after its seat."""
    if isinstance(given, tuple) and len(given) == 2:
        return attrs.evolve(read_move(rules, given[1]), seat=checked_seat(rules, given[0]))
    words = vocabulary(type(rules))
    text = words.spell(given)
    verb = " ".join(text.lower().split())
    if verb.partition(" ")[0] in (Deal.verb, End.verb):
        raise NotationError("Give only what the seats have done since the deal.")
    try:
        return Cue(rules.parse_action(text))
    except NotationError:
        if verb not in words.verbs:
            raise
        return Cue(verb)


def verb_of(move: Cue) -> str:
    """The verb of a move that was given in full, or by its verb alone."""
    return move.action.verb if isinstance(move.action, Action) else str(move.action)


def checked_seat(rules: Rules, seat: object) -> int:
    """The number of a seat at this table."""
    number = whole_number(seat)
    if number is None or not 0 <= number < rules.players:
        raise TrickEngineError(f"There is no seat {quote(seat)}, only 0 to {rules.players - 1}.")
    return number
