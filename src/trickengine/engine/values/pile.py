"""The places where cards lie."""

from typing import Literal

import attrs


@attrs.frozen
class Pile:
    """A place where cards lie.

    ``hand`` and ``aside`` belong to a seat; the second holds what it has discarded or is about to
    pass. So do ``won``, its winnings, and ``trick``, a card that it has played face down to the
    trick under way. ``undealt`` is the rest of the pack, and ``turned`` what was turned up from it.
    """

    kind: Literal["hand", "aside", "undealt", "turned", "won", "trick"]
    seat: int | None = None
