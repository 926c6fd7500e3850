"""The bots that do not look ahead."""

from typing import Any, ClassVar

import attrs

from trickengine.bots.seats import bot_seed, chance, choices
from trickengine.engine import Bot, View
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.game.strategy import basic_action


@attrs.frozen
class RandomBot:
    """See ``random``."""

    name: ClassVar[str] = "random"
    seed: str

    def __call__(self, view: View, /) -> Any:
        legal: tuple[Any, ...] = choices(view)
        if view.seat not in view.waiting_for:
            legal += (None,)
        return legal[0] if len(legal) == 1 else chance(self.seed, view).choice(legal)


@attrs.frozen
class BasicBot:
    """See ``basic``."""

    name: ClassVar[str] = "basic"

    def __call__(self, view: View, /) -> Any:
        choices(view)
        if view.rules.basic_bot() is None:
            raise TrickEngineError(
                f"{type(view.rules).__name__} has no basic bot of its own. "
                "The bots 'random' and 'search' play any game."
            )
        return basic_action(view)


def random(seed: int | str | None = None) -> Bot[Any]:
    """A bot for any game, to which all legal actions are equally good.

    Out of turn, so is keeping quiet. The same seed and the same view always give the same action.
    """
    return RandomBot(bot_seed(seed))


def basic(seed: int | str | None = None) -> Bot[Any]:
    """A bot that plays each game by that game's own rules of thumb, from ``Rules.basic_bot``.

    It leaves nothing to chance, and takes a seed only so that all bots are made alike. It raises
    ``TrickEngineError`` when asked to move in a game that has no such rules.
    """
    bot_seed(seed)
    return BasicBot()
