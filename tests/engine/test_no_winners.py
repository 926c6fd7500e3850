"""Games that nobody wins."""

import pytest

from tests.testing.powers import Together
from trickengine import Card, TrickEngineError, View
from trickengine.analysis import advise, simulate
from trickengine.engine import Award, Claim, GameOver, HandOver
from trickengine.render import table_data
from trickengine.testing import check_game, state_after

# Seat 0 leads. It holds the top spade, and the lowest cards of two other suits.
HANDS = {0: "AS QH QC", 1: "QS KH KC"}
LOST = ["play AS", "play QS", *["play *"] * 10]


def test_a_hand_loses_the_game_at_once():
    state = state_after(Together(hands=3), *LOST, hands=HANDS)
    assert (state.is_over, state.winners, state.events[-1]) == (True, (), GameOver(()))
    view = state.view(0)
    assert View.from_dict(view.to_dict(), Together) == view
    with pytest.raises(TrickEngineError, match="other winners"):
        View.from_dict({**view.to_dict(), "winners": [0]}, Together)
    assert "Nobody wins." in str(view)
    assert "Nobody wins." in str(table_data(view)["ending"])


def test_a_claim_can_lose_it():
    state = state_after(Together(hands=3), hands=HANDS).apply(Claim(0))
    assert (state.is_over, state.winners) == (True, ())


@pytest.mark.parametrize(("score", "winners"), [(0, ()), (1, (0, 1, 2, 3))])
def test_the_final_scores_decide(score, winners):
    assert Together(hands=1).new_game(0).deal().apply(Award((score,) * 4)).winners == winners


def test_winners_contradict_it():
    table = state_after(Together()).current_phase.table
    with pytest.raises(ValueError, match="nobody wins"):
        HandOver(table, None, winners=[0], nobody_wins=True)


def chances(rules):
    """Seat 1 follows the ace of spades, and holds the queen and the king."""
    state = state_after(rules, "play AS", hands={1: "QS KS QH"})
    return {str(s.action): s.win_chance.value for s in advise(state.view(1), effort=4, seed=0)}


def test_advice_tells_the_move_that_loses_from_the_one_that_may_win():
    found = chances(Together(hands=1))
    assert list(found) == ["play KS", "play QS"]
    assert found["play QS"] == 0 < found["play KS"] < 1


def test_seats_that_win_together_need_not_be_a_side():
    class Apart(Together):
        sides = None

        def winners_for(self, scores):
            return range(4)

        class Tricks(Together.Tricks):
            def finish(self, table):
                return HandOver(table, [0] * 4, nobody_wins=Card("QS") in table.tricks[0].cards)

    assert chances(Apart(hands=1))["play QS"] == 0
    assert chances(Apart(hands=1))["play KS"] == 1


def test_each_hand_to_come_lowers_the_chance():
    assert 0 < chances(Together(hands=4))["play KS"] < chances(Together(hands=2))["play KS"]


def test_a_simulation_counts_the_games_that_were_won():
    [row] = simulate(Together(hands=1), ["random"], games=40, seed=0).standings
    assert 0 < row.win_rate.value < 1


def test_the_game_keeps_every_law():
    check_game(Together, effort=2)
