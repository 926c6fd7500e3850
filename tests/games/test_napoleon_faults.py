"""Faults that other implementations of Napoleon have shipped."""

import pytest

from tests.games.hands import code, passes, playable, played_out, plays, seats_that_know, then
from tests.games.napoleon_hands import (
    DEAL,
    FOUR_TRICKS,
    auction_won,
    fifteen_taken,
    napoleon_after,
    ready_to_lead,
    winning_card,
)
from trickengine import CardSet, Suit


def with_9s_held_by(holder):
    """The deal with the nine of spades moved from seat 4, in exchange for another low card."""
    if holder == "blind":
        return {"deal": {**DEAL, 4: DEAL[4].replace("9S", "2H")}, "blind": "9S 3H"}
    other = {0: "4S", 2: "5S", 4: "9S"}[holder]
    swapped = {holder: DEAL[holder].replace(other, "9S"), 4: DEAL[4].replace("9S", other)}
    return {"deal": {**DEAL, **swapped}}


def as_outsiders_see_it(holder, discards_to):
    """What seats 1 and 3 and a spectator get at each step, until all scoring cards are taken."""
    state = ready_to_lead(called="9S", discards_to=discards_to, **with_9s_held_by(holder))
    state = then(state, *FOUR_TRICKS)
    seen = []
    while state.step:
        seen += [(state.view(seat), state.events_for(seat)) for seat in (1, 3, None)]
        state = state.previous
    return seen


@pytest.mark.parametrize("holder", [0, "blind", 2], ids=["own hand", "blind", "another partner"])
@pytest.mark.parametrize("discards_to", ["opponents", "first_trick"])
def test_nothing_in_a_view_tells_a_hidden_partner_from_a_lone_napoleon(holder, discards_to):
    assert as_outsiders_see_it(holder, discards_to) == as_outsiders_see_it(4, discards_to)


def test_the_partner_does_not_leak_through_a_turn_marker():
    state = auction_won().apply("partner JD")
    turns = []
    for action in ["discard 2H", "discard 3H", *FOUR_TRICKS[:5]]:
        turns.append(state.view(None).turn)
        state = state.apply(action)
    assert turns == [0, 0, 0, 1, 2, 3, 4]


def test_the_partner_does_not_leak_through_a_team_total():
    view = then(ready_to_lead("11H", called="5S"), *FOUR_TRICKS).view(3)
    assert (view.sides, view.facts.partner, view.scores) == (None, None, (0, 0, 0, 0, 0))


def test_the_partner_does_not_leak_through_the_captured_cards():
    view = then(ready_to_lead(called="5S"), *FOUR_TRICKS).view(3)
    assert [len(cards) for cards in view.facts.captured] == [10, 5, 5, 0, 0]


@pytest.mark.parametrize("bid_after_pass", [False, True])
def test_the_game_does_not_hang_after_all_pass(bid_after_pass):
    state = napoleon_after(*passes(5), bid_after_pass=bid_after_pass)
    state = then(state, *state.legal_actions()[:1], *passes(5)).deal()
    assert played_out(state.apply("bid 11C")).hands_scored == 1


def test_tricks_are_not_counted_instead_of_scoring_cards():
    state = fifteen_taken("15H", called="JH")
    assert state.sides[0] == (0, 1)
    assert (sum(state.results[-1].tricks_won[:2]), state.results[-1].outcome) == (9, "made")
    assert fifteen_taken("16H", called="JH").results[-1].outcome == "defeated"


def test_the_tens_are_not_left_out():
    result = fifteen_taken("15H").results[-1]
    assert (result.facts.captured[0] | result.facts.captured[2]).of_rank(10) == CardSet("TC TD TS")
    assert result.outcome == "made"


def test_four_players_do_not_wait_for_a_fifth_card():
    state = played_out(ready_to_lead(deal={}, players=4))
    assert [len(trick.cards) for trick in state.tricks] == [4] * 12
    assert winning_card("AC KC 2C 4C", "H") == "2C"


def test_the_partner_is_not_called_after_the_blind():
    state = auction_won()
    assert (state.phase, state.hand(0)) == ("calling", CardSet(DEAL[0]))
    assert seats_that_know(state, "2H") == []
    assert code(state, "discard 2C") == "wrong_phase"
    assert code(state.apply("partner JD"), "partner AS") == "wrong_phase"


def test_every_view_has_the_trump_suit():
    for state in (auction_won("13D"), ready_to_lead("13D"), played_out(ready_to_lead("13D"))):
        assert {state.view(seat).trump for seat in (0, 1, 2, 3, 4, None)} == {Suit.DIAMONDS}


@pytest.mark.parametrize("joker", ["strong", "calls_trumps"])
def test_a_void_hand_that_holds_the_joker_has_legal_cards(joker):
    deal = {0: "AC", 1: "2D 3D 4D 5D 6D 7D 8D 9D TD JK"}
    assert playable(then(ready_to_lead(deal=deal, joker=joker), *plays("AC"))) == deal[1]
