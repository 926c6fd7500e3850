"""Finished games are freed, also where compiled code counts the references."""

import gc
import random
import sys

import pytest

import trickengine
from trickengine.engine import Phase, Table


def alive():
    """Frozen objects are not counted, which keeps this quick in a large process."""
    gc.collect()
    return sum(isinstance(each, Phase | Table) for each in gc.get_objects())


@pytest.fixture(autouse=True)
def only_new_objects():
    gc.collect()
    gc.freeze()


@pytest.mark.parametrize("name", trickengine.game_names())
def test_a_hand_leaves_no_table_or_phase_behind(name):
    rng = random.Random(0)
    for seed in range(5):
        state = trickengine.get_game(name)().new_game(seed).deal()
        while state.turn is not None:
            state = state.apply(rng.choice(state.view(state.turn).legal_actions()))
    del state
    assert alive() == 0


@pytest.mark.parametrize("name", trickengine.game_names())
def test_hand_after_hand_takes_no_more_memory(name):
    """The same hands are played again, so that no cache has anything more to keep."""
    rules, hands = trickengine.get_game(name)(), 40

    def blocks_after_playing():
        for seed in range(hands):
            state, rng = rules.new_game(seed).deal(), random.Random(seed)
            while state.turn is not None:
                state = state.apply(rng.choice(state.legal_actions()))
        gc.collect()
        return sys.getallocatedblocks()

    blocks = [blocks_after_playing() for _ in range(4)]
    assert min(blocks[2] - blocks[1], blocks[3] - blocks[2]) < hands


def test_ten_tricks_keep_ten_phases():
    state = trickengine.get_game("hearts")(passing=False).new_game(1).deal()
    before = alive()
    for _ in range(40):
        state = state.apply(state.legal_actions()[0])
    assert alive() == before + 10


@pytest.mark.parametrize("name", trickengine.game_names())
def test_states_that_were_not_kept_come_back_as_they_were(name):
    for seed in range(3):
        rng = random.Random(seed)
        state = asked = trickengine.get_game(name)().new_game(seed).deal()
        steps, seen = list(state.history), []
        while (seat := state.turn) is not None:
            action = rng.choice(asked.view(seat).in_turn().legal_actions())
            seen.append((asked.view(seat), asked.events))
            steps.append((seat, action))
            state, asked = state.apply(action, seat=seat), asked.apply(action, seat=seat)
        assert list(state.history) == steps
        for view, events in reversed(seen):
            state = state.previous
            assert (state.view(view.seat), state.events) == (view, events)


def test_a_sample_keeps_no_events():
    state = trickengine.get_game("hearts")().new_game(1).deal()
    for _ in range(30):
        state = state.apply(state.legal_actions()[0])
    sample = state.view(0).sample(random.Random(0))
    while sample.step:
        assert sample.current_phase.engine_memo is None
        sample = sample.previous
