"""Who does what in a hand, which does not depend on where the unseen cards lie."""

from collections.abc import Mapping, Sequence

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Discard, Give, Pass, Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.games.euchre import Call, DefendAlone, Order, Under
from trickengine.games.euchre.bidding import LOW_CARDS
from trickengine.primitives.duties import card_not_held
from trickengine.records.formats.transcript.model import (
    HAND_SIZE,
    NOBODY,
    SEATS,
    UNKNOWN,
    Branch,
    Cards,
    Course,
    TrickCards,
    named,
)


@attrs.frozen
class Open:
    """An action that all can see. A card that does not follow suit says what its seat ``lacks``."""

    seat: int
    action: Action
    lacks: CardSet = attrs.Factory(CardSet)


@attrs.frozen
class FaceDown:
    """A discard, a gift or going under: ``cards`` as recorded, which must be ``among`` these."""

    seat: int
    kind: type[Discard | Give | Under]
    cards: Cards
    among: CardSet = UNKNOWN

    def action(self, cards: Sequence[Card]) -> Action:
        """The action, once its cards are settled."""
        if issubclass(self.kind, Under):
            return Under(cards)
        return self.kind(cards[0])


Move = Open | FaceDown


@attrs.frozen
class Script:
    """The moves of a course, as far as they make sense; ``fault`` says what is wrong after them.

    The first ``shared`` moves of an alternative line are those of the hand itself. ``winners``
    has the winner of each whole trick, as the cards were played.
    """

    moves: tuple[Move, ...]
    fault: RecordError | None = None
    shared: int = 0
    winners: tuple[int, ...] = ()


def calls_and_cards(actions: Sequence[Action | None]) -> tuple[list[int], list[int]]:
    """Where the calls, and where the cards played, stand among the actions of a hand."""
    calls = []
    for position, action in enumerate(actions):
        if isinstance(action, Pass | Order | Call):
            calls.append(position)
            if not isinstance(action, Pass):
                break
    return calls, [position for position, each in enumerate(actions) if isinstance(each, Play)]


def script_of(course: Course, dealt: State) -> Script:
    """Follow a course. ``dealt`` is any deal with the right dealer and up-card."""
    follower = _Follower(course, dealt)
    try:
        follower.bid()
        follower.prepare()
        follower.play()
    except RecordError as fault:
        return Script(tuple(follower.moves), fault)
    return Script(tuple(follower.moves), winners=tuple(follower.winners))


def branching(branch: Branch, main: Script, dealt: State) -> Script:
    """The script of an alternative line, with how many moves it shares with the hand."""
    script = script_of(branch.course, dealt)
    calls, cards = calls_and_cards([m.action if isinstance(m, Open) else None for m in main.moves])
    first_dropped = [*calls, *cards][branch.kept :] or [len(main.moves)]
    shared = 0
    for move, main_move in zip(script.moves[: first_dropped[0]], main.moves, strict=False):
        if move != main_move or (shared not in calls + cards and _is_in(move, branch.own)):
            break
        shared += 1
    return attrs.evolve(script, shared=shared)


def _is_in(move: Move, course: Course) -> bool:
    """Whether a course spells out a move that is neither a call nor a card played."""
    if isinstance(move, Open):
        return course.defender is not None
    if move.kind is Give:
        return move.seat in course.gives
    return bool(course.under if move.kind is Under else course.discard)


class _Follower:
    """Up to the first lead the engine keeps the turn, on cards that stand in for the real ones."""

    def __init__(self, course: Course, dealt: State) -> None:
        self.course = course
        self.state = dealt
        self.moves: list[Move] = []
        self.winners: list[int] = []
        self._played: dict[Card, int] = {}

    def bid(self) -> None:
        under = self.course.under
        for call in (*self.course.calls, None):
            if under and under.seat == self.state.turn and self._is_bidding():
                if not self.state.rules.go_under:
                    self._act(Under(LOW_CARDS))  # For the engine's refusal.
                # A high card that the record names is left for the engine to refuse.
                among = LOW_CARDS | named(under.cards)
                self.moves.append(FaceDown(under.seat, Under, under.cards, among))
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
        leader = self._turn()
        tricks = self._tricks()
        for number, trick in enumerate(tricks, 1):
            around = [(leader + offset) % SEATS for offset in range(SEATS)]
            seats = [seat for seat in around if seat not in self.state.sitting_out]
            if number > HAND_SIZE:
                raise _out_of_place("The hand is over after five tricks, but more cards follow.")
            if len(trick) > len(seats) or (len(trick) < len(seats) and number < len(tricks)):
                sentence = (
                    f"{len(seats)} seats play, so a trick has as many cards, not {len(trick)}."
                )
                raise RecordError(sentence, code="wrong_trick_size", trick=number)
            leader = self._play_trick(number, seats, trick)
            self.winners += [leader] * (len(trick) == len(seats))

    def _tricks(self) -> list[TrickCards]:
        tricks, seam = list(self.course.tricks), self.course.seam
        if 0 < seam < len(tricks):
            start, rest = tricks[seam - 1], tricks[seam]
            if len(start) < SEATS - len(self.state.sitting_out):
                assert isinstance(start, tuple) and isinstance(rest, tuple)
                tricks[seam - 1 : seam + 1] = [start + rest]
        return tricks

    def _play_trick(self, number: int, seats: list[int], trick: TrickCards) -> int:
        """Note the cards of a trick, and return its winner so far."""
        ranking = self.state.rules.ranking(self.state.trump)
        by_seat = trick if isinstance(trick, Mapping) else dict(zip(seats, trick, strict=False))
        cards: list[Card] = []
        for seat in seats[: len(trick)]:
            if seat not in by_seat:
                sentence = f"It is seat {seat}'s turn, not yours."
                early = min(by_seat.keys() - seats[: len(cards)])
                raise RecordError(sentence, code="not_your_turn", trick=number, seat=early)
            card = by_seat[seat]
            self._check_card(card, number, seat)
            cards.append(card)
            suit = ranking.cards_of(ranking.suit_of(cards[0]))
            lacks = CardSet() if card in suit else suit - self._played
            self.moves.append(Open(seat, Play(card), lacks))
            self._played[card] = number
        winner: int = ranking.winner(tuple(cards), ranking.suit_of(cards[0]))
        return seats[winner]

    def _check_card(self, card: Card, number: int, seat: int) -> None:
        if card in self._played:
            cause = f"It was played in trick {self._played[card]}."
        elif card not in self.state.rules.pack:
            cause = "It is not in the pack of this game."
        else:
            return
        sentence = f"{card_not_held(CardSet(), card)} {cause}"
        raise RecordError(sentence, code="card_not_held", trick=number, seat=seat)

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
            raise RecordError(str(error), code=error.code, seat=seat) from None
        self.moves.append(Open(seat, action))

    def _lay_down(self, kind: type[Discard | Give], card: CardSet) -> None:
        self.moves.append(FaceDown(self._turn(), kind, (card,)))
        self.state = self.state.apply(self.state.legal_actions()[0])


def _out_of_place(sentence: str, seat: int | None = None) -> RecordError:
    return RecordError(sentence, code="wrong_phase", seat=seat)
