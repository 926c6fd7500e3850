"""What each action is likely to bring, judged only from a view.

The search bot, ``advise`` and ``review`` all go by this.
"""

import functools
from collections.abc import Sequence
from itertools import islice, pairwise
from random import Random
from typing import Any, NamedTuple

from trickengine._native import is_compiled
from trickengine.cards import Card
from trickengine.engine import Acted, Discard, HandOver, Pass, Phase, State, View
from trickengine.engine.match.out_of_turn import Interruption
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.contracts import (
    PerfectEnds,
    after_giving_away,
    is_all_or_nothing,
    played_by_basic,
    takes_too_much,
    tricks_left,
    with_tricks,
)
from trickengine.search.deadlines import Deadline
from trickengine.search.determinization import (
    Determinizations,
    declarer_in,
    has_short_hands,
    until_play,
)
from trickengine.search.payoffs import gain, what_counts
from trickengine.search.rollouts import RolloutPolicy
from trickengine.search.self_play import policy_networks, usual_gain
from trickengine.search.win_chances import WinChances
from trickengine.search.worlds import World
from trickengine.solver.budget import QUICK_POSITIONS, OverBudgetError
from trickengine.solver.double_dummy import TrickCounter, is_countable
from trickengine.solver.objectives import search_for_points
from trickengine.solver.perfect_play import quick_counter
from trickengine.solver.point_counter import PointCounter

# Plain trick play is solved from this many cards down. That is too quick to need a budget.
_MOST_CARDS_COUNTED = 20
_NO_BUDGET = 10**9
# Any other play between two sides is searched for its points, from fewer cards down.
_MOST_CARDS_SEARCHED = 10
_SEARCH_BUDGET = 2_000
# A contract for all or nothing is solved before the play, if that fits in this budget.
_CONTRACT_BUDGET = 100
# Its cards are solved too, for so many positions in all, unless ``solve_for`` says otherwise.
_CONTRACT_POSITIONS = 100_000
# The positions that a unit of effort buys in a long hand. Plain Python would take minutes for them.
_POSITIONS_AN_EFFORT = 100_000 if is_compiled(TrickCounter) else 10_000
_DRAWS_FOR_A_BID = 4
_CARDS_AN_EFFORT = 120
# The most worlds for a unit of effort. A card needs fewer, as its tally tells more than the points.
_MOST_WORLDS_FOR_A_BID, _MOST_WORLDS_FOR_A_CARD = 4, 3
# Beside the chance of winning, an ordinary hand's points count this much: enough to settle a tie.
_TIE_BREAK = 1e-6


class Prospect(NamedTuple):
    """What an action led to on one world.

    ``points`` is the seat's ``gain`` in this hand. ``worth`` is what actions are ranked by: the
    ``chance`` of winning the game and then the points, or only those if it is for points.
    ``tally`` is that of the seat's goal after a card, and 0 after any other action.
    """

    points: float
    worth: float
    tally: float = 0.0
    chance: float = 0.0


def worlds_for(view: View, effort: int) -> int:
    """How many worlds an effort allows. Those of a small pack are quicker, so it gets more."""
    most = _MOST_WORLDS_FOR_A_BID if view.trick is None else _MOST_WORLDS_FOR_A_CARD
    return effort * max(1, min(_CARDS_AN_EFFORT // len(view.rules.pack), most))


class Evaluator:
    """Tries the actions of one view on one imagined world after another.

    The game ``is_for_points`` if it has no end, or is a single deal. The evaluator ``is_solving``
    once it has valued the cards of a long hand by perfect play, as far as ``solve_for`` allows.

    Advice on a long hand's bids and discards ``goes_by_basic``: that bot plays the tricks. It takes
    several times as long, but quick play strays too far from it there for its points to come true.
    """

    def __init__(
        self, view: View, rng: Random, deadline: Deadline | None = None, *, is_advice: bool = False
    ) -> None:
        assert view.seat is not None
        self._seat = view.seat
        self._rng = rng
        self._is_long = not has_short_hands(view)
        has_bot = view.rules.basic_bot() is not None
        self.goes_by_basic = is_advice and self._is_long and view.trick is None and has_bot
        self._worlds = Determinizations(view, rng, is_patient=self.goes_by_basic)
        self._policy = RolloutPolicy(policy_networks())
        self._gain = functools.cache(functools.partial(gain, view.rules, view.seat))
        self._payoff_tables: dict[object, list[Prospect]] = {}
        self._is_too_large = self.is_solving = self.gave_up = False
        self._deadline = deadline or Deadline()
        self._bidder = _unexplained_bidder(view)
        # Any deal that fits the view shows what is public.
        sample = view.sample(Random(0))
        self.phase = sample.current_phase
        self.is_auction = self.phase.is_auction
        self._declarer = declarer_in(sample)
        self._chances = None if view.rules.is_open_ended else WinChances(sample, view.seat)
        self.is_for_points = self._chances is None or self._chances.is_one_deal
        self._tie_break = 0.0 if self.is_for_points else _TIE_BREAK / (usual_gain(view.rules) or 1)
        self._counts = what_counts(view)
        self._allowed = self._positions = 0
        phase = self.phase
        if isinstance(phase, TrickPlay) and is_all_or_nothing(phase, self._declarer, self._policy):
            self._allowed = self._positions = _CONTRACT_POSITIONS

    @property
    def draws(self) -> int:
        """How many deals have been tried, to find worlds that explain the bidding."""
        return self._worlds.draws

    @property
    def is_spent(self) -> bool:
        """Whether further worlds would get only quick play, where the first were solved."""
        return self.is_solving and self._positions <= 0

    def solve_for(self, effort: float) -> None:
        """From now on, let the solver value the cards of a long hand, until this effort is spent.

        It ``gave_up`` if one world took all that, or if the deadline passed.
        """
        self._allowed = self._positions = int(effort * _POSITIONS_AN_EFFORT)
        self.gave_up = False

    def on_next_world(self, actions: Sequence[Any]) -> list[Prospect]:
        """The prospect of each action, all on one new world."""
        return self.on_world(self.draw(), actions)

    def draw(self) -> tuple[World, int]:
        """A new world, and the seed for whatever is left to chance in it."""
        return self._next_world(), self._rng.getrandbits(30)

    def on_world(self, drawn: tuple[World, int], actions: Sequence[Any]) -> list[Prospect]:
        """The prospect of each action on a world that was drawn."""
        world, seed = drawn
        phase = world.phase
        if not isinstance(phase, TrickPlay):
            return [self._before_the_play(world.state, action, seed) for action in actions]
        ends = [self._policy.finish(phase.after(action), self._declarer) for action in actions]
        rules, seats = phase.kernel.rules, phase.kernel.goal_of(self._seat).seats
        played = [self._prospect(end, rules.tally(end.table, seats)) for end in ends]
        if not phase.table.sides_are_public:
            return played
        if self._is_long and (perfect := self._solved_at_length(phase, actions, ends)):
            return perfect
        solved = self.solved(phase, actions)
        return played if solved is None else list(map(_between, played, solved))

    def gains_out_of_turn(self, actions: Sequence[Any]) -> list[float]:
        """How much more each action is worth than keeping quiet, all on one new world."""
        world, seed = self.draw()
        if isinstance(world.phase, TrickPlay):
            phases = [world.phase, *map(Interruption(world.phase, self._seat).after, actions)]
            ends = [self._policy.finish(phase, self._declarer) for phase in phases]
        else:
            states = [world.state, *[world.state.apply(each, seat=self._seat) for each in actions]]
            ends = [self._play_out(state, seed) for state in states]
        quiet, *spoken = [self._prospect(end).worth for end in ends]
        return [worth - quiet for worth in spoken]

    def _next_world(self) -> World:
        """With no basic bot to explain a bid, it is the one of a few in which the bid does best."""
        world, bidder = next(self._worlds), self._bidder
        if bidder is None or not self.is_auction:
            return world

        def bidders_gain(world: World) -> float:
            points = self._play_out(world.state, self._rng.getrandbits(30)).points
            return 0.0 if points is None else gain(world.state.rules, bidder, points)

        return max([world, *islice(self._worlds, _DRAWS_FOR_A_BID - 1)], key=bidders_gain)

    def _until_play(self, state: State, seed: int) -> State:
        # In an auction, a low bid that nobody tops would look too good.
        return until_play(state, seed, () if self.is_auction else self._worlds.shy)

    def _play_out(self, state: State, seed: int) -> Any:
        state = self._until_play(state, seed)
        return self._policy.finish(state.current_phase, declarer_in(state))

    def _before_the_play(self, state: State, action: Any, seed: int) -> Prospect:
        state = self._until_play(state.apply(action, seat=self._seat), seed)
        phase, declarer, policy = state.current_phase, declarer_in(state), self._policy
        if not isinstance(phase, TrickPlay):
            return self._prospect(phase)
        if is_all_or_nothing(phase, declarer, policy):
            return self._all_or_nothing(state, phase, declarer)
        end = policy.finish(played_by_basic(state) if self.goes_by_basic else phase, declarer)
        # A discard may be the surest way to give something away, which a rescue would hide.
        if takes_too_much(phase, declarer, end) and not isinstance(action, Discard):
            end = policy.finish(after_giving_away(phase, declarer, policy), declarer)
        return self._prospect(end)

    def _all_or_nothing(self, state: State, phase: TrickPlay, declarer: int) -> Prospect:
        """The mean of basic and perfect play. A hand that lies open meets a perfect defence."""
        has_bot = state.rules.basic_bot() is not None
        end = self._policy.finish(played_by_basic(state) if has_bot else phase, declarer)
        played, goal = self._prospect(end), phase.kernel.goal_of(declarer)
        counter = _counter_for(phase, declarer, _CONTRACT_BUDGET)
        if counter is None or not (perfect := PerfectEnds(phase, goal, counter)).is_open:
            return played
        try:
            solved = self._prospect(perfect.after(None, end))
        except OverBudgetError:
            return played
        is_shown = state.view(None).shown[declarer] == state.hand(declarer)
        return _between(played, solved) if has_bot and not is_shown else solved

    def _prospect(self, end: Phase, tally: float = 0.0) -> Prospect:
        assert isinstance(end, HandOver)
        points = 0.0 if end.points is None else self._gain(end.points)
        chance = 0.0 if self._chances is None else self._chances.after(end)
        counted = self._counts(points)
        worth = counted if self.is_for_points else chance + self._tie_break * counted
        return Prospect(points, worth, tally, chance)

    def solved(self, phase: TrickPlay, actions: Sequence[Any]) -> list[Prospect] | None:
        """The prospect of perfect play after each card, where that is quick to find."""
        if len(phase.table.sides or ()) != 2:
            return None
        side = phase.table.side_of(self._seat)
        is_quick = _cards_in_play(phase) <= _MOST_CARDS_COUNTED and is_countable(phase)
        if is_quick and (payoffs := self._payoffs(phase)) is not None:
            counter = TrickCounter(phase, side, _NO_BUDGET)
            return [_best_payoff(payoffs, counter, action.card) for action in actions]
        if self._is_too_large or _cards_in_play(phase) > _MOST_CARDS_SEARCHED:
            return None
        # The search puts a hand that is thrown in at 0.
        by_worth = {0.0: Prospect(0.0, 0.0)}

        @functools.cache
        def worth(points: tuple[int, ...]) -> float:
            prospect = self._prospect(HandOver(phase.table, points))
            return by_worth.setdefault(prospect.worth, prospect).worth

        search = search_for_points(side, worth, _SEARCH_BUDGET)
        try:
            return [by_worth[search.after(phase, action)] for action in actions]
        except OverBudgetError:
            self._is_too_large = True
            return None

    def _solved_at_length(
        self, phase: TrickPlay, actions: Sequence[Any], ends: list[Phase]
    ) -> list[Prospect] | None:
        """Perfect play alone, as in a long hand quick play may punish a card that needs a plan."""
        if self._positions <= 0:
            return None
        budget = self._allowed // QUICK_POSITIONS + len(phase.legal)
        if (counter := _counter_for(phase, self._seat, budget)) is None:
            return None
        before = counter.budget
        try:
            with self._deadline.binding_the_solver():
                found = self._perfect_play(phase, counter, [each.card for each in actions], ends)
        except OverBudgetError:
            self.is_solving = self.gave_up = True
            self._positions = 0
            return None
        self.is_solving |= found is not None
        self._positions -= before - counter.budget
        return found

    def _perfect_play(
        self,
        phase: TrickPlay,
        counter: TrickCounter | PointCounter,
        cards: list[Card],
        ends: list[Phase],
    ) -> list[Prospect] | None:
        goal = phase.kernel.goal_of(self._seat)
        if not isinstance(counter, TrickCounter):
            perfect = PerfectEnds(phase, goal, counter)
            ends = list(map(perfect.after, cards, ends)) if perfect.is_open else []
            return list(map(self._prospect, ends)) or None
        tally = phase.kernel.rules.tally
        tricks = tally(ends[0].table, goal.seats) - tally(phase.current_table(), goal.seats)
        payoffs = self._payoffs(phase)
        if payoffs is not None and payoffs[tricks] != self._prospect(ends[0]):
            # The score depends on the deal too, as with honours.
            self._payoff_tables.clear()
            payoffs = self._payoffs(phase)
        if payoffs is None:
            return None
        return [payoffs[counter.most(card, tricks)] for card in cards]

    def _payoffs(self, phase: TrickPlay) -> list[Prospect] | None:
        """The prospect for each count of the tricks left, where the goals say that this decides.

        It is ``None`` unless more tricks are never worse.
        """
        table, left = phase.table, tricks_left(phase)
        side = table.side_of(self._seat)
        both_play = len({seat in side for seat in phase.seats}) == 2
        if not (both_play and phase.kernel.goals() and phase.counts_only_tricks()):
            return None
        key = (table.facts, table.trump, table.sides, table.sitting_out, left)
        if key not in self._payoff_tables:
            ends = [with_tricks(phase, side, tricks) for tricks in range(left + 1)]
            self._payoff_tables[key] = [self._prospect(end) for end in ends]
        payoffs = self._payoff_tables[key]
        return payoffs if all(a.worth <= b.worth for a, b in pairwise(payoffs)) else None


def _between(played: Prospect, solved: Prospect) -> Prospect:
    """Quick play errs more than real players do, and perfect play less."""
    points, worth = (played.points + solved.points) / 2, (played.worth + solved.worth) / 2
    return Prospect(points, worth, played.tally, (played.chance + solved.chance) / 2)


def _unexplained_bidder(view: View) -> int | None:
    """The last other seat to do more than pass, in a game that has no basic bot."""
    if view.rules.basic_bot() is not None:
        return None
    acts = [event for event in view.seen if isinstance(event, Acted) and event.seat != view.seat]
    return next((act.seat for act in reversed(acts) if act.action != Pass()), None)


def _cards_in_play(phase: TrickPlay) -> int:
    """The cards that the seats held at the start of this trick."""
    return tricks_left(phase) * len(phase.seats)


def _counter_for(phase: TrickPlay, seat: int, budget: int) -> TrickCounter | PointCounter | None:
    """A quick search for a seat's side, if two known sides each play for a declared goal."""
    table, kernel = phase.table, phase.kernel
    if not (table.sides_are_public and kernel.goals() and kernel.has_one_goal_a_side()):
        return None
    side = table.side_of(seat)
    return None if set(phase.seats) <= set(side) else quick_counter(phase, side, budget)


def _best_payoff(payoffs: list[Prospect], counter: TrickCounter, card: Card) -> Prospect:
    """The best payoff that the side can reach. Tricks that change nothing are not searched."""
    for tricks, (below, above) in enumerate(pairwise(payoffs), 1):
        if above.worth > below.worth and not counter.can_take(card, tricks):
            return below
    return payoffs[-1]
