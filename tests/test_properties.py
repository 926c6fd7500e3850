"""What holds in every game, under any options."""

import json
import pickle
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trickengine
from tests.every_game import INSTALLED, all_views
from trickengine import IllegalActionError, View
from trickengine.engine import Acted, Dealt, Moved, Pile, Play
from trickengine.games.napoleon import Napoleon
from trickengine.testing import check_game, games, illegal_actions, states, variants


@pytest.fixture(scope="module", params=INSTALLED)
def game(request):
    return request.param


def test_the_standard_game_keeps_every_law(game):
    check_game(game(), effort=4)


def test_every_law_is_kept_under_random_options(game):
    check_game(game, effort=12)


@given(data=st.data())
def test_each_card_lies_where_the_events_have_put_it(game, data):
    state = data.draw(states(game, phase="playing"))
    events, step = [], state
    while not any(isinstance(event, Dealt) for event in events):
        events[:0], step = step.events, step.previous
    piles = defaultdict(Counter, {Pile("undealt"): Counter(events[0].undealt)})
    piles.update({Pile("hand", seat): Counter(hand) for seat, hand in enumerate(events[0].hands)})
    for event in events:
        if isinstance(event, Moved):
            source, target, cards = event.source, event.target, Counter(event.cards)
        elif isinstance(event, Acted) and isinstance(event.action, Play):
            owner = event.seat if event.owner is None else event.owner
            source, target, cards = Pile("hand", owner), "played", Counter([event.action.card])
        else:
            continue
        assert cards <= piles[source]
        piles[source] -= cards
        piles[target] += cards
    assert sum(piles.values(), Counter()) == Counter(state.rules.pack)
    for seat in range(state.rules.players):
        assert Counter(state.hand(seat)) == piles[Pile("hand", seat)]


@given(data=st.data())
def test_apply_takes_what_is_listed_and_leaves_the_old_state_alone(game, data):
    state = data.draw(states(game))
    views = all_views(state)
    before = [view.to_dict() for view in views], state.history
    for action in state.legal_actions():
        assert state.why_not(action) is None
        following = state.apply(action)
        actor = next((view.seat for view in views if action in view.legal_actions()), None)
        assert following.history[-1] == (actor, action)
        assert following == state.apply(str(action))
        assert following.previous == state
    assert before == ([view.to_dict() for view in all_views(state)], state.history)


@settings(max_examples=50)
@given(data=st.data())
def test_apply_refuses_all_else_as_why_not_foretells(game, data):
    state = data.draw(states(game))
    action = data.draw(illegal_actions(state))
    with pytest.raises(IllegalActionError) as caught:
        state.apply(action)
    foretold = state.why_not(action)
    assert (foretold.code, str(foretold)) == (caught.value.code, str(caught.value))


@settings(max_examples=12)
@given(data=st.data())
def test_logs_pickles_and_views_round_trip(game, data):
    state = data.draw(states(game))
    assert trickengine.loads(trickengine.dumps(state)) == state
    assert pickle.loads(pickle.dumps(state)) == state
    for view in all_views(state):
        assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view


@settings(max_examples=6)
@given(data=st.data())
def test_a_whole_game_ends_with_its_best_score_winning_unless_it_names_its_winners(game, data):
    state = data.draw(games(game))
    best = (min if game.lowest_score_wins else max)(state.scores)
    leaders = tuple(seat for seat, score in enumerate(state.scores) if score == best)
    assert state.is_over != state.rules.is_open_ended
    assert state.winners == (state.current_phase.winners or leaders if state.is_over else ())


@given(games(variants(Napoleon, hands=3)))
def test_the_scores_of_napoleon_sum_to_zero_after_every_hand(state):
    scored = [result for result in state.results if not result.thrown_in]
    assert len(scored) == 3
    for result in scored:
        assert all(result.points)
        assert sum(result.points) == sum(result.scores) == 0
