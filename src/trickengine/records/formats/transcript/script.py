"""The moves of a hand, with those that a record leaves out."""

from collections.abc import Mapping, Sequence

from trickengine.cards import CardSet
from trickengine.engine import Action, Deal, Discard, Give, Pass, Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.games.euchre import Call, DefendAlone, Order, Under
from trickengine.games.euchre.holdings import LOW_CARDS
from trickengine.records.formats.transcript.model import (
    HAND_SIZE,
    NOBODY,
    SEATS,
    UNKNOWN,
    UP,
    Branch,
    Cards,
    Course,
    Transcript,
    TrickCards,
    named,
)
from trickengine.records.replaying.hidden_cards import WrittenDeal
from trickengine.records.replaying.moves import WrittenHand, WrittenMove
from trickengine.records.replaying.placing import placed
from trickengine.records.replaying.replayer import Replayer


def next_hand(replayer: Replayer, transcript: Transcript) -> tuple[WrittenDeal, list[WrittenHand]]:
    """Pass the deal to a transcript's dealer, and spell out its hand and its alternative lines."""
    replayer.deal_by(transcript.dealer)
    before, up_card = replayer.state, transcript.up_card
    cards = list(before.rules.pack - up_card)
    hands = tuple(CardSet(cards[i : i + HAND_SIZE]) for i in range(0, UP, HAND_SIZE))
    try:
        stand_in = before.apply(Deal(hands, (up_card, *cards[UP:])))
    except IllegalActionError as error:
        raise placed(error, before) from None
    main = _moves_of(transcript.course, stand_in)
    lines = [main, *(_branching(branch, main, stand_in) for branch in transcript.branches)]
    return WrittenDeal(transcript.hands, (CardSet(up_card), *transcript.undealt)), lines


def calls_and_cards(actions: Sequence[object]) -> tuple[list[int], list[int]]:
    """Where the calls, and where the cards played, stand among the actions of a hand."""
    calls = []
    for position, action in enumerate(actions):
        if isinstance(action, Pass | Order | Call):
            calls.append(position)
            if not isinstance(action, Pass):
                break
    return calls, [position for position, each in enumerate(actions) if isinstance(each, Play)]


def _moves_of(course: Course, dealt: State) -> WrittenHand:
    """Follow a course. ``dealt`` is any deal with the right dealer and up-card."""
    hand = WrittenHand()
    follower = _Follower(course, dealt, hand.moves)
    try:
        follower.bid()
        follower.prepare()
        follower.play()
    except RecordError as fault:
        hand.fault = fault
    return hand


def _branching(branch: Branch, main: WrittenHand, dealt: State) -> WrittenHand:
    """An alternative line, with how many moves it shares with the hand."""
    line = _moves_of(branch.course, dealt)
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
    if not move.cards:
        return course.defender is not None
    verb = move.action.verb if isinstance(move.action, Action) else move.action
    if verb == Give.verb:
        return move.seat in course.gives
    return bool(course.under if verb == Under.verb else course.discard)


class _Follower:
    """Up to the first lead the engine keeps the turn, on cards that stand in for the real ones."""

    def __init__(self, course: Course, dealt: State, moves: list[WrittenMove]) -> None:
        self.course = course
        self.state = dealt
        self.moves = moves

    def bid(self) -> None:
        under = self.course.under
        for call in (*self.course.calls, None):
            if under and under.seat == self.state.turn and self._is_bidding():
                if not self.state.rules.go_under:
                    self._act(Under(LOW_CARDS))  # For the engine's refusal.
                # A high card that the record names is left for the engine to refuse.
                cards = tuple(c if len(c) == 1 else c & LOW_CARDS for c in under.cards)
                self.moves.append(_face_down(under.seat, Under, cards))
                under = None
            if call is not None:
                if not self._is_bidding():
                    raise _out_of_place(f"The bidding is over, but '{call}' follows.")
                self._act(call)
        if under:
            raise _out_of_place("This seat goes under, but never has its turn.", under.seat)

    def prepare(self) -> None:
        """A move that the record leaves out is made only if the hand is known to go on after it."""
        course, gives = self.course, dict(self.course.gives)
        lone_defender = None if course.defender == NOBODY else course.defender
        goes_on = bool(course.tricks) or lone_defender is not None
        if self.state.phase == "discarding" and (course.discard or gives or goes_on):
            self._lay_down(Discard, course.discard or UNKNOWN)
        elif course.discard:
            raise _out_of_place("There is a discard, but nobody ordered the up-card.")
        while self.state.phase == "giving" and (gives or goes_on):
            self._lay_down(Give, gives.pop(self._turn(), UNKNOWN))
        if gives:
            sentence = "Only a lone maker and partner exchange cards, under partner's best."
            raise _out_of_place(sentence, min(gives))
        while self.state.phase == "defending" and (course.defender is not None or goes_on):
            self._act(DefendAlone() if self.state.turn == lone_defender else Pass())
        if lone_defender != self.state.facts.lone_defender:
            sentence = "Only an opponent of a lone maker defends alone, where the rules allow it."
            raise _out_of_place(sentence, lone_defender)

    def play(self) -> None:
        if not self.course.tricks:
            return
        if self.state.phase != "playing":
            raise _out_of_place("Cards are played, but nobody has made trump.")
        tricks, size = self._tricks(), SEATS - len(self.state.sitting_out)
        seat = self.state.turn
        for number, trick in enumerate(tricks, 1):
            line = self.course.rows[number - 1] if self.course.rows else None
            if number > HAND_SIZE:
                raise _out_of_place("The hand is over after five tricks, but more cards follow.")
            if len(trick) > size or (len(trick) < size and number < len(tricks)):
                sentence = f"{size} seats play, so a trick has as many cards, not {len(trick)}."
                raise RecordError(sentence, code="wrong_trick_size", line=line, trick=number)
            for play in _plays(trick):
                self.moves.append(WrittenMove(play, line, seat))
                seat = None

    def _tricks(self) -> list[TrickCards]:
        tricks, seam = list(self.course.tricks), self.course.seam
        if 0 < seam < len(tricks):
            start, rest = tricks[seam - 1], tricks[seam]
            if len(start) < SEATS - len(self.state.sitting_out):
                assert isinstance(start, tuple) and isinstance(rest, tuple)
                tricks[seam - 1 : seam + 1] = [start + rest]
        return tricks

    def _is_bidding(self) -> bool:
        return self.state.phase == "bidding"

    def _turn(self) -> int:
        assert self.state.turn is not None
        return self.state.turn

    def _act(self, action: Action) -> None:
        seat = self._turn()
        try:
            self.state = self.state.apply(action)
        except IllegalActionError as error:
            raise placed(error, self.state, seat) from None
        self.moves.append(WrittenMove(action, None, seat))

    def _lay_down(self, kind: type[Discard | Give], card: CardSet) -> None:
        self.moves.append(_face_down(self._turn(), kind, (card,)))
        self.state = self.state.apply(self.state.legal_actions()[0])


def _face_down(seat: int, kind: type[Discard | Give | Under], cards: Cards) -> WrittenMove:
    """A discard, a gift or going under, with its cards as recorded."""
    known = named(cards)
    if len(known) == len(cards):
        action = Under(known) if issubclass(kind, Under) else kind(known[0])
        return WrittenMove(action, None, seat, cards)
    move = WrittenMove(kind.verb, None, seat, cards)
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
