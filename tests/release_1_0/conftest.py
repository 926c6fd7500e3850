import importlib

import pytest

from trickengine import Rules, register_game
from trickengine.engine.game import registry


@pytest.fixture(scope="module")
def old_plugins():
    """Register the frozen plugins for a while, in place of the living Oh Hell."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("euchre", "hearts", "napoleon"):
            registry.get_game(name)
        others = {name: game for name, game in registry._GAMES.items() if name != "oh_hell"}
        patch.setattr(registry, "_GAMES", others)
        for name in ("house_games", "medley", "oh_hell"):
            module = importlib.import_module(f"tests.release_1_0.frozen.{name}")
            for value in vars(module).values():
                if isinstance(value, type) and issubclass(value, Rules) and value is not Rules:
                    register_game(value)
        yield
