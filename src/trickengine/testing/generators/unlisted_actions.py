"""Actions to try on a state, found from a game's notation and not from its refusals."""

from __future__ import annotations

import functools
from itertools import combinations, islice
from random import Random

from trickengine.cards import CardSet
from trickengine.cards.cardset import from_mask
from trickengine.engine import Action, Deal, End, State
from trickengine.engine.hand.phase import is_jump_bid
from trickengine.engine.values.action_fields import fields_of
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.notation import Vocabulary, vocabulary
from trickengine.fitting.demands import deal_from
from trickengine.testing.generators.replays import card_owner
from trickengine.testing.generators.wildcards import parsed

_NUMBERS = range(23)
_MOST_SETS = 12


def unlisted_actions(state: State) -> list[list[Action]]:
    """Well-formed actions that the state must refuse, in groups, nearest to legal first.

    The groups are: a verb on offer with the seat's own cards or none; such a verb with other
    cards; any other verb; and deals. Empty ones are left out, and so is ``end``.
    """
    legal = state.legal_actions()
    hand = CardSet() if state.turn is None else state.hand(card_owner(state, state.turn))
    verbs = {action.verb for action in legal}
    words = vocabulary(type(state.rules))
    known = {
        **_spellings(words, state.rules.pack),
        **_with_cards_of(words, hand),
        **_offered(state),
    }
    for action in legal:
        known.pop(action, None)
    groups: list[list[Action]] = [[], [], []]
    for action, named in known.items():
        if is_jump_bid(state.current_phase, action):
            continue
        groups[2 if action.verb not in verbs else 0 if named <= hand else 1].append(action)
    return [group for group in (*groups, _bad_deals(state)) if group]


def some_unlisted(
    state: State, rng: Random, most: int | None, naming: CardSet | None = None
) -> list[Action]:
    """At most this many from each group of unlisted actions, or all of them.

    On top of those comes one for each card of ``naming``, where some action names just that card.
    """
    groups = [rng.sample(group, len(group)) for group in unlisted_actions(state)]
    some = [action for group in groups for action in group[:most]]
    if most is None or not naming:
        return some
    for_card: dict[CardSet, Action] = {}
    for action in [action for group in groups for action in group if not isinstance(action, Deal)]:
        if len(named := cards_named(action)) == 1 and named <= naming:
            for_card.setdefault(named, action)
    return some + list(for_card.values())


@functools.lru_cache(maxsize=16)
def _spellings(words: Vocabulary, pack: CardSet) -> dict[Action, CardSet]:
    """Each verb with each of the usual endings that it can be read with."""
    jokers = from_mask(pack.origin.jokers, pack.origin)
    suits = [*map(str, pack.origin.suits), "NT"]
    endings = ["", *suits, *map(str, pack | jokers), *map(str, _NUMBERS)]
    endings += [f"{number}{suit}" for number in _NUMBERS for suit in suits]
    leads = [*jokers, *[card for card in pack if card.suit][-1:]]
    endings += [f"{card} {suit}" for card in leads for suit in pack.origin.suits]
    return _readable(words, endings)


def _with_cards_of(words: Vocabulary, hand: CardSet) -> dict[Action, CardSet]:
    sets = [cards for size in (2, 3) for cards in islice(combinations(hand, size), _MOST_SETS)]
    return _readable(words, [str(CardSet(cards)) for cards in sets], CardSet)


def _readable(
    words: Vocabulary, endings: list[str], needs: type | None = None
) -> dict[Action, CardSet]:
    actions: dict[Action, CardSet] = {}
    for verb, kind in words.verbs.items():
        fields = fields_of(kind)
        if kind in (Deal, End) or (needs and all(field.kind is not needs for field in fields)):
            continue
        flags = ["", *[field.name for field in fields if field.kind is bool]]
        own = [field.spell(each, is_last=True) for field in fields for each in field.choices]
        for text in (f"{verb} {end} {flag}" for end in endings + own for flag in flags + own):
            action = parsed(words, text)
            if action is not None:
                actions[action] = cards_named(action)
    return actions


def _offered(state: State) -> dict[Action, CardSet]:
    """What was legal a moment ago, which covers any notation that the endings miss."""
    before = state.previous if state.step and not isinstance(state.action, Deal) else None
    actions = () if before is None else before.legal_actions()
    return {a: cards_named(a) for a in actions if not isinstance(a, Deal | End)}


def _bad_deals(state: State) -> list[Action]:
    rules = state.rules
    if state.turn is not None or state.is_over:
        size = len(rules.pack) // rules.players
        return [deal_from(list(rules.pack), [size] * rules.players)]
    deal = state.legal_actions()[0]
    # A seat may be dealt nothing. Out of order, the hands make no better a deal.
    first, second, *others = sorted(deal.hands, key=lambda hand: not hand)
    card = min(first)
    dropped = [each for each in second if each != card][:1] or second
    return [
        Deal((first - card, second | card, *others), deal.undealt),
        Deal((first, second - dropped | card, *others), deal.undealt),
        Deal((second, *others), deal.undealt),
    ]
