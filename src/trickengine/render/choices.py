"""A seat's legal actions, sorted into the ways in which a table offers them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from trickengine.cards import Card, CardSet, Suit
from trickengine.engine import Action, Play, Sentence, SuitSign, View
from trickengine.engine.values.actions import cards_named, notation_of

_MOST_BUTTONS = 4
_MOST_CARDS_IN_A_ROW = 8
_NUMBER_OR_WORD = re.compile(r"(-?\d+|\S+) ?(.*)")


def choices_of(view: View) -> dict[str, Any] | None:
    """The prompt, and each action: by ``cards`` in a hand, by the ``parts`` of a bid, or a button.

    ``count`` cards are chosen together. A card is played ``at_once``, and all else is confirmed.
    An action out of turn is always a button.
    """
    prompt = view.prompt
    if prompt is None:
        return None
    by_verb: dict[str, list[Action]] = {}
    for action in view.in_turn().legal_actions():
        by_verb.setdefault(action.verb, []).append(action)
    offers: list[dict[str, Any]] = []
    for verb, actions in by_verb.items():
        ways = _ways(view, actions)
        offers += [
            {"action": str(action), "verb": verb, "label": view.label(action), **way}
            for action, way in zip(actions, ways, strict=True)
        ]
    offers += [
        {"action": str(action), "verb": action.verb, "label": view.label(action)}
        for action in view.out_of_turn
    ]
    return {"prompt": prompt.text, "count": prompt.count, "offers": offers}


def _ways(view: View, actions: Sequence[Action]) -> list[dict[str, Any]]:
    """How the actions of one verb are chosen."""
    in_reach = sum(view.shown, view.hand)
    named = [cards_named(action) for action in actions]
    if actions[0].seen_by != "all" and all(cards and cards <= in_reach for cards in named):
        return [
            {
                "cards": [*cards],
                "at_once": isinstance(a, Play) and named.count(cards) == 1,
            }
            for a, cards in zip(actions, named, strict=True)
        ]
    if len(actions) <= _MOST_BUTTONS:
        return [{}] * len(actions)
    return [_in_parts(a, cards, len(actions)) for a, cards in zip(actions, named, strict=True)]


def _in_parts(action: Action, cards: CardSet, among: int) -> dict[str, Any]:
    """An action in two steps: a suit and its card, a number and its suit, a word and the rest.

    A step that is a card or a suit has one of the ``pictures``.
    """
    detail = str(action).removeprefix(action.verb).strip()
    things: list[Card | Suit] = [*_suits_in([*notation_of(action), action.describe()])]
    if len(cards) == 1 and detail == str(cards):
        [card] = cards
        things.append(card.suit or card)
        parts = [str(things[-1]), detail] if among > _MOST_CARDS_IN_A_ROW else [detail, ""]
    else:
        match = _NUMBER_OR_WORD.fullmatch(detail)
        parts = list(match.groups()) if match else [action.verb, ""]
    pictures = {str(thing): picture(thing) for thing in [*things, *cards]}
    return {"parts": parts, "pictures": [pictures.get(part) for part in parts]}


def _suits_in(values: Iterable[object]) -> Iterator[Suit]:
    for value in values:
        if isinstance(value, Sentence):
            yield from _suits_in(value.values)
        elif isinstance(value, (Suit, SuitSign)):
            yield value if isinstance(value, Suit) else value.suit


def picture(thing: Card | Suit | SuitSign) -> tuple[str, object]:
    """What tells the script to draw a card, or a suit with or without a bid."""
    return "card" if isinstance(thing, Card) else "suit", thing
