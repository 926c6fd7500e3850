import pytest

from trickengine import IllegalActionError, TrickEngineError
from trickengine.engine import Forfeit, Misdeal
from trickengine.games.euchre import Euchre

DEALT = Euchre(stick_the_dealer=False).new_game(seed=7, dealer=3).deal()


def passed(times):
    return passed(times - 1).apply("pass") if times else DEALT


@pytest.mark.parametrize(("seat", "kept"), [(0, 4), (1, 5), (2, 2), (3, 3)])
def test_a_seat_goes_back_to_its_last_decision_past_the_replies(seat, kept):
    assert passed(6).take_back(seat) == passed(kept)


def test_it_can_be_repeated_and_reaches_into_a_hand_that_has_just_ended():
    assert passed(8).phase == "dealing"
    assert passed(8).take_back(0).take_back(0) == DEALT


@pytest.mark.parametrize(
    ("state", "seat"),
    [
        (DEALT.previous, 0),
        (passed(1), 1),
        (passed(1), None),
        (passed(8).deal(), 0),
        (passed(1).apply(Misdeal()), 0),
        (passed(1).apply(Forfeit(0)), 0),
    ],
    ids=["start", "yet to act", "spectator", "deal", "misdeal", "forfeit"],
)
def test_no_seat_takes_back_what_the_table_did(state, seat):
    with pytest.raises(IllegalActionError) as caught:
        state.take_back(seat)
    assert caught.value.code == "nothing_to_take_back"


def test_a_seat_that_does_not_exist_is_named():
    with pytest.raises(TrickEngineError, match="no seat -1"):
        passed(1).take_back(-1)
