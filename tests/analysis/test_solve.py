import pickle
import random

import pytest

from tests.analysis.endings import any_options, brute_force, ending, tricks_taken
from trickengine import TrickEngineError
from trickengine.analysis import SolveError, solve
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.solver import perfect_play
from trickengine.solver.double_dummy import is_countable
from trickengine.testing import state_after


def opening_lead(seed):
    """A hand of four players, in which a random seat has ordered up."""
    rng = random.Random(seed)
    state = Euchre().new_game(seed).deal()
    for action in [*["pass"] * rng.randrange(4), "order"]:
        state = state.apply(action)
    return state.apply(rng.choice(state.legal_actions()))


def alpha_beta(state, side, alpha, beta):
    turn = state.turn
    if turn is None:
        return sum(trick.winner % 2 == side for trick in state.tricks)
    for action in state.legal_actions():
        value = alpha_beta(state.apply(action), side, alpha, beta)
        if turn % 2 == side:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if turn % 2 == side else beta


def solve_plainly(state):
    side = state.turn % 2
    return {action: alpha_beta(state.apply(action), side, 0, 5) for action in state.legal_actions()}


def by_text(totals):
    return {str(action): total for action, total in totals.items()}


def scoring_cards(state, side):
    """What the finished hand's public facts credit to a side."""
    facts = state.facts
    total = sum(len(facts.captured[seat]) for seat in side)
    if state.rules.discards_to == "opponents" and facts.napoleon not in side:
        total += len(facts.discarded)
    return total


def true_side(state):
    end = state
    while end.turn is not None:
        end = end.apply(end.legal_actions()[0])
    return next(side for side in end.sides if state.turn in side)


@pytest.mark.parametrize("batch", range(6))
def test_euchre_endings_equal_brute_force_under_any_options(batch):
    for seed in range(20 * batch, 20 * batch + 20):
        rng = random.Random(seed)
        state = ending(any_options(Euchre, rng), seed, rng.choice([3, 7, 9, 10, 11, 12, 12]))
        assert solve(state) == brute_force(state, true_side(state), tricks_taken), seed


@pytest.mark.parametrize("batch", range(4))
def test_napoleon_endings_equal_brute_force_under_any_options(batch):
    for seed in range(12 * batch, 12 * batch + 12):
        rng = random.Random(seed)
        state = ending(any_options(Napoleon, rng), seed, rng.choice([4, 10, 11, 12, 13]))
        assert solve(state) == brute_force(state, true_side(state), scoring_cards), seed


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_euchre_hand_equals_alpha_beta(seed):
    state = opening_lead(seed)
    assert solve(state) == solve_plainly(state)


def test_a_loner_must_draw_the_last_trump_before_cashing():
    deal = "deal JH JD AH AS KS / 9H 9C TC JC QC / 9D TD QD KD AD / KC AC 9S TS JS / TH QH KH QS"
    state = state_after(Euchre(), deal, "order alone", "discard TH")
    assert by_text(solve(state)) == {
        "play JH": 5,
        "play JD": 5,
        "play AH": 5,
        "play AS": 4,
        "play KS": 4,
    }


def test_the_total_is_for_the_movers_side_and_includes_tricks_already_won():
    deal = "deal JH JD AH AS KS / 9H 9C TC JC QC / 9D TD QD KD AD / KC AC 9S TS JS / TH QH KH QS"
    trumped = ["order alone", "discard TH", "play AS", "play 9H", "play 9S"]
    assert set(solve(state_after(Euchre(), deal, *trumped)).values()) == {1}


def test_a_led_joker_is_solved_for_each_suit_that_it_may_name():
    endings = (ending(Napoleon(joker="strong", players=4), seed, 12) for seed in range(500))
    state = next(s for s in endings if "JK" in s.hand(s.turn))
    totals = solve(state)
    assert {"play JK C", "play JK D", "play JK H", "play JK S"} <= set(by_text(totals))
    assert totals == brute_force(state, true_side(state), scoring_cards)


def test_a_secret_partner_is_solved_on_the_true_side():
    endings = (ending(Napoleon(), seed, 12) for seed in range(500))
    state = next(s for s in endings if s.sides is None and s.facts.called in s.hand(s.turn))
    assert solve(state) == brute_force(state, (state.facts.napoleon, state.turn), scoring_cards)


def test_actions_come_in_the_order_of_legal_actions():
    state = opening_lead(1)
    assert tuple(solve(state)) == state.legal_actions()


def test_euchre_gets_the_quick_search_and_napoleon_does_not():
    assert is_countable(ending(Euchre(joker=True), 0, 20)._phase)
    assert not is_countable(ending(Napoleon(), 0, 10)._phase)


@pytest.mark.parametrize("rules", [Euchre(), Napoleon()], ids=["euchre", "napoleon"])
def test_a_position_beyond_the_budget_is_refused(rules):
    with pytest.raises(SolveError, match="budget of 3 positions") as refusal:
        solve(ending(rules, 1, 50), budget=3)
    assert refusal.value.code == "too_large"


@pytest.mark.parametrize(
    ("state", "code", "words"),
    [
        (Euchre().new_game(1), "not_in_play", "'dealing'"),
        (Euchre().new_game(1).deal(), "not_in_play", "'bidding'"),
        (ending(Hearts(), 1, 8), "not_two_sides", "this hand has 4"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_cause(state, code, words):
    with pytest.raises(SolveError, match=words) as refusal:
        solve(state)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.code, str(copy)) == (code, str(refusal.value))


@pytest.mark.parametrize("budget", [0, -1, 1.5, "many", None, True])
def test_the_budget_must_be_a_count(budget):
    with pytest.raises(TrickEngineError, match="budget must be a whole number"):
        solve(opening_lead(1), budget=budget)


def test_a_budget_may_be_as_large_as_one_likes():
    assert solve(opening_lead(1), budget=10**30) == solve(opening_lead(1))


def test_a_view_is_refused_as_it_lacks_the_cards():
    with pytest.raises(TrickEngineError, match="needs a State"):
        solve(opening_lead(1).view(0))


def test_a_search_leaves_only_so_many_partitions_to_the_next(monkeypatch):
    monkeypatch.setattr(perfect_play, "_MOST_SPARE", 3)
    for seed in (1, 2):
        state = opening_lead(seed)
        assert solve(state) == solve_plainly(state)
        [spare] = perfect_play._SPARE
        assert [partition.next for partition in spare] == [None] * 3
