"""The places where cards lie."""

from typing import Literal

import attrs


@attrs.frozen
class Pile:
    """A place where cards lie.

    ``hand`` and ``aside`` belong to a seat; the second holds what it has discarded or is about to
    pass. ``undealt`` is the rest of the pack, and ``turned`` what was turned up from it.
    """

    kind: Literal["hand", "aside", "undealt", "turned"]
    seat: int | None = None
