import pytest
from hypothesis import Phase, given, settings

from tests.testing import plugins
from trickengine import TrickEngineError, get_game
from trickengine.engine import HandOver, Misdeal
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.testing import BrokenLawError, check_game, games, state_after, states
from trickengine.testing.outcomes import search

# From each game's page of the manual.
OUTCOMES = {
    "euchre": "made march euchred thrown_in",
    "cutthroat_euchre": "made march euchred thrown_in",
    "bid_euchre": "made set moon thrown_in",
    "napoleon": "made all_twenty defeated thrown_in",
    "hearts": "scored shot_the_moon",
    "spades": "scored",
    "bridge": "made defeated passed_out",
    "skat": "won lost overbid thrown_in",
}
FEW = settings(max_examples=12, derandomize=True, database=None, deadline=None)


def drawn(strategy):
    found = []
    FEW(given(strategy)(lambda state: found.append(state)))()
    return found


def outcome(state):
    return state.results[-1].outcome


@pytest.mark.parametrize("name", OUTCOMES)
def test_every_outcome_of_every_game_is_listed_and_reached(name):
    rules = get_game(name)()
    assert rules.possible_outcomes() == tuple(OUTCOMES[name].split())
    for word in rules.possible_outcomes():
        state = state_after(rules, outcome=word)
        assert ([result.outcome for result in state.results], state.turn) == ([word], None)


@pytest.mark.parametrize(
    ("rules", "actions", "word"),
    [
        (Napoleon(players=4, min_bid=19, joker="strong", bid_after_pass=True), [], "all_twenty"),
        (Napoleon(players=6, min_bid=20), [], "made"),
        (Hearts(players=5, pass_together=True, stop_when_decided=True), [], "shot_the_moon"),
        (BidEuchre(packs=2), [], "moon"),
        (Euchre(defend_alone=True), ["order alone", ..., "defend alone", ...], "march"),
        (Bridge(), ["bid 7NT", "double", "pass", "pass", "pass"], "made"),
        (Skat(), [..., "declare grand schwarz"], "won"),
        (Skat(), [..., "declare null ouvert"], "won"),
        (Euchre(), ["order", Misdeal()], "misdeal"),
    ],
)
def test_rare_outcomes_are_reached_under_house_rules_and_after_actions(rules, actions, word):
    state = state_after(rules, *actions, outcome=word)
    assert outcome(state) == word
    taken = [str(action) for _, action in state.history]
    assert all(str(action) in taken for action in actions if action is not ...)


@pytest.mark.parametrize("seed", range(6))
def test_the_given_cards_stay_where_they_were_asked_for(seed):
    asked = {"hands": {0: "AH 2C ?D", 1: "AS"}, "lacks": {2: "?S A?", 3: "K?"}}
    state = state_after(Hearts(), outcome="shot_the_moon", seed=seed, **asked)
    hands = [[str(card) for card in hand] for hand in state.history[0][1].hands]
    assert {"AH", "2C"} <= set(hands[0]) and any(card[1] == "D" for card in hands[0])
    assert "AS" in hands[1]
    assert not [card for card in hands[2] if card[0] == "A" or card[1] == "S"]
    assert not [card for card in hands[3] if card[0] == "K"]


def test_a_whole_deal_is_kept():
    deal = Euchre().new_game(3).deal().history[0][1]
    assert state_after(Euchre(), deal, outcome="march").history[0][1] == deal


def test_the_outcome_is_that_of_the_last_hand_of_the_actions():
    state = state_after(Euchre(), *["pass"] * 8, "order alone", outcome="march")
    assert [result.outcome for result in state.results] == ["thrown_in", "march"]


def test_a_false_property_about_all_twenty_fails():
    @settings(FEW, phases=[Phase.generate])
    @given(states(Napoleon(), outcome="all_twenty"))
    def reaching_the_bid_wins(state):
        assert state.results[-1].points[state.facts.napoleon] > 0

    with pytest.raises(AssertionError):
        reaching_the_bid_wins()


def test_examples_are_varied_and_drawn_only_under_options_that_allow_the_outcome():
    found = drawn(states(Napoleon, outcome="all_twenty"))
    for state in found:
        side = state.sides[0]
        assert sum(len(state.facts.captured[seat]) for seat in side) == 20 > state.facts.bid.number
        assert outcome(state) == "all_twenty"
    for feature in (lambda s: s.facts.bid, lambda s: s.facts.napoleon, lambda s: s.rules):
        assert len(set(map(feature, found))) >= 3


def test_a_phase_stops_on_the_way_to_the_outcome():
    for state in drawn(states(BidEuchre(), outcome="moon", phase="playing")):
        assert state.phase == "playing" and state.facts.moon
        assert sum(state.tricks_won) == state.tricks_won[state.facts.maker]


def test_a_game_opens_with_the_outcome():
    for state in drawn(games(Euchre(target=3), outcome="thrown_in")):
        assert (state.results[0].outcome, state.is_over) == ("thrown_in", True)


@pytest.mark.parametrize(
    ("rules", "word", "sentence"),
    [
        (Napoleon(), "all_20", "Napoleon has no outcome 'all_20'. .*: made, all_twenty, defeated"),
        (Napoleon, "all_20", "Napoleon has no outcome 'all_20'"),
        (Napoleon(all_twenty="wins"), "all_twenty", "No hand of Napoleon.*'wins'.* can end as"),
        (Napoleon(min_bid=20), "all_twenty", "No hand of Napoleon.* can end as 'all_twenty'"),
        (Euchre(stick_the_dealer=True), "thrown_in", "its outcomes are: made, march, euchred.$"),
        (Euchre(), "misdeal", "Only a ruling ends a hand as 'misdeal'"),
        (Euchre(), ["march"], "outcome is a word"),
    ],
)
def test_an_outcome_that_the_rules_lack_is_refused_at_once(rules, word, sentence):
    for strategy in (states, games):
        with pytest.raises(TrickEngineError, match=sentence):
            strategy(rules, outcome=word)


def test_an_outcome_that_the_request_rules_out_is_reported(monkeypatch):
    monkeypatch.setattr(search, "MOST_HANDS", 40)
    # The right bower always takes a trick.
    request = {"undealt": "9H", "hands": {1: "JH"}, "outcome": "march"}
    with pytest.raises(TrickEngineError, match=r"not found in 40 .*euchred, made\. The given"):
        state_after(Euchre(), "order", **request)
    deal = Euchre().new_game(3).deal().history[0][1]
    with pytest.raises(TrickEngineError, match="The actions end the hand as thrown_in, not 'made'"):
        state_after(Euchre(), deal, *["pass"] * 8, outcome="made")
    with pytest.raises(TrickEngineError, match="'thrown_in' came through the phase 'playing'"):
        drawn(states(Euchre(), outcome="thrown_in", phase="playing"))


def test_a_plugin_lists_the_outcomes_that_its_facts_declare():
    rules = pytest.importorskip("schnapsen").Schnapsen()
    words = ("won", "schneider", "schwarz", "last_trick", "closing_failed")
    assert rules.possible_outcomes() == words
    assert tuple(outcome(state_after(rules, outcome=word)) for word in words) == words


def test_a_plugin_that_lists_nothing_is_searched_all_the_same(monkeypatch):
    monkeypatch.setattr(search, "MOST_HANDS", 60)
    assert plugins.Tiny().possible_outcomes() == ()
    assert outcome(state_after(plugins.Tiny(), outcome="thrown_in")) == "thrown_in"
    with pytest.raises(TrickEngineError, match=r"only as: scored, thrown_in\. If it can happen"):
        state_after(plugins.Tiny(), outcome="slam")


def test_a_subclass_from_elsewhere_is_not_held_to_the_list_that_it_inherits():
    class NoJackUp(Euchre):
        def open_hand(self, table):
            is_jack = str(table.undealt[0])[0] == "J"
            return HandOver(table, None, "jack_up") if is_jack else super().open_hand(table)

    assert outcome(state_after(NoJackUp(), outcome="jack_up")) == "jack_up"
    check_game(NoJackUp(), effort=5)


def test_a_listed_outcome_must_occur(monkeypatch):
    monkeypatch.setattr(search, "MOST_HANDS", 60)

    class Boasts(plugins.Tiny):
        def possible_outcomes(self):
            return ("scored", "thrown_in", "slam")

    with pytest.raises(BrokenLawError, match=r"listed_outcomes_occur\. .* lists 'slam'"):
        check_game(Boasts(), effort=1)
