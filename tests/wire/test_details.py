"""An app can word every refusal from its code and details."""

import json
import pickle

import pytest

from tests.wire.playing import NAMES, errors_of
from trickengine import CardSet, Suit
from trickengine.engine import Refusal
from trickengine.games.euchre import Euchre
from trickengine.testing import state_after


def lacking_details(errors):
    """The codes whose sentence says more than the details do, so that it varies without them."""
    sentences = {}
    for data in (error.to_dict() for error in errors):
        key = data["code"], json.dumps(data["details"], sort_keys=True)
        sentences.setdefault(key, set()).add(data["message"])
    return {
        code: sorted(found)
        for (code, _), found in sentences.items()
        if len(found) > 1 or "{" in min(found)
    }


@pytest.mark.parametrize("name", NAMES)
def test_the_details_hold_all_that_a_sentence_says(name):
    errors = errors_of(name)
    assert len({error.code for error in errors}) >= 10
    assert lacking_details(errors) == {}


def test_a_code_that_lacks_a_detail_is_found():
    def errors(*suits):
        return [Refusal("turned_down", f"{suit} is down.").error() for suit in suits]

    assert lacking_details(errors("H", "H")) == {}
    assert list(lacking_details(errors("H", "S"))) == ["turned_down"]
    assert list(lacking_details(errors("{suit}"))) == ["turned_down"]


def test_details_go_to_json_as_notation():
    state = state_after(Euchre(), "order", "discard 9H", hands={1: "AH"}, undealt="9H", dealer=0)
    assert state.why_not("play 9H").to_dict() == {
        "code": "card_not_held",
        "message": "You do not hold 9H.",
        "details": {"cards": ["9H"]},
    }
    assert state.why_not("sing\n").to_dict()["details"] == {"text": "sing\\n"}
    assert state.why_not("pass").to_dict()["details"] == {"verb": "pass", "verbs": ["play"]}


def test_an_error_keeps_its_details_in_a_pickle():
    error = Refusal("odd", "{suit}, {cards}.", suit=Suit.CLUBS, cards=CardSet("AS")).error()
    assert pickle.loads(pickle.dumps(error)).details == error.details
