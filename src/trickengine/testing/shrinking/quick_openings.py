"""The quickest way from a deal to tricks that are played under the same ranking."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from trickengine.cards import CardSet
from trickengine.engine import Action, State
from trickengine.engine.hand.phase import table_of
from trickengine.engine.match.state import action_of, phase_of
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.fitting.demands import in_order
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.generators.deal_layout import DealRequest
from trickengine.testing.generators.replays import actions_for
from trickengine.testing.shrinking.hand_parts import HandParts, Move, is_in_play

# Where a turned card says what may be trump, this many deals all but surely turn up each suit.
_MOST_SHUFFLES = 30


def quick_opening(hand: HandParts, allowed: list[int] | None, *, alone: bool) -> HandParts | None:
    """The same tricks after one bid, the lowest that will do, if that opening is no longer.

    With ``alone`` it is the highest bid, and must make more seats sit out. Otherwise as many do.
    ``allowed`` is what the deal must meet, as in a ``DealRequest``.
    """
    if not is_in_play(hand.opened):
        return None
    ranking, out = _ranking(hand.opened), len(hand.opened.sitting_out)
    for dealt in _deals(hand, allowed):
        lead_in = _moves(dealt.after, hand.opening, len(hand.opening), passes=False)
        state = (dealt, *lead_in)[-1].after
        if PASS not in state.legal_actions():
            return None
        bids = [action for action in state.legal_actions() if action != PASS]
        for bid in bids[-1:] if alone else bids:
            spoken = Move(state, state.apply(bid))
            most = len(hand.opening) - len(lead_in) - 1
            moves = [*lead_in, spoken, *_moves(spoken.after, hand.opening, most, passes=True)]
            end = moves[-1].after
            if not is_in_play(end):
                continue
            more_out = len(end.sitting_out) - out
            if (more_out > 0 if alone else more_out == 0) and _ranking(end) == ranking:
                opening = _with_fixed(moves, hand.opening)
                return None if opening is None else HandParts(dealt, tuple(opening), hand.tricks)
    return None


def first_sparing(actions: Sequence[Action], needed: CardSet) -> Action:
    """The first of these actions that names no card that is needed later, or else the first."""
    return next((each for each in actions if needed.isdisjoint(cards_named(each))), actions[0])


def _deals(hand: HandParts, allowed: list[int] | None) -> Iterator[Move]:
    yield hand.dealt
    if not table_of(phase_of(hand.dealt.after)).turned:
        return
    before, order, rng = hand.dealt.before, in_order(hand.deal), Random(0)
    layout = DealRequest(before.rules, before.hands_scored)
    layout.allowed = allowed or layout.allowed
    for _ in range(_MOST_SHUFFLES):
        # Only the undealt cards need to change, and the hands may matter to the failure.
        one, other = len(order) - len(hand.deal.undealt), rng.randrange(len(order))
        cards = list(order)
        if one < len(cards):
            cards[one], cards[other] = cards[other], cards[one]
        layout.shuffle(cards, rng)
        yield Move(before, before.apply(layout.deal()))


def _moves(state: State, model: Sequence[Move], most: int, *, passes: bool) -> list[Move]:
    """Choose as the model did where that is legal. A chance to pass is taken, or ends the list."""
    moves: list[Move] = []
    unused = list(model)
    while len(moves) < most and state.turn is not None and not is_in_play(state):
        legal = actions_for(state, state.turn)
        if PASS in legal and not passes:
            break
        alike = [m for m in unused if m.before.phase == state.phase and m.action in legal]
        action = PASS if PASS in legal else alike[0].action if alike else legal[0]
        if alike and action != PASS:
            unused.remove(alike[0])
        moves.append(Move(state, state.apply(action)))
        state = moves[-1].after
    return moves


def _with_fixed(moves: list[Move], model: Sequence[Move]) -> list[Move] | None:
    """The moves with the model's fixed ones marked, or ``None`` if any of those is missing."""
    fixed = [move.action for move in model if move.is_fixed]
    marked = []
    for move in moves:
        is_fixed = fixed[:1] == [action_of(move.after)]
        marked.append(Move(move.before, move.after, is_fixed))
        fixed = fixed[is_fixed:]
    return None if fixed else marked


def _ranking(state: State) -> object:
    phase = phase_of(state)
    if not isinstance(phase, TrickPlay):
        return state.trump
    ranking = phase.kernel.rules.ranking
    return state.trump, ranking.trumps, ranking.sort(state.rules.pack)
