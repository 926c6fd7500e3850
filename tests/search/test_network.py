"""The network's sums in one integer are those of the network that they stand for."""

from random import Random

import pytest

from trickengine.search.network import MOST_FEATURES, MOST_WEIGHT, NO_SUMS, UNITS, Network, score


def unit_by_unit(rows):
    outputs = [max(sum(weights), 0) for weights in zip(*rows, strict=True)]
    return sum(outputs[::2]) - sum(outputs[1::2])


def scored(rows, shared):
    network = Network([[[], row] for row in rows])
    sums = network.add(NO_SUMS, 0, [1] * shared)
    return score(network.add(sums, shared, [1] * (len(rows) - shared)))


@pytest.mark.parametrize("seed", range(10))
def test_the_score_is_that_of_the_units_taken_one_by_one(seed):
    rng = Random(seed)
    weights = range(-MOST_WEIGHT, MOST_WEIGHT + 1)
    rows = [rng.choices(weights, k=UNITS) for _ in range(MOST_FEATURES)]
    assert scored(rows, seed) == unit_by_unit(rows)


@pytest.mark.parametrize("even", [-MOST_WEIGHT, 0, MOST_WEIGHT])
@pytest.mark.parametrize("odd", [-MOST_WEIGHT, 0, MOST_WEIGHT])
def test_no_unit_spills_into_the_next_at_the_limits(even, odd):
    rows = [[even, odd] * (UNITS // 2)] * MOST_FEATURES
    assert scored(rows, 3) == unit_by_unit(rows)


def test_a_value_that_was_never_met_adds_nothing():
    assert Network([[[], [5] * UNITS]]).add(NO_SUMS, 0, [0]) == NO_SUMS
