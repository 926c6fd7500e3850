"""The slips of a game's author are named where they are made."""

import attrs
import pytest

from tests.testing.plugins import Tiny, TinyAction
from trickengine import Rules, TrickEngineError, View, register_game
from trickengine.cards import pack
from trickengine.engine import AtOnce, CommonEvent, Facts, option


def test_an_option_needs_the_attrs_decorator():
    class Bonus(Tiny):
        bonus: int = option(4, "A bonus")

    with pytest.raises(TypeError, match="Bonus has the option bonus, so it needs the decorator"):
        Bonus()


def test_a_name_with_an_annotation_would_be_an_option():
    @attrs.frozen(kw_only=True)
    class Annotated(Tiny):
        name: str = "annotated"

    with pytest.raises(TrickEngineError, match="with no annotation"):
        register_game(Annotated)


def test_the_pack_is_a_set_of_cards():
    with pytest.raises(TypeError, match=r"Loose\.pack must be a CardSet, not 'AS KS'"):
        type("Loose", (Tiny,), {"pack": "AS KS"})().new_game()


def test_every_fact_needs_a_default():
    @attrs.frozen
    class Strict(Facts):
        taker: int

    class Game(Tiny, Rules[TinyAction, CommonEvent[TinyAction, Strict], Strict]):
        pass

    with pytest.raises(TypeError, match=r"Strict\.taker needs a default"):
        Game().new_game()


@pytest.mark.parametrize("member", ["players", "pack", "hand_size", "ranking", "open_hand"])
def test_a_member_that_is_left_out_is_named(member):
    members = {**vars(Tiny), "pack": pack()}
    written = {name: members[name] for name in members if name != member and name[0] != "_"}
    del written["hands"], written["is_over"]
    game = type("Partial", (Rules,), {**written, "__orig_bases__": Tiny.__orig_bases__})
    with pytest.raises(NotImplementedError, match=f"Partial must define {member}"):
        game().new_game().deal().sorted_hand(0)


def test_a_view_is_rebuilt_for_a_class_and_not_for_rules():
    with pytest.raises(TypeError, match="game must be the class of a game"):
        View.from_dict(Tiny().new_game().view(0).to_dict(), Tiny())


def test_a_game_needs_a_seat():
    with pytest.raises(TypeError, match=r"Empty\.players must be from 1 to \d+, not 0"):
        type("Empty", (Tiny,), {"players": 0})().new_game()


def test_the_pack_must_fill_the_hands():
    game = type("Greedy", (Tiny,), {"hand_size": lambda self, hands_scored: 53})
    with pytest.raises(ValueError, match=r"cards do not make \d hands of 53"):
        game().new_game().deal()


def test_seats_that_choose_at_once_need_a_phase_each():
    with pytest.raises(ValueError, match="one phase for each of the seats"):
        AtOnce([])
