"""Cutthroat and Bid Euchre keep every law of the engine, under random options."""

import pytest

from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import CutthroatEuchre
from trickengine.testing import check_game


@pytest.mark.parametrize("rules", [CutthroatEuchre, BidEuchre, BidEuchre(packs=2)], ids=str)
def test_every_law_is_kept(rules):
    check_game(rules, effort=4)
