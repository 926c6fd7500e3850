"""The finished hands of a game, in a compact form."""

from __future__ import annotations

from typing import Any, Final, final

from trickengine.engine.hand.table import Table
from trickengine.engine.values.actions import Action
from trickengine.engine.values.hand_result import HandResult


@final
class FinishedHand:
    """How the match stood at a deal, the actions from that deal to the next, and their results.

    Rulings made before the first deal are kept as a hand with no deal.
    """

    __slots__ = ("actions", "carried", "dealer", "hands_scored", "results", "scores", "seats")

    def __init__(
        self,
        table: Table,
        carried: Any,
        seats: tuple[int | None, ...],
        actions: tuple[Action, ...],
        results: tuple[HandResult, ...],
    ) -> None:
        self.dealer: Final = table.dealer
        self.scores: Final = table.scores
        self.hands_scored: Final = table.hands_scored
        self.carried: Final = carried
        self.seats: Final = seats
        self.actions: Final = actions
        self.results: Final = results


@final
class _Tree:
    __slots__ = ("hand", "newer", "older", "size")

    def __init__(
        self, hand: FinishedHand, newer: _Tree | None, older: _Tree | None, size: int
    ) -> None:
        self.hand: Final = hand
        self.newer: Final = newer
        self.older: Final = older
        self.size: Final = size


@final
class FinishedHands:
    """A persistent stack of hands, as a skew binary list.

    Pushing and popping take constant time, as in a linked list. But the links run only log n
    deep, so freeing a long game cannot overflow the C stack.
    """

    __slots__ = ("_rest", "_tree", "size")

    def __init__(self, tree: _Tree | None = None, rest: FinishedHands | None = None) -> None:
        self._tree: Final = tree
        self._rest: Final = rest
        self.size: Final[int] = 0 if tree is None or rest is None else tree.size + rest.size

    def push(self, hand: FinishedHand) -> FinishedHands:
        """This stack with one more hand."""
        first, rest = self._tree, self._rest
        if first is not None and rest is not None:
            second = rest._tree
            if second is not None and second.size == first.size:
                return FinishedHands(_Tree(hand, first, second, 2 * first.size + 1), rest._rest)
        return FinishedHands(_Tree(hand, None, None, 1), self)

    def pop(self) -> tuple[FinishedHand, FinishedHands]:
        """The newest hand, and the stack without it."""
        tree, rest = self._tree, self._rest
        if tree is None or rest is None:
            raise IndexError("No hand is finished.")
        if tree.newer is not None:
            rest = FinishedHands(tree.newer, FinishedHands(tree.older, rest))
        return tree.hand, rest

    def in_order(self) -> list[FinishedHand]:
        """Every hand, oldest first."""
        hands = []
        stack = self
        while stack.size:
            hand, stack = stack.pop()
            hands.append(hand)
        hands.reverse()
        return hands


NONE_YET: Final = FinishedHands()
