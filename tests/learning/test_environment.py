import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from tests.learning.games import DEFAULTS, PLUGINS, VARIANTS, hand, label
from trickengine import IllegalActionError, TrickEngineError
from trickengine.engine import Award
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.learning import env


def play_out(table, text=None):
    """Each agent's total reward, if all take this action, or else their first."""
    totals = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last(observe=False)
        totals[agent] += reward
        if terminated or truncated:
            table.step(None)
        else:
            action = table.game.rules.parse_action(text) if text else table.game.legal_actions()[0]
            table.step(table.encoder.actions.index(action))
    return list(totals.values())


# A seat that is not to act has no legal action, and PettingZoo's own card games use dictionaries.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.parametrize("rules", DEFAULTS + VARIANTS + PLUGINS, ids=label)
def test_pettingzoos_own_tests_pass(rules):
    api_test(env(rules, max_deals=1), num_cycles=100)
    seed_test(lambda: env(rules), num_cycles=3)


def test_rewards_are_the_lead_in_points_over_a_whole_game():
    table = env(Euchre(stick_the_dealer=True))
    table.reset(seed=1)
    totals, (ours, theirs, *_) = play_out(table), table.game.scores
    assert table.game.is_over
    assert table.game.hands_scored > 1
    assert totals == [ours - theirs, theirs - ours] * 2


def test_penalties_are_negative_rewards():
    table = env(Hearts(hands=1))
    table.reset(seed=1)
    totals, scores = play_out(table), table.game.scores
    assert totals == pytest.approx([(sum(scores) - own) / 3 - own for own in scores])


def test_a_game_with_no_end_lasts_one_deal_and_one_that_drags_on_is_truncated():
    table = env(Bridge())
    table.reset(seed=1)
    play_out(table, "pass")
    assert [action.verb for _, action in table.game.history] == ["deal", *["pass"] * 4, "end"]
    table = env(Euchre(), max_deals=3)
    table.reset(seed=1)
    assert play_out(table, "pass") == [0] * 4
    assert (len(table.game.results), table.game.is_over) == (3, False)


def test_a_seed_gives_its_game_and_the_episodes_that_follow():
    table, other = env(Euchre()), env(Euchre())
    table.reset(seed=np.int64(7))
    other.reset(seed=7)
    assert table.game == Euchre().new_game(7).deal() == copy.deepcopy(table).game
    table.reset()
    assert table.game.hand(0) != other.game.hand(0)
    other.reset()
    assert table.game == other.game


def test_a_bad_step_is_named_and_changes_nothing():
    table = env(Euchre(hands=1))
    with pytest.raises(TrickEngineError, match="before the first reset"):
        table.step(0)
    table.reset(seed=1)
    before = table.game
    with pytest.raises(IllegalActionError):
        table.step(0)
    for action in (-1, 86, None, "pass", np.zeros(2, int)):
        with pytest.raises(TrickEngineError, match="an id from 0 to 85"):
            table.step(action)
    assert table.game is before
    play_out(table)
    with pytest.raises(TrickEngineError, match="episode is over"):
        table.step(None)


def test_rendering_draws_the_table(capsys):
    table = env(Euchre(), render_mode="human")
    table.reset(seed=1)
    assert capsys.readouterr().out == f"{table.game}\n"
    with pytest.raises(TrickEngineError, match="render_mode"):
        env(Euchre(), render_mode="rgb_array")


@pytest.mark.parametrize("rules", [*DEFAULTS, *VARIANTS, *PLUGINS], ids=label)
def test_observations_lie_within_bounds_that_leave_flags_as_they_are(rules):
    table = env(rules)
    space, encoder = table.observation_space("player_0")["observation"], table.encoder
    for state in hand(rules, 1):
        seen = encoder.observe(state.view(state.step % rules.players))
        assert space.contains(seen)
        scaled = (seen - space.low) / (space.high - space.low)
        for part in ("seat", "dealer", "trump", "trick", "void", "calls"):
            assert np.array_equal(scaled[encoder.parts[part]], seen[encoder.parts[part]])
        assert np.array_equal(scaled[encoder.parts["hand"]] > 0.4, seen[encoder.parts["hand"]] > 0)
        scores = encoder.parts["scores"]
        assert len(set(scaled[scores])) == len(set(seen[scores]))


def test_a_score_beyond_the_bounds_is_cut_to_them():
    table = env(Euchre(target=None, hands=3))
    table.reset(1)
    table._game = table.game.apply(Award([10**6, 0, 10**6, 0])).deal()
    assert table.observation_space("player_0").contains(table.observe("player_0"))
