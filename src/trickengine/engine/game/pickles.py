"""Rules, states and views as pickles, which hold their options, their log and their JSON.

A pickle names only its game's class and one of these three functions, so they never move or
change. All other classes are free to.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from trickengine.cards import CardSet
from trickengine.engine.game.rules import Rules
from trickengine.engine.game.view_json import view_with
from trickengine.engine.knowledge.view import View
from trickengine.engine.match.start import Start
from trickengine.engine.match.state import State, replayed
from trickengine.engine.values.json_data import from_data
from trickengine.engine.values.notation import vocabulary


def load_rules(game: type[Rules], options: Mapping[str, Any]) -> Rules:
    """Options that the game has gained since have their defaults."""
    return game(**options)


def load_state(
    rules: Rules,
    start: tuple[Any, ...],
    steps: Iterable[tuple[int | None, str]],
    assumed: Mapping[int, str],
) -> State:
    """``start`` is the seed, the dealer, the scores, the hands scored and what was carried."""
    seed, dealer, scores, hands_scored, carried = start
    words = vocabulary(type(rules))
    carried = from_data(carried, words.facts | None, "what a game carries", pack=words.pack())
    marks = {step: CardSet(cards, 0, words.pack()) for step, cards in assumed.items()}
    return replayed(Start(rules, seed, dealer, scores, hands_scored, carried), steps, marks)


def load_view(rules: Rules, data: Mapping[str, Any]) -> View:
    """``data`` is the view's JSON, less the rules and what follows from the rest."""
    return view_with(rules, data)
