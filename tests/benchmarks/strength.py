"""How strong the bots are. Run it as ``python -m tests.benchmarks.strength``.

Two bots play each deal twice, the second time in each other's seats. A bot's lead is how many more
points its seats took in a hand than the other bot's. It exits with status 1 if a row misses its
target. OpenSpiel's bot is a run of its own: ``--rival ismcts``.
"""

import argparse
import functools
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

from tests.benchmarks.rivals import AgainstIsmcts, released_action
from trickengine import bots, get_game
from trickengine.analysis import simulate
from trickengine.analysis.estimates import Sums
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon


class Row(NamedTuple):
    game: str
    bot: str
    rival: str
    deals: int


GAMES = [
    "euchre",
    "cutthroat_euchre",
    "bid_euchre",
    "napoleon",
    "hearts",
    "spades",
    "bridge",
    "skat",
]
# The sizes are set from the spread of other deals.
ROWS = [
    *[Row(game, "basic", "random", 400) for game in GAMES],
    Row("euchre", "search", "1.0", 1300),
    Row("napoleon", "search", "1.0", 300),
    Row("hearts", "search", "1.0", 170),
    Row("euchre", "search", "basic", 400),
    Row("napoleon", "search", "basic", 80),
    Row("hearts", "search", "basic", 60),
    Row("cutthroat_euchre", "search", "basic", 300),
    Row("bid_euchre", "search", "basic", 80),
    Row("spades", "search", "basic", 55),
    Row("bridge", "search", "basic", 100),
    Row("skat", "search", "basic", 130),
]
AGAINST_ISMCTS = Row("euchre", "search", "ismcts", 1000)
LEAD_OVER_ISMCTS = 0.25
BOTS = {"random": bots.random(1), "basic": bots.basic(), "search": bots.search(1)}


def seatings(rules, deal):
    """Every other seat, from one that changes with the deal; and then the rest."""
    first = {(deal + seat) % rules.players for seat in range(0, rules.players, 2)}
    return first, set(range(rules.players)) - first


def play_hand(rules, row, release, seats, deal):
    # Hearts passes in another direction in each of four hands.
    state = rules.new_game(f"strength/{deal}", hands_scored=deal % 4).deal()
    while (seat := state.turn) is not None:
        name = row.bot if seat in seats else row.rival
        if name == "1.0":
            state = state.apply(released_action(release, "search", state))
        else:
            state = state.apply(BOTS[name](state.view(seat)))
    return state


def play_deal(row, release, deal):
    """The bot's lead on one deal, and against ISMCTS the CPU time of each."""
    is_ismcts = row.rival == "ismcts"
    rules = Euchre(stick_the_dealer=True) if is_ismcts else get_game(row.game)()
    leads, seconds = [], []
    for seats in seatings(rules, deal):
        if is_ismcts:
            hand = AgainstIsmcts(rules, BOTS[row.bot], seats, deal)
            points = hand.play().scores
            seconds.append(hand.seconds)
        else:
            points = play_hand(rules, row, release, seats, deal).scores
        theirs = [each for seat, each in enumerate(points) if seat not in seats]
        leads.append(fmean(points[seat] for seat in seats) - fmean(theirs))
    return fmean(leads) * (-1 if rules.lowest_score_wins else 1), seconds


def duel(row, release, first, pool):
    sums, seconds = Sums(), []
    play = functools.partial(play_deal, row, release)
    for lead, times in pool.map(play, range(first, first + row.deals)):
        sums = sums.plus(Fraction(lead))
        seconds += times
    lead = sums.mean()
    text = (
        f"{row.game}: {row.bot} against {row.rival}, {row.deals} deals: "
        f"leads by {lead.value:.3f} points a hand ({lead.low:.3f} to {lead.high:.3f})"
    )
    if not seconds:
        return verdict(text, "a lead above 0 throughout", lead.low > 0)
    ours, theirs = map(sum, zip(*seconds, strict=True))
    is_met = lead.value >= LEAD_OVER_ISMCTS and ours <= theirs
    text += f", in {ours / theirs:.2f} of its CPU time"
    return verdict(text, f"a lead of {LEAD_OVER_ISMCTS} in no more time", is_met)


def basic_matches(pool):
    result = simulate(Euchre(), ["basic", "random"], games=400, seed=1, executor=pool)
    wins = result.standings[0].win_rate.value
    return verdict(
        f"euchre: basic wins {wins:.1%} of 400 games against random", "95%", wins >= 0.95
    )


def basic_contracts(pool):
    outcomes = simulate(Napoleon(), ["basic"], games=400, seed=1, executor=pool).outcomes
    deals, passed_out = sum(outcomes.values()), outcomes.get("thrown_in", 0)
    made = outcomes.get("made", 0) / (deals - passed_out)
    text = f"napoleon: basic in {deals} deals: {made:.1%} made, {passed_out / deals:.1%} passed out"
    is_met = 0.40 <= made <= 0.75 and passed_out / deals < 0.10
    return verdict(text, "40% to 75% made, under 10% passed out", is_met)


def verdict(text, target, is_met):
    print(f"{text} [{'met' if is_met else 'MISSED'}: {target}]", flush=True)
    return is_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", required=True, help="a folder with release 1.0 installed")
    parser.add_argument("--game", choices=GAMES, help="only the rows of one game")
    parser.add_argument("--rival", choices=["random", "basic", "1.0", "ismcts"], help="or rival")
    parser.add_argument("--deals", type=int, help="play this many deals in every row")
    parser.add_argument("--first", type=int, default=0, help="the number of the first deal")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        met = [
            duel(row._replace(deals=args.deals or row.deals), args.release, args.first, pool)
            for row in ([AGAINST_ISMCTS] if args.rival == "ismcts" else ROWS)
            if args.game in (None, row.game) and args.rival in (None, row.rival)
        ]
        if args.game is None and args.rival in (None, "random"):
            met += [basic_matches(pool), basic_contracts(pool)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
