"""The kit works on games that use each power of the trick core."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

from tests.testing import powers
from tests.testing.powers import PowerFacts
from trickengine import CardSet, IllegalActionError, NotationError
from trickengine.engine import Award, Claim, Forfeit, Misdeal, NextDealer
from trickengine.games.euchre import Euchre
from trickengine.testing import (
    BrokenLawError,
    GameMachine,
    as_python,
    check_game,
    check_state,
    deals,
    games,
    state_after,
    states,
    twins,
)

few = settings(max_examples=5)
each_game = pytest.mark.parametrize("game", powers.SOUND)


def pasted(state):
    names = {}
    exec(as_python(state), names)
    return names["state"]


def actors(state):
    return [seat for seat, _ in state.history]


@each_game
def test_a_sound_game_keeps_every_law(game):
    check_game(game, effort=1)


@each_game
@few
@given(data=st.data())
def test_a_drawn_hand_is_rebuilt_from_its_python_and_from_its_actions_alone(game, data):
    state = data.draw(states(game(), actions=[...]))
    assert pasted(state) == state
    assert state_after(state.rules, *state.history[1:]).history[1:] == state.history[1:]


def test_the_cards_that_one_seat_plays_for_another_are_dealt_to_their_owner():
    state = state_after(powers.Dummy(), "play AH", "play KS")
    assert actors(state) == [None, 0, 3]
    assert "KS" in state.history[0][1].hands[1]
    assert not state.hand(1).of_suit("H")


def test_a_pair_names_the_seat_that_acts():
    state = state_after(powers.PassesTogether(), (2, "give AS"), (1, "give ?H"), "give *")
    assert actors(state) == [None, 2, 1, 0]
    assert '(2, "give AS")' in as_python(state)


@pytest.mark.parametrize("seed", range(4))
def test_with_no_seat_named_a_card_is_given_by_the_first_that_may_be_dealt_it(seed):
    actions = ["give AS", "give KS", "give QS", "give JS"]
    state = state_after(powers.PassesTogether(), *actions, hands={3: "KS"}, seed=seed)
    assert actors(state) == [None, 0, 3, 0, 1]


def test_a_pair_is_refused_when_it_is_another_seat_s_turn():
    with pytest.raises(IllegalActionError, match="seat 0's turn, not yours"):
        state_after(Euchre(), (1, "pass"))


def test_the_machine_reports_the_seat_that_acted():
    orders = set()

    class Machine(GameMachine):
        game = powers.Sealed()

        def on_action(self, seat, action):
            assert self.state.last_action == (seat, action)
            orders.add(tuple(actors(self.state)[1:3]))

    run_state_machine_as_test(Machine, settings=few)
    assert orders - {(), (0,), (0, 1)}


@few
@given(st.data())
def test_carried_facts_are_taken_wherever_scores_are(data):
    carried = PowerFacts(bags=3, hint=CardSet("AS"))
    for state in (
        state_after(powers.Bags(), carried=carried),
        data.draw(states(powers.Bags(), phase="playing", actions=[], carried=carried)),
    ):
        assert (
            state.carried == pasted(state).carried == data.draw(twins(state, 0)).carried == carried
        )
    won = data.draw(games(powers.Bags(), actions=["play AS"], scores=(0, 9, 0, 0), carried=carried))
    assert (won.winners, won.hands_scored) == ((0,), 1)


@few
@given(deals(powers.Double(), hands={0: "AH AH", 1: "KH", 2: "KH"}))
def test_both_copies_of_a_card_can_be_asked_for(deal):
    assert deal.hands[0] >= CardSet("AH") + "AH"
    assert [len(hand & "KH") for hand in deal.hands] == [0, 1, 1, 0]


def test_a_third_copy_cannot_be_asked_for_or_played():
    with pytest.raises(IllegalActionError, match="AH is dealt three times"):
        state_after(powers.Double(), hands={0: "AH AH", 1: "AH"})
    with pytest.raises(IllegalActionError, match="do not hold AH"):
        state_after(powers.Double(), "take", "discard *", *["play AH"] * 3)


def test_a_whole_deal_may_follow_a_hand_of_wildcards():
    deal = powers.Plain().new_game(1).legal_actions()[0]
    assert state_after(powers.Plain(), "play *", ..., deal).history[13:] == ((None, deal),)


def test_rulings_are_objects_in_an_example():
    rulings = [Award((1, 0, 1, 0)), NextDealer(1), Misdeal(), "order", ..., Claim(2), Forfeit(0)]
    state = state_after(Euchre(), *rulings)
    assert [result.outcome for result in state.results] == ["awarded", "misdeal", "march"]
    assert (state.scores, state.winners) == ((3, 0, 3, 0), (1, 3))
    assert pasted(state) == state
    while state is not None:
        check_state(state)
        state = state.previous
    with pytest.raises(NotationError):
        state_after(Euchre(), (None, "misdeal"))


def test_a_claim_that_ends_in_the_middle_of_a_trick_leaves_the_shown_cards_in_the_hands():
    hands = {0: "TC", 1: "JC", 2: "AC"}
    state = state_after(powers.Sudden(), "play TC", Claim(3), hands=hands, lacks={1: "?C", 2: "?C"})
    assert (state.hand_sizes, state.tricks) == ((2, 3, 3, 3), ())
    assert state.shown == tuple(state.hand(seat) for seat in range(4))
    check_state(state)


def test_cards_that_the_facts_name_at_the_end_are_declared_as_revealed():
    state = state_after(powers.NamesTheWidow(), *["play *"] * 12)
    with pytest.raises(BrokenLawError, match="secrets_are_kept"):
        check_state(state)
    check_state(state, revealed=lambda state, seat: state.facts.hint)


def test_a_field_that_is_derived_is_no_option():
    assert [option.name for option in powers.Derived.options()] == ["hands"]
