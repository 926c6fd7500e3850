"""Choosing trump: a bid of a number and a strain, and a phase that names trump."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

import attrs
from typing_extensions import Self

from trickengine.cards import Suit
from trickengine.engine.errors import NotationError
from trickengine.engine.hand.phase import Phase
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.action_fields import fields_of, read_printed
from trickengine.engine.values.actions import Action
from trickengine.engine.values.sentences import Sentence

_NO_TRUMP = "NT"


@attrs.frozen
class SuitBid(Action):
    """A bid of a ``number`` in a ``suit``, or in no trump: ``bid 7H``, ``bid 7NT``.

    A subclass rules no trump out by the type ``suit: Suit``. Each ``bool`` field that it adds is
    one more strain with no trump suit, so ``low`` gives ``bid 7LOW``. ``form`` is the sentence
    that refuses other text.

    >>> print(*SuitBid.ladder([6, 7], [Suit.HEARTS, None]), sep=", ")
    bid 6H, bid 6NT, bid 7H, bid 7NT
    """

    verb = "bid"
    form: ClassVar[str] = "A bid is a number and a suit, as in 'bid 7H'."
    number: int
    suit: Suit | None

    @classmethod
    def ladder(cls, numbers: Iterable[int], suits: Iterable[Suit | None]) -> tuple[Self, ...]:
        """Every bid, lowest first, for an ``Auction``: by number, and then by suit."""
        strains = list(suits)
        return tuple(cls(number, suit) for number in numbers for suit in strains)

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        match = re.fullmatch(r"([0-9]{1,4}) ?([^\s0-9]+)", " ".join(words))
        if not match:
            raise NotationError(cls.form)
        number, word = int(match[1]), match[2]
        _, suit, *flags = fields_of(cls)
        chosen = {flag.alias: True for flag in flags if flag.name.upper() == word}
        has_no_suit = chosen or (suit.is_optional and word == _NO_TRUMP)
        return cls(number, None if has_no_suit else read_printed(Suit, word), **chosen)

    def describe(self) -> str:
        return Sentence("bids {} in {}", self.number, self.suit or self._flag() or "no trump")

    def _flag(self) -> str:
        return next((f.name for f in fields_of(type(self))[2:] if getattr(self, f.name)), "")

    def __str__(self) -> str:
        return f"{self.verb} {self.number}{self.suit or self._flag().upper() or _NO_TRUMP}"


@attrs.frozen
class NameTrump(Action):
    """Name the trump suit, or none: ``trump H``, ``trump NT``."""

    verb = "trump"
    suit: Suit | None

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        if len(words) != 1:
            raise NotationError(f"'{cls.verb}' must be followed by a suit, or by {_NO_TRUMP}.")
        return cls(None if words[0] == _NO_TRUMP else read_printed(Suit, words[0]))

    def describe(self) -> str:
        return Sentence("makes {} trump", self.suit) if self.suit else "chooses no trump"

    def __str__(self) -> str:
        return f"{self.verb} {self.suit or _NO_TRUMP}"


class NamingTrump(Phase[R_co, F, NameTrump]):
    """A seat makes one of ``suits`` trump, and ``then(table)`` follows. ``None`` is no trump."""

    name: ClassVar[str] = "naming_trump"

    def __init__(
        self,
        table: Table[R_co, F],
        seat: int,
        suits: Iterable[Suit | None],
        then: Callable[[Table[R_co, F]], Phase[R_co, F]],
    ) -> None:
        super().__init__(table, seat, [NameTrump(suit) for suit in suits])
        self._then = then

    def after(self, action: NameTrump) -> Phase[R_co, F]:
        return self._then(self.table.with_trump(action.suit))
