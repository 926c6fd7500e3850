"""Reading the phases of a deal, or of an alternative line, as the course of a hand."""

from collections.abc import Sequence

import attrs

from trickengine.cards import Card, Suit
from trickengine.engine import Action
from trickengine.engine.errors import RecordError, quote
from trickengine.games.euchre import Call, Order
from trickengine.games.euchre.bowers import partner_of
from trickengine.records.formats.egn.fields import (
    EgnBidding,
    EgnExchange,
    EgnPhase,
    EgnPlay,
    Json,
    read_object,
    read_value,
)
from trickengine.records.formats.egn.notation import (
    read_call,
    read_card,
    read_possible,
    trump_after,
)
from trickengine.records.formats.transcript.model import (
    SEATS,
    UNDER_SIZE,
    UNKNOWN,
    Cards,
    Course,
    GoingUnder,
    TrickCards,
)

BIDDING = "EUCHRE_BIDDING"
PLAY = "TRICK_PLAY"
DISCARD_INDEX = 16
"""The index among the calls under which the dealer's discard is annotated."""

Annotations = list[tuple[int, str]]


@attrs.frozen
class Phases:
    """A course, with what else its phases say.

    ``own`` has the face-down moves that they spell out, and ``drawn`` what going under brought.
    """

    course: Course
    own: Course
    drawn: Cards
    call_notes: Annotations
    play_notes: Annotations
    initial_lead: int | None


@attrs.frozen
class PhaseReader:
    """Reads phases within one deal."""

    dealer: int
    up_card: Card
    warnings: list[str]

    def read(self, phases: Sequence[Json], main: Course | None = None, kept: int = 0) -> Phases:
        """A deal's phases; or a line's, which go on from ``kept`` calls and cards of ``main``."""
        main = main or Course()
        bidding, play = _by_type(phases, self.warnings)
        own_calls = [read_call(call) for call in bidding.calls]
        calls = _with_alone([*main.calls[:kept], *own_calls], bidding, play, bool(own_calls))
        trump = trump_after(calls, self.up_card)
        own, drawn = _read_face_down(bidding, trump, self.warnings)
        kept_tricks = _first_cards(main.tricks, kept - len(main.calls))
        tricks = (*kept_tricks, *_read_tricks(play, trump, len(kept_tricks)))
        course = attrs.evolve(own, calls=calls, tricks=tricks, seam=len(kept_tricks))
        if main.under and not own.under:
            # A seat goes under just before it speaks, so a line from there keeps that or undoes it.
            turn = (main.under.seat - self.dealer - 1) % SEATS
            if turn < kept or (turn == kept and bidding.cardExchanges is None):
                course = attrs.evolve(course, under=main.under)
        if kept >= len(main.calls) and not own_calls:
            course = _prepared_like(course, main, (self.dealer + len(calls)) % SEATS)
        on_calls = _read_notes(bidding.callAnnotations, "callAnnotations")
        on_cards = _read_notes(play.playAnnotations, "playAnnotations")
        return Phases(course, own, drawn, on_calls, on_cards, play.initialLead)


def _by_type(phases: Sequence[Json], warnings: list[str]) -> tuple[EgnBidding, EgnPlay]:
    found = {}
    for phase in phases:
        kind = read_object(phase, EgnPhase, "a phase").type
        if kind not in (BIDDING, PLAY):
            raise RecordError(f"A phase is of type {BIDDING} or {PLAY}, not {quote(kind)}.")
        if kind in found:
            raise RecordError(f"There are two phases of type {kind}.")
        found[kind] = phase
    bidding = found.get(BIDDING, {"type": BIDDING, "calls": []})
    play = found.get(PLAY, {"type": PLAY, "tricks": []})
    return (
        read_object(bidding, EgnBidding, "a phase", warnings),
        read_object(play, EgnPlay, "a phase", warnings),
    )


def _with_alone(
    calls: list[Action], bidding: EgnBidding, play: EgnPlay, has_own_calls: bool
) -> tuple[Action, ...]:
    """The calls, with ``isAlone`` worked into the one that makes trump."""
    alone = True if play.isAlone and has_own_calls else bidding.isAlone
    return tuple(
        attrs.evolve(call, alone=alone)
        if isinstance(call, Order | Call) and alone is not None
        else call
        for call in calls
    )


def _read_face_down(
    bidding: EgnBidding, trump: Suit | None, warnings: list[str]
) -> tuple[Course, Cards]:
    """The discard, the exchanges and the defenders' choice, and the cards drawn by going under."""
    under: dict[int, Cards] = {}
    drawn: dict[int, Cards] = {}
    gives: dict[int, Cards] = {}
    for data in bidding.cardExchanges or ():
        exchange = read_object(data, EgnExchange, "a card exchange", warnings)
        sender, receiver = exchange.sender, exchange.receiver
        cards = tuple(read_possible(card, trump) for card in exchange.cards)
        if sender is None and receiver is not None:
            _put(drawn, receiver, cards, UNDER_SIZE)
        elif sender is not None and receiver in (None, sender):
            _put(under, sender, cards, UNDER_SIZE)
        elif sender is not None and receiver == partner_of(sender):
            _put(gives, sender, cards, 1)
        else:
            raise RecordError(
                "A card exchange must be between partners, or with the undealt cards."
            )
    seats = sorted({*under, *drawn})
    if len(seats) > 1:
        sentence = "Only one seat may go under in a hand, once."
        raise RecordError(sentence, code="cannot_go_under", seat=seats[-1])
    course = Course(
        under=next((GoingUnder(s, *under.values()) for s in seats), None),
        discard=read_possible(bidding.discard, trump) if bidding.discard else None,
        gives={seat: card for seat, (card,) in gives.items()},
        defender=bidding.aloneDefender,
    )
    return course, next(iter(drawn.values()), ())


def _put(exchanges: dict[int, Cards], seat: int, cards: Cards, size: int) -> None:
    if seat in exchanges or len(cards) > size:
        sentence = "Going under moves three cards each way, and partner's best moves one."
        raise RecordError(sentence, code="not_allowed", seat=seat)
    exchanges[seat] = cards + (UNKNOWN,) * (size - len(cards))


def _prepared_like(line: Course, main: Course, maker: int) -> Course:
    """A line from after the bidding keeps what led up to the play, unless it says otherwise."""
    line = attrs.evolve(line, discard=line.discard or main.discard)
    if line.calls != main.calls:
        return line
    if line.tricks or line.defender is not None or maker in line.gives:
        line = attrs.evolve(line, gives={**main.gives, **line.gives})
    if line.defender is None and line.tricks:
        line = attrs.evolve(line, defender=main.defender)
    return line


def _first_cards(tricks: tuple[TrickCards, ...], count: int) -> list[TrickCards]:
    kept: list[TrickCards] = []
    for trick in tricks:
        assert isinstance(trick, tuple)
        if count > 0:
            kept.append(trick[:count])
        count -= len(trick)
    return kept


def _read_tricks(play: EgnPlay, trump: Suit | None, before: int) -> list[TrickCards]:
    tricks: list[TrickCards] = []
    for number, trick in enumerate(play.tricks, 1):
        try:
            tricks.append(tuple(read_card(text, trump, "a card in a trick") for text in trick))
        except RecordError as error:
            error.trick = None if before else number
            raise
    while tricks and not tricks[-1]:
        tricks.pop()
    return tricks


def _read_notes(given: Json, key: str) -> Annotations:
    notes = []
    for index, texts in given.items():
        if not (index.isascii() and index.isdigit() and len(index) < 10):
            raise RecordError(f"The keys of '{key}' must be numbers, not {quote(index)}.")
        listed = [texts] if isinstance(texts, str) else texts
        notes += [(int(index), text) for text in read_value(listed, list[str], "an annotation")]
    return notes
