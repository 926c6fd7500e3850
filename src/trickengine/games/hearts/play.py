"""A hand of Hearts: the pass, the tricks and the penalties."""

from __future__ import annotations

from typing import Final

from trickengine import Card, CardSet, Suit
from trickengine.cards import pack
from trickengine.engine import HandOver, Phase, Table
from trickengine.games.hearts.events import HeartsFacts
from trickengine.primitives import Duty, Passing, Ranking, TrickRules

LEFT_RIGHT_ACROSS_HOLD: Final = [1, 3, 2, 0]
TWO_OF_CLUBS: Final = Card("2C")
QUEEN_OF_SPADES: Final = Card("QS")
HEARTS: Final = pack().of_suit(Suit.HEARTS)
PENALTY_CARDS: Final = HEARTS | QUEEN_OF_SPADES
NO_TRUMPS: Final = Ranking()

LEAD_THE_TWO: Final = Duty(
    CardSet(TWO_OF_CLUBS), "must_lead_two_of_clubs", "The two of clubs leads the first trick."
)
NO_PENALTY_CARDS: Final = Duty(
    pack() - PENALTY_CARDS,
    "no_points_on_first_trick",
    "No heart or queen of spades may go on the first trick while you hold another card.",
)
NO_HEARTS: Final = Duty(
    pack() - HEARTS,
    "hearts_not_broken",
    "Hearts may not be led until a heart or the queen of spades has been played, "
    "unless you hold only hearts.",
)


def penalty(cards: CardSet) -> int:
    """A heart costs 1, and the queen of spades 13."""
    return len(cards & HEARTS) + (13 if QUEEN_OF_SPADES in cards else 0)


class HeartsTricks(TrickRules):
    """Follow suit, with the limits on the first trick and on leading hearts."""

    def lead_duties(self, number: int, played: CardSet) -> tuple[Duty, ...]:
        if number == 1:
            return (LEAD_THE_TWO,)
        return (NO_HEARTS,) if played.isdisjoint(PENALTY_CARDS) else ()

    def follow_duties(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[Duty, ...]:
        duties = super().follow_duties(number, cards, suit)
        return (*duties, NO_PENALTY_CARDS) if number == 1 else duties

    def worth(self, table: Table, number: int, cards: tuple[Card, ...]) -> int:
        return penalty(CardSet(cards))

    def finish(self, table: Table) -> Phase:
        end: HandOver = table.rules.score_hand(table)
        return end


TRICKS: Final = HeartsTricks(NO_TRUMPS)


def score_hand(table: Table) -> HandOver:
    """Each seat is charged for its tricks, unless one took all 26 points."""
    points = [penalty(table.won(seat)) for seat in range(4)]
    if 26 in points:
        return HandOver(table, [26 - taken for taken in points], "shot_the_moon")
    return HandOver(table, points)


def pass_distance(table: Table) -> int:
    """How many seats to the left the cards go in this hand."""
    return LEFT_RIGHT_ACROSS_HOLD[table.hands_scored % 4]


def open_hand(table: Table) -> Phase:
    """Each seat passes three cards, except in every fourth hand."""
    distance = pass_distance(table)
    return Passing(table, 3, distance, start_play) if distance else start_play(table)


def start_play(table: Table) -> Phase:
    """The holder of the two of clubs leads."""
    holds_it = [TWO_OF_CLUBS in table.hand(seat) for seat in range(4)]
    return TRICKS.start(table, holds_it.index(True))


def public_facts(table: Table) -> HeartsFacts:
    """The direction of the pass, and what the play has shown."""
    penalties = tuple([penalty(table.won(seat)) for seat in range(4)])
    broken = not table.played.isdisjoint(PENALTY_CARDS)
    return HeartsFacts(pass_distance(table), broken, penalties)
