"""Writing games as a person would type them, and only what is fact."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from trickengine.cards import Card, CardSet
from trickengine.engine import (
    Action,
    Award,
    Claim,
    Deal,
    Discard,
    Forfeit,
    NextDealer,
    Play,
    Rules,
    State,
)
from trickengine.engine.errors import RecordError, TrickEngineError, quote
from trickengine.engine.game.registry import registered_name
from trickengine.engine.hand.phase import TrickPhase, table_of
from trickengine.engine.match.start import RECORDED
from trickengine.engine.values.actions import cards_named, is_guess, mark_of
from trickengine.engine.values.json_data import converter
from trickengine.records.files.text import check_characters
from trickengine.records.formats.typed import TypedGames
from trickengine.records.formats.typed.heading import is_a_label, names_in, read_options
from trickengine.records.formats.typed.syntax import LABELS, Row, escaped, key_of, rows_of
from trickengine.records.formats.typed.table import score_text
from trickengine.records.formats.typed.words import UNKNOWN, Wordbook
from trickengine.records.reading import reads
from trickengine.records.record import Record

_KEPT = ("date", "place")
_IN_A_NAME = "#,;:"
_MOST_ON_A_ROW = 24


def write_games(records: Sequence[Record]) -> tuple[str, list[str]]:
    """The text of some games, and a sentence for each thing that it could not hold."""
    losses: list[str] = []
    texts = [_GameWriter(record, losses).text() for record in records]
    return "\n".join(texts), list(dict.fromkeys(losses))


class _Step(NamedTuple):
    """An action as it is written. Steps with the same ``row`` share a line."""

    row: tuple[object, ...]
    name: str
    text: str
    notes: str
    is_a_card: bool = False


class _GameWriter:
    def __init__(self, record: Record, losses: list[str]) -> None:
        self._record, self._losses = record, losses
        self._rules: Rules = record.state.rules
        self._players = [self._free_name(s, name) for s, name in enumerate(record.players)]
        self._book = Wordbook(self._rules, self._players)
        self._names = list(map(self._name, range(self._rules.players)))
        self._notes: dict[int, str] = defaultdict(str)
        for note in record.notes:
            self._notes[note.step] += f" {{{escaped(note.text, '')}}}"

    def text(self) -> str:
        record = self._record
        if record.assumed_actions:
            raise RecordError(
                "A typed game needs every call, and some of these are only assumed: write a log."
            )
        text = "".join(f"{line}\n" for line in (*self._heading(), *self._hands()))
        check_characters(text)
        if len(text) > TypedGames.max_size:
            limit = TypedGames.max_size >> 20
            raise RecordError(f"The game would be over the limit of {limit} MiB: write a log.")
        self._list_losses(text)
        return text

    def _free_name(self, seat: int, name: str) -> str:
        if not is_a_label(key_of(escaped(name))):
            return name
        self._losses.append("A player's name is also a label, so it has gained the seat's number.")
        return f"{name} ({seat})"

    def _name(self, seat: int) -> str:
        """What a seat is called at the start of a row: by its name, if that can be only this."""
        for name in (*self._players[seat : seat + 1], *self._rules.seat_names[seat : seat + 1]):
            words = name.split()
            is_plain = escaped(name, _IN_A_NAME) == name and name[:1].isalpha()
            is_plain = is_plain and all(word.replace("-", "").isalnum() for word in words)
            is_other_word = is_plain and (words[0].lower() == "trick" or words[-1].isdecimal())
            if is_plain and not is_other_word and self._book.seats_called(name) == [seat]:
                return name
        return f"Seat {seat}"

    def _heading(self) -> Iterator[str]:
        record, rules, start = self._record, self._rules, self._record.state.start
        name = registered_name(type(rules))
        if name is None:
            raise RecordError(
                f"{type(rules).__name__} cannot be written, as it would not be read as itself: "
                "give it a name of its own, and pass it to register_game."
            )
        yield f"Game: {name.replace('_', ' ').title()}"
        about = {key.lower(): value for key, value in record.metadata.items()}
        for label, value in (("title", record.title), *((key, about.get(key)) for key in _KEPT)):
            if value and isinstance(value, str):
                yield f"{label.capitalize()}: {escaped(value)}"
        if options := _options(rules):
            yield f"Rules: {options}"
        if any(self._players):
            names = [escaped(name, _IN_A_NAME) for name in self._players]
            # A closing comma keeps the last name from being read as the end of a sentence.
            line = ", ".join(names)
            yield f"Players: {line}" + "," * (names_in(names[-1]) != names[-1:])
        if start.carried is not None:
            data, usual = map(converter.unstructure, (start.carried, type(start.carried)()))
            own = {key: value for key, value in data.items() if value != usual[key]}
            yield f"Carried: {escaped(json.dumps(own)[1:-1])}".rstrip()
        if any(start.scores):
            yield f"Score: {score_text(record.state, start.scores)}"
        if self._notes[0]:
            yield self._notes[0].lstrip()

    def _hands(self) -> Iterator[str]:
        number, hand = self._record.state.start.hands_scored, list[State]()
        for state in self._record.states():
            if isinstance(state.action, Deal):
                yield from self._hand(hand, number)
                number, hand = number + 1, hand[-1:]
            hand.append(state)
        yield from self._hand(hand, number)

    def _hand(self, states: Sequence[State], number: int) -> Iterator[str]:
        """The rows for the actions that lead from the first of these states to the last."""
        assumed = CardSet()
        if states[1:] and isinstance(deal := states[1].action, Deal):
            assumed = mark_of(deal) or assumed
            yield f"\nHand {number}{self._notes[states[1].step]}"
            yield f"Dealer: {self._names[states[0].dealer]}"
            yield from self._deal(deal, table_of(states[1].current_phase).turned, assumed)
            states = states[1:]
        is_in_tricks, is_leader_open = False, bool(assumed & _held(states[0]))
        steps: list[_Step] = []
        for before, after in pairwise(states):
            is_in_tricks |= isinstance(before.current_phase, TrickPhase)
            is_lead = _is_lead(before, after)
            steps.append(
                self._step(before, after, assumed, is_in_tricks, is_lead and is_leader_open)
            )
            if is_lead or isinstance(after.action, Play):
                is_leader_open = (is_leader_open and not is_lead) or bool(mark_of(after.action))
            if after.turn is None and after.scores != before.scores:
                steps.append(_Step(("Score", after.step), "", score_text(after, after.scores), ""))
        yield from _rows(steps)

    def _deal(self, deal: Deal, turned: CardSet, assumed: CardSet) -> Iterator[str]:
        def spelt(cards: Sequence[Card]) -> list[str]:
            # Where one of two copies is assumed, it cannot be told which.
            return [UNKNOWN if card in assumed else str(card) for card in cards]

        for name, hand in zip(self._names, deal.hands, strict=True):
            cards = sorted(spelt(self._rules.ranking(None).sort(hand)), key=UNKNOWN.__eq__)
            if set(cards) - {UNKNOWN}:
                yield f"{name}: {' '.join(cards)}"
        count = len(turned) if CardSet(deal.undealt[: len(turned)]) == turned else 0
        for label, pile in (("Turned up", deal.undealt[:count]), ("Undealt", deal.undealt[count:])):
            cards = spelt(pile)
            if set(cards) - {UNKNOWN} or (cards and label == "Turned up"):
                yield f"{label}: {' '.join(cards)}"

    def _step(
        self, before: State, after: State, assumed: CardSet, is_in_tricks: bool, names_seat: bool
    ) -> _Step:
        assert after.last_action is not None
        (seat, action), notes = after.last_action, self._notes[after.step]
        if seat is None:
            return _Step(("", after.step), "", self._ruling(before, action), notes)
        text, cards = str(action), cards_named(action)
        phase = before.current_phase
        owner = phase.owner() if isinstance(phase, TrickPhase) and phase.turn == seat else seat
        # A card that is only called for says nothing of where it lies.
        is_laid_down = cards & (before.hand(owner) - after.hand(owner)) or isinstance(
            action, Discard
        )
        if is_laid_down and is_guess(action, assumed):
            text = " ".join([action.verb, *[UNKNOWN] * len(cards)])
        rest = text.removeprefix(f"{action.verb} ")
        names_seat |= (
            len(before.waiting_for) > 1 or seat != before.turn or before.needs_seat(action)
        )
        name = f"{self._names[seat]}: "
        if is_in_tricks:
            text = rest if isinstance(action, Play) else text
            row, is_a_card = ("Tricks", len(before.tricks) + 1), text == rest != action.verb
            return _Step(row, name * names_seat, text, notes, is_a_card and " " not in text)
        is_one_card = len(cards) == 1 and rest.count(" ") == 0 and rest != text
        if is_one_card and not self._book.takes_a_set(action.verb):
            is_taken = action.verb in LABELS or self._book.seats_called(action.verb)
            if names_seat or is_taken or action.verb == "give":
                return _Step((self._names[seat], action.verb, ":"), "", rest, notes, True)
            if action.verb != "call":
                return _Step((action.verb.capitalize(), seat), "", rest, notes, True)
        if action.verb == "bid" and rest[:1].isdecimal() and "call" not in self._book.verbs:
            text = rest
        return _Step(("Bidding",), name * names_seat, text, notes)

    def _ruling(self, before: State, action: Action) -> str:
        if isinstance(action, Award):
            return f"{action.verb} {score_text(before, action.points)}"
        if isinstance(action, Claim | Forfeit | NextDealer):
            tricks = action.tricks if isinstance(action, Claim) else None
            name = self._names[action.seat]
            if tricks is not None:
                return f"{name}: {action.verb} {tricks}"
            return f"{action.verb} {name}"
        return str(action)

    def _list_losses(self, text: str) -> None:
        record, start, losses = self._record, self._record.state.start, self._losses
        if not start.seed.startswith(RECORDED):
            losses.append("A typed game has no seed, so any further deals would be different ones.")
        if record.lines:
            losses.append("A typed game cannot hold alternative lines.")
        lost = [
            quote(key)
            for key, value in record.metadata.items()
            if key.lower() not in _KEPT or not isinstance(value, str)
        ]
        if lost:
            more = "..." * bool(lost[8:])
            losses.append(f"A typed game cannot hold the metadata {', '.join(lost[:8])}{more}.")
        first = next((s for s in record.states() if isinstance(s.action, Deal)), None)
        if first is None and (start.hands_scored or start.dealer != self._rules.players - 1):
            losses.append(
                "A typed game with no hand cannot say who deals, or after how many hands."
            )
        if record.assumed:
            try:
                reads(text)
            except RecordError as error:
                losses.append(f"So much is only assumed that the game cannot be read back: {error}")


def _is_lead(before: State, after: State) -> bool:
    trick = before.trick
    if trick is None or trick.cards or trick.face_down:
        return False
    return isinstance(after.action, Play) or bool(after.trick and after.trick.face_down)


def _held(state: State) -> CardSet:
    return CardSet([card for seat in range(state.rules.players) for card in state.hand(seat)])


def _rows(steps: Sequence[_Step]) -> Iterator[str]:
    has_tricks = False
    for (label, *more), group in groupby(steps, key=lambda step: step.row):
        row = list(group)
        is_of_cards = all(step.is_a_card for step in row)
        start = f"{label}: " if label else ""
        if label == "Tricks":
            start = "Tricks:\n" * (not has_tricks) + f"{more[0]}. "
            has_tricks = True
        elif more[1:]:
            start += f"{more[0]} "
        words = [f"{step.name}{step.text}{step.notes}" for step in row]
        for first in range(0, len(words), _MOST_ON_A_ROW if label == "Bidding" else len(words)):
            some = words[first : first + _MOST_ON_A_ROW] if label == "Bidding" else words
            yield start + (" " if is_of_cards else ", ").join(some)


def _options(rules: Rules) -> str:
    """The options that differ from the usual ones."""
    items = []
    for option in rules.options():
        value, name = getattr(rules, option.name), option.name.replace("_", " ")
        if value != option.default:
            shown = "off" if value is False else escaped(str(value), _IN_A_NAME)
            items.append(name if value is True else f"{name} {shown.replace('_', ' ')}")
    text, read = ", ".join(items), dict[str, Any]()
    try:
        for row in rows_of([(1, text)]):
            read_options(type(rules), row.text, Row(1, text, []), read)
        if type(rules)(**read) == rules:
            return text
    except (TrickEngineError, TypeError):
        pass
    raise RecordError(f"A typed game cannot hold the options of {quote(rules)}: write a log.")
