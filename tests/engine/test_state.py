import copy
import pickle
import pydoc
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from tests.engine.playing import DEAL, after, states_of
from tests.helpers import texts
from trickengine import (
    Card,
    CardSet,
    IllegalActionError,
    NotationError,
    OptionError,
    State,
    Suit,
    TrickEngineError,
)
from trickengine._native import is_compiled
from trickengine.engine import Deal, Play, Trick
from trickengine.games.euchre import Call, Euchre, Order
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Bid, Napoleon

ALL_PASS = ["pass"] * 8


def refusal(state, action, **seat):
    """The code and sentence with which both apply and why_not refuse."""
    with pytest.raises(IllegalActionError) as caught:
        state.apply(action, **seat)
    assert state.why_not(action, **seat).args == caught.value.args
    return caught.value.code, str(caught.value)


def test_a_new_game_waits_for_the_table_to_deal():
    state = after()
    assert (state.phase, state.turn, state.dealer, state.step) == ("dealing", None, 3, 0)
    assert (state.scores, state.winners, state.hand_sizes) == ((0,) * 4, (), (0,) * 4)
    assert (state.history, state.events, state.events_for(0), state.results) == ((), (), (), ())
    assert (state.previous, state.trump, state.trick, state.tricks) == (None, None, None, ())
    [deal] = state.legal_actions()
    assert state.deal() == state.apply(deal) == state.apply(str(deal))


def test_a_game_under_way_can_be_taken_up():
    state = Euchre(hands=5).new_game(scores=[3, 7, 3, 7], hands_scored=4, dealer=2)
    assert (state.scores, state.hands_scored, state.dealer) == ((3, 7, 3, 7), 4, 2)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"seed": 1.5}, "seed must be"),
        ({"seed": True}, "seed must be"),
        ({"seed": 10**5000}, "seed must be"),
        ({"dealer": 4}, "dealer must be a seat from 0 to 3"),
        ({"dealer": -1}, "dealer must be"),
        ({"dealer": "0"}, "dealer must be"),
        ({"scores": [1, 2]}, "scores must be 4 whole numbers"),
        ({"scores": [0, 0.5, 0, 0.5]}, "scores must be 4 whole numbers"),
        ({"scores": 3}, "scores must be 4 whole numbers"),
        ({"scores": [1, 2, 3, 2]}, "the same for the partners"),
        ({"scores": [10, 0, 10, 0]}, "already be over"),
        ({"hands_scored": 3}, "already be over"),
        ({"hands_scored": -1}, "hands_scored must be"),
        ({"hands_scored": None}, "hands_scored must be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_start_is_refused_by_name(start, cause):
    with pytest.raises(OptionError, match=cause):
        Euchre(hands=3).new_game(**start)


def test_a_seat_may_act_only_on_its_turn_whatever_it_sends():
    state = after(DEAL)
    assert state.apply("pass", seat=0) == state.apply("pass")
    assert state.why_not("pass", seat=0) is None
    for seat in (1, 9, -1, None, False, "0", 0.0):
        for action in ("pass", "nonsense", None):
            assert refusal(state, action, seat=seat)[0] == "not_your_turn"
    assert str(state.why_not("pass", seat="0")) == "A seat is an integer, not '0'."
    assert state.why_not("nonsense", seat=0).code == "bad_notation"


def test_the_deal_on_offer_cannot_be_applied_again_during_its_hand():
    start = Euchre().new_game(seed=1)
    (deal,) = start.legal_actions()
    assert refusal(start.apply(deal), deal)[0] == "wrong_phase"


def test_no_seat_can_deal_or_end_the_game():
    between = after(DEAL, *ALL_PASS, target=None)
    for seat in (0, 1, 2, 3, None, -1):
        for action in (DEAL, "end", *between.legal_actions()):
            assert refusal(between, action, seat=seat)[0] == "not_your_turn"
    during = after(DEAL, target=None)
    assert refusal(during, DEAL, seat=0)[0] == refusal(during, "end", seat=0)[0] == "wrong_phase"


def test_the_table_deals_only_between_hands():
    assert refusal(after(), "pass") == ("wrong_phase", "The cards must be dealt first.")
    [first_deal] = after().legal_actions()
    assert refusal(after().apply(first_deal), first_deal)[0] == "wrong_phase"
    with pytest.raises(IllegalActionError, match="no time for 'deal'"):
        after(DEAL).deal()


def test_only_an_open_ended_game_can_be_ended_and_only_after_a_deal():
    assert refusal(after(DEAL, *ALL_PASS), "end")[0] == "cannot_end"
    assert refusal(after(target=None), "end")[0] == "cannot_end"
    assert Napoleon().new_game(hands_scored=1).why_not("end") is None
    over = after(DEAL, *ALL_PASS, "end", target=None)
    assert (over.phase, over.turn, over.legal_actions()) == ("over", None, ())
    assert [event.kind for event in over.events] == ["game_over"]
    assert [event.kind for event in over.previous.events] == ["acted", "thrown_in"]
    for action in (DEAL, "end", "pass"):
        assert refusal(over, action)[0] == refusal(over, action, seat=0)[0] == "game_over"
    with pytest.raises(IllegalActionError, match="is over"):
        over.deal()


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (DEAL.replace("TC", "9C"), "9C is dealt twice."),
        (DEAL.replace("AS", "9C"), "9C is dealt twice."),
        (DEAL.replace("AS", "2S"), "The pack of this game has no 2S."),
        (DEAL.removesuffix(" AS"), "A deal places every card, but this one lacks AS."),
        (DEAL.replace("KC /", "/ KC"), "Each seat gets 5 cards, but seat 0 has 4."),
        ("deal 9C / TC", "A deal has 4 hands and then any undealt cards, not 2."),
        (DEAL.replace("KS", "/ KS"), "A deal has 4 hands and then any undealt cards, not 5."),
        (Deal((CardSet("9C TC JC QC KC"),) * 4), "9C is dealt twice."),
        (Deal(Euchre().parse_action(DEAL).hands, (Card("AC"),)), "AC is dealt twice."),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(deal, cause):
    assert refusal(after(), deal) == ("invalid_deal", cause)


def test_a_deal_built_from_lists_is_stored_as_an_immutable_one():
    proper = Euchre().parse_action(DEAL)
    for loose in (
        Deal(list(proper.hands), list(proper.undealt)),
        Deal(tuple(map(str, proper.hands)), proper.undealt),
        Deal(proper.hands, tuple(map(str, proper.undealt))),
    ):
        assert after(loose).history == ((None, proper),)


@pytest.mark.parametrize(
    "bad",
    [
        *(None, 3, 2.5, b"pass", ["pass"], Card("AS"), Bid(13, Suit.HEARTS), Order, Deal(1, 2)),
        *("", "  ", "fold", "play", "play 1S", "play AS X", "play AS H H", "pass pass", "deal"),
        *("order it", "call", "call X", "call H solo", "under", "under 9C 9C TC", "bid 13H"),
        Call(Suit.HEARTS, "yes"),
    ],
    ids=repr,
)
def test_what_is_no_action_is_a_notation_error(bad):
    state = after(DEAL)
    with pytest.raises(NotationError):
        state.apply(bad)
    assert isinstance(state.why_not(bad), NotationError)
    with pytest.raises(NotationError):
        state.rules.parse_action(bad)


@pytest.mark.parametrize(
    ("rules", "loose", "tidy"),
    [
        (Euchre(), "  Order   ALONE\n", "order alone"),
        (Euchre(), "call ♥ alone", "call H alone"),
        (Euchre(), "call nt", "call NT"),
        (Euchre(), "Defend  Alone", "defend alone"),
        (Euchre(), "under 10♣ 9s 9c", "under 9C TC 9S"),
        (Euchre(), DEAL.lower().replace(" / ", "/").replace("tc", "10♣"), DEAL),
        (Napoleon(), "BID 13 ♠", "bid 13S"),
        (Napoleon(), "play jk ♥", "play JK H"),
    ],
)
def test_action_text_is_forgiving(rules, loose, tidy):
    assert str(rules.parse_action(loose)) == tidy


def test_a_shared_verb_that_a_game_never_uses_is_illegal_there():
    assert refusal(Hearts().new_game().deal(), "pass")[0] == "wrong_phase"
    assert refusal(Napoleon().new_game().deal(), "give AS")[0] == "wrong_phase"
    with pytest.raises(NotationError, match="not an action of Hearts"):
        Hearts().parse_action("pass")


def test_an_equal_action_is_as_good_as_the_listed_one():
    playing = after(DEAL, Order(), "discard JS")
    assert playing.apply(Play("9c")) == playing.apply("play 9C") == playing.apply(Play(Card("9C")))


def test_many_spellings_of_an_action_all_work():
    state = after(DEAL)
    assert {state.apply(" " * a + "pass" + " " * b).turn for a in range(60) for b in range(60)} == {
        1
    }


def test_the_trick_under_way_has_a_winner_so_far():
    state = after(DEAL, "order", "discard 9S")
    assert state.trick == Trick(0, (), (), None, None)
    state = state.apply("play KC").apply("play AC")
    assert state.trick == Trick(0, (Card("KC"), Card("AC")), (0, 1), Suit.CLUBS, 1)
    assert state.hand_sizes == (4, 4, 5, 5)
    assert state.suit_of("JC") is state.view(2).suit_of("JC") is Suit.SPADES
    assert texts(state.sorted_hand(0)) == texts(state.view(0).sorted_hand())
    assert texts(state.sorted_hand(0)) == ["JC", "QC", "TC", "9C"]


def test_a_seat_that_does_not_exist_is_refused():
    state = after(DEAL)
    for ask in (state.hand, state.view, state.events_for, state.sorted_hand):
        for seat in (4, -1, True, "1"):
            with pytest.raises(TrickEngineError, match="There is no seat"):
                ask(seat)


@pytest.mark.parametrize("rules", [Euchre(target=None), Napoleon(), Hearts(target=999)], ids=type)
def test_previous_retraces_every_step_across_hands(rules):
    states = states_of(rules, seed=3, hands=9)
    state = states[-1]
    assert list(state.history) == [(a.turn, b.history[-1][1]) for a, b in pairwise(states)]
    assert list(state.results) == [
        event.result for s in states for event in s.events if event.kind == "hand_scored"
    ]
    for earlier in reversed(states):
        assert (state.step, state.events, state.view(0)) == (
            earlier.step,
            earlier.events,
            earlier.view(0),
        )
        if state.turn is None:
            assert (state, state.legal_actions()) == (earlier, earlier.legal_actions())
        state = state.previous
    assert state is None


def test_states_are_equal_when_rules_start_and_actions_are():
    state = after(DEAL, *ALL_PASS, DEAL, "pass")
    twin = after(DEAL, *ALL_PASS, DEAL, "pass")
    assert state == twin
    assert hash(state) == hash(twin)
    other_past = DEAL.replace("KS AS", "AS KS")
    assert state != after(other_past, *ALL_PASS, DEAL, "pass")
    assert state != after(DEAL, *ALL_PASS, DEAL, "order")
    assert state != after(DEAL, *ALL_PASS, DEAL, "pass", target=11)
    assert state != state.previous
    assert state != "state"
    assert Euchre().new_game(1, dealer=0) != Euchre().new_game(2, dealer=0)


def test_states_pickle_and_copy():
    state = states_of(Napoleon(), seed=5, hands=2)[-9]
    assert pickle.loads(pickle.dumps(state)) == copy.copy(state) == copy.deepcopy(state) == state


def test_errors_pickle():
    error = pickle.loads(pickle.dumps(after().why_not("pass")))
    assert (error.code, str(error)) == ("wrong_phase", "The cards must be dealt first.")


def test_a_state_cannot_be_changed_from_outside():
    state = after(DEAL)
    private = [name for name in dir(state) if name.startswith("_") and not name.endswith("__")]
    public = [name for name in dir(state) if not name.startswith("_")]
    for name in ["anything", *public, *(private if is_compiled(State) else [])]:
        with pytest.raises(AttributeError):
            setattr(state, name, None)
    assert state == after(DEAL)


def test_repr_is_short_and_holds_no_secret():
    state = after(DEAL)
    assert repr(state) == "<Euchre state: bidding, seat 0 to act, scores 0 0 0 0>"
    assert repr(after().view(1)) == "<Euchre view of seat 1: dealing, scores 0 0 0 0>"


def test_help_explains_a_state_on_either_build():
    assert "No seat can deal or end the game" in " ".join(pydoc.render_doc(State).split())


def test_threads_can_share_states():
    start = Napoleon(hands=1).new_game(seed=2).deal()

    def finish(seed):
        state, rng, views = start, random.Random(seed % 4), []
        while not state.is_over:
            views.append(state.view(state.turn))
            state = state.apply(str(rng.choice(state.legal_actions())))
        return views

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(finish, range(16))) == [finish(seed) for seed in range(16)]
