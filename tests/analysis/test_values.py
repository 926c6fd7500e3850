"""Values that come true: contracts that need a plan, long hands, single deals and the score."""

from itertools import cycle
from random import Random
from statistics import fmean

import pytest

from trickengine import bots
from trickengine.analysis import advise, review, solve, view_after
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.search import evaluation
from trickengine.search.evaluation import Evaluator, Prospect
from trickengine.search.win_chances import WinChances
from trickengine.search.worlds import World
from trickengine.testing import state_after


def prospects(state, actions, worlds, effort=0):
    """For each action, its prospects on the same worlds."""
    view = state.view(state.turn)
    evaluator, by_text = Evaluator(view, Random(1)), {str(a): a for a in view.legal_actions()}
    if effort:
        evaluator.solve_for(effort)
    rows = [evaluator.on_next_world([by_text[each] for each in actions]) for _ in range(worlds)]
    return list(zip(*rows, strict=True))


def points(state, actions, worlds, effort=0):
    return [fmean(p.points for p in row) for row in prospects(state, actions, worlds, effort)]


def declaring(hand):
    return state_after(Skat(hands=1), "pass", "pass", "bid 18", hands={0: hand})


def test_a_null_with_no_low_heart_is_lost_and_more_surely_when_it_lies_open():
    state = declaring("7C 8C 9C 7D 8D 9D TD TH JH KH")
    rows = prospects(state, ["declare null", "declare null ouvert"], 30)
    closed, ouvert = (fmean(each.chance for each in row) for row in rows)
    assert ouvert < closed < 0.3


def test_a_null_that_cannot_be_beaten_is_worth_its_value():
    state = declaring("7C 8C 9C 7D 8D 9D 7H 8H 7S 8S")
    assert points(state, ["declare null", "declare null ouvert"], 3) == [35, 59]


@pytest.mark.parametrize("discards_to", ["opponents", "napoleon"])
def test_a_hand_that_might_take_all_twenty_gives_a_card_away(discards_to):
    hands = {0: "AS JH JD AH KH QH TH 9H 8H AD"}
    [worth] = points(state_after(Napoleon(discards_to=discards_to), hands=hands), ["bid 13H"], 30)
    # Made, the bid gains 2.5 on the other seats, and lost it costs as much.
    assert worth > 1.5


@pytest.mark.parametrize(
    ("rules", "given"),
    [(Napoleon(), 1), (Napoleon(all_twenty="wins"), 0), (Napoleon(discards_to="napoleon"), 0)],
)
def test_basic_discards_a_scoring_card_only_where_that_keeps_it_from_twenty(rules, given):
    hands = {0: "AS JH JD AH KH QH 9H 8H 7H AD"}
    state = state_after(rules, "bid 13H", *["pass"] * 4, hands=hands, undealt="3C 4S")
    while state.trick is None:
        state = state.apply(bots.basic()(state.view(0)))
    assert len(state.facts.discarded) == given


@pytest.mark.parametrize(
    ("rules", "scores", "is_one_deal"),
    [
        (Skat(hands=1), None, True),
        (Skat(deals=1), None, True),
        (Skat(hands=1), (0, 30, 0), False),
        (Skat(hands=3), None, False),
        (Euchre(), (9, 9, 9, 9), False),
    ],
)
def test_only_a_single_deal_from_level_scores_is_played_for_its_points(rules, scores, is_one_deal):
    state = rules.new_game(1, scores=scores).deal()
    assert WinChances(state, 0).is_one_deal == is_one_deal


def test_in_a_single_deal_a_gamble_does_not_beat_a_pass():
    state = state_after(Skat(hands=1), "pass", "pass", hands={0: "8C JC 9C 9D JD KD QH 7S 9S AS"})
    passing, bidding = advise(state.view(0), effort=20, seed=1)
    assert str(passing.action) == "pass"
    assert passing.win_chance.value < bidding.win_chance.value


def test_at_game_point_the_others_are_taken_to_bid():
    hand, scores = "JH 9C TC QS 9D", (9, 8, 9, 8)
    view = view_after(Euchre(), *["pass"] * 3, hand=hand, seen="9H", seat=3, scores=scores)
    assert str(advise(view, effort=100, seed=1)[0].action) == "order"


def test_a_loner_that_beats_the_same_order_with_a_partner_did_not_need_one():
    state = state_after(Euchre(), "order alone", hands={0: "JH JD AH AS KD"}, undealt="QH")
    (remark,) = review(state, effort=16).mistakes
    assert (str(remark.better), remark.tag) == ("pass", None)


def after_cards(rules, seed, cards):
    state = rules.new_game(seed).deal()
    while state.trick is None or sum(state.hand_sizes) > cards:
        is_thrown_in = state.turn is None
        state = state.deal() if is_thrown_in else state.apply(bots.basic()(state.view(state.turn)))
    return state


def solved_world(state, monkeypatch):
    """The prospect of each card, when the world that is imagined is the real one."""
    world = World(state.current_phase, state, 0)
    monkeypatch.setattr(Evaluator, "_next_world", lambda _: world)
    found = prospects(state, list(map(str, state.legal_actions())), 1, effort=1000)
    return dict(zip(state.legal_actions(), [row[0] for row in found], strict=True))


@pytest.mark.parametrize("seed", range(4))
def test_a_card_in_bridge_is_worth_the_score_of_perfect_play(seed, monkeypatch):
    state = after_cards(Bridge(), seed, 28)
    found = solved_world(state, monkeypatch)
    is_declaring = (state.turn - state.facts.declarer) % 2 == 0
    for action, tricks in solve(state).items():
        score = state.rules.declarers_score(tricks if is_declaring else 13 - tricks, state.facts)
        assert found[action].points == (score if is_declaring else -score)


@pytest.mark.parametrize("seed", range(12))
def test_a_card_in_skat_wins_the_game_if_it_does_with_perfect_play(seed, monkeypatch):
    state = after_cards(Skat(), seed, 21)
    if state.facts.contract.game != "null":
        found = solved_world(state, monkeypatch)
        needed = 61 if state.turn == state.facts.declarer else 60
        for action, total in solve(state).items():
            assert (found[action].points > 0) == (total >= needed)


def test_a_card_that_the_solver_cannot_reach_gets_no_verdict(monkeypatch):
    monkeypatch.setattr(evaluation, "_POSITIONS_AN_EFFORT", 100)
    state = after_cards(Bridge(), 1, 52)
    view = state.view(state.turn)
    best = advise(view, effort=20, seed=1)[0]
    assert (best.action, best.doubt) == (bots.basic()(view), "few_trials")
    cards = view.legal_actions()[::4]
    reviews = [review(state.apply(card), state.turn, effort=1) for card in cards]
    assert not any(each.mistakes for each in reviews)
    assert min(each.judged for each in reviews) == 0


@pytest.mark.parametrize(("gains", "is_faulted"), [((500, 500, -100), False), ((30, 30, 0), True)])
def test_a_solved_card_is_faulted_only_for_one_that_is_hardly_ever_worse(
    gains, is_faulted, monkeypatch
):
    state, deals = after_cards(Bridge(), 1, 52), cycle(gains)
    played = state.legal_actions()[0]

    def solved(evaluator, actions):
        evaluator.is_solving, gain = True, next(deals)
        return [Prospect(*[0 if each == played else gain] * 2) for each in actions]

    monkeypatch.setattr(Evaluator, "on_next_world", solved)
    assert bool(review(state.apply(played), effort=6).mistakes) == is_faulted
