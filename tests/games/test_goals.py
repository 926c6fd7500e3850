"""What the seats play the tricks for, in each game. The bots and the solver go by it."""

import pytest

from tests.games.bridge_hands import board
from tests.games.euchre_hands import HEARTS_ORDERED, euchre_after
from tests.games.hands import passes
from tests.games.napoleon_hands import ready_to_lead
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.hearts import Hearts
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.primitives import Goal
from trickengine.testing import state_after


def goals(state):
    return set(state.current_phase.kernel.goals())


def needing(tallies):
    return {Goal(seats, at_least=tally) for seats, tally in tallies.items()}


def skat(game):
    return state_after(Skat(), "bid 18", "pass", "pass", f"declare {game}")


def test_each_side_of_euchre_needs_three_tricks():
    assert goals(euchre_after(*HEARTS_ORDERED)) == needing({(0, 2): 3, (1, 3): 3})


@pytest.mark.parametrize(("packs", "bid", "to_set"), [(1, 4, 3), (1, 6, 1), (2, 8, 5)])
def test_the_defenders_of_bid_euchre_need_one_more_than_the_makers_can_spare(packs, bid, to_set):
    state = state_after(BidEuchre(packs=packs), "pass", f"bid {bid}H", *passes(2))
    assert goals(state) == needing({(1, 3): bid, (0, 2): to_set})


@pytest.mark.parametrize(("auction", "ns", "ew"), [("4S", 10, 4), ("P 7NT", 1, 13)])
def test_the_defenders_of_bridge_play_to_defeat_the_contract(auction, ns, ew):
    assert goals(board(f"{auction} P P P")) == needing({(0, 2): ns, (1, 3): ew})


def test_each_seat_of_hearts_wants_no_points_or_all_of_them():
    state = state_after(Hearts(players=3, passing=False))
    assert goals(state) == {Goal([seat], at_most=0, or_all=True) for seat in range(3)}


def test_napoleons_opponents_need_eight_scoring_cards_against_13():
    all_but_one = Goal((0, 2), at_least=13, at_most=19)
    assert goals(ready_to_lead("13H", called="JD")) == {all_but_one, Goal((1, 3, 4), at_least=8)}


def test_napoleon_may_take_all_on_a_bid_of_twenty():
    assert goals(ready_to_lead("20H", called="JD")) == needing({(0, 2): 20, (1, 3, 4): 1})


@pytest.mark.parametrize(
    ("game", "declarer", "defenders"),
    [("C", 61, 60), ("grand schneider", 90, 31), ("C schwarz", 10, 1), ("grand ouvert", 10, 1)],
)
def test_skat_is_played_for_card_points_or_for_every_trick(game, declarer, defenders):
    assert goals(skat(game)) == needing({(1,): declarer, (0, 2): defenders})


def test_in_a_null_each_side_wants_the_other_to_take_tricks():
    assert goals(skat("null")) == {Goal([1], at_most=0), Goal([0, 2], at_most=9)}


def test_partners_at_spades_pool_their_tricks_unless_one_bids_nil():
    state = state_after(Spades(), "bid 3", "nil", "bid 2", "bid 4")
    assert goals(state) == {Goal([1], at_most=0), *needing({(0, 2): 5, (3,): 4})}
    state = state_after(Spades(), "nil", "bid 3", "nil", "bid 4")
    assert goals(state) == {Goal([0], at_most=0), Goal([2], at_most=0), Goal([1, 3], at_least=7)}
