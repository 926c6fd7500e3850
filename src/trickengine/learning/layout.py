"""Version 1 of the layout of an observation. The manual describes it, and it never changes."""

from __future__ import annotations

import typing
from typing import Any, Final, final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet
from trickengine.engine.values import events
from trickengine.engine.values.action_fields import members
from trickengine.engine.values.actions import Action, Play, cards_named
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.rulings import RULINGS
from trickengine.engine.values.trick import CLAIMED, Trick
from trickengine.learning import history as rows
from trickengine.learning.forms import form_of_fields
from trickengine.learning.history import COLUMNS, NO_SEAT, History
from trickengine.learning.numbering import ANY_NUMBER, FLAG, UNIT, Numbering, Range, Sheet

_PILES: Final = ["hand", "aside", "undealt", "turned", "won", "trick"]


@final
class ObservationLayout:
    """Where each part of an observation lies. ``parts`` has their slices, in order."""

    def __init__(self, rules: Any, actions: tuple[Action, ...], history_rows: int | None) -> None:
        words = vocabulary(type(rules))
        self.numbering: Final = Numbering(rules, actions)
        players, cards = self.numbering.players, self.numbering.cards
        self.verbs: Final = list(dict.fromkeys([action.verb for action in actions]))
        kinds = [typing.get_origin(kind) or kind for kind in members(words.event)]
        self.own_events: Final = [kind for kind in kinds if kind.__module__ != events.__name__]
        calls = [number for number, action in enumerate(actions) if not cards_named(action)]
        # For each action that names no card, its place among those.
        self.call_places: Final = {number: place for place, number in enumerate(calls)}
        self.facts_class: Final[object] = words.facts
        form, formless = form_of_fields(words.facts, self.numbering, [])
        self.facts_form: Final = form
        self.formless_facts: Final = formless
        # Between two bids, all may pass but one, who doubles, and then the same again.
        longest_auction = (2 * players + 1) * len(calls)
        self.history_rows: Final[int] = history_rows or 6 * len(rules.pack) + longest_auction + 64

        self.parts: Final[dict[str, slice]] = {}
        self.size = 0
        self.seat: Final = self._part("seat", players)
        self.dealer: Final = self._part("dealer", players)
        self.waiting_for: Final = self._part("waiting_for", players)
        self.side: Final = self._part("side", players)
        self.sitting_out: Final = self._part("sitting_out", players)
        self.scores: Final = self._part("scores", players)
        self.hands_scored: Final = self._part("hands_scored", 1)
        self.hand_sizes: Final = self._part("hand_sizes", players)
        self.tricks_won: Final = self._part("tricks_won", players)
        self.trump: Final = self._part("trump", len(self.numbering.pack.suits))
        self.hand: Final = self._part("hand", cards)
        self.trick: Final = self._part("trick", players * cards)
        self.leader: Final = self._part("leader", players)
        self.suit_led: Final = self._part("suit_led", len(self.numbering.pack.suits))
        self.winning: Final = self._part("winning", players)
        self.played: Final = self._part("played", players * cards)
        self.won: Final = self._part("won", players * cards)
        self.shown: Final = self._part("shown", players * cards)
        self.void: Final = self._part("void", players * cards)
        self.turned: Final = self._part("turned", cards)
        self.received: Final = self._part("received", players * cards)
        self.parted_with: Final = self._part("parted_with", players * cards)
        self.parted_among: Final = self._part("parted_among", players * cards)
        self.calls: Final = self._part("calls", players * len(calls))
        self.facts: Final = self._part("facts", form.size)
        self.history: Final = self._part("history", self.history_rows * COLUMNS)

    def _part(self, name: str, size: int) -> int:
        start = self.size
        self.size += size
        self.parts[name] = slice(start, self.size)
        return start

    def ranges(self, pack: CardSet, most_hands: int) -> list[Range]:
        """The range of each place, in a game with this pack and at most so many hands."""
        copies = 1 if len(pack) == self.numbering.cards else 2
        # These repeat over their parts. All other parts are flags.
        patterns: dict[str, list[Range]] = {
            "scores": [ANY_NUMBER],
            "hands_scored": [(0.0, most_hands * UNIT)],
            "facts": self.facts_form.ranges(copies) or [FLAG],
            "history": [
                (0.0, rows.LETTER * UNIT),
                (0.0, self.numbering.players * UNIT),
                ANY_NUMBER,
            ],
        }
        for name in ("hand_sizes", "tricks_won"):
            patterns[name] = [(0.0, len(pack) * UNIT)]
        for name in ("hand", "played", "won", "shown"):
            patterns[name] = [(0.0, float(copies))]
        # A card may go the same way again, as when it is passed on and comes back.
        for name in ("turned", "received", "parted_with"):
            patterns[name] = [(0.0, 2.0 * copies)]
        ranges: list[Range] = []
        for name, part in self.parts.items():
            pattern = patterns.get(name, [FLAG])
            ranges += pattern * ((part.stop - part.start) // len(pattern))
        return ranges

    def write(self, view: Any, values: Any) -> None:
        """Write the observation of a view into ``size`` zeros."""
        writer = _Writer(self, Sheet(self.numbering, view.seat or 0, values))
        writer.write_seats(view)
        writer.write_facts(view.facts, view.carried)
        seen: tuple[Any, ...] = view.seen
        for event in seen:
            writer.write_event(event)
        writer.write_cards(view)
        if writer.has_seen_cards_shown:
            writer.write_shown(view.shown)


@final
class _Writer:
    """Writes one observation."""

    def __init__(self, layout: ObservationLayout, sheet: Sheet) -> None:
        self._layout: Final = layout
        self._sheet: Final = sheet
        self._history: Final = History(sheet, layout.history, layout.history_rows)
        self.has_seen_cards_shown = False
        self._has_seen_winnings_move = False

    def _row(self, part: int, seat: int) -> int:
        """Where a seat's row of cards starts."""
        return part + self._sheet.place(seat) * self._sheet.numbering.cards

    def _flag_seats(self, part: int, seats: tuple[int, ...]) -> None:
        for seat in seats:
            self._sheet.flag(part + self._sheet.place(seat))

    def _number_seats(self, part: int, numbers: tuple[int, ...]) -> None:
        for seat, number in enumerate(numbers):
            self._sheet.number(part + self._sheet.place(seat), float(number))

    def write_seats(self, view: Any) -> None:
        layout, sheet = self._layout, self._sheet
        viewer: int | None = view.seat
        if viewer is not None:
            sheet.flag(layout.seat + viewer)
        sheet.flag(layout.dealer + sheet.place(view.dealer))
        self._flag_seats(layout.waiting_for, view.waiting_for)
        for side in view.sides or view.partial_sides:
            if (viewer or 0) in side:
                self._flag_seats(layout.side, tuple(side))
        self._flag_seats(layout.sitting_out, view.sitting_out)
        self._number_seats(layout.scores, view.scores)
        sheet.number(layout.hands_scored, float(view.hands_scored))
        self._number_seats(layout.hand_sizes, view.hand_sizes)

    def write_cards(self, view: Any) -> None:
        layout, sheet = self._layout, self._sheet
        if view.trump is not None:
            sheet.flag(layout.trump + sheet.numbering.suit(view.trump))
        sheet.count_cards(layout.hand, view.hand)
        trick: Trick | None = view.trick
        if trick is not None:
            self._write_trick(trick)
        tricks_won = [0] * sheet.numbering.players
        tricks: tuple[Any, ...] = view.tricks
        for finished in tricks:
            winner: int = finished.winner
            tricks_won[winner] += 1
            cards: tuple[Card, ...] = () if self._has_seen_winnings_move else finished.cards
            for card in cards:
                sheet.count(self._row(layout.won, winner) + sheet.numbering.card(card))
        for seat in range(len(tricks_won) if self._has_seen_winnings_move else 0):
            sheet.count_cards(self._row(layout.won, seat), view.won(seat))
        self._number_seats(layout.tricks_won, tuple(tricks_won))

    def _write_trick(self, trick: Trick) -> None:
        layout, sheet = self._layout, self._sheet
        sheet.flag(layout.leader + sheet.place(trick.leader))
        if trick.suit is not None:
            sheet.flag(layout.suit_led + sheet.numbering.suit(trick.suit))
        if trick.winner is not None:
            sheet.flag(layout.winning + sheet.place(trick.winner))
        for index, card in enumerate(trick.cards):
            sheet.flag(self._row(layout.trick, trick.seats[index]) + sheet.numbering.card(card))

    def write_shown(self, shown: tuple[CardSet, ...]) -> None:
        for seat, cards in enumerate(shown):
            self._sheet.count_cards(self._row(self._layout.shown, seat), cards)

    def write_facts(self, facts: Any, carried: Any) -> None:
        layout, history = self._layout, self._history
        layout.facts_form.write(self._sheet, layout.facts, facts)
        if carried is not None:
            history.add(rows.CARRIED, NO_SEAT, 0)
            history.spell_fields(carried)
        if type(facts) is not layout.facts_class:
            history.add(rows.FACTS, NO_SEAT, 1)
            history.spell_fields(facts)
        elif layout.formless_facts:
            history.add(rows.FACTS, NO_SEAT, 0)
            for name in layout.formless_facts:
                history.spell(getattr(facts, name), False)

    def write_event(self, event: Any) -> None:
        history, kind = self._history, type(event)
        if kind is events.Acted:
            self._write_action(event)
        elif kind is events.TrickWon:
            self._write_trick_won(event.trick)
        elif kind is events.ShowedVoid:
            history.add(rows.SHOWED_VOID, event.seat, len(event.cards))
            self._sheet.flag_cards(self._row(self._layout.void, event.seat), event.cards)
        elif kind is events.Moved:
            self._write_move(event)
        elif kind is events.Dealt:
            history.add(rows.DEALT, event.dealer, event.hand_size)
            for seat, hand in enumerate(event.hands):
                history.add_cards(seat, hand)
        elif kind is events.Shown or kind is events.Looked:
            history.add(rows.SHOWN if kind is events.Shown else rows.LOOKED, event.seat, 0)
            history.add_cards(event.seat, event.cards)
            self.has_seen_cards_shown |= kind is events.Shown
        elif kind is events.SatOut:
            history.add(rows.SAT_OUT, event.seat, 0)
        else:
            self._write_rare_event(event)

    def _write_rare_event(self, event: Any) -> None:
        history, kind = self._history, type(event)
        if kind in self._layout.own_events:
            history.add(rows.OWN_EVENT, NO_SEAT, self._layout.own_events.index(kind) + 1)
            history.spell_fields(event)
        elif kind is events.HandScored:
            for seat, points in enumerate(event.result.points):
                history.add(rows.POINTS, seat, points)
            history.spell(event.result.outcome, False)
        elif kind is events.ThrownIn:
            history.add(rows.THROWN_IN, NO_SEAT, 0)
        elif kind is events.GameOver:
            for seat in event.winners:
                history.add(rows.WINNER, seat, 0)
        elif kind is events.Ruled:
            history.add(rows.RULED, NO_SEAT, RULINGS.index(type(event.ruling)))
            history.spell_fields(event.ruling)
        else:
            history.add(rows.OWN_EVENT, NO_SEAT, 0)
            history.spell(event.kind, False)
            history.spell_fields(event)

    def _write_action(self, event: Any) -> None:
        layout, sheet, history = self._layout, self._sheet, self._history
        action = event.action
        seat: int = event.seat
        if action is None:
            history.add(rows.ACTED_IN_SECRET, seat, layout.verbs.index(event.verb))
            return
        if sheet.numbering.is_beyond_ids(action):
            history.add(rows.ACTED_IN_SECRET, seat, layout.verbs.index(event.verb))
            history.spell_fields(action)
            return
        number = sheet.numbering.action(action)
        history.add(rows.ACTED, seat, number)
        if event.owner is not None:
            seat = event.owner
            history.add(rows.OWNER, seat, 0)
        if isinstance(action, Play):
            sheet.count(self._row(layout.played, seat) + sheet.numbering.card(action.card))
        elif number in layout.call_places:
            row = layout.calls + sheet.place(seat) * len(layout.call_places)
            sheet.flag(row + layout.call_places[number])

    def _write_trick_won(self, trick: Trick) -> None:
        winner = trick.winner
        self._history.add(rows.TRICK_WON, NO_SEAT if winner is None else winner, 0)
        if trick.reason == CLAIMED:
            for index, card in enumerate(trick.cards):
                self._history.add(rows.CARD, trick.seats[index], card.index)

    def _write_move(self, event: Any) -> None:
        layout, sheet, history = self._layout, self._sheet, self._history
        source: Pile = event.source
        target: Pile = event.target
        giver = NO_SEAT if source.seat is None else source.seat
        taker = NO_SEAT if target.seat is None else target.seat
        cards: CardSet | None = event.cards
        start, end = _PILES.index(source.kind), _PILES.index(target.kind)
        piles = 4 * start + end if max(start, end) < 4 else 16 + len(_PILES) * start + end
        self._has_seen_winnings_move |= target.kind == "won"
        history.add(rows.MOVED_FROM, giver, piles)
        history.add(rows.MOVED_TO, taker, event.count)
        history.add_cards(taker, cards)
        if event.among is not None:
            history.add(rows.AMONG, giver, len(event.among))
            sheet.flag_cards(self._row(layout.parted_among, giver), event.among)
        if cards is None:
            return
        if source.kind == "hand":
            sheet.count_cards(self._row(layout.parted_with, giver), cards)
        if target.kind == "hand":
            sheet.count_cards(self._row(layout.received, taker), cards)
        elif target.kind == "turned":
            sheet.count_cards(layout.turned, cards)
