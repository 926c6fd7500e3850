"""The tables of each game's page in the manual say what the code does."""

import inspect
import random
import re
from pathlib import Path

import attrs
import pytest

from tests.helpers import ROOT
from trickengine import get_game

pytestmark = pytest.mark.parametrize(
    "name", ["euchre", "bid_euchre", "bridge", "napoleon", "hearts", "skat", "spades"]
)
EVERY_PHASE = {
    "euchre": {"partners_best": True, "defend_alone": True},
    "spades": {"blind_nil": True},
}


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def rows(name, heading):
    """The rows of the table whose first column has this heading, without their backticks."""
    table = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page(name), re.MULTILINE)[1]
    lines = table.replace("`", "").splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def first_column(name, heading):
    return [row[0] for row in rows(name, heading)]


def codes_in(folder):
    """The codes that a folder's source gives to errors and to duties."""
    source = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.py"))
    return set(re.findall(r'(?:Refusal\(|Duty\(\s*(?:"\w\w"|[^"]*),)\s*"(\w+)"', source))


def test_the_option_table_is_true(name):
    assert rows(name, "option") == [
        [option.name, repr(option.default), option.allowed, option.description]
        for option in get_game(name).options()
    ]


def test_the_table_of_facts_is_complete(name):
    facts = get_game(name)().new_game().facts
    assert first_column(name, "fact") == list(attrs.fields_dict(type(facts)))


def test_the_table_of_phases_lists_those_of_real_games_with_their_verbs(name):
    verbs = {}
    rng = random.Random(0)
    state = get_game(name)(hands=8, **EVERY_PHASE.get(name, {})).new_game(seed=0)
    while not state.is_over:
        verbs.setdefault(state.phase, set()).update(action.verb for action in state.legal_actions())
        # Each verb gets an even chance, or one that stands among many declarations would be missed.
        verb = rng.choice(sorted({action.verb for action in state.legal_actions()}))
        state = state.apply(rng.choice([a for a in state.legal_actions() if a.verb == verb]))
    listed = {phase: actions for phase, actions, _ in rows(name, "phase")}
    assert set(listed) == {*verbs, state.phase}
    assert [verb for phase in verbs for verb in verbs[phase] if verb not in listed[phase]] == []


def test_each_of_the_games_own_error_codes_is_listed(name):
    codes = codes_in(Path(inspect.getfile(get_game(name))).parent)
    assert len(codes) >= 3
    assert codes - {"wrong_phase"} <= set(first_column(name, "code"))
