"""Refusals: why an action is not allowed, as a code, a sentence and data."""

from __future__ import annotations

from typing import Final, final

from trickengine._native import mypyc_attr
from trickengine.cards import CardSet, Suit
from trickengine.engine.errors import IllegalActionError, listed


@final
@mypyc_attr(free_list_len=1)
class Refusal:
    """The rule that forbids an action. It is cheap to make, as it is worded only when raised.

    ``sentence`` names its ``details`` in braces. A suit then reads ``hearts``, and a set of cards
    or a tuple ``9C, TC or JC``. The seat that tried reads all of it, so it may hold no secret.

    >>> print(Refusal("turned_down", "{suit} were turned down.", suit=Suit.CLUBS).error())
    Clubs were turned down.
    """

    __slots__ = ("code", "details", "sentence")

    def __init__(self, code: str, sentence: str, **details: object) -> None:
        self.code: Final = code
        self.sentence: Final = sentence
        self.details: Final[dict[str, object]] = details

    def error(self) -> IllegalActionError:
        """The error to raise."""
        text = self.sentence
        if self.details:
            text = text.format(**{name: _words(value) for name, value in self.details.items()})
        return IllegalActionError(self.code, text[:1].upper() + text[1:], self.details)


def invalid_deal(reason: str, sentence: str, **details: object) -> IllegalActionError:
    """The refusal of a deal."""
    return Refusal("invalid_deal", sentence, reason=reason, **details).error()


def _words(value: object) -> object:
    if isinstance(value, Suit):
        return value.plural
    if isinstance(value, (CardSet, tuple)):
        return listed(value, "or") if value else "nothing"
    return value
