"""Tricks and hands from other implementations of Napoleon, put through real play."""

import json

from tests.games.hands import winners
from tests.games.napoleon_hands import winning_card
from tests.helpers import RECORDS, needs_records
from trickengine.games.napoleon import Napoleon
from trickengine.testing import state_after

pytestmark = needs_records


def cases(name):
    lines = (RECORDS / "napoleon" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_all_64_recorded_tricks_go_to_their_listed_winner():
    tricks = cases("tricks.jsonl")
    assert len(tricks) == 64
    for trick in tricks:
        card = winning_card(" ".join(trick["cards"]), trick["trump"], first=trick["first_trick"])
        assert card == trick["winner"], trick


def test_all_51_hands_of_another_engine_replay_to_their_logged_trick_winners():
    hands = cases("bot-games.jsonl")
    assert len(hands) == 51
    for number, hand in enumerate(hands, 1):
        state = state_after(Napoleon(**hand["rules"]), *hand["actions"], dealer=hand["dealer"])
        assert winners(state) == hand["trick_winners"], f"line {number}"
