"""States and views, drawn for ``print`` and for a notebook."""

from html import escape

from trickengine.cards import Card
from trickengine.engine import Dealt, GameOver, Ruled, State, View
from trickengine.engine.errors import listed
from trickengine.render.resources import asset
from trickengine.render.scene import Hand, Scene, game_name, scene_of, spell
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
    names = [f"Seat {seat}" for seat in range(len(scene.hands))]
    if view.is_over:
        status = f"game over. {GameOver(view.winners).describe(names)}"
    elif view.turn is None:
        status = f"seat {view.dealer} to deal."
    else:
        seats = f"seat{'s' * (len(view.waiting_for) > 1)} {listed(map(str, view.waiting_for))}"
        for_whom = "" if scene.played_for is None else f" for seat {scene.played_for}"
        status = f"{view.phase}, {seats} to act{for_whom}."
    facts = [
        f"{view.trump.plural.capitalize()} are trump" if view.trump else "",
        f"Turned up: {scene.turned}" if scene.turned and not scene.trick else "",
        view.facts.describe(names) if any(isinstance(e, Dealt) for e in view.seen) else "",
    ]
    details = " ".join(f"{fact}." for fact in facts if fact)
    rulings = " ".join(event.describe(names) for event in view.seen if isinstance(event, Ruled))
    return [f"{game_name(view.rules)}: {status}", *filter(None, (details, rulings))]


def _rows(scene: Scene) -> list[tuple[_Cell, ...]]:
    """A row of labels, and then a row for each seat."""
    view, trick = scene.view, scene.trick
    seats = range(len(scene.hands))
    table: list[list[_Cell]] = [["Seat", *[_seat(scene, seat) for seat in seats]]]
    numbers = {"score": view.scores, "tricks": view.tricks_won, **scene.tallies}
    for label, values in numbers.items():
        table.append([label.capitalize(), *["" if v is None else str(v) for v in values]])
    if trick is not None:
        played = {seat: (card,) for seat, card in zip(trick.seats, trick.cards, strict=True)}
        label = "Last trick" if scene.trick_is_finished else "Played"
        table.append([label, *[played.get(seat, ()) for seat in seats]])
    if any(scene.laid_aside):
        table.append(["Laid aside", *map(tuple, scene.laid_aside)])
    if any(scene.hands):
        table.append(["Hand", *scene.hands])
    return list(zip(*table, strict=True))


def _seat(scene: Scene, seat: int) -> str:
    view, trick = scene.view, scene.trick
    shown = view.shown[seat]
    roles = {
        "you": seat == view.seat,
        "dealer": seat == view.dealer and not view.is_over,
        "led": trick is not None and seat == trick.leader,
        "out": seat in view.sitting_out,
        "face up" if len(shown) == view.hand_sizes[seat] else f"shows {shown}": bool(shown),
    }
    held = ", ".join(role for role, holds in roles.items() if holds)
    return f"{seat} ({held})" if held else str(seat)


def _html(cell: _Cell) -> str:
    return escape(cell) if isinstance(cell, str) else " ".join(map(_card, cell))


def _card(card: Card | None) -> str:
    if card is None:
        return '<span class="back" title="face down">?</span>'
    if card.suit is None:
        return "<span>Joker</span>"
    colour = ' class="red"' if card.suit.is_red else ""
    # The selector asks for the plain symbol, where a phone would draw an emoji.
    return f"<span{colour}>{str(card.rank).replace('T', '10')}{card.suit.symbol}\ufe0e</span>"
