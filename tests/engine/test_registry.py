"""Where games are found."""

import importlib.metadata

import pytest

from trickengine import game_names, get_game
from trickengine.engine.game import registry
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts


class OtherHearts(Hearts):
    name = "hearts"


@pytest.fixture
def entry_points(monkeypatch):
    """Nothing is registered, and only what a test adds here is installed."""
    installed = []
    monkeypatch.setattr(registry, "_GAMES", {})
    monkeypatch.setattr(importlib.metadata, "entry_points", lambda group: installed)
    return installed


def test_the_built_in_games_need_no_entry_points(entry_points):
    assert {"euchre", "hearts", "napoleon"} <= set(game_names())
    assert get_game("euchre") is Euchre
    assert [get_game(name).name for name in game_names()] == list(game_names())


def test_a_variant_is_found_in_the_folder_of_its_game(entry_points):
    assert get_game("cutthroat_euchre") is CutthroatEuchre


def test_a_plugin_keeps_a_name_that_a_built_in_game_has_too(entry_points):
    entry = importlib.metadata.EntryPoint("hearts", f"{__name__}:OtherHearts", "trickengine.games")
    entry_points.append(entry)
    assert get_game("hearts") is OtherHearts
