import json
import re

import pytest

from tests.helpers import cli
from trickengine import save
from trickengine.cli.advise_position import read_actions
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import Record

# Five top trumps take every trick: 4 points alone, and 2 with the partner.
SURE = ["euchre", "--hand", "JH JD AH KH QH", "--seen", "9H"]
DEAL = "deal JH JD AH KH QH / AC 9D TD QD KD / AD JC KC QS KS / 9C TC QC 9S TS / 9H TH AS JS"
TO_BID = Euchre().new_game(seed=1, dealer=3).apply(DEAL)
SPADES = ["spades", "--hand", "2C 3C 4C 5D 6D 7D 8H 9H TH JS QS KS AS"]


def advice(*words):
    status, out, err = cli("advise", *words, "--effort", "2")
    assert (status, err) == (0, "")
    return json.loads(out) if "--json" in words else out


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def test_every_choice_is_ranked_under_the_position_as_it_was_read():
    out = advice(*SURE, "pass", "--seat", "2", "pass")
    assert re.search(r"^2 \(you\) .* JH", out, re.MULTILINE)
    rows = re.findall(r"^(\d)  ([a-z ]+?) +([-+]\d\.\d\d) .*%", out, re.MULTILINE)
    assert rows[0] == ("1", "order alone", "+4.00")
    assert ("order", "+2.00") in [row[1:] for row in rows]
    assert len(rows) == 3


def test_the_score_may_be_given_by_side_and_decides_the_chance():
    found = advice(*SURE, "--scores", "6,9", "--json")
    assert (found["game"], found["seat"]) == ("euchre", 0)
    best = found["choices"][0]
    assert (best["action"], best["win_chance"]["value"]) == ("order alone", 1)
    assert advice(*SURE, "--scores", "6,9,6,9", "--json") == found


def test_a_game_with_no_end_has_no_chance_to_win():
    assert "chance" not in advice(*SURE, "--rule", "target=None")


def test_a_carried_word_needs_no_quotes():
    rubber = ["bridge", "--rule", "scoring=rubber", "--carried", "vulnerable=ew", "--dealer", "0"]
    out = advice(*rubber, *SPADES[1:], "bid 7NT double redouble pass")
    assert "East-West vulnerable" in out


def test_what_is_carried_is_read():
    out = advice(*SPADES, "--carried", "bags=3,7", *["bid 3"] * 4, "2C AC KC QC", "AD 2D 3D")
    assert "3 bags" in out and "7 bags" in out


@pytest.mark.parametrize(
    ("rules", "words", "actions"),
    [
        (
            Euchre(),
            "pass order alone discard play AH KH",
            "pass/order alone/discard/play AH/play KH",
        ),
        (Euchre(), "call H 9c, defend alone under", "call H/play 9c/defend alone/under"),
        (Euchre(), "under 9C TC 9D pass", "under 9C TC 9D/pass"),
        (Hearts(), "give QS KS give play 2C", "give QS/give KS/give/play 2C"),
        (Napoleon(joker="strong"), "bid 13H 14S partner AS play JK H 2H", None),
        (Bridge(), "bid 1NT 2C pass", "bid 1NT/bid 2C/pass"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_actions_need_no_quotes(rules, words, actions):
    actions = actions or "bid 13H/bid 14S/partner AS/play JK H/play 2H"
    assert read_actions(rules, words.split()) == actions.split("/")


def test_an_action_may_name_its_seat():
    found = read_actions(Hearts(), ["1:give", "2: play 2C", "3C"])
    assert found == [(1, "give"), (2, "play 2C"), "play 3C"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["euchre"], "You are dealt 5 cards, not 0"),
        (["poker", "--hand", "AS"], "poker"),
        (SURE[:3], "must include the card turned up"),
        ([*SURE, "call", "S"], "Action 1, 'call S' by seat 0: In round one"),
        ([*SURE, "fold"], "'fold' is not an action of Euchre"),
        ([*SURE, "order", "play", "1X"], "'1X'"),
        ([*SURE, "2:"], "must be followed by its action"),
        ([*SURE, "--scores", "1,2,3"], "scores must be 4 whole numbers"),
        ([*SURE, "--scores", "many"], "'many' is not a number"),
        ([*SURE, "--step", "0"], "--step goes only with a FILE"),
        ([*SURE, "--effort", "0"], "effort must be"),
        ([*SPADES, "--carried", "sacks=1"], "Names: bids"),
        ([*SPADES, "--carried", "bags=some"], "bags cannot be 'some'"),
        (["missing.jsonl"], "missing.jsonl: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_position_is_a_failure_with_its_cause(words, cause):
    status, out, err = cli("advise", *words)
    assert (status, out) == (2, "")
    assert cause in err and err.count("\n") == 1


def test_a_file_gets_the_advice_of_the_same_position_in_words(path):
    save(TO_BID.apply("pass"), path)
    assert advice(path, "--step", "1") == advice(*SURE)
    assert advice(path, "--json")["seat"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--step", "0"], "At step 0 no hand is under way"),
        (["--step", "2"], "step"),
        (["--seat", "1"], "it is seat 0's turn, not seat 1's"),
        (["--game", "2"], "--game must be from 1 to 1"),
        (["--dealer", "0"], "--dealer goes only with a GAME"),
        (["pass"], "An ACTION goes only with a GAME"),
    ],
)
def test_a_position_that_a_file_does_not_have_is_a_failure(path, words, cause):
    save(TO_BID, path)
    status, _, err = cli("advise", path, *words)
    assert status == 2
    assert cause in err


def test_a_record_that_breaks_the_rules_has_status_1(path):
    save(TO_BID.apply("pass"), path)
    path.write_text(path.read_text().replace('"pass"', '"call S"'))
    assert cli("advise", path)[0] == 1


@pytest.mark.parametrize(("assumed", "status"), [("QH", 2), ("9H", 2), ("AC AS", 0)])
def test_a_card_that_the_record_only_assumes_never_passes_for_seen(path, assumed, status):
    save(Record(TO_BID, assumed={1: assumed}), path)
    assert cli("advise", path, "--effort", "1")[0] == status
