"""The table at one moment, as one onlooker may see it. Every picture is drawn from this."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import (
    Acted,
    Claim,
    Dealt,
    Facts,
    Moved,
    Pile,
    Play,
    Ruled,
    Rules,
    Shown,
    State,
    Trick,
    TrickWon,
    View,
)
from trickengine.engine.values.trick import CLAIMED
from trickengine.primitives.ranking import Ranking
from trickengine.render.causes import is_unspoken, player_in, with_causes

Hand = tuple[Card | None, ...]
"""Cards in the order in which a player holds them. One that lies face down is ``None``."""

NO_CARDS = CardSet()
FACE_DOWN = "??"
_UNDEALT, _TURNED = Pile("undealt"), Pile("turned")


@attrs.frozen
class Scene:
    """A view, with the hands and the game's named piles as the onlooker may look into them.

    ``guessed`` is the seat and card of each play that a record only assumes.
    """

    view: View
    hands: tuple[Hand, ...]
    piles: tuple[tuple[str, Hand], ...] = ()
    guessed: frozenset[tuple[int, Card]] = frozenset()

    def plays(self, trick: Trick | None) -> dict[int, Card | None]:
        """Each seat's card in a trick, from the lead on. One that lies face down is ``None``."""
        if trick is None:
            return {}
        plays = zip(trick.seats, trick.cards, strict=True)
        cards = {seat: card for seat, card in plays if (seat, card) not in self.guessed}
        seats = [*trick.seats, *trick.face_down]
        if trick.face_down:
            seats.sort(key=lambda seat: (seat - trick.leader) % len(self.hands))
        return {seat: cards.get(seat) for seat in seats}

    @property
    def trick(self) -> Trick | None:
        """The cards on the table. A finished trick lies there until the next lead."""
        view = self.view
        if self.plays(view.trick):
            return view.trick
        if view.turn is None and (broken := _broken_off(view)):
            return broken
        return self.played_out[-1] if self.played_out else None

    @property
    def trick_is_finished(self) -> bool:
        """Whether ``trick`` has been won."""
        return bool(self.played_out) and self.trick is self.played_out[-1]

    @property
    def trick_number(self) -> int:
        """The number of ``trick``, from 1; without one, 0."""
        return len(self.played_out) + (self.trick is not None and not self.trick_is_finished)

    @property
    def played_out(self) -> list[Trick]:
        """The finished tricks, but for those that a claim settled."""
        return [trick for trick in self.view.tricks if trick.reason != CLAIMED]

    @property
    def played_for(self) -> int | None:
        """The seat whose card is due, where another is to play it."""
        view, trick = self.view, self.view.trick
        if trick is None or view.phase != "playing":
            return None
        around = [(trick.leader + place) % len(self.hands) for place in range(len(self.hands))]
        done = (*trick.seats, *trick.face_down, *view.sitting_out)
        due = next((seat for seat in around if seat not in done), view.turn)
        return None if due == view.turn else due

    @property
    def turned(self) -> tuple[Card, ...]:
        """What was turned up from the pack, in that order, and has not been picked up."""
        return tuple(filter(None, _lying(self.view).get(_TURNED, ())))

    @property
    def received(self) -> tuple[CardSet, ...]:
        """For each seat, the cards that it was seen to get since the deal or its last play."""
        cards = [NO_CARDS] * len(self.hands)
        for event in self.view.seen:
            if isinstance(event, Moved) and event.target.kind == "hand":
                cards[event.target.seat or 0] += event.cards or ()
            elif isinstance(event, Moved) and event.source.kind == "hand":
                cards[event.source.seat or 0] -= event.cards or ()
            if (seat := player_in(event)) is not None:
                cards[seat] = NO_CARDS
        return tuple(cards)

    @property
    def laid_aside(self) -> tuple[CardSet, ...]:
        """For each seat, the cards that the game was seen to lay aside for it, by no action."""
        aside = [NO_CARDS] * len(self.hands)
        for event, cause in with_causes(self.view.seen):
            if not isinstance(event, Moved):
                continue
            if event.source.kind == "aside":
                aside[event.source.seat or 0] = NO_CARDS
            elif event.target.kind == "aside" and is_unspoken(event, cause):
                aside[event.target.seat or 0] += event.cards or ()
        return tuple(aside)

    @property
    def tallies(self) -> dict[str, tuple[int | None, ...]]:
        """The game's facts that hold a number or a set of cards for each seat, by name."""
        return {
            name.replace("_", " "): tuple(len(v) if isinstance(v, CardSet) else v for v in values)
            for name, values in per_seat_facts(self.view.facts, len(self.hands)).items()
            if _is_tally(values, len(self.hands)) and not _is_unused(self.view.facts, name)
        }


def _is_unused(facts: Facts, name: str) -> bool:
    """Whether a fact belongs to an option, and has nothing to say."""
    field = attrs.fields_dict(type(facts))[name]
    return "option" in field.metadata and getattr(facts, name) == field.default


def _broken_off(view: View) -> Trick | None:
    """The trick in the middle of which the hand ended, if it did."""
    plays: dict[int, Card | None] = {}
    for event, _ in with_causes(view.seen):
        if isinstance(event, TrickWon):
            plays = {}
        elif (seat := player_in(event)) is not None:
            action = event.action if isinstance(event, Acted) else None
            plays[seat] = action.card if isinstance(action, Play) else None
    if not plays:
        return None
    up = {seat: card for seat, card in plays.items() if card is not None}
    down = tuple(seat for seat in plays if seat not in up)
    return Trick(next(iter(plays)), tuple(up.values()), tuple(up), None, None, face_down=down)


def per_seat_facts(facts: Facts, players: int) -> dict[str, Any]:
    """Those of the facts that hold something for each seat, by name."""
    values = attrs.asdict(facts, recurse=False)
    return {
        field.name: values[field.name]
        for field in attrs.fields(type(facts))
        if _is_tally(values[field.name], players)
        or (field.metadata.get("holds") == "per_seat" and values[field.name])
    }


def _is_tally(values: Any, players: int) -> bool:
    return (
        isinstance(values, tuple)
        and len(values) == players
        and all(value is None or type(value) in (int, CardSet) for value in values)
    )


def scene_of(subject: State | View, assumed: CardSet = NO_CARDS) -> Scene:
    """Every hand of a state lies open; of a view, its own and what is shown.

    Assumed cards lie face down. After a claim, the hands lie as they were shown for it.
    """
    if isinstance(subject, View):
        view = subject
        known = [view.hand if s == view.seat and view.hand else c for s, c in enumerate(view.shown)]
    else:
        view = subject.view(None)
        known = [subject.hand(seat) for seat in range(view.rules.players)]
    sizes = list(view.hand_sizes)
    for shown in _shown_for_claim(view):
        known[shown.seat], sizes[shown.seat] = shown.cards, len(shown.cards)
    hands = [
        # Hidden cards go last, as their place in a sorted hand would give them away.
        _filled_up(as_held(held - assumed, view), size)
        for held, size in zip(known, sizes, strict=True)
    ]
    piles = [
        (name, _filled_up([card for card in cards if card and card not in assumed], len(cards)))
        for name, cards in _named_piles(subject, view).items()
        if cards
    ]
    return Scene(view, tuple(hands), tuple(piles))


def as_held(cards: Iterable[Card], view: View) -> tuple[Card, ...]:
    """Cards in the order in which a player would hold them now."""
    held: tuple[Card, ...] = view.rules.ranking_for(view.trump, view.facts).sort(cards)
    return held


def _filled_up(cards: Sequence[Card], size: int) -> Hand:
    return (*cards, *[None] * (size - len(cards)))


def _named_piles(subject: State | View, view: View) -> dict[str, list[Card | None]]:
    """What lies in the piles that the game names."""
    names = view.rules.piles_for(view) if is_dealt(view) else {}
    lying = _lying(view) if names else {}
    if names and isinstance(subject, State):
        table = subject.current_phase.table
        lying |= {Pile("aside", seat): [*table.aside(seat)] for seat in range(table.players)}
        lying[_UNDEALT] = [*table.undealt]
    piles: dict[str, list[Card | None]] = {}
    for pile, name in names.items():
        piles.setdefault(name, []).extend(lying.get(pile, ()))
    if piles and view.turn is None:
        # Once all the other cards have been seen, anybody can tell which are left.
        known = view.won(*range(len(view.scores))) + CardSet(filter(None, chain(*lying.values())))
        held = [view.hand if seat == view.seat else cards for seat, cards in enumerate(view.shown)]
        unseen = view.rules.pack - sum(held, known)
        for cards in piles.values():
            if cards.count(None) == len(unseen):
                cards[:] = [*filter(None, cards), *unseen]
    return piles


def _lying(view: View) -> dict[Pile, list[Card | None]]:
    """The cards in each pile that is out of play, for all that the view's seat has seen."""
    piles: dict[Pile, list[Card | None]] = {}
    for move in view.seen:
        if isinstance(move, Dealt):
            piles[_UNDEALT] = [None] * (len(view.rules.pack) - sum(move.sizes()))
        if not isinstance(move, Moved):
            continue
        moved: list[Card | None] = [*(move.cards or [None] * move.count)]
        if move.target.kind in ("aside", "turned", "undealt"):
            piles.setdefault(move.target, []).extend(moved)
        if source := piles.get(move.source):
            if move.cards is None:
                source[:] = [None] * len(source)
            for card in moved:
                source.remove(card if card in source else None)
    return piles


def is_dealt(view: View) -> bool:
    """Whether there is a hand to speak of."""
    return any(isinstance(event, Dealt) for event in view.seen)


def _shown_for_claim(view: View) -> list[Shown]:
    """The hands that were laid down, if the hand ended in a claim."""
    following: list[Shown] = []
    for event in reversed(view.seen if view.turn is None else ()):
        if isinstance(event, Ruled) and isinstance(event.ruling, Claim):
            return following
        following = [event, *following] if isinstance(event, Shown) else []
    return []


def is_trump(card: Card, view: View) -> bool:
    """Whether a card counts as a trump, be it one with no trump suit."""
    ranking = view.rules.ranking_for(view.trump, view.facts)
    if isinstance(ranking, Ranking):
        return card in ranking.trumps
    suit = ranking.suit_of(card)
    return suit is view.trump and (suit is not None or card.suit is not None)


def spell(cards: Sequence[Card | None]) -> str:
    """Cards in our notation, with a mark for each that lies face down."""
    return " ".join(FACE_DOWN if card is None else str(card) for card in cards)


def game_name(rules: Rules) -> str:
    """The game's name as it stands in a heading."""
    return rules.name.replace("_", " ").title()
