"""Clues: what a view says for or against a card's lying in a pile, as small numbers.

They are the inputs of a game's network of beliefs. After any change here, ``nox -s self_play`` must
learn its weights again.
"""

import functools
from collections import defaultdict
from typing import NamedTuple

import attrs

from trickengine.cards import Card, CardSet, Suit
from trickengine.cards.card import NO_GROUP
from trickengine.engine import Acted, BidTerms, Moved, Pass, Pile, Play, Trick, View
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.sides import side_of
from trickengine.primitives import Ranking
from trickengine.primitives.kernel import group_of
from trickengine.search.network import VALUES

_PILES = ("hand", "aside", "undealt", "turned")


class _Turn(NamedTuple):
    """A card that a seat played to the ``led`` group, and how the trick stood before it."""

    card: int
    led: int
    to_beat: int
    stake: int
    is_declarers: bool
    has_taken_over: bool


@attrs.define
class _Past:
    """What one seat has done. ``number`` is the bid that stood when it last bid, or else passed."""

    bids: int = 0
    passes: int = 0
    is_bold: bool = False
    number: int = 0
    suit: Suit | None = None
    named: list[int] = attrs.Factory(list)
    given: list[int] = attrs.Factory(list)
    leads: list[int] = attrs.Factory(list)
    turns: list[_Turn] = attrs.Factory(list)


class Clues:
    """Reads one view. ``worths`` has what each card counts, and cards go by their index."""

    def __init__(self, view: View, worths: list[int]) -> None:
        ranking = view.rules.ranking_for(view.trump, view.facts)
        assert isinstance(ranking, Ranking)
        self._view = view
        self._worths = worths
        self._ranks = ranks = ranking.data
        # A joker goes with the trumps.
        self._homes = [ranks.trump_group if group == NO_GROUP else group for group in ranks.groups]
        self._powers = [ranks.strengths[home][card] for card, home in enumerate(self._homes)]
        self._declarer: int | None = view.rules.declarer_for(view.facts)
        self._declarers = () if self._declarer is None else side_of(view.sides, self._declarer)
        self._turned: Suit | None = None
        self._out = _indexes(view.cards_out)
        self._pasts: dict[int | None, _Past] = defaultdict(_Past)
        self._of_pile = functools.cache(self._pile_features)
        self._of_card = functools.cache(self._card_features)
        self._read_events()
        for trick in (*view.tricks, view.trick):
            if trick is not None and trick.cards:
                self._read_trick(trick)

    def _read_events(self) -> None:
        number = 0
        for event in self._view.seen:
            if isinstance(event, Moved) and event.target == Pile("hand", self._view.seat):
                self._pasts[event.source.seat].given += _indexes(event.cards or CardSet())
            elif isinstance(event, Moved) and event.target.kind == "turned" and event.cards:
                self._turned = min(event.cards).suit
            elif isinstance(event, Acted) and not isinstance(event.action, (Play, type(None))):
                past = self._pasts[event.seat]
                terms = self._view.rules.bid_terms(event.action) or BidTerms()
                number = number if terms.number is None else terms.number
                is_bid = not isinstance(event.action, Pass)
                past.number = number if is_bid or not past.bids else past.number
                past.bids += is_bid
                past.passes += not is_bid
                past.is_bold |= terms.is_bold
                past.suit = terms.suit or past.suit
                past.named += _indexes(cards_named(event.action))

    def _read_trick(self, trick: Trick) -> None:
        lead, *others = _indexes(trick.cards)
        led = group_of(trick, self._ranks)
        strengths = self._ranks.strengths[led]
        self._pasts[trick.leader].leads.append(lead)
        holder, best, stake = trick.leader, strengths[lead], self._worths[lead]
        for seat, card in zip(trick.seats[1:], others, strict=True):
            takes_over = strengths[card] > best
            turn = _Turn(card, led, best, stake, holder in self._declarers, takes_over)
            self._pasts[seat].turns.append(turn)
            holder, best = (seat, strengths[card]) if takes_over else (holder, best)
            stake += self._worths[card]

    def features(self, pile: Pile, card: Card) -> list[int]:
        """The clues to whether a card lies in a pile."""
        return self._of_pile(pile) + self._of_card(card) + self._of_both(pile, card)

    def _pile_features(self, pile: Pile) -> list[int]:
        """The features that all the cards of a pile share."""
        past, view = self._pasts[pile.seat], self._view
        place = 7 if pile.seat is None else (pile.seat - view.dealer) % len(view.scores)
        # The seat's turns on tricks that the declarer's side held, and on the others.
        dealings = [[t for t in past.turns if t.is_declarers is flag] for flag in (True, False)]
        return [
            _PILES.index(pile.kind) * 3 + self._role(pile.seat),
            min(past.bids, 4) * 3 + self._role(view.seat),
            min(past.passes, 3) * 4 + past.is_bold * 2 + (pile.seat in view.sitting_out),
            place * 2 + (pile.seat in self._declarers),
            past.number % VALUES,
            min(past.number // VALUES, 4) * 3 + self._count(past.leads, self._ranks.trump_group, 2),
            min(len(view.tricks) + (view.trick is not None), VALUES - 1),
            *map(self._dealings, dealings),
        ]

    def _card_features(self, card: Card) -> list[int]:
        """The features of a card, wherever it lies."""
        index, ranks = card.index, self._ranks
        home = self._homes[index]
        above = [each for each in self._out if self._powers[each] > self._powers[index]]
        kind = 2 if ranks.highest >> index & 1 else int(home == ranks.trump_group)
        named = [each for past in self._pasts.values() for each in past.named][:1]
        return [
            0 if card.rank is None else int(card.rank),
            kind * 4 + (0 if card.suit is None else card.origin.group_of(card.suit)),
            _likeness(card.suit, self._turned) * 4 + _likeness(card.suit, self._view.trump),
            self._count(above, home, 3) * 4 + self._count(self._out, home, 9) // 3,
            self._beside(index, named) * 3 + min(max(self._worths[index], 0), 2),
        ]

    def _of_both(self, pile: Pile, card: Card) -> list[int]:
        """What the pile's seat did, that it might not have done with this card."""
        past, index = self._pasts[pile.seat], card.index
        home, homes = self._homes[index], self._homes
        leads = [each for each in past.leads if homes[each] == home]
        played = [turn for turn in past.turns if homes[turn.card] == home]
        given = [each for each in past.given if homes[each] == home]
        thrown = [turn.card for turn in played if turn.led != home]
        # The turns at which this card could have been played instead.
        chances = [turn for turn in past.turns if turn.led == home or homes[turn.card] != turn.led]
        ducks = [turn.card for turn in played if turn.led == home and not turn.has_taken_over]
        wins = [turn.card for turn in played if turn.has_taken_over]
        return [
            _likeness(card.suit, past.suit) * 4 + self._beside(index, given),
            self._beside(index, leads[-1:]) * 4 + min(len(past.leads) - len(leads), 3),
            self._beside(index, ducks[-1:]) * 4 + self._beside(index, wins[-1:]),
            self._beside(index, thrown[-1:]) * 4 + min(len(leads) + len(played), 3),
            self._missed(index, chances, is_declarers=True) * 4
            + self._missed(index, chances, is_declarers=False),
            self._other_worth(index, chances),
            self._other_throws(index, past),
        ]

    def _role(self, seat: int | None) -> int:
        """None, the declarer's, or that of its partner for this hand alone."""
        if seat not in self._declarers:
            return 0
        return 1 if seat == self._declarer else 2 if self._view.rules.sides is None else 0

    def _count(self, cards: list[int], group: int, most: int) -> int:
        return min([self._homes[card] for card in cards].count(group), most)

    def _beside(self, card: int, others: list[int]) -> int:
        """There are no others; or the card is below them all, above them all, or among them."""
        if not others:
            return 0
        power, powers = self._powers[card], [self._powers[other] for other in others]
        return 1 if power < min(powers) else 2 if power > max(powers) else 3

    def _dealings(self, turns: list[_Turn]) -> int:
        """How often a seat has added to the worth of another's trick, and taken one over."""
        gifts = [turn for turn in turns if self._worths[turn.card] > 0 and not turn.has_taken_over]
        return min(len(gifts), 3) * 4 + min(sum([turn.has_taken_over for turn in turns]), 3)

    def _missed(self, card: int, chances: list[_Turn], *, is_declarers: bool) -> int:
        """Whether the card could have taken a trick that was let go, and how rich a one."""
        stakes = [
            turn.stake
            for turn in chances
            if turn.is_declarers is is_declarers
            and not turn.has_taken_over
            and self._ranks.strengths[turn.led][card] > turn.to_beat
        ]
        return 1 + min(max(*stakes, 0), 2) if stakes else 0

    def _other_worth(self, card: int, chances: list[_Turn]) -> int:
        """Flags for a card of more or less worth than this, given to the declarer or another."""
        flags = 0
        for turn in chances:
            gap = self._worths[turn.card] - self._worths[card]
            if gap and not turn.has_taken_over:
                flags |= 1 << 2 * turn.is_declarers + (gap > 0)
        return flags

    def _other_throws(self, card: int, past: _Past) -> int:
        """How the card compares with those thrown from other suits, and with the seat's leads."""
        homes = self._homes
        thrown = [t.card for t in past.turns if homes[t.card] not in (t.led, homes[card])]
        return self._beside(card, thrown) * 4 + self._beside(card, past.leads)


def _indexes(cards: CardSet | tuple[Card, ...]) -> list[int]:
    return [card.index for card in cards]


def _likeness(suit: Suit | None, named: Suit | None) -> int:
    """No suit was named; or this one, the other of its colour, or another."""
    if named is None:
        return 0
    return 1 if suit is named else 2 if suit is named.same_colour else 3
