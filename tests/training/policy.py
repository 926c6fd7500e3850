"""Learn the rollout policy's weights by self-play: ``python -m tests.training.policy``.

The basic bots bid, and the policy so far plays. At each choice, some other cards are tried on the
real deal and played out too. After each round of hands, the networks are fitted to how those cards
fared. They start from random weights, and the same run gives the same file on one machine.
"""

import argparse
import math
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from random import Random

import numpy as np

from tests.helpers import ROOT
from tests.training.fitting import Fitter, as_json
from trickengine.cards.cardset import mask_of
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.determinization import declarer_in, until_play
from trickengine.search.features import KINDS, CardChoice
from trickengine.search.network import SCORE_SCALE, Network
from trickengine.search.payoffs import gain
from trickengine.search.rollouts import RolloutPolicy, card_index, plays

POLICY = ROOT / "src/trickengine/search/policy.json"
ROUNDS = 160
# The hands of each game in a round. The two courses share no network, so each gets a process.
COURSES = [
    {Napoleon(): 900},
    {
        Euchre(stick_the_dealer=True): 1200,
        CutthroatEuchre(): 50,
        BidEuchre(): 60,
        Hearts(): 200,
        Skat(): 300,
        Spades(): 60,
        Bridge(): 50,
    },
]
RATE = 0.008
# Each choice is learnt from this often, on average, while it is among the latest share of them.
PASSES = 15
MEMORY = 0.6
# The reward that makes one card e times as likely as another.
TEMPERATURE = 0.2
# The policy gradient minds the best cards. This much of plain regression keeps the rest in order.
REGRESSION = 0.3
# A card is tried the more often the better it scores, but at least this often.
LEAST_TRIED = 0.08
# The hand goes on with any of the cards tried this often, and else with the best.
STRAYING = 0.1
# A rare windfall counts as no more than this many usual differences between cards.
CLIP = 3.0


def slopes(logits, rewards, sizes):
    """How much to raise each card that was tried."""

    def total(numbers):
        """Each card gets the sum over its choice."""
        return np.repeat(np.add.reduceat(numbers, sizes.cumsum() - sizes), sizes)

    count = np.repeat(sizes, sizes)
    odds = np.exp(logits - total(logits) / count)
    chances = odds / total(odds)
    # Only the differences within a choice mean anything. A common drift would switch units off.
    errors = rewards - TEMPERATURE * logits
    errors -= total(errors) / count
    return chances * (errors - total(chances * errors)) + REGRESSION * errors / count


class Scale:
    """The usual size of the differences between the cards of one choice, so far."""

    def __init__(self):
        self.count, self.squares = 0, 0.0

    def differences(self, values):
        mean = sum(values) / len(values)
        gaps = [value - mean for value in values]
        self.count += len(gaps)
        self.squares += sum(gap * gap for gap in gaps)
        usual = math.sqrt(self.squares / self.count) or 1.0
        return [max(-CLIP, min(gap / usual, CLIP)) for gap in gaps]


class Learner:
    def __init__(self):
        self.fitters = [Fitter(slopes, kind) for kind in range(KINDS)]
        self.scales = defaultdict(Scale)
        self.rng = Random(0)

    def play_hand(self, rules, policy):
        # A later hand may differ, as in where its cards are passed.
        hands_scored = self.rng.randrange(4)
        state = rules.new_game(self.rng.getrandbits(64), hands_scored=hands_scored).deal()
        state = until_play(state, 0)
        phase, declarer = state.current_phase, declarer_in(state)
        if not isinstance(phase, TrickPlay):
            return
        onlooker, end = policy.onlooker(phase, declarer), policy.finish(phase, declarer)
        while isinstance(phase, TrickPlay):
            tried = self.to_try(phase, policy, onlooker)
            ends = [end, *[policy.finish(phase.after(action), declarer) for action in tried[1:]]]
            if tried[1:] and any(rewards := self.rewards(phase, ends)):
                self.note(CardChoice(phase, onlooker), onlooker.cards, tried, rewards)
            chosen = self.rng.randrange(len(tried)) if self.rng.random() < STRAYING else 0
            phase, end = phase.after(tried[chosen]), ends[chosen]

    def to_try(self, phase, policy, onlooker):
        """The policy's card, and then some others."""
        actions = plays(phase)
        if not actions[1:]:
            return actions
        scores = policy.scores(phase, onlooker)
        top = max(scores)
        live = onlooker.unseen(phase) | mask_of(phase.cards)
        tried = {}
        for score, action in sorted(zip(scores, actions, strict=True), key=lambda pair: -pair[0]):
            if self.rng.random() < max(math.exp((score - top) / SCORE_SCALE), LEAST_TRIED):
                card = onlooker.cards.by_index[card_index(action)]
                # Cards that touch come to the same, so one of them will do.
                is_apart = not card.lower or card.bit & onlooker.cards.special
                key = card.bit if is_apart else (card.home, card.worth, card.higher & live)
                tried.setdefault(key, action)
        return list(tried.values())

    def note(self, choice, tables, actions, rewards):
        situation = choice.situation()
        cards = [tables.by_index[card_index(action)] for action in actions]
        features = [situation + choice.suit_traits(c) + choice.card_traits(c) for c in cards]
        self.fitters[choice.kind()].note(features, rewards)

    def rewards(self, phase, ends):
        """The points; and until a goal is met the tally, which tells a near miss from a rout."""
        rules, goal = phase.table.rules, phase.kernel.goal_of(phase.owner())
        points = [gain(rules, phase.turn, end.points) for end in ends]
        rewards = self.scales[rules.name, "points"].differences(points)
        table, tally = phase.current_table(), phase.kernel.rules.tally
        limited = [each for each in phase.kernel.goals() if each.at_most and each.at_least]
        if goal.is_to_lose or any(tally(table, each.seats) >= each.at_least for each in limited):
            return rewards
        tallies = [tally(end.table, goal.seats) for end in ends]
        more = self.scales[rules.name, "tally"].differences(tallies)
        return [(one + other) / 2 for one, other in zip(rewards, more, strict=True)]


def learn(games, rounds):
    """The weights of each kind of network."""
    learner = Learner()
    for done in range(rounds):
        networks = [Network(fitter.whole_weights()) for fitter in learner.fitters]
        for rules, hands in games.items():
            policy = RolloutPolicy(networks)
            for _ in range(hands):
                learner.play_hand(rules, policy)
        for fitter in learner.fitters:
            fitter.fit(RATE * (1 - done / rounds), PASSES, MEMORY)
    return [fitter.whole_weights() for fitter in learner.fitters]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    with ProcessPoolExecutor(len(COURSES)) as pool:
        courses = list(pool.map(learn, COURSES, repeat(parser.parse_args().rounds)))
    # A network that a course has not taught is all empty lists, which compare as the least.
    networks = [max(versions) for versions in zip(*courses, strict=True)]
    text = "[" + ",".join(map(as_json, networks)) + "]\n"
    POLICY.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
