"""How states and views show themselves: the engine's one import against the layers."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View
    from trickengine.engine.match.state import State


def draw(subject: State | View, *, html: bool) -> str:
    """The table as text, or as HTML for a notebook."""
    from trickengine.render import draw_html, draw_text

    return draw_html(subject) if html else draw_text(subject)


def summary(subject: State | View, label: str) -> str:
    """A short ``repr`` that holds no secret."""
    turn = "" if subject.turn is None else f", seat {subject.turn} to act"
    scores = " ".join(map(str, subject.scores))
    return f"<{type(subject.rules).__name__} {label}: {subject.phase}{turn}, scores {scores}>"
