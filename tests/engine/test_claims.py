"""Rulings in small games whose hands cannot be settled as the ruling asks."""

import attrs
import pytest

from tests.primitives.toy import PLAIN, Toy, dealt, throw_in
from trickengine import CardSet
from trickengine.engine import Claim, Forfeit, HandOver, Misdeal, Pass, Phase
from trickengine.primitives import TrickRules

HANDS = "2C 2D / 3C 3D / 4C 4D / 5C 5D"
SIDES = ((0, 2), (1, 3))


def playing(rules):
    return dealt(HANDS, lambda table: rules(PLAIN).start(table.with_sides(SIDES, public=True), 0))


def test_a_number_of_tricks_is_refused_where_it_matters_which_partner_takes_them():
    class Nil(TrickRules):
        def finish(self, table):
            return HandOver(table, [0 if table.tricks_won[0] else 100, 0] * 2)

    assert playing(Nil).why_not(Claim(0, 1)).code == "cannot_claim"
    assert playing(Nil).apply(Claim(2)).scores == (100, 0, 100, 0)


def test_a_hand_with_a_decision_after_its_tricks_cannot_be_claimed():
    class Asking(TrickRules):
        def finish(self, table):
            return Phase(table, 0, (Pass(),))

    assert "more to decide" in str(playing(Asking).why_not(Claim(0)))


def test_a_lone_player_has_nobody_to_forfeit_to():
    assert dealt("2C", throw_in).why_not(Forfeit(0)).code == "invalid_ruling"


def test_a_ruling_of_an_apps_own_is_refused():
    own = attrs.frozen(type("Redeal", (Misdeal,), {}))
    assert playing(TrickRules).why_not(own()).code == "bad_notation"


def test_a_pack_too_small_for_its_hands_says_how_to_double_it():
    class Greedy(Toy):
        def hand_size(self, hands_scored):
            return 2

    with pytest.raises(
        ValueError, match=r"2 cards do not make 2 hands of 2.* pack\(\) \+ pack\(\)"
    ):
        Greedy(opening=throw_in, players=2, pack=CardSet("2C 3C")).new_game().deal()
