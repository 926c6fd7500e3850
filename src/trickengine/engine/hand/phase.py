"""Phases: a hand is a sequence of them, each one decision long."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import GenericAlias, MemberDescriptorType
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, final

from typing_extensions import TypeVar

from trickengine._native import mypyc_attr
from trickengine.engine.errors import IllegalActionError, listed, unwritten
from trickengine.engine.hand.finished_tricks import FinishedTrick
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.actions import Action, OpenBid
from trickengine.engine.values.events import Event
from trickengine.engine.values.refusals import Refusal
from trickengine.engine.values.trick import Trick

if TYPE_CHECKING:
    from mypy_extensions import i64

A = TypeVar("A", bound=Action, default=Any)

THE_TABLE: Final = -1
NOBODY: Final = -1
_MOST_LISTED: Final = 12


@mypyc_attr(allow_interpreted_subclasses=True)
class Phase(Generic[R_co, F, A]):
    """One decision: the ``table`` as it stands, whose ``turn`` it is, and what is ``legal``.

    It is generic in the game's rules and facts, and in the actions that it takes. A phase never
    changes. ``legal`` is the one source of truth: the engine passes ``after`` nothing else, and
    asks ``refusal`` only for the wording. ``name`` becomes ``state.phase``.

    In a phase that ``is_auction``, each bid must beat the last. If that ``comes_round_again``, a
    seat that was outbid may speak once more, so a partner can build on what it said.
    """

    __slots__ = ("_memo", "legal", "table", "turn")
    name: ClassVar[str] = "dealing"
    is_auction: ClassVar[bool] = False
    comes_round_again: ClassVar[bool] = False

    def __init__(self, table: Table[R_co, F], turn: int, legal: Sequence[A]) -> None:
        self.table = table
        self.turn = turn
        self.legal: tuple[A, ...] = legal if isinstance(legal, tuple) else tuple(legal)
        self._memo: object = None

    @classmethod
    def __class_getitem__(cls, types: Any) -> Any:
        return GenericAlias(cls, types)

    def after(self, action: A) -> Phase[R_co, F]:
        """The phase that follows a legal action."""
        raise unwritten(self, "after")

    def refusal(self, action: Action) -> IllegalActionError | None:
        """Name the rule that an action outside ``legal`` breaks, or leave it to the engine.

        The seat that tried reads the sentence, so it may tell nothing that this seat cannot see.
        """
        return None

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        """The same decision, after an action out of turn has changed the table.

        By default it is a copy. Override it if ``legal`` must then be worked out again.
        """
        kind: Any = type(self)
        twin: Phase[R_co, F] = kind.__new__(kind)
        for name in _attributes(self):
            value = getattr(self, name)
            setattr(twin, name, value.on_table(table) if isinstance(value, Phase) else value)
        Phase.__init__(twin, table, self.turn, self.legal)
        return twin

    @property
    def engine_memo(self) -> object:
        """Internal: what a state has worked out and left here, so that it can stay read-only."""
        return self._memo

    @engine_memo.setter
    def engine_memo(self, memo: object) -> None:
        self._memo = memo


def _attributes(phase: object) -> list[str]:
    """The names of what a phase holds. On a compiled base, ``copy`` would miss them."""
    names = [*getattr(phase, "__dict__", ())]
    for cls in type(phase).__mro__:
        names += [name for name, each in vars(cls).items() if type(each) is MemberDescriptorType]
    return [name for name in names if not name.endswith("__") and hasattr(phase, name)]


@final
class HandOver(Phase[R_co, F, Any]):
    """The end of a hand: the ``points`` that each seat scores, or ``None`` to throw it in.

    ``outcome`` is the game's word for it, such as ``made``. The deal passes left, unless
    ``same_dealer`` is true. ``carry`` is the facts with which later hands open, until one of them
    carries others. ``winners`` ends the game in favour of those seats, whatever the scores, and
    ``nobody_wins`` ends it with no winners.
    """

    __slots__ = ("carry", "ends_game", "outcome", "points", "same_dealer", "winners")

    def __init__(
        self,
        table: Table[R_co, F],
        points: Sequence[int] | None,
        outcome: str = "",
        *,
        same_dealer: bool = False,
        carry: F | None = None,
        winners: Iterable[int] = (),
        nobody_wins: bool = False,
    ) -> None:
        Phase.__init__(self, table, THE_TABLE, ())
        if points is not None and len(points) != table.players:
            raise ValueError(f"A hand must be scored for all {table.players} seats.")
        self.points: Final[tuple[int, ...] | None] = None if points is None else tuple(points)
        self.outcome: Final[str] = outcome or ("thrown_in" if points is None else "scored")
        self.same_dealer: Final = same_dealer
        self.carry: Final = carry
        self.winners: Final[tuple[int, ...]] = tuple(sorted(winners)) if winners else ()
        if nobody_wins and self.winners:
            raise ValueError("A game that nobody wins can have no winners.")
        # Internal: whether it names the winners, or that there are none.
        self.ends_game: Final = nobody_wins or len(self.winners) > 0


@final
class AtOnce(Phase[R_co, F, Any]):
    """Several seats choose at once, each in a phase of its own on the same table.

    Any of them may act first. What follows is up to that seat's phase: usually another ``AtOnce``
    of the seats that have yet to choose. All can see who is waited for, so for what a seat may
    say but need not, use ``Rules.actions_out_of_turn``.
    """

    __slots__ = ("phases",)

    def __init__(self, phases: Iterable[Phase[R_co, F]]) -> None:
        each = tuple(phases)
        if not each or len({phase.turn for phase in each if phase.legal}) < len(each):
            raise ValueError("AtOnce takes one phase for each of the seats that can act.")
        legal = dict.fromkeys([action for phase in each for action in phase.legal])
        Phase.__init__(self, each[0].table, each[0].turn, tuple(legal))
        self.phases: Final[tuple[Phase[R_co, F], ...]] = each

    def after(self, action: Any) -> Phase[R_co, F]:
        return phase_taking(self, action).after(action)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        return AtOnce([phase.on_table(table) for phase in self.phases])


class TrickPhase(Phase[Any, Any, Action]):
    """What the engine asks of trick play, whose ``table`` is not rebuilt for every card.

    ``place`` counts the cards of the trick under way.
    """

    __slots__ = ("place",)
    place: i64

    def current_table(self) -> Table:
        """The table with every card played so far."""
        raise NotImplementedError

    def current_trick(self) -> Trick:
        """The trick under way."""
        raise NotImplementedError

    def held_by(self, seat: int) -> int:
        """The mask of the cards that a seat has left."""
        raise NotImplementedError

    def finished_tricks(self) -> tuple[FinishedTrick, ...]:
        """The tricks that are over."""
        raise NotImplementedError

    def owner(self) -> int:
        """The seat whose card is due, which another seat may have the turn to play."""
        raise NotImplementedError

    def latest_plays(self) -> list[tuple[int, Action]]:
        """The cards of the last trick that has any, each with the seat that chose it."""
        raise NotImplementedError

    def proof_of(self, action: Any) -> Event | None:
        """What a legal play proves to everybody about the owner's hand."""
        raise NotImplementedError

    def claimed_for(self, taker: int) -> TrickPhase:
        """The same turn, but from now on the tricks go to this seat whatever is played."""
        raise NotImplementedError

    def on_table(self, table: Table) -> TrickPhase:
        """The same turn, after something has changed the current table."""
        raise NotImplementedError

    def counts_only_tricks(self) -> bool:
        """Whether two sides play, each for a number of tricks."""
        raise NotImplementedError


def wrapped_trick_play(wrapper: Phase) -> TypeError:
    """The error for a phase that follows a card, on a table where that card was never played."""
    return TypeError(
        f"A card was played, but on the table of {type(wrapper).__name__} it is still in the hand. "
        "A phase of trick play cannot be wrapped: return it as it is, and change the play by the "
        "hooks of TrickRules."
    )


def table_of(phase: Phase) -> Table:
    """The table as it stands in a phase."""
    return phase.current_table() if isinstance(phase, TrickPhase) else phase.table


def held_by(phase: Phase, seat: int) -> int:
    """The mask of a seat's hand in a phase."""
    return phase.held_by(seat) if isinstance(phase, TrickPhase) else phase.table.hand_masks[seat]


def trick_of(phase: Phase) -> Trick | None:
    """The trick under way in a phase, if any."""
    if isinstance(phase, TrickPhase):
        return phase.current_trick()
    return None if phase.turn == THE_TABLE else phase.table.trick


def tricks_of(phase: Phase) -> tuple[FinishedTrick, ...]:
    """The tricks that are over in a phase."""
    return phase.finished_tricks() if isinstance(phase, TrickPhase) else phase.table.finished_tricks


def each_seats_phase(phase: Phase) -> tuple[Phase, ...]:
    """A phase for each seat that may act."""
    if isinstance(phase, AtOnce):
        return phase.phases
    return () if phase.turn == THE_TABLE else (phase,)


def phase_of(phase: Phase, seat: int) -> Phase:
    """A seat's own phase among several, or else the phase itself."""
    if isinstance(phase, AtOnce):
        for own in phase.phases:
            if own.turn == seat:
                return own
    return phase


def legal_for(phase: Phase, seat: int | None) -> tuple[Any, ...]:
    """What a seat may do in its turn, if it has one."""
    own = phase if seat is None else phase_of(phase, seat)
    return own.legal if own.turn == seat else ()


def phase_taking(at_once: AtOnce, action: Action) -> Phase:
    """The phase of the first seat that may take an action, or else the first of all."""
    for phase in at_once.phases:
        if action in phase.legal:
            return phase
    return at_once.phases[0]


def is_jump_bid(phase: Phase, action: object) -> bool:
    """Whether an action is an open bid that a phase takes, though it lists only lower ones."""
    if not isinstance(action, OpenBid):
        return False
    numbers = [each.number for each in phase.legal if type(each) is type(action)]
    if not numbers or action.number <= max(numbers) or (action.number - max(numbers)) % action.step:
        return False
    return _rule_against(phase, action) is None


def is_before_tricks(phase: Phase) -> bool:
    """Whether a phase is a seat's choice between the deal and the trick play."""
    return not (isinstance(phase, TrickPhase) or phase.turn == THE_TABLE or phase.table.played)


def _rule_against(phase: Phase, action: Action) -> IllegalActionError | None:
    table = phase.table
    if is_before_tricks(phase):
        house_rule: Refusal | None = table.rules.forbids_choice(table, phase.turn, action)
        if house_rule is not None:
            return house_rule.error()
    return phase.refusal(action)


def refuse(phase: Phase, action: Action) -> IllegalActionError:
    """Why an action is not among a phase's legal ones."""
    error = _rule_against(phase, action)
    verbs = tuple(dict.fromkeys([legal.verb for legal in phase.legal]))
    if error is not None:
        if error.code == "wrong_phase":
            error.details = {"verb": action.verb, "verbs": verbs, **error.details}
        return error
    alike = tuple([legal for legal in phase.legal if legal.verb == action.verb])
    if alike:
        choices = ", ".join(map(str, alike[:_MOST_LISTED])) + ", ..." * (len(alike) > _MOST_LISTED)
        details: dict[str, object] = {"action": action, "allowed": alike}
        if isinstance(alike[0], OpenBid):
            sentence = f"A bid is for {alike[0].number} or more, in steps of {alike[0].step}."
            return IllegalActionError("not_allowed", sentence, details)
        return IllegalActionError(
            "not_allowed", f"You may not '{action}', only: {choices}.", details
        )
    details = {"verb": action.verb, "verbs": verbs}
    due = listed([f"'{verb}'" for verb in verbs], "or")
    sentence = f"This is no time for '{action.verb}': you must now {due}."
    return IllegalActionError("wrong_phase", sentence, details)
