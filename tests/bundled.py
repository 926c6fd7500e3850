"""An app that carries the package with it. The ``bundles`` session copies it in and freezes it.

Its arguments are a recorded game, the build to expect, and the games that it must find.
"""

import importlib
import sys

import trickengine
from trickengine import bots, cli, render

sample, build, *names = sys.argv[1:]
assert list(trickengine.game_names()) == sorted(names), trickengine.game_names()
# By name, so that PyInstaller learns nothing from this check.
native = importlib.import_module("trickengine._native")
assert native.is_compiled(trickengine.State) == (build == "compiled")
for name in names:
    state = bots.play_out(trickengine.get_game(name)().new_game(seed=1), bots.random(1), hands=1)
    assert trickengine.loads(trickengine.dumps(state)) == state
    assert render.to_html(state)
sys.exit(cli.main(["replay", sample]))
