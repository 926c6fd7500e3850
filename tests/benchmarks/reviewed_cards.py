"""The cards that ``review`` prefers against those played, at double dummy."""

from statistics import fmean

from tests.benchmarks.strength import verdict
from tests.helpers import RECORDS
from trickengine import bots, get_game
from trickengine.analysis import review, solve
from trickengine.analysis.reviews.decisions import decisions
from trickengine.records import Record, read
from trickengine.solver.perfect_play import less_is_better

# Each file, and the step from one record that is reviewed to the next.
FILES = {
    "bridge": {
        "club.lin": 1,
        "robots.lin": 1,
        "pairs.pbn": 1,
        "broadcast.lin": 1,
        "qualifier.pbn": 10,
    },
    "skat": {"server-games.sgf": 1},
}
BEGINNERS_HANDS = 24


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
    text, mean, share = compared(records, pool)
    return verdict(f"{game}: {text}", "a gain, and at most 1 in 20", mean > 0 and share <= 1 / 20)


def beginners_cards(game, pool):
    """Strong players leave little to fault, so these are hands among ``easy`` bots."""
    starts = [get_game(game)().new_game(f"reviewed/{number}") for number in range(BEGINNERS_HANDS)]
    records = [Record(bots.play_out(start, bots.easy(0), hands=1)) for start in starts]
    text, mean, _ = compared(records, pool)
    return verdict(f"{game} among easy bots: {text}", "a gain", mean > 0)


def compared(records, pool):
    """What was found in words, the mean gain, and the share of the cards that are faulted."""
    found = [each for each in pool.map(gains_in, records) if each[0]]
    cards, gains = sum(each[0] for each in found), [gain for each in found for gain in each[1]]
    mean = fmean(gains or [0])
    text = (
        f"review faults {len(gains)} of {cards} cards in {len(found)} deals; its own gain "
        f"{mean:+.2f} at double dummy: {sum(gain > 0 for gain in gains)} are better, "
        f"and {sum(gain < 0 for gain in gains)} worse"
    )
    return text, mean, len(gains) / cards
