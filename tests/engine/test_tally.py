"""How a tally reads, for each kind of goal."""

import pytest

from trickengine.engine import Tally


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ({}, "tricks 2"),
        ({"at_least": 3}, "2 of 3 tricks"),
        ({"at_most": 0}, "tricks 2, wants none"),
        ({"at_most": 4}, "tricks 2, at most 4"),
        ({"at_least": 4, "at_most": 4}, "tricks 2, wants exactly 4"),
        ({"at_least": 3, "at_most": 5}, "tricks 2, wants 3 to 5"),
    ],
)
def test_a_count_is_set_against_its_goal(goal, words):
    assert str(Tally((0,), 2, **goal)) == words
