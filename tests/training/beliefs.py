"""Learn where the unseen cards lie, by self-play: ``python -m tests.training.beliefs``.

An example is two cards that a seat cannot see, in their true piles and swapped. A game's network
learns to tell which is which. The players vary, so that it does not rely on the habits of one.
"""

import json
import math
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from random import Random

import numpy as np

from tests.helpers import ROOT
from tests.training.fitting import Fitter, as_json
from tests.training.policy import POLICY
from trickengine.cards.card import STANDARD
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import bits_in, card_at
from trickengine.engine.hand.phase import table_of
from trickengine.fitting.sampling.sampler import sampler_for
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.beliefs import clues_of
from trickengine.search.determinization import declarer_in, usual_action
from trickengine.search.network import SCORE_SCALE, Network
from trickengine.search.rollouts import RolloutPolicy, plays

# The hands to play under each of a game's rules.
GAMES = [
    {
        Napoleon(): 9000,
        Napoleon(players=4): 800,
        Napoleon(players=6): 800,
        Napoleon(joker="strong", bid_after_pass=True): 800,
    },
    {
        Euchre(): 14_000,
        Euchre(stick_the_dealer=True): 12_000,
        Euchre(joker=True, lowest_rank=7): 2000,
        Euchre(no_trump=True, partners_best=True, go_under=True, defend_alone=True): 2000,
        CutthroatEuchre(): 4000,
    },
    {Hearts(): 7000, Hearts(players=3): 500, Hearts(players=5, jack_of_diamonds=True): 500},
    {Skat(): 12_000},
]
# This share of the views gives examples, from so many tries at a pair of cards.
VIEWS = 0.2
PAIRS = 16
# This share of the seats plays its cards as the basic bot does, and the rest by the policy.
BASIC_SEATS = 0.3
# This share of them is shy, and passes where that bot would make a plain bid.
SHY_SEATS = 0.1
# How often an action before the tricks is not the basic bot's, but one of the first few.
SLIPS = 0.04
FIRST_FEW = 5
RATE = 0.01
PASSES = 4


def slopes(logits, signs, sizes):
    """Logistic regression, on the true places less the swapped ones."""
    margins = (logits * signs).reshape(len(sizes), -1).sum(axis=1)
    return np.repeat(1 / (1 + np.exp(margins)), sizes) * signs


def some_action(state, policy, is_basic, is_shy, rng):
    phase = state.current_phase
    if isinstance(phase, TrickPlay) and not is_basic:
        scores = policy.scores(phase, policy.onlooker(phase, declarer_in(state)))
        # The policy's own chances are vaguer than any good player.
        odds = [math.exp(4 * (score - max(scores)) / SCORE_SCALE) for score in scores]
        return rng.choices(plays(phase), odds)[0]
    if not isinstance(phase, TrickPlay) and rng.random() < SLIPS:
        return rng.choice(state.legal_actions()[:FIRST_FEW])
    return usual_action(state.view(state.turn), is_shy=is_shy)


def cards_in(table, pile):
    cards = getattr(table, pile.kind)
    return mask_of(cards if pile.seat is None else cards(pile.seat))


def examples(state, rng):
    """Rows of features: two cards in their own piles, and then in each other's."""
    view, phase = state.view(state.turn), state.current_phase
    clues, table = clues_of(view, phase), table_of(phase)
    unseen = [
        (bit, pile, allowed)
        for pile, allowed in sampler_for(view).open_places()
        for bit in bits_in(allowed & cards_in(table, pile))
    ]
    for _ in range(PAIRS if unseen else 0):
        (one, here, fits_here), (other, there, fits_there) = rng.choices(unseen, k=2)
        if here != there and fits_here & other and fits_there & one:
            places = [(here, one), (there, other), (there, one), (here, other)]
            yield [clues.features(pile, card_at(bit, STANDARD)) for pile, bit in places]


def learn(games, networks):
    """The weights of one game's network."""
    fitter, rng = Fitter(slopes, 0), Random(0)
    for rules, hands in games.items():
        policy = RolloutPolicy(list(map(Network, networks)))
        for _ in range(hands):
            state = rules.new_game(rng.getrandbits(64), hands_scored=rng.randrange(4)).deal()
            seats = range(rules.players)
            tempers = [(rng.random() < BASIC_SEATS, rng.random() < SHY_SEATS) for _ in seats]
            while state.turn is not None:
                for rows in examples(state, rng) if rng.random() < VIEWS else ():
                    fitter.note(rows, [1, 1, -1, -1])
                state = state.apply(some_action(state, policy, *tempers[state.turn], rng))
    for tenth in range(10):
        fitter.fit(RATE * (1 - tenth / 10), PASSES * (tenth + 1) / 10)
    return fitter.whole_weights()


def main():
    with ProcessPoolExecutor(2) as pool:
        learnt = pool.map(learn, GAMES, repeat(json.loads(POLICY.read_bytes())))
        for (rules, *_), weights in zip(GAMES, learnt, strict=True):
            path = ROOT / "src/trickengine/games" / rules.name / "beliefs.json"
            path.write_text(as_json(weights) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
