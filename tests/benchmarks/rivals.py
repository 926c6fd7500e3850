"""Bots from outside this release: those of earlier releases, and OpenSpiel's ISMCTS."""

import functools
import json
import os
import random
import subprocess
import sys
import time

from trickengine.analysis import advise

# This runs on an earlier release. It is sent a hand so far, and answers with an action.
RELEASED_BOT = """
import json, os, sys, trickengine
from trickengine import bots
folder = os.path.abspath(os.environ["PYTHONPATH"])
assert trickengine.__file__.startswith(folder), f"No release is installed in {folder}."
for line in sys.stdin:
    name, game, dealer, hands_scored, actions = json.loads(line)
    state = trickengine.get_game(game)().new_game(0, dealer, None, hands_scored)
    for action in actions:
        state = state.apply(action)
    bot = bots.search(1) if name == "search" else bots.basic()
    print(bot(state.view(state.turn)), flush=True)
"""
SIMULATIONS = 2000


@functools.cache
def _released_process(folder):
    return subprocess.Popen(
        [sys.executable, "-c", RELEASED_BOT],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "PYTHONPATH": folder},
    )


def released_action(folder, bot, state):
    """The action of a bot installed in a folder, in a first hand under the default rules."""
    process = _released_process(folder)
    actions = [str(action) for _, action in state.history]
    question = [bot, state.rules.name, state.dealer, state.hands_scored, actions]
    print(json.dumps(question), file=process.stdin, flush=True)
    return process.stdout.readline().strip()


class AgainstIsmcts:
    """One hand of stick-the-dealer Euchre in both engines, with our bot in ``seats``.

    ``seconds`` has the CPU time of our bot, and of theirs.
    """

    def __init__(self, rules, bot, seats, deal):
        import pyspiel

        from tests.lockstep.openspiel import dealt_euchre

        game = pyspiel.load_game("euchre", {"stick_the_dealer": True})
        self.pair, self.up_card = dealt_euchre(rules, game, random.Random(deal))
        rollouts = pyspiel.RandomRolloutEvaluator(1, deal)
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self.ismcts = pyspiel.ISMCTSBot(deal, rollouts, 2.0, SIMULATIONS, -1, most_visited)
        self.bot, self.seats, self.seconds = bot, seats, [0.0, 0.0]

    def play(self):
        """Our state once the hand is over."""
        pair = self.pair
        while pair.ours.phase == "bidding":
            self._bid()
        while pair.ours.turn is not None:
            card = self._choose(pair.ours).split()[-1]
            pair.tell_ours(f"play {card}")
            pair.tell_theirs(card)
        pair.agree("points", list(pair.ours.scores), [max(0, won) for won in pair.theirs.returns()])
        return pair.ours

    def _choose(self, state):
        """The action of the seat to act, in the words of its own engine."""
        start, is_theirs = time.process_time(), state.turn not in self.seats
        if is_theirs:
            action = self.pair.their_actions[self.ismcts.step(self.pair.theirs)]
        else:
            action = str(self.bot(state.view(state.turn)))
        self.seconds[is_theirs] += time.process_time() - start
        return action

    def _bid(self):
        """OpenSpiel asks about going alone after the discard, so our dealer is not told of it."""
        pair, state = self.pair, self.pair.ours
        words = self._choose(state).split()
        if words == ["pass"]:
            pair.tell_ours("pass")
            pair.tell_theirs("pass")
            return
        is_order = not state.facts.turned_down
        suit = self.up_card[1] if is_order else next(word for word in words if len(word) == 1)
        bid = "order" if is_order else f"call {suit}"
        pair.tell_theirs(suit)
        discard = self._discard(state.apply(bid)) if is_order else None
        alone = "alone" in (words if state.turn in self.seats else [self._choose(state)])
        pair.tell_theirs("alone" if alone else "with partner")
        pair.tell_ours(bid + " alone" * alone)
        if discard:
            pair.tell_ours(f"discard {discard}")

    def _discard(self, state):
        card = self._choose(state).split()[-1]
        if card == self.up_card:
            # OpenSpiel does not allow it.
            ranked = [str(each.action.card) for each in advise(state.view(state.turn), seed=1)]
            card = next(each for each in ranked if each != self.up_card)
        self.pair.tell_theirs(card)
        return card
