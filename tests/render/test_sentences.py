"""Sentences keep their cards and seats as values, and a plugin's plain strings still work."""

import json
import pickle

import attrs
import pytest

from tests.render.games import DEAL, HAND, NAMES, after, games_in
from trickengine import Card, CardSet, Rank, Suit, TrickEngineError, bots, game_names, get_game
from trickengine.engine import Action, Discard, Sentence, SuitSign
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.euchre.facts import EuchreFacts
from trickengine.records import Record
from trickengine.render import table_data, tell, to_html, wording
from trickengine.testing import state_after

BUILT_IN = [name for name in game_names() if get_game(name).__module__.startswith("trickengine.")]


def test_a_sentence_is_a_string_that_keeps_its_values():
    values = ("Ann", CardSet("9C AS"), Suit.HEARTS, SuitSign(Suit.SPADES, "4", "X"), 2)
    sentence = Sentence("{} shows {} for {} in {}, {:+}.", *values)
    assert sentence == "Ann shows 9C AS for hearts in 4SX, +2."
    assert sentence.values == values
    assert json.loads(json.dumps(sentence)) == sentence
    stored = pickle.loads(pickle.dumps(sentence))
    assert (type(stored), stored) == (str, sentence)


def test_a_template_may_reorder_its_values_and_open_with_a_suit():
    assert Sentence("{1:capital} for {0} {{x}}", "Ann", Suit.CLUBS) == "Clubs for Ann {x}"


@pytest.mark.parametrize(("template", "cause"), [("{} {}", "more values"), ("{who}", "not 'who'")])
def test_a_template_that_cannot_be_filled_is_refused(template, cause):
    with pytest.raises(TrickEngineError, match=cause):
        Sentence(template, "Ann")


@pytest.mark.parametrize(
    ("values", "text"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")]
)
def test_values_are_listed(values, text):
    assert Sentence.listing(values, last=" or ") == text


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_card_or_seat_of_a_built_in_sentence_is_found_by_its_spelling(game, monkeypatch):
    found, search = [], wording._from_plain_text

    def noting(*arguments):
        found.extend(search(*arguments).values)
        return search(*arguments)

    monkeypatch.setattr(wording, "_from_plain_text", noting)
    for bot in (bots.basic(), bots.random(seed=1)):
        tell(bots.play_out(get_game(game)().new_game(1), bot, hands=2))
    assert found == []


def test_a_bid_is_not_taken_for_the_card_that_is_spelt_alike():
    state = state_after(Bridge(), "bid 4H", "double", "pass", "pass", "pass", dealer=0)
    data = table_data(state.view(None))
    assert [0, " bids ", ["suit", "4H"], "."] in data["story"]
    assert data["contract"][:3] == [["suit", "4HX"], " by ", 0]
    assert data["faces"]["suit"]["4HX"] == ["4", "♥", "X", "4 hearts X", "#d00020"]
    assert data["faces"]["card"] == {}


def test_a_table_has_the_faces_of_only_the_cards_that_it_names():
    faces = table_data(after(DEAL).view(0))["faces"]["card"]
    assert set(faces) == {"9C", "TC", "JC", "QC", "KC", "JS"}
    assert faces["TC"] == ["10", "♣", "", "10 of clubs", "#000000"]


WORDINGS = {
    "an f-string": lambda action: f"buries {action.card}",
    "a sum": lambda action: Sentence("buries {}", action.card) + "",
    "a value": lambda action: Sentence("buries {}", action.card),
    "a value as text": lambda action: Sentence("buries {}", str(action.card)),
}


@pytest.mark.parametrize("how", WORDINGS)
def test_a_card_is_drawn_or_hidden_however_a_hook_words_it(how, monkeypatch):
    monkeypatch.setattr(Discard, "describe", WORDINGS[how])
    state = after(*HAND[:4])
    assert "East picks up JS and buries QH." in tell(Record(state, NAMES))
    assert [3, " buries ", ["card", "QH"], "."] in table_data(state.view(3))["story"]
    assumed = Record(state, NAMES, assumed={1: "QH"})
    assert "buries an unknown card." in tell(assumed)
    assert "QH" not in tell(assumed) + str(games_in(to_html(assumed)))


def test_a_plain_line_keeps_its_braces_and_gets_its_names(monkeypatch):
    def describe(facts, names):
        return f"{facts.up_card} {{}} {{9}} is for {names[1]}"

    monkeypatch.setattr(EuchreFacts, "describe", describe)
    record = Record(after(*HAND), ["A", "AS {0}", "C", "D"], assumed={1: "JS"})
    assert "An unknown card {} {9} is for AS {0}." in tell(record)


@attrs.frozen
class Meld(Action):
    verb = "meld"
    suit: Suit
    what: tuple[Card, ...] | Rank | int

    @classmethod
    def parse(cls, words):
        raise AssertionError("The test only writes it.")

    def __str__(self):
        return "meld 9H"


@pytest.mark.parametrize(
    ("what", "told"),
    [((Card("9H"),), "an unknown card"), (Rank.NINE, "an unknown card"), (9, "9H")],
)
def test_an_action_with_no_words_of_its_own_hides_a_card_but_not_a_bid(what, told):
    sentence = wording.as_sentence(Meld(Suit.HEARTS, what).describe(), Euchre(), CardSet("9H"))
    assert wording.in_words(sentence, NAMES) == f"says 'meld {told}'"


def test_a_plain_result_that_names_nobody_is_told(monkeypatch):
    monkeypatch.setattr(EuchreFacts, "describe_result", lambda *_: "The makers swept the board.")
    state = after(*HAND)
    assert "The makers swept the board." in tell(state)
    assert table_data(state.view(0))["ending"][0] == "The makers swept the board. March. Points: "
