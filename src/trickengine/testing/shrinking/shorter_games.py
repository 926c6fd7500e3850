"""A game with some of its parts cut, and the rest made legal again."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from trickengine.engine import State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.values.actions import PASS
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import actions_for, after, path_to
from trickengine.testing.shrinking.cuts import Cut, Part, cut_of
from trickengine.testing.shrinking.hand_parts import HandParts, Move, hands_of, is_in_play
from trickengine.testing.shrinking.quick_openings import quick_opening
from trickengine.testing.shrinking.redealing import redealt, rotated


class Shortener:
    """Cuts parts from the game that led to ``state``.

    The actions of the ``fixed`` steps stay, and the first deal goes on meeting ``allowed``, as in
    a ``DealRequest``. ``plain_start`` is the start that a cut may put in place of the game's own.
    """

    def __init__(
        self,
        state: State,
        plain_start: State,
        fixed: Collection[int] = (),
        allowed: list[int] | None = None,
    ) -> None:
        self._state = state
        self._plain_start = plain_start
        self._fixed = fixed
        self._allowed = allowed
        self._quick: dict[tuple[int, bool], HandParts | None] = {}
        self._played: dict[object, State | None] = {}

    @cached_property
    def _path(self) -> list[State]:
        return path_to(self._state)

    @cached_property
    def _parts(self) -> tuple[list[Move], list[HandParts]]:
        return hands_of(self._path, self._fixed)

    def without(self, cuts: Collection[Cut]) -> State | None:
        """The game without these parts, or ``None`` if the rest cannot be played."""
        rulings, hands = self._parts
        start = self._plain_start if Cut("start") in cuts else self._path[0]
        state: State | None = after(start, [(move.seat, move.action) for move in rulings])
        for number, hand in enumerate(hands):
            cut = Cut("hand") if hand is hands[-1] else cut_of("hand", number, earlier=True)
            if cut in cuts and not hand.dealt.is_fixed:
                continue
            assert state is not None
            *_, state = quickest_hand(state) if state.turn is not None else [state]
            if state.is_over:
                break
            if (state := self._cut_hand(state, number, cuts)) is None:
                break
        return state

    def _cut_hand(self, before: State, number: int, cuts: Collection[Cut]) -> State | None:
        hands = self._parts[1]
        hand, allowed = hands[number], None if number else self._allowed

        def is_cut(part: Part, index: int = 0, moves: Sequence[Move] = ()) -> bool:
            cut = cut_of(part, index, earlier=hand is not hands[-1])
            return cut in cuts and not any(move.is_fixed for move in moves)

        tricks = [list(trick) for trick in hand.tricks]
        if tricks and (under_way := tricks[-1][-1].after.trick) and under_way.cards:
            ends = [at for at in range(len(tricks[-1])) if is_cut("card", at, tricks[-1][at:])]
            tricks[-1] = tricks[-1][: min(ends, default=None)]
        stops = is_cut("play", 0, [move for trick in tricks for move in trick])
        tricks = [t for n, t in enumerate(tricks) if t and not (stops or is_cut("trick", n, t))]

        quick = self._quick_opening(number, alone=True) if is_cut("seats") else None
        if quick is None and is_cut("auction"):
            quick = self._quick_opening(number, alone=False)
        if quick is None:
            opening = [m for n, m in enumerate(hand.opening) if not is_cut("action", n, [m])]
        else:
            last = max([0, *[n for n, move in enumerate(quick.opening) if move.is_fixed]])
            opening = list(quick.opening[: last + 1] if stops else quick.opening)

        parts = HandParts((quick or hand).dealt, tuple(opening), tuple(map(tuple, tricks)))
        # Many cuts are of parts that this hand does not have.
        key = (before, parts, stops)
        if key not in self._played:
            state = _replayed(before, parts, allowed) if parts.opening == hand.opening else None
            goes_on = not stops and _goes_on(hand)
            self._played[key] = state or redealt(before, parts, allowed, to_the_tricks=goes_on)
        return self._played[key]

    def _quick_opening(self, number: int, *, alone: bool) -> HandParts | None:
        if (number, alone) not in self._quick:
            hand, allowed = self._parts[1][number], None if number else self._allowed
            self._quick[number, alone] = quick_opening(hand, allowed, alone=alone)
        return self._quick[number, alone]


def quickest_hand(state: State) -> Iterator[State]:
    """Each state to the end of the hand, or of the next: one low bid, and the first legal cards."""
    yield state
    if state.phase == "dealing":
        yield (state := state.apply(Player(0).deal(state)))
    has_bid = False
    for _ in range(MOST_ACTIONS):
        if state.turn is None:
            return
        legal = actions_for(state, state.turn)
        action = legal[0]
        if PASS in legal:
            action = PASS if has_bid else next((each for each in legal if each != PASS), PASS)
            has_bid = True
        yield (state := state.apply(action))


def _goes_on(hand: HandParts) -> bool:
    """Whether the opening was finished."""
    return is_in_play(hand.opened) or hand.opened.turn is None


def _replayed(before: State, hand: HandParts, allowed: list[int] | None) -> State | None:
    """The state after these parts, if they are legal with the cards as they were."""
    shift, players = before.dealer - hand.dealt.before.dealer, before.rules.players
    moves = [*hand.opening, *[move for trick in hand.tricks for move in trick]]
    history = [(None if m.seat is None else (m.seat + shift) % players, m.action) for m in moves]
    if not (shift and allowed):
        with suppress(IllegalActionError):
            return after(before.apply(rotated(hand.deal, shift)), history)
    return None
