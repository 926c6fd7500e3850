"""Who sits where in a simulation, and the games that are played on one seed's deals."""

import copy
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import attrs

from trickengine import bots as builtin
from trickengine.analysis.simulation.failures import GameFailedError
from trickengine.bots.playing import bot_name, notes_on
from trickengine.engine import Bot, Rules, View
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import TrickEngineError, quote

Entrant = str | Bot[Any]
_NAMES = ("random", "easy", "basic", "search")


@attrs.frozen
class Takings:
    """For each bot, its share of the wins and its mean score, over one rotation."""

    wins: tuple[Fraction, ...]
    scores: tuple[Fraction, ...]
    outcomes: Counter[str]


@attrs.frozen
class _Named:
    """A bot under the name by which an error calls it."""

    name: str
    bot: Bot[Any]

    def __call__(self, view: View, /) -> Any:
        return self.bot(view)


@attrs.frozen
class _Entry:
    """A bot of a simulation. One that ``is_shared`` cannot be copied."""

    name: str
    entrant: Entrant
    is_shared: bool

    def for_a_game(self, seed: str) -> Bot[Any]:
        if isinstance(self.entrant, str):
            make: Callable[[str], Bot[Any]] = getattr(builtin, self.entrant)
            return _Named(self.name, make(seed))
        # What a bot remembers of one game must not reach the next, or the workers would matter.
        return _Named(self.name, self.entrant if self.is_shared else copy.deepcopy(self.entrant))


@attrs.frozen
class Rotation:
    """The work of a simulation. ``lineups`` gives, for each game, the bot of each side."""

    rules: Rules
    seed: str
    names: tuple[str, ...]
    entrants: tuple[_Entry, ...]
    sides: tuple[tuple[int, ...], ...]
    lineups: tuple[tuple[int, ...], ...]

    def play(self, number: int) -> Takings:
        """Play every lineup on the deals of this number. Raises only ``GameFailedError``."""
        try:
            return self._play(number)
        except Exception as error:
            raise GameFailedError(error, notes_on(error)) from error

    def _play(self, number: int) -> Takings:
        everyone = range(len(self.entrants))
        wins, scores = [Fraction(0) for _ in everyone], [Fraction(0) for _ in everyone]
        outcomes: Counter[str] = Counter()
        sides_each = len(self.lineups) * len(self.sides) // len(self.entrants)
        start = self.rules.new_game(f"{self.seed}/{number}")
        for lineup in self.lineups:
            playing = dict(zip(self.sides, lineup, strict=True))
            bots = [self.entrants[e].for_a_game(f"{self.seed}/{number}/bot {e}") for e in everyone]
            seated = {seat: bots[entrant] for side, entrant in playing.items() for seat in side}
            end = builtin.play_out(start, [seated[seat] for seat in sorted(seated)])
            winners = [side for side in self.sides if side[0] in end.winners]
            for side, entrant in playing.items():
                if side in winners:
                    wins[entrant] += Fraction(1, len(winners) * len(self.lineups))
                scores[entrant] += Fraction(end.scores[side[0]], sides_each)
            outcomes.update(result.outcome for result in end.results)
        return Takings(tuple(wins), tuple(scores), outcomes)


def rotation(rules: Rules, bots: Sequence[Entrant] | Mapping[str, Entrant], seed: str) -> Rotation:
    """Share the sides out among the bots in turn, and move them round the table.

    Where they do not share out evenly, the bots also take turns at having the extra ones.
    """
    given: object = rules
    if not isinstance(given, Rules):
        raise TrickEngineError(f"simulate takes a game with its options, not {quote(given)}.")
    names, entrants = _entries(bots)
    sides = rules.sides or tuple((seat,) for seat in range(rules.players))
    if not 1 <= len(entrants) <= len(sides):
        raise TrickEngineError(f"This game takes 1 to {len(sides)} bots, not {len(entrants)}.")
    lineups = dict.fromkeys(
        tuple((first + (side + turn) % len(sides)) % len(entrants) for side in range(len(sides)))
        for first in range(len(entrants))
        for turn in range(len(sides))
    )
    entries = []
    for name, entrant in zip(shown_names(names, len(names), "Bot"), entrants, strict=True):
        entries.append(_Entry(name, entrant, _must_be_shared(name, entrant)))
    return Rotation(rules, seed, names, tuple(entries), sides, tuple(lineups))


def _entries(bots: object) -> tuple[tuple[str, ...], tuple[Entrant, ...]]:
    if isinstance(bots, Mapping):
        names, entrants = tuple(map(str, bots)), tuple(bots.values())
    elif isinstance(bots, (list, tuple)):
        names, entrants = tuple(map(_name, bots)), tuple(bots)
    else:
        raise TrickEngineError(f"bots must be a list or a dict of bots, not {quote(bots)}.")
    for entrant in entrants:
        if not callable(entrant) and entrant not in _NAMES:
            raise TrickEngineError(
                f"There is no bot {quote(entrant)}. These are built in: {', '.join(_NAMES)}."
            )
    return names, entrants


def _name(entrant: object) -> str:
    return entrant if isinstance(entrant, str) else bot_name(entrant)


def _must_be_shared(name: str, entrant: Entrant) -> bool:
    """Warn of a bot that holds something like a connection, which cannot be copied."""
    try:
        copy.deepcopy(entrant)
    except Exception as error:
        warnings.warn(
            f"The bot {quote(name)} cannot be copied ({error}), so all games share it, and what "
            "it remembers can change the result. Give it a __deepcopy__ method.",
            RuntimeWarning,
            stacklevel=4,
        )
        return True
    return False
