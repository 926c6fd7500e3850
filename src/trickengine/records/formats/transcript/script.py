"""The moves of a hand of Euchre, in the order in which they were made."""

from collections.abc import Mapping, Sequence
from functools import partial

from trickengine.cards import CardSet
from trickengine.engine import Action, Discard, Give, Pass, Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.games.euchre import Call, DefendAlone, Order, Under
from trickengine.games.euchre.holdings import LOW_CARDS
from trickengine.records.formats.transcript.model import (
    HAND_SIZE,
    NOBODY,
    SEATS,
    UNKNOWN,
    Branch,
    Cards,
    Course,
    Transcript,
    TrickCards,
    named,
)
from trickengine.records.replaying.following import Follower, followed
from trickengine.records.replaying.hidden_cards import WrittenDeal
from trickengine.records.replaying.moves import WrittenHand, WrittenMove
from trickengine.records.replaying.replayer import Replayer


def next_hand(replayer: Replayer, transcript: Transcript) -> tuple[WrittenDeal, list[WrittenHand]]:
    """Pass the deal to a transcript's dealer, and spell out its hand and its alternative lines."""
    replayer.deal_by(transcript.dealer)
    before, up_card = replayer.state, CardSet(transcript.up_card)
    moves_of = partial(_moves_of, before, WrittenDeal((), [up_card]))
    main = moves_of(transcript.course)
    lines = [main, *(_branching(each, main, moves_of(each.course)) for each in transcript.branches)]
    return WrittenDeal(transcript.hands, (up_card, *transcript.undealt)), lines


def calls_and_cards(actions: Sequence[object]) -> tuple[list[int], list[int]]:
    """Where the calls, and where the cards played, stand among the actions of a hand."""
    calls = []
    for position, action in enumerate(actions):
        if isinstance(action, Pass | Order | Call):
            calls.append(position)
            if not isinstance(action, Pass):
                break
    return calls, [position for position, each in enumerate(actions) if isinstance(each, Play)]


def _moves_of(before: State, deal: WrittenDeal, course: Course) -> WrittenHand:
    def give(follower: Follower) -> None:
        follower.knows_the_turn = True
        _bid(follower, course)
        _prepare(follower, course)
        _play(follower, course)

    return followed(before, deal, give)


def _branching(branch: Branch, main: WrittenHand, line: WrittenHand) -> WrittenHand:
    """An alternative line, with how many moves it shares with the hand."""
    calls, cards = calls_and_cards([move.action for move in main.moves])
    first_dropped = [*calls, *cards][branch.kept :] or [len(main.moves)]
    for move, other in zip(line.moves[: first_dropped[0]], main.moves, strict=False):
        is_same = (move.action, move.seat, move.cards) == (other.action, other.seat, other.cards)
        if not is_same or (line.shared not in calls + cards and _is_in(move, branch.own)):
            break
        line.shared += 1
    return line


def _is_in(move: WrittenMove, course: Course) -> bool:
    """Whether a course spells out a move that is neither a call nor a card played."""
    if move.verb == Give.verb:
        return move.seat in course.gives
    if move.verb in (Under.verb, Discard.verb):
        return bool(course.under if move.verb == Under.verb else course.discard)
    return course.defender is not None


def _bid(follower: Follower, course: Course) -> None:
    under = course.under
    for call in (*course.calls, None):
        phase = follower.phase
        if under and under.seat == phase.turn and phase.name == "bidding":
            # A high card that the record names is left for the engine to refuse.
            cards = tuple(c if len(c) == 1 else c & LOW_CARDS for c in under.cards)
            if phase.table.rules.go_under:
                follower.take(_face_down(under.seat, Under, cards))
            else:
                follower.take(WrittenMove(Under(LOW_CARDS)))
            under = None
        if call is not None:
            if phase.name != "bidding":
                raise _out_of_place(f"The bidding is over, but '{call}' follows.")
            follower.take(WrittenMove(call, seat=follower.phase.turn))
    if under:
        raise _out_of_place("This seat goes under, but never has its turn.", under.seat)


def _prepare(follower: Follower, course: Course) -> None:
    """What the record says of the time between the bidding and the first lead."""
    gives = dict(course.gives)
    lone_defender = None if course.defender == NOBODY else course.defender
    if course.discard:
        if follower.phase.name != "discarding":
            raise _out_of_place("There is a discard, but nobody ordered the up-card.")
        follower.take(_face_down(follower.phase.turn, Discard, (course.discard,)))
    if gives:
        follower.go_to(Give.verb)
    while gives and follower.phase.name == "giving":
        seat = follower.phase.turn
        follower.take(_face_down(seat, Give, (gives.pop(seat, UNKNOWN),)))
    if gives:
        sentence = "Only a lone maker and partner exchange cards, under partner's best."
        raise _out_of_place(sentence, min(gives))
    if lone_defender is not None:
        follower.go_to(DefendAlone.verb)
    while course.defender is not None and follower.phase.name == "defending":
        seat = follower.phase.turn
        follower.take(WrittenMove(DefendAlone() if seat == lone_defender else Pass(), seat=seat))
    if lone_defender != follower.phase.table.facts.lone_defender:
        sentence = "Only an opponent of a lone maker defends alone, where the rules allow it."
        raise _out_of_place(sentence, lone_defender)


def _play(follower: Follower, course: Course) -> None:
    if not course.tricks:
        return
    follower.go_to(Play.verb)
    phase, tricks, seam = follower.phase, list(course.tricks), course.seam
    if phase.name != "playing":
        raise _out_of_place("Cards are played, but nobody has made trump.")
    if 0 < seam < len(tricks) and len(tricks[seam - 1]) < SEATS - len(phase.table.sitting_out):
        start, rest = tricks[seam - 1], tricks[seam]
        assert isinstance(start, tuple) and isinstance(rest, tuple)
        tricks[seam - 1 : seam + 1] = [start + rest]
    for number, trick in enumerate(tricks):
        if number == HAND_SIZE:
            follower.check_last_trick()
            raise _out_of_place("The hand is over after five tricks, but more cards follow.")
        line = course.rows[number] if course.rows else None
        moves = [WrittenMove(play, line) for play in _plays(trick)]
        if moves and not number:
            moves[0] = WrittenMove(moves[0].action, line, phase.turn)
        follower.trick(moves)


def _face_down(seat: int, kind: type[Discard | Give | Under], cards: Cards) -> WrittenMove:
    """A discard, a gift or going under, with its cards as recorded."""
    known = named(cards)
    if len(known) == len(cards):
        action = Under(known) if issubclass(kind, Under) else kind(known[0])
        return WrittenMove(action, None, seat, cards)
    move = WrittenMove(kind.verb, None, seat, () if cards == (UNKNOWN,) else cards)
    if kind is Under:
        sentence = "Going under takes three cards of rank ten or lower that this seat holds."
        move.refusal = IllegalActionError("cannot_go_under", sentence)
    return move


def _plays(trick: TrickCards) -> Sequence[Action | Mapping[int, Action]]:
    if isinstance(trick, Mapping):
        return [{seat: Play(card) for seat, card in trick.items()}] * len(trick)
    return [Play(card) for card in trick]


def _out_of_place(sentence: str, seat: int | None = None) -> RecordError:
    return RecordError(sentence, code="wrong_phase", seat=seat)
