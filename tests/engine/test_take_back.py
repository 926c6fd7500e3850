import pytest

from tests.games.bridge_hands import board
from tests.games.hands import then
from tests.games.napoleon_hands import auction_won
from trickengine import IllegalActionError, TrickEngineError
from trickengine.engine import Forfeit, Misdeal
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades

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


def first_choices(state, count):
    for _ in range(count):
        state = state.apply(state.legal_actions()[0])
    return state


def at_the_skat():
    state = then(Skat().new_game(1, dealer=2).deal(), "bid 18", "pass", "pass")
    return state.apply("pickup")


PASSING = Hearts().new_game(1, dealer=3).deal()
SEEN = {
    "its hand": (Spades(blind_nil=True).new_game(1, 3, (0, 200, 0, 200)).deal().apply("look"), 0),
    "the blind": (first_choices(auction_won(), 1), auction_won().turn),
    "the skat": (at_the_skat(), 1),
    "the skat, to another seat": (at_the_skat(), 0),
    "the dummy": (first_choices(board("1C P P P"), 1), 1),
    "a pass": (first_choices(PASSING, 12), 0),
}


@pytest.mark.parametrize("shown", SEEN)
def test_a_move_stands_once_any_seat_has_been_shown_hidden_cards(shown):
    state, seat = SEEN[shown]
    with pytest.raises(IllegalActionError) as caught:
        state.take_back(seat)
    assert caught.value.code == "has_seen_cards"


def test_cards_that_were_known_do_not_stop_it():
    picked_up = passed(3).apply("order")
    assert picked_up.take_back(3) == passed(3)
    assert first_choices(picked_up, 1).take_back(3) == picked_up
    assert first_choices(PASSING, 11).take_back(0) == first_choices(PASSING, 2)
    assert at_the_skat().previous.take_back(0).step == 2
    assert first_choices(at_the_skat(), 1).take_back(1) == at_the_skat()
    assert first_choices(board("1C P P P"), 4).take_back(3) == first_choices(board("1C P P P"), 2)
