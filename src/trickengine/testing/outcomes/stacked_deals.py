"""The same hand so far, from a deal that gives some seats better cards."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from random import Random

from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import mask_of
from trickengine.engine import Deal, State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.match.state import redo
from trickengine.engine.values.actions import cards_named
from trickengine.fitting.demands import deal_from, in_order
from trickengine.testing.generators.deal_layout import DealRequest
from trickengine.testing.generators.replays import Entry, hand_so_far, is_dealt

Swap = tuple[int, int]


def stacked(
    state: State,
    takers: Collection[int],
    strength: dict[Card, int],
    asked: DealRequest,
    rng: Random,
) -> State:
    """This state, with some of the takers' weak cards dealt in exchange for others' strong ones.

    The actions stay as they are, and a game's first deal still meets what was ``asked``.
    """
    dealt, *later = hand_so_far(state)
    before = dealt.previous
    assert before is not None
    history = [step.last_action for step in later if step.last_action is not None]
    layout = _layout_of(dealt.action, before, None if is_dealt(before) else asked, rng)
    named = CardSet({card for _, action in history for card in cards_named(action)})
    swaps = list(_swaps(layout, state.rules.players, takers, strength, named, rng))
    swaps = rng.sample(swaps, max(rng.randint(0, len(swaps)), rng.randint(0, len(swaps))))
    if not swaps:
        return state
    if (found := _replayed(before, layout, swaps, history)) is not None:
        return found
    # Some exchange makes an action illegal, as by filling a suit that a seat has failed to follow.
    kept: list[Swap] = []
    for swap in swaps:
        if (found := _replayed(before, layout, [*kept, swap], history)) is not None:
            kept, state = [*kept, swap], found
    return state


def _layout_of(deal: Deal, before: State, asked: DealRequest | None, rng: Random) -> DealRequest:
    """A deal, with each hand in an order that fits what was asked of its positions."""
    layout = DealRequest(before.rules, before.sizes_to_deal)
    layout.cards = in_order(deal)
    if asked is not None:
        layout.allowed = list(asked.allowed)
        for seat, hand in enumerate(deal.hands):
            layout.forbid(layout.hand(seat), ~mask_of(hand))
        for position in range(sum(map(len, deal.hands)), len(layout.cards)):
            layout.forbid([position], ~layout.cards[position].bit)
        layout.settle(rng)
        layout.allowed = list(asked.allowed)
    return layout


def _swaps(
    layout: DealRequest,
    players: int,
    takers: Collection[int],
    strength: dict[Card, int],
    named: CardSet,
    rng: Random,
) -> Iterator[Swap]:
    """Pairs of positions: the takers' weakest card with the others' strongest, and so on."""
    cards, allowed = layout.cards, layout.allowed
    free = [(p, s) for s in range(players) for p in layout.hand(s) if cards[p] not in named]
    rng.shuffle(free)
    free.sort(key=lambda place: strength[cards[place[0]]])
    theirs = [position for position, seat in reversed(free) if seat not in takers]
    for ours in [position for position, seat in free if seat in takers]:
        for other in theirs:
            if strength[cards[other]] <= strength[cards[ours]]:
                break
            if allowed[ours] & cards[other].bit and allowed[other] & cards[ours].bit:
                theirs.remove(other)
                yield ours, other
                break


def _replayed(
    before: State, layout: DealRequest, swaps: list[Swap], history: list[Entry]
) -> State | None:
    cards = list(layout.cards)
    for one, other in swaps:
        cards[one], cards[other] = cards[other], cards[one]
    try:
        state = before.apply(deal_from(cards, before.sizes_to_deal))
        for seat, action in history:
            state = redo(state, seat, action)
    except IllegalActionError:
        return None
    return state
