"""The files that ``nox -s self_play`` leaves in the folder of a built-in game."""

import json
from importlib import resources
from typing import Any


def on_file(module: str, name: str) -> Any:
    """The data of a file beside the module of a game's rules, or ``None``."""
    folder = module.rpartition(".")[0]
    if not folder.startswith("trickengine.games."):
        return None
    path = resources.files(folder) / name
    return json.loads(path.read_bytes()) if path.is_file() else None
