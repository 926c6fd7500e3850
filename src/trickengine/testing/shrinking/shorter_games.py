"""A game with some of its parts cut, and the rest made legal again."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import takewhile

from trickengine.engine import Deal, State
from trickengine.engine.hand.phase import table_of
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.fitting.demands import deal_from, in_order
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import actions_for, after, path_to
from trickengine.testing.shrinking.cuts import Cut, Part, cut_of
from trickengine.testing.shrinking.hand_scripts import (
    HandScript,
    Scripted,
    is_in_play,
    refitted,
    script_of,
)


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
        # Many cuts are of parts that a hand does not have, and so come to the same script.
        self._refitted = cache(self._refit)
        self._quick_opening = cache(self._find_quick_opening)

    @cached_property
    def _runs(self) -> list[list[State]]:
        """The states before the first deal, and then those of each hand."""
        runs: list[list[State]] = [[]]
        for state in path_to(self._state):
            if isinstance(state.action, Deal):
                runs.append([])
            runs[-1].append(state)
        return runs

    @cached_property
    def _hands(self) -> list[HandScript]:
        return [script_of(hand, self._fixed) for hand in self._runs[1:]]

    def without(self, cuts: Collection[Cut]) -> State | None:
        """The game without these parts, or ``None`` if the rest cannot be played."""
        start = self._plain_start if Cut("start") in cuts else self._runs[0][0]
        state = after(start, self._runs[0][-1].history)
        for number, hand in enumerate(self._hands):
            cut = Cut("hand") if hand is self._hands[-1] else cut_of("hand", number, earlier=True)
            if cut in cuts and hand.dealt.step not in self._fixed:
                continue
            *_, state = quickest_hand(state) if state.turn is not None else [state]
            if state.is_over:
                break
            shorter = self._refitted(state, self._cut(number, cuts), number)
            if shorter is None:
                return None
            state = shorter
        return state

    def _cut(self, number: int, cuts: Collection[Cut]) -> HandScript:
        hand, end = self._hands[number], self._runs[number + 1][-1]

        def is_cut(part: Part, index: int = 0, moves: Sequence[Scripted] = ()) -> bool:
            cut = cut_of(part, index, earlier=hand is not self._hands[-1])
            return cut in cuts and not any(move.is_fixed for move in moves)

        tricks = list(hand.tricks)
        if tricks and end.trick and end.trick.cards:
            ends = [at for at in range(len(tricks[-1])) if is_cut("card", at, tricks[-1][at:])]
            tricks[-1] = tricks[-1][: min(ends, default=None)]
        stops = is_cut("play", 0, [move for trick in tricks for move in trick])
        tricks = [t for n, t in enumerate(tricks) if t and not (stops or is_cut("trick", n, t))]

        quick = self._quick_opening(number, alone=True) if is_cut("seats") else None
        if quick is None and is_cut("auction"):
            quick = self._quick_opening(number, alone=False)
        if quick is None:
            opening = tuple(m for n, m in enumerate(hand.opening) if not is_cut("action", n, [m]))
        else:
            last = max([0, *[n for n, move in enumerate(quick.opening) if move.is_fixed]])
            opening = quick.opening[: last + 1] if stops else quick.opening
        return HandScript((quick or hand).dealt, opening, tuple(tricks), hand.goes_on and not stops)

    def _refit(self, before: State, script: HandScript, number: int) -> State | None:
        if script == self._hands[number] and before == self._runs[number][-1]:
            return self._runs[number + 1][-1]
        return refitted(before, script, None if number else self._allowed)

    def _find_quick_opening(self, number: int, *, alone: bool) -> HandScript | None:
        """One bid, the lowest that ranks the cards alike, if that opening is no longer.

        With ``alone`` it is the highest bid, and more seats must sit out. Otherwise as many do.
        """
        hand, states, before = self._hands[number], self._runs[number + 1], self._runs[number][-1]
        opened = states[len(hand.opening)]
        first = len(list(takewhile(lambda move: not move.is_call, hand.opening)))
        calls = [move for move in hand.opening if move.is_call]
        if not (calls and is_in_play(opened)) or any(move.is_fixed for move in calls):
            return None
        rest = [move for move in hand.opening[first:] if not move.is_call]
        bids = [bid for bid in actions_for(states[first], calls[0].seat) if bid != PASS]
        for dealt in _with_trump_turned(before, hand, opened):
            for bid in bids[-1:] if alone else bids:
                opening = (*hand.opening[:first], Scripted(calls[0].seat, bid), *rest)
                script = HandScript(dealt, opening, (), True)
                end = self._refitted(before, script, number)
                if end is not None and is_in_play(end) and _ranking(end) == _ranking(opened):
                    more_out = len(end.sitting_out) - len(opened.sitting_out)
                    if (more_out > 0 if alone else more_out == 0) and end.step <= opened.step:
                        return script
        return None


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


def _with_trump_turned(before: State, hand: HandScript, opened: State) -> Iterator[State]:
    """The hand's deal; then, where a card is turned up, the deal that turns up the trump suit."""
    yield hand.dealt
    deal = hand.dealt.action
    cards, top = in_order(deal), -len(deal.undealt)
    played = [card for trick in hand.tricks for move in trick for card in cards_named(move.action)]
    trumps = [card for card in cards if card.suit == opened.trump]
    if trumps and table_of(hand.dealt.current_phase).turned:
        # The card that was played earliest, if any was, is the likeliest to be cut.
        spare = min(trumps, key=lambda card: played.index(card) if card in played else -1)
        other = cards.index(spare)
        cards[top], cards[other] = cards[other], cards[top]
        yield before.apply(deal_from(cards, map(len, deal.hands)))


def _ranking(state: State) -> object:
    phase = state.current_phase
    if not isinstance(phase, TrickPlay):
        return state.trump
    ranking = phase.kernel.rules.ranking
    return state.trump, ranking.trumps, ranking.sort(state.rules.pack)
