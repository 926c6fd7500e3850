"""Finished tricks, as a table keeps them."""

from __future__ import annotations

from typing import Final, Protocol, final

from trickengine.cards.card import Card, Pack
from trickengine.cards.rows import cards_of
from trickengine.engine.values.trick import Trick


class Referee(Protocol):
    """What decided a trick, and so can say why."""

    def describe_trick(self, finished: FinishedTrick) -> Trick: ...


@final
class FinishedTrick:
    """Trick ``number``, from 1. Most are never looked at, so ``trick()`` is built on demand.

    ``led`` is the referee's own number for the suit led.
    """

    __slots__ = (
        "_referee",
        "_trick",
        "is_claimed",
        "led",
        "number",
        "pack",
        "row",
        "seats",
        "winner",
    )

    def __init__(
        self,
        referee: Referee,
        number: int,
        seats: tuple[int, ...],
        row: int,
        pack: Pack,
        led: int,
        winner: int,
        is_claimed: bool,
    ) -> None:
        self._referee: Final = referee
        self.number: Final = number
        self.seats: Final = seats
        self.row: Final = row
        self.pack: Final = pack
        self.led: Final = led
        self.winner: Final = winner
        self.is_claimed: Final = is_claimed
        self._trick: Trick | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards in the order of play."""
        return cards_of(self.row, self.pack)

    def trick(self) -> Trick:
        """The public form."""
        trick = self._trick
        if trick is None:
            trick = self._trick = self._referee.describe_trick(self)
        return trick
