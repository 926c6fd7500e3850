"""A seat's legal actions, sorted into the ways in which a table offers them."""

import re
from collections.abc import Sequence
from typing import Any

from trickengine.cards import CardSet
from trickengine.engine import Action, Play, View
from trickengine.engine.values.actions import cards_named

_MOST_BUTTONS = 3
_NUMBER_OR_WORD = re.compile(r"(-?\d+|\S+) ?(.*)")


def choices_of(view: View) -> dict[str, Any] | None:
    """The prompt, and each action: by ``cards`` in a hand, by the ``parts`` of a bid, or a button.

    ``count`` cards are chosen together. A card is played ``at_once``, and all else is confirmed.
    """
    prompt = view.prompt
    if prompt is None:
        return None
    by_verb: dict[str, list[Action]] = {}
    for action in view.legal_actions():
        by_verb.setdefault(action.verb, []).append(action)
    offers: list[dict[str, Any]] = []
    for verb, actions in by_verb.items():
        ways = _ways(view, actions)
        offers += [
            {"action": str(action), "verb": verb, "label": view.label(action), **way}
            for action, way in zip(actions, ways, strict=True)
        ]
    return {"prompt": prompt.text, "count": prompt.count, "offers": offers}


def _ways(view: View, actions: Sequence[Action]) -> list[dict[str, Any]]:
    """How the actions of one verb are chosen."""
    in_reach = sum(view.shown, view.hand)
    named = [cards_named(action) for action in actions]
    if actions[0].seen_by != "all" and all(cards and cards <= in_reach for cards in named):
        return [
            {
                "cards": [*map(str, cards)],
                "at_once": isinstance(a, Play) and named.count(cards) == 1,
            }
            for a, cards in zip(actions, named, strict=True)
        ]
    if len(actions) <= _MOST_BUTTONS:
        return [{}] * len(actions)
    return [{"parts": _parts(a, cards)} for a, cards in zip(actions, named, strict=True)]


def _parts(action: Action, cards: CardSet) -> list[str]:
    """An action in two steps: a suit and its card, a number and its suit, a word and the rest."""
    detail = str(action).removeprefix(action.verb).strip()
    if len(cards) == 1 and detail == str(cards):
        return [str(min(cards).suit or detail), detail]
    match = _NUMBER_OR_WORD.fullmatch(detail)
    return list(match.groups()) if match else [action.verb, ""]
