import attrs
import pytest

from tests.every_game import INSTALLED
from tests.helpers import cli
from tests.testing import odd_tricks
from trickengine import OptionError, get_game
from trickengine.games.euchre import Euchre, EuchreFacts, Order
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades
from trickengine.testing.generators.random_options import candidates

# These mean something only beside another.
WITH = {
    "joker_turned_up": {"joker": True},
    "joker_hunter": {"joker": "strong"},
    "joker_only_when_void": {"joker": "strong"},
    "honours": {"scoring": "rubber"},
}


@pytest.mark.parametrize("game", INSTALLED)
def test_the_brief_is_short_and_changes_with_every_option_that_a_player_would_notice(game):
    assert len(game().how_to_play().split()) <= 330
    for option in game.options():
        texts = []
        for value in {*candidates(option), option.default}:
            try:
                texts.append(
                    game(**WITH.get(option.name, {}), **{option.name: value}).how_to_play()
                )
            except OptionError:
                continue
        assert len(set(texts)) == (1 if option.name == "pass_together" else len(texts)), option.name
        assert not any("variant" in text or "None" in text or "{" in text for text in texts)


@pytest.mark.parametrize(
    ("name", "options", "said", "unsaid"),
    [
        ("euchre", {}, "All five alone score 4. ", "joker"),
        ("euchre", {"stick_the_dealer": True}, "The dealer must call", "deal moves on"),
        ("euchre", {"lone_euchre_points": 4}, "To euchre a lone maker scores 4.", "defender's"),
        ("euchre", {"target": None}, "ends when the players choose", "reaches"),
        ("euchre", {"hands": 8}, "reaches 10, or after 8 scored hands.", "choose"),
        ("cutthroat_euchre", {}, "3 for all five. With fewer it is a euchre, and each", "partner"),
        ("napoleon", {"players": 6, "joker": "strong"}, "Each gets 8, and 5 lie", "calls for"),
        ("napoleon", {"first_trick": "no_twos"}, "no such power in the first trick", "plain"),
        ("napoleon", {"all_twenty": "wins"}, "counts double.", "all 20"),
        ("hearts", {"players": 5}, "The three of clubs leads.", "across"),
        ("hearts", {"moon": "subtract"}, "takes 26 off your score", "highest score"),
        ("spades", {"bag_limit": None}, "has 500 and is ahead", "bags reach"),
        ("bid_euchre", {"packs": 2}, "at least 6 and more than the last", "or loses 12"),
        ("bridge", {"scoring": "rubber"}, "Play ends with the rubber.", "300 more"),
        ("skat", {"scoring": "seeger_fabian"}, "gives each defender 40", "after"),
    ],
)
def test_the_brief_tells_the_rule_that_is_in_force(name, options, said, unsaid):
    text = " ".join(get_game(name)(**options).how_to_play().split())
    assert said in text and unsaid not in text


def test_a_game_that_writes_nothing_is_told_by_what_it_declares():
    @attrs.frozen(kw_only=True)
    class Silent(Hearts):
        def rules_in_brief(self):
            return ()

    table, end, options, _ = Silent(players=3).how_to_play().split("\n\n")
    assert table == "3 play with 51 cards, and are first dealt 17 each. Points are penalties."
    assert end == "The game ends when a score reaches 100. The lowest score wins."
    assert "players=3 (Three play without 2D" in options
    assert "are first dealt hands of " in odd_tricks.Uneven().how_to_play()


@pytest.mark.parametrize("game", [Euchre, Spades])
def test_a_variant_says_that_its_own_rules_are_not_told(game):
    @attrs.frozen(kw_only=True)
    class Sudden(game):
        def is_over(self, scores, hands_scored):
            return any(scores)

    assert "Any rules of its own are not told" in Sudden().how_to_play()
    assert game is Spades or "game ends" not in Sudden().how_to_play()


def test_the_command_prints_the_brief_under_the_options_given(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    status, out, err = cli("rules", "euchre", "--rule", "target=5")
    title, *lines = out.splitlines()
    assert (status, err, title) == (0, "", "Euchre (target: 5)")
    assert " ".join(lines).split() == Euchre(target=5).how_to_play().split()
    assert max(map(len, lines)) <= 60
    assert cli("rules", "euchre", "--rule", "target=0")[0] == cli("rules", "snap")[0] == 2


def test_a_variant_that_scores_by_a_fact_of_its_own_is_told_and_advised():
    @attrs.frozen
    class DoubledFacts(EuchreFacts):
        stake: int = 3

    @attrs.frozen(kw_only=True)
    class Doubled(Euchre):
        adds = (DoubledFacts,)

        def points_for_makers(self, tricks, facts):
            return facts.stake * super().points_for_makers(tricks, facts)

    assert "All five alone score 12." in Doubled().how_to_play()
    state = Doubled().new_game(1).deal()
    reason = state.rules.reason_for(state.view(state.turn), Order(alone=True))
    assert reason.sentence.endswith("All five tricks alone score 12.")
