"""The rows before a game's first hand: which game it is, its rules and its players."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from trickengine.engine import Rules, State
from trickengine.engine.errors import OptionError, TrickEngineError, UnknownGameError, quote
from trickengine.engine.game.options import Option
from trickengine.engine.game.registry import game_names, get_game
from trickengine.engine.match.start import recorded_seed
from trickengine.engine.values.json_data import from_data
from trickengine.engine.values.notation import vocabulary
from trickengine.records.files.text import parse_json
from trickengine.records.formats.typed.syntax import (
    LABELS,
    NOTE,
    Row,
    as_typed,
    items_of,
    key_of,
    nearest,
    plain,
    unnumbered,
)

_PLAYERS = "players"
_AND = re.compile(r"(?:^|\s)(?:and|&)\s", re.IGNORECASE)
_ABBREVIATED = re.compile(r"(?:[\s.]\w\w?|^\w|\.)\.$")


class Heading:
    """What the ``Game`` row and the rows after it say. ``players`` may be empty."""

    def __init__(self, first: Row, rows: Sequence[Row]) -> None:
        self._first = first
        self._rows: dict[str | None, Row] = {}
        game, options = _game(first), dict[str, Any]()
        for row in rows:
            label, text = row.split()
            if label == "rules":
                read_options(game, text, row, options)
            elif label in self._rows:
                raise repeated(row, self._rows[label])
            self._rows[label] = row
        self.players = self._players()
        if self.players and _PLAYERS in (option.name for option in game.options()):
            options.setdefault(_PLAYERS, len(self.players))
        try:
            self.rules: Rules = game(**options)
        except (TypeError, ValueError) as error:
            is_of_players = isinstance(error, OptionError) and error.options == (_PLAYERS,)
            row = self._rows.get(_PLAYERS if is_of_players else "rules", first)
            raise row.error(
                str(error) if isinstance(error, TrickEngineError) else quote(error)
            ) from None
        if len(self.players) not in (0, self.rules.players):
            raise self._rows[_PLAYERS].error(
                f"Name all {self.rules.players} players in the order of play, with commas between "
                f"them. This line has {len(self.players)}: {quote(' / '.join(self.players))}."
            )

    def _players(self) -> tuple[str, ...]:
        row = self._rows.get(_PLAYERS)
        names = [] if row is None else names_in(row.split()[1])
        for name in names:
            if row and is_a_label(key_of(name)):
                raise row.error(
                    f"A line that starts with {quote(name.strip())} could be that player's or a "
                    "label. Add an initial to the name."
                )
        return tuple(map(as_typed, names))

    def start(self, dealer: int, score: tuple[Row, Sequence[int]] | None, hands: int) -> State:
        """The state before the first hand, which so many ``hands`` came before."""
        row, carried = self._rows.get("carried"), None
        if row is not None:
            try:
                data = parse_json(f"{{{as_typed(row.split()[1])}}}", row.line)
                facts = vocabulary(type(self.rules)).facts
                pack = self.rules.pack.origin
                carried = from_data(data, facts, "what a game carries", pack=pack, closed=True)
            except TrickEngineError as error:
                raise row.error(getattr(error, "reason", str(error))) from None
        try:
            scores = None if score is None else score[1]
            return self.rules.new_game(recorded_seed(), dealer, scores, hands, carried=carried)
        except OptionError as error:
            if score is not None and "scores" in error.options:
                row = score[0]
            if "hands_scored" in error.options and self.rules.is_over(
                tuple(scores or [0] * self.rules.players), hands
            ):
                number = f" and with hand {hands + 1} next" * bool(hands)
                raise (row or self._first).error(
                    f"At this score{number} the game is over before it starts. A 'Score:' above "
                    "the first hand is the starting score; put the final one after the last hand.",
                    "game_over",
                ) from None
            raise (row or self._first).error(str(error)) from None


def names_in(text: str) -> list[str]:
    """The names in a list, which may end as a sentence does: with "and", and a full stop."""
    *names, last = items_of(text)
    *others, last = _AND.split(last.replace(NOTE, "").strip(), 1)
    last = last.strip()
    if not _ABBREVIATED.search(last):
        last = last.removesuffix(".")
    return names + [name for name in (*others, last) if name.strip()]


def is_a_label(key: str) -> bool:
    """Whether a row that starts with this name would be taken for something else."""
    return unnumbered(key) in LABELS


def repeated(row: Row, earlier: Row, advice: str = "Take one of them out.") -> Exception:
    """The refusal of a label that may stand only once."""
    label = (row.split()[0] or "").capitalize()
    return row.error(f"'{label}:' is in line {earlier.line} already. {advice}")


def _game(row: Row) -> type[Rules]:
    def key(name: str) -> str:
        return "".join(key_of(name).replace("-", " ").split())

    given = as_typed(row.split()[1])
    # Listing the installed games takes longer than reading a hand.
    with suppress(UnknownGameError):
        return get_game(key_of(given).replace(" ", "_"))
    names = game_names()
    try:
        return get_game(next((name for name in names if key(name) == key(given)), given))
    except UnknownGameError as error:
        raise row.error(f"{error}{nearest(given, names)}") from None


def read_options(game: type[Rules], text: str, row: Row, options: dict[str, Any]) -> None:
    """Add the options of a ``Rules`` row."""
    known = {key_of(option.name): option for option in game.options()}
    text = text.replace(NOTE, "").strip().removesuffix(".")
    for item in filter(None, map(str.strip, items_of(text))):
        words = plain(item).replace("=", " ", 1).replace(":", " ", 1).replace("_", " _").split()
        starts = [key_of(" ".join(words[:n])) for n in range(min(len(words), 12), 0, -1)]
        key = next((each for each in starts if each.replace("-", " ") in known), None)
        if key is None:
            names = [name.replace("_", " ") for name in known]
            advice = nearest(item, names) or f" Its rules are: {', '.join(names)}."[:400]
            raise row.error(f"{game.__name__} has no rule {quote(item)}.{advice}")
        option = known[key.replace("-", " ")]
        rest = words[len(starts) - starts.index(key) :]
        value = _value(option, as_typed(" ".join(rest).replace(" _", "_")), row)
        if options.setdefault(option.name, value) != value:
            raise row.error(f"The rule '{key}' is given twice, with different values.")


def _value(option: Option, text: str, row: Row) -> object:
    if not text and option.type is not bool:
        name = option.name.replace("_", " ")
        raise row.error(f"The rule '{name}' must be followed by its value: {option.allowed}.")
    with suppress(OptionError):
        return option.parse(text or "on")
    try:
        return option.parse(text.replace(" ", "_"))
    except OptionError as error:
        raise row.error(str(error)) from None
