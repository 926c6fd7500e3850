import random

import pytest

from tests.learning.games import DEFAULTS, PLUGINS, VARIANTS, hand, label
from tests.testing.plugins import Tiny, TinyFacts, Tricks, Whisper
from trickengine import Card, Suit
from trickengine.engine.hand.phase import table_of
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.primitives import Ranking
from trickengine.search.worlds import Worlds

RANKINGS = {trump: Ranking(trump) for trump in Suit}


class SecretTrump(Tiny):
    """Only the tricks tell what is trump."""

    def discarded(self, table):
        return Tricks(RANKINGS[table.undealt[0].suit]).start(table, table.facts.taker)


class SecretExemption(Tiny):
    def discarded(self, table):
        exempt = table.hand(table.facts.taker)
        return Tricks(RANKINGS[table.trump], exempt=exempt).start(table, table.facts.taker)


class TellsOfAces(Tiny):
    def facts(self, table):
        return TinyFacts(aside="", taker=len(table.hand(1).of_rank("A")) % 4)


class WhispersTheLowest(Tiny):
    def discarded(self, table):
        return super().discarded(table.announce(Whisper(Card(min(table.undealt)))))


def position(phase):
    table = table_of(phase)
    cards = [(table.hand(seat), table.aside(seat)) for seat in range(table.players)]
    return cards, table.undealt, table.sides, table.trick, table.tricks, phase.turn, phase.legal


def skipped_in_worlds_that_equal_samples(view, count=4):
    worlds, ours, theirs = Worlds(view), random.Random(0), random.Random(0)
    skipped = []
    for _ in range(count):
        world, sample = worlds.draw(ours), view.sample(theirs)
        assert position(world.phase) == position(sample.current_phase)
        assert world.state.history == sample.history[: sample.step - world.skipped]
        skipped.append(world.skipped)
    return skipped


@pytest.mark.parametrize("rules", DEFAULTS + VARIANTS + PLUGINS, ids=label)
def test_a_world_is_the_position_of_the_sample(rules):
    states = hand(rules, 1)
    for state in (states[len(states) // 2], states[-2]):
        skipped_in_worlds_that_equal_samples(state.view(state.turn))


@pytest.mark.parametrize("game", [SecretTrump, SecretExemption, TellsOfAces, WhispersTheLowest])
def test_a_world_fits_what_a_game_tells_in_ways_of_its_own(game):
    for seed in range(3):
        for state in hand(game(), seed)[-8::3]:
            skipped_in_worlds_that_equal_samples(state.view(0), 8)


@pytest.mark.parametrize(
    ("rules", "replayed"),
    [
        (Euchre(stick_the_dealer=True), 0),
        (BidEuchre(packs=2, stick_the_dealer=True), 0),
        (Bridge(), 1),
    ],
)
def test_plain_tricks_are_replayed_only_for_the_first_world(rules, replayed):
    state = hand(rules, 1)[-3]
    plays = [action.verb for _, action in state.history].count("play")
    skipped = skipped_in_worlds_that_equal_samples(state.view(state.turn))
    assert skipped == [0, *[plays - replayed] * 3]
    assert plays > 10
