"""Statements about a hand, such as that it has a run of three."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from trickengine.cards import Card, CardSet

_Things: TypeAlias = "Card | Statement | Iterable[Card | Statement]"


@attrs.frozen
class Statement:
    """That a hand has ``at_least`` so many of some ``cards``, and ``at_most`` so many.

    Every copy counts. ``&``, ``|`` and ``~`` mean and, or and not. They give a statement that has
    ``parts`` in place of cards, of which ``at_least`` so many are true.

    >>> may_call = Statement.any_of(CardSet("9H KH AH")) & Statement.none_of(Card("AH"))
    >>> may_call.is_true_of(CardSet("KH AS")), may_call.is_true_of(CardSet("KH AH"))
    (True, False)
    """

    cards: CardSet = attrs.field(factory=CardSet, converter=CardSet)
    at_least: int = attrs.field(default=0, kw_only=True)
    at_most: int | None = attrs.field(default=None, kw_only=True)
    parts: "tuple[Statement, ...]" = attrs.field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.parts and (self.cards or self.at_most is not None):
            raise ValueError("A statement with parts has neither cards nor at_most.")

    @staticmethod
    def any_of(*things: _Things) -> "Statement":
        """That a hand has one of these cards, or that one of these statements is true."""
        cards, parts = _sorted_out(things)
        if cards:
            parts.append(Statement(CardSet(set(cards)), at_least=1))
        return _joined(parts, every=False)

    @staticmethod
    def all_of(*things: _Things) -> "Statement":
        """That a hand has all these cards, and that all these statements are true."""
        cards, parts = _sorted_out(things)
        parts += [Statement(card, at_least=cards.count(card)) for card in sorted(set(cards))]
        return _joined(parts, every=True)

    @staticmethod
    def none_of(*things: _Things) -> "Statement":
        """That a hand has none of these cards, and that none of these statements is true."""
        return ~Statement.any_of(*things)

    def is_true_of(self, hand: CardSet) -> bool:
        """Whether a hand is as this says."""
        if self.parts:
            return sum(part.is_true_of(hand) for part in self.parts) >= self.at_least
        count = sum(card in self.cards for card in hand)
        return self.at_least <= count and (self.at_most is None or count <= self.at_most)

    def __and__(self, other: "Statement") -> "Statement":
        return Statement.all_of(self, other)

    def __or__(self, other: "Statement") -> "Statement":
        return Statement.any_of(self, other)

    def __invert__(self) -> "Statement":
        if self.parts:
            opposites = tuple(~part for part in self.parts)
            return Statement(at_least=len(opposites) - self.at_least + 1, parts=opposites)
        fewer = [Statement(self.cards, at_most=self.at_least - 1)] if self.at_least > 0 else []
        more = [] if self.at_most is None else [Statement(self.cards, at_least=self.at_most + 1)]
        return _joined(fewer + more, every=False)

    def __bool__(self) -> bool:
        raise TypeError("Join statements with &, | and ~, and test one with is_true_of(hand).")


def _sorted_out(things: Iterable[_Things]) -> tuple[list[Card], list[Statement]]:
    cards: list[Card] = []
    parts: list[Statement] = []
    for thing in things:
        for each in [thing] if isinstance(thing, (Card, Statement)) else thing:
            if isinstance(each, Card):
                cards.append(each)
            elif isinstance(each, Statement):
                parts.append(each)
            else:
                raise TypeError(f"A statement is made of cards and statements, not of {thing!r}.")
    return cards, parts


def _joined(parts: list[Statement], *, every: bool) -> Statement:
    """A long chain of one operator stays flat."""
    flat: list[Statement] = []
    for part in parts:
        is_alike = part.parts and part.at_least == (len(part.parts) if every else 1)
        flat += part.parts if is_alike else [part]
    if len(flat) == 1:
        return flat[0]
    return Statement(at_least=len(flat) if every else 1, parts=tuple(flat))


attrs.resolve_types(Statement)
