import functools
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT, cli
from tests.testing import plugins
from trickengine import get_game
from trickengine.engine.game import registry
from trickengine.games.euchre import Euchre
from trickengine.testing.outcomes import search
from trickengine.testing.vectors import selection

READER = ROOT / "docs" / "examples" / "vectors" / "check.mjs"
ENGINE = (ROOT / "docs" / "examples" / "vectors" / "euchre.mjs").read_text(encoding="utf-8")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node")


@functools.cache
def euchre():
    status, out, err = cli("vectors", "euchre")
    assert (status, err) == (0, "")
    return out


def cases_of(out):
    return [json.loads(line) for line in out.splitlines()]


def tagged(cases, kind):
    return {t.partition(":")[2] for c in cases for t in c["tags"] if t.startswith(f"{kind}:")}


def read_with(engine, cases, folder):
    """Run the reader that comes with the manual."""
    (folder / "engine.mjs").write_text(engine, encoding="utf-8")
    command = ["node", READER, "./engine.mjs"]
    return subprocess.run(command, input=cases, cwd=folder, capture_output=True, text=True)


def replay(case):
    """Check a case with nothing but what it says, and give its rules."""
    rules, before, deal = (
        get_game(case["game"])(**case["options"]),
        case["before"],
        case["deal"],
    )
    carried = before["carried"] and type(rules.new_game().facts)(
        bags=tuple(before["carried"]["bags"])
    )
    state = rules.new_game(**{**before, "carried": carried})
    groups = filter(None, [*deal["hands"], deal["undealt"]])
    state = state.apply("deal " + " / ".join(map(" ".join, groups)))
    for step in case["steps"]:
        assert list(state.waiting_for) == step.get("waiting_for", [step["turn"]])
        optional = [(each["seat"], each["action"]) for each in step.get("out_of_turn", ())]
        own = [action for seat, action in optional if seat == step["turn"]]
        offered = state.view(step["turn"]).legal_actions()
        assert sorted(map(str, offered)) == sorted(step["legal"] + own)
        assert step["legal"] == sorted(step["legal"])
        for bad in step["refused"]:
            assert state.why_not(bad["action"], seat=bad["seat"]).code == bad["code"]
        state = state.apply(step["action"], seat=step["turn"])
    (result,) = state.results
    assert (result.outcome, list(result.points)) == (case["outcome"], case["points"])
    assert [trick.winner for trick in state.tricks] == case["trick_winners"]
    assert [state.dealer, list(state.scores)] == [case["after"][k] for k in ("dealer", "scores")]
    if case["game"] == "spades":
        assert case["after"]["carried"]["bags"] == list(state.facts.bags)
    return rules


@pytest.fixture
def short_survey(monkeypatch):
    monkeypatch.setattr(selection, "SURVEYED_HANDS", 5)
    monkeypatch.setattr(selection, "HANDS_FOR_RARE_DUTIES", 0)
    monkeypatch.setattr(selection, "HANDS_FOR_RARE_CODES", 0)


@needs_node
def test_a_right_engine_passes(tmp_path):
    run = read_with(ENGINE, euchre(), tmp_path)
    assert (run.returncode, run.stdout) == (0, "1000 of 1000 cases pass\n")


@needs_node
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("=> card === `J${SAME_COLOUR[trump]}`", "=> false"),
        ("(isLeftBower(card, trump) ? trump : card[1])", "card[1]"),
        ("if (isLeftBower(card, trump)) return 29;", ""),
    ],
    ids=["altogether", "in following suit", "in winning a trick"],
)
def test_a_forgotten_left_bower_is_caught_in_the_first_cases(right, wrong, tmp_path):
    assert ENGINE.count(right) == 1
    first = "".join(euchre().splitlines(keepends=True)[:10])
    run = read_with(ENGINE.replace(right, wrong), first, tmp_path)
    assert run.returncode == 1
    assert re.match(r"line \d+: (step \d+: the (turn|legal list)|trick_winners) is ", run.stdout)


POWER = "strength(each.card, trump, suitOf(trick[0].card, trump));"
PLAIN_JACK = "each.card === `J${trick[0].card[1]}` && suitOf(each.card, trump) !== trump"


@needs_node
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (POWER, f"winners.length === 4 && isLeftBower(each.card, trump) ? 31 : {POWER}"),
        (POWER, f"winners.length === 4 && {PLAIN_JACK} ? 13.5 : {POWER}"),
        ("march: sittingOut === undefined", "march: sittingOut === undefined || passes > 3"),
    ],
    ids=["left bower in the last trick", "jack over queen in the last trick", "late lone march"],
)
def test_a_rare_bug_is_caught_by_default(right, wrong, tmp_path):
    assert ENGINE.count(right) == 1
    run = read_with(ENGINE.replace(right, wrong), euchre(), tmp_path)
    assert re.match(r"line \d+: (trick_winners|points) is ", run.stdout)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("euchre", {}),
        ("euchre", {"canadian_loner": True, "go_under": True, "natural_trump": True}),
        ("euchre", {"stick_the_dealer": True, "poor_hand": "ace_no_face", "no_trump": True}),
        ("cutthroat_euchre", {"joker": True, "joker_turned_up": "dealer_names"}),
        ("bid_euchre", {}),
        ("hearts", {"players": 5, "points_on_first_trick": True}),
        ("spades", {"must_break_spades": False}),
        ("napoleon", {"joker": "calls_trumps"}),
    ],
)
def test_the_codes_that_occur_are_those_that_the_options_allow(game, options, monkeypatch):
    monkeypatch.setattr(selection, "SURVEYED_HANDS", 5)
    rules = get_game(game)(**options)
    vectors = selection.Vectors(rules, "0")
    assert vectors.missing_codes == []
    assert all(rules.optional_codes().get(code, True) for code in tagged(vectors.cover, "code"))


def test_the_first_cases_cover_the_outcomes_and_codes_of_euchre():
    first = cases_of(euchre())[:10]
    assert {case["outcome"] for case in first} == {"made", "march", "euchred", "thrown_in"}
    codes = {bad["code"] for case in first for step in case["steps"] for bad in step["refused"]}
    assert codes == tagged(first, "code")
    assert codes == {
        *("not_your_turn", "wrong_phase", "card_not_held", "must_follow_suit"),
        *("cannot_name_suit", "suit_turned_down", "option_is_off"),
    }
    assert tagged(first, "changed_suit") == {"leads", "wins", "follows", "does_not_follow"}


def test_every_code_of_skat_is_reached():
    status, out, err = cli("vectors", "skat", "--count", 12)
    assert (status, err) == (0, "")
    assert {"not_in_null", "not_a_hand_game", "only_lowest_bid"} <= tagged(cases_of(out), "code")


def test_a_duty_that_few_hands_meet_is_searched_for(short_survey, monkeypatch):
    monkeypatch.setattr(selection, "HANDS_FOR_RARE_DUTIES", 200)
    words = "vectors napoleon --rule joker=strong --rule joker_hunter=true --count 8"
    assert "joker_hunted" in tagged(cases_of(cli(*words.split())[1]), "code")


@pytest.mark.parametrize(
    "words",
    ["spades --rule blind_nil=true", "hearts --rule pass_together=true", "bridge", "napoleon"],
)
def test_a_case_stands_alone_and_outcomes_do_not_rest_on_the_survey(words, short_survey):
    cases = cases_of(cli("vectors", *words.split(), "--count", 8)[1])
    for case in cases:
        rules = replay(case)
    assert tagged(cases, "outcome") == set(rules.possible_outcomes())


@pytest.mark.parametrize(
    ("game", "tags"),
    [
        ("tarok", {"outcome:klop", "outcome:thrown_in", "action:take", "code:must_trump"}),
        ("schafkopf", {"action:kontra", "action:retour", "code:cannot_double"}),
    ],
)
def test_the_cases_of_a_plugin_with_its_own_pack_replay(game, tags, short_survey):
    pytest.importorskip(game)
    cases = cases_of(cli("vectors", game, "--count", 25)[1])
    assert tags <= {tag for case in cases for tag in case["tags"]}
    for case in cases:
        replay(case)


def test_another_process_writes_the_same_cases_without_hypothesis():
    program = (
        "import sys; sys.modules['hypothesis'] = None; from trickengine.cli import main; "
        "sys.exit(main(['vectors', 'euchre', '--count', '20', '--seed', '0']))"
    )
    env = {**os.environ, "PYTHONHASHSEED": "12345"}
    run = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert run.stdout.splitlines() == euchre().splitlines()[:20], run.stderr


def test_another_seed_gives_other_cases_and_a_count_may_pass_the_survey(short_survey):
    one, other = (cli("vectors", "euchre", "--count", 12, "--seed", s)[1] for s in "ab")
    assert len({*one.splitlines(), *other.splitlines()}) == 24


def test_what_is_not_covered_is_told(short_survey, monkeypatch):
    status, out, err = cli("vectors", "euchre", "--count", 1)
    assert (status, len(cases_of(out))) == (0, 1)
    assert re.fullmatch(r"trickengine: --count 1 leaves out .*outcome:.*\n", err)

    monkeypatch.setattr(Euchre, "optional_codes", lambda rules: {"no_partner": False})
    err = cli("vectors", "euchre", "--count", 5)[2]
    assert "refused as cannot_go_under, dealer_is_stuck, dealer_must_call, must_go_alone, " in err
    assert "no_partner" not in err

    class Boasts(plugins.Tiny):
        def possible_outcomes(self):
            return ("scored", "slam")

    monkeypatch.setattr(search, "MOST_HANDS", 20)
    for game, sentence in [(Boasts, "that ends as slam."), (plugins.Tiny, "lists no outcomes")]:
        monkeypatch.setitem(registry._GAMES, "tiny", game)
        assert sentence in cli("vectors", "tiny", "--count", 5)[2]


@pytest.mark.parametrize("words", ["euchre --count 0", "euchre --rule jokers=2", "whisk"])
def test_bad_arguments_write_no_case(words):
    status, out, err = cli("vectors", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
