import pickle
import subprocess
import sys

import attrs
import pytest

from tests.helpers import cli
from trickengine import (
    OptionError,
    Rules,
    TrickEngineError,
    UnknownGameError,
    game_names,
    get_game,
    register_game,
)
from trickengine.engine import Option
from trickengine.engine.game import registry
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))


def modules_after(code):
    command = [sys.executable, "-c", f"import sys, trickengine; {code}; print(*sys.modules)"]
    return subprocess.check_output(command, text=True).split()


@pytest.mark.parametrize(
    "name", ["euchre", "napoleon", "bid_euchre", "hearts", "spades", "bridge", "skat"]
)
def test_the_parts_of_a_game_add_no_dict_to_its_rules(name):
    # Python 3.10 cannot join parts that each bring one.
    assert not hasattr(get_game(name)(), "__dict__")


def test_rules_are_frozen_values_with_keyword_only_options():
    rules = Euchre(target=5)
    assert len({rules, Euchre(target=5), pickle.loads(pickle.dumps(rules))}) == 1
    with pytest.raises(AttributeError):
        rules.target = 6
    with pytest.raises(TypeError):
        Euchre(5)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (Euchre, {"target": 0}, "target must be a whole number from 1 or None, not 0."),
        (Euchre, {"target": True}, "target must be a whole number from 1 or None, not True."),
        (Euchre, {"joker": 1}, "joker must be False or True, not 1."),
        (Euchre, {"lowest_rank": 9.0}, "lowest_rank must be 7, 8 or 9, not 9.0."),
        (Napoleon, {"min_bid": 21}, "min_bid must be a whole number from 10 to 20, not 21."),
        (Napoleon, {"stake": None}, "stake must be a whole number from 1, not None."),
        (
            Napoleon,
            {"stake": 10**9},
            "stake must be a whole number from 1, of at most nine digits.",
        ),
    ],
)
def test_a_bad_option_is_refused_with_its_allowed_values(game, options, message):
    with pytest.raises(OptionError) as caught:
        game(**options)
    assert str(caught.value) == message


def test_an_unknown_option_is_refused_with_the_known_ones():
    with pytest.raises(OptionError, match=r"no option 'stick'\. .* stick_the_dealer,") as caught:
        Euchre(stick=True)
    assert isinstance(caught.value, TypeError)


def test_options_describe_themselves():
    options = {option.name: option for option in Napoleon.options()}
    assert options["min_bid"] == Option("min_bid", 11, "The lowest bid", minimum=10, maximum=20)
    assert options["players"].choices == (4, 5, 6)


def test_a_subclass_is_registered_under_its_own_name():
    def define():
        @attrs.frozen(kw_only=True)
        class Ours(Euchre):
            name = "our-euchre"
            beer: int = 0

        return Ours

    first = register_game(define())
    assert get_game("our-euchre") is first
    assert "our-euchre" in game_names()
    assert first.options()[-1].name == "beer"
    again = register_game(define())
    assert get_game("our-euchre") is again


def test_a_game_needs_a_free_name_and_its_types():
    class Nameless(Euchre):
        pass

    class Usurper(Euchre):
        name = "euchre"

    class Untyped(Rules):
        name = "untyped"

    with pytest.raises(TrickEngineError, match="needs a name of its own"):
        register_game(Nameless)
    with pytest.raises(TrickEngineError, match="already belongs to"):
        register_game(Usurper)
    with pytest.raises(TrickEngineError, match="not a subclass of Rules"):
        register_game(Euchre())
    with pytest.raises(TypeError, match=r"must derive from Rules\["):
        register_game(Untyped)


@pytest.mark.parametrize("name", ["tarot", "os:system", None, ["euchre"]])
def test_an_unknown_game_is_refused_with_the_known_ones(name):
    with pytest.raises(UnknownGameError, match=r"is not installed. These are: .*hearts"):
        get_game(name)


def test_games_lists_each_option_with_its_default_and_description():
    status, out, _ = cli("games")
    assert status == 0
    assert {"euchre", "hearts", "napoleon"} <= set(out.splitlines())
    assert "min_bid=11 The lowest bid (a whole number from 10 to 20)" in " ".join(out.split())


def test_a_broken_plugin_is_reported_and_spoils_no_other_game(tmp_path, monkeypatch):
    (tmp_path / "crashes.py").write_text("raise RuntimeError('no cards today')")
    metadata = tmp_path / "plugins-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: plugins\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(
        "[trickengine.games]\ncrashes = crashes:Game\nalias = trickengine.games.euchre:Euchre\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    status, out, err = cli("games")
    assert status == 0
    assert {"euchre", "hearts", "napoleon"} <= set(out.splitlines())
    assert err.splitlines() == [
        "trickengine: The plugin for 'alias' calls itself 'euchre'.",
        "trickengine: The plugin for 'crashes' failed to load: RuntimeError: 'no cards today'",
    ]


def test_importing_the_package_loads_only_the_engine():
    loaded = modules_after("pass")
    ours = {name.split(".")[1] for name in loaded if name.startswith("trickengine.")}
    assert {name for name in ours if not name.startswith("_")} == {"cards", "engine"}
    assert not {"cattrs", "filelock", "hypothesis", "pytest", "rich"} & set(loaded)


def test_asking_for_one_game_loads_no_other():
    loaded = modules_after("trickengine.get_game('hearts')")
    games = {n.split(".")[2] for n in loaded if n.startswith("trickengine.games.")}
    assert games == {"hearts"}
