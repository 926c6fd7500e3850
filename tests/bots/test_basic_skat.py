"""Skat's basic bot does what a beginner is taught."""

from collections import Counter

import pytest

from trickengine import bots
from trickengine.games.skat import Skat
from trickengine.testing import state_after

BOT = Skat().basic_bot()
FOREHAND_AT_18 = ["pass", "pass", "bid 18"]
GOOD_HEARTS = "JC JS AH TH 9H 8H AS 7S 8C 7D"


def choice(*actions, **cards):
    state = state_after(Skat(), *actions, **cards)
    return str(BOT(state.view(state.turn)))


def test_of_two_safe_games_it_declares_the_richer():
    opening = [*FOREHAND_AT_18, "pickup", "discard 7D", "discard 8D"]
    hands = {0: "JC JS JH AC TC KC AS TS AH 7D"}
    assert choice(*opening, hands=hands, undealt="8D QC") == "declare grand"


@pytest.mark.parametrize(
    ("hand", "limit", "above"),
    [
        (GOOD_HEARTS, 30, 33),
        ("JC JS JH AH TH AS TS 7S AC 7D", 96, 99),
        ("7C 9C JC 7S 8S TS 7H 8H 9H 7D", 23, 24),
    ],
)
def test_it_holds_up_to_the_value_of_its_game(hand, limit, above):
    answers = [choice(f"bid {bid}", hands={0: hand}) for bid in (limit, above)]
    assert answers == ["hold", "pass"]


def test_it_bids_one_step_at_a_time_and_passes_a_poor_hand():
    assert choice("bid 18", "hold", hands={1: GOOD_HEARTS}) == "bid 20"
    assert choice(hands={1: "JD KH QH 8H KS 9S QC 8C TD 9D"}) == "pass"


def test_it_takes_the_skat_saves_a_bare_ten_and_draws_trumps():
    state = state_after(Skat(), *FOREHAND_AT_18, hands={0: GOOD_HEARTS}, undealt="TD 7H")
    for _ in range(5):
        state = state.apply(BOT(state.view(0)))
    actions = [str(action) for _, action in state.history[-5:]]
    assert actions == ["pickup", "discard 8C", "discard TD", "declare H", "play JC"]


def test_a_defender_puts_points_on_partners_trick_and_none_on_the_declarers():
    start, hands = [*FOREHAND_AT_18, "declare H"], {2: "TS 7S"}
    assert choice(*start, "play 8S", "play AS", hands=hands) == "play TS"
    assert choice(*start, "play AS", "play 8S", hands=hands) == "play 7S"


def test_in_null_the_declarer_stays_just_under():
    actions = ["pass", "bid 18", "pass", "declare null", "play 8S", "play QS"]
    assert choice(*actions, hands={2: "7S JS AS"}) == "play JS"


def test_among_its_own_kind_it_plays_most_hands_and_wins_most_games():
    state = bots.play_out(Skat(hands=100).new_game(seed=1), BOT)
    outcomes = Counter(result.outcome for result in state.results)
    assert outcomes["thrown_in"] < 25 and outcomes["won"] > 70 and outcomes["overbid"] < 5
