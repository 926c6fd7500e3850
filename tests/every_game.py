"""The games that the property tests cover: all that are installed, so a new one joins by itself."""

import trickengine

INSTALLED = [trickengine.get_game(name) for name in trickengine.game_names()]


def all_views(state):
    return [state.view(seat) for seat in (*range(state.rules.players), None)]
