"""What the games tell a table: their tallies, roles and special cards."""

import pytest

from trickengine import bots, game_names, get_game
from trickengine.engine import Tally
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades
from trickengine.records import Record
from trickengine.render import standing
from trickengine.testing import state_after

MADE = {"made", "march", "moon", "all_twenty", "won"}


def tallies(state):
    return [(tally.seats, str(tally)) for tally in state.rules.tallies_for(state.view(None))]


@pytest.mark.parametrize("game", ["euchre", "bid_euchre", "napoleon", "bridge", "skat"])
def test_the_makers_tally_reaches_its_goal_just_when_the_hand_is_made(game):
    for seed in range(12):
        state = bots.play_out(get_game(game)().new_game(seed), bots.basic(), hands=1)
        view, outcome = state.view(None), state.results[-1].outcome
        maker = next(iter(view.rules.roles_for(view)), None)
        if maker is not None and outcome != "overbid":
            [tally] = [each for each in view.rules.tallies_for(view) if maker in each.seats]
            is_met = tally.count >= tally.at_least if tally.at_least else tally.count == 0
            assert is_met == (outcome in MADE)


@pytest.mark.parametrize("game", game_names())
def test_every_seat_is_told_the_same_standing(game):
    rules = get_game(game)()
    end = bots.play_out(rules.new_game(1), bots.random(seed=1), hands=1)
    for state in list(Record(end).states())[1::4]:
        views = [state.view(seat) for seat in (None, *range(rules.players))]
        told = [(rules.tallies_for(v), rules.roles_for(v), rules.titles_for(v)) for v in views]
        assert told == told[:1] * len(views)


def test_a_loner_who_must_take_five_is_stopped_by_one():
    state = state_after(Euchre(alone_must_take_five=True), "order alone")
    assert tallies(state) == [((0, 2), "0 of 5 tricks"), ((1, 3), "0 of 1 tricks")]


def test_a_nil_has_its_own_goal_and_bags_their_limit():
    state = state_after(Spades(), "nil", "bid 3", "bid 4", "bid 2")
    assert tallies(state) == [
        ((2,), "0 of 4 tricks"),
        ((0,), "tricks 0, wants none"),
        ((0, 2), "bags 0, at most 9"),
        ((1, 3), "0 of 5 tricks"),
        ((1, 3), "bags 0, at most 9"),
    ]


def test_a_secret_partner_is_in_no_tally_and_has_no_role():
    state = state_after(Napoleon(), "bid 13H", ..., "partner AS", hands={2: "AS"})
    assert tallies(state) == [((0,), "0 of 13 scoring cards")]
    assert state.rules.roles_for(state.view(2)) == {0: "Napoleon"}


def test_the_direction_of_the_pass_is_told_only_while_passing():
    assert standing.contract_in_words(state_after(Hearts()).view(0)) == "Pass to the left"
    assert "Pass" not in standing.contract_in_words(state_after(Hearts(), ..., "play 2C").view(0))


def test_an_exact_goal_and_a_range_are_worded():
    assert str(Tally((0,), 1, at_least=2, at_most=2)) == "tricks 1, wants exactly 2"
    assert str(Tally((0,), 1, at_least=2, at_most=4)) == "tricks 1, wants 2 to 4"
