"""Secrets, by comparison: two games that differ in what a seat has not seen look alike to it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.every_game import INSTALLED
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.testing import illegal_actions, state_after, states, twins, variants

few = settings(max_examples=12)
LOW_CARDS = Napoleon().pack.of_rank(*range(2, 10))


def outlook(state, seat):
    """All that a seat is told: its view, its events, and the error for any card it might name."""
    verbs = {action.verb for action in state.legal_actions()} & {"play", "discard", "give"}
    tries = ["pass", *[f"{verb} {card}" for verb in verbs for card in state.rules.pack]]
    errors = [repr(state.why_not(action, seat=seat)) for action in tries]
    return state.view(seat), state.events_for(seat), errors


def who_can_tell(state, other):
    seats = (*range(state.rules.players), None)
    return {seat for seat in seats if outlook(state, seat) != outlook(other, seat)}


def with_exchange(state, first, second):
    """The same game under another seed, with two cards exchanged but in a call for a partner."""
    other = {str(first): str(second), str(second): str(first)}
    actions = [
        str(action)
        if action.verb == "partner"
        else " ".join(other.get(word, word) for word in str(action).split())
        for _, action in state.history
    ]
    return state_after(state.rules, *actions, seed="another")


@pytest.mark.parametrize("game", INSTALLED)
def test_unseen_cards_and_the_seed_change_nothing_for_a_seat(game):
    moved = []

    @settings(max_examples=40)
    @given(states(game).filter(lambda state: state.step), st.data())
    def compare(state, data):
        seats = [state.turn, *range(state.rules.players), None]
        seat = data.draw(st.sampled_from(seats))
        twin = data.draw(twins(state, seat))
        action = data.draw(illegal_actions(state))
        assert outlook(twin, seat) == outlook(state, seat)
        assert repr(twin.why_not(action, seat=seat)) == repr(state.why_not(action, seat=seat))
        moved.append(any(twin.hand(each) != state.hand(each) for each in seats[1:-1]))

    compare()
    assert sum(moved) >= 15


@pytest.mark.parametrize(
    "request_",
    [{"hands": {0: "3S", 1: "4S"}}, {"hands": {1: "4S"}, "undealt": "3S"}],
    ids=["in Napoleon's hand", "in the blind"],
)
@few
@given(rules=variants(Napoleon), data=st.data())
def test_a_hidden_partner_looks_like_a_napoleon_who_has_the_called_card(request_, rules, data):
    actions = ["bid *", *["pass"] * (rules.players - 1), "partner 4S", ...]
    state = data.draw(states(rules, actions=actions, **request_))
    # Two low spades stay hidden until one is played, even if Napoleon discards it.
    while {"play 3S", "play 4S"} & {str(action) for _, action in state.history}:
        state = state.previous
    assert who_can_tell(state, with_exchange(state, "3S", "4S")) == {0, 1}


def test_the_partner_and_the_lone_napoleon_of_those_games_do_differ():
    actions = ["bid 11H", *["pass"] * 4, "partner 4S", ..., "play 4S"]
    alone = state_after(Napoleon(), *actions, undealt="4S")
    partnered = state_after(Napoleon(), *actions[:-1], "play 3S", "play 4S")
    assert (alone.sides[0], partnered.sides[0]) == ((0,), (0, 1))


@few
@given(states(Euchre, hands={3: "9C TC"}, actions=["order", "discard 9C"]))
def test_only_the_euchre_dealer_knows_the_discard(state):
    assert who_can_tell(state, with_exchange(state, "9C", "TC")) == {3}


@few
@given(
    states(
        variants(Euchre, go_under=True),
        hands={0: "9C 9D 9H TS"},
        actions=["under 9C 9D 9H", "pass"],
    )
)
def test_only_the_seat_that_goes_under_knows_with_what(state):
    assert who_can_tell(state, with_exchange(state, "9H", "TS")) == {0}


@few
@given(
    states(
        variants(Euchre, partners_best=True),
        hands={2: "AS KS", 0: "9C TC"},
        actions=["order alone", "discard *", "give AS", "give 9C"],
    ),
    st.sampled_from([("AS", "KS"), ("9C", "TC")]),
)
def test_only_the_partners_know_the_cards_given_to_and_by_a_loner(state, pair):
    assert who_can_tell(state, with_exchange(state, *pair)) == {0, 2}


@few
@given(st.data(), st.lists(st.sampled_from(list(LOW_CARDS)), min_size=2, max_size=2, unique=True))
def test_only_napoleon_knows_a_discard_that_does_not_score(data, pair):
    rules = data.draw(variants(Napoleon))
    actions = ["bid *", *["pass"] * (rules.players - 1), "partner AS", f"discard {pair[0]}"]
    state = data.draw(states(rules, hands={0: pair}, actions=actions))
    assert who_can_tell(state, with_exchange(state, *pair)) == {0}


def test_everybody_sees_a_discard_that_scores():
    actions = ["bid 11H", *["pass"] * 4, "partner AS", "discard TC"]
    state = state_after(Napoleon(), *actions, hands={0: "TC KC"})
    assert who_can_tell(state, with_exchange(state, "TC", "KC")) == {0, 1, 2, 3, 4, None}


@few
@given(st.data(), variants(Hearts, passing=True))
def test_a_card_passed_in_hearts_is_known_to_its_taker_only_once_all_have_chosen(data, rules):
    others = 3 * (rules.players - 1)
    later = data.draw(st.sampled_from([0, 4, others - 1, others]))
    actions = ["give AS", "give 3D", "give 4D", *["give *"] * later]
    state = data.draw(states(rules, hands={0: "AS KS"}, actions=actions))
    knowing = {0} if state.phase == "passing" else {0, 1}
    assert who_can_tell(state, with_exchange(state, "AS", "KS")) == knowing
