"""Following a hand as it was written down, and putting in the steps that a record leaves out.

Those are the hidden steps, such as a discard, and the passes of an offer that nobody took up.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from trickengine.engine import Action, Discard, Pass, Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.engine.hand.phase import Phase, each_seats_phase, table_of
from trickengine.engine.match.house_rules import advanced
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.fitting import Fitter, TooOpenError
from trickengine.fitting.courses import MOST_BLIND_TRIES, listed_in, seats_phase
from trickengine.fitting.unseen import face_down_cards, next_secret, unseen
from trickengine.primitives.trick_play import TrickPlay
from trickengine.records.replaying.hidden_cards import WrittenDeal, places_of, too_open
from trickengine.records.replaying.moves import WrittenHand, WrittenMove

# The hooks by which a game can ask for something else between two tricks.
_INTERRUPTIONS = {"after_card", "after_trick"}
_MOST_LEFT_OUT = 200

_Step = tuple[Phase, Action, bool]
"""A step that was left out: its seat's phase, its stand-in, and whether others act at once."""


def followed(before: State, deal: WrittenDeal, give: Callable[["Follower"], None]) -> WrittenHand:
    """The moves that ``give`` hands to a follower, up to the first that proves impossible."""
    hand = WrittenHand()
    places, pack, rng = places_of(deal, before), list(before.rules.pack), Random(0)
    # Hands that are like real ones offer what real ones do.
    rng.shuffle(pack)
    try:
        fitter = Fitter(before, places, pack, rng, patience=MOST_BLIND_TRIES, lenient=True)
        give(Follower(fitter, hand.moves))
    except RecordError as fault:
        hand.fault = fault
    except IllegalActionError as refusal:
        # Fitting the moves will find the one to blame, which need not be the last.
        line = hand.moves[-1].line if hand.moves else None
        hand.fault = RecordError(str(refusal), code=refusal.code, line=line)
    except TooOpenError:
        raise too_open() from None
    return hand


class Follower:
    """Keeps the turn on a deal that stands in for the real one, and lists the ``moves``.

    A format whose game never lets the deal decide who acts may say that it ``knows_the_turn``. The
    steps that are put in then get their seats, which spares the fitter a search for others.
    """

    def __init__(self, fitter: Fitter, moves: list[WrittenMove]) -> None:
        self.moves = moves
        self.knows_the_turn = False
        self._fitter = fitter
        self._heard: set[str] = set()
        self._tricks = 0
        self._wrong_size: RecordError | None = None
        self._lead_at = 0

    @property
    def phase(self) -> Phase:
        """Where the hand stands. The cards in it are made up."""
        # Moves are taken only now, as a run of plays is fitted much faster than each by itself.
        cues = [move.cue() for move in self.moves[len(self._fitter.cues) :]]
        return self._fitter.follow(cues)

    def offers(self, verb: str, seat: int | None = None) -> bool:
        """Whether a verb could come next, be it after some steps that were left out."""
        return self._steps_to(verb, seat)[1]

    def go_to(self, verb: str, seat: int | None = None, line: int | None = None) -> None:
        """Put in whatever was left out before an action with this verb."""
        for own, action, is_at_once in self._steps_to(verb, seat)[0]:
            actor = own.turn if is_at_once or self.knows_the_turn else None
            if isinstance(action, Pass):
                self.moves.append(WrittenMove(action, line, actor))
            else:
                move = WrittenMove(action.verb, line, actor)
                move.likely = face_down_cards(own, action)
                self.moves.append(move)

    def take(self, move: WrittenMove) -> None:
        """Go on with a move that is not a card played."""
        self.go_to(move.verb, move.seat, move.line)
        phase = self.phase
        self._heard.update(own.name for own in each_seats_phase(phase))
        if isinstance(move.action, str) and not move.cards:
            own = seats_phase(phase, phase.turn if move.seat is None else move.seat, move.verb)
            action = None if own is None else unseen(own, move.verb)
            move.likely = face_down_cards(own, action) if own and action else ()
        self.moves.append(move)

    def trick(self, moves: Sequence[WrittenMove], number: int | None = None) -> None:
        """Go on with the cards of one trick, and whatever was said among them."""
        while moves and moves[0].verb != Play.verb and not self._is_face_down(moves[0]):
            self.take(moves[0])
            moves = moves[1:]
        self._lead(moves, number)
        for move in moves:
            if move.verb == Play.verb:
                self.moves.append(move)
            else:
                self.take(move)

    def _is_face_down(self, move: WrittenMove) -> bool:
        """Whether a move is a card that goes to a trick unseen, which is called a discard."""
        phase = self.phase if move.verb == Discard.verb else None
        return isinstance(phase, TrickPlay) and phase.kernel.hooks.plays_face_down

    def check_last_trick(self) -> None:
        """Refuse a short trick, for a hand that is known to have gone on."""
        if self._wrong_size and isinstance(self.phase, TrickPlay):
            self._check_size()

    def _check_size(self) -> None:
        if self._wrong_size:
            # With a card left out, the others would be put down to the wrong seats.
            del self.moves[self._lead_at :]
            raise self._wrong_size

    def _lead(self, moves: Sequence[WrittenMove], number: int | None) -> None:
        """Get ready for the trick of these moves, and check its number and its size."""
        self._check_size()
        phase, line = self._fitter.follow(()), moves[0].line if moves else None
        if not isinstance(phase, TrickPlay) or phase.kernel.hooks.names & _INTERRUPTIONS:
            self.go_to(Play.verb, line=line)
            phase = self.phase
        self._tricks += 1
        self._heard.add(TrickPlay.name)
        fault = partial(RecordError, code="wrong_phase", line=line, trick=self._tricks)
        if not isinstance(phase, TrickPlay):
            # The fitter has the words for a card that comes too soon or too late.
            self.moves += moves[:1]
            raise fault("No card can be played now.")
        if number is not None and number != self._tricks:
            sentence = f"This is numbered {number}, but trick {self._tricks} comes next."
            advice = "Put in the missing trick, or" if number > self._tricks else "Take it out, or"
            raise fault(f"{sentence} {advice} mend the number.")
        size = phase.table.players - len(phase.table.sitting_out)
        cards = sum(move.verb == Play.verb or self._is_face_down(move) for move in moves)
        if cards != size:
            sentence = f"{size} seats play, so a trick has as many cards, not {cards}."
            advice = "Put in what is missing." if cards < size else "Give each trick a line."
            self._wrong_size = fault(f"{sentence} {advice}", code="wrong_trick_size")
            self._lead_at = len(self.moves)
            if cards > size:
                self._check_size()

    def _steps_to(self, verb: str, seat: int | None) -> tuple[list[_Step], bool]:
        """The steps that come before a verb, and whether it is then on offer.

        Passes are put in only for a whole phase of which the record says nothing. Within a phase,
        their number is all that says who spoke.
        """
        phase, steps = self.phase, list[_Step]()
        sure, passed = 0, set[str]()
        while len(steps) < _MOST_LEFT_OUT:
            phases = each_seats_phase(phase)
            if _is_on_offer(phase, verb, seat):
                if passed.isdisjoint(own.name for own in phases):
                    return steps, True
                break
            secret = next_secret(phase) or _laid_down(phase)
            if secret and cards_named(secret[1]):
                own, action = secret
                sure += sure == len(steps) and action.verb != verb
            elif phases and phases[0].name not in self._heard and PASS in phases[0].legal:
                own, action = phases[0], listed_in(phases[0], PASS) or PASS
                passed.add(own.name)
            else:
                break
            steps.append((own, action, len(phases) > 1))
            phase = advanced(own, action)
        # Another deal may yet offer the verb after the hidden steps.
        return steps[:sure], False


def _laid_down(phase: Phase) -> tuple[Phase, Action] | None:
    """A step that only lays a card down, though this deal leaves none that may go unseen."""
    for own in each_seats_phase(phase)[:1]:
        action = own.legal[0]
        if {each.verb for each in own.legal} == {action.verb} and not isinstance(action, Play):
            hand = table_of(own).hand(own.turn) - table_of(advanced(own, action)).hand(own.turn)
            return (own, action) if hand and hand == cards_named(action) else None
    return None


def _is_on_offer(phase: Phase, verb: str, seat: int | None) -> bool:
    phases = each_seats_phase(phase) if seat is None else [seats_phase(phase, seat, verb)]
    return any(action.verb == verb for own in phases if own for action in own.legal)
