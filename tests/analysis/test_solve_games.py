"""The searches on a layout, against brute force, the search over phases, and DDS."""

import itertools
import random

import pytest

from tests.analysis import bridge_deals
from tests.analysis.endings import brute_force, tricks_taken
from tests.analysis.test_solve_plugins import Misere
from tests.games.hands import then
from tests.primitives.toy import Toy
from trickengine import CardSet, Suit
from trickengine.analysis import claim_holds, solve
from trickengine.cards import pack
from trickengine.engine import HandOver
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.primitives import Duty, Ranking, TrickRules
from trickengine.solver import double_dummy, point_counter
from trickengine.solver.budget import OverBudgetError
from trickengine.solver.objectives import final_tallies
from trickengine.testing import state_after

SKAT_POINTS = {14: 11, 10: 10, 13: 4, 12: 3, 11: 2}
TOP_CARDS = "JC JS JH JD AC TC AS TS AH AD"
needs_deals = pytest.mark.skipif(not bridge_deals.LEADS.exists(), reason="no deals from DDS here")


def side_to_move(state):
    return next(side for side in state.sides if state.turn in side)


def played_down(state, rng, cards):
    """Random play until so few cards are held, or ``None`` if the hand ends before."""
    while state.turn is not None and sum(state.hand_sizes) > cards:
        state = state.apply(rng.choice(state.legal_actions()))
    return None if state.turn is None else state


def skat_hand(game, seed):
    return then(Skat().new_game(seed).deal(), "bid 18", "pass", "pass", f"declare {game}")


def card_points(state, side):
    theirs = [trick for trick in state.tricks if trick.winner != state.facts.declarer]
    defenders = sum(SKAT_POINTS.get(card.rank, 0) for trick in theirs for card in trick.cards)
    return 120 - defenders if state.facts.declarer in side else defenders


def test_spades_that_are_not_broken_late_in_a_hand_get_what_the_phases_give():
    found = 0
    for seed in range(60):
        state = then(Spades().new_game(seed).deal(), *["bid 3"] * 4)
        while sum(state.hand_sizes) > 20:
            others = [play for play in state.legal_actions() if play.card.suit is not Suit.SPADES]
            if not others:
                break
            state = state.apply(others[0])
        else:
            assert solve(state) == over_the_phases(state), seed
            found += 1
            if found == 2:
                break
    assert found == 2


@pytest.mark.parametrize("game", ["H", "grand"])
def test_endings_of_skat_equal_brute_force_in_card_points(game):
    for seed in range(6):
        rng = random.Random(seed)
        state = played_down(skat_hand(game, seed), rng, rng.choice([9, 10, 11]))
        assert solve(state) == brute_force(state, side_to_move(state), card_points), seed


def null_ending(seed):
    """The declarer plays low and the defenders high, so that the hand lasts."""
    state = skat_hand("null", seed)
    while state.turn is not None and sum(state.hand_sizes) > 10 + seed % 3:
        choose = min if state.turn == state.facts.declarer else max
        state = state.apply(choose(state.legal_actions(), key=lambda play: play.card.rank))
    return None if state.turn is None else state


def test_endings_of_a_null_equal_brute_force():
    endings = (null_ending(seed) for seed in range(300))
    states = list(itertools.islice(filter(None, endings), 6))
    assert len(states) == 6
    for state in states:
        expected = brute_force(state, side_to_move(state), tricks_taken, best=min, worst=max)
        assert solve(state) == expected


class Plain(TrickRules):
    def finish(self, table):
        return HandOver(table, [0] * table.players)


class Broken(Plain):
    def lead_ban(self):
        return Duty(pack() - pack().of_suit(Suit.HEARTS), "not_broken", "Lead no heart.")


class HighCardsWait(Plain):
    """A rule of leading that turns on the trick's number, on single cards, and on their copies."""

    def lead_duties(self, number, played):
        if number == 2:
            return (Duty(pack().of_rank(12), "queens_second", "Lead a queen."),)
        if len(played.of_rank(13)) % 2:
            return ()
        return (Duty(pack() - pack().of_rank(14), "aces_wait", "Lead no ace.", exempt="AS"),)


class Points(Plain):
    def card_worth(self, table, card):
        return SKAT_POINTS.get(card.rank, 0)


class HighCardsWaitForPoints(HighCardsWait, Points):
    pass


class FirstTrickLoses(Plain):
    def stop_if_won_by(self, table):
        return (0,)


def made_up_play(seed, tricks, game, copies):
    """Up to six seats on any two sides, with few cards, and the first trick perhaps begun."""
    rng = random.Random(seed)
    players = rng.choice([2, 3, 4, 4, 5, 6])
    seats = rng.sample(range(players), players)
    cut = rng.randrange(1, players)
    sides = (tuple(sorted(seats[:cut])), tuple(sorted(seats[cut:])))
    rules = tricks(Ranking(rng.choice([None, Suit.HEARTS, Suit.HEARTS])))
    size = {2: 14, 3: 15, 4: 16, 5: 15, 6: 18}[players]
    cards = CardSet(rng.sample([*pack(11 if copies > 1 else 8)] * copies, size))

    def opening(table):
        return rules.start(table.with_sides(sides, public=True), 0)

    state = game(opening=opening, players=players, pack=cards).new_game(seed).deal()
    return played_down(state, rng, size - rng.randrange(players))


def over_the_phases(state, sign=1):
    totals = final_tallies(state._phase, side_to_move(state), sign, 10**7)
    return dict(zip(state.legal_actions(), totals, strict=True))


KINDS = [
    (Plain, Toy, 1),
    (Broken, Toy, 1),
    (Points, Toy, 1),
    (Plain, Toy, 2),
    (Points, Toy, 2),
    (Broken, Misere, 2),
    (Points, Misere, 1),
    (FirstTrickLoses, Misere, 1),
    (HighCardsWait, Toy, 1),
    (HighCardsWait, Misere, 2),
    (HighCardsWaitForPoints, Toy, 2),
]


@pytest.mark.parametrize(("tricks", "game", "copies"), KINDS)
def test_any_seats_and_sides_get_what_the_phases_give(tricks, game, copies):
    for seed in range(8):
        state = made_up_play(seed, tricks, game, copies)
        assert solve(state) == over_the_phases(state, -1 if game is Misere else 1), seed


class BrokenByDuties(Plain):
    def lead_duties(self, number, played):
        return () if played.of_suit(Suit.HEARTS) else (Broken.lead_ban(self),)


def test_a_ban_written_as_lead_duties_gets_a_quick_search_and_the_same_answers():
    for seed in range(8):
        banned, bound = (made_up_play(seed, each, Toy, 1) for each in (Broken, BrokenByDuties))
        assert solve(bound) == solve(banned), seed
        for seat in range(len(bound.hand_sizes)):
            assert claim_holds(bound, seat) == claim_holds(banned, seat), seed
    state = made_up_play(0, BrokenByDuties, Toy, 1)
    with pytest.raises(OverBudgetError):
        final_tallies(state._phase, side_to_move(state), 1, 300)
    assert solve(state, budget=300) == over_the_phases(state)


@pytest.mark.parametrize(("module", "tricks"), [(double_dummy, Plain), (point_counter, Points)])
def test_a_search_that_has_to_forget_is_still_right(module, tricks, monkeypatch):
    monkeypatch.setattr(module, "MOST_REMEMBERED", 5)
    for seed in range(4):
        state = made_up_play(seed, tricks, Toy, 1)
        assert solve(state) == over_the_phases(state), seed


@needs_deals
@pytest.mark.parametrize("number", [6])
def test_every_opening_lead_gets_the_value_of_dds(number):
    board, tricks = list(bridge_deals.boards_with_leads())[number]
    assert {str(lead): total for lead, total in solve(board.state()).items()} == tricks


def test_a_claim_of_a_whole_hand_for_card_points_is_judged_within_a_small_budget():
    grand = ["bid 18", "pass", "pass", "declare grand"]
    top = state_after(Skat(), "pass", "pass", "bid 18", "declare grand", hands={0: TOP_CARDS})
    assert claim_holds(top, 0, budget=50)
    assert not claim_holds(state_after(Skat(), *grand, hands={0: TOP_CARDS}), 1, budget=50)
