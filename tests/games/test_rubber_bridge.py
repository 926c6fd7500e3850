"""Rubber scoring, by examples and against a score sheet that is kept as players keep it."""

import random
from collections import Counter

import pytest

from tests.games.bridge_hands import EAST, NORTH, SOUTH, WEST, board, calls
from tests.games.hands import code, then
from trickengine import OptionError, bots
from trickengine.engine import Claim
from trickengine.games.bridge import Bridge, BridgeFacts
from trickengine.learning import Encoder

RUBBER = Bridge(scoring="rubber")


def played(state, declarer, contract, tricks):
    """The state after the next board, in which a seat takes so many tricks in a contract."""
    state = state.deal()
    passes = "P " * ((declarer - state.turn) % 4)
    return then(state, *calls(f"{passes} {contract} P P P"), Claim(declarer, tricks))


def rubber(*boards, rules=RUBBER):
    state = rules.new_game(seed=0)
    for each in boards:
        state = played(state, *each)
    return state


def points(state):
    return [result.points[:2] for result in state.results]


class TestTheRubber:
    def test_there_is_no_bonus_for_a_part_score_or_a_game(self):
        state = rubber((NORTH, "2S", 9), (EAST, "3NT", 9))
        assert points(state) == [(90, 0), (0, 100)]
        assert [result.outcome for result in state.results] == ["made", "made"]

    def test_part_scores_add_up_to_a_game_which_wipes_out_both(self):
        state = rubber((NORTH, "2S", 13), (EAST, "3H", 9))
        assert state.deal().facts == BridgeFacts("none", part_scores=(60, 90))
        assert played(state, SOUTH, "1NT", 7).deal().facts == BridgeFacts("ns", part_scores=(0, 0))

    def test_penalties_and_passed_boards_leave_it_as_it_stands(self):
        state = rubber((WEST, "4S", 10), (NORTH, "1C", 7), (WEST, "1C X", 5))
        state = then(state.deal(), *calls("P P P P"))
        assert points(state)[2:] == [(500, 0), (0, 0)]
        assert state.deal().facts == BridgeFacts("ew", part_scores=(20, 0))

    def test_the_second_game_ends_it_for_700_or_500(self):
        state = rubber((NORTH, "4S", 10), (SOUTH, "2H X", 8))
        assert (points(state)[-1], state.winners) == ((120 + 50 + 700, 0), (NORTH, SOUTH))
        state = rubber((NORTH, "4S", 10), (EAST, "4S", 10), (EAST, "6C", 12))
        assert (points(state)[-1], state.winners) == ((0, 120 + 750 + 500), (EAST, WEST))

    def test_the_higher_total_wins_whoever_made_the_games(self):
        state = rubber((NORTH, "7C X", 0), (NORTH, "4S", 10), (NORTH, "4S", 10))
        assert (state.scores[:2], state.winners) == ((940, 3500), (EAST, WEST))

    def test_it_has_its_own_end_unless_the_boards_run_out(self):
        assert code(rubber((NORTH, "4S", 10)), "end") is not None
        assert bots.play_out(RUBBER.new_game(seed=1), bots.basic()).is_over
        assert rubber((NORTH, "2S", 8), rules=Bridge(scoring="rubber", hands=1)).scores[0] == 60

    def test_a_side_that_starts_vulnerable_has_a_game(self):
        rules = Bridge(scoring="rubber", vulnerable="ew")
        assert rubber((EAST, "3NT", 9), rules=rules).scores == (0, 800, 0, 800)
        assert rubber((NORTH, "3NT", 9), rules=rules).deal().facts.vulnerable == "both"

    @pytest.mark.parametrize("part_scores", [(100, 0), (0, -20), (25, 0), (20,), [0, 0], (0.0, 0)])
    def test_impossible_part_scores_are_refused(self, part_scores):
        with pytest.raises(OptionError, match="part_scores must be"):
            RUBBER.new_game(carried=BridgeFacts(part_scores=part_scores))

    def test_an_encoder_has_places_for_the_part_scores(self):
        assert Encoder(RUBBER).shape[0] == Encoder(Bridge()).shape[0] + 3


class TestDuplicate:
    def test_a_board_opens_with_the_carried_vulnerability_and_no_bid(self):
        carried = BridgeFacts("ew", doubled=True, declarer=NORTH)
        assert Bridge().new_game(carried=carried).deal().facts == BridgeFacts("ew")

    def test_it_has_no_part_scores(self):
        with pytest.raises(OptionError, match="Only a rubber"):
            Bridge().new_game(carried=BridgeFacts(part_scores=(20, 0)))


HONOURS = "AKQJT.A2.A32.A32 98.KQJT.654.7654 765.43.KQJ7.KQJ8 432.98765.T98.T9"


@pytest.mark.parametrize(
    ("contract", "tricks", "scores"),
    [
        pytest.param("1S", 7, (30 + 150, 0), id="five trumps"),
        pytest.param("1NT", 6, (150, 50), id="four aces, though defeated"),
        pytest.param("1H X", 7, (60 + 50, 100), id="four in a defender's hand, never doubled"),
        pytest.param("1D", 7, (20, 0), id="four between two hands"),
    ],
)
def test_honours_score_in_a_rubber(contract, tricks, scores):
    state = board(f"{contract} P P P", HONOURS, scoring="rubber", honours=True)
    assert not any(state.facts.honours)
    assert state.apply(Claim(NORTH, tricks)).scores[:2] == scores


def test_honours_are_told_and_need_both_options():
    state = board("1S P P P", HONOURS, scoring="rubber", honours=True).apply(Claim(NORTH, 7))
    assert state.facts.describe_result("NESW", state.tricks_won).endswith(
        "N and S score 150 for honours."
    )
    assert board("1S P P P", HONOURS, scoring="rubber").apply(Claim(NORTH, 7)).scores[0] == 30
    assert board("1S P P P", HONOURS, honours=True).apply(Claim(NORTH, 7)).scores[0] == 80


class ScoreSheet:
    """Two columns, with a line across them. It shares no code with the game."""

    def __init__(self):
        self.written, self.below, self.games = [0, 0], [0, 0], [0, 0]

    def enter(self, we, level, strain, doubles, tricks):
        vulnerable = self.games[we] == 1
        each = 20 if strain in "CD" else 30
        for down in range(1, level + 6 - tricks + 1):
            if not doubles:
                self.written[1 - we] += 100 if vulnerable else 50
            elif vulnerable:
                self.written[1 - we] += doubles * (200 if down == 1 else 300)
            else:
                self.written[1 - we] += doubles * (100 if down == 1 else 200 if down < 4 else 300)
        for odd in range(1, tricks - 5) if tricks >= level + 6 else ():
            if odd <= level:
                worth = (40 if (strain, odd) == ("NT", 1) else each) * 2**doubles
                self.below[we] += worth
            else:
                worth = doubles * (200 if vulnerable else 100) or each
            self.written[we] += worth
        if tricks >= level + 6:
            slams = {6: 750, 7: 1500} if vulnerable else {6: 500, 7: 1000}
            self.written[we] += 50 * doubles + slams.get(level, 0)
        if self.below[we] >= 100:
            self.below = [0, 0]
            self.games[we] += 1
        if self.games[we] == 2:
            self.written[we] += 500 if self.games[1 - we] else 700

    def claim_honours(self, we, hand, strain):
        wanted = ["AC", "AD", "AH", "AS"] if strain == "NT" else [rank + strain for rank in "AKQJT"]
        held = sum(str(card) in wanted for card in hand)
        worth = 150 if held == len(wanted) else 100 if held == 4 else 0
        self.written[we] += worth
        return worth


def test_random_rubbers_agree_with_the_score_sheet():
    rng, seen = random.Random(0), Counter()
    for seed in range(60):
        state, sheet = Bridge(scoring="rubber", honours=True).new_game(seed), ScoreSheet()
        while 2 not in sheet.games:
            declarer, level = rng.randrange(4), rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7])
            strain, doubles = rng.choice(["C", "D", "H", "S", "NT"]), rng.choice([0, 0, 0, 1, 2])
            tricks = min(level + 6 + rng.randint(-5, 4), 13)
            for seat in range(4):
                seen[sheet.claim_honours(seat % 2, state.deal().hand(seat), strain)] += 1
            sheet.enter(declarer % 2, level, strain, doubles, tricks)
            contract = " ".join([f"{level}{strain}", "X", "XX"][: doubles + 1])
            state = played(state, declarer, contract, tricks)
            assert (list(state.scores), state.is_over) == (sheet.written * 2, 2 in sheet.games)
        seen["games", sum(sheet.games)] += 1
    assert set(seen) == {0, 100, 150, ("games", 2), ("games", 3)}
