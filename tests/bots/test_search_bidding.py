"""``search`` bids within reason, whether or not a game has a basic bot."""

import attrs
import pytest

from tests.games.bridge_hands import holding
from trickengine.bots import basic, play_out, search
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.search.determinization import speaks_to_partner


@attrs.frozen(kw_only=True)
class BridgeWithNoBot(Bridge):
    def basic_bot(self):
        return None


def after_auction(state, bot):
    while state.phase == "bidding":
        state = state.apply(bot(state.view(state.turn)))
    return state


@pytest.mark.parametrize("seed", range(4))
def test_with_a_partner_it_keeps_to_the_basic_bots_system(seed):
    dealt = Bridge().new_game(seed).deal()
    assert after_auction(dealt, search(seed)) == after_auction(dealt, basic())


def test_with_no_basic_bot_it_stops_in_contracts_that_can_be_made():
    dealt = [BridgeWithNoBot().new_game(seed).deal() for seed in range(2)]
    contracts = [after_auction(state, search(1, effort=8)).facts for state in dealt]
    levels = [facts.bid.level for facts in contracts if facts.bid]
    assert len(levels) == 2
    assert max(levels) <= 4
    assert not any(facts.redoubled for facts in contracts)


def test_with_no_basic_bot_it_passes_a_worthless_hand_and_bids_a_laydown_slam():
    def call(cards, auction=""):
        view = attrs.evolve(holding(cards, auction), rules=BridgeWithNoBot())
        return str(search(1, effort=12)(view))

    assert call("5432.432.432.432") == call("5432.432.432.432", "4H") == "pass"
    assert call("AKQJT98765.A.A.A") in ("bid 7S", "bid 7NT")


def test_with_no_basic_bot_it_still_bids_when_out_of_time():
    view = attrs.evolve(holding("AKQJT98765.A.A.A", ""), rules=BridgeWithNoBot())
    assert str(search(1, seconds=1e-9)(view)) != "pass"


def test_only_standing_partners_in_an_auction_that_comes_round_again_speak_to_each_other():
    phases = [
        game().new_game(0).deal().current_phase for game in (Bridge, Napoleon, BidEuchre, Euchre)
    ]
    assert [phase.is_auction for phase in phases] == [True, True, True, False]
    assert [speaks_to_partner(phase) for phase in phases] == [True, False, False, False]


@pytest.mark.parametrize("game", [Euchre, Napoleon, Skat, Hearts])
def test_the_search_reads_no_wording(game, monkeypatch):
    for hook in ("prompt_for", "label_for", "contract_for", "roles_for", "titles_for"):
        monkeypatch.setattr(game, hook, None)
    seats = [search(1, effort=1), *[basic()] * (game().players - 1)]
    assert play_out(game().new_game(1), seats, hands=1).hands_scored == 1
