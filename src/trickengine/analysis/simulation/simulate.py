"""Bots against each other."""

from __future__ import annotations

import contextlib
from collections import Counter, deque
from collections.abc import Generator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from trickengine.analysis.estimates import Estimate, Sums
from trickengine.analysis.progress import Progress, reporter
from trickengine.analysis.simulation.failures import GameFailedError
from trickengine.analysis.simulation.rotation import Entrant, Rotation, Takings, rotation
from trickengine.bots.playing import at_least_one
from trickengine.engine import Rules
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.match.start import seed_text

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future


@attrs.frozen
class Standing:
    """How one bot did.

    ``win_rate`` is its share of the games, a tie being shared, and ``score`` the mean final score
    of its seats. ``lead`` is how many points better that was than the other bots' on the same
    deals, whichever way the game counts; it is ``None`` if there were no others.
    """

    name: str
    win_rate: Estimate
    score: Estimate
    lead: Estimate | None


@attrs.frozen
class Simulation:
    """What ``simulate`` found. ``outcomes`` counts the hands by how they ended."""

    rules: Rules
    seed: str
    games: int
    standings: tuple[Standing, ...]
    outcomes: Mapping[str, int] = attrs.field(hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "game": self.rules.name,
            "options": {o.name: getattr(self.rules, o.name) for o in self.rules.options()},
            "seed": self.seed,
            "games": self.games,
            "standings": [
                {
                    "name": standing.name,
                    "win_rate": standing.win_rate.to_dict(),
                    "score": standing.score.to_dict(),
                    "lead": standing.lead and standing.lead.to_dict(),
                }
                for standing in self.standings
            ],
            "outcomes": dict(self.outcomes),
        }


def simulate(
    rules: Rules,
    bots: Sequence[Entrant] | Mapping[str, Entrant],
    *,
    games: int = 100,
    seed: int | str | None = None,
    executor: Executor | None = None,
    in_flight: int = 128,
    progress: bool | Progress = False,
) -> Simulation:
    """Play bots against each other, on the same deals with the seats rotated.

    ``bots`` holds bots, or the names of built-in ones; a dict also labels them. They take the
    sides in turn. ``games`` is rounded up to whole rotations, and a game with no end of its own
    lasts one round of deals. Each game gets a fresh copy of a bot; one that cannot be copied is
    shared, with a ``RuntimeWarning``. A bot's error or illegal move ends the simulation, and is
    raised with the bot, the seat and the seed.

    An ``executor`` is given one rotation a task, at most ``in_flight`` at once, and is left
    open. The result does not depend on it. ``progress`` is ``True`` for a bar on standard error
    if Rich is installed, or a function to call with the number of games played and the number
    in all.
    """
    if executor is not None and not hasattr(executor, "submit"):
        raise TrickEngineError(f"executor must be an Executor or None, not {quote(executor)}.")
    plan = rotation(rules, bots, seed_text(seed))
    rotations = -(-at_least_one("games", games) // len(plan.lineups))
    results = _results(plan, rotations, executor, at_least_one("in_flight", in_flight))
    try:
        return _summed_up(plan, rotations, results, progress)
    except GameFailedError as failure:
        error = failure.for_caller()
    raise error


def _summed_up(
    plan: Rotation,
    rotations: int,
    results: Generator[Takings, None, None],
    progress: bool | Progress,
) -> Simulation:
    size = len(plan.lineups)
    tallies = [_Tally(plan, entrant) for entrant in range(len(plan.entrants))]
    outcomes: Counter[str] = Counter()
    with reporter(progress, "games") as report, contextlib.closing(results):
        report(0, rotations * size)
        for done, takings in enumerate(results, 1):
            for tally in tallies:
                tally.add(takings)
            outcomes += takings.outcomes
            report(done * size, rotations * size)
    standings = tuple(tally.standing() for tally in tallies)
    return Simulation(
        plan.rules, plan.seed, rotations * size, standings, dict(outcomes.most_common())
    )


def _results(
    plan: Rotation, rotations: int, executor: Executor | None, in_flight: int
) -> Generator[Takings, None, None]:
    if executor is None:
        yield from map(plan.play, range(rotations))
        return
    # Executor.map would submit every task at once, and hold a future for each.
    waiting: deque[Future[Takings]] = deque()
    try:
        for number in range(rotations):
            waiting.append(executor.submit(plan.play, number))
            while waiting and (len(waiting) == in_flight or number == rotations - 1):
                yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


class _Tally:
    """One bot's sums. Games on the same deals are not independent, so a rotation is one value."""

    def __init__(self, plan: Rotation, entrant: int) -> None:
        self._plan, self._entrant = plan, entrant
        self._wins = self._scores = self._leads = Sums()

    def add(self, takings: Takings) -> None:
        score = takings.scores[self._entrant]
        self._wins = self._wins.plus(takings.wins[self._entrant])
        self._scores = self._scores.plus(score)
        if others := len(takings.scores) - 1:
            lead = score - (sum(takings.scores) - score) / others
            self._leads = self._leads.plus(-lead if self._plan.rules.lowest_score_wins else lead)

    def standing(self) -> Standing:
        return Standing(
            self._plan.names[self._entrant],
            self._wins.rate(),
            self._scores.mean(),
            self._leads.mean() if self._leads.count else None,
        )
