"""A whole script with its alternative lines: a deal that fits, and what is sure about it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import combinations, count
from operator import or_
from random import Random

import attrs

from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.masks import all_copies, bits_in, distinct, size_of
from trickengine.engine import Action, Deal, Play, State, Trick
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import Phase, table_of
from trickengine.engine.match.house_rules import advanced
from trickengine.engine.values.actions import assuming, cards_named
from trickengine.fitting.courses import MOST_BLIND_TRIES, Walk, listed_in, owner_of, seats_phase
from trickengine.fitting.demands import Carries, Trace, cards_at, excused
from trickengine.fitting.fitter import CourseSearch, search_from_deal, state_of
from trickengine.fitting.misfits import Inquiry, MisfitError, first
from trickengine.fitting.script import Cue, Variation
from trickengine.fitting.solver import (
    MOST_WORK_TO_PROVE,
    Branches,
    Solution,
    TooOpenError,
)

_MOST_WORK_TO_LIST = 10 * MOST_WORK_TO_PROVE


@attrs.frozen
class FittedLine:
    """The hand or an alternative line: who took which action after the ``deal``, and its tricks."""

    deal: Deal
    seats: tuple[int, ...]
    actions: tuple[Action, ...]
    tricks: tuple[Trick, ...]
    _before: State
    _walk: Walk
    _legal: int

    @property
    def phase(self) -> Phase:
        """The phase after the last action, even past a revoke."""
        return self._walk.phase

    @cached_property
    def state(self) -> State:
        """The state after the last action, or before the one from which revokes are excused."""
        return state_of(self._before, self._walk.turns[: self._legal])


@attrs.frozen
class _Plot:
    """A course for the hand and for each line, with what each demands from the deal on."""

    walks: tuple[Walk, ...]
    traces: tuple[Trace, ...]
    shared: tuple[int, ...]

    def demands(self, count: int | None = None) -> tuple[Trace, Branches]:
        """For the solver: the hand's trace, and those of its first ``count`` lines."""
        lines = [(n, trace[n:]) for n, trace in zip(self.shared, self.traces[1:], strict=False)]
        return self.traces[0], lines[:count]

    def narrowed(self, line: int, number: int, cards: int) -> "_Plot":
        """The same, with the cards of one open action kept within a mask."""
        trace = list(self.traces[line])
        trace[number] = [
            attrs.evolve(each, masks=tuple([mask & cards for mask in each.masks]))
            if isinstance(each, Carries) and each.is_chosen
            else each
            for each in trace[number]
        ]
        return attrs.evolve(self, traces=(*self.traces[:line], trace, *self.traces[line + 1 :]))


class _PlotSearch:
    """Goes through the plots of a script. ``stopped`` has those in which an action was refused."""

    def __init__(
        self,
        before: State,
        script: Sequence[Cue],
        lines: Sequence[Variation],
        places: Sequence[int] | None,
        excuse_from: int | None,
        ends_well: Callable[[Phase], bool] | None,
    ) -> None:
        pack = before.rules.pack
        self.walker, self._main = search_from_deal(
            before, _without_played(script, pack), places, list(pack), Random(0), lenient=True
        )
        self.excuse_from = len(script) if excuse_from is None else excuse_from
        self.stopped: list[tuple[_Plot, IllegalActionError | None]] = []
        self.ends_well = ends_well
        self._lines = lines

    def is_vague(self, line: int, position: int) -> bool:
        """Whether one of a line's own actions is given only by its verb."""
        if not line:
            return isinstance(self._main.cues[position].action, str)
        variation = self._lines[line - 1]
        return isinstance(variation.cues[position - variation.shared].action, str)

    def plots(self) -> Iterator[_Plot]:
        """Each plot that takes every cue, with no thought yet for following suit."""
        empty = _Plot((), (), tuple(line.shared + 1 for line in self._lines))
        return self._extended(empty, self._main)

    def _extended(self, plot: _Plot, search: CourseSearch) -> Iterator[_Plot]:
        walker, is_stopped = self.walker, True
        while walk := search.next_course():
            is_stopped = False
            longer = self._with(plot, walk)
            if len(longer.walks) > len(self._lines):
                yield longer
                continue
            main, line = longer.walks[0], self._lines[len(plot.walks)]
            start = walker.cut(main, line.shared + 1)
            cues = _without_played(line.cues, walker.before.rules.pack)
            yield from self._extended(longer, CourseSearch(walker, start, cues, is_deal=False))
        if is_stopped:
            self.stopped.append((self._with(plot, search.deepest), search.refusal))

    def _with(self, plot: _Plot, walk: Walk) -> _Plot:
        trace = walk.trace if plot.walks else excused(walk.trace, self.excuse_from + 1)
        return _Plot((*plot.walks, walk), (*plot.traces, trace), plot.shared)

    def played(self, plot: _Plot, solution: Solution) -> tuple[FittedLine, ...] | None:
        """The lines under a solution, if the engine itself takes every action."""
        lines = []
        for number, walk in enumerate(plot.walks):
            legal = len(walk.turns) if number else self.excuse_from + 1
            again = self.walker.replayed(walk.turns, solution, number, legal)
            if again is None:
                return None
            seats, actions, *_ = zip(*again.turns, strict=True)
            tricks, before = table_of(again.phase).tricks, self.walker.before
            lines.append(
                FittedLine(actions[0], seats[1:], actions[1:], tricks, before, again, legal)
            )
        return tuple(lines)

    def realised(self, plot: _Plot) -> tuple[Solution, tuple[FittedLine, ...]] | None:
        """A solution with its lines. The first is by no chance, and nearly always stands."""
        walker = self.walker
        for tries in range(MOST_BLIND_TRIES):
            liked = plot.walks[0].cards if tries == 1 else ()
            rng = walker.rng if tries else None
            solution = walker.solver.solve(*plot.demands(), liked=liked, rng=rng)
            if solution is None:
                break
            lines = self.played(plot, solution)
            if lines and (self.ends_well is None or self.ends_well(lines[0].phase)):
                return solution, lines
        return None

    def misfit(self, plot: _Plot, refusal: IllegalActionError | None) -> MisfitError:
        """The fault of the hand, or else of its first line that has one."""
        solver, last = self.walker.solver, len(plot.walks) - 1
        line = first(last, lambda number: solver.solve(*plot.demands(number)) is None)
        sound = (*plot.demands(line - 1), plot.shared[line - 1]) if line else None
        inquiry = Inquiry(self.walker, plot.walks[line], plot.traces[line], sound)
        return inquiry.misfit(refusal if line == last else None, None if line else self.excuse_from)


def fit(
    before: State,
    script: Sequence[Cue],
    lines: Sequence[Variation] = (),
    places: Sequence[int] | None = None,
    *,
    excuse_from: int | None = None,
    ends_well: Callable[[Phase], bool] | None = None,
) -> "Fit":
    """Fit a deal, within its ``places``, to one hand's script and to its alternative lines.

    From the action at ``excuse_from`` on, the hand's revokes are let pass, and no line may share
    those actions. Raises ``MisfitError``, or ``TooOpenError``. If the places alone allow no deal,
    it raises a plain ``IllegalActionError``, as it does if no deal is found that ``ends_well``.
    """
    search = _PlotSearch(before, script, lines, places, excuse_from, ends_well)
    plots = (plot for plot in search.plots() if ends_well is None or search.realised(plot))
    for plot in plots:
        if found := search.realised(plot):
            return Fit(search, plot, plots, *found)
        search.stopped.append((plot, None))
    if ends_well is not None:
        raise IllegalActionError("invalid_deal", "No deal lets the hand end so.")
    # Of the things that the game may have read from the deal, the one that explains most counts.
    misfits = [search.misfit(*each) for each in search.stopped]
    raise max(misfits, key=lambda misfit: (misfit.line, misfit.position))


class Fit:
    """A deal that fits a script, always the same one, and what every deal that fits agrees on."""

    def __init__(
        self,
        search: _PlotSearch,
        plot: _Plot,
        others: Iterator[_Plot],
        solution: Solution,
        lines: tuple[FittedLine, ...],
    ) -> None:
        self._search, self._solver = search, search.walker.solver
        self._plot, self._others = plot, others
        self._listed, self._is_cut_short = [plot], False
        self._solution, self._lines = solution, lines
        self.first = lines[0]
        """The hand as it was first found, with no marks, which take far longer to work out."""

    @cached_property
    def lines(self) -> tuple[FittedLine, ...]:
        """The hand and then each alternative line, with the deal and the guesses marked.

        A guess is made with cards that are assumed anyway, where that can be.
        """
        plot, lines, assumed = self._plot, self._lines, self.assumed
        sure = {
            (line, position): self._sure_cards(line, position)
            for line, shared in enumerate((1, *plot.shared))
            for position in range(shared - 1, len(lines[line].actions))
            if self._search.is_vague(line, position)
        }
        for (line, position), cards in sure.items():
            if cards_named(lines[line].actions[position]) - cards - assumed:
                narrowed = plot.narrowed(line, position + 1, mask_of(assumed | cards))
                with suppress(TooOpenError), self._solver.at_most(MOST_WORK_TO_PROVE):
                    if found := self._search.realised(narrowed):
                        plot, lines = narrowed, found[1]
        marked = []
        for line, (fitted, shared) in enumerate(zip(lines, (1, *plot.shared), strict=True)):
            guessed = {
                position: cards_named(action) - known
                for position, action in enumerate(fitted.actions)
                if (known := sure.get((line * (position >= shared - 1), position))) is not None
            }
            deal = assuming(fitted.deal, assumed)
            dealt = self._search.walker.before.apply(deal).current_phase
            steps = list(zip(fitted.seats, fitted.actions, strict=True))
            actions = with_marks(dealt, steps, guessed, assumed)
            marked.append(attrs.evolve(fitted, deal=deal, actions=actions))
        return tuple(marked)

    @property
    def assumed(self) -> CardSet:
        """The cards that are not ``forced``."""
        pack: CardSet = self._search.walker.before.rules.pack
        return pack - self.forced

    @cached_property
    def forced(self) -> CardSet:
        """The cards that are proved to be dealt to the same hand, or draw, in every deal that fits.

        Undealt cards that nobody takes have no order, so they count only if they were named.
        """
        pack = self._search.walker.before.rules.pack.origin
        solver, cards = self._solver, cards_at(self._solution.cards, pack)
        groups = solver.groups(*self._plot.demands())
        # Most cards are placed by the hand's own masks, and need no search.
        outside = [-1] * len(groups)
        with suppress(TooOpenError), solver.at_most(_MOST_WORK_TO_LIST):
            each = [solver.outside(plot.traces[0], groups) for plot in self._plots]
            outside = [reduce(or_, masks) for masks in zip(*each, strict=True)] or outside
        forced = CardSet()
        for group, elsewhere in zip(groups, outside, strict=True):
            named = CardSet(
                cards_at([solver.places[p] for p in group if size_of(solver.places[p]) == 1], pack)
            )
            forced += named
            if group.start < solver.dealt or self._is_drawn(group.start):
                dealt = mask_of(CardSet(cards[place] for place in group))
                for bit in bits_in(dealt & ~mask_of(named)):
                    is_only_here = not all_copies(bit, solver.pack) & elsewhere
                    if is_only_here or self._is_forced(bit, group):
                        forced += from_mask(distinct(bit), pack)
        return forced

    def rivals(self, *, every_place: bool) -> Iterator[FittedLine]:
        """The hand in each course that it may have taken. Raises ``TooOpenError``.

        With ``every_place``, each card that is left also ends in each pile where it could.
        """
        search = self._search
        with self._solver.at_most(_MOST_WORK_TO_LIST):
            for plot in self._each_plot():
                if plot is not self._plot and (found := search.realised(plot)):
                    yield found[1][0]
                spread = self._solver.spread(plot.traces[0], None, (), search.walker.rng)
                for _, solution in spread if every_place else ():
                    yield from (search.played(plot, solution) or ())[:1]

    def _each_plot(self) -> Iterator[_Plot]:
        for number in count():
            if self._is_cut_short:
                raise TooOpenError
            if number == len(self._listed):
                # A generator that has raised would seem to have ended.
                self._is_cut_short = True
                plot = next((p for p in self._others if self._solver.solve(*p.demands())), None)
                self._is_cut_short = False
                if plot is None:
                    return
                self._listed.append(plot)
            yield self._listed[number]

    @cached_property
    def _plots(self) -> list[_Plot]:
        """Every plot; or none, if they are too many, and then nothing can be proved."""
        with suppress(TooOpenError), self._solver.at_most(_MOST_WORK_TO_LIST):
            return list(self._each_plot())
        return []

    def _rules_out(self, plots: Sequence[_Plot], ban: tuple[range, int] = (range(0), 0)) -> bool:
        """Whether it is quickly proved that no deal fits any of these."""
        with suppress(TooOpenError), self._solver.at_most(MOST_WORK_TO_PROVE):
            return bool(plots) and not any(self._solver.solve(*p.demands(), ban=ban) for p in plots)
        return False

    def _is_drawn(self, place: int) -> bool:
        tables = [table_of(walk.phase) for walk in self._plot.walks]
        return place < len(self._solver.places) - min(len(table.undealt) for table in tables)

    def _is_forced(self, bit: int, group: range) -> bool:
        """Whether a group of places must have a card: twice, for the bit of its second copy."""
        copies = bits_in(all_copies(bit, self._solver.pack))
        bans = map(sum, combinations(copies, len(copies) - copies.index(bit)))
        return all(self._rules_out(self._plots, (group, ban)) for ban in bans)

    def _sure_cards(self, line: int, position: int) -> CardSet:
        """The cards that an action names in every deal that fits."""

        def could_spare(plot: _Plot, card: Card) -> bool:
            turn = plot.walks[line].turns[position + 1]
            if turn.is_open:
                return not self._rules_out([plot.narrowed(line, position + 1, ~card.bit)])
            return card not in cards_named(turn.action)

        cards = cards_named(self._lines[line].actions[position]) if self._plots else CardSet()
        return CardSet(c for c in cards if not any(could_spare(p, c) for p in self._plots))


def with_marks(
    phase: Phase,
    steps: Sequence[tuple[int, Action]],
    guessed: Mapping[int, CardSet],
    assumed: CardSet,
) -> tuple[Action, ...]:
    """The seats' actions after a deal, each marked where the ``assumed`` cards would mislead.

    ``guessed`` has the cards that were made up for an action, by its position.
    """
    actions, turned, taken = [], table_of(phase).turned, []
    for seat, action in steps:
        own = seats_phase(phase, seat, action)
        assert own is not None
        phase, owner = advanced(own, listed_in(own, action) or action), owner_of(own)
        hand = cards = cards_named(action)
        if cards and not isinstance(action, Play):
            hand = table_of(own).hand(owner)
            cards &= hand - table_of(phase).hand(owner)
        taken.append((owner, hand, cards))
    for position, ((_, action), (owner, hand, cards)) in enumerate(zip(steps, taken, strict=True)):
        guess = cards & guessed[position] if position in guessed else None
        if guess and isinstance(action, Play):
            # All saw which card it was, so the rest of the hand is in no more doubt than before.
            action = assuming(action, guess)
        elif guess:
            # A card that the seat is known to use later cannot have gone now.
            for later, (seat, _, used) in enumerate(taken[position + 1 :], position + 1):
                hand -= used - guessed.get(later, ()) if seat == owner else ()
            if (hand - turned | guess) - assumed:
                action = assuming(action, hand | guess)
        elif not isinstance(action, Play) and cards & assumed:
            action = assuming(action, CardSet())
        actions.append(action)
    return tuple(actions)


def _without_played(cues: Sequence[Cue], pack: CardSet) -> Sequence[Cue]:
    """The cues, with a card played that nobody wrote down being none of those that somebody did."""
    if Play.verb not in [cue.action for cue in cues if isinstance(cue.action, str)]:
        return cues
    left = pack
    for cue in cues:
        left -= cue.action.card if isinstance(cue.action, Play) else ()
    return [
        attrs.evolve(cue, cards=(left & cue.cards[0] if cue.cards else left,))
        if cue.action == Play.verb
        else cue
        for cue in cues
    ]
