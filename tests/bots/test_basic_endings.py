"""The basic bots do not throw away the end of a hand."""

import json

import pytest

from tests.helpers import RECORDS
from trickengine import bots, records
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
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
        "stop-the-moon",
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


def test_a_loner_draws_trumps_with_its_last_one_before_it_cashes_an_ace():
    hands = {0: "JS JC AD QD JD"}
    before = ("order alone", "discard *")
    assert played(Euchre(), hands, before, "JC 9S TS", undealt="TS") == "JS"


def test_a_loner_with_no_trump_left_leads_its_best_card():
    hands = {0: "JS JC AS 9D QD"}
    before = ("order alone", "discard *")
    cards = "JS 9S TS  JC QS KS  AS 9C TC"
    assert played(Euchre(), hands, before, cards, undealt="TS") == "QD"


def test_a_cutthroat_maker_cashes_its_top_trump_before_its_ace_for_the_march():
    hands = {0: "JS JC AC AH AD", 1: "9C 9H TH QS 9D", 2: "TC QH KH KS TD"}
    cards = "AC 9C TC  JC QS KS"
    before = ("order", "discard TS")
    assert played(CutthroatEuchre(), hands, before, cards, undealt="TS") == "JS"


LONG_SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 2S AD"


@pytest.mark.parametrize(
    ("rules", "hands", "before", "undealt", "card"),
    [
        (Euchre(), {1: "JS JC AS KS 9S"}, ("pass", "order alone", "discard *"), "TS", "KS"),
        (CutthroatEuchre(), {1: "JS JC AS KS 9S"}, ("pass", "order", "discard *"), "TS", "KS"),
        (BidEuchre(), {1: "JS JC AS KS QS 9S"}, ("bid 3S", "pass", "pass", "pass"), None, "QS"),
        (Spades(), {1: LONG_SPADES, 2: "3S"}, ("bid 1", "bid 12", "bid 1", "bid 1"), None, "4S"),
        (Bridge(), {1: LONG_SPADES, 2: "3S"}, ("bid 7S", "pass", "pass", "pass"), None, "4S"),
    ],
)
def test_it_trumps_just_high_enough_to_be_sure_of_every_trick(rules, hands, before, undealt, card):
    assert played(rules, hands, before, "AH", undealt=undealt) == card


def test_a_defender_keeps_the_suit_that_a_loner_may_hold():
    hands = {0: "AC KC QD 9H TH", 1: "JS JC AS 9S KD"}
    before = ("pass", "order alone", "discard *")
    cards = "AC 9S *  JS * 9H  JC * TH  AS *"
    assert played(Euchre(), hands, before, cards, undealt="TS") == "KC"


def test_a_skat_declarer_keeps_the_ten_that_makes_the_rest_certain():
    hands = {0: "9C KC QD AD 8H AH 8S 9S JS KS", 1: "7C AC 8D 9D TD 9H QH 7S TS QS"}
    before = ("pass", "bid 18", "pass", "pickup", "discard KD", "discard 7D", "declare hearts")
    cards = "AD TD TH  JC 8H 9H  7H AH QH  8S 7S AS  JD JS AC  9C 7C"
    assert played(Skat(), hands, before, cards, undealt="TC JH") == "QC"


def test_napoleon_makes_sure_of_a_trick_that_it_cannot_afford_to_lose():
    hands = {0: "JH QH 9H 8H 7H 6H KC QC AS 4S", 4: "AC AD KD 3C 2D 3D 2H 3H 4H 5H"}
    before = ("bid 16H", *["pass"] * 4, "partner JD", "discard TS", "discard KS")
    cards = "QC 4C 5C 6C AC  AD"
    # The opponents have four scoring cards, and the fifth defeats the bid.
    assert played(Napoleon(), hands, before, cards, undealt="TS KS") == "JH"


# Seat 1 has taken the first four hearts, and seat 2 can beat its next one.
MOON = {
    0: "2C 3C 4C 5C 6C 7C 8C 9C TC 2D 3D 2H 3H",
    1: "AC AD KD QD JD AS KS QS JS KH QH JH TH",
    2: "KC QC 4D 5D 6D 7D 2S 3S 4S 5S AH 4H 5H",
    3: "JC 8D 9D TD 6S 7S 8S 9S TS 6H 7H 8H 9H",
}
FIRST_TRICKS = "2C AC KC JC  AS 5S TS 3H"


def test_hearts_takes_a_heart_to_stop_a_moon():
    assert played(Hearts(passing=False), MOON, (), f"{FIRST_TRICKS}  KH") == "5H"
    assert played(Hearts(passing=False), MOON, (), f"{FIRST_TRICKS}  KH 5H 9H 2H  QH") == "AH"


def test_hearts_keeps_its_top_heart_while_a_moon_threatens():
    hands = {**MOON, 2: "KC QC 4D 5D 6D 7D 8D 9D 5S TH AH 4H 5H"}
    hands[1] = "AC AD KD QD JD AS KS QS JS KH QH JH TS"
    hands[3] = "JC TD 2S 3S 4S 6S 7S 8S 9S 6H 7H 8H 9H"
    cards = "2C AC KC JC  AS 5S 9S 3H  KH 5H 9H 2H  KS"
    assert played(Hearts(passing=False), hands, (), cards) != "AH"
