"""Our speed beside OpenSpiel's: ``python -m tests.benchmarks.speed``.

Each row times two pieces of work in alternating batches, in one process, and gives the median of
the ratios. Both sides pick uniformly among their legal actions with ``random.choice``. OpenSpiel
takes a call from Python for each card that it deals, so both sides deal before the clock starts.
"""

import argparse
import functools
import itertools
import platform
import random
import statistics
import subprocess
import sys
import time

import pyspiel

import trickengine
from trickengine import bots
from trickengine._native import is_compiled
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades
from trickengine.learning import Encoder

EUCHRE = Euchre(stick_the_dealer=True, hands=1)
NAPOLEON = Napoleon(hands=1)
THEIR_EUCHRE = pyspiel.load_game("euchre", {"stick_the_dealer": True})
KEPT = 1500
# Enough to hide the cost of the clock, and few enough that no deal has left the cache.
DEALT_AHEAD = 20
# Napoleon has no peer. These are the ratios of commit 7ec52fb to OpenSpiel's Euchre.
NAPOLEON_VIEWS, NAPOLEON_BOTS = 0.0195, 0.0072
choice = random.Random(0).choice
seeds = itertools.count()


def at_random(state):
    while actions := state.legal_actions():
        state = state.apply(choice(actions))
    return state


def with_views(state):
    while (seat := state.turn) is not None:
        state = state.apply(choice(state.view(seat).legal_actions()))


def among_bots(state):
    bot = bots.basic()
    while (seat := state.turn) is not None:
        state = state.apply(bot(state.view(seat)))


def in_place(state):
    while actions := state.legal_actions():
        state.apply_action(choice(actions))


def by_child(state):
    while actions := state.legal_actions():
        state = state.child(choice(actions))


def our_deal(rules):
    return rules.new_game(seed=next(seeds)).deal()


def their_deal(game):
    state = game.new_initial_state()
    if game.get_type().short_name == "hearts":
        # The direction of the pass is left to chance, and may be none. Our first hand passes left.
        state.apply_action(state.string_to_action("Left"))
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))
    return state


def after_deals(deal, game, play, count):
    """Batches of hands, each timed from after its deal until it is scored and dropped."""

    def batch():
        seconds = 0
        for _ in range(count // DEALT_AHEAD):
            states = [deal(game) for _ in range(DEALT_AHEAD)]
            start = time.process_time()
            while states:
                play(states.pop())
            seconds += time.process_time() - start
        return count / seconds

    return batch


ours = functools.partial(after_deals, our_deal)
theirs = functools.partial(after_deals, their_deal)


def our_hands(rules, count):
    return (at_random(rules.new_game(seed=next(seeds))) for _ in range(count))


def our_actions(rules, count):
    return lambda: sum(state.step for state in our_hands(rules, count))


def whole_hands(count):
    """Ours and theirs with the deal, as a program pays for it."""
    return (
        timed(lambda: sum(1 for _ in our_hands(EUCHRE, count))),
        timed(lambda: len([in_place(THEIR_EUCHRE.new_initial_state()) for _ in range(count)])),
    )


def their_states(game):
    """The states of one hand, from after the deal."""
    state, states = their_deal(game), []
    while actions := state.legal_actions():
        states.append(state)
        state = state.child(choice(actions))
    return states


def timed(work):
    """A batch that is all timed. Every batch returns its rate."""

    def batch():
        start = time.process_time()
        count = work()
        return count / (time.process_time() - start)

    return batch


def our_turns(count):
    """States of new hands with the seat to act, so no view has been built before."""
    turns = []
    while len(turns) < count:
        state = our_deal(EUCHRE)
        while state.turn is not None:
            turns.append((state, state.turn))
            state = state.apply(choice(state.legal_actions()))
    return turns[:count]


def their_turns(count):
    turns = []
    while len(turns) < count:
        turns += [(state, state.current_player()) for state in their_states(THEIR_EUCHRE)]
    return turns[:count]


def keeping(results):
    """The rate at which an iterator's results come, if all stay alive as in a batch or a pool."""
    return timed(lambda: len(list(results)))()


def dropping(results):
    """The rate if each is dropped at once. OpenSpiel's tensors are lists, which nobody keeps."""
    return timed(lambda: sum(1 for _ in results))()


def our_views():
    turns = our_turns(KEPT)
    return dropping(state.view(seat) for state, seat in turns)


def their_tensors():
    turns = their_turns(KEPT)
    return dropping(state.information_state_tensor(seat) for state, seat in turns)


def our_samples():
    turns, rng = our_turns(KEPT // 5), random.Random(0)
    views = (state.view(seat) for state, seat in turns)
    return keeping(view.sample(rng) for view in views for _ in range(5))


def their_samples():
    turns, chance = their_turns(KEPT // 5), pyspiel.UniformProbabilitySampler(0.0, 1.0)
    return keeping(s.resample_from_infostate(seat, chance) for s, seat in turns for _ in range(5))


def our_observations():
    turns, encoder = our_turns(KEPT), Encoder(EUCHRE)
    views = (state.view(seat) for state, seat in turns)
    return keeping((encoder.observe(view), encoder.mask(view)) for view in views)


def their_observations():
    turns = their_turns(KEPT)
    return dropping((s.information_state_tensor(p), s.legal_actions_mask(p)) for s, p in turns)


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
    euchre, peer = ours(EUCHRE, at_random, 500), theirs(THEIR_EUCHRE, in_place, 500)
    yield "Euchre, against in place", euchre, peer, (0, 1.2)
    yield "Euchre, against child", euchre, theirs(THEIR_EUCHRE, by_child, 300), (0, 2.5)
    for game, settings in [
        (Hearts, {}),
        (Spades, {}),
        (Bridge, {"use_double_dummy_result": False}),
    ]:
        mine = ours(game(hands=1), at_random, 200)
        other = theirs(pyspiel.load_game(game.name, settings), in_place, 200)
        yield f"{game.__name__}, against in place", mine, other, (0, 1.2)
    yield "Euchre with the deal, against in place", *whole_hands(500), (0.35, 1.75)
    for name, rules, play, count, least in [
        ("Euchre with views", EUCHRE, with_views, 200, 0.25),
        ("Euchre among basic bots", EUCHRE, among_bots, 60, 0.06),
        # They are to gain as much as Euchre's did, from 0.14 and 0.024.
        ("Napoleon with views", NAPOLEON, with_views, 40, NAPOLEON_VIEWS * 0.25 / 0.14),
        ("Napoleon among basic bots", NAPOLEON, among_bots, 20, NAPOLEON_BOTS * 0.06 / 0.024),
    ]:
        yield f"{name}, against Euchre", ours(rules, play, count), peer, (0, least)
    napoleon, euchre = timed(our_actions(NAPOLEON, 200)), timed(our_actions(EUCHRE, 500))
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
    parser.add_argument("--only", default="", help="the rows whose names have this text")
    options = parser.parse_args()
    compiled = is_compiled(trickengine.State)
    print(f"{'Compiled' if compiled else 'Plain'} build, Python {platform.python_version()}")
    short = False
    for name, first, second, least in rows():
        if options.only not in name:
            continue
        first(), second()
        rates = [(first(), second()) for _ in range(options.batches)]
        ratio = statistics.median(a / b for a, b in rates)
        rate = statistics.median(a for a, _ in rates)
        verdict = f"  BELOW {least[compiled]:.3g}" if ratio < least[compiled] else ""
        short = short or bool(verdict)
        print(f"{name:44}{ratio:7.3g}  ({rate:,.0f} a second){verdict}")
    pairs = [
        (import_time("import trickengine"), import_time("import attrs, cattrs")) for _ in range(7)
    ]
    mine, theirs = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    print(f"import trickengine: {mine:.0f} ms; import attrs, cattrs: {theirs:.0f} ms")
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
