"""Random options for any game, from what ``Rules.options()`` says of them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations, product
from random import Random
from typing import Any

from trickengine.engine import Option, Rules

# How far a number may stray from its default. Going far up would make games long.
_BELOW, _ABOVE = 100, 20
_UNBOUNDED = 10


def candidates(option: Option) -> list[Any]:
    """The values to try, with the default first. Numbers are as likely as the others together."""
    if option.choices:
        values = [*option.choices, *[None] * option.optional]
        return [option.default, *[value for value in values if value != option.default]]
    middle = next((n for n in (option.default, option.minimum, option.maximum) if n is not None), 0)
    low = middle - _UNBOUNDED if option.minimum is None else max(option.minimum, middle - _BELOW)
    high = middle + _UNBOUNDED if option.maximum is None else min(option.maximum, middle + _ABOVE)
    others = [option.default, *[None] * option.optional]
    numbers = range(low, high + 1)
    return [others[n % len(others)] for n in range(len(numbers))] + list(numbers)


def free_options(game: type[Rules], fixed: Mapping[str, object]) -> dict[str, list[Any]]:
    """The candidates of each option that is not fixed and has more than one value."""
    options = {o.name: candidates(o) for o in game.options() if o.name not in fixed}
    return {name: values for name, values in options.items() if len(values) > 1}


def nearest_valid(game: type[Rules], drawn: Mapping[str, Any], fixed: Mapping[str, Any]) -> Rules:
    """These options, with as few of the drawn ones changed as the game demands."""
    try:
        return game(**drawn, **fixed)
    except ValueError as error:
        refusal = error
    options = {name: list(dict.fromkeys(v)) for name, v in free_options(game, fixed).items()}
    for count in (1, 2):
        for names in combinations(options, count):
            for values in product(*[options[name] for name in names]):
                try:
                    return game(**{**drawn, **dict(zip(names, values, strict=True))}, **fixed)
                except ValueError:
                    continue
    try:
        return game(**fixed)
    except ValueError:
        raise refusal from None


def random_rules(game: type[Rules], rng: Random) -> Rules:
    """The game under some valid options."""
    drawn = {name: rng.choice(values) for name, values in free_options(game, {}).items()}
    return nearest_valid(game, drawn, {})
