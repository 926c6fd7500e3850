import random
from collections import Counter

import pytest

from tests.games.bridge_hands import EAST, NORTH, SOUTH, board
from tests.games.hands import plays, then
from tests.helpers import RECORDS, needs_records
from tests.primitives.toy import PLAIN, dealt
from trickengine import TrickEngineError, game_names, get_game, load
from trickengine.analysis import SolveError, claim_holds
from trickengine.engine import Claim, HandOver
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades
from trickengine.primitives import TrickRules
from trickengine.testing import state_after

BUILT_IN = game_names()


def score(end):
    """The totals, and what the hand carries into the next."""
    return end.scores, None if end.is_over else end.deal().carried


def by_brute_force(state, seat, side, claimed):
    if state.turn is None:
        return claimed in (None, score(state))
    outcomes = (
        all(trick.winner in side for trick in after.tricks[len(state.tricks) :])
        and by_brute_force(after, seat, side, claimed)
        for after in map(state.apply, state.legal_actions())
    )
    return any(outcomes) if state.turn == seat else all(outcomes)


def ending(rules, rng):
    """A random hand with at most three tricks to come, and its true sides."""
    while True:
        path = [rules.new_game(seed=rng.random().hex()).deal()]
        while path[-1].turn is not None:
            path.append(path[-1].apply(rng.choice(path[-1].legal_actions())))
        if late := [s for s in path[-13:] if s.phase == "playing" and s.hand_sizes[s.turn] <= 3]:
            return rng.choice(late), path[-1].sides


@pytest.mark.parametrize("name", BUILT_IN)
def test_it_agrees_with_brute_force_over_apply(name):
    rng, answers = random.Random(name), Counter()
    for _ in range(40):
        state, sides = ending(get_game(name)(), rng)
        for side in sides or ():
            for seat in side:
                claim = None if state.why_not(Claim(seat)) else score(state.apply(Claim(seat)))
                plays = seat not in state.sitting_out
                expected = plays and by_brute_force(state, seat, side, claim)
                assert claim_holds(state, seat) == expected, (seat, state.history)
                answers[expected] += 1
    assert min(answers[True], answers[False]) >= 5


@needs_records
def test_a_nil_bidder_cannot_claim_the_tricks_that_its_partner_will_take():
    state = load(RECORDS / "faults" / "nil-bidder-claims.jsonl")
    assert [claim_holds(state, seat) for seat in (1, 3)] == [True, False]
    assert state.apply(Claim(1)).scores[1] == 154


def test_a_claim_cannot_save_a_nil_that_the_cards_would_break():
    suits = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDSH"]
    state = Spades().new_game(dealer=3).apply("deal " + " / ".join(suits))
    # Seat 2 has bid nil with all the spades.
    state = then(state, "bid 1", "bid 1", "bid 0", "bid 1")
    assert [claim_holds(state, seat) for seat in (0, 2)] == [False, True]


class ForItself(TrickRules):
    def finish(self, table):
        return HandOver(table, table.tricks_won)


class LastCardCounts(TrickRules):
    def finish(self, table):
        return HandOver(table, [int(table.tricks[-1].cards[0].rank), 0, 0, 0])


def test_a_game_that_declares_no_goals_is_held_to_the_score_too():
    assert not claim_holds(partners("2C 2D / 3C 3D / AC AD / 4C 4D", ForItself), 0)
    # The claim would keep the ace for last, but it has to draw the king first.
    hands = "2C AC / KC 2D / 3D 4D / 5D 6D"
    assert claim_holds(partners(hands, ForItself), 0)
    assert not claim_holds(partners(hands, LastCardCounts), 0)


class Plain(TrickRules):
    def finish(self, table):
        return HandOver(table, [0] * table.players)


class WithDummy(Plain):
    def player_of(self, table, seat):
        return 0 if seat == 2 else seat


class WithStock(Plain):
    def after_trick(self, table, winner):
        return table.draw(winner, 1).draw(1 - winner, 1) if table.undealt else table


def partners(hands, rules):
    sides = ((0, 2), (1, 3))
    return dealt(hands, lambda table: rules(PLAIN).start(table.with_sides(sides, public=True), 0))


def test_a_partner_gives_no_help_but_a_dummy_does():
    # Seat 2 has to overtake, and then to lead a losing diamond.
    hands = "KC QC / 2C AD / AC 3D / 4C 2D"
    assert not claim_holds(partners(hands, WithDummy), 0)
    # Here it must keep its ace of diamonds on the club.
    hands = "AC 2D / 2C KD / AD 3H / 4C 4D"
    assert claim_holds(partners(hands, WithDummy).apply("play AC"), 0)
    assert not claim_holds(partners(hands, Plain).apply("play AC"), 0)


def test_a_trick_that_partner_cannot_help_winning_counts():
    assert claim_holds(partners("2C 2D / 3C 3D / AC AD / 4C 4D", Plain), 0)


@pytest.mark.parametrize(("stock", "holds"), [("AD 2D", True), ("2D AD", False)])
def test_the_tricks_of_a_stock_are_still_to_come(stock, holds):
    state = dealt("AC / 2C", lambda table: WithStock(PLAIN).start(table, 0), stock)
    assert claim_holds(state, 0) == holds


def test_a_whole_board_of_bridge_is_within_reach():
    cards = "AKQJ.AKQ.432.432 T98.JT9.JT98.JT9 432.432.AKQ.AKQ5 765.8765.765.876"
    state = board("7NT P P P", cards)
    assert [claim_holds(state, seat) for seat in (NORTH, EAST)] == [True, False]
    assert not claim_holds(then(board("7NT P P P"), *plays("AD")), NORTH)
    assert not claim_holds(then(board("7NT P P P"), *plays("AD")), SOUTH)


def test_a_position_that_is_too_large_is_refused():
    state = partners("AC KC QC / 2C 3C 2D / 4C 5C 3D / 6C 7C 4D", Plain).apply("play AC")
    assert claim_holds(state, 0)
    with pytest.raises(SolveError, match="too large for a budget of 2 positions") as refused:
        claim_holds(state, 0, budget=2)
    assert refused.value.code == "too_large"


def test_only_a_seat_of_a_state_in_trick_play_can_claim():
    with pytest.raises(SolveError, match="the phase is 'passing'"):
        claim_holds(Hearts().new_game(seed=0).deal(), 0)
    state = board("1C P P P")
    with pytest.raises(TrickEngineError, match="claim_holds needs a State"):
        claim_holds(state.view(0), 0)
    for seat in (4, -1, None, "N"):
        with pytest.raises(TrickEngineError, match="The seats are 0 to 3"):
            claim_holds(state, seat)


def test_a_seat_that_sits_out_has_no_claim():
    hands = {0: "JH JD AH KH QH"}
    state = state_after(get_game("euchre")(), "order alone", "discard *", hands=hands, undealt="9H")
    assert [claim_holds(state, seat) for seat in (0, 2)] == [True, False]
