"""Reading a game's deals, one after another."""

from collections.abc import Iterator, Sequence

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Discard, State
from trickengine.engine.errors import RecordError, quote
from trickengine.engine.values.actions import cards_named
from trickengine.games.euchre import Order
from trickengine.records.formats.egn.fields import Fields, items
from trickengine.records.formats.egn.notation import read_card, read_possible, trump_after
from trickengine.records.formats.egn.order import shuffled_like
from trickengine.records.formats.egn.phases import DISCARD_INDEX, PhaseReader, Phases
from trickengine.records.formats.transcript.model import (
    SEATS,
    UNDER_SIZE,
    UP,
    Branch,
    Cards,
    Course,
    Transcript,
    named,
)
from trickengine.records.formats.transcript.replay import Replayed, replay
from trickengine.records.formats.transcript.rulings import (
    Remedy,
    for_dealer,
    for_revoke,
    for_unfinished,
)
from trickengine.records.formats.transcript.script import calls_and_cards
from trickengine.records.record import Line, Note

MOST_LINES = 50
"""The alternative lines that EGN's schema allows in a deal."""


@attrs.frozen
class ParsedDeal:
    """A deal as written. ``phases`` has those of the hand, then those of each alternative line."""

    transcript: Transcript
    phases: list[Phases]
    warnings: list[str]


def parse_deal(data: object, pack: CardSet) -> ParsedDeal:
    """Read a deal, without playing it."""
    if isinstance(data, str):
        raise RecordError(
            "The deal is a string, which is EGN's condensed base64 form. That is not read: "
            "export the game with its deals in plain JSON."
        )
    warnings: list[str] = []
    deal = Fields(data, "The deal")
    start = Fields(deal.required("initialState", dict), "'initialState'")
    dealer = start.seat("dealer")
    if dealer is None:
        raise RecordError("'initialState' lacks its 'dealer'.")
    up_card = read_card(start.required("upCard", str), None, "the up-card")
    reader = PhaseReader(dealer, up_card, warnings)
    main = reader.read(deal.each("phases", dict))
    lines = list(_read_lines(deal.each("alternativeLines", dict), reader, main.course))
    phases = [main, *(line for _, line in lines)]
    hands = _read_hands(start, main.course, dealer, up_card)
    undealt = _read_undealt(start, phases, hands, up_card, pack)
    deal.finish(warnings, "dealNumber")
    start.finish(warnings)
    branches = tuple(Branch(kept, line.course, line.own) for kept, line in lines)
    transcript = Transcript(dealer, up_card, hands, undealt, main.course, branches)
    return ParsedDeal(transcript, phases, warnings)


def _read_lines(
    lines: Sequence[object], reader: PhaseReader, main: Course
) -> Iterator[tuple[int, Phases]]:
    if len(lines) > MOST_LINES:
        raise RecordError(f"The deal has more alternative lines than the limit of {MOST_LINES}.")
    length = len(main.calls) + sum(map(len, main.tricks))
    for number, line in enumerate(lines, 1):
        try:
            fields = Fields(line, "The line")
            kept = fields.required("branchIndex", int)
            if not 0 <= kept <= length:
                raise RecordError(
                    f"'branchIndex' is {quote(kept)}, but the deal has {length} calls and cards."
                )
            yield kept, reader.read(fields.required("phases", list), main, kept)
            fields.finish(reader.warnings)
        except RecordError as error:
            reason = f"In alternative line {number}: {error.reason}"
            raise RecordError(reason, code=error.code, trick=error.trick, seat=error.seat) from None


def _read_hands(start: Fields, main: Course, dealer: int, up_card: Card) -> tuple[Cards, ...]:
    trump = trump_after(main.calls, up_card)
    lists = start.each("playerCards", list)
    if any(lists[SEATS:]):
        raise RecordError(f"'playerCards' has {len(lists)} hands, but there are {SEATS} seats.")
    hands = [
        [read_possible(card, trump) for card in items(hand, str, "A hand") if card]
        for hand in [*lists, *[[]] * SEATS][:SEATS]
    ]
    # A transcriber may see the dealer's hand only after the pick-up.
    if CardSet(up_card) in hands[dealer] and any(isinstance(c, Order) for c in main.calls):
        hands[dealer].remove(CardSet(up_card))
    return tuple(map(tuple, hands))


def _read_undealt(
    start: Fields, phases: list[Phases], hands: tuple[Cards, ...], up_card: Card, pack: CardSet
) -> Cards:
    """What is known of the undealt cards, from the top."""
    drawn = list(dict.fromkeys(card for each in phases for card in named(each.drawn)))
    if len(drawn) > UNDER_SIZE:
        sentence = "The hand and its alternative lines draw different cards by going under."
        raise RecordError(sentence, code="invalid_deal")
    kitty = named(tuple(read_possible(card, None) for card in start.each("kitty", str) if card))
    rest = [card for card in kitty if card != up_card and card not in drawn]
    held = [named(hand) for hand in hands]
    dealt = [card for hand in held for card in hand]
    has_all_hands = len(dealt) == len((pack - up_card - drawn) & dealt) == UP
    # Where a seat drew cards that are not named, the play must settle which lay on top.
    is_top_open = len(drawn) < UNDER_SIZE and any(each.course.under for each in phases)
    if has_all_hands and not rest and not is_top_open:
        (rest,) = shuffled_like([pack - up_card - drawn - dealt], held)
    return tuple(CardSet(card) for card in drawn + rest)


class Game:
    """A game as it is read, with all that will make its record."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.notes: list[Note] = []
        self.lines: list[Line] = []
        self.assumed: dict[int, CardSet] = {}
        self.stated: dict[str, list[str]] = {}

    def play(self, deal: ParsedDeal, *, lenient: bool, is_last: bool) -> None:
        """Go on with one more deal. With ``lenient``, rule on what the table got wrong in it."""
        if lenient:
            self._rule(for_dealer(self.state, deal.transcript.dealer), deal)
        hand = replay(self.state, deal.transcript, lenient=lenient)
        step = self.state.step + 1
        self.state = hand.state
        self.assumed[step] = hand.assumed
        if hand.revoke:
            self._rule(for_revoke(hand), deal)
        elif lenient:
            self._rule(for_unfinished(self.state, is_last=is_last), deal)
        # A note on a card after a revoke goes with the ruling.
        notes = _notes(deal.phases[0], hand.lines[0].actions, 0, 0, step, deal.warnings)
        self.notes += (Note(min(note.step, self.state.step), note.text) for note in notes)
        for number, script in enumerate(hand.scripts[1:], 1):
            if hand.revoke and number in hand.revoke.dropped:
                deal.warnings.append(f"Alternative line {number} follows the revoke, and is lost.")
                continue
            actions, shared = hand.lines[number].actions, script.shared
            kept = deal.transcript.branches[number - 1].kept
            notes = _notes(deal.phases[number], actions, kept, shared, step, deal.warnings)
            self.lines.append(Line(step + shared, actions[shared:], notes))
        stated = _stated(deal.transcript, hand)
        if stated and hand.assumed:
            self.stated[str(step)] = stated
        _check_lead(deal, hand)

    def _rule(self, remedy: Remedy | None, deal: ParsedDeal) -> None:
        if remedy is not None:
            self.state = self.state.apply(remedy.ruling)
            self.notes.append(Note(self.state.step, remedy.why))
            deal.warnings.append(remedy.why)


def _notes(
    phases: Phases,
    actions: Sequence[Action],
    kept: int,
    shared: int,
    step: int,
    warnings: list[str],
) -> Iterator[Note]:
    """Annotations count the calls and cards of their own phases, after the ``kept`` ones.

    A note on a discard that is among a line's ``shared`` actions is on the line as a whole.
    """
    calls, cards = calls_and_cards(actions)
    on_calls = dict(enumerate(calls[kept:]))
    on_cards = dict(enumerate(cards[max(0, kept - len(calls)) :]))
    last_call = max(on_calls.values(), default=shared - 1)
    for position, action in enumerate(actions):
        if isinstance(action, Discard):
            on_calls[DISCARD_INDEX] = max(position, shared - 1)
    for notes, positions, last in (
        (phases.call_notes, on_calls, last_call),
        (phases.play_notes, on_cards, len(actions) - 1),
    ):
        for index, text in notes:
            if index not in positions:
                warnings.append("An annotation is on no call or card, so it ends its phase.")
            yield Note(step + positions.get(index, last) + 1, text)


def move_key(line: int, seat: int | None, action: Action) -> str:
    """A face-down move's entry among what a file states. The hand itself is line 0."""
    return f"{line} {seat} {action}"


def _stated(transcript: Transcript, hand: Replayed) -> list[str]:
    """What the file states that could not be told from the record, for the trip back.

    That is the cards of the hands, and each face-down move that names an assumed card.
    """
    stated = [str(card) for card in named(sum(transcript.hands, ()))]
    stated += [str(card) for card in named(transcript.undealt) if card in hand.assumed]
    dropped = hand.revoke.dropped if hand.revoke else ()
    numbers = [number for number in range(len(hand.scripts)) if number not in dropped]
    in_order = sorted(numbers, key=lambda number: hand.scripts[number].shared)
    for line, number in enumerate(in_order):
        script = hand.scripts[number]
        for cue in script.cues[script.shared :]:
            action = cue.action
            if cue.cards and isinstance(action, Action) and cards_named(action) & hand.assumed:
                stated.append(move_key(line, cue.seat, action))
    return sorted(stated)


def _check_lead(deal: ParsedDeal, hand: Replayed) -> None:
    lead = deal.phases[0].initial_lead
    _, cards = calls_and_cards(hand.lines[0].actions)
    if lead is not None and cards and (leader := hand.lines[0].seats[cards[0]]) != lead:
        deal.warnings.append(f"'initialLead' is {quote(lead)}, but seat {leader} leads.")
