"""Deals that lean toward some odds."""

import math
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from trickengine import Card
from trickengine.cards.masks import bits_in
from trickengine.engine import Pile
from trickengine.fitting.sampling.leaning import lean
from trickengine.fitting.sampling.sampler import Sampler
from trickengine.games.euchre import Euchre
from trickengine.testing import state_after


def test_a_placing_comes_up_as_often_as_its_odds_say():
    odds = {1: [4.0, 1.0, 1.0], 2: [1.0, 2.0, 0.0], 4: [1.0, 1.0, 3.0]}
    products = {
        piles: math.prod(odds[bit][pile] for pile, bit in enumerate(piles))
        for piles in permutations(odds)
    }
    possible = [piles for piles, product in products.items() if product]
    rng, counts = Random(0), Counter()
    for _ in range(4000):
        piles = list(rng.choice(possible))
        lean(piles, odds, rng)
        counts[tuple(piles)] += 1
    assert set(counts) == set(possible)
    for piles in possible:
        share = products[piles] / sum(products.values())
        assert counts[piles] / 4000 == pytest.approx(share, abs=0.02)


def test_a_sample_leans_toward_the_odds_and_still_fits_the_view():
    view = state_after(Euchre(), hands={0: "9C TC 9S TS 9D"}, undealt="9H").view(0)
    sampler, rng, odds = Sampler(view), Random(0), {}
    places = sampler.open_places()
    for place, (pile, cards) in enumerate(places):
        for bit in bits_in(cards):
            is_likely = bit == Card("JH").bit and pile == Pile("hand", 2)
            odds.setdefault(bit, [0.0] * len(places))[place] = 1000.0 if is_likely else 1.0
    samples = [sampler.draw_with_shortcut(rng, 0, None, odds) for _ in range(40)]
    assert all(sample.view(0) == view for sample in samples)
    # Evenly, the hand would hold it 5 times in 18.
    assert sum(Card("JH") in sample.hand(2) for sample in samples) >= 36


def test_a_shortcut_that_finds_nothing_leaves_the_whole_sample():
    view, steps = state_after(Euchre(), "pass", "pass").view(0), []
    sampler = Sampler(view)
    assert sampler.draw_with_shortcut(Random(0), 2, lambda state: state.step) == 2
    sample = sampler.draw_with_shortcut(Random(0), 2, lambda state: steps.append(state.step))
    assert (steps, sample.view(0)) == ([2], view)
