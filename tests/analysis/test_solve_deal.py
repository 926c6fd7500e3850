"""The table of a deal, against brute force on a small pack and against a printed hand record."""

import pytest

from tests.analysis import bridge_deals
from tests.games.bridge_hands import calls
from tests.games.hands import then
from tests.helpers import needs_records
from trickengine import State, TrickEngineError
from trickengine._native import is_compiled
from trickengine.analysis import SolveError, solve_deal
from trickengine.cards import pack
from trickengine.games.bridge import Bridge, BridgeTricks
from trickengine.games.euchre import Euchre
from trickengine.primitives import Goal


class Small(Bridge):
    pack = pack().of_rank(12, 13, 14)

    def hand_size(self, hands_scored):
        return 3


class Hooked(BridgeTricks):
    def after_trick(self, table, winner):
        return super().after_trick(table, winner)


class Slow(Small):
    trick_rules = Hooked


class Misere(Small):
    def goals_for(self, table):
        return [Goal(side, at_most=1) for side in table.sides]


class SlowMisere(Misere):
    trick_rules = Hooked


def brute_force(state, side, ours, theirs):
    if state.turn is None:
        return sum(state.tricks_won[side::2])
    found = (brute_force(state.apply(card), side, ours, theirs) for card in state.legal_actions())
    return ours(found) if state.turn % 2 == side else theirs(found)


@pytest.mark.parametrize(
    ("game", "ours", "theirs"),
    [(Small, max, min), (Slow, max, min), (Misere, min, max), (SlowMisere, min, max)],
)
def test_every_declarer_and_strain_agrees_with_brute_force(game, ours, theirs):
    for dealer in (1, 2):
        dealt = game().new_game(seed=dealer, dealer=dealer).deal()
        expected = {seat: {} for seat in range(4)}
        for passes in range(4):
            for strain in bridge_deals.STRAINS:
                state = then(dealt, *calls("P " * passes + f"3{strain} P P P"))
                seat = state.facts.declarer
                expected[seat][strain] = brute_force(state, seat % 2, ours, theirs)
        assert solve_deal(dealt) == expected


def test_it_takes_the_latest_deal_whatever_has_happened_since():
    first = Small().new_game(seed=1).deal()
    passed_out = then(first, *calls("P P P P"))
    second = passed_out.deal()
    in_play = then(second, *calls("1S P P P"))
    assert solve_deal(passed_out) == solve_deal(first) != solve_deal(second)
    assert solve_deal(in_play.apply(in_play.legal_actions()[0])) == solve_deal(second)


@needs_records
@pytest.mark.skipif(not is_compiled(State), reason="whole deals need the compiled build")
def test_it_gives_the_first_table_of_a_hand_record():
    board, table = next(bridge_deals.deals_with_tables())
    assert solve_deal(board.state()) == table


@pytest.mark.parametrize(
    ("state", "code"),
    [
        (Bridge().new_game(1), "not_in_play"),
        (Euchre().new_game(1).deal(), "no_table"),
        (Bridge().new_game(1).deal(), "too_large"),
    ],
)
def test_refusals_have_codes(state, code):
    with pytest.raises(SolveError) as raised:
        solve_deal(state, budget=1)
    assert raised.value.code == code


def test_a_view_is_refused():
    with pytest.raises(TrickEngineError, match="needs a State"):
        solve_deal(Bridge().new_game(1).deal().view(0))
