"""Which games there are, by name."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from trickengine.engine.errors import TrickEngineError, UnknownGameError, quote
from trickengine.engine.game.rules import Rules
from trickengine.engine.values.notation import vocabulary

GameClass = TypeVar("GameClass", bound=type[Rules])
# The entry point group of plugins, and also the package of the built-in games.
_GROUP = "trickengine.games"
_GAMES: dict[str, type[Rules]] = {}


def register_game(cls: GameClass) -> GameClass:
    """Make a game known by its ``name``, so that it can be saved and loaded. Also a decorator."""
    given: Any = cls
    if not (isinstance(given, type) and issubclass(given, Rules)):
        raise TrickEngineError(f"{quote(cls)} is not a subclass of Rules.")
    name = vars(cls).get("name")
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", name, re.ASCII)):
        raise TrickEngineError(
            f"{cls.__name__} needs a name of its own, of letters, digits, '_', '-' and '.': "
            'write name = "...", with no annotation.'
        )
    vocabulary(cls).check()
    known = _GAMES.get(name)
    # Running a module or a notebook cell again defines the same game anew.
    if known is not None and _path(known) != _path(cls):
        raise TrickEngineError(f"The name {name!r} already belongs to {_path(known)}.")
    _GAMES[name] = cls
    return cls


def get_game(name: str) -> type[Rules]:
    """The class of a registered or installed game. Raises ``UnknownGameError``."""
    given: object = name
    if isinstance(given, str) and name in _GAMES:
        return _GAMES[name]
    loaders = _loaders()
    if isinstance(given, str) and name in loaders:
        return _load(name, loaders[name])
    raise UnknownGameError(
        f"The game {quote(name)} is not installed. These are: {', '.join(game_names())}."
    )


def game_names() -> tuple[str, ...]:
    """The names of all registered and installed games, without importing any."""
    return tuple(sorted({*_GAMES, *_loaders()}))


def registered_name(cls: type[Rules]) -> str | None:
    """The name that loads as exactly this class, if there is one."""
    name = vars(cls).get("name")
    try:
        return name if name is not None and get_game(name) is cls else None
    except UnknownGameError:
        return None


def is_registered(cls: type[Rules]) -> bool:
    """Whether this very class has been registered, without loading any plugin to find out."""
    return _GAMES.get(vars(cls).get("name", "")) is cls


def unregister(name: str) -> None:
    """Forget a game that was registered only for a while."""
    del _GAMES[name]


def check_game_class(game: object, *, needed: bool = False) -> None:
    """Refuse an argument that is not the class of a game. Unless ``needed``, it may be ``None``."""
    if (needed or game is not None) and not (isinstance(game, type) and issubclass(game, Rules)):
        raise TypeError(f"game must be the class of a game, not {quote(game)}.")


def _loaders() -> dict[str, Callable[[], Any]]:
    """How to import each game. A plugin keeps its name even if a built-in game comes to share it.

    The built-in games are found by their files, as a copied package has no entry points.
    """
    from importlib.metadata import entry_points

    plugins = reversed(list(entry_points(group=_GROUP)))
    built_in = {name: partial(_built_in, folder, name) for folder, name in _built_in_names()}
    return {**built_in, **{entry.name: entry.load for entry in plugins}}


def _built_in_names() -> Iterator[tuple[str, str]]:
    """Each folder with its own game, and with each variant: a module ``KIND_FOLDER`` in it."""
    from pkgutil import iter_modules

    roots = import_module(_GROUP).__path__
    for _, folder, is_package in iter_modules(roots):
        if is_package:
            yield folder, folder
            modules = iter_modules([os.path.join(root, folder) for root in roots])
            yield from ((folder, name) for _, name, _ in modules if name.endswith(f"_{folder}"))


def _built_in(folder: str, name: str) -> type[Rules]:
    exports = vars(import_module(f"{_GROUP}.{folder}")).values()
    [game] = [each for each in exports if isinstance(each, type) and vars(each).get("name") == name]
    return game


def _load(name: str, loader: Callable[[], Any]) -> type[Rules]:
    try:
        cls: type[Rules] = register_game(loader())
    except (Exception, SystemExit) as error:
        raise UnknownGameError(
            f"The plugin for {quote(name)} failed to load: "
            f"{type(error).__name__}: {quote(str(error))}"
        ) from error
    if cls.name != name:
        raise UnknownGameError(f"The plugin for {quote(name)} calls itself {cls.name!r}.")
    return cls


def _path(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"
