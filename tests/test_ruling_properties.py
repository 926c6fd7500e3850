"""What holds in every game when the table makes rulings at random."""

import functools
import json
from random import Random

import pytest

from tests.every_game import INSTALLED, all_views
from tests.testing import powers
from trickengine import NotationError, View
from trickengine.engine import Award, Claim, Deal, Forfeit, Misdeal, NextDealer
from trickengine.engine.values.rulings import Ruling
from trickengine.testing import as_python
from trickengine.testing.generators.random_options import random_rules
from trickengine.testing.generators.random_play import Player
from trickengine.testing.laws import LAWS, first_breach

GAMES = 3
POWERS = [powers.Blind, powers.Sealed, powers.Bags, powers.Sudden, powers.DoubleStock]

every_game = pytest.mark.parametrize("game", [*INSTALLED, *POWERS])


def any_ruling(state, rng, kind):
    """A ruling of this kind, which may make no sense in this state."""
    players = state.rules.players
    seat = rng.randrange(players)
    if kind is Award:
        sides = state.rules.sides or [(each,) for each in range(players)]
        points = {each: share for side in sides for share in [rng.randint(-2, 3)] for each in side}
        return Award(points[each] for each in range(players))
    if kind is Claim:
        return Claim(seat, rng.choice([None, None, rng.randint(0, len(state.hand(seat)))]))
    return Misdeal() if kind is Misdeal else kind(seat)


def ruled_game(game, seed):
    """Every state of a few hands that rulings cut short, with more rulings between them."""
    rng = Random(f"{game.__name__} {seed}")
    path = [random_rules(game, rng).new_game(seed)]

    def rule(kind, states):
        """Play on to one of these states where the ruling is allowed, and make it."""
        for count in rng.sample(range(len(states)), len(states)):
            ruling = any_ruling(states[count], rng, kind)
            if states[count].why_not(ruling) is None:
                path[-1:] = [*states[: count + 1], states[count].apply(ruling)]
                return
        path[-1:] = states

    endings = [Misdeal, Claim, Award, Claim]
    for ending in [*endings[seed % 3 :], Forfeit]:
        for kind in rng.sample([Award, NextDealer], rng.randint(0, 2)):
            rule(kind, path[-1:])
        if not path[-1].is_over:
            path.append(path[-1].deal())
            rule(ending, list(Player(rng.random()).rest_of_hand(path[-1])))
    return path


@functools.cache
def ruled_games(game):
    return [ruled_game(game, seed) for seed in range(GAMES)]


def is_ruled(state):
    return state.step > 0 and isinstance(state.last_action[1], Ruling)


def after_rulings(game):
    return [state for path in ruled_games(game) for state in path if is_ruled(state)]


def assert_laws(states, *names):
    laws = [law for law in LAWS if law.name in names]
    assert len(laws) == len(names)
    for state in states:
        if (broken := first_breach(laws, state, None, thorough=False)) is not None:
            raise broken


@pytest.mark.parametrize("game", INSTALLED)
def test_every_kind_of_ruling_is_thrown_in(game):
    kinds = {type(state.last_action[1]) for state in after_rulings(game)}
    assert kinds == {Claim, Award, Misdeal, NextDealer, Forfeit}


@every_game
def test_cards_scores_and_winners_stay_in_order(game):
    laws = ["cards_are_conserved", "shown_cards_are_held", "events_are_declared", "parts_fit"]
    assert_laws(after_rulings(game), *laws, "scores_add_up", "winners_are_whole_sides")


@every_game
def test_logs_pickles_views_and_python_carry_rulings(game):
    for *_, state in ruled_games(game):
        assert_laws([state], "logs_round_trip", "pickles_round_trip", "same_seed_same_game")
        pasted = {}
        exec(as_python(state), pasted)
        assert pasted["state"] == state
    for state in after_rulings(game):
        view = state.view(state.step % state.rules.players)
        assert View.from_dict(json.loads(json.dumps(view.to_dict())), game) == view


@every_game
def test_undo_goes_back_through_every_ruling(game):
    for path in ruled_games(game):
        state = path[-1]
        for earlier in reversed(path[:-1]):
            is_a_join = is_ruled(state) or isinstance(state.last_action[1], Deal)
            state = state.previous
            if is_a_join:
                assert state == earlier
                assert state.view(0) == earlier.view(0)
        assert state.previous is None


@every_game
def test_a_ruling_tells_no_secret(game):
    assert_laws(after_rulings(game), "secrets_are_kept")


@every_game
def test_a_view_after_a_ruling_can_be_sampled(game):
    assert_laws(after_rulings(game), "samples_fit_the_view")


@every_game
def test_no_ruling_is_listed_or_comes_from_text_or_from_a_seat(game):
    for state in after_rulings(game):
        before, (actor, ruling) = state.previous, state.last_action
        assert actor is None
        for offerer in (before, *all_views(before)):
            assert not any(isinstance(action, Ruling) for action in offerer.legal_actions())
        # A game may have a verb of its own that is spelt like a ruling, but none of these has.
        with pytest.raises(NotationError):
            before.apply(str(ruling))
        for seat in (*range(state.rules.players), None):
            assert before.why_not(ruling, seat=seat).code == "not_a_seats_action"
            assert before.why_not(str(ruling), seat=seat) is not None
