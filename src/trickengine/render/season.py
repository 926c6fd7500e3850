"""A season's table: many games added up, with a row for each player."""

import hashlib
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from trickengine.engine import Deal, Play, Rules
from trickengine.engine.display.names import plain_name
from trickengine.engine.errors import listed, printable
from trickengine.engine.values.actions import cards_named
from trickengine.records import Record
from trickengine.records.record import place_of
from trickengine.records.sources import Source
from trickengine.render.league_table import date_of, each_game

# Two boards may well agree in their bids, their lead and their result, but not for much longer.
_TELLING_TRICKS = 3


@attrs.define
class _Totals:
    player: str
    games: int = 0
    wins: int = 0
    hands: int = 0
    points: int = 0
    declared: int = 0
    made: int | None = 0


COLUMNS = tuple(attrs.fields_dict(_Totals))


def standings(games: Source | Iterable[Source]) -> list[dict[str, Any]]:
    """A row for each player of some states, records, files or folders, with the best first.

    The keys are ``player``, ``games``, ``wins``, ``hands``, ``points``, and how often the player
    ``declared`` and ``made`` it. ``made`` is ``None`` where a game has no ``made_outcomes``.
    Names that differ only in case or spaces are one player. A game that is found twice counts
    once, with a warning.
    """
    season = Season()
    for record, file, number in each_game(games):
        for warning in season.add(record, file, number):
            warnings.warn(f"{_place(file, number)}: {warning}", stacklevel=2)
    return season.rows()


class Season:
    """The totals so far. Of a game it keeps only enough to know it again."""

    def __init__(self) -> None:
        self._totals: dict[str, _Totals] = {}
        self._places: dict[bytes, str] = {}
        self._games: dict[str, Rules] = {}

    def add(self, record: Record, file: str, number: int) -> list[str]:
        """Count game ``number`` of a file, and return any warnings about it."""
        rules, names = record.state.rules, _names(record)
        mark = _fingerprint(record, [plain_name(name) for name in names])
        if mark in self._places:
            return [f"This is the same game as {self._places[mark]}, so it counts once."]
        self._places[mark] = _place(file, number)
        for seat, name in enumerate(names):
            _count(self._totals.setdefault(plain_name(name), _Totals(name)), record, seat)

        doubts = []
        given = Counter(filter(None, map(plain_name, record.players)))
        if len(given) < given.total():
            doubts.append("Two seats have one name, so each is listed with its number.")
        if self._games and rules.name not in self._games:
            doubts.append(f"Points of {listed([*self._games, rules.name])} are added together.")
        self._games[rules.name] = rules
        return doubts

    def rows(self) -> list[dict[str, Any]]:
        """By wins, then by points, and then by name."""
        sign = 1 if all(rules.lowest_score_wins for rules in self._games.values()) else -1
        ranked = sorted(self._totals.items(), key=lambda t: (-t[1].wins, sign * t[1].points, t[0]))
        return [attrs.asdict(totals) for _, totals in ranked]


def _place(file: str, number: int) -> str:
    return f"game {number} of {printable(file)}" if file else f"game {number}"


def _names(record: Record) -> list[str]:
    """Al and AL at one table are two people, though they would be one at two tables."""
    plain = [plain_name(name) for name in record.names]
    return [
        f"{name} ({seat})" if plain.count(plain[seat]) > 1 else name
        for seat, name in enumerate(record.names)
    ]


def _count(totals: _Totals, record: Record, seat: int) -> None:
    state, rules = record.state, record.state.rules
    totals.games += 1
    totals.wins += seat in state.winners
    for result in state.results:
        totals.points += result.points[seat]
        if result.thrown_in or result.between_hands:
            continue
        totals.hands += 1
        if rules.declarer_for(result.facts) == seat:
            totals.declared += 1
            if totals.made is None or not rules.made_outcomes:
                totals.made = None
            else:
                totals.made += result.outcome in rules.made_outcomes


def _fingerprint(record: Record, players: Sequence[str]) -> bytes:
    """What all copies of a game share, whatever their format, notes and assumed cards.

    That is who bid and played what, and the points. Where there is too little play, or no name,
    to tell two tables apart, the known cards and the occasion count too.
    """
    state = record.state
    deeds: list[tuple[str, str]] = []
    hands: list[object] = []
    plays = 0
    for step, (seat, action) in enumerate(state.iter_history(), 1):
        if isinstance(action, Deal):
            known = [str(hand - record.assumed.get(step, ())) for hand in action.hands]
            hands.append(sorted(zip(players, known, strict=True)))
        elif seat is not None and (isinstance(action, Play) or not cards_named(action)):
            plays += isinstance(action, Play)
            deeds.append((players[seat], str(action)))
    points = [sorted(zip(players, result.points, strict=True)) for result in state.results]
    marks: list[object] = [state.rules.name, sorted(players), deeds, points]
    if plays < _TELLING_TRICKS * len(players) or not any(record.players):
        marks += [hands, date_of(record), place_of(record)]
    return hashlib.blake2b(ascii(marks).encode(), digest_size=16).digest()
