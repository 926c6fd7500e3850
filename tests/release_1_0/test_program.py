"""A program and plugins that were written for release 1.0 still run."""

import pickle

import attrs
import pytest

import trickengine
from tests.release_1_0.frozen import program
from trickengine import bots, render
from trickengine.engine import option
from trickengine.games.hearts import Hearts
from trickengine.testing import check_game


@pytest.mark.parametrize("name", [name for name in vars(program) if name.startswith("use_")])
def test_the_program_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    getattr(program, name)()


@pytest.mark.parametrize("name", ["oh_hell", "medley_1_0", "house_euchre_1_0"])
def test_bots_play_an_old_plugin_and_it_is_told(name, old_plugins):
    game = trickengine.get_game(name)
    assert game.__module__.startswith("tests.release_1_0.")
    seats = [bots.random(1), bots.search(3, effort=1), bots.random(2), bots.random(4)]
    state = bots.play_out(game().new_game(seed=1), seats, hands=1)
    assert state.hands_scored == 1
    assert render.tell(state) and render.to_html(state)


def test_the_old_oh_hell_keeps_the_laws(old_plugins):
    check_game(trickengine.get_game("oh_hell")(most_cards=2), effort=2)


def test_an_old_plugin_still_lends_its_bot(old_plugins):
    view = trickengine.get_game("medley_1_0")().new_game(seed=1).deal().view(0)
    assert bots.basic()(view) == view.legal_actions()[-1]


def test_a_pickle_of_rules_loads_after_the_game_gains_an_option(monkeypatch):
    @attrs.frozen(kw_only=True)
    class Later(Hearts):
        added: int = option(3, "An option of a later release")

    old = pickle.dumps(Hearts(target=50))
    monkeypatch.setattr(f"{Hearts.__module__}.Hearts", Later)
    assert pickle.loads(old) == Later(target=50, added=3)
