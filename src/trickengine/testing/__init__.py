"""Tools to test rules: example states, Hypothesis strategies, and the laws of every game.

The strategies and ``GameMachine`` need the extra ``testing``. The rest works without it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from trickengine.testing.examples.example_states import state_after
from trickengine.testing.examples.python_source import as_python

__all__ = [
    "BrokenLawError",
    "GameMachine",
    "as_python",
    "cards",
    "check_game",
    "check_state",
    "deals",
    "games",
    "illegal_actions",
    "state_after",
    "states",
    "twins",
    "variants",
]

if TYPE_CHECKING:
    from trickengine.testing.laws import BrokenLawError
    from trickengine.testing.laws.checking import check_game, check_state
    from trickengine.testing.strategies import (
        cards,
        deals,
        games,
        illegal_actions,
        states,
        twins,
        variants,
    )
    from trickengine.testing.strategies.machine import GameMachine
else:
    _MODULES = {
        "BrokenLawError": "laws",
        "GameMachine": "strategies.machine",
        "check_game": "laws.checking",
        "check_state": "laws.checking",
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            module = import_module(f"{__name__}.{_MODULES.get(name, 'strategies')}")
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] != "hypothesis":
                raise
            raise ModuleNotFoundError(
                f"{__name__}.{name} needs Hypothesis: pip install 'trickengine[testing]'",
                name="hypothesis",
            ) from None
        globals()[name] = getattr(module, name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
