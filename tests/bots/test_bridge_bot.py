"""What a beginners' book would have Bridge's basic bot do."""

from collections import Counter

import pytest

from tests.games.bridge_hands import board, calls, holding
from tests.games.hands import plays, then
from trickengine import bots
from trickengine.games.bridge import Bridge


@pytest.mark.parametrize(
    ("cards", "auction", "call"),
    [
        ("K432.Q32.J32.Q32", "", "P"),
        ("AKJ32.K32.Q32.32", "", "1S"),
        ("AK32.K432.Q2.J32", "", "1C"),
        ("AK32.KQ2.Q32.Q32", "", "1NT"),
        ("AK32.KQ2.AQ2.Q32", "", "2NT"),
        ("2.KQJ5432.432.32", "", "3H"),
        ("5432.432.J32.Q32", "1S P", "P"),
        ("K32.Q432.Q32.432", "1S P", "2S"),
        ("KQ32.A432.K32.Q2", "1S P", "4S"),
        ("KQ32.432.K32.432", "1D P", "1S"),
        ("32.K432.Q32.Q432", "1S P", "1NT"),
        ("K32.Q32.AQ32.432", "1NT P", "3NT"),
        ("KQ5432.A32.K2.32", "1NT P", "4S"),
        ("AK2.KQ2.AQ32.432", "1NT P", "6NT"),
        ("AKJ32.K32.Q32.32", "1S P 2S P", "P"),
        ("AKJ32.K32.J32.32", "1S P 2C P", "2S"),
        ("AKJ32.AK2.KQ2.32", "1S P 2S P", "4S"),
        ("AKJ32.K32.432.32", "1D", "1S"),
        ("AK32.KQ32.2.Q432", "1D", "X"),
        ("5432.432.432.432", "1D X P", "1S"),
    ],
)
def test_it_bids_on_points_and_fit(cards, auction, call):
    assert [str(bots.basic()(holding(cards, auction)))] == calls(call)


@pytest.mark.parametrize(
    ("auction", "played", "card"),
    [
        pytest.param("3NT", "", "AD", id="cashes a running suit"),
        pytest.param("4S", "AD 6D", "9D", id="does not waste a card on partner's winner"),
        pytest.param("4S", "QH 3H 5H", "KH", id="wins as cheaply as it can"),
        pytest.param("4S", "QH 3H 5H KH", "AS", id="draws trumps"),
        pytest.param("4S", "AD 6D 9D 2D KD 7D TD 3D QD 8D JD 4D 5D", "5S", id="ruffs"),
    ],
)
def test_it_plays_by_the_maxims(auction, played, card):
    state = then(board(f"{auction} P P P"), *plays(played))
    assert str(bots.basic()(state.view(state.turn))) == f"play {card}"


def test_it_makes_most_of_its_contracts_and_bids_its_share_of_games():
    results = bots.play_out(Bridge(hands=40).new_game(seed=1), bots.basic()).results
    outcomes = Counter(result.outcome for result in results)
    assert outcomes["made"] > 1.5 * outcomes["defeated"]
    assert sum(result.outcome == "made" and max(result.points) >= 400 for result in results) >= 4
