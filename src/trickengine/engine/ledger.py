"""The finished hands of a game, in a compact form."""

from __future__ import annotations

from typing import Final, final

from trickengine.engine.actions import Action
from trickengine.engine.values import HandResult


@final
class Page:
    """One finished hand: its actions, from the deal on, and what came of them."""

    __slots__ = ("actions", "hands_scored", "result", "scores", "seats")

    def __init__(
        self,
        scores: tuple[int, ...],
        hands_scored: int,
        seats: tuple[int | None, ...],
        actions: tuple[Action, ...],
        result: HandResult,
    ) -> None:
        self.scores: Final = scores
        self.hands_scored: Final = hands_scored
        self.seats: Final = seats
        self.actions: Final = actions
        self.result: Final = result


@final
class _Tree:
    __slots__ = ("newer", "older", "page", "size")

    def __init__(self, page: Page, newer: _Tree | None, older: _Tree | None, size: int) -> None:
        self.page: Final = page
        self.newer: Final = newer
        self.older: Final = older
        self.size: Final = size


@final
class Ledger:
    """A persistent stack of pages, as a skew binary list.

    Pushing and popping take constant time, as in a linked list. But the links run only log n
    deep, so freeing a long game cannot overflow the C stack.
    """

    __slots__ = ("_rest", "_tree", "size")

    def __init__(self, tree: _Tree | None = None, rest: Ledger | None = None) -> None:
        self._tree: Final = tree
        self._rest: Final = rest
        self.size: Final[int] = 0 if tree is None or rest is None else tree.size + rest.size

    def push(self, page: Page) -> Ledger:
        """This ledger with one more page."""
        first, rest = self._tree, self._rest
        if first is not None and rest is not None:
            second = rest._tree
            if second is not None and second.size == first.size:
                return Ledger(_Tree(page, first, second, 2 * first.size + 1), rest._rest)
        return Ledger(_Tree(page, None, None, 1), self)

    def pop(self) -> tuple[Page, Ledger]:
        """The newest page, and the ledger without it."""
        tree, rest = self._tree, self._rest
        if tree is None or rest is None:
            raise IndexError("The ledger is empty.")
        if tree.newer is not None:
            rest = Ledger(tree.newer, Ledger(tree.older, rest))
        return tree.page, rest

    def pages(self) -> list[Page]:
        """Every page, oldest first."""
        pages = []
        ledger = self
        while ledger.size:
            page, ledger = ledger.pop()
            pages.append(page)
        pages.reverse()
        return pages


EMPTY: Final = Ledger()
