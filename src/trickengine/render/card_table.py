"""The card table for a web page: the script of ``<card-table>``, and the data that it draws."""

import functools
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from trickengine.cards import Card, CardSet
from trickengine.engine import Event, GameOver, HandResult, HandScored, Rules, ThrownIn, View
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import TrickEngineError
from trickengine.render import standing
from trickengine.render.causes import with_causes
from trickengine.render.choices import choices_of
from trickengine.render.resources import code
from trickengine.render.scene import NO_CARDS, Scene, game_name, is_trump, scene_of, spell
from trickengine.render.wording import house_rules, in_words, marks, masked, sentence_for

Data = dict[str, Any]


@functools.cache
def table_script() -> str:
    """The one file of ``<card-table>``: a JavaScript module, with its styles, in plain ASCII."""
    styles = json.dumps(code("parts.css", "table.css"))
    return f"const STYLES = {styles};\n" + code("parts.js", "table.js", "choices.js", "element.js")


def table_data(view: View, names: Sequence[str] = (), results: Iterable[HandResult] = ()) -> Data:
    """What ``<card-table>`` needs to draw a view, as JSON data. It is as safe to send as the view.

    ``names`` has one for each seat, and ``results`` is ``state.results``, for the score sheet. Hand
    the data as it is to the script of the same release: its keys may change.
    """
    if not isinstance(view, View):
        raise TrickEngineError(f"A table draws state.view(seat), not a {type(view).__name__}.")
    players = len(view.scores)
    if isinstance(names, str) or len(names) not in (0, players):
        raise TrickEngineError(f"This table needs a list of {players} names, or none.")
    return {
        **setting(view.rules, shown_names(names, players, usual=view.rules.seat_names), view.seat),
        **moment(scene_of(view)),
        "choices": choices_of(view),
        "story": [in_words(sentence) for _, sentence in _told(view) if sentence],
        "sheet": list(_sheet(results)),
    }


def setting(rules: Rules, names: Sequence[str], seat: int | None) -> Data:
    """What stays the same throughout a game."""
    return {
        "game": game_name(rules),
        "houseRules": house_rules(rules),
        "options": [
            [option.name.replace("_", " "), _value(getattr(rules, option.name)), option.description]
            for option in rules.options()
        ],
        "names": list(names),
        "seat": seat,
        "teams": [*map(list, rules.sides or [[seat] for seat in range(rules.players)])],
    }


def _value(option: object) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return str(option).lower().replace("_", " ")


def moment(scene: Scene, assumed: CardSet = NO_CARDS, unknown: CardSet = NO_CARDS) -> Data:
    """What changes. It always has the same keys, so that a replay can keep only differences.

    ``assumed`` cards lie face down, and no sentence names those that are ``unknown``.
    """
    view, trick = scene.view, scene.trick
    turned = [None if card in assumed else card for card in standing.turned_up(scene)]
    visible = [*turned, *(trick.cards if trick else ()), *(c for h in scene.hands for c in h)]
    titles = standing.titles_of(view, sorted(filter(None, visible)))
    is_dealt = standing.is_dealt(view)
    return {
        "trump": view.trump and str(view.trump),
        "trumpText": standing.trump_in_words(view),
        "contract": in_words(masked(standing.contract_in_words(view), unknown)),
        "turned": _cards(turned, view),
        "turnedLies": bool(scene.turned),
        "titles": [[str(card), title] for card, title in titles.items()],
        "tallies": [
            {"seats": list(tally.seats), "text": str(tally)}
            for tally in (view.rules.tallies_for(view) if is_dealt else ())
        ],
        "sides": [*map(list, view.sides)]
        if view.sides and len(view.sides) < len(view.scores)
        else [],
        "dealer": standing.dealer_of(view),
        "waiting": list(view.waiting_for),
        "playedFor": scene.played_for,
        "handSize": next((e.hand_size for e in view.seen if e.kind == "dealt"), 1),
        "trick": scene.trick_number,
        "leader": trick and trick.leader,
        "winner": trick and trick.winner,
        "taken": scene.trick_is_finished,
        "why": standing.trick_in_words(scene),
        "ending": in_words(masked(_ending(view), unknown)),
        "scores": list(view.scores),
        "winners": list(view.winners),
        "seats": _seats(scene, assumed, is_dealt=is_dealt),
    }


def _seats(scene: Scene, assumed: CardSet, *, is_dealt: bool) -> list[Data]:
    view, trick = scene.view, scene.trick
    played = dict(zip(trick.seats, trick.cards, strict=True)) if trick else {}
    said, roles, shown = standing.last_words(view), view.rules.roles_for(view), view.shown
    counts = scene.tallies if is_dealt else {}
    if trick is not None or view.trick is not None:
        counts = {"tricks": view.tricks_won, **counts}
    else:
        # Nothing has been taken yet, so only a bid is news.
        counts = {label: values for label, values in counts.items() if any(values)}
    return [
        {
            "hand": _cards(hand, view),
            "card": _cards([played[seat]], view) if seat in played else "",
            "aside": _cards(aside - assumed, view),
            "shown": bool(shown[seat]) and len(shown[seat]) == len(hand),
            "out": seat in view.sitting_out,
            "role": roles.get(seat, ""),
            "said": said.get(seat, ""),
            "counts": [f"{k} {n[seat]}" for k, n in counts.items() if n[seat] is not None],
        }
        for seat, (hand, aside) in enumerate(zip(scene.hands, scene.laid_aside, strict=True))
    ]


def _cards(cards: Iterable[Card | None], view: View) -> str:
    """Cards in our notation, with a star after each that counts as a trump."""
    return " ".join(
        spell([card]) + ("*" if card and is_trump(card, view) else "") for card in cards
    )


def _told(view: View) -> list[tuple[Event, str]]:
    names = marks(len(view.scores))
    return [(event, sentence_for(event, cause, names)) for event, cause in with_causes(view.seen)]


def _ending(view: View) -> str:
    """How the hand ended, and the game, once they have."""
    if view.turn is not None:
        return ""
    ends = [text for event, text in _told(view) if isinstance(event, HandScored | ThrownIn)]
    if view.is_over:
        ends.append(GameOver(view.winners).describe(marks(len(view.scores))))
    return " ".join(ends)


def _sheet(results: Iterable[HandResult]) -> Iterator[Data]:
    hands = 0
    for result in results:
        hands += not result.between_hands
        yield {
            "deal": None if result.between_hands else hands,
            "trump": result.trump and str(result.trump),
            "outcome": result.outcome.replace("_", " "),
            "points": None if result.thrown_in else list(result.points),
            "scores": list(result.scores),
        }
