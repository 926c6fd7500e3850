"""The actions of a position, as a player gives them."""

import attrs

from trickengine.cards import CardSet
from trickengine.engine import Action, Deal, End, Rules
from trickengine.engine.errors import NotationError, TrickEngineError, quote
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.numbers import whole_number


@attrs.frozen
class Move:
    """An action, or only the verb of a hidden one. ``seat`` is ``None`` if it was not given."""

    verb: str
    action: Action | None = None
    seat: int | None = None

    @property
    def cards(self) -> CardSet:
        """The cards that it names."""
        return CardSet() if self.action is None else cards_named(self.action)

    def __str__(self) -> str:
        return str(self.action or self.verb)


def read_move(rules: Rules, given: object) -> Move:
    """An action, its text or a bare verb, which may come in a pair after its seat."""
    if isinstance(given, tuple) and len(given) == 2:
        return attrs.evolve(read_move(rules, given[1]), seat=checked_seat(rules, given[0]))
    words = vocabulary(type(rules))
    text = words.spell(given)
    verb = " ".join(text.lower().split())
    if verb.partition(" ")[0] in (Deal.verb, End.verb):
        raise NotationError("Give only what the seats have done since the deal.")
    try:
        action: Action = rules.parse_action(text)
    except NotationError:
        if verb not in words.verbs:
            raise
        return Move(verb)
    return Move(action.verb, action)


def checked_seat(rules: Rules, seat: object) -> int:
    """The number of a seat at this table."""
    number = whole_number(seat)
    if number is None or not 0 <= number < rules.players:
        raise TrickEngineError(f"There is no seat {quote(seat)}, only 0 to {rules.players - 1}.")
    return number
