from itertools import islice
from random import Random
from statistics import fmean

import pytest

from tests.primitives.toy import Toy
from trickengine import Card, CardSet
from trickengine.engine import HandOver
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.primitives import Ranking, TrickRules
from trickengine.search.determinization import Determinizations, until_play
from trickengine.search.evaluation import Evaluator, Prospect
from trickengine.search.successive_halving import SuccessiveHalving
from trickengine.testing import state_after


def evaluate(view, rng, worlds, actions=None):
    actions, evaluator = actions or view.legal_actions(), Evaluator(view, rng)
    rows = [evaluator.on_next_world(actions) for _ in range(worlds)]
    return {action: [row[at].points for row in rows] for at, action in enumerate(actions)}


def solved(state):
    actions = state.legal_actions()
    found = Evaluator(state.view(state.turn), Random(1)).solved(state.current_phase, actions)
    return {str(action): {each.points} for action, each in zip(actions, found, strict=True)}


def outcomes(state, effort=3):
    found = evaluate(state.view(state.turn), Random(1), effort)
    return {str(action): set(values) for action, values in found.items()}


@pytest.mark.parametrize("rules", [Euchre(), Napoleon(), Hearts()], ids=lambda rules: rules.name)
def test_every_legal_action_gets_an_outcome_on_every_world(rules):
    state = rules.new_game(1).deal()
    found = evaluate(state.view(state.turn), Random(1), 2)
    assert tuple(found) == state.legal_actions()
    assert {len(values) for values in found.values()} == {2}


def test_an_action_meets_the_same_worlds_whichever_others_are_asked_for():
    state = state_after(Hearts(), "play 2C", hands_scored=3)
    view = state.view(state.turn)
    last = view.legal_actions()[-1]
    assert evaluate(view, Random(1), 4, actions=[last]) == {
        last: evaluate(view, Random(1), 4)[last]
    }


def test_outcomes_are_in_points():
    found = outcomes(state_after(Euchre(), hands={0: "JH JD AH KH QH"}, undealt="9H"))
    assert (found["order"], found["order alone"]) == ({2}, {4})


def test_a_hand_that_is_thrown_in_is_worth_nothing():
    assert outcomes(state_after(Euchre(), *["pass"] * 7))["pass"] == {0}


class Misere(Toy):
    lowest_score_wins = True


def duel(score, game=Toy):
    """Two tricks. If seat 0 leads the club, it takes neither."""

    class Tricks(TrickRules):
        def finish(self, table):
            return HandOver(table, [score(table, seat) for seat in (0, 1)])

    rules = game(
        opening=lambda table: Tricks(Ranking()).start(table, 0),
        players=2,
        pack=CardSet("2C AH AC 2S"),
    )
    return rules.new_game(0).apply("deal 2C AH / AC 2S")


def test_tricks_are_sought_where_they_score():
    found = solved(duel(lambda table, seat: table.tricks_won[seat]))
    assert found == {"play AH": {0}, "play 2C": {-2}}


def test_tricks_are_shunned_where_the_lowest_score_wins():
    found = solved(duel(lambda table, seat: table.tricks_won[seat], Misere))
    # Under the heart, seat 1 throws its ace and leaves both tricks to the leader.
    assert found == {"play AH": {-2}, "play 2C": {2}}


def test_tricks_are_not_merely_counted_where_the_score_depends_on_the_cards():
    found = solved(duel(lambda table, seat: 5 * (Card("AH") in table.won(seat))))
    assert found == {"play AH": {5}, "play 2C": {-5}}


def test_worlds_fit_the_view_and_lean_toward_the_bids():
    view = state_after(Euchre(), "order", hands={3: "9C TC 9S TS 9D"}, undealt="9H").view(3)
    rng = Random(1)
    likely = [world.state for world in islice(Determinizations(view, rng), 40)]
    uniform = [view.sample(rng) for _ in range(40)]

    def makers_trumps(states):
        return fmean(len(state.hand(0) & "TH JH QH KH AH JD") for state in states)

    assert all(world.view(3) == view for world in likely)
    assert makers_trumps(likely) > makers_trumps(uniform) + 0.5


def test_a_bid_that_few_hands_would_make_is_still_explained():
    """Without the right bower, the first seat needs the left and two more, or four trumps."""
    view = state_after(Euchre(), "order", hands={3: "JH 9C TC 9D TD"}, undealt="9H").view(3)
    worlds = [world.state for world in islice(Determinizations(view, Random(1)), 60)]
    assert sum(len(state.hand(0) & "TH QH KH AH JD") >= 3 for state in worlds) > 40


def test_a_pass_tells_against_the_cards_that_would_have_bid():
    view = state_after(Euchre(), *["pass"] * 3, hands={3: "9C TC 9S TS 9D"}, undealt="9H").view(3)
    rng = Random(1)

    def with_both_bowers(states):
        return sum(state.hand(seat) >= CardSet("JH JD") for state in states for seat in range(3))

    likely = [world.state for world in islice(Determinizations(view, rng), 100)]
    assert 3 * with_both_bowers(likely) < with_both_bowers(view.sample(rng) for _ in range(100))


@pytest.mark.parametrize(
    ("hand", "bid"), [("JH QH TH 9C 9S", "pass"), ("JH JD AH KH AS", "order alone")]
)
def test_a_shy_seat_passes_a_plain_bid_but_not_a_loner(hand, bid):
    state = state_after(Euchre(), hands={0: hand}, undealt="9H")
    assert until_play(state, 0).facts.maker == 0
    assert str(until_play(state, 0, shy=(0,)).history[1][1]) == bid


def test_an_imagined_dealer_does_not_discard_a_trump():
    view = state_after(Euchre(), "order", "discard *", undealt="9H").view(0)
    worlds = islice(Determinizations(view, Random(1)), 40)
    tables = [world.phase.table for world in worlds]
    trumps = CardSet("9H TH JH QH KH AH JD")
    assert all(table.hand(3) <= trumps for table in tables if table.aside(3) <= trumps)


def race_of(habit, length=40, **results):
    """The race after each named runner has had its outcomes, or outcomes with tallies."""
    race = SuccessiveHalving(list(results), habit, length)
    for row in zip(*results.values(), strict=True):
        pairs = [each if isinstance(each, tuple) else (each, 0) for each in row]
        race.record([Prospect(points, points, tally) for points, tally in pairs])
    return race


def test_the_habit_yields_to_a_steady_lead_but_not_to_luck():
    assert race_of("usual", usual=[0, 0, 0, 0], other=[1, 1, 0, 1]).winner() == "other"
    assert race_of("usual", usual=[0, 0, 0, 0], other=[9, -9, 9, -8]).winner() == "usual"
    assert race_of(None, usual=[0, 0, 0, 0], other=[9, -9, 9, -8]).winner() == "other"


def test_between_equal_outcomes_the_tally_that_tends_to_win_decides():
    assert race_of("a", a=[(1, 13), (-1, 5)], b=[(1, 15), (-1, 7)]).winner() == "b"
    assert race_of("a", a=[(-1, 13), (1, 5)], b=[(-1, 15), (1, 7)]).winner() == "a"


def test_a_runner_drops_out_only_once_it_is_surely_behind():
    race = race_of(None, best=[2, 0] * 6, close=[0, 1] * 6, poor=[0, -1] * 6)
    race.thin()
    assert race.runners == ["best", "close"]


def test_a_runner_that_has_done_as_well_so_far_stays_to_show_that_it_is_safer():
    race = race_of("risky", 200, risky=[1] * 20, certain=[1] * 20)
    race.thin()
    race.record([Prospect(-2, -2), Prospect(1, 1)])
    assert race.winner() == "certain"
