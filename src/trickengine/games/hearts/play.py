"""A hand of Hearts: the pass, the tricks and the penalties."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from trickengine import Card, CardSet, Suit
from trickengine.cards import pack
from trickengine.engine import HandOver
from trickengine.games.hearts.facts import HeartsFacts, HeartsPhase, HeartsTable
from trickengine.primitives import Duty, Passing, Ranking, TrickRules

if TYPE_CHECKING:
    from trickengine.games.hearts.rules import Hearts

QUEEN_OF_SPADES: Final = Card("QS")
JACK_OF_DIAMONDS: Final = Card("JD")
CLUBS: Final = pack().of_suit(Suit.CLUBS)
HEARTS: Final = pack().of_suit(Suit.HEARTS)
PENALTY_CARDS: Final = HEARTS | QUEEN_OF_SPADES
NO_TRUMPS: Final = Ranking()

LEAD_THE_TWO: Final = Duty(
    "2C", "must_lead_two_of_clubs", "The two of clubs leads the first trick."
)
LEAD_THE_THREE: Final = Duty(
    "3C", "must_lead_three_of_clubs", "The three of clubs leads the first trick."
)
NO_PENALTY_CARDS: Final = Duty(
    pack() - PENALTY_CARDS,
    "no_points_on_first_trick",
    "No heart or queen of spades may go on the first trick while you hold another card.",
)


def _no_hearts(queen_breaks_hearts: bool, heart_instead_of_queen: bool) -> Duty:
    breaker = "a heart or the queen of spades" if queen_breaks_hearts else "a heart"
    only = "hearts and the queen of spades" if heart_instead_of_queen else "hearts"
    return Duty(
        pack() - (PENALTY_CARDS if heart_instead_of_queen else HEARTS),
        "hearts_not_broken",
        f"Hearts may not be led until {breaker} has been played, unless you hold only {only}.",
        exempt="QS",
        details={
            "queen_breaks_hearts": queen_breaks_hearts,
            "heart_instead_of_queen": heart_instead_of_queen,
        },
    )


NO_HEARTS: Final = {
    (breaks, instead): _no_hearts(breaks, instead)
    for breaks in (False, True)
    for instead in (False, True)
}


class HeartsTricks(TrickRules["Hearts", HeartsFacts]):
    """Follow suit, with the limits on the first trick and on leading hearts."""

    def __init__(self, rules: Hearts) -> None:
        super().__init__(
            rules.ranking(None),
            first_trick=() if rules.points_on_first_trick else (NO_PENALTY_CARDS,),
            stop_when_decided=rules.stop_when_decided,
        )
        self.rules: Final = rules

    def hearts_are_broken(self, played: CardSet) -> bool:
        """Whether hearts may be led, once these cards have been played."""
        if not played.isdisjoint(HEARTS):
            return True
        return QUEEN_OF_SPADES in played and self.rules.queen_breaks_hearts

    def lead_duties(self, number: int, played: CardSet) -> tuple[Duty, ...]:
        if self.hearts_are_broken(played):
            return ()
        rules = self.rules
        no_hearts = NO_HEARTS[rules.queen_breaks_hearts, rules.heart_instead_of_queen]
        if number > 1:
            return (no_hearts,)
        lowest_club = LEAD_THE_TWO if "2C" in rules.pack else LEAD_THE_THREE
        # Under a house rule on who leads, the leader may lack that club.
        return (lowest_club, *super().lead_duties(number, played), no_hearts)

    def card_worth(self, table: HeartsTable, card: Card) -> int:
        """A heart costs 1 and the queen of spades 13. The jack of diamonds may take off 10."""
        if card in PENALTY_CARDS:
            return 13 if card == QUEEN_OF_SPADES else 1
        return -10 if card == JACK_OF_DIAMONDS and self.rules.jack_of_diamonds else 0

    def finish(self, table: HeartsTable) -> HeartsPhase:
        return table.rules.score_hand(table)


def tricks_of(table: HeartsTable) -> HeartsTricks:
    """The rules of play, with any house rule."""
    return table.rules.trick_rules(table.rules)


def penalties(table: HeartsTable) -> list[int]:
    """The points in each seat's tricks."""
    tricks = tricks_of(table)
    return [tricks.tally(table, (seat,)) for seat in range(table.players)]


def score_hand(table: HeartsTable) -> HandOver[Hearts, HeartsFacts]:
    """Each seat is charged for its tricks, unless one took every card that costs points."""
    tricks, points = tricks_of(table), penalties(table)
    if sum(taken > 0 for taken in points) > 1:
        return HandOver(table, points)
    # A pack that lacks some of the hearts has no moon.
    cards = table.rules.pack | PENALTY_CARDS
    costly = CardSet([card for card in cards if tricks.card_worth(table, card) > 0])
    for shooter in range(table.players):
        if costly and table.won(shooter) >= costly:
            moon = sum([tricks.card_worth(table, card) for card in costly])
            points[shooter] -= moon
            if table.rules.moon == "subtract":
                points[shooter] -= moon
            else:
                points = [own + moon * (seat != shooter) for seat, own in enumerate(points)]
            return HandOver(table, points, "shot_the_moon")
    return HandOver(table, points)


def pass_distance(table: HeartsTable) -> int:
    """How many seats to the left the cards go in this hand. Only four players can pass across."""
    left, right, across, hold = 1, table.players - 1, 2, 0
    cycle = [left, right, across, hold] if table.players == 4 else [left, right, hold]
    return cycle[table.hands_scored % len(cycle)] if table.rules.passing else hold


def open_hand(table: HeartsTable) -> HeartsPhase:
    """Each seat passes three cards, if this hand has a pass."""
    distance = pass_distance(table)
    if not distance:
        return start_play(table)
    passing: Passing[Hearts, HeartsFacts] = Passing(table, 3, distance, start_play)
    return passing.at_once() if table.rules.pass_together else passing


def holder_of_lowest_club(table: HeartsTable) -> int:
    """Usually the seat with the two of clubs."""
    for club in CLUBS:
        for seat in range(table.players):
            if club in table.hand(seat):
                return seat
    return table.dealer


def start_play(table: HeartsTable) -> HeartsPhase:
    """The opening lead."""
    return tricks_of(table).start(table, table.rules.opening_leader(table))


def public_facts(table: HeartsTable) -> HeartsFacts:
    """The direction of the pass, and what the play has shown."""
    broken = tricks_of(table).hearts_are_broken(table.played)
    return HeartsFacts(pass_distance(table), broken, tuple(penalties(table)))
