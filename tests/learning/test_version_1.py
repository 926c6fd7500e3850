"""Saved models depend on version 1 of the layout. Lines may be added to its file, never changed.

If a game gains a fact, an action or an event, keep the new one out of version 1.
"""

import hashlib
from pathlib import Path

import pytest

from tests.learning.games import DEFAULTS, VARIANTS
from trickengine.learning import Encoder

PINNED = Path(__file__).with_name("version_1.txt")
GAMES = {rules.name: rules for rules in DEFAULTS}
GAMES |= {f"{rules.name}/house_rules": rules for rules in VARIANTS}


def line(name):
    """The sizes, and digests of the ids and of the observations in two hands of fixed choices."""
    rules = GAMES[name]
    encoder, observed = Encoder(rules), hashlib.sha256()
    for seed in (1, 2):
        state = rules.new_game(seed).deal()
        while (seat := state.turn) is not None:
            ids = encoder.mask(state.view(seat)).nonzero()[0]
            action = encoder.actions[ids[(seed + 7 * state.step) % len(ids)]]
            state = state.apply(action, seat=seat)
            view = state.view(state.step % rules.players)
            observed.update(encoder.observe(view).astype("<f4").tobytes())
    ids = hashlib.sha256("\n".join(map(str, encoder.actions)).encode()).hexdigest()
    return (
        f"{name} {len(encoder.actions)} {encoder.shape[0]} {ids[:16]} {observed.hexdigest()[:16]}"
    )


@pytest.mark.parametrize("name", GAMES)
def test_the_layout_is_as_pinned(name):
    assert line(name) in PINNED.read_text(encoding="utf-8").splitlines()
