"""Reading a game's deals, one after another."""

from collections.abc import Iterator, Sequence

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Discard, Play
from trickengine.engine.errors import RecordError, quote
from trickengine.engine.values.actions import mark_of
from trickengine.games.euchre import Order
from trickengine.records.formats.egn.fields import EgnDeal, EgnInitialState, EgnLine, read_object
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
from trickengine.records.formats.transcript.script import calls_and_cards, next_hand
from trickengine.records.replaying.hidden_cards import in_line
from trickengine.records.replaying.moves import WrittenHand
from trickengine.records.replaying.replayer import Replayer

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
    deal = read_object(data, EgnDeal, "the deal", warnings)
    start = read_object(deal.initialState, EgnInitialState, "'initialState'", warnings)
    dealer, up_card = start.dealer, read_card(start.upCard, None, "the up-card")
    reader = PhaseReader(dealer, up_card, warnings)
    main = reader.read(deal.phases)
    lines = list(_read_lines(deal.alternativeLines, reader, main.course))
    phases = [main, *(line for _, line in lines)]
    hands = _read_hands(start, main.course, dealer, up_card)
    undealt = _read_undealt(start, phases, hands, up_card, pack)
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
            fields = read_object(line, EgnLine, "the line", reader.warnings)
            kept = fields.branchIndex
            if not 0 <= kept <= length:
                raise RecordError(
                    f"'branchIndex' is {quote(kept)}, but the deal has {length} calls and cards."
                )
            yield kept, reader.read(fields.phases, main, kept)
        except RecordError as error:
            raise in_line(error, number) from None


def _read_hands(
    start: EgnInitialState, main: Course, dealer: int, up_card: Card
) -> tuple[Cards, ...]:
    trump = trump_after(main.calls, up_card)
    lists = start.playerCards
    if any(lists[SEATS:]):
        raise RecordError(f"'playerCards' has {len(lists)} hands, but there are {SEATS} seats.")
    hands = [
        [read_possible(card, trump) for card in hand if card]
        for hand in [*lists, *[()] * SEATS][:SEATS]
    ]
    # A transcriber may see the dealer's hand only after the pick-up.
    if CardSet(up_card) in hands[dealer] and any(isinstance(c, Order) for c in main.calls):
        hands[dealer].remove(CardSet(up_card))
    return tuple(map(tuple, hands))


def _read_undealt(
    start: EgnInitialState,
    phases: list[Phases],
    hands: tuple[Cards, ...],
    up_card: Card,
    pack: CardSet,
) -> Cards:
    """What is known of the undealt cards, from the top."""
    drawn = list(dict.fromkeys(card for each in phases for card in named(each.drawn)))
    if len(drawn) > UNDER_SIZE:
        sentence = "The hand and its alternative lines draw different cards by going under."
        raise RecordError(sentence, code="invalid_deal")
    kitty = named(tuple(read_possible(card, None) for card in start.kitty if card))
    rest = [card for card in kitty if card != up_card and card not in drawn]
    held = [named(hand) for hand in hands]
    dealt = [card for hand in held for card in hand]
    has_all_hands = len(dealt) == len((pack - up_card - drawn) & dealt) == UP
    # Where a seat drew cards that are not named, the play must settle which lay on top.
    is_top_open = len(drawn) < UNDER_SIZE and any(each.course.under for each in phases)
    if has_all_hands and not rest and not is_top_open:
        (rest,) = shuffled_like([pack - up_card - drawn - dealt], held)
    return tuple(CardSet(card) for card in drawn + rest)


def play_deal(replayer: Replayer, deal: ParsedDeal, *, is_last: bool) -> dict[str, list[str]]:
    """Go on with one more deal. Returns what ``_stated`` keeps of it, by the step of the deal."""
    transcript, warnings = deal.transcript, replayer.warnings
    warnings += deal.warnings
    dealt, lines = next_hand(replayer, transcript)
    branch_points = [0, *(branch.kept for branch in transcript.branches)]
    for line, phases, branch_point in zip(lines, deal.phases, branch_points, strict=True):
        _annotate(line, phases, branch_point, warnings)
    step = replayer.state.step + 1
    fitted = replayer.play_with_hidden_cards(dealt, lines, is_last=is_last)
    lead = deal.phases[0].initial_lead
    plays = (s for s, a in zip(fitted.seats, fitted.actions, strict=True) if isinstance(a, Play))
    leader = next(plays, None)
    if lead is not None and leader not in (None, lead):
        warnings.append(f"'initialLead' is {quote(lead)}, but seat {leader} leads.")
    assumed = mark_of(fitted.deal) or CardSet()
    stated = _stated(transcript, assumed)
    return {str(step): stated} if stated and assumed else {}


def _annotate(line: WrittenHand, phases: Phases, kept: int, warnings: list[str]) -> None:
    """Annotations count the calls and cards of their own phases, after the ``kept`` ones.

    A note on a discard that a line shares with the hand is on the line as a whole.
    """
    actions = [move.action for move in line.moves]
    calls, cards = calls_and_cards(actions)
    on_calls = dict(enumerate(calls[kept:]))
    on_cards = dict(enumerate(cards[max(0, kept - len(calls)) :]))
    last_call = max(on_calls.values(), default=-1)
    for position, action in enumerate(actions):
        if isinstance(action, Discard) or action == Discard.verb:
            on_calls[DISCARD_INDEX] = position
    for notes, positions, last in (
        (phases.call_notes, on_calls, last_call),
        (phases.play_notes, on_cards, len(actions) - 1),
    ):
        for index, text in notes:
            if index not in positions:
                warnings.append("An annotation is on no call or card, so it ends its phase.")
            position = positions.get(index, last)
            (line.notes if position < line.shared else line.moves[position].notes).append(text)


def _stated(transcript: Transcript, assumed: CardSet) -> list[str]:
    """The cards that the file gives for the deal, so that the trip back gives just those."""
    undealt = [card for card in named(transcript.undealt) if card in assumed]
    return sorted(map(str, named(sum(transcript.hands, ())) + undealt))
