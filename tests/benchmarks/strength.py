"""How strong the bots are. Run it as ``python -m tests.benchmarks.strength``.

It exits with status 1 if a figure misses its target.
"""

import argparse
import contextlib
import sys
from concurrent.futures import ProcessPoolExecutor

from trickengine.analysis import simulate
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

# The rules, the bot, the one below it, the games, and the share to win. With no share, it must
# lead by more than the confidence interval.
DUELS = [
    (Euchre(), "basic", "random", 400, 0.95),
    (Napoleon(), "basic", "random", 400, None),
    (Hearts(), "basic", "random", 400, None),
    (Euchre(), "search", "basic", 400, 0.58),
    (Napoleon(), "search", "basic", 1600, None),
    (Hearts(hands=4), "search", "basic", 200, None),
]


def duel(rules, bot, below, games, share, **options):
    result = simulate(rules, [bot, below], games=games, **options)
    wins, lead = result.standings[0].win_rate, result.standings[0].lead
    text = (
        f"{bot} against {below}, {result.games} games: "
        f"wins {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%}), "
        f"leads by {lead.value:.2f} points ({lead.low:.2f} to {lead.high:.2f})"
    )
    if share is None:
        return verdict(rules, text, "a lead above 0 throughout", lead.low > 0)
    return verdict(rules, text, f"wins {share:.0%}", wins.value >= share)


def contracts(games, **options):
    outcomes = simulate(Napoleon(), ["basic"], games=games, **options).outcomes
    deals, passed_out = sum(outcomes.values()), outcomes.get("thrown_in", 0)
    made = outcomes.get("made", 0) / (deals - passed_out)
    text = f"basic alone, {deals} deals: {made:.1%} made, {passed_out / deals:.1%} passed out"
    is_met = 0.40 <= made <= 0.75 and passed_out / deals < 0.10
    return verdict(Napoleon(), text, "40% to 75% made, under 10% passed out", is_met)


def verdict(rules, text, target, is_met):
    print(f"{rules.name}: {text} [{'met' if is_met else 'MISSED'}: {target}]", flush=True)
    return is_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["basic", "search"], help="the rows of one bot")
    parser.add_argument("--game", choices=["euchre", "napoleon", "hearts"], help="of one game")
    parser.add_argument("--games", type=int, help="play this many games in every row")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    pool = ProcessPoolExecutor(args.jobs) if args.jobs > 1 else contextlib.nullcontext()
    with pool as executor:
        options = {"seed": args.seed, "executor": executor, "progress": sys.stderr.isatty()}
        met = [
            duel(rules, bot, below, args.games or games, share, **options)
            for rules, bot, below, games, share in DUELS
            if args.only in (None, bot) and args.game in (None, rules.name)
        ]
        if args.only in (None, "basic") and args.game in (None, "napoleon"):
            met.append(contracts(args.games or 400, **options))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
