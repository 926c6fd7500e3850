"""Writing games of Bridge as PBN, a board for each hand."""

import re
from collections.abc import Iterator, Sequence

import attrs

from trickengine.cards import CardSet
from trickengine.engine import Claim, Deal, Pass, Play, Ruling
from trickengine.engine.errors import RecordError, quote
from trickengine.games.bridge import Bid, Bridge, BridgeState, Double, Redouble
from trickengine.games.bridge.actions import short
from trickengine.records.formats.board.model import outcome_of
from trickengine.records.formats.board.notation import PASSED_OUT, SEATS, SUITS_FROM_SPADES
from trickengine.records.record import Record

_VULNERABLE = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}
_CALLS = {Pass(): "Pass", Double(): "X", Redouble(): "XX"}
_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
_ROW = re.compile(r'(?!%)(?:[^\[{};"\n\r]|"[^"\n\r]*")+')
# The tags that every board has, in the order that the standard gives them.
_ROSTER = [
    *["Event", "Site", "Date", "Board", "West", "North", "East", "South", "Dealer", "Vulnerable"],
    *["Deal", "Scoring", "Declarer", "Contract", "Result"],
]
_NOT_FROM_METADATA = {
    name.lower()
    for name in ["Event", *SEATS, "Dealer", "Vulnerable", "Deal", "Auction", "Play", "Note"]
}


@attrs.define
class _Hand:
    """A hand from its deal on, with the notes on each call and card, and on the rest."""

    dealt: BridgeState
    end: BridgeState
    notes: list[str]
    calls: list[tuple[str, list[str]]] = attrs.Factory(list)
    cards: list[tuple[Play, list[str]]] = attrs.Factory(list)
    last_notes: list[str] = attrs.Factory(list)


def write_boards(records: Sequence[Record]) -> tuple[str, list[str]]:
    """The text of a file, and a sentence for each thing that it lacks."""
    boards: list[str] = []
    losses: list[str] = []
    for record in records:
        if not isinstance(record.state.rules, Bridge):
            raise RecordError(f"PBN holds only games of Bridge, not {record.state.rules.name}.")
        hands = _hands(record, losses)
        if not hands:
            raise RecordError("PBN cannot hold a game before its first deal.")
        if len(hands) > 1 or record.state.rules.hands != 1:
            losses.append("Each hand is written as a board of its own, with no running score.")
        start = record.state.start
        if any(start.scores):
            losses.append("PBN cannot hold the score that the game started from.")
        if start.hands_scored and len(hands) == 1:
            losses.append("PBN cannot hold how many hands were scored before the first deal.")
        if record.lines:
            losses.append("PBN holds no alternative lines.")
        if record.assumed:
            losses.append("PBN cannot mark cards as assumed.")
        for hand in hands:
            number = len(boards) + 1 if len(hands) == 1 else hand.dealt.hands_scored + 1
            boards.append("\n".join(_board(record, hand, number, losses)))
    return "% PBN 2.1\n% EXPORT\n" + "\n\n".join(boards) + "\n", list(dict.fromkeys(losses))


def _hands(record: Record, losses: list[str]) -> list[_Hand]:
    notes: dict[int, list[str]] = {}
    for note in record.notes:
        notes.setdefault(note.step, []).append(note.text)
    hands: list[_Hand] = []
    early: list[str] = []
    for state in record.states():
        action = state.last_action[1] if state.last_action else None
        said = notes.get(state.step, [])
        if isinstance(action, Ruling) and not isinstance(action, Claim):
            losses.append(f"PBN has no ruling '{action.verb}'.")
        if isinstance(action, Deal):
            hands.append(_Hand(state, state, early + said))
            early = []
        elif not hands:
            early += said
        elif isinstance(action, Play):
            hands[-1].cards.append((action, said))
        elif isinstance(action, (Bid, Pass, Double, Redouble)):
            hands[-1].calls.append(
                (short(action) if isinstance(action, Bid) else _CALLS[action], said)
            )
        else:
            hands[-1].last_notes += said
        if hands and hands[-1].end.turn is not None:
            hands[-1].end = state
    return hands


def _board(record: Record, hand: _Hand, number: int, losses: list[str]) -> Iterator[str]:
    dealt, outcome = hand.dealt, outcome_of(hand.end)
    tags = dict.fromkeys(_ROSTER, "?") | {"Board": str(number)}
    others = _metadata(record, losses)
    tags |= {name: others.pop(name)[0] for name in _ROSTER if name in others}
    tags |= {seat: name for seat, name in zip(SEATS, record.players, strict=False) if name}
    tags |= {"Event": record.title or "?", "Dealer": SEATS[dealt.dealer][0]}
    tags["Vulnerable"] = _VULNERABLE[dealt.facts.vulnerable]
    tags["Deal"] = "N:" + " ".join(_holdings(dealt.hand(seat)) for seat in range(4))
    for name, value in outcome.tags().items():
        if record.metadata.get(name, value) != value:
            losses.append(f"The {name} is written as the replay has it, not as the metadata does.")
        if name in tags:
            tags[name] = value
        else:
            others[name] = [value]
    if outcome.contract == PASSED_OUT:
        tags |= {"Declarer": "", "Result": ""}

    yield from (_tag(name, value, losses) for name, value in tags.items())
    has_play = outcome.declarer is not None
    for text in hand.notes + ([] if has_play else hand.last_notes):
        if "}" in text:
            losses.append("A closing brace in a note on a whole board is written as a bracket.")
        yield "{" + text.replace("}", ")") + "}"
    footnotes = _Footnotes(losses)
    if hand.calls:
        words = [word + footnotes.marks(notes) for word, notes in hand.calls]
        yield _tag("Auction", tags["Dealer"], losses)
        yield from (" ".join(words[start : start + 4]) for start in range(0, len(words), 4))
        yield from ["*"] * (outcome.contract is None)
        yield from footnotes.tags()
    if outcome.declarer is not None and (hand.cards or hand.last_notes):
        yield from _play(hand, (outcome.declarer + 1) % 4, footnotes, losses)
    for name, (value, *rows) in others.items():
        yield from [_tag(name, value, losses), *rows]


def _play(hand: _Hand, leader: int, footnotes: "_Footnotes", losses: list[str]) -> Iterator[str]:
    yield _tag("Play", SEATS[leader][0], losses)
    columns = [hand.dealt.hand((leader + column) % 4) for column in range(4)]
    for start in range(0, len(hand.cards), 4):
        row = ["-"] * 4
        for play, notes in hand.cards[start : start + 4]:
            column = next(place for place, cards in enumerate(columns) if play.card in cards)
            row[column] = f"{play.card.suit}{play.card.rank}{footnotes.marks(notes)}"
        yield " ".join(row)
    if len(hand.cards) < 52 or hand.last_notes:
        yield "*"
    if hand.last_notes:
        yield footnotes.marks(hand.last_notes).strip()
    yield from footnotes.tags()


class _Footnotes:
    """Numbers notes as they are met, and gives their tags after each section."""

    def __init__(self, losses: list[str]) -> None:
        self._losses = losses
        self._count = 0
        self._waiting: list[str] = []

    def marks(self, notes: list[str]) -> str:
        marks = ""
        for text in notes:
            self._count += 1
            self._waiting.append(_tag("Note", f"{self._count}:{text}", self._losses))
            marks += f" ={self._count}="
        return marks

    def tags(self) -> list[str]:
        tags, self._waiting = self._waiting, []
        return tags


def _metadata(record: Record, losses: list[str]) -> dict[str, list[str]]:
    """The metadata that fits in tags: for each, its value and then any rows."""
    roster = {name.lower(): name for name in [*_ROSTER, "Score"]}
    tags: dict[str, list[str]] = {}
    taken = set(_NOT_FROM_METADATA)
    for name, value in record.metadata.items():
        is_table = name.lower().endswith("table") and isinstance(value, list) and len(value) > 1
        parts = value if is_table else [str(value) if type(value) is int else value]
        is_text = all(isinstance(part, str) for part in parts)
        fits = is_text and all(map(_ROW.fullmatch, parts[1:])) and _NAME.fullmatch(name)
        if fits and name.lower() not in taken:
            taken.add(name.lower())
            tags[roster.get(name.lower(), name)] = parts
        else:
            losses.append(f"The metadata {quote(name)} does not fit in a tag of PBN.")
    return tags


def _tag(name: str, value: str, losses: list[str]) -> str:
    if "\n" in value or "\r" in value:
        losses.append("A line break in a name or a note is written as a space.")
    # The standard's own tables have a bare backslash, as in Result\2R.
    value = re.sub(r'"|\\(?=["\\]|$)', r"\\\g<0>", re.sub(r"[\r\n]+", " ", value))
    # A leading '#' would stand for an earlier board's value.
    return f'[{name} "{" " * value.startswith("#")}{value}"]'


def _holdings(hand: CardSet) -> str:
    return ".".join(
        "".join(str(card.rank) for card in sorted(hand.of_suit(suit), reverse=True))
        for suit in SUITS_FROM_SPADES
    )
