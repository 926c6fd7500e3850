"""The state of a game. ``state.pyi`` gives type checkers its generic form."""

from __future__ import annotations

from types import GenericAlias
from typing import Any, Final, final

from trickengine._native import skip_init
from trickengine.cards.card import COMPILED, Card, as_card
from trickengine.cards.cardset import CardSet, size_of
from trickengine.cards.suits import Suit
from trickengine.engine.actions import END, Action, Deal, End
from trickengine.engine.drawing import draw, summary
from trickengine.engine.errors import IllegalActionError, TrickEngineError, quote
from trickengine.engine.events import Event
from trickengine.engine.ledger import EMPTY, Ledger, Page
from trickengine.engine.match import Match, Start, whole_number
from trickengine.engine.notation import Vocabulary, vocabulary
from trickengine.engine.phase import THE_TABLE, HandOver, Phase, refuse
from trickengine.engine.shuffling import is_well_formed
from trickengine.engine.story import SPECTATOR, Story
from trickengine.engine.values import HandResult, Sides, Trick
from trickengine.engine.view import View

_ANY_SEAT: Final[object] = ...


@final
class State:
    """A game at one moment: its rules, its start and the actions so far. It never changes.

    Get the first one from ``rules.new_game()``. A state holds every secret; what one seat may
    know is in ``view(seat)``. Until the next deal it describes the latest hand, except that
    ``dealer`` is already the seat that deals next.
    """

    # States link to their parents only within a hand. Earlier hands are in ``_match.past``.
    __slots__ = ("_action", "_match", "_parent", "_phase", "_step")

    def __init__(
        self, match: Match, phase: Phase, parent: State | None, action: Action | None, step: int
    ) -> None:
        self._match: Final = match
        self._phase: Final = phase
        self._parent: Final = parent
        self._action: Final = action
        self._step: Final = step

    @classmethod
    def __class_getitem__(cls, arguments: Any) -> Any:
        return GenericAlias(cls, arguments)

    def legal_actions(self) -> tuple[Action, ...]:
        """Every action that may be applied, in a stable order; empty once the game is over.

        Between hands it holds the seed's next deal, though ``apply`` takes any valid deal.
        """
        legal = self._phase.legal
        if legal or self._match.is_over or self._phase.turn != THE_TABLE:
            return legal
        deal = self._next_deal()
        return (deal, END) if self._may_end() else (deal,)

    def apply(self, action: object, *, seat: object = _ANY_SEAT) -> State:
        """The state after an action, given as an object or as text.

        With ``seat``, the action is refused unless it is that seat's turn, so a server can pass
        on what a client sent. No seat can deal or end the game, and ``seat=None`` is always
        refused. Raises ``IllegalActionError`` or ``NotationError``.
        """
        phase = self._phase
        if seat is not _ANY_SEAT:
            self._check_turn(seat)
        # Most actions come straight from the list, and a call to _check would only find that.
        for checked in phase.legal:
            if checked is action:
                break
        else:
            checked = self._check(action)
            if phase.turn == THE_TABLE:
                return self._after_table(checked)
        following = phase.after(checked)
        if following.turn == THE_TABLE:
            match = _after_hand(self._match, following)
            return _state(match, following, self, checked, self._step + 1)
        if COMPILED:
            return State(self._match, following, self, checked, self._step + 1)
        # _state, written out: every action comes this way.
        state = _blank()
        state._match = self._match
        state._phase = following
        state._parent = self
        state._action = checked
        state._step = self._step + 1
        return state  # type: ignore[no-any-return]

    def why_not(self, action: object, *, seat: object = _ANY_SEAT) -> TrickEngineError | None:
        """The error that ``apply`` would raise, or ``None``."""
        try:
            if seat is not _ANY_SEAT:
                self._check_turn(seat)
            self._check(action)
        except TrickEngineError as error:
            return error.with_traceback(None)
        return None

    def deal(self) -> State:
        """Apply the seed's next deal."""
        self._check_not_over()
        return self.apply(self._next_deal() if self._phase.turn == THE_TABLE else Deal(()))

    def _check_turn(self, seat: object) -> None:
        self._check_not_over()
        turn = self._phase.turn
        if seat is None:
            raise IllegalActionError("not_your_turn", "A spectator cannot act.")
        if turn == THE_TABLE:
            raise IllegalActionError("not_your_turn", "It is the table's turn, between hands.")
        number = whole_number(seat)
        if number is None:
            raise IllegalActionError("not_your_turn", f"A seat is an integer, not {quote(seat)}.")
        if number != turn:
            raise IllegalActionError("not_your_turn", f"It is seat {turn}'s turn, not yours.")

    def _check_not_over(self) -> None:
        if self._match.is_over:
            raise IllegalActionError("game_over", "The game is over.")

    def _check(self, given: object) -> Action:
        """The action as the game lists it, or a valid deal or ``end``; else raise its refusal."""
        phase = self._phase
        start = self._match.start
        offered = self._match.offered
        if offered is not None and given is offered and phase.turn == THE_TABLE:
            return offered
        for listed in phase.legal:
            if listed is given:
                return listed
        if isinstance(given, Deal) and is_well_formed(given):
            action: Action = given
        else:
            # An object that was built elsewhere is taken at its word, whatever its fields hold.
            words: Vocabulary = vocabulary(type(start.rules))
            text = words.spell(given)
            action = words.read(text, start.players)
            for listed in phase.legal:
                if listed is action:
                    return listed
            for listed in phase.legal:
                if listed == action:
                    words.remember(text, listed)
                    return listed
        self._check_not_over()
        if phase.turn != THE_TABLE:
            raise refuse(phase, action)
        if isinstance(action, Deal):
            self._match.check(action)
        elif not isinstance(action, End):
            raise IllegalActionError("wrong_phase", "The cards must be dealt first.")
        elif not start.rules.is_open_ended:
            raise IllegalActionError("cannot_end", "This game is played to its own end.")
        elif not self._may_end():
            raise IllegalActionError("cannot_end", "A game cannot end before its first deal.")
        return action

    def _may_end(self) -> bool:
        match = self._match
        return (self._step > 0 or match.hands_scored > 0) and bool(match.start.rules.is_open_ended)

    def _next_deal(self) -> Deal:
        return self._match.offer(self._match.past.size + (1 if self._step else 0))

    def _after_table(self, action: Action) -> State:
        match, phase = self._match, self._phase
        if not isinstance(action, Deal):
            return _state(match.ended(), phase, self, action, self._step + 1)
        past = match.past
        if isinstance(phase, HandOver):
            seats, actions = self._latest_hand()
            table = phase.table
            page = Page(table.scores, table.hands_scored, seats, actions, match.result(phase))
            past = past.push(page)
        return _dealt(match, past, action, self._step + 1)

    def _latest_hand(self) -> tuple[tuple[int | None, ...], tuple[Action, ...]]:
        seats: list[int | None] = []
        actions: list[Action] = []
        state: State | None = self
        while state is not None:
            action, state = state._action, state._parent
            if action is not None:
                seats.append(None if state is None else state.turn)
                actions.append(action)
        seats.reverse()
        actions.reverse()
        return tuple(seats), tuple(actions)

    @property
    def rules(self) -> Any:
        """The game and its options."""
        return self._match.start.rules

    @property
    def seed(self) -> str:
        """The seed, as text. It gives away every deal, so keep it from the players."""
        return self._match.start.seed

    @property
    def turn(self) -> int | None:
        """The seat to act; ``None`` between hands and once the game is over."""
        turn = self._phase.turn
        return None if turn == THE_TABLE else turn

    @property
    def phase(self) -> str:
        """A stable name for what is going on: ``dealing``, ``bidding``, ``playing``, ``over``..."""
        return "over" if self._match.is_over else self._phase.name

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
        """The seats that won; empty until the game is over."""
        return self._match.winners()

    @property
    def hands_scored(self) -> int:
        """How many hands have been scored. Those thrown in do not count."""
        return self._match.hands_scored

    @property
    def results(self) -> tuple[HandResult, ...]:
        """The score sheet: one entry for each hand that was scored or thrown in."""
        results = [page.result for page in self._match.past.pages()]
        phase = self._phase
        if isinstance(phase, HandOver):
            results.append(self._match.result(phase))
        return tuple(results)

    @property
    def dealer(self) -> int:
        """Who dealt this hand; between hands, who deals next."""
        return self._match.dealer

    @property
    def trump(self) -> Suit | None:
        """The trump suit of the latest hand, or ``None`` while there is none."""
        return self._phase.table._trump

    @property
    def facts(self) -> Any:
        """What is special to this game and public, such as the maker or the called card."""
        return self._match.start.rules.facts(self._phase._table_now())

    @property
    def trick(self) -> Trick | None:
        """The trick under way, which has no cards before its lead; ``None`` outside trick play."""
        return self._phase._trick()

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks of the latest hand."""
        return self._phase._table_now().tricks

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks of the latest hand each seat has won."""
        return self._phase._table_now().tricks_won

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple([size_of(hand) for hand in self._phase._table_now()._hands])

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that take no part in the play of the latest hand."""
        return self._phase.table._sitting_out

    @property
    def sides(self) -> Sides | None:
        """Who plays with whom, once that is public; else ``None``."""
        table = self._phase.table
        return table._sides if table._sides_are_public else None

    def hand(self, seat: object) -> CardSet:
        """The cards that a seat holds."""
        return self._phase._table_now().hand(self._seat(seat))

    def sorted_hand(self, seat: object) -> tuple[Card, ...]:
        """A seat's cards as a player holds them: by suit, trumps first, each from high to low."""
        return self._match.start.rules.ranking(self.trump).sort(self.hand(seat))

    def suit_of(self, card: object) -> Suit | None:
        """The suit that a card counts as under the present trump."""
        return self._match.start.rules.ranking(self.trump).suit_of(as_card(card))

    @property
    def step(self) -> int:
        """How many actions have been applied. A server spots a stale request by it."""
        return self._step

    @property
    def history(self) -> tuple[tuple[int | None, Action], ...]:
        """Every ``(seat, action)`` so far. The table's seat is ``None``."""
        history: list[tuple[int | None, Action]] = []
        for page in self._match.past.pages():
            history.extend(zip(page.seats, page.actions, strict=True))
        seats, actions = self._latest_hand()
        history.extend(zip(seats, actions, strict=True))
        return tuple(history)

    @property
    def previous(self) -> State | None:
        """The state before the last action, or ``None`` at the start."""
        if self._parent is not None or not self._step:
            return self._parent
        start = self._match.start
        if not self._match.past.size:
            return _first(start)
        page, past = self._match.past.pop()
        match = Match(start, past, page.result.dealer, page.scores, page.hands_scored)
        deal = page.actions[0]
        assert isinstance(deal, Deal)
        state = _dealt(match, past, deal, self._step - len(page.actions))
        for action in page.actions[1:]:
            state = state.apply(action)
        return state

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action caused, with every secret."""
        story = self._story()
        return () if story is None else story.in_full()

    def events_for(self, seat: object) -> tuple[Event, ...]:
        """What the last action caused, as a seat saw it; ``None`` is a spectator."""
        viewer = SPECTATOR if seat is None else self._seat(seat)
        events: list[Event] = []
        story = self._story()
        if story is not None:
            story.tell(viewer, events)
        return tuple(events)

    def view(self, seat: object) -> View:
        """What a seat knows; ``None`` is a spectator."""
        viewer = SPECTATOR if seat is None else self._seat(seat)
        match, phase = self._match, self._phase
        table = phase._table_now()
        rules = match.start.rules
        return View(
            rules,
            None if viewer == SPECTATOR else viewer,
            self.turn,
            self.phase,
            CardSet(None, 0 if viewer == SPECTATOR else table._hands[viewer]),
            match.scores,
            match.hands_scored,
            match.winners(),
            match.dealer,
            table._trump,
            rules.facts(table),
            phase._trick(),
            table.tricks,
            tuple([size_of(hand) for hand in table._hands]),
            table._sitting_out,
            self.sides,
            self._seen(viewer),
            phase.legal if viewer == phase.turn else (),
        )

    def _seat(self, seat: object) -> int:
        number = whole_number(seat)
        players = self._match.start.players
        if number is None or not 0 <= number < players:
            raise TrickEngineError(f"There is no seat {quote(seat)}, only 0 to {players - 1}.")
        return number

    def _story(self) -> Story | None:
        action, parent = self._action, self._parent
        if action is None:
            return None
        story: Story | None = self._phase._story
        if story is None or story.parent is not parent or story.action is not action:
            before = None if parent is None else parent._phase
            story = Story(parent, before, action, self._phase, self._match)
            self._phase._story = story
        return story

    def _seen(self, viewer: int) -> tuple[Event, ...]:
        untold: list[Story] = []
        known: tuple[Event, ...] = ()
        state: State | None = self
        while state is not None:
            story = state._story()
            if story is None:
                break
            if viewer in story.seen:
                known = story.seen[viewer]
                break
            untold.append(story)
            state = state._parent
        if untold:
            events = list(known)
            for story in reversed(untold):
                story.tell(viewer, events)
            known = untold[0].seen[viewer] = tuple(events)
        return known

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, State)
            and self._step == other._step
            and self._match.start.arguments() == other._match.start.arguments()
            and self._latest_hand() == other._latest_hand()
            and (self._match.past is other._match.past or self.history == other.history)
        )

    def __hash__(self) -> int:
        return hash((self._match.start.arguments(), self._step, self._latest_hand()[1]))

    def __reduce__(self) -> tuple[object, ...]:
        texts = tuple([str(entry[1]) for entry in self.history])
        return restore, (*self._match.start.arguments(), texts)

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __repr__(self) -> str:
        return summary(self, "state")

    def __str__(self) -> str:
        return draw(self, html=False)

    def _repr_html_(self) -> str:
        return draw(self, html=True)


skip_init(State)
_blank: Final[Any] = State


def _state(
    match: Match, phase: Phase, parent: State | None, action: Action | None, step: int
) -> State:
    """Compiled code can set a state's fields only in ``__init__``, which plain Python skips."""
    if COMPILED:
        return State(match, phase, parent, action, step)
    state = _blank()
    state._match = match
    state._phase = phase
    state._parent = parent
    state._action = action
    state._step = step
    return state  # type: ignore[no-any-return]


def _first(start: Start) -> State:
    match = Match(start, EMPTY, start.dealer, start.scores, start.hands_scored)
    return _state(match, match.before_the_deal(), None, None, 0)


def _dealt(match: Match, past: Ledger, deal: Deal, step: int) -> State:
    phase: Phase = match.start.rules.open_hand(match.table(deal))
    match = match.in_play(past)
    if phase.turn == THE_TABLE:
        match = _after_hand(match, phase)
    return _state(match, phase, None, deal, step)


def _after_hand(match: Match, phase: Phase) -> Match:
    if not isinstance(phase, HandOver):
        raise TypeError("Every phase but HandOver must be some seat's turn.")
    return match.after(phase)


def restore(
    rules: Any,
    seed: object,
    dealer: object,
    scores: object,
    hands_scored: object,
    actions: tuple[object, ...] = (),
) -> State:
    """The state that a start and its actions make. Pickles name this function."""
    state = _first(Start(rules, seed, dealer, scores, hands_scored))
    for action in actions:
        state = state.apply(action)
    return state
