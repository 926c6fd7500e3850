"""What the statements that were made of the hands ask of where the cards lie now.

A statement is about a hand as it was then. Its cards may since have been played, discarded or
given, so each is followed to the piles that it may have reached. All masks here are labelled.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import all_copies, bits_in, size_of
from trickengine.engine.values.statements import Statement

BROKEN = -1


class _Count(NamedTuple):
    """At least ``needed`` of these: each card ``held``, each card ``lacked``, and each part."""

    needed: int
    held: int = 0
    lacked: int = 0
    parts: tuple[_Count, ...] = ()


_TRUE, _FALSE = _Count(0), _Count(1)


def _count_of(statement: Statement, pack: int) -> _Count:
    if statement.parts:
        parts = tuple(_count_of(part, pack) for part in statement.parts)
        return _Count(statement.at_least, parts=parts)
    cards = all_copies(mask_of(statement.cards), pack)
    enough = _Count(statement.at_least, held=cards)
    if statement.at_most is None:
        return enough
    return _Count(2, parts=(enough, _Count(size_of(cards) - statement.at_most, lacked=cards)))


def _named(count: _Count) -> int:
    cards = count.held | count.lacked
    for part in count.parts:
        cards |= _named(part)
    return cards


def _left_of(count: _Count, held: int, lacked: int, placed: int) -> _Count:
    """What is still asked of the other cards, once some are ``placed``."""
    needed = count.needed - size_of(count.held & held) - size_of(count.lacked & lacked)
    parts = []
    for part in count.parts:
        left = _left_of(part, held, lacked, placed)
        if left is _TRUE:
            needed -= 1
            if needed <= 0:
                break
        elif left is not _FALSE:
            parts.append(left)
    if needed <= 0:
        return _TRUE
    held, lacked = count.held & ~placed, count.lacked & ~placed
    if needed > size_of(held | lacked) + len(parts):
        return _FALSE
    return _Count(needed, held, lacked, tuple(parts))


class Condition:
    """A statement about the hand in ``pile``, which was made after so many moves of the cards.

    For each pile, ``held`` has the cards that, if they lie there, may have been in that hand, and
    ``lacked`` those that may not have been. Only an exchange that went unseen puts a card in both.
    """

    def __init__(self, statement: Statement, pile: int, moves: int, pack: int) -> None:
        self.count = _left_of(_count_of(statement, pack), 0, 0, 0)
        self.cards = _named(self.count)
        self.pile = pile
        self.moves = moves
        self._held: dict[int, int] = {}
        self._lacked: dict[int, int] = {}

    def held(self, pile: int) -> int:
        """The named cards that may have been in the hand, if they now lie in a pile."""
        return self._held.get(pile, self.cards if pile == self.pile else 0)

    def lacked(self, pile: int) -> int:
        """Those that may have been elsewhere."""
        return self._lacked.get(pile, 0 if pile == self.pile else self.cards)

    def follow(self, source: int, target: int, may_move: int, may_stay: int) -> None:
        """Take in a later move, to a pile in which some cards ``may_stay`` from before."""
        self._held[target] = self.held(target) & may_stay | self.held(source) & may_move
        self._lacked[target] = self.lacked(target) & may_stay | self.lacked(source) & may_move

    def left_by(self, piles: Sequence[int], placed: int) -> _Count:
        """What is still asked once the ``placed`` cards lie in these piles."""
        held = lacked = 0
        for pile, cards in enumerate(piles):
            held |= cards & self.held(pile)
            lacked |= cards & self.lacked(pile)
        return _left_of(self.count, held, lacked, placed)

    def ruled_out(self) -> int:
        """The cards that the hand surely lacked."""
        alone = (bit for bit in bits_in(self.cards) if _left_of(self.count, bit, 0, bit) is _FALSE)
        return sum(alone)

    def is_in_doubt(self, piles: Sequence[int]) -> bool:
        """Whether these piles leave it open if some named card was in the hand."""
        return any(cards & self.held(pile) & self.lacked(pile) for pile, cards in enumerate(piles))

    def is_true_of(self, hand: int) -> bool:
        """Whether the statement is true of a hand."""
        return _left_of(self.count, hand, ~hand, -1) is _TRUE


def may_be_met(conditions: Sequence[Condition], piles: Sequence[int]) -> bool:
    """Whether each statement may have been true, if all the cards now lie in these piles."""
    return all(condition.left_by(piles, -1) is _TRUE for condition in conditions)


class Progress:
    """How far the conditions are met as cards are placed one by one, as a number for each stage.

    Placings that leave the same to be asked of the other cards reach the same stage, so that they
    can be counted together. A placing that no later card could save is ``BROKEN``.
    """

    def __init__(self, conditions: Sequence[Condition], fixed: Sequence[int], free: int) -> None:
        self._conditions = conditions
        self._stages: list[tuple[_Count, ...]] = []
        self._numbers: dict[tuple[_Count, ...], int] = {}
        self._steps: dict[tuple[int, int, int], int] = {}
        self._lefts: dict[tuple[_Count, int, int, int], _Count] = {}
        counts = tuple(condition.left_by(fixed, ~free) for condition in conditions)
        self.start = self._number(counts)
        self._named = [_named(count) for count in counts]
        # The free cards on which something still depends.
        self.cards = 0
        for cards in self._named:
            self.cards |= cards

    def bearing_of(self, pile: int, cards: int) -> tuple[int, ...]:
        """What it would mean if these cards lay in a pile. Piles that agree in it are alike."""
        return tuple(
            each & named & cards
            for condition, named in zip(self._conditions, self._named, strict=True)
            for each in (condition.held(pile), condition.lacked(pile))
        )

    def after(self, stage: int, bit: int, pile: int) -> int:
        """The stage once a card is put in a pile."""
        later = self._steps.get((stage, bit, pile))
        if later is None:
            counts = tuple(
                self._left(count, bit & condition.held(pile), bit & condition.lacked(pile), bit)
                for condition, count in zip(self._conditions, self._stages[stage], strict=True)
            )
            later = self._steps[stage, bit, pile] = self._number(counts)
        return later

    def _left(self, count: _Count, held: int, lacked: int, bit: int) -> _Count:
        step = (count, held, lacked, bit)
        if step not in self._lefts:
            self._lefts[step] = _left_of(*step)
        return self._lefts[step]

    def _number(self, counts: tuple[_Count, ...]) -> int:
        if _FALSE in counts:
            return BROKEN
        number = self._numbers.setdefault(counts, len(self._stages))
        if number == len(self._stages):
            self._stages.append(counts)
        return number
