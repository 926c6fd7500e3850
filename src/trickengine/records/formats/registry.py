"""Which formats there are, and which of them a text or a suffix belongs to.

A built-in format is a folder beside this module, whose ``__init__`` registers a subclass of
``records.format.Format``. The folders are found by looking, so nothing else names one::

    @register_format
    class Tally(Format):
        name = "a tally"
        suffixes = (".tally",)

        def confidence(self, start: str) -> float:
            return 1 if start.startswith("TALLY") else 0

        def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
            from trickengine.records.formats.tally.games import read_game

            for number, line in lines:
                try:
                    yield read_game(line, lenient)
                except RecordError as error:
                    error.line = number
                    yield error

Every ``__init__`` is imported to tell one file's format, so each imports its parser, and with it
its game, only inside ``read`` and ``write``. A folder that registers nothing is shared code.

A plugin calls ``register_format`` in the module of its game. The installed games are loaded when
no format that is known so far is sure of a text, or writes a suffix.

A reader gets clean lines: unpacked, decoded and within limits. Its caller numbers the games in
errors, checks the class of a typed read, and makes ``read``, ``reads`` and ``scan`` of it.

Dialects are told apart by ``confidence``. One with marks of its own, such as Trickster's, gives 1
where it finds them; the format that it is a dialect of gives 0.5 for the syntax that they share.
"""

import contextlib
import functools
from importlib import import_module
from typing import Any, TypeVar

from trickengine.engine.errors import TrickEngineError, UnknownGameError, quote
from trickengine.engine.game.registry import get_game
from trickengine.records.format import Format
from trickengine.records.log.game import Log

FormatClass = TypeVar("FormatClass", bound=type[Format])
START = 64 << 10
"""The characters by which a format is told."""

_LOG = Log()
_FORMATS: dict[str, Format] = {}


def register_format(cls: FormatClass) -> FormatClass:
    """Make a subclass of ``Format`` known to all that reads or writes files. Also a decorator."""
    given: Any = cls
    if not (isinstance(given, type) and issubclass(given, Format)):
        raise TrickEngineError(f"{quote(cls)} is not a subclass of Format.")
    if not isinstance(getattr(cls, "name", None), str):
        raise TrickEngineError(f'{cls.__name__} needs a name: write name = "...".')
    # Running a module or a notebook cell again defines the same format anew.
    _FORMATS[f"{cls.__module__}.{cls.__qualname__}"] = cls()
    return cls


def formats(*, installed: bool = True) -> list[Format]:
    """The log and every other format. With ``installed``, plugins are loaded for theirs."""
    _load_built_in()
    if installed:
        _load_plugins()
    return [_LOG, *_FORMATS.values()]


def format_of(text: str) -> Format | None:
    """The format that is surest of a clean text, if any takes it."""
    start = text.lstrip()[:START]
    if _LOG.confidence(text) >= 1:
        return _LOG
    for installed in (False, True):
        sureness = {each: each.confidence(start) for each in formats(installed=installed)}
        surest = max(sureness, key=sureness.__getitem__)
        if sureness[surest] >= 1:
            break
    return surest if sureness[surest] > 0 else None


def writers() -> dict[str, Format]:
    """The format that writes each suffix."""
    by_suffix: dict[str, Format] = {}
    for each in formats():
        if type(each).write is not Format.write:
            for suffix in each.suffixes:
                by_suffix.setdefault(suffix, each)
    return by_suffix


def writer_of(suffix: str) -> Format | None:
    """The format that writes files with this suffix, if any does."""
    return _LOG if suffix in _LOG.suffixes else writers().get(suffix)


@functools.cache
def _load_built_in() -> None:
    from pkgutil import iter_modules

    package = __name__.rpartition(".")[0]
    for folder in iter_modules(import_module(package).__path__):
        import_module(f"{package}.{folder.name}")


@functools.cache
def _load_plugins() -> None:
    from importlib.metadata import entry_points

    for name in entry_points(group="trickengine.games").names:
        # A broken plugin is reported to whoever asks for its game, and stops no other file.
        with contextlib.suppress(UnknownGameError):
            get_game(name)
