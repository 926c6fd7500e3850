"""Learn the rollout policy's weights by self-play: ``python -m tests.training.policy``.

The basic bots bid. At each choice of card, every card is tried on the real deal and played out by
the policy so far. The weights then follow the policy gradient, by AdaGrad. They start from zero,
and the same run gives the same file.
"""

import argparse
import json
import math
from collections import defaultdict
from random import Random

from tests.helpers import ROOT
from trickengine.engine.match.state import phase_of
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.determinization import declarer_in, until_play
from trickengine.search.features import TRAITS, CardChoice
from trickengine.search.payoffs import gain
from trickengine.search.rollouts import RolloutPolicy, card_index, plays
from trickengine.search.self_play import no_weights

POLICY = ROOT / "src/trickengine/search/policy.json"
ROUNDS = 400
# The hands of each game in a round.
GAMES = {
    Euchre(stick_the_dealer=True): 120,
    CutthroatEuchre(): 4,
    BidEuchre(): 6,
    Hearts(): 14,
    Napoleon(): 24,
    Skat(): 10,
    Spades(): 8,
    Bridge(): 8,
}
STEP = 0.25
# How much a spread of choices is rewarded, which keeps every card in play while it is learnt.
ENTROPY = 0.02
# A rare windfall counts as no more than this many usual differences between cards.
CLIP = 3.0
# The file has whole numbers, which add up alike on every machine.
UNITS = 10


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
        self.weights, self.squares = no_weights(), defaultdict(lambda: [1.0] * TRAITS)
        self.scales = defaultdict(Scale)
        self.rng = Random(0)
        self.step = STEP

    def play_hand(self, rules, policy):
        # A later hand may differ, as in where its cards are passed.
        hands_scored = self.rng.randrange(4)
        state = rules.new_game(self.rng.getrandbits(64), hands_scored=hands_scored).deal()
        state = until_play(state, 0)
        phase, declarer = phase_of(state), declarer_in(state)
        while isinstance(phase, TrickPlay):
            actions = plays(phase)
            chosen = self.learn(phase, actions, policy, declarer) if actions[1:] else actions[0]
            phase = phase.after(chosen)

    def learn(self, phase, actions, policy, declarer):
        """Learn from one choice, and make it."""
        choice = CardChoice(phase, policy.onlooker(phase, declarer))
        situations = choice.situations()
        rows = [self.weights[key] for key in situations]
        cards = [choice.traits(card_index(action)) for action in actions]
        logits = [sum(map(list.__getitem__, rows, traits)) for traits in cards]
        top = max(logits)
        odds = [math.exp(logit - top) for logit in logits]
        total = sum(odds)
        ends = [policy.finish(phase.after(action), declarer) for action in actions]
        rewards = self.rewards(phase, ends)
        values = [reward - ENTROPY * logit for reward, logit in zip(rewards, logits, strict=True)]
        mean = sum(map(float.__mul__, odds, values)) / total
        slopes = [odd / total * (value - mean) for odd, value in zip(odds, values, strict=True)]
        for key, row, traits in zip(situations, rows, zip(*cards, strict=True), strict=True):
            self.climb(row, self.squares[key], traits, slopes)
        return self.rng.choices(actions, odds)[0]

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

    def climb(self, row, squares, traits, slopes):
        by_trait = {}
        for trait, slope in zip(traits, slopes, strict=True):
            by_trait[trait] = by_trait.get(trait, 0.0) + slope
        for trait, slope in by_trait.items():
            squares[trait] += slope * slope
            row[trait] += self.step * slope / math.sqrt(squares[trait])


def learn(games, rounds):
    learner = Learner()
    policies = {rules: RolloutPolicy(learner.weights) for rules in games}
    for done in range(rounds):
        learner.step = STEP * min(1, 2 * (1 - done / rounds))
        for rules, hands in games.items():
            for _ in range(hands):
                learner.play_hand(rules, policies[rules])
    return learner.weights


def as_json(weights):
    lines = []
    for key in sorted(weights):
        row = [round(UNITS * weight) for weight in weights[key]]
        while row and not row[-1]:
            row.pop()
        if row:
            lines.append(f'"{key}":{json.dumps(row, separators=(",", ":"))}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    text = as_json(learn(GAMES, parser.parse_args().rounds))
    POLICY.write_text(text, encoding="utf-8", newline="\n")
