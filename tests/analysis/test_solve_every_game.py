"""``solve`` and the search's exact values, against brute force over ``apply`` in every game."""

import random
from statistics import fmean

import pytest

from tests.analysis.endings import any_options, brute_force, ending, tricks_taken
from tests.games.hands import legal, plays, then
from tests.primitives.toy import Toy
from trickengine import CardSet, Suit, bots, game_names, get_game
from trickengine.analysis import SolveError, solve
from trickengine.engine import HandOver, Pass, Phase
from trickengine.games.spades import Spades
from trickengine.primitives import Ranking, TrickRules
from trickengine.search.evaluation import Evaluator

EXAMPLES = ("oh_hell", "schnapsen")
EACH_FOR_ITSELF = ("hearts", "oh_hell")


def exact_outcomes(state):
    actions = state.legal_actions()
    evaluator = Evaluator(state.view(state.turn), random.Random(0))
    found = evaluator.solved(state.current_phase, actions)
    return found and {action: each.points for action, each in zip(actions, found, strict=True)}


def side_to_move(state):
    return state.current_phase.table.side_of(state.turn)


def best_gains(state):
    """The mover's points less the mean of those of all but its standing partners."""
    rules, seat = state.rules, state.turn
    partners = next((side for side in rules.sides or () if seat in side), (seat,))

    def gain(end, side):
        points = end.results[-1].points
        lead = points[seat] - fmean(p for s, p in enumerate(points) if s not in partners)
        return -lead if rules.lowest_score_wins else lead

    return brute_force(state, side_to_move(state), gain)


def best_totals(state):
    """What ``solve`` promises: the side's tally, or the lead in points where goals differ."""
    play, seat, side = state.current_phase, state.turn, side_to_move(state)
    goals = play.kernel.rules.goals(play.table)

    def tally(end, side):
        return play.kernel.rules.tally(end.current_phase.table, side)

    def lead(end, side):
        points = end.results[-1].points
        return points[seat] - max(p for s, p in enumerate(points) if s not in side)

    if len(goals) > 2:
        return brute_force(state, side, lead)
    if any(goal.is_to_lose for goal in goals if seat in goal.seats):
        return brute_force(state, side, tally, best=min, worst=max)
    return brute_force(state, side, tally)


def has_a_choice(values):
    return len(set(values.values())) > 1


@pytest.mark.parametrize("name", sorted({*game_names(), *EXAMPLES}))
def test_endings_equal_brute_force_under_any_options(name):
    if name in EXAMPLES:
        pytest.importorskip(name)
    solved, valued = [], []
    for seed in range(24):
        rng = random.Random(seed)
        rules = any_options(get_game(name), rng)
        state = ending(
            rules, seed, rng.choice([7, 8, 8, 9, 10] if rules.players > 2 else [4, 5, 6])
        )
        if len(state.current_phase.table.sides) != 2:
            with pytest.raises(SolveError, match="exactly two sides"):
                solve(state)
            assert exact_outcomes(state) is None
            continue
        solved.append(solve(state))
        assert solved[-1] == best_totals(state), seed
        if (exact := exact_outcomes(state)) is not None:
            valued.append(exact)
            assert exact == pytest.approx(best_gains(state)), seed
    if name not in EACH_FOR_ITSELF:
        assert any(map(has_a_choice, solved))
        assert len(valued) >= 8


def nil_endings(bids, cards, count):
    """Endings in which seat 0 has bid nil and has taken no trick yet. Bags are near the limit."""
    bot, found = bots.basic(0), 0
    for seed in range(1_000):
        rules = Spades(nil_tricks=["bags", "partner"][seed % 2], bag_limit=2)
        state = then(rules.new_game(seed, 3).deal(), *(f"bid {bid}" for bid in bids))
        while sum(state.hand_sizes) > cards and not state.tricks_won[0]:
            state = state.apply(bot(state.view(state.turn)))
        if not state.tricks_won[0]:
            yield state
            found += 1
        if found == count:
            return


@pytest.mark.parametrize("bids", [(0, 3, 5, 3), (0, 0, 6, 5), (0, 5, 0, 5)], ids=str)
def test_a_nil_in_spades_is_played_for_its_points(bids):
    states = [*nil_endings(bids, 8, 12), *nil_endings(bids, 11, 3)]
    for state in states:
        assert solve(state) == best_gains(state)
    for state in states[:12]:
        assert exact_outcomes(state) == best_gains(state)
    assert any(has_a_choice(solve(state)) for state in states)


class OldBidding(Phase):
    """As written for release 1.0. Seat 0 must bid nil."""

    def after(self, action):
        sides = ((0,), (1,)) if self.table.players == 2 else ((0, 2), (1, 3))
        table = self.table.with_sides(sides, public=True)
        return OldTricks(Ranking(Suit.SPADES)).start(table, 1)


class OldTricks(TrickRules):
    """A trick scores 1 and the nil 5, and no goal says so."""

    def finish(self, table):
        won = table.tricks_won
        ours = sum(won[2::2]) + (-5 if won[0] else 5)
        return HandOver(table, [ours, sum(won[1::2])] * (table.players // 2))


@pytest.mark.parametrize(("players", "ranks"), [(2, "9TJ"), (4, "9TJQ")])
def test_a_nil_that_a_plugin_does_not_declare_is_never_valued_by_its_tricks(players, ranks):
    pack = CardSet([rank + suit for rank in ranks for suit in "CHS"])
    rules = Toy(
        opening=lambda t: OldBidding(t, 0, (Pass(),)),
        players=players,
        pack=pack,
        undealt=len(pack) % players,
    )
    valued = []
    for seed in range(30):
        state = rules.new_game(seed).deal().apply("pass")
        for _ in range(seed % 6):
            state = state.apply(state.legal_actions()[0])
        # With no goals, ``solve`` counts tricks, as it did in that release.
        assert solve(state) == brute_force(state, side_to_move(state), tricks_taken), seed
        if (exact := exact_outcomes(state)) is not None:
            valued.append(exact)
            assert exact == best_gains(state), seed
    assert len(valued) >= 4
    assert any(map(has_a_choice, valued))


def test_drawing_marrying_and_closing_are_searched_like_any_play():
    rules = pytest.importorskip("schnapsen").Schnapsen()
    deal = "deal AH TH KS QS JH / AC TC JD JS QD / QH KH JC AS QC TS KC KD AD TD"
    tricks = plays("AH AC", "TH TC", "KH QD", "AS JD")
    state = then(rules.new_game(0, dealer=1), deal, *tricks)
    assert {"close", "exchange", "marry S"} <= set(legal(state))
    assert solve(state) == best_totals(state)
