"""Run by the ``installs`` session under each build in turn, with nothing but the base install.

The first run leaves games and pickles in a file. The second, on the other build, must play the
very same games, and load those pickles.
"""

import pickle
import sys
from pathlib import Path

import trickengine
from trickengine import bots, render

made = []
for name in trickengine.game_names():
    start = trickengine.get_game(name)().new_game(seed=1)
    state = bots.play_out(start, bots.basic(1), hands=2)
    view = state.previous.view(state.previous.turn)
    opening = start.deal()
    made += [state, view, state.events, trickengine.dumps(state), render.to_html(state)]
    made += [str(opening.why_not(bad)) for bad in (None, "play AS", "play 1S")]
    made += [bots.search(1, effort=2)(opening.view(opening.turn))]
    assert trickengine.loads(trickengine.dumps(state)) == state
    assert trickengine.View.from_dict(view.to_dict()) == view

store = Path(sys.argv[1])
if store.exists():
    assert pickle.loads(store.read_bytes()) == made
    print("Both builds agree, and a pickle from the other one loads.")
store.write_bytes(pickle.dumps(made))
