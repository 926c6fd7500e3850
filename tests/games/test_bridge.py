import random

import pytest

from tests.games.bridge_hands import EAST, NORTH, SOUTH, WEST, board, calls, hand
from tests.games.hands import code, legal, playable, played_out, plays, refusal, then, winners
from trickengine import NotationError, Suit
from trickengine.engine import Claim
from trickengine.games.bridge import Bid, Bridge, ContractSettled
from trickengine.testing import check_game


class TestTheAuction:
    def test_the_dealer_calls_first_and_may_pass_or_make_any_of_35_bids(self):
        state = board(dealer=WEST)
        assert (state.turn, state.hand_sizes) == (WEST, (13,) * 4)
        assert legal(state)[:7] == calls("P 1C 1D 1H 1S 1NT 2C")
        assert (len(legal(state)), legal(state)[-1]) == (36, "bid 7NT")

    def test_a_bid_must_be_of_a_higher_level_or_strain(self):
        assert legal(board("6S P")) == calls("P 6NT 7C 7D 7H 7S 7NT")
        assert refusal(board("1NT"), "bid 1S") == ("bid_too_low", "Your bid must beat 1NT.")
        assert code(board("1NT"), "bid 1NT") == "bid_too_low"

    def test_a_seat_that_passed_may_bid_later(self):
        assert board("P 1C P P 1H").facts.bidder == NORTH

    @pytest.mark.parametrize("auction", ["1S", "1S P P", "1S X 2S"])
    def test_the_opponents_last_bid_may_be_doubled(self, auction):
        assert board(f"{auction} X").facts.doubled

    @pytest.mark.parametrize("auction", ["", "P", "1S P", "1S X P", "1S X XX"])
    def test_nothing_else_may_be_doubled(self, auction):
        assert code(board(auction), "double") == "cannot_double"

    @pytest.mark.parametrize("auction", ["1S X", "1S X P P", "1S P P X"])
    def test_the_opponents_double_may_be_redoubled(self, auction):
        assert board(f"{auction} XX").facts.contract == "1SXX"

    @pytest.mark.parametrize("auction", ["", "1S", "1S P", "1S X P", "1S X XX P"])
    def test_nothing_else_may_be_redoubled(self, auction):
        assert code(board(auction), "redouble") == "cannot_redouble"

    def test_a_new_bid_cancels_a_double_and_a_redouble(self):
        assert board("1S X XX 2C P P P").facts.contract == "2C"

    @pytest.mark.parametrize("auction", ["1S", "P P P 1S", "1S P P X", "1S X P P XX"])
    def test_three_passes_end_the_auction_after_a_bid(self, auction):
        assert board(f"{auction} P P").phase == "bidding"
        assert board(f"{auction} P P P").phase == "playing"

    def test_four_passes_at_the_start_are_a_hand_scored_nil(self):
        state = board("P P P P")
        assert (state.hands_scored, state.scores, state.dealer) == (1, (0, 0, 0, 0), EAST)
        assert (state.results[0].outcome, state.results[0].thrown_in) == ("passed_out", False)

    @pytest.mark.parametrize(
        ("auction", "declarer"),
        [("1S P 4S", NORTH), ("1C P 1S P 4S", SOUTH), ("1S 2S P 3S", EAST), ("1NT P 3NT", NORTH)],
    )
    def test_the_declarer_first_named_the_strain_for_its_side(self, auction, declarer):
        state = board(f"{auction} P P P")
        assert state.events[-1] == ContractSettled(declarer, auction.split()[-1])
        assert (state.facts.declarer, state.turn) == (declarer, declarer + 1)

    def test_bids_are_read_as_players_write_them(self):
        assert {Bridge().parse_action(text) for text in ["bid 3NT", "BID 3 n"]} == {Bid(3, None)}
        assert Bridge().parse_action("bid 4♠") == Bid(4, Suit.SPADES)

    @pytest.mark.parametrize("bid", ["bid 8C", "bid 0NT", "bid 1", "bid 1X", Bid(8, None)])
    def test_there_are_no_other_bids(self, bid):
        with pytest.raises(NotationError):
            board().apply(bid)


class TestThePlay:
    def test_the_dummy_is_shown_to_all_only_after_the_opening_lead(self):
        state = board("4S P P P")
        assert not any(state.shown)
        for seat in (NORTH, EAST, SOUTH, WEST, None):
            shown = state.apply("play AD").view(seat).shown
            assert [str(cards) for cards in shown] == ["", "", str(state.hand(SOUTH)), ""]

    def test_the_dummys_cards_are_never_sampled(self):
        state, rng = then(board("4S P P P"), *plays("AD 6D")), random.Random(0)
        samples = [state.view(WEST).sample(rng) for _ in range(5)]
        assert {sample.hand(SOUTH) for sample in samples} == {hand("8765.43.87.AKQ8")}
        assert len({sample.hand(NORTH) for sample in samples}) == 5

    def test_the_declarer_plays_the_dummys_cards(self):
        state = board("4S P P P").apply("play AD")
        assert (state.turn, playable(state)) == (NORTH, "6D 7D 8D")
        assert state.why_not("play 6D", seat=SOUTH).code == "not_your_turn"
        assert code(state, "play 2D") == "card_not_held"
        state = state.apply("play 6D", seat=NORTH)
        assert (state.history[-1][0], state.trick.seats) == (NORTH, (EAST, SOUTH))

    def test_the_dummys_seat_sees_what_a_spectator_sees(self):
        state = then(board("4S P P P"), *plays("AD 6D"))
        dummy, spectator = state.view(SOUTH), state.view(None)
        assert dummy.seen[1:] == spectator.seen[1:]
        assert (dummy.hand, dummy.legal_actions()) == (spectator.shown[SOUTH], ())

    def test_a_seat_must_follow_suit_and_so_must_the_dummy(self):
        state = board("4S P P P").apply("play AD")
        assert code(state, "play 5S") == code(state.apply("play 6D"), "play 3S")
        assert code(state, "play 5S") == "must_follow_suit"

    @pytest.mark.parametrize(("contract", "winner"), [("4S", SOUTH), ("3NT", EAST)])
    def test_a_trump_wins_or_else_the_highest_of_the_suit_led(self, contract, winner):
        tricks = plays("AD 6D 9D 2D", "KD 7D TD 3D", "QD 8D JD 4D", "5D 5S 9C 2C")
        assert winners(then(board(f"{contract} P P P"), *tricks)) == [EAST] * 3 + [winner]

    def test_thirteen_tricks_end_the_board_and_the_deal_passes_left(self):
        state = played_out(board("1C P P P", dealer=WEST))
        assert (sum(state.tricks_won), state.phase, state.dealer) == (13, "dealing", NORTH)


@pytest.mark.parametrize(
    ("contract", "tricks", "not_vulnerable", "vulnerable"),
    [
        ("1C", 7, 70, 70),
        ("2D", 10, 130, 130),
        ("3H", 10, 170, 170),
        ("1NT", 8, 120, 120),
        ("4D", 10, 130, 130),
        ("3NT", 9, 400, 600),
        ("4S", 11, 450, 650),
        ("5C", 11, 400, 600),
        ("6H", 12, 980, 1430),
        ("7NT", 13, 1520, 2220),
        ("2D X", 8, 180, 180),
        ("2H X", 9, 570, 870),
        ("1C X XX", 7, 230, 230),
        ("1NT X XX", 9, 960, 1560),
        ("7NT X XX", 13, 2280, 2980),
        ("4S", 7, -150, -300),
        ("4S X", 9, -100, -200),
        ("4S X", 8, -300, -500),
        ("4S X", 7, -500, -800),
        ("4S X", 6, -800, -1100),
        ("7NT X XX", 0, -7000, -7600),
    ],
)
def test_scoring_is_duplicate(contract, tricks, not_vulnerable, vulnerable):
    scores = {"none": not_vulnerable, "ew": not_vulnerable, "ns": vulnerable, "both": vulnerable}
    for who, score in scores.items():
        state = board(f"{contract} P P P", vulnerable=who).apply(Claim(NORTH, tricks))
        assert state.scores == ((score, 0) if score > 0 else (0, -score)) * 2
        assert state.results[0].outcome == ("made" if score > 0 else "defeated")


class TestTheGame:
    def test_vulnerability_goes_by_the_board(self):
        state, found = Bridge().new_game(seed=0), []
        for _ in range(18):
            state = then(state.deal(), *calls("P P P P"))
            found.append(state.facts.vulnerable)
        assert " ".join(found) == (
            "none ns ew both ns ew both none ew both none ns both none ns ew none ns"
        )

    def test_it_ends_after_so_many_boards_or_when_the_table_says(self):
        assert board("4S P P P", hands=1).apply(Claim(NORTH)).winners == (NORTH, SOUTH)
        assert board("4S P P P").apply(Claim(EAST)).apply("end").winners == (EAST, WEST)

    def test_it_keeps_the_laws_of_every_game(self):
        check_game(Bridge, effort=10)
