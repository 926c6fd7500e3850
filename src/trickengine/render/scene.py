"""The table at one moment, as one onlooker may see it. Every picture is drawn from this."""

from collections.abc import Sequence
from typing import Any

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Moved, Rules, State, Trick, View

Hand = tuple[Card | None, ...]
"""Cards in the order in which a player holds them. One that lies face down is ``None``."""

NO_CARDS = CardSet()
FACE_DOWN = "??"


@attrs.frozen
class Scene:
    """A view, with the hands that the onlooker may look into."""

    view: View
    hands: tuple[Hand, ...]

    @property
    def trick(self) -> Trick | None:
        """The cards on the table. A finished trick lies there until the next lead."""
        view = self.view
        if view.trick is not None and view.trick.cards:
            return view.trick
        return view.tricks[-1] if view.tricks else None

    @property
    def trick_is_finished(self) -> bool:
        """Whether ``trick`` has been won."""
        return self.trick is not None and self.trick is not self.view.trick

    @property
    def turned(self) -> CardSet:
        """What was turned up from the pack, and has not been picked up."""
        cards = NO_CARDS
        for event in self.view.seen:
            if isinstance(event, Moved) and "turned" in (event.source.kind, event.target.kind):
                cards ^= event.cards or ()
        return cards

    @property
    def tallies(self) -> dict[str, tuple[int | None, ...]]:
        """The game's facts that hold a number or a set of cards for each seat, by name."""
        return {
            name.replace("_", " "): tuple(len(v) if isinstance(v, CardSet) else v for v in values)
            for name, values in attrs.asdict(self.view.facts, recurse=False).items()
            if _is_tally(values, len(self.hands))
        }


def _is_tally(values: Any, players: int) -> bool:
    return (
        isinstance(values, tuple)
        and len(values) == players
        and all(value is None or type(value) in (int, CardSet) for value in values)
    )


def scene_of(subject: State | View, assumed: CardSet = NO_CARDS) -> Scene:
    """Every hand of a state lies open; of a view, only its own. Assumed cards lie face down."""
    if isinstance(subject, View):
        view = subject
        known = {} if view.seat is None else {view.seat: view.hand}
    else:
        view = subject.view(None)
        known = {seat: subject.hand(seat) for seat in range(view.rules.players)}
    ranking = view.rules.ranking(view.trump)
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        cards = ranking.sort(known.get(seat, NO_CARDS) - assumed)
        # Hidden cards go last, as their place in a sorted hand would give them away.
        hands.append((*cards, *[None] * (size - len(cards))))
    return Scene(view, tuple(hands))


def spell(cards: Sequence[Card | None]) -> str:
    """Cards in our notation, with a mark for each that lies face down."""
    return " ".join(FACE_DOWN if card is None else str(card) for card in cards)


def game_name(rules: Rules) -> str:
    """The game's name as it stands in a heading."""
    return rules.name.replace("_", " ").title()
