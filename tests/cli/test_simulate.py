import json

import pytest

from tests.helpers import cli
from trickengine.analysis import simulate
from trickengine.games.euchre import Euchre

SHORT = ("simulate", "euchre", "--rule", "hands=1", "--games", 6, "--seed", 1)


def test_json_is_the_result_of_the_same_call_from_python():
    status, out, err = cli(*SHORT, "--bots", "random, Basic", "--json")
    expected = simulate(Euchre(hands=1), ["random", "basic"], games=6, seed=1)
    assert (status, json.loads(out), err) == (0, expected.to_dict(), "")


def test_jobs_change_nothing():
    assert cli(*SHORT, "--jobs", 2) == cli(*SHORT)


def test_the_table_has_a_row_for_each_bot():
    heading, _, basic, random, hands = cli(*SHORT)[1].splitlines()
    assert heading.startswith("6 games of euchre, seed 1")
    assert (basic.split()[0], random.split()[0]) == ("basic", "random")
    assert basic.count(" to ") == 3
    assert hands.startswith("Hands: ")


def test_one_game_gives_no_interval_for_the_score():
    out = cli("simulate", "napoleon", "--bots", "basic", "--games", 1)[1]
    assert "0.00 (too few games)" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--bots", "basic,clever"], "no bot 'clever'"),
        (["--bots", ""], "no bot ''"),
        (["--bots", "basic,basic,basic"], "1 to 2 bots"),
        (["--games", "0"], "--games must be"),
        (["--jobs", "-1"], "--jobs must be"),
        (["--rule", "trumps=1"], "no option 'trumps'"),
    ],
)
def test_a_wrong_call_is_one_line_and_status_2(words, cause):
    status, out, err = cli("simulate", "euchre", *words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
