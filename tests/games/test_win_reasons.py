"""The stable word for why a trick was won."""

import pytest

from tests.games.bridge_hands import EAST, NORTH, board
from tests.games.napoleon_hands import trick_of
from trickengine import Suit
from trickengine.engine import Claim


@pytest.mark.parametrize(
    ("cards", "options", "reason"),
    [
        ("KC AS 4C 5C 6C", {}, "mighty"),
        ("KC JK 4C 5C 6C", {"joker": "strong"}, "joker"),
        ("KC JH JD 5C 6C", {}, "jack_of_trumps"),
        ("KC JD 4C 5C 6C", {}, "other_jack"),
        ("KC 2C 4C 5C 6C", {}, "rule_of_twos"),
        ("KC 3H 4C 5C 6C", {}, "highest_trump"),
        ("KC AC 4C 5C 6C", {}, "highest_of_suit"),
        ("KC QH AS 5C 6C", {"yoromeki": True}, "yoromeki"),
        ("KC AC AS 5C 6C", {"first": True, "first_trick": "plain"}, "highest_of_suit"),
    ],
)
def test_napoleon_names_the_rule_that_decides(cards, options, reason):
    trick = trick_of(cards, "H", **options)
    assert (trick.winner, trick.reason) == (1, reason)


def test_a_claimed_trick_goes_to_the_claimers_side_whatever_its_cards():
    trick = board("4S P P P").apply("play AD").apply(Claim(NORTH)).tricks[0]
    assert (trick.leader, trick.suit, trick.reason) == (EAST, Suit.DIAMONDS, "claimed")
    assert trick.winner == NORTH
