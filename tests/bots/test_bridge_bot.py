"""What a beginners' book would have Bridge's basic bot do."""

import json
import random
from collections import Counter

import pytest

from tests.games.bridge_hands import board, calls, holding, word
from tests.games.forcing_calls import forcing
from tests.games.hands import plays, then
from tests.helpers import RECORDS, needs_records
from trickengine import bots
from trickengine.games.bridge import Bridge
from trickengine.records import read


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
        ("KQ5432.A32.K2.32", "1NT P", "2H"),
        ("KQ5432.A32.K2.32", "1NT P 2H P 2S P", "4S"),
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
    ("cards", "auction", "call"),
    [
        pytest.param("AKQJ32.AKQ.AK2.2", "", "2C", id="opens a strong two clubs"),
        pytest.param("5432.432.432.432", "2C P", "2D", id="waits with nothing"),
        pytest.param("KQ432.A32.432.32", "2C P", "2S", id="gives a positive response"),
        pytest.param("AKQ2.AK2.KQ2.Q32", "2C P 2D P", "2NT", id="shows 22 to 24"),
        pytest.param("AKQJ32.AKQ.AK2.2", "2C P 2D P", "2S", id="shows its suit"),
        pytest.param("5432.432.432.432", "2C P 2D P 2S P", "3S", id="keeps on to game"),
        pytest.param("5432.432.432.432", "2C P 2D P 2NT P", "P", id="may stop in 2NT"),
        pytest.param("AKQ2.2.AKQ2.AKJ2", "2C 4H P P", "X", id="does not sell out"),
        pytest.param("KQJ432.32.Q32.32", "", "2S", id="opens a weak two"),
        pytest.param("KQ32.A32.Q432.32", "1NT P", "2C", id="asks by Stayman"),
        pytest.param("AK32.KQ2.Q32.Q32", "1NT P 2C P", "2S", id="shows a major"),
        pytest.param("AK3.KQ2.Q432.Q32", "1NT P 2C P", "2D", id="denies a major"),
        pytest.param("KQ32.A32.Q432.32", "1NT P 2C P 2D P", "3NT", id="goes on with no fit"),
        pytest.param("KQ32.A32.Q432.32", "1NT P 2C P 2S P", "4S", id="goes on with a fit"),
        pytest.param("32.65432.432.432", "1NT P", "2D", id="transfers"),
        pytest.param("AK32.Q2.KQ32.Q32", "1NT P 2D P", "2H", id="completes a transfer"),
        pytest.param("32.65432.432.432", "1NT P 2D P 2H P", "P", id="stops after a transfer"),
        pytest.param("32.65432.432.432", "1NT P 2D X P P", "2H", id="leaves a doubled transfer"),
        pytest.param("KQ32.AKQ2.KQ32.2", "1S P", "4NT", id="asks by Blackwood"),
        pytest.param("AJ654.J3.A4.Q543", "1S P 4NT P", "5H", id="tells its aces"),
        pytest.param("AJ654.J3.A4.K543", "1S P 4NT P 5H P 5NT P", "6D", id="tells its kings"),
        pytest.param("KQ32.AKQ2.KQ32.2", "1S P 4NT P 5H P", "6S", id="bids the slam"),
        pytest.param("KQ32.AKQ2.KQ32.2", "1S P 4NT P 5D P", "5S", id="stops, two aces short"),
        pytest.param("AJ654.J3.KQ.KQJ3", "1S P 4NT P 5D P 5S P", "P", id="respects the sign-off"),
        pytest.param("AK32.KQ2.Q32.Q32", "1NT P 4C P", "4H", id="answers Gerber"),
        pytest.param("AK32.KQ2.Q32.Q32", "1NT P 4NT P", "P", id="declines a natural 4NT"),
        pytest.param("AKQ32.AQ.AK.AKQJ", "1S P 2S P", "4NT", id="does not jump to seven"),
        pytest.param("65432.432.32.432", "1S X P", "2H", id="advances in an unbid suit"),
        pytest.param("32.5432.5432.432", "1S X XX", "2H", id="advances over a redouble"),
        pytest.param("5432.432.432.432", "1S X 2S", "P", id="is let off by a bid"),
        pytest.param("32.KQ32.Q432.J32", "1C 1S", "X", id="makes a negative double"),
        pytest.param("32.AJ32.K32.KQ32", "1C 1S X P", "2H", id="answers a negative double"),
        pytest.param("AQJ32.432.K32.32", "1D 1S P 2D P", "2S", id="answers a cue bid"),
        pytest.param("AKJ32.K32.J32.32", "1S P 3S P 4C P", "4S", id="returns to the agreed suit"),
        pytest.param("Q32.5432.K2.Q432", "1S P 1NT P 2D P", "2S", id="gives preference"),
    ],
)
def test_it_knows_the_first_conventions(cards, auction, call):
    assert [str(bots.basic()(holding(cards, auction)))] == calls(call)


@needs_records
@pytest.mark.parametrize(
    "name", ["advance-in-their-suit", "passes-forcing-bid", "redoubled-takeout"]
)
def test_it_finds_the_calls_that_release_1_1_missed(name):
    folder, file = RECORDS / "untidy-bridge", f"{name}.jsonl"
    right = json.loads((folder / "expected.json").read_bytes())[file]["right_calls"]
    [record] = read(folder / file)
    assert str(bots.basic()(record.state.view(record.state.turn))) in right


def test_the_list_of_forcing_calls_is_the_books():
    forced = ["1S X P", "1S X XX P P", "2C P", "2C P 2D P 2S P", "1NT P 2C P", "1H P 1S P"]
    free = ["1S P", "1S X 2S", "2C P 2D P 2NT P", "1H P 2H P", "P P 1H P 1S P", "1H P 1S P 2C P"]
    assert [auction for auction in forced + free if forcing(auction)] == forced


def bid_out(deals, erratic=None):
    """Each auction so far and the bot's call to it. The ``erratic`` seat often calls at random."""
    bot, rng = bots.basic(), random.Random(0)
    for seed in range(deals):
        state, said = Bridge().new_game(seed).deal(), []
        while state.phase == "bidding":
            if state.turn == erratic and rng.random() < 0.7:
                call = rng.choice(state.legal_actions()[:9])
            else:
                call = bot(state.view(state.turn))
                yield " ".join(said), word(call)
            state, said = state.apply(call), [*said, word(call)]


@pytest.mark.parametrize(("deals", "erratic", "kinds"), [(1000, None, 7), (400, 0, 9)])
def test_it_passes_no_forcing_call_and_never_bids_seven(deals, erratic, kinds):
    made = list(bid_out(deals, erratic))
    forced = [(why, auction, call) for auction, call in made if (why := forcing(auction))]
    assert [each for each in forced if each[-1] == "P"] == []
    assert len({why for why, _, _ in forced}) >= kinds
    assert [auction for auction, call in made if call.startswith("7")] == []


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
