"""The cards that ``review`` prefers in real records, against those played, at double dummy."""

from statistics import fmean

from tests.benchmarks.strength import verdict
from tests.helpers import RECORDS
from trickengine.analysis import review, solve
from trickengine.analysis.reviews.decisions import decisions
from trickengine.records import read
from trickengine.solver.perfect_play import less_is_better

# Each file, and the step from one record that is reviewed to the next.
FILES = {
    "bridge": {
        "club.lin": 1,
        "robots.lin": 1,
        "pairs.pbn": 1,
        "broadcast.lin": 1,
        "qualifier.pbn": 20,
    },
    "skat": {"server-games.sgf": 1},
}


def gains_in(record):
    """How many cards were a choice, and what each that ``review`` would change gains."""
    gains = []
    for remark in review(record).mistakes:
        if remark.trick is not None:
            state = record.state_at(remark.step - 1)
            totals, sign = solve(state), -1 if less_is_better(state.current_phase) else 1
            gains.append(sign * (totals[remark.better] - totals[remark.action]))
            print(f"  {gains[-1]:+}: {remark.sentence}", flush=True)
    return sum(each.state.trick is not None for each in decisions(record)), gains


def reviewed_cards(game, pool):
    records = [
        record
        for name, step in FILES[game].items()
        for record in list(read(RECORDS / game / name, lenient=True))[::step]
    ]
    found = [each for each in pool.map(gains_in, records) if each[0]]
    cards, gains = sum(each[0] for each in found), [gain for each in found for gain in each[1]]
    mean = fmean(gains or [0])
    text = (
        f"{game}: review faults {len(gains)} of {cards} cards in {len(found)} deals; its own gain "
        f"{mean:+.2f} at double dummy: {sum(gain > 0 for gain in gains)} are better, "
        f"and {sum(gain < 0 for gain in gains)} worse"
    )
    return verdict(text, "a gain, and at most 1 in 20", mean > 0 and 20 * len(gains) <= cards)
