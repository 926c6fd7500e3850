"""A hand of Hearts: the pass, the tricks and the penalties."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from trickengine import Card, CardSet, Suit
from trickengine._native import mypyc_attr
from trickengine.cards import pack
from trickengine.engine import HandOver
from trickengine.games.hearts.facts import HeartsFacts, HeartsPhase, HeartsTable
from trickengine.primitives import Duty, Goal, Passing, Ranking, TrickRules

if TYPE_CHECKING:
    from trickengine.games.hearts.rules import Hearts

LEFT_RIGHT_ACROSS_HOLD: Final = [1, 3, 2, 0]
QUEEN_OF_SPADES: Final = Card("QS")
CLUBS: Final = pack().of_suit(Suit.CLUBS)
HEARTS: Final = pack().of_suit(Suit.HEARTS)
PENALTY_CARDS: Final = HEARTS | QUEEN_OF_SPADES
MOON: Final = 26
NO_TRUMPS: Final = Ranking()

LEAD_THE_TWO: Final = Duty(
    "2C", "must_lead_two_of_clubs", "The two of clubs leads the first trick."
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


@mypyc_attr(allow_interpreted_subclasses=True)
class HeartsTricks(TrickRules["Hearts", HeartsFacts]):
    """Follow suit, with the limits on the first trick and on leading hearts."""

    def __init__(self, rules: Hearts) -> None:
        super().__init__(rules.ranking(None))
        self.rules: Final = rules

    def lead_duties(self, number: int, played: CardSet) -> tuple[Duty, ...]:
        if number == 1:
            return (LEAD_THE_TWO,)
        return (NO_HEARTS,) if played.isdisjoint(PENALTY_CARDS) else ()

    def follow_duties(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[Duty, ...]:
        duties = super().follow_duties(number, cards, suit)
        return (*duties, NO_PENALTY_CARDS) if number == 1 else duties

    def card_worth(self, table: HeartsTable, card: Card) -> int:
        """A heart costs 1, and the queen of spades 13."""
        return 1 if card in HEARTS else 13 if card == QUEEN_OF_SPADES else 0

    def goals(self, table: HeartsTable) -> list[Goal]:
        return [Goal([seat], at_most=0, or_all=True) for seat in range(table.players)]

    def finish(self, table: HeartsTable) -> HeartsPhase:
        return table.rules.score_hand(table)


def penalties(table: HeartsTable) -> list[int]:
    """The points in each seat's tricks."""
    tricks = table.rules.trick_rules(table.rules)
    return [tricks.tally(table, (seat,)) for seat in range(table.players)]


def score_hand(table: HeartsTable) -> HandOver[Hearts, HeartsFacts]:
    """Each seat is charged for its tricks, unless one took every penalty card."""
    points = penalties(table)
    for shooter in range(table.players):
        if table.won(shooter) >= PENALTY_CARDS:
            points = [taken + MOON for taken in points]
            points[shooter] = 0
            return HandOver(table, points, "shot_the_moon")
    return HandOver(table, points)


def pass_distance(table: HeartsTable) -> int:
    """How many seats to the left the cards go in this hand."""
    return LEFT_RIGHT_ACROSS_HOLD[table.hands_scored % 4]


def open_hand(table: HeartsTable) -> HeartsPhase:
    """Each seat passes three cards, except in every fourth hand."""
    distance = pass_distance(table)
    return Passing(table, 3, distance, start_play) if distance else start_play(table)


def holder_of_lowest_club(table: HeartsTable) -> int:
    """Usually the seat with the two of clubs."""
    for club in CLUBS:
        for seat in range(table.players):
            if club in table.hand(seat):
                return seat
    return table.dealer


def start_play(table: HeartsTable) -> HeartsPhase:
    """The opening lead."""
    rules = table.rules
    return rules.trick_rules(rules).start(table, rules.opening_leader(table))


def public_facts(table: HeartsTable) -> HeartsFacts:
    """The direction of the pass, and what the play has shown."""
    broken = not table.played.isdisjoint(PENALTY_CARDS)
    return HeartsFacts(pass_distance(table), broken, tuple(penalties(table)))
