"""The bids that each game says could ever be made at a table."""

import pytest

from tests.helpers import texts
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre, Redeal, Under
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades


@pytest.mark.parametrize(
    ("rules", "count", "last"),
    [
        (BidEuchre(), 6 * 6, "bid 6LOW"),
        (BidEuchre(packs=2), 12 * 6, "bid 12LOW"),
        (Bridge(), 7 * 5, "bid 7NT"),
        (Napoleon(min_bid=13), 8 * 4, "bid 20S"),
        (Skat(), 63, "bid 264"),
        (Spades(), 14, "bid 13"),
    ],
)
def test_the_bids_run_up_to_the_highest(rules, count, last):
    [bids] = rules.possible_actions().values()
    assert (len(set(bids)), texts(bids)[-1]) == (count, last)


def test_any_three_of_the_eight_low_cards_may_go_under_where_that_is_played():
    assert len(set(Euchre(go_under=True).possible_actions()[Under])) == 56
    assert Euchre().possible_actions() == {Under: [], Redeal: []}
