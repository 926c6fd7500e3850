"""Slips that a game's author makes easily either work, or are named at once."""

import inspect
import re

import pytest

from tests.games.hands import then
from tests.primitives.toy import PLAIN, dealt, table_of, throw_in
from trickengine import Card, Suit, engine, primitives
from trickengine._native import is_compiled
from trickengine.engine import AtOnce, Pass, Phase
from trickengine.primitives import TrickRules

HANDS = "2C 3C / 4C 5C / 6C 7C"


class Tricks(TrickRules):
    def finish(self, table):
        return throw_in(table)


class Wrapper(Phase):
    def __init__(self, inner, again):
        super().__init__(inner.table.with_trump(None), inner.turn, inner.legal)
        self.inner, self.again = inner, again

    def after(self, action):
        return self.again(self.inner.after(action))


def for_ever(phase):
    return Wrapper(phase, for_ever)


@pytest.mark.parametrize("again", [for_ever, lambda phase: AtOnce([phase])])
def test_wrapping_trick_play_is_refused_at_the_first_card(again):
    state = dealt(HANDS, lambda table: Wrapper(Tricks(PLAIN).start(table, 0), again))
    with pytest.raises(TypeError, match="cannot be wrapped"):
        state.apply("play 2C")


def test_a_phase_that_hands_over_to_trick_play_at_its_first_card_is_no_wrapper():
    state = dealt(HANDS, lambda table: Wrapper(Tricks(PLAIN).start(table, 0), lambda own: own))
    assert then(state, "play 2C", "play 4C").hand_sizes == (1, 1, 2)


def test_lists_do_for_tuples():
    table, cards = table_of(3), [Card("2C"), Card("4C")]
    assert table.with_sides([[0], [1, 2]], public=True).sides == ((0,), (1, 2))
    assert Phase(table, 0, [Pass()]).legal == (Pass(),)
    tricks = Tricks(PLAIN)
    assert (PLAIN.winner(cards, Suit.CLUBS), tricks.winner(1, cards, Suit.CLUBS)) == (1, 1)
    assert (tricks.tally(table, [0, 1]), tricks.worth(table, 1, cards)) == (0, 1)
    assert tricks.follow_duties(1, cards, Suit.CLUBS)[0].code == "must_follow_suit"


@pytest.mark.skipif(is_compiled(Phase), reason="compiled code has no signatures")
def test_no_compiled_primitive_insists_on_a_tuple():
    classes = [engine.Table, engine.Phase, engine.HandOver, engine.AtOnce]
    classes += [each for each in vars(primitives).values() if isinstance(each, type)]
    strict = [
        f"{cls.__name__}.{name}({parameter})"
        for cls in classes
        for name, method in inspect.getmembers(cls, inspect.isfunction)
        if (name[0] != "_" or (name == "__init__" and cls is not engine.Table))
        and not (method.__doc__ or "").startswith("Internal")
        for parameter, hint in method.__annotations__.items()
        # Only the compiled modules put off their annotations, which are then text.
        if isinstance(hint, str) and re.match(r"tuple\[|Sides", hint)
        if parameter != "return" and parameter[0] != "_"
    ]
    assert strict == []
