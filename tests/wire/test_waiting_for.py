import pytest

from trickengine import TrickEngineError, View
from trickengine.games.hearts import Hearts


@pytest.mark.parametrize(
    "wrong", [{"turn": None}, {"waiting_for": [1, 2, 3]}, {"waiting_for": [0, 1, 1]}]
)
def test_a_view_is_refused_if_the_seats_that_it_waits_for_do_not_fit_its_turn(wrong):
    view = Hearts(pass_together=True).new_game(1).deal().view(None)
    assert View.from_dict(view.to_dict()).waiting_for == (0, 1, 2, 3)
    with pytest.raises(TrickEngineError, match="waiting_for must start with its turn"):
        View.from_dict({**view.to_dict(), **wrong})
