"""Beliefs: where the unseen cards are likely to lie, by what the seats have bid and played."""

import functools
import math

from trickengine.cards.masks import bits_in, card_at
from trickengine.engine import Phase, View
from trickengine.fitting.sampling.leaning import Odds
from trickengine.fitting.sampling.sampler import sampler_for
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.clues import Clues
from trickengine.search.game_files import on_file
from trickengine.search.network import NO_SUMS, SCORE_SCALE, Network, score

# Real players are harder to read than those of self-play.
_TRUST = 0.9


@functools.lru_cache(maxsize=16)
def belief_network(module: str) -> Network | None:
    """The network that reads the clues of the game whose rules are in a module, if it has one."""
    weights = on_file(module, "beliefs.json")
    return None if weights is None else Network(weights)


def clues_of(view: View, sample: Phase) -> Clues:
    """The clues of a view. Any phase that fits the view tells what the cards are worth."""
    if isinstance(sample, TrickPlay):
        return Clues(view, sample.kernel.card_worths())
    return Clues(view, [0] * len(sample.table.pack.cards))


def odds_of(view: View, sample: Phase, network: Network) -> Odds:
    """The odds of each place, for each card whose place the view leaves open."""
    clues, places = clues_of(view, sample), sampler_for(view).open_places()
    odds: Odds = {}
    for place, (pile, cards) in enumerate(places):
        for bit in bits_in(cards):
            sums = network.add(NO_SUMS, 0, clues.features(pile, card_at(bit, sample.table.pack)))
            row = odds.setdefault(bit, [0.0] * len(places))
            row[place] = math.exp(_TRUST * score(sums) / SCORE_SCALE)
    return odds
