"""Writing games of Bridge in the export format of PBN, a board for each hand."""

import re
import textwrap
from collections.abc import Iterator, Sequence

import attrs

from trickengine.cards import CardSet, Suit
from trickengine.engine import Action, Claim, Deal, Pass, Play, Ruling
from trickengine.engine.errors import RecordError, quote
from trickengine.engine.values.actions import is_made_up, mark_of
from trickengine.games.bridge import Bid, Bridge, BridgeState, Double, Redouble
from trickengine.games.bridge.actions import short
from trickengine.records.formats.board.model import outcome_of
from trickengine.records.formats.board.notation import PASSED_OUT, SEATS, SUITS_FROM_SPADES
from trickengine.records.formats.pbn.boards import ROSTER, scoring_of
from trickengine.records.record import Record

_VULNERABLE = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}
_CALLS = {Pass(): "Pass", Double(): "X", Redouble(): "XX"}
_SYMBOL = re.compile(r"[♠♥♦♣](?![a-z]{2})")
_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
_ROW = re.compile(r'(?!%)(?:[^\[{};"\n\r]|"[^"\n\r]*")+')
_NOT_FROM_METADATA = {
    name.lower()
    for name in ["Event", *SEATS, "Dealer", "Vulnerable", "Deal", "Auction", "Play", "Note"]
} | {"partscores"}
# A line has at most 255 characters, which leaves this many for a note.
_WIDTH = 240
# What people's own text may bring in that the export format forbids. Its other letters would have
# to be Latin-1, where we write UTF-8.
_NOT_FOR_EXPORT = re.compile(
    r"[^ -~\n]|^.{254}|^\[[a-z]"
    r'|^\[(Board "(?![1-9][0-9]*")|Date "(?!(\?|[0-9?]{4}\.[0-9?]{2}\.[0-9?]{2})")'
    r'|Note "(3[3-9]|[4-9][0-9]|[0-9]{3}):)',
    re.MULTILINE,
)


@attrs.define
class _Hand:
    """A hand from its deal on, with the notes on each call and card, and on the rest.

    The calls and the cards each stop before the first that is assumed.
    """

    dealt: BridgeState
    end: BridgeState
    notes: list[str]
    assumed: CardSet
    calls: list[tuple[str, list[str]]] = attrs.Factory(list)
    cards: list[tuple[Play, list[str]]] = attrs.Factory(list)
    last_notes: list[str] = attrs.Factory(list)
    has_assumed_calls: bool = False
    has_assumed_play: bool = False

    def add(self, action: Action, notes: list[str]) -> None:
        if isinstance(action, (Bid, Pass, Double, Redouble)):
            self.has_assumed_calls |= is_made_up(action)
            if self.has_assumed_calls:
                self.notes += notes
            else:
                word = short(action) if isinstance(action, Bid) else _CALLS[action]
                self.calls.append((word, notes))
            return
        self.has_assumed_play |= bool(mark_of(action))
        if isinstance(action, Play) and not self.has_assumed_play:
            self.cards.append((action, notes))
        else:
            self.last_notes += notes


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
        if any(hand.assumed for hand in hands):
            losses.append("A hand with assumed cards is written as unknown.")
        if any(hand.has_assumed_play for hand in hands):
            losses.append("The play is left out from its first assumed card on.")
        for hand in hands:
            number = len(boards) + 1 if len(hands) == 1 else hand.dealt.hands_scored + 1
            boards.append("\n".join(_board(record, hand, number, losses)))
    text = "\n\n".join(boards)
    kind = "Content-type: text/x-pbn; charset=UTF-8" if _NOT_FOR_EXPORT.search(text) else "EXPORT"
    return f"% PBN 2.1\n% {kind}\n{text}\n".replace("\n", "\r\n"), list(dict.fromkeys(losses))


def _hands(record: Record, losses: list[str]) -> list[_Hand]:
    notes: dict[int, list[str]] = {}
    for note in record.notes:
        text = _SYMBOL.sub(lambda match: f"\\{Suit(match[0])}", note.text)
        notes.setdefault(note.step, []).append(text)
    hands: list[_Hand] = []
    early: list[str] = []
    for state in record.states():
        action = state.last_action[1] if state.last_action else None
        said = notes.get(state.step, [])
        if isinstance(action, Ruling) and not isinstance(action, Claim):
            losses.append(f"PBN has no ruling '{action.verb}'.")
        if isinstance(action, Deal):
            hands.append(_Hand(state, state, early + said, mark_of(action) or CardSet()))
            early = []
        elif hands and action is not None:
            hands[-1].add(action, said)
        else:
            early += said
        if hands and hands[-1].end.turn is not None:
            hands[-1].end = state
    return hands


def _board(record: Record, hand: _Hand, number: int, losses: list[str]) -> Iterator[str]:
    tags, outcome = _tags(record, hand, number, losses), outcome_of(hand.end)
    further = sorted(tags.keys() - set(ROSTER))
    for name in [*ROSTER, *(name for name in further if not tags[name][1:])]:
        yield _tag(name, tags[name][0], losses)
    for text in hand.notes + (hand.last_notes if outcome.declarer is None else []):
        yield _comment(text, losses)
    footnotes = _Footnotes(losses)
    if hand.calls:
        words = [word + footnotes.mark(notes) for word, notes in hand.calls]
        yield _tag("Auction", tags["Dealer"][0], losses)
        yield from (" ".join(words[start : start + 4]) for start in range(0, len(words), 4))
        if hand.has_assumed_calls or outcome.contract is None:
            yield "+" if hand.end.phase == "bidding" and not hand.has_assumed_calls else "*"
        yield from footnotes.tags()
    if outcome.declarer is not None and (hand.cards or hand.last_notes):
        yield from _play(hand, (outcome.declarer + 1) % 4, footnotes, losses)
    for name in further:
        if rows := tags[name][1:]:
            yield from [_tag(name, tags[name][0], losses), *rows]


def _tags(record: Record, hand: _Hand, number: int, losses: list[str]) -> dict[str, list[str]]:
    """All but the auction and the play: for each tag, its value and then any rows."""
    dealt, outcome = hand.dealt, outcome_of(hand.end)
    given = {name: ["?"] for name in ROSTER} | {"Board": [str(number)]} | _metadata(record, losses)
    tags = {seat: name for seat, name in zip(SEATS, record.players, strict=False) if name}
    tags |= {"Event": record.title or "?", "Dealer": SEATS[dealt.dealer][0]}
    tags["Vulnerable"] = _VULNERABLE[dealt.facts.vulnerable]
    hands = [dealt.hand((dealt.dealer + turn) % 4) for turn in range(4)]
    texts = [_holdings(cards) if hand.assumed.isdisjoint(cards) else "-" for cards in hands]
    tags["Deal"] = f"{tags['Dealer']}:{' '.join(texts)}"
    is_rubber, honours = dealt.rules.scoring == "rubber", dealt.rules.honours
    if scoring_of(given["Scoring"][0]) != (is_rubber, is_rubber and honours):
        tags["Scoring"] = "Rubber" + ";Honours" * honours if is_rubber else "?"
    ours, theirs = dealt.facts.part_scores or (0, 0)
    if ours or theirs:
        tags["PartScores"] = f"NS {ours} EW {theirs}"
    for name, value in outcome.tags().items():
        if record.metadata.get(name, value) != value:
            losses.append(f"The {name} is written as the replay has it, not as the metadata does.")
        tags[name] = value
    if outcome.contract == PASSED_OUT:
        tags |= {"Declarer": "", "Result": ""}
    return given | {name: [value] for name, value in tags.items()}


def _play(hand: _Hand, leader: int, footnotes: "_Footnotes", losses: list[str]) -> Iterator[str]:
    yield _tag("Play", SEATS[leader][0], losses)
    columns = [hand.dealt.hand((leader + column) % 4) for column in range(4)]
    for start in range(0, len(hand.cards), 4):
        row = ["-"] * 4
        for play, notes in hand.cards[start : start + 4]:
            column = next(place for place, cards in enumerate(columns) if play.card in cards)
            row[column] = f"{play.card.suit}{play.card.rank}{footnotes.mark(notes)}"
        yield " ".join(row)
    if len(hand.cards) < 52 or hand.last_notes:
        yield "*"
    for text in hand.last_notes:
        # Other programs take a blank line within a section for the end of the board.
        close = re.sub(r"\n\s*\n", "\n", text)
        losses += ["A note on a claim loses its blank lines."] * (close != text)
        yield _comment(close, losses)
    yield from footnotes.tags()


class _Footnotes:
    """Gives a call or a card one reference for all its notes, and their tags after each section."""

    def __init__(self, losses: list[str]) -> None:
        self._losses = losses
        self._count = 0
        self._numbers: dict[tuple[str, ...], int] = {}

    def mark(self, notes: list[str]) -> str:
        if not notes:
            return ""
        if tuple(notes) not in self._numbers:
            self._numbers[tuple(notes)] = self._count = self._count + 1
        return f" ={self._numbers[tuple(notes)]}="

    def tags(self) -> list[str]:
        lines = []
        for notes, number in self._numbers.items():
            fits = "\n" not in notes[0] and len(notes[0]) <= _WIDTH
            lines.append(_tag("Note", f"{number}:{notes[0] * fits}", self._losses))
            lines += [_comment(text, self._losses, f"={number}= ") for text in notes[fits:]]
        self._numbers.clear()
        return lines


def _comment(text: str, losses: list[str], prefix: str = "") -> str:
    lines = re.split(r"\r\n?|\n", text)
    if "}" in text and not lines[1:] and len(text) <= _WIDTH:
        return f"; {prefix}{text}"
    if "}" in text:
        losses.append("A closing brace in a long note is written as a bracket.")
    if max(map(len, lines)) > _WIDTH:
        losses.append("A long line of a note is broken into several.")
        lines = [textwrap.fill(line, _WIDTH, break_on_hyphens=False) for line in lines]
    return "{" + prefix + "\n".join(lines).replace("}", ")") + "}"


def _metadata(record: Record, losses: list[str]) -> dict[str, list[str]]:
    """The metadata that fits in tags: for each, its value and then any rows."""
    roster = {name.lower(): name for name in [*ROSTER, "Score"]}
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
        losses.append("A line break in a name is written as a space.")
    # The standard's own tables have a bare backslash, as in Result\2R.
    special = r'"|\\(?=["\\]|$)' if name.lower().endswith("table") else r'["\\]'
    value = re.sub(special, r"\\\g<0>", re.sub(r"[\r\n]+", " ", value))
    # A leading '#' would stand for an earlier board's value.
    return f'[{name} "{" " * value.startswith("#")}{value}"]'


def _holdings(hand: CardSet) -> str:
    return ".".join(
        "".join(str(card.rank) for card in sorted(hand.of_suit(suit), reverse=True))
        for suit in SUITS_FROM_SPADES
    )
