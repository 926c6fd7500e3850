"""States and views, drawn for ``print`` and for a notebook."""

from html import escape

from trickengine.cards import Card
from trickengine.engine import GameOver, Ruled, State, View
from trickengine.engine.display.faces import face_of
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import listed
from trickengine.render.resources import asset
from trickengine.render.scene import Hand, Scene, game_name, is_dealt, scene_of, spell
from trickengine.render.standing import SeatRow, seat_rows, sides_in_words, trump_in_words
from trickengine.render.wording import columns

_Cell = str | Hand


def draw_text(subject: State | View) -> str:
    """The table in plain ASCII. A state shows every hand, and a view only its own."""
    scene = scene_of(subject)
    rows = [[c if isinstance(c, str) else spell(c) for c in row] for row in _rows(scene)]
    return "\n".join([*_heading(scene), *columns(rows)])


def draw_html(subject: State | View) -> str:
    """The same table as a fragment of HTML, with no script."""
    scene = scene_of(subject)
    labels, *rows = _rows(scene)
    caption = "<br>".join(map(escape, _heading(scene)))
    head = "".join(f'<th scope="col">{_html(label)}</th>' for label in labels)
    body = "".join(f"<tr>{''.join(f'<td>{_html(c)}</td>' for c in row)}</tr>" for row in rows)
    return (
        f'<div class="trickengine"><style>{asset("notebook.css")}</style><p>{caption}</p>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _heading(scene: Scene) -> list[str]:
    view = scene.view
    names = shown_names((), len(scene.hands), usual=view.rules.seat_names)
    if view.is_over:
        status = f"game over. {GameOver(view.winners).describe(names)}"
    elif view.turn is None:
        status = f"seat {view.dealer} to deal."
    else:
        seats = f"seat{'s' * (len(view.waiting_for) > 1)} {listed(map(str, view.waiting_for))}"
        for_whom = "" if scene.played_for is None else f" for seat {scene.played_for}"
        status = f"{view.phase}, {seats} to act{for_whom}."
    facts = [
        trump_in_words(view) if view.trump else "",
        f"Turned up: {spell(scene.turned)}" if scene.turned and not scene.trick else "",
        view.facts.describe(names) if is_dealt(view) else "",
        sides_in_words(view, names),
    ]
    details = " ".join(f"{fact}." for fact in facts if fact)
    rulings = " ".join(event.describe(names) for event in view.seen if isinstance(event, Ruled))
    return [f"{game_name(view.rules)}: {status}", *filter(None, (details, rulings))]


def _rows(scene: Scene) -> list[tuple[_Cell, ...]]:
    """A row of labels, and then a row for each seat."""
    rows, places = seat_rows(scene), scene.view.rules.seat_names
    table: list[list[_Cell]] = [["Seat", *[_seat(row, places) for row in rows]]]
    table.append(["Score", *[str(row.score) for row in rows]])
    for label in rows[0].counts:
        table.append([label.capitalize(), *[row.count(label) for row in rows]])
    if scene.trick is not None:
        label = "Last trick" if scene.trick_is_finished else "Played"
        table.append([label, *[row.played for row in rows]])
    if any(row.aside for row in rows):
        table.append(["Laid aside", *[tuple(row.aside) for row in rows]])
    if any(row.hand for row in rows):
        table.append(["Hand", *[row.hand for row in rows]])
    return list(zip(*table, strict=True))


def _seat(row: SeatRow, places: tuple[str, ...]) -> str:
    tags = {
        "you": row.is_you,
        "dealer": row.is_dealer,
        row.badge: bool(row.badge),
        "led": row.led,
        "out": row.is_out,
        "face up" if row.is_face_up else f"shows {row.shown}": bool(row.shown),
    }
    held = ", ".join(tag for tag, holds in tags.items() if holds)
    seat = f"{row.seat} {places[row.seat]}" if places else str(row.seat)
    return f"{seat} ({held})" if held else seat


def _html(cell: _Cell) -> str:
    return escape(cell) if isinstance(cell, str) else " ".join(map(_card, cell))


def _card(card: Card | None) -> str:
    if card is None:
        return '<span class="back" title="face down">?</span>'
    face = face_of(card)
    # The selector asks for the plain symbol, where a phone would draw an emoji.
    words = face.name.capitalize() if card.suit is None else f"{face}\ufe0e"
    return f'<span title="{escape(face.name)}" style="color: {face.ink}">{escape(words)}</span>'
