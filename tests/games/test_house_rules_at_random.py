"""Random hands of each game under a user's own rule of play, with the solver and the laws."""

import pytest

from tests.analysis.endings import brute_force, ending, tricks_taken
from tests.games.hands import played_out
from tests.games.house_rules import (
    ACES,
    bot_plays,
    first_ten_wins,
    no_ace_leads,
    with_rule,
)
from trickengine.analysis import solve
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts, HeartsTricks
from trickengine.games.napoleon import Napoleon, NapoleonTricks
from trickengine.testing import check_game

TWO_SIDED = [Euchre, CutthroatEuchre, BidEuchre, Napoleon]
GAMES = [*TWO_SIDED, Hearts]


class BentHeartsTricks(HeartsTricks):
    def card_worth(self, table, card):
        return 2 if card in ACES else super().card_worth(table, card)

    def winner(self, number, cards, suit):
        return first_ten_wins(super().winner(number, cards, suit), number, cards, suit)


class BentHearts(Hearts):
    name = "bent_hearts"
    trick_rules = BentHeartsTricks

    def opening_leader(self, table):
        return table.dealer


class BentNapoleonTricks(NapoleonTricks):
    def card_worth(self, table, card):
        return 2 if card.rank == 9 else super().card_worth(table, card)

    def lead_duties(self, number, played):
        return no_ace_leads(super().lead_duties(number, played), number, played)


class BentNapoleon(Napoleon):
    name = "bent_napoleon"
    trick_rules = BentNapoleonTricks


@pytest.mark.parametrize("game", [BentHearts, BentNapoleon])
def test_every_law_is_kept(game):
    check_game(game, effort=2)


@pytest.mark.parametrize("game", GAMES)
class TestInEveryGame:
    def test_who_may_play_what(self, game):
        rules, refused = with_rule(game, lead_duties=no_ace_leads)(), set()
        for seed in range(5):
            state = ending(rules, seed, 100)
            while state.turn is not None:
                for ace in () if state.trick.cards else state.hand(state.turn) & ACES:
                    refused.add(getattr(state.why_not(f"play {ace}"), "code", None))
                state = state.apply(bot_plays(state))
        assert "ace_led" in refused

    def test_who_wins_a_trick(self, game):
        state = played_out(ending(with_rule(game, winner=first_ten_wins)(), 1, 100))
        tens = [
            (
                trick.winner,
                [s for s, c in zip(trick.seats, trick.cards, strict=True) if c.rank == 10],
            )
            for trick in state.tricks
        ]
        assert {winner == seats[0] for winner, seats in tens if seats} == {True}

    def test_who_leads(self, game):
        rules = type("DealerLeads", (game,), {"opening_leader": lambda self, table: table.dealer})()
        states = [ending(rules, seed, 100) for seed in range(8)]
        assert {state.turn == state.dealer for state in states if not state.sitting_out} == {True}


@pytest.mark.parametrize("game", TWO_SIDED)
def test_the_solver_follows_duties_winners_and_worth(game):
    def aces(state, side):
        cards = [card for trick in state.tricks if trick.winner in side for card in trick.cards]
        return sum(card in ACES for card in cards)

    hooks = {"lead_duties": no_ace_leads, "winner": first_ten_wins, "head_start": lambda *_: 0}
    rules = with_rule(game, **hooks, card_worth=lambda usual, table, card: int(card in ACES))()
    for seed in range(6):
        state = ending(rules, seed, 10)
        side = next(side for side in played_out(state).sides if state.turn in side)
        assert solve(state) == brute_force(state, side, aces)


def test_the_solver_counts_the_tricks_of_a_double_pack():
    for seed in range(8):
        state = ending(BidEuchre(packs=2), seed, 12)
        side = next(side for side in state.sides if state.turn in side)
        assert solve(state) == brute_force(state, side, tricks_taken)
