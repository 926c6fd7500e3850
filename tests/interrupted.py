"""Long calls under signals. Each job runs in a process of its own, as a fault would end that."""

import os
import random
import signal
import sys
import threading
import time

import trickengine
from trickengine import analysis, bots
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades

ENDLESS = 10**15


class TimeIsUp(Exception):
    pass


def in_play(rules, *opening, cards=0):
    """A hand that the basic bots have bid, after any opening, and played so many cards of."""
    for seed in range(1, 100):
        state, bot = rules.new_game(seed).deal(), bots.basic()
        for action in opening:
            state = state.apply(action)
        while state.turn is not None and (state.trick is None or cards):
            cards -= state.trick is not None
            state = state.apply(bot(state.view(state.turn)))
        if state.turn is not None:
            return state
    raise AssertionError("Every hand was thrown in.")


def time_up_again_and_again():
    """A handler that raises, as an app's timeout does, leaves the process and its results sound."""
    napoleon, bridge = in_play(Napoleon()), in_play(Bridge(), "bid 1NT", cards=6)
    late = in_play(Hearts(), cards=20)
    calls = [
        lambda: analysis.solve(napoleon, budget=ENDLESS),
        lambda: analysis.advise(late.view(late.turn), seed=1),
        lambda: analysis.review(bridge),
        lambda: bots.search(1)(napoleon.view(napoleon.turn)),
        lambda: bridge.view(1).sample(random.Random(1)),
    ]

    def results():
        advice = analysis.advise(late.view(late.turn), effort=1, seed=1)
        return advice, trickengine.dumps(calls[-1]())

    def time_up(*_):
        raise TimeIsUp

    before, rng = results(), random.Random(1)
    signal.signal(signal.SIGALRM, time_up)
    for call in calls * 40:
        try:
            # It repeats, as Python drops what is raised in a finalizer.
            signal.setitimer(signal.ITIMER_REAL, rng.uniform(0.001, 0.01), 1)
            while True:
                call()
        except TimeIsUp:
            signal.setitimer(signal.ITIMER_REAL, 0)
    assert results() == before


def ctrl_c_from_another_thread():
    """Each search takes many seconds, and the thread that stops it must get its turns."""

    def press_ctrl_c():
        for _ in range(20):
            time.sleep(0.005)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    hands = [in_play(BidEuchre(packs=2)), in_play(Spades(), "bid 0"), in_play(Napoleon(players=4))]
    for state in hands:
        thread = threading.Thread(target=press_ctrl_c)
        try:
            thread.start()
            analysis.solve(state, budget=ENDLESS)
        except KeyboardInterrupt:
            thread.join()
        else:
            raise AssertionError(f"{state.rules.name} was solved before the thread had its turns.")


if __name__ == "__main__":
    globals()[sys.argv[1]]()
