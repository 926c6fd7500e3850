"""The basic bots do not throw away the end of a hand."""

import json

import pytest

from tests.helpers import RECORDS
from trickengine import bots, records
from trickengine.games.euchre import Euchre
from trickengine.testing import state_after


def played(rules, hands, before, cards, **options):
    """The card that basic plays after these actions and cards. The last seat deals."""
    plays = [f"play {card}" for card in cards.split()]
    state = state_after(rules, *before, *plays, hands=hands, **options)
    return str(bots.basic()(state.view(state.turn))).removeprefix("play ")


@pytest.mark.skipif(not RECORDS.exists(), reason="The outside records are not here.")
@pytest.mark.parametrize(
    "name",
    [
        "maker-needs-both-tricks",
        "loner-cashes-trump-first",
        "loner-trumps-high",
        "go-alone",
        "four-top-trumps",
    ],
)
def test_the_reported_positions(name):
    folder, file = RECORDS / "positions", f"{name}.jsonl"
    right = json.loads((folder / "expected.json").read_text())[file]["right"]
    state = records.load(folder / file)
    assert str(bots.basic()(state.view(state.turn))) in right


def test_a_euchre_maker_that_needs_both_tricks_leads_its_trump_first():
    hands = {0: "JS QS 9S AD 9H", 1: "AH KC TC 9C QC", 2: "TH 9D TD JD QH", 3: "JC AS KS KH AC"}
    before = ("order", "discard KH")
    cards = "9H AH TH TS  JC 9S TC 9D  AC QS 9C TD"
    assert played(Euchre(), hands, before, cards, undealt="TS") == "JS"


def test_a_loner_trumps_high_when_that_makes_the_march_certain():
    before = ("pass", "order alone", "discard *")
    hands = {1: "JS JC AS KS 9S"}
    assert played(Euchre(), hands, before, "AD", undealt="TS") == "KS"
