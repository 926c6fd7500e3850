"""The card table for a web page: the script of ``<card-table>``, and the data that it draws."""

import functools
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from trickengine.cards import Card, CardSet, Suit
from trickengine.engine import (
    GameOver,
    HandResult,
    HandScored,
    Rules,
    Sentence,
    SuitSign,
    ThrownIn,
    View,
)
from trickengine.engine.display.faces import face_of
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.values.sentences import SeatName
from trickengine.engine.values.sides import Sides
from trickengine.render import standing
from trickengine.render.auction import auction_of
from trickengine.render.causes import with_causes
from trickengine.render.choices import choices_of, picture
from trickengine.render.resources import code
from trickengine.render.scene import (
    NO_CARDS,
    Hand,
    Scene,
    as_held,
    game_name,
    is_dealt,
    is_trump,
    scene_of,
)
from trickengine.render.wording import NO_WORDS, as_sentence, house_rules, parts_of, sentence_for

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
    scene = scene_of(view)
    story = [sentence_for(event, cause, view) for event, cause in with_causes(view.seen)]
    data = {
        **setting(view.rules, shown_names(names, players, usual=view.rules.seat_names), view.seat),
        **moment(scene),
        "choices": _choices(view),
        "story": [drawn(sentence) for sentence in story if sentence],
        "lastTrick": _last_trick(scene),
        "sheet": list(_sheet(results, view.rules)),
    }
    return with_faces(data)


def with_faces(data: Data) -> Data:
    """The data as plain JSON, with the ``faces`` by which the script draws what it names.

    Cards, suits and bids become their text, which the script only ever looks up.
    """
    faces: dict[str, Data] = {"card": {}, "suit": {}}

    def text_of(thing: Card | Suit | SuitSign) -> str:
        kind, _ = picture(thing)
        faces[kind][str(thing)] = [*face_of(thing)]
        return str(thing)

    return {**json.loads(json.dumps(data, default=text_of)), "faces": faces}


def drawn(sentence: Sentence) -> list[Any]:
    """A sentence for the script: words, the numbers of seats, and a pair for each picture."""
    parts: list[Any] = []
    for part in parts_of(sentence):
        if isinstance(part, SeatName):
            parts.append(part.seat)
        elif not isinstance(part, str):
            parts.append(picture(part))
        elif parts and isinstance(parts[-1], str):
            parts[-1] += part
        else:
            parts.append(part)
    return parts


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
        "places": list(rules.seat_names),
        "seat": seat,
        "nearest": (rules.bottom_seat or 0) if seat is None else seat,
        "anticlockwise": rules.anticlockwise,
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
    has_hand, why = is_dealt(view), standing.trick_in_words(scene)
    is_down = has_hand and view.rules.is_turned_down(view)
    turned = [None if is_down or c in assumed else c for c in standing.turned_up(scene)]
    lying = [turned, scene.plays(trick).values(), *scene.hands, *dict(scene.piles).values()]
    visible = [*as_held({card for cards in lying for card in cards if card is not None}, view)]
    auction = auction_of(view)
    return {
        "trump": view.trump,
        "trumps": [card for card in visible if is_trump(card, view)],
        "trumpText": drawn(standing.trump_in_words(view)),
        "contract": drawn(standing.contract_in_words(view, unknown)),
        "turned": turned,
        "turnedLies": bool(turned and scene.turned),
        "turnedDown": is_down,
        "piles": scene.piles,
        "callers": auction.seats,
        "auction": [[*map(drawn, row)] for row in auction.rows],
        "titles": [*standing.titles_of(view, visible).items()],
        "tallies": [
            {"seats": list(tally.seats), "text": str(tally)}
            for tally in (view.rules.tallies_for(view) if has_hand else ())
        ],
        "sides": [*map(list, _sides(view))],
        "dealer": standing.dealer_of(view),
        "waiting": list(view.waiting_for),
        "playedFor": scene.played_for,
        "handSize": next((e.hand_size for e in view.seen if e.kind == "dealt"), 1),
        "trick": scene.trick_number,
        "leader": trick and trick.leader,
        "winner": trick and trick.winner,
        "taken": scene.trick_is_finished,
        "why": drawn(Sentence("{}.", why)) if why else [],
        "ending": drawn(_ending(view, unknown)),
        "scores": list(view.scores),
        "winners": list(view.winners),
        "seats": _seats(scene, assumed),
    }


def _sides(view: View) -> Sides:
    """The sides as far as they are known, unless each seat is for itself."""
    if view.sides is None:
        return view.partial_sides
    return view.sides if len(view.sides) < len(view.scores) else ()


def _seats(scene: Scene, assumed: CardSet) -> list[Data]:
    rows = standing.seat_rows(scene)
    labels = [*rows[0].counts] if is_dealt(scene.view) else []
    if scene.trick is None and scene.view.trick is None:
        # Nothing has been taken yet, so only a bid is news.
        labels = [label for label in labels if any(row.counts[label] for row in rows)]
    return [
        {**_seat(row, labels, assumed), "fresh": _places_of(received, row.hand)}
        for row, received in zip(rows, scene.received, strict=True)
    ]


def _places_of(cards: CardSet, hand: Hand) -> list[int]:
    """Where some cards lie in a hand, which may hold more copies of them."""
    return [
        place
        for place, card in enumerate(hand if cards else ())
        if card is not None and hand[:place].count(card) < [*cards].count(card)
    ]


def _seat(row: standing.SeatRow, labels: list[str], assumed: CardSet) -> Data:
    counts = [f"{label} {row.count(label)}" for label in labels if row.count(label)]
    remark = row.said if row.said not in counts else NO_WORDS
    if row.is_out:
        remark = Sentence("sits out")
    elif not remark and row.aside - assumed:
        remark = Sentence("aside: {}", row.aside - assumed)
    return {
        "hand": row.hand,
        "played": row.played,
        "shown": row.is_face_up,
        "out": row.is_out,
        "role": row.role,
        "badge": row.badge,
        "remark": drawn(remark),
        "counts": [] if row.is_out else counts,
    }


def _choices(view: View) -> Data | None:
    """The choices, with ``words`` to draw for each label that is a sentence."""
    choices = choices_of(view)
    for offer in choices["offers"] if choices else ():
        if isinstance(offer["label"], Sentence):
            offer["words"] = drawn(offer["label"])
    return choices


def _last_trick(scene: Scene) -> Data | None:
    """The latest trick that was played out, which anybody may look at again."""
    if not scene.played_out:
        return None
    trick = scene.played_out[-1]
    return {
        "plays": [*scene.plays(trick).items()],
        "winner": trick.winner,
        "why": drawn(standing.trick_won_in_words(scene.view, trick, len(scene.played_out))),
    }


def _ending(view: View, hidden: CardSet) -> Sentence:
    """How the hand ended, and the game, once they have."""
    if view.turn is not None:
        return NO_WORDS
    ends = [
        sentence_for(event, cause, view, hidden)
        for event, cause in with_causes(view.seen)
        if isinstance(event, HandScored | ThrownIn)
    ]
    if view.is_over:
        ends.append(sentence_for(GameOver(view.winners), None, view))
    return Sentence.passage(ends)


def _sheet(results: Iterable[HandResult], rules: Rules) -> Iterator[Data]:
    hands = 0
    for result in results:
        hands += not result.between_hands
        yield {
            "deal": None if result.between_hands else hands,
            "outcome": drawn(as_sentence(rules.outcome_for(result), rules)),
            "points": None if result.thrown_in else list(result.points),
            "scores": list(result.scores),
        }
