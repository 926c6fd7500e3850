"""The solver's shortcuts must give way to any hook that a game overrides."""

import random

import pytest

from tests.analysis.endings import brute_force, tricks_taken
from tests.primitives.toy import Toy
from trickengine import Card, CardSet, Suit
from trickengine.analysis import SolveError, solve
from trickengine.engine import HandOver
from trickengine.primitives import Duty, Ranking, TrickRules

PACK = CardSet("9C TC JC QC 9H TH JH QH 9S TS JS JK")
SIDES = ((0, 2), (1, 3))
HEARTS = Ranking(Suit.HEARTS, as_trumps=[Card("JK")])
NINES = Duty(PACK.of_rank(9), "nines_first", "Play a nine if you can.")


class Plain(TrickRules):
    def finish(self, table):
        return HandOver(table, [self.tally(table, SIDES[seat % 2]) for seat in range(4)])


class NinesAreLedFirst(Plain):
    def lead_duties(self, number, played):
        return (NINES,)


class NoNeedToFollow(Plain):
    def follow_duties(self, number, cards, suit):
        return ()


class TensCallForClubs(Plain):
    def suit_led(self, card):
        return Suit.CLUBS if card.rank == 10 else super().suit_led(card)


class TheLowestWins(Plain):
    def winner(self, number, cards, suit):
        return cards.index(min(cards))


class JacksCountAndTensCost(Plain):
    def worth(self, table, number, cards):
        return sum({11: 3, 10: -2}.get(card.rank, 0) for card in cards) + number


class EvenSeatsStartAhead(Plain):
    def head_start(self, table, side):
        return 7 if 0 in side else 0


class OnlyTwoTricksWillDo(Plain):
    def tally(self, table, side):
        return -abs(super().tally(table, side) - 2)


class ARunCountsDouble(Plain):
    def worth(self, table, number, cards):
        winners = [trick.winner for trick in table.tricks[max(number - 2, 0) : number]]
        return 2 if len(winners) == 2 and winners[0] == winners[1] else 1


class TheQueenSwapsTwoCards(Plain):
    def card_appeared(self, table, seat):
        left, right = (seat + 1) % 4, (seat + 3) % 4
        if not table.hand(left) or not table.hand(right):
            return table
        low, high = min(table.hand(left)), max(table.hand(right))
        return table.give(left, right, low).give(right, left, high)


class TheQueenChangesSides(Plain):
    def card_appeared(self, table, seat):
        return table.with_sides(((0, 1), (2, 3)), public=True)


class TrumpsMustBeBroken(Plain):
    def lead_ban(self):
        return Duty(PACK - HEARTS.trumps, "not_broken", "Lead no trump.")


class JacksMustBeBroken(Plain):
    def lead_ban(self):
        return Duty(PACK - PACK.of_rank(11), "not_broken", "Lead no jack.")


class TheBanSparesWhoHasOnlyNines(Plain):
    def lead_ban(self):
        return Duty("TC JC QC TS JS", "not_broken", "Lead no trump.", exempt="9C 9S")


class ATrickForSeatOneEndsIt(Plain):
    def stop_if_won_by(self, table):
        return (1,)


class CardsCount(Plain):
    def card_worth(self, table, card):
        return {10: 10, 11: 2}.get(card.rank, 0)


class TensCost(Plain):
    def card_worth(self, table, card):
        return {10: -3, 11: 2}.get(card.rank, 0)


class TheLastTrickCountsMore(Plain):
    def head_start(self, table, side):
        return 5 * (len(table.tricks) == 3 and table.tricks[-1].winner in side)


class TheOpeningLeadSwapsTwoCards(Plain):
    def after_opening_lead(self, table):
        return table.give(1, 2, min(table.hand(1))).give(2, 1, max(table.hand(2)))


class Misere(Toy):
    lowest_score_wins = True


def deals(tricks, count=12, game=Toy, sides=SIDES):
    """Random deals, with up to three cards played."""

    def opening(table):
        return tricks.start(table.with_sides(sides, public=True), 0, watch=Card("QH"))

    for seed in range(count):
        rng = random.Random(seed)
        state = game(opening=opening, players=4, pack=PACK).new_game(seed).deal()
        for _ in range(seed % 4):
            state = state.apply(rng.choice(state.legal_actions()))
        yield state


def points(state, side):
    return state.scores[side[0]]


BENT = [
    NinesAreLedFirst,
    NoNeedToFollow,
    TensCallForClubs,
    TheLowestWins,
    JacksCountAndTensCost,
    EvenSeatsStartAhead,
    OnlyTwoTricksWillDo,
    ARunCountsDouble,
    TheQueenSwapsTwoCards,
    TrumpsMustBeBroken,
    JacksMustBeBroken,
    TheBanSparesWhoHasOnlyNines,
    ATrickForSeatOneEndsIt,
    CardsCount,
    TensCost,
    TheLastTrickCountsMore,
    TheOpeningLeadSwapsTwoCards,
]


@pytest.mark.parametrize("bent", BENT)
def test_an_overridden_hook_is_obeyed(bent):
    for state in deals(bent(HEARTS), count=8):
        assert solve(state) == brute_force(state, SIDES[state.turn % 2], points)


@pytest.mark.parametrize(
    "tricks",
    [
        Plain(HEARTS),
        Plain(Ranking()),
        Plain(Ranking(Suit.HEARTS, as_trumps=[Card("JK")], highest=[Card("9C"), Card("9H")])),
        Plain(HEARTS, exempt=CardSet("JK TS")),
    ],
    ids=["plain", "joker_with_no_suit", "top_card_outside_trumps", "exempt_cards"],
)
def test_any_ranking_is_obeyed(tricks):
    for state in deals(tricks):
        assert solve(state) == brute_force(state, SIDES[state.turn % 2], tricks_taken)


@pytest.mark.parametrize("sides", [((0, 1), (2, 3)), ((1,), (0, 2, 3))])
def test_partners_may_sit_side_by_side(sides):
    for state in deals(Plain(HEARTS), sides=sides):
        side = next(side for side in sides if state.turn in side)
        assert solve(state) == brute_force(state, side, tricks_taken)


def test_a_side_keeps_its_total_down_where_the_lowest_score_wins():
    for state in deals(Plain(HEARTS), game=Misere):
        side = SIDES[state.turn % 2]
        assert solve(state) == brute_force(state, side, tricks_taken, best=min, worst=max)


def test_sides_that_change_in_the_play_are_refused():
    with pytest.raises(SolveError, match="can still change") as refusal:
        solve(next(deals(TheQueenChangesSides(HEARTS))))
    assert refusal.value.code == "not_two_sides"
