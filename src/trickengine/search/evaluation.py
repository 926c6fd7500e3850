"""What each action is likely to bring, judged only from a view.

The search bot, ``advise`` and ``review`` all go by this.
"""

import functools
from collections.abc import Sequence
from itertools import islice, pairwise
from random import Random
from typing import Any, NamedTuple

from trickengine.cards import Card
from trickengine.cards.masks import size_of
from trickengine.engine import Acted, HandOver, Pass, Phase, State, View
from trickengine.engine.hand.claims import hand_out
from trickengine.engine.match.out_of_turn import Interruption
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.determinization import Determinizations, declarer_in, until_play
from trickengine.search.payoffs import gain, what_counts
from trickengine.search.rollouts import RolloutPolicy
from trickengine.search.self_play import policy_networks, usual_gain
from trickengine.search.win_chances import WinChances
from trickengine.search.worlds import World
from trickengine.solver.budget import OverBudgetError
from trickengine.solver.double_dummy import TrickCounter, is_countable
from trickengine.solver.objectives import search_for_points

# Plain trick play is solved from this many cards down. That is too quick to need a budget.
_MOST_CARDS_COUNTED = 20
_NO_BUDGET = 10**9
# Any other play between two sides is searched for its points, from fewer cards down.
_MOST_CARDS_SEARCHED = 10
_SEARCH_BUDGET = 2_000
_DRAWS_FOR_A_BID = 4
_CARDS_AN_EFFORT = 120
# The most worlds for a unit of effort. A card needs fewer, as its tally tells more than the points.
_MOST_WORLDS_FOR_A_BID, _MOST_WORLDS_FOR_A_CARD = 4, 3
# Beside the chance of winning, an ordinary hand's points count this much: enough to settle a tie.
_TIE_BREAK = 1e-6


class Prospect(NamedTuple):
    """What an action led to on one world.

    ``points`` is the seat's ``gain`` in this hand. ``worth`` is what actions are ranked by: the
    ``chance`` of winning the game and then the points, or only those if it has no end. ``tally``
    is that of the seat's goal after a card, and 0 after any other action.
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
    """Tries the actions of one view on one imagined world after another."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._seat = view.seat
        self._rng = rng
        self._worlds = Determinizations(view, rng)
        self._policy = RolloutPolicy(policy_networks())
        self._gain = functools.cache(functools.partial(gain, view.rules, view.seat))
        self._payoff_tables: dict[object, list[Prospect]] = {}
        self._is_too_large = False
        self._bidder = _unexplained_bidder(view)
        # Any deal that fits the view shows what is public.
        sample = view.sample(Random(0))
        self.phase = sample.current_phase
        self.is_auction = self.phase.is_auction
        self._declarer = declarer_in(sample)
        self._chances = None if view.rules.is_open_ended else WinChances(sample, view.seat)
        self._tie_break = _TIE_BREAK / (usual_gain(view.rules) or 1) if self._chances else 1.0
        self._counts = what_counts(view)

    @property
    def draws(self) -> int:
        """How many deals have been tried, to find worlds that explain the bidding."""
        return self._worlds.draws

    def on_next_world(self, actions: Sequence[Any]) -> list[Prospect]:
        """The prospect of each action, all on one new world."""
        world, seed = self._next_world(), self._rng.getrandbits(30)
        phase = world.phase
        if not isinstance(phase, TrickPlay):
            starts = [world.state.apply(action, seat=self._seat) for action in actions]
            return [self._prospect(self._play_out(start, seed)) for start in starts]
        played = [self._roll_out(phase, action) for action in actions]
        solved = self.solved(phase, actions) if phase.table.sides_are_public else None
        return played if solved is None else list(map(_between, played, solved))

    def gains_out_of_turn(self, actions: Sequence[Any]) -> list[float]:
        """How much more each action is worth than keeping quiet, all on one new world."""
        world, seed = self._next_world(), self._rng.getrandbits(30)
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

    def _play_out(self, state: State, seed: int) -> Any:
        # In an auction, a low bid that nobody tops would look too good.
        state = until_play(state, seed, () if self.is_auction else self._worlds.shy)
        return self._policy.finish(state.current_phase, declarer_in(state))

    def _roll_out(self, phase: TrickPlay, action: Any) -> Prospect:
        end = self._policy.finish(phase.after(action), self._declarer)
        kernel = phase.kernel
        return self._prospect(end, kernel.rules.tally(end.table, kernel.goal_of(self._seat).seats))

    def _prospect(self, end: Phase, tally: float = 0.0) -> Prospect:
        assert isinstance(end, HandOver)
        points = 0.0 if end.points is None else self._gain(end.points)
        chance = 0.0 if self._chances is None else self._chances.after(end)
        return Prospect(points, chance + self._tie_break * self._counts(points), tally, chance)

    def solved(self, phase: TrickPlay, actions: Sequence[Any]) -> list[Prospect] | None:
        """The prospect of perfect play after each card, where that is quick to find."""
        if len(phase.table.sides or ()) != 2:
            return None
        side, payoffs = phase.table.side_of(self._seat), self._payoffs(phase)
        if payoffs is not None:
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

    def _payoffs(self, phase: TrickPlay) -> list[Prospect] | None:
        """The prospect for each count of the tricks left, where the goals say that this decides.

        It is ``None`` unless more tricks are never worse, and a ``TrickCounter`` is quick.
        """
        table, cards = phase.table, _cards_in_play(phase)
        if cards > _MOST_CARDS_COUNTED or not is_countable(phase):
            return None
        side = table.side_of(self._seat)
        ours = [seat for seat in phase.seats if seat in side][:1]
        theirs = [seat for seat in phase.seats if seat not in side][:1]
        if not (ours and theirs and phase.kernel.goals() and phase.counts_only_tricks()):
            return None
        left = cards // len(phase.seats)
        key = (table.facts, table.trump, table.sides, table.sitting_out, left)
        if key not in self._payoff_tables:
            ends = [hand_out(phase, ours * tricks + theirs) for tricks in range(left + 1)]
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
    return size_of(phase.kernel.hands[phase.owner()] & phase.held) * len(phase.seats)


def _best_payoff(payoffs: list[Prospect], counter: TrickCounter, card: Card) -> Prospect:
    """The best payoff that the side can reach. Tricks that change nothing are not searched."""
    for tricks, (below, above) in enumerate(pairwise(payoffs), 1):
        if above.worth > below.worth and not counter.can_take(card, tricks):
            return below
    return payoffs[-1]
