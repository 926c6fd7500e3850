"""The state of a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from types import EllipsisType, GenericAlias
from typing import TYPE_CHECKING, Any, Final, Generic, SupportsIndex, final

from typing_extensions import TypeVar

from trickengine._native import mypyc_attr
from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, from_mask
from trickengine.cards.masks import size_of
from trickengine.cards.suits import Suit
from trickengine.engine.display.drawing import draw, summary
from trickengine.engine.errors import NotationError, TrickEngineError, quote
from trickengine.engine.hand.card_moves import SPECTATOR, TableNote
from trickengine.engine.hand.phase import (
    THE_TABLE,
    AtOnce,
    HandOver,
    Phase,
    TrickPhase,
    each_seats_phase,
    held_by,
    legal_for,
    phase_of,
    phase_taking,
    table_of,
    trick_of,
    tricks_of,
    wrapped_trick_play,
)
from trickengine.engine.knowledge.card_tracking import shown_cards, shows_hidden_cards
from trickengine.engine.knowledge.step_events import (
    HandSoFar,
    notes_of_action,
    notes_of_deal,
    notes_of_ruling,
    public_note,
)
from trickengine.engine.knowledge.view import View
from trickengine.engine.match.finished_hands import FinishedHand, FinishedHands
from trickengine.engine.match.house_rules import advanced, narrowed
from trickengine.engine.match.legality import check_not_over, checked_action, may_end, phase_of_seat
from trickengine.engine.match.match import Match, first_match, result_of, result_of_award
from trickengine.engine.match.out_of_turn import Interruption, interruption
from trickengine.engine.match.rulings import after_ruling, checked_ruling
from trickengine.engine.match.start import Start
from trickengine.engine.values.actions import END, Action, Deal, Play, assuming
from trickengine.engine.values.caching import builder_of
from trickengine.engine.values.codes import CommonCode, CommonPhase, Word
from trickengine.engine.values.events import Event, GameOver, HandScored, ThrownIn
from trickengine.engine.values.facts import Facts
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.numbers import whole_number
from trickengine.engine.values.refusals import Refusal
from trickengine.engine.values.rulings import Award, Ruling, read_ruling
from trickengine.engine.values.sides import Sides
from trickengine.engine.values.trick import Trick

if TYPE_CHECKING:
    from trickengine.engine.errors import TypedRefusal
    from trickengine.engine.game.rules import Rules

R_co = TypeVar("R_co", bound="Rules", covariant=True, default=Any)
A = TypeVar("A", bound=Action, default=Any)
E_co = TypeVar("E_co", bound=Event, covariant=True, default=Any)
F_co = TypeVar("F_co", bound=Facts, covariant=True, default=Any)

_ANY_SEAT: Final[Any] = ...
_ASKED: Final = object()
_PLAY: Final[object] = Play
_view: Final[Any] = builder_of(View)


@final
@mypyc_attr(free_list_len=1)
class State(Generic[R_co, A, E_co, F_co]):
    """A game at one moment: its rules, its start and the actions so far. It never changes.

    Get the first one from ``rules.new_game()``. A state holds every secret; what one seat may
    know is in ``view(seat)``. Until the next deal it describes the latest hand, except that
    ``dealer`` is already the seat that deals next.
    """

    # States link back only within a hand. Earlier hands are in ``_match.past``. Those in the middle
    # of a trick are spare: the next link passes over them, as the trick tells what was played.
    __slots__ = ("_action", "_actor", "_earlier", "_is_spare", "_match", "_phase", "_step")

    def __init__(
        self,
        match: Match,
        phase: Phase,
        earlier: State | None,
        actor: int,
        action: Any,
        step: int,
        is_spare: bool = False,
    ) -> None:
        self._match: Final = match
        self._phase: Final = phase
        self._earlier: Final = earlier
        self._actor: Final = actor
        self._action: Final = action
        self._step: Final = step
        self._is_spare: Final = is_spare

    @classmethod
    def __class_getitem__(cls, types: Any) -> Any:
        return GenericAlias(cls, types)

    def legal_actions(self) -> tuple[A, ...]:
        """Every action that may be applied, in a stable order; empty once the game is over.

        Between hands it holds the seed's next deal, though ``apply`` takes any valid deal. While
        several seats choose at once, it holds the actions of them all. It never lists a ruling,
        nor what a seat may do out of turn, which only that seat's view does. Of bids with no upper
        limit it lists the lowest few.

        These are objects, so ``"pass" in state.legal_actions()`` is always false. To ask about
        text, use ``state.why_not("pass") is None``.
        """
        legal: tuple[Any, ...] = self._phase.legal
        if legal or self._match.is_over or self._phase.turn != THE_TABLE:
            return legal
        deal: Any = self._match.offer()
        end: Any = END
        return (deal, end) if may_end(self._match) else (deal,)

    def apply(
        self, action: A | Ruling | str, *, seat: SupportsIndex | EllipsisType | None = _ANY_SEAT
    ) -> State[R_co, A, E_co, F_co]:
        """The state after an action, given as an object or as text.

        With ``seat``, the action is refused unless that seat may take it, so a server can pass on
        what a client sent. No seat can deal or end the game, and ``seat=None`` is always refused.
        An action out of turn needs its ``seat``. A ruling is taken only as an object, and only
        without ``seat``. Raises ``IllegalActionError`` or ``NotationError``.
        """
        phase = self._phase
        is_due = seat is _ANY_SEAT or self._is_only_due(seat)
        # Most actions come straight from the list, and need no further check.
        for checked in phase.legal if is_due and type(phase) is not AtOnce else ():
            if checked is action:
                break
        else:
            phase, checked = self._check(action, seat)
            if phase.turn == THE_TABLE or isinstance(checked, Ruling):
                return self._after_table(checked)
        match = self._match
        setting = match.start.setting
        following = advanced(phase, checked) if setting.has_house_rules else phase.after(checked)
        if isinstance(following, TrickPhase):
            # On the same table only a card was played, and the tricks tell all but a named suit.
            is_card = following.table is phase.table and type(following) is type(phase)
            if is_card and not (setting.has_jokers and checked.suit is not None):
                # A state that was asked about has a memo, and the next will be asked too.
                earlier = self._earlier if self._is_spare and phase._memo is None else self
                step, is_spare = self._step + 1, following.place != 0
                return State(match, following, earlier, phase.turn, checked, step, is_spare)
        elif following.turn == THE_TABLE:
            match = _after_hand(match, following)
        elif type(checked) is _PLAY and following.table.hand_masks is phase.table.hand_masks:
            raise wrapped_trick_play(following)
        return State(match, following, self, phase.turn, checked, self._step + 1)

    def why_not(
        self: State[Any, A, Any, Facts[Any, Any, Word]],
        action: A | Ruling | str,
        *,
        seat: SupportsIndex | EllipsisType | None = _ANY_SEAT,
    ) -> TypedRefusal[Word | CommonCode] | NotationError | None:
        """The ``IllegalActionError`` or ``NotationError`` that ``apply`` would raise, if any."""
        try:
            phase, checked = self._check(action, seat)
            if isinstance(checked, Ruling):
                after_ruling(self._match, phase, checked)
        except TrickEngineError as error:
            refusal: Any = error.with_traceback(None)
            return refusal  # type: ignore[no-any-return]
        return None

    def deal(self) -> State[R_co, A, E_co, F_co]:
        """Apply the seed's next deal."""
        check_not_over(self._match)
        deal: Any = self._match.offer() if self._phase.turn == THE_TABLE else Deal(())
        return self.apply(deal)

    def take_back(self, seat: SupportsIndex | None) -> State[R_co, A, E_co, F_co]:
        """The state before a seat's last action in this hand, without all that followed it.

        It never reaches past a deal, a ruling or an ``end``, which are the table's. With no such
        action, as for a spectator, it raises ``IllegalActionError``. So it does if any seat has
        been shown hidden cards since, such as its hand, the blind or a dummy.
        """
        actor = None if seat is None else self._seat(seat)
        state: State[R_co, A, E_co, F_co] = self
        while (parent := state._parent()) is not None and state._actor != THE_TABLE:
            if actor is not None and state._actor == actor:
                in_public = self._seen(SPECTATOR)
                for each in range(self.rules.players):
                    before = parent._seen(each)
                    if shows_hidden_cards(each, before, self._seen(each), in_public):
                        sentence = "Hidden cards have been seen since your move, so it stands."
                        raise Refusal("has_seen_cards", sentence).error()
                return parent
            state = parent
        raise Refusal("nothing_to_take_back", "You have no move to take back.").error()

    def _parent(self) -> State | None:
        """The state before this one in its hand. Any that were passed over are played again."""
        state = self._earlier
        if state is not None and state._step + 1 < self._step:
            for seat, action in self._passed_over(state):
                phase = state._phase.after(action)
                state = State(self._match, phase, state, seat, action, state._step + 1)
        return state

    def _passed_over(self, earlier: State) -> list[tuple[int, Action]]:
        """The steps between an earlier state and this one."""
        phase = self._phase
        assert isinstance(phase, TrickPhase)
        return phase.latest_plays()[earlier._step - self._step : -1]

    def _is_only_due(self, seat: object) -> bool:
        """Whether a seat has the turn, and nothing to say but what the phase lists."""
        is_due = type(seat) is int and seat == self._phase.turn
        return is_due and not self._match.start.setting.has_actions_out_of_turn

    def _check(self, given: object, seat: object) -> tuple[Phase, Action]:
        """The phase of whoever acts, and the action in the form that is kept."""
        match, phase = self._match, self._phase
        if isinstance(given, Ruling):
            check_not_over(match)
            if seat is not _ANY_SEAT:
                raise Refusal("not_a_seats_action", "Only the table can make a ruling.").error()
            return phase, checked_ruling(given)
        if match.start.setting.has_actions_out_of_turn:
            own = interruption(match.start.setting, phase, given, seat)
            if own is not None:
                return own, checked_action(match, own, given)
        if seat is not _ANY_SEAT:
            phase = phase_of_seat(match, phase, seat)
        action = checked_action(match, phase, given)
        if isinstance(phase, AtOnce):
            phase = phase_taking(phase, action)
            action = checked_action(match, phase, action)
        return phase, action

    def _after_table(self, action: Action) -> State[R_co, A, E_co, F_co]:
        match, phase = self._match, self._phase
        if isinstance(action, Deal):
            return _dealt(match.dealt(self._hands_so_far()), action, self._step + 1)
        if isinstance(action, Ruling):
            match, phase = after_ruling(match, phase, action)
        else:
            match = match.ended()
        return State(match, phase, self, THE_TABLE, action, self._step + 1)

    def _hands_so_far(self) -> FinishedHands:
        """The finished hands, with the latest."""
        match, phase = self._match, self._phase
        if not self._step:
            return match.past
        seats, actions = self._latest_hand()
        results = self._latest_results()
        return match.past.push(FinishedHand(phase.table, match.carried, seats, actions, results))

    def _latest_results(self) -> tuple[HandResult, ...]:
        """The lines of the score sheet since the latest deal."""
        phase, state = self._phase, self
        results: list[HandResult] = []
        # What the table does between hands leaves the phase as it is.
        while state._earlier is not None and state._earlier._phase is phase:
            if isinstance(state._action, Award):
                results.append(result_of_award(state._match, state._action.points))
            state = state._earlier
        if isinstance(phase, HandOver):
            results.append(result_of(phase))
        results.reverse()
        return tuple(results)

    def _latest_hand(self) -> tuple[tuple[int | None, ...], tuple[Action, ...]]:
        seats: list[int | None] = []
        actions: list[Action] = []
        state: State | None = self
        while state is not None and state._step:
            seats.append(None if state._actor == THE_TABLE else state._actor)
            actions.append(state._action)
            earlier = state._earlier
            if earlier is not None and earlier._step + 1 < state._step:
                for seat, action in reversed(state._passed_over(earlier)):
                    seats.append(seat)
                    actions.append(action)
            state = earlier
        seats.reverse()
        actions.reverse()
        return tuple(seats), tuple(actions)

    @property
    def rules(self) -> R_co:
        """The game and its options."""
        rules: Any = self._match.start.rules
        return rules  # type: ignore[no-any-return]

    @property
    def seed(self) -> str:
        """The seed, as text. It gives away every deal, so keep it from the players."""
        return self._match.start.seed

    @property
    def turn(self) -> int | None:
        """The seat to act, or the first of several; ``None`` between hands and at the end."""
        turn = self._phase.turn
        return None if turn == THE_TABLE else turn

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must act: ``turn``, and any others that choose at the same time."""
        return tuple([phase.turn for phase in each_seats_phase(self._phase)])

    @property
    def phase(self: State[Any, Any, Any, Facts[Word, Any, Any]]) -> Word | CommonPhase:
        """A stable name for what is going on: ``dealing``, ``bidding``, ``playing``, ``over``..."""
        phase = self._phase
        if self._match.is_over:
            return "over"
        name: Any = phase.phases[0].name if isinstance(phase, AtOnce) else phase.name
        return name  # type: ignore[no-any-return]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._match.is_over

    @property
    def scores(self) -> tuple[int, ...]:
        """One total for each seat. Partners have the same."""
        return self._match.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; empty until the game is over, and then if nobody won."""
        return self._match.winners()

    @property
    def hands_scored(self) -> int:
        """How many hands have been scored. Those thrown in do not count."""
        return self._match.hands_scored

    @property
    def results(self) -> tuple[HandResult[F_co], ...]:
        """The score sheet: a line for each hand that is over, and each award between hands."""
        results: list[Any] = [each for hand in self._match.past.in_order() for each in hand.results]
        results += self._latest_results()
        return tuple(results)

    @property
    def dealer(self) -> int:
        """Who dealt this hand; between hands, who deals next."""
        return self._match.dealer

    @property
    def trump(self) -> Suit | None:
        """The trump suit of the latest hand, or ``None`` while there is none."""
        return self._phase.table.trump

    @property
    def facts(self) -> F_co:
        """What is special to this game and public, such as the maker or the called card."""
        start, phase = self._match.start, self._phase
        facts: F_co = phase.table.facts
        if facts is None or start.setting.derives_facts:
            facts = start.rules.facts(table_of(phase))
        return facts

    @property
    def carried(self) -> F_co | None:
        """The facts that earlier hands carried into the latest one, such as bags, if any."""
        carried: F_co | None = self._match.carried
        return carried

    @property
    def trick(self) -> Trick | None:
        """The trick under way, which has no cards before its lead; ``None`` outside trick play."""
        return trick_of(self._phase)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks of the latest hand."""
        return tuple(finished.trick() for finished in tricks_of(self._phase))

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks of the latest hand each seat has won."""
        return table_of(self._phase).tricks_won

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        phase = self._phase
        return tuple(size_of(held_by(phase, seat)) for seat in self._match.start.setting.seats)

    @property
    def shown(self) -> tuple[CardSet, ...]:
        """For each seat, the cards that it has shown and that all know it still holds."""
        return shown_cards(self._seen(SPECTATOR), len(self._match.scores))

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that take no part in the play of the latest hand."""
        return self._phase.table.sitting_out

    @property
    def sides(self) -> Sides | None:
        """Who plays with whom, once that is public; else ``None``."""
        table = self._phase.table
        return table.sides if table.sides_are_public else None

    @property
    def partial_sides(self) -> Sides:
        """While ``sides`` is a secret, the seats that have shown theirs, partners together."""
        return self._phase.table.partial_sides

    def hand(self, seat: SupportsIndex) -> CardSet:
        """The cards that a seat holds."""
        return table_of(self._phase).hand(self._seat(seat))

    def sorted_hand(self, seat: SupportsIndex) -> tuple[Card, ...]:
        """A seat's cards as a player holds them: by suit, trumps first, each from high to low."""
        return self._match.start.rules.ranking_for(self.trump, self.facts).sort(self.hand(seat))

    def suit_of(self, card: object) -> Suit | None:
        """The suit that a card, or its text, counts as under the present trump."""
        return self._match.start.rules.ranking_for(self.trump, self.facts).suit_of(
            self._match.start.setting.cards.card(card)
        )

    @property
    def step(self) -> int:
        """How many actions have been applied. A server spots a stale request by it."""
        return self._step

    @property
    def last_action(self) -> tuple[int | None, A | Ruling] | None:
        """The last entry of ``history``, in constant time; ``None`` at the start."""
        if not self._step:
            return None
        return None if self._actor == THE_TABLE else self._actor, self._action

    @property
    def history(self) -> tuple[tuple[int | None, A | Ruling], ...]:
        """Every ``(seat, action)`` so far, any rulings included. The table's seat is ``None``."""
        return tuple(self.iter_history())

    @property
    def previous(self) -> State[R_co, A, E_co, F_co] | None:
        """The state before the last action, or ``None`` at the start."""
        if self._earlier is not None or not self._step:
            return self._parent()
        state = first_state(self._match.start)
        if self._match.past.size:
            hand, match = self._match.rewound()
            steps = list(zip(hand.seats, hand.actions, strict=True))
            deal = hand.actions[0]
            if isinstance(deal, Deal):
                state = _dealt(match, deal, self._step - len(steps))
                del steps[0]
            for seat, action in steps:
                state = redo(state, seat, action)
        return state

    @property
    def events(self) -> tuple[E_co, ...]:
        """What the last action caused, with every secret."""
        events: tuple[Any, ...] = tuple([note.in_full() for note in self._own_notes()])
        return events

    def events_for(self, seat: SupportsIndex | None) -> tuple[E_co, ...]:
        """What the last action caused, as a seat saw it; ``None`` is a spectator."""
        viewer = SPECTATOR if seat is None else self._seat(seat)
        events: list[Any] = [note.as_seen_by(viewer) for note in self._own_notes()]
        return tuple([event for event in events if event is not None])

    def view(self, seat: SupportsIndex | None) -> View[R_co, A, E_co, F_co]:
        """What a seat knows; ``None`` is a spectator."""
        viewer = SPECTATOR if seat is None else self._seat(seat)
        match, phase = self._match, self._phase
        # In trick play this table is behind the cards, but not in what is read from it here.
        table = phase.table
        hand = 0 if viewer == SPECTATOR or table.is_hidden(viewer) else held_by(phase, viewer)
        legal = legal_for(phase, viewer)
        optional = self.out_of_turn(viewer)
        view: View[R_co, A, E_co, F_co] = _view(
            self.rules,
            None if viewer == SPECTATOR else viewer,
            self.turn,
            self.phase,
            from_mask(hand, table.pack),
            match.scores,
            match.hands_scored,
            match.winners(),
            match.dealer,
            table.trump,
            self.facts,
            self.trick,
            self.tricks,
            self.hand_sizes,
            table.sitting_out,
            self.sides,
            self._seen(viewer),
            legal + optional if optional else legal,
            match.carried,
            self.waiting_for[1:] if isinstance(phase, AtOnce) else (),
            optional,
            table.partial_sides,
        )
        return view

    @property
    def start(self) -> Start:
        """Internal: how a state's game began."""
        return self._match.start

    @property
    def current_phase(self) -> Phase:
        """Internal: the phase that a state is in."""
        return self._phase

    @property
    def action(self) -> Any:
        """Internal: the action that led to a state, or ``None`` at the start."""
        return self._action

    @property
    def carry(self) -> Any:
        """Internal: the facts with which the next hand opens, as far as this one has got."""
        return self._match.carry

    @property
    def sizes_to_deal(self) -> tuple[int, ...]:
        """Internal: how many cards each seat gets in the next deal."""
        return self._match.hand_sizes()

    def out_of_turn(self, seat: int) -> tuple[Any, ...]:
        """Internal: ``view(seat).out_of_turn``, without the cost of the view."""
        if seat == SPECTATOR or not self._match.start.setting.has_actions_out_of_turn:
            return ()
        return Interruption(self._phase, seat).legal

    def views_out_of_turn(self) -> list[View[R_co, A, E_co, F_co]]:
        """Internal: the views of the seats that may only act out of turn, from the turn's left."""
        setting, turn = self._match.start.setting, self._phase.turn
        if not setting.has_actions_out_of_turn:
            return []
        seats = [(turn + place) % setting.players for place in range(setting.players)]
        return [self.view(s) for s in seats if s not in self.waiting_for and self.out_of_turn(s)]

    def needs_seat(self, action: object) -> bool:
        """Internal: whether a seat's action could not be told for that seat's without naming it."""
        if len(self.waiting_for) > 1:
            return True
        return self._match.start.setting.has_actions_out_of_turn and action not in self._phase.legal

    def iter_history(self) -> Iterator[tuple[int | None, Any]]:
        """Internal: ``state.history``, a pair at a time."""
        for hand in self._match.past.in_order():
            yield from zip(hand.seats, hand.actions, strict=True)
        seats, actions = self._latest_hand()
        yield from zip(seats, actions, strict=True)

    def _seat(self, seat: object) -> int:
        number = whole_number(seat)
        players = len(self._match.scores)
        if number is None or not 0 <= number < players:
            raise TrickEngineError(f"There is no seat {quote(seat)}, only 0 to {players - 1}.")
        return number

    def _own_notes(self) -> list[TableNote]:
        if self._is_spare and self._phase.engine_memo is None:
            self._phase.engine_memo = _ASKED
        return self._notes(self._parent())

    def _notes(self, parent: State | None) -> list[TableNote]:
        """What the last action caused, up to any end of the hand and of the game."""
        phase, notes = self._phase, self._notes_of_action(parent)
        if isinstance(phase, HandOver) and (parent is None or parent._phase is not phase):
            ending = ThrownIn() if phase.points is None else HandScored(result_of(phase))
            notes.append(public_note(ending))
        if self._match.is_over:
            notes.append(public_note(GameOver(self._match.winners())))
        return notes

    def _notes_of_action(self, parent: State | None) -> list[TableNote]:
        action = self._action
        if parent is None:
            return notes_of_deal(action, self._phase.table) if self._step else []
        if self._actor != THE_TABLE:
            before = phase_of(parent._phase, self._actor)
            return notes_of_action(self._actor, action, before, self._phase)
        if isinstance(action, Ruling):
            return notes_of_ruling(action, parent._phase, self._phase)
        return []

    def _kept_events(self) -> HandSoFar | None:
        kept = self._phase.engine_memo
        # Rulings between hands leave the phase as it is, so several states may share it.
        if isinstance(kept, HandSoFar) and kept.is_of(self._earlier, self._action):
            return kept
        return None

    def _seen(self, viewer: int) -> tuple[Event, ...]:
        """Only a state that is asked keeps its events, so a sample's earlier states stay small."""
        kept = self._kept_events()
        if kept is not None:
            return kept.seen_by(viewer)
        steps, state = [self], self._parent()
        while state is not None and state._kept_events() is None:
            steps.append(state)
            state = state._parent()
        earlier = None if state is None else state._kept_events()
        notes = steps[-1]._notes(state)
        for place in range(len(steps) - 1, 0, -1):
            notes += steps[place - 1]._notes(steps[place])
        events = HandSoFar(self._earlier, self._action, earlier, notes)
        self._phase.engine_memo = events
        return events.seen_by(viewer)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, State)
            and self._step == other._step
            and self._match.start.identity() == other._match.start.identity()
            and self._latest_hand() == other._latest_hand()
            and (self._match.past is other._match.past or self.history == other.history)
        )

    def __hash__(self) -> int:
        return hash((self._match.start.identity()[:5], self._step, self._latest_hand()[1]))

    def __reduce__(self) -> tuple[object, ...]:
        from trickengine.engine.game.pickles import load_state
        from trickengine.engine.values.json_data import to_dict

        start = self._match.start
        carried = None if start.carried is None else to_dict(start.carried)
        terms = (start.seed, start.dealer, start.scores, start.hands_scored, carried)
        steps = tuple([(seat, str(action)) for seat, action in self.iter_history()])
        assumed = {step: str(cards) for step, cards in assumed_cards(self).items()}
        return load_state, (start.rules, terms, steps, assumed)

    def __copy__(self) -> State[R_co, A, E_co, F_co]:
        return self

    def __deepcopy__(self, memo: object) -> State[R_co, A, E_co, F_co]:
        return self

    def __repr__(self) -> str:
        return summary(self, "state")

    def __str__(self) -> str:
        return draw(self, html=False)

    def _repr_html_(self) -> str:
        return draw(self, html=True)


def _dealt(match: Match, deal: Deal, step: int) -> State:
    phase: Phase = match.start.rules.open_hand(match.table(deal))
    if phase.turn == THE_TABLE:
        match = _after_hand(match, phase)
    elif match.start.setting.has_house_rules:
        phase = narrowed(phase)
    return State(match, phase, None, THE_TABLE, deal, step)


def _after_hand(match: Match, phase: Phase) -> Match:
    if not isinstance(phase, HandOver):
        raise TypeError("Every phase but HandOver must be some seat's turn.")
    return match.after(phase)


def first_state(start: Start) -> State:
    """The state before anything has happened."""
    match = first_match(start)
    return State(match, Phase(match.table(None), THE_TABLE, ()), None, THE_TABLE, None, 0)


def _mark_of(action: object) -> CardSet | None:
    """As ``mark_of`` does, without a call to interpreted code for every action."""
    return None if isinstance(action, str) else getattr(action, "_assumed", None)


def assumed_cards(state: State) -> dict[int, CardSet]:
    """The mark of each action that has one, by its step."""
    hands = [hand.actions for hand in state._match.past.in_order()]
    assumed, step = {}, 0
    for actions in [*hands, state._latest_hand()[1]]:
        for action in actions:
            step += 1
            mark = _mark_of(action)
            if mark is not None:
                assumed[step] = mark
    return assumed


def with_mark(state: State, cards: CardSet) -> State:
    """An equal state, whose last action is ``assuming`` these cards."""
    action = assuming(state._action, cards)
    return State(state._match, state._phase, state._parent(), state._actor, action, state._step)


def replayed(
    start: Start, steps: Iterable[tuple[int | None, Any]], assumed: Mapping[int, CardSet]
) -> State:
    """The state after a history, of actions or their text, with just these cards assumed."""
    state = first_state(start)
    for step, (seat, action) in enumerate(steps, 1):
        state = redo(state, seat, str(action) if _mark_of(action) else action)
        if step in assumed:
            state = with_mark(state, assumed[step])
    return state


def redo(state: State, seat: int | None, action: Any) -> State:
    """The state after an entry of a history or a log, where the table's text may be a ruling."""
    if seat is not None:
        after, mark = state.apply(action, seat=seat), _mark_of(action)
        return after if mark is None else with_mark(after, mark)
    ruling = read_ruling(action) if isinstance(action, str) else None
    return state.apply(ruling or action)
