"""Finished games are freed, also where compiled code counts the references."""

import gc
import random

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


def test_a_sample_keeps_no_events():
    state = trickengine.get_game("hearts")().new_game(1).deal()
    for _ in range(30):
        state = state.apply(state.legal_actions()[0])
    sample = state.view(0).sample(random.Random(0))
    while sample.step:
        assert sample.current_phase.engine_memo is None
        sample = sample.previous
