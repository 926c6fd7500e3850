"""Our speed beside OpenSpiel's: ``python -m tests.benchmarks.speed``.

Each row times two pieces of work in alternating batches, in one process, and gives the median of
the ratios. Both sides pick uniformly among their legal actions with ``random.choice``.
"""

import argparse
import itertools
import platform
import random
import statistics
import subprocess
import sys
import time

import pyspiel

import trickengine
from trickengine._native import is_compiled
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades
from trickengine.learning import Encoder

EUCHRE = Euchre(stick_the_dealer=True, hands=1)
THEIR_EUCHRE = pyspiel.load_game("euchre", {"stick_the_dealer": True})
choice = random.Random(0).choice
seeds = itertools.count()


def our_hands(rules, count):
    for _ in range(count):
        state = rules.new_game(seed=next(seeds))
        while actions := state.legal_actions():
            state = state.apply(choice(actions))
        yield state


def ours(rules, count):
    return lambda: sum(1 for _ in our_hands(rules, count))


def our_actions(rules, count):
    return lambda: sum(state.step for state in our_hands(rules, count))


def theirs_in_place(game, count):
    def work():
        for _ in range(count):
            state = game.new_initial_state()
            while actions := state.legal_actions():
                state.apply_action(choice(actions))
        return count

    return work


def their_states(game):
    """The states of one hand, all kept, after a deal that is made in place."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))
    states = []
    while actions := state.legal_actions():
        states.append(state)
        state = state.child(choice(actions))
    return states


def theirs_by_child(game, count):
    return lambda: sum(1 for _ in range(count) if their_states(game))


def timed(work):
    """A batch that is all timed. Every batch returns its rate."""

    def batch():
        start = time.process_time()
        count = work()
        return count / (time.process_time() - start)

    return batch


def our_turns(hands):
    """Each state of new hands with the seat to act, so no view has been built before."""
    turns = []
    for state in our_hands(EUCHRE, hands):
        hand = []
        while (state := state.previous).turn is not None:
            hand.append((state, state.turn))
        turns += reversed(hand)
    return turns


def their_turns(hands):
    return [(s, s.current_player()) for _ in range(hands) for s in their_states(THEIR_EUCHRE)]


def our_views():
    turns = our_turns(150)
    return timed(lambda: sum(1 for state, seat in turns if state.view(seat)))()


def their_tensors():
    turns = their_turns(100)
    return timed(lambda: sum(1 for state, seat in turns if state.information_state_tensor(seat)))()


def our_samples():
    turns, rng = our_turns(10), random.Random(0)
    views = (state.view(seat) for state, seat in turns)
    return timed(lambda: sum(1 for view in views for _ in range(5) if view.sample(rng)))()


def their_samples():
    turns, chance = their_turns(50) * 5, pyspiel.UniformProbabilitySampler(0.0, 1.0)
    return timed(lambda: sum(1 for s, seat in turns if s.resample_from_infostate(seat, chance)))()


def our_observations():
    turns, encoder = our_turns(75), Encoder(EUCHRE)

    def work():
        for state, seat in turns:
            view = state.view(seat)
            encoder.observe(view)
            encoder.mask(view)
        return len(turns)

    return timed(work)()


def their_observations():
    turns = their_turns(100)

    def work():
        for state, seat in turns:
            state.information_state_tensor(seat)
            state.legal_actions_mask(seat)
        return len(turns)

    return timed(work)()


def loading_and_applying(rules, count):
    games = list(our_hands(rules, count))
    logs = [trickengine.dumps(game) for game in games]
    moves = [[action for _, action in game.history] for game in games]
    starts = [game.results[0].dealer for game in games]

    def apply_all():
        for dealer, actions in zip(starts, moves, strict=True):
            state = rules.new_game(seed=0, dealer=dealer)
            for action in actions:
                state = state.apply(action)
        return count

    return timed(lambda: sum(1 for log in logs if trickengine.loads(log))), timed(apply_all)


def hand_number(number):
    """Random hands that all follow the same earlier ones."""
    start = Euchre(stick_the_dealer=True, target=None).new_game(seed=0)
    while start.hands_scored < number - 1:
        start = start.apply(start.legal_actions()[0])

    def work():
        for _ in range(300):
            state = start.deal()
            while state.turn is not None:
                state = state.apply(choice(state.legal_actions()))
        return 300

    return timed(work)


def rows():
    """The name, the two batches, and the least ratio on the plain and the compiled build."""
    euchre = timed(ours(EUCHRE, 500))
    in_place = timed(theirs_in_place(THEIR_EUCHRE, 500))
    yield "Euchre, against in place", euchre, in_place, (0.35, 1.75)
    yield "Euchre, against child", euchre, timed(theirs_by_child(THEIR_EUCHRE, 300)), (0, 2.5)
    for game, settings in [
        (Hearts, {}),
        (Spades, {}),
        (Bridge, {"use_double_dummy_result": False}),
    ]:
        theirs = timed(theirs_in_place(pyspiel.load_game(game.name, settings), 200))
        yield (
            f"{game.__name__}, against in place",
            timed(ours(game(hands=1), 200)),
            theirs,
            (0, 1.5),
        )
    napoleon, euchre = timed(our_actions(Napoleon(hands=1), 200)), timed(our_actions(EUCHRE, 500))
    yield "Napoleon's actions, against Euchre's", napoleon, euchre, (0.7, 0.7)
    yield "view, against information_state_tensor", our_views, their_tensors, (0, 1)
    yield "sample, against resample_from_infostate", our_samples, their_samples, (0, 0.1)
    yield "view, observe and mask, against theirs", our_observations, their_observations, (0, 0.25)
    yield "loads, against applying: matches", *loading_and_applying(Euchre(), 60), (0.25, 0.25)
    yield "loads, against applying: one hand", *loading_and_applying(EUCHRE, 400), (0, 0)
    # Every deal but the first also files the hand before it.
    yield "The 1,000th hand, against the first", hand_number(1000), hand_number(1), (0.7, 0.7)
    yield "The 1,000th hand, against the second", hand_number(1000), hand_number(2), (0.9, 0.9)


def import_time(statement):
    code = f"import time; t = time.process_time(); {statement}; print(time.process_time() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=21)
    batches = parser.parse_args().batches
    compiled = is_compiled(trickengine.State)
    print(f"{'Compiled' if compiled else 'Plain'} build, Python {platform.python_version()}")
    short = False
    for name, first, second, least in rows():
        first(), second()
        rates = [(first(), second()) for _ in range(batches)]
        ratio = statistics.median(a / b for a, b in rates)
        rate = statistics.median(a for a, _ in rates)
        verdict = f"  BELOW {least[compiled]}" if ratio < least[compiled] else ""
        short = short or bool(verdict)
        print(f"{name:42}{ratio:6.2f}  ({rate:,.0f} a second){verdict}")
    pairs = [
        (import_time("import trickengine"), import_time("import attrs, cattrs")) for _ in range(7)
    ]
    mine, theirs = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    print(f"import trickengine: {mine:.0f} ms; import attrs, cattrs: {theirs:.0f} ms")
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
