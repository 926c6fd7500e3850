import json

import pytest

import trickengine
from tests.games.bridge_hands import board, calls
from tests.games.hands import then
from tests.helpers import cli
from trickengine import bots
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades
from trickengine.records import Record
from trickengine.testing import state_after

# Whoever has the trumps takes every trick, and at no trump the opening leader does.
SUITS = "AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
TABLE = """\
declarer  C   D   H   S   NT
North     0   13  0   13  0
East      13  0   13  0   0
South     0   13  0   13  0
West      13  0   13  0   0
"""
# The club is always lost. So is a second trick, if a lower trump is led into the left bower.
HANDS = {0: "JH AH KH QH 9C", 1: "JD AC KC QC TC", 2: "9S TS JS QS KS", 3: "9D TD QD KD AD"}
EUCHRE = state_after(Euchre(), "order", "discard 9H", hands=HANDS, undealt="9H", dealer=3)


@pytest.fixture
def solved(tmp_path):
    def run(record, *words):
        trickengine.save(record, tmp_path / "game.jsonl")
        return cli("solve", tmp_path / "game.jsonl", *words)

    return run


def test_a_deal_of_bridge_gets_its_table_whatever_was_bid(solved):
    assert solved(board("", SUITS)) == solved(board("7C P P P", SUITS)) == (0, TABLE, "")


def test_the_table_as_json(solved):
    data = json.loads(solved(Record(board("", SUITS), title="Final"), "--json")[1])
    assert (data["game"], data["number"], data["title"], data["step"]) == ("bridge", 1, "Final", 1)
    assert len(data["table"]) == 20
    assert {"declarer": 3, "contract": "H", "value": 13} in data["table"]


def test_each_deal_of_a_game_gets_one(solved):
    first = board("", SUITS)
    second = then(first, *calls("P P P P"), first.last_action[1])
    assert solved(second)[1] == f"Deal 1\n{TABLE}\nDeal 2\n{TABLE}"


def test_a_bad_board_loses_no_other_and_one_can_be_picked(tmp_path):
    deal = f'[Deal "N:{SUITS}"]\n[Vulnerable "None"]\n[Auction "N"]\n'
    path = tmp_path / "boards.pbn"
    path.write_text(f"{deal}1S 1H\n\n{deal}1S Pass\n")
    assert cli("solve", path)[:2] == (1, f"== game 2 of 2 ==\n{TABLE}")
    assert cli("solve", path, "--game", 2)[:2] == (0, TABLE)
    assert "boards.pbn: game 2: At step 1 no card" in cli("solve", path, "--step", 1)[2]


def test_a_step_asks_for_the_position(solved):
    data = json.loads(solved(board("1NT P P P", SUITS), "--step", 5, "--json")[1])
    assert (data["seat"], [choice["value"] for choice in data["choices"]]) == (1, [13] * 13)


def test_a_position_lists_its_cards_best_first(solved):
    status, out, _ = solved(EUCHRE)
    assert status == 0
    assert "play 9C  4\nplay JH  4\nplay QH  3\nplay KH  3\nplay AH  3\n" in out
    assert out.endswith("more is better.\n")


def test_a_nil_is_valued_in_points(solved):
    state = Spades().new_game(1).deal()
    for action in ["bid 0", "bid 4", "bid 4", "bid 4"]:
        state = state.apply(action)
    while len(state.tricks) < 11:
        state = state.apply(state.legal_actions()[0])
    assert "the mover's points for the hand" in solved(state)[1]


def test_a_title_cannot_drive_the_terminal(solved):
    assert "\x1b" not in solved(Record(EUCHRE, title="\x1b[2Jred"))[1]


def test_cards_that_are_only_assumed_are_refused_unless_they_stay_out_of_play(solved):
    for record in Record(EUCHRE, assumed={1: "9S"}), Record(board("", SUITS), assumed={1: "2C 2D"}):
        status, out, err = solved(record)
        assert (status, out) == (2, "")
        assert "does not give all the cards" in err
    assert solved(Record(EUCHRE, assumed={1: "AS JC"}))[0] == 0


@pytest.mark.parametrize(
    ("state", "words", "message"),
    [
        (Bridge().new_game(1), (), "No cards have been dealt"),
        (EUCHRE, ("--step", 2), "The play of this hand starts at --step 3."),
        (bots.play_out(EUCHRE, bots.basic(), hands=1), (), "starts at --step 3."),
        (board("P P P P"), ("--step", 2), "no play in this hand"),
        (EUCHRE, ("--step", 4), "from 0 to 3"),
        (Bridge().new_game(1).deal(), ("--budget", 1), "raise the budget"),
        (Hearts(passing=False).new_game(1).deal(), (), "exactly two sides"),
    ],
)
def test_what_cannot_be_solved_is_explained(solved, state, words, message):
    status, out, err = solved(state, *words)
    assert (status, out) == (2, "")
    assert message in err
