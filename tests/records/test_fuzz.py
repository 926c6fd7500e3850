"""Whatever a parser is given, the only outcomes are a result or a ``TrickEngineError``."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.mutations import mutated
from tests.fuzz.targets import TARGETS, action, record
from trickengine.records import reads


@pytest.mark.parametrize("name", ["log", "egn", "trickster", "skat_server", "pbn", "lin", "typed"])
def test_the_samples_are_sound_so_that_damage_reaches_deep(name):
    for sample in TARGETS[name][1]:
        assert reads(sample)[0].state.step > 1


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=80)
@given(data=st.data())
def test_a_damaged_sample_is_read_or_refused(name, data):
    target, samples = TARGETS[name]
    text = data.draw(st.sampled_from(samples))
    for seed in data.draw(st.lists(st.integers(0, 2**32), min_size=1, max_size=3)):
        text = mutated(text, random.Random(seed))
    target(text)


@pytest.mark.parametrize("name", TARGETS)
@given(data=st.data())
def test_a_sample_with_any_text_in_it_is_read_or_refused(name, data):
    target, samples = TARGETS[name]
    text = data.draw(st.sampled_from(samples))
    start = data.draw(st.integers(0, len(text)))
    target(text[:start] + data.draw(st.text()) + text[start + data.draw(st.integers(0, 9)) :])


@given(st.binary())
def test_any_bytes_are_read_or_refused(data):
    record(data)


@pytest.mark.parametrize("groups", range(1, 8))
def test_a_deal_of_any_shape_is_refused_or_reads_back_the_same(groups):
    for cards in itertools.product(*[("", f"{rank}C") for rank in "89TJQKA"[:groups]]):
        action("deal " + " / ".join(cards))
