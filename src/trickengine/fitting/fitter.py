"""The search through the courses of a script, an action at a time."""

from collections.abc import Iterator, Sequence
from random import Random

from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.masks import distinct
from trickengine.engine import Phase, Play, State
from trickengine.engine.errors import IllegalActionError
from trickengine.fitting.courses import MOST_BLIND_TRIES, TakenAction, Walk, Walker
from trickengine.fitting.demands import TURNED, Trace, bits_of, places_for
from trickengine.fitting.script import Cue
from trickengine.fitting.solver import DealSolver


class CourseSearch:
    """A depth-first search, from one course, through the ``cues``. More may be added as it goes.

    ``deepest`` is the course that got furthest before it was refused, and ``refusal`` says why.
    """

    def __init__(self, walker: Walker, start: Walk, cues: Sequence[Cue], *, is_deal: bool) -> None:
        self.cues = list(cues)
        self.deepest = start
        self.refusal: IllegalActionError | None = None
        self._walker = walker
        self._stack = [self._with_others(start, -1) if is_deal else iter([start])]

    def next_course(self) -> Walk | None:
        """Another course that takes all the cues, if there is one."""
        stack = self._stack
        while stack:
            walk = next(stack[-1], None)
            if walk is None:
                stack.pop()
            elif len(stack) > len(self.cues):
                return walk
            else:
                stack.append(self._after(walk, len(stack) - 1))
        return None

    def go_on(self, walk: Walk, cues: Sequence[Cue]) -> Walk | None:
        """Add some cues, after the course that was found last."""
        self._stack.append(self._after(walk, len(self.cues)))
        self.cues += cues
        return self.next_course()

    def _after(self, walk: Walk, position: int) -> Iterator[Walk]:
        try:
            for taken in self._walker.after(walk, self.cues[position], self.cues[position + 1 :]):
                yield from self._with_others(taken, position)
        except IllegalActionError as refusal:
            if self.refusal is None or len(walk.turns) > len(self.deepest.turns):
                self.deepest, self.refusal = walk, refusal

    def _with_others(self, walk: Walk, position: int) -> Iterator[Walk]:
        yield walk
        last, following = walk.turns[-1], self.cues[position + 1 : position + 2]
        is_turn_open = not isinstance(last.action, Play) and any(
            cue.seat not in walk.waiting_for for cue in following
        )
        # Another deal might not be thrown in at once.
        is_turn_open |= position < 0 and not walk.waiting_for
        if is_turn_open or last.loose != last.demands:
            cue = self.cues[position] if position >= 0 else None
            yield from self._walker.others(walk, cue, is_turn_open=is_turn_open)


def search_from_deal(
    before: State,
    cues: Sequence[Cue],
    places: Sequence[int] | None,
    order: Sequence[Card],
    rng: Random,
    *,
    lenient: bool,
    patience: int = MOST_BLIND_TRIES,
) -> tuple[Walker, CourseSearch]:
    """A search that starts with the cards in this ``order``, as far as their places allow."""
    pack = mask_of(before.rules.pack)
    solver = DealSolver(places or places_for(before), pack, before.sizes_to_deal)
    solution = solver.solve([], liked=bits_of(order), rng=rng)
    if solution is None:
        raise IllegalActionError("invalid_deal", "No deal fits these hands.")
    walker = Walker(before, solver, rng, lenient=lenient, patience=patience)
    return walker, CourseSearch(walker, walker.dealt(solution.cards), cues, is_deal=True)


def state_of(state: State, turns: Sequence[TakenAction]) -> State:
    """The state after some turns, of which the first may be the deal."""
    for turn in turns:
        seat = turn.seat
        state = state.apply(turn.action) if seat < 0 else state.apply(turn.action, seat=seat)
    return state


def witnesses(
    before: State, script: Sequence[Cue], places: Sequence[int], rng: Random, *, patience: int
) -> Iterator[State]:
    """States after a script that, between them, have each card in each hand where it could be.

    There are such states for every course, and so for each card that could be turned up or shown.
    What they all agree on about a hand is therefore true under every deal that fits.
    """
    pack = list(before.rules.pack)
    walker, search = search_from_deal(
        before, script, places, pack, rng, lenient=False, patience=patience
    )
    piles = [TURNED, *range(before.rules.players)]
    spread: list[Trace] = []
    while walk := search.next_course():
        yield state_of(before, walk.turns)
        # Courses that differ only in a sealed bid, or the like, allow the same deals.
        if walk.trace in spread:
            continue
        spread.append(walk.trace)
        for _, solution in walker.solver.spread(walk.trace, piles, (), rng):
            if other := walker.replayed(walk.turns, solution):
                yield state_of(before, other.turns)


class Fitter:
    """A hand whose deal is rearranged as its actions demand, for a caller that looks as it goes.

    It starts from the cards in ``order``, and moves as few as it can. ``state`` is the hand so far.
    ``patience`` is how many deals to try for an action that does not say which cards it needs. A
    few will do for a caller that can start again from another shuffle. A ``lenient`` one lets
    revokes pass, which no state can, so it is only for ``follow``.
    """

    def __init__(
        self,
        before: State,
        places: Sequence[int] | None,
        order: Sequence[Card],
        rng: Random,
        *,
        patience: int = 2,
        lenient: bool = False,
    ) -> None:
        self._walker, self._search = search_from_deal(
            before, (), places, order, rng, lenient=lenient, patience=patience
        )
        walk = self._search.next_course()
        assert walk is not None
        self._walk = walk
        self.state = state_of(before, walk.turns)

    @property
    def cues(self) -> Sequence[Cue]:
        """The script so far, with any cue that was refused. ``fit`` can tell more about it."""
        return self._search.cues

    def take(self, cue: Cue, *, rethink: bool = True) -> State:
        """The state after one more action. After an ``IllegalActionError`` it can take no more.

        Without ``rethink`` it keeps what the game has read from the deal, such as who leads.
        """
        search, last = self._search, self._walk
        if rethink:
            walk = search.go_on(last, [cue])
        else:
            search.cues.append(cue)
            walk = next(self._walker.after(last, cue, ()))
        if walk is None:
            assert search.refusal is not None
            raise search.refusal
        is_same_deal = walk.turns[0] is last.turns[0] and walk.turns[-2] is last.turns[-1]
        start = self.state if is_same_deal else self._walker.before
        self.state = state_of(start, walk.turns[-1:] if is_same_deal else walk.turns)
        self._walk = walk
        return self.state

    def follow(self, cues: Sequence[Cue]) -> Phase:
        """The phase after some more actions, for a caller that needs no ``state``."""
        walk = self._search.go_on(self._walk, cues) if cues else self._walk
        if walk is None:
            assert self._search.refusal is not None
            raise self._search.refusal
        self._walk = walk
        return walk.phase

    def may_hold(self, seat: int) -> CardSet:
        """Each card that the seat now holds under some deal that fits."""
        spread = self._walker.solver.spread(self._walk.trace, [seat], (), Random(0))
        cards = distinct(max((cards for cards, _ in spread), default=0))
        return from_mask(cards, self.state.rules.pack.origin)
