"""A game, with what people wrote about it."""

from collections.abc import Mapping
from typing import Any

import attrs

from trickengine.cards import CardSet
from trickengine.engine import Action, State


@attrs.frozen
class Note:
    """A remark on the action that brought the game to ``step``; at step 0, on the whole game."""

    step: int
    text: str


@attrs.frozen
class Line:
    """An alternative line: keep ``step`` actions of the game, then play ``actions`` instead.

    The steps of its ``notes`` count on from there, as they would on a state.
    """

    step: int
    actions: tuple[Action, ...]
    notes: tuple[Note, ...] = ()


@attrs.frozen
class Record:
    """A state with its players, title, notes, alternative lines and assumed cards.

    ``assumed`` maps the step of a deal (``state.step`` just after it) to the cards of that deal
    that the source never placed. They were filled in to make the play legal, and are not facts.
    ``warnings`` tells what was odd about the source.
    """

    state: State
    players: tuple[str, ...] = ()
    title: str = ""
    notes: tuple[Note, ...] = ()
    lines: tuple[Line, ...] = ()
    assumed: Mapping[int, CardSet] = attrs.field(factory=dict, hash=False)
    metadata: Mapping[str, Any] = attrs.field(factory=dict, hash=False)
    warnings: tuple[str, ...] = attrs.field(default=(), eq=False)
