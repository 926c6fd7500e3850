"""The standard game of Napoleon, sentence by sentence."""

import itertools

import pytest

from tests.games.hands import (
    actors,
    code,
    legal,
    passes,
    playable,
    played_out,
    plays,
    seats_that_know,
    then,
    winners,
)
from tests.games.napoleon_hands import (
    DEAL,
    FOUR_TRICKS,
    auction_won,
    every_trick_taken,
    fifteen_taken,
    napoleon_after,
    ready_to_lead,
    winning_card,
)
from trickengine import Card, CardSet, Suit, get_game
from trickengine.engine import Acted, Discard, HandOver
from trickengine.games.napoleon import AuctionWon, Bid, Napoleon, PartnerRevealed
from trickengine.testing import state_after

EVERYBODY = [0, 1, 2, 3, 4, None]


def reveals(events):
    return [event for event in events if isinstance(event, PartnerRevealed)]


class TestDeal:
    def test_napoleon_is_registered_by_name(self):
        assert get_game("napoleon") is Napoleon

    def test_five_players_get_ten_of_52_cards_and_two_are_the_blind(self):
        (deal,) = Napoleon().new_game(seed=1).legal_actions()
        assert [len(cards) for cards in (*deal.hands, deal.undealt)] == [10, 10, 10, 10, 10, 2]
        assert Napoleon().pack == CardSet(r + s for r in "23456789TJQKA" for s in "CDHS")

    def test_the_blind_is_face_down(self):
        assert seats_that_know(auction_won(), "2H") == []

    def test_the_first_dealer_is_chosen_at_random(self):
        assert {Napoleon().new_game(seed=seed).dealer for seed in range(60)} == {0, 1, 2, 3, 4}

    def test_the_deal_passes_left_after_a_hand_that_is_played(self):
        assert fifteen_taken("15H").dealer == 0

    def test_the_scoring_cards_are_ace_to_ten_of_each_suit(self):
        captured = every_trick_taken("20S").facts.captured
        assert captured[0] == CardSet(rank + suit for rank in "AKQJT" for suit in "CDHS")

    def test_scoring_cards_count_and_tricks_do_not(self):
        result = fifteen_taken("15H").results[-1]
        assert (result.tricks_won, result.outcome) == ((2, 7, 1, 0, 0), "made")


class TestAuction:
    def test_it_goes_from_the_dealers_left(self):
        assert actors(napoleon_after(*passes(5), dealer=2)) == [3, 4, 0, 1, 2]

    def test_each_seat_passes_or_bids_11_to_20_in_a_suit(self):
        bids = [f"bid {number}{suit}" for number in range(11, 21) for suit in "CDHS"]
        state = napoleon_after()
        assert (state.phase, legal(state)) == ("bidding", ["pass", *bids])

    def test_a_bid_must_beat_the_last_by_number(self):
        state = napoleon_after("bid 13S")
        assert legal(state)[:2] == ["pass", "bid 14C"]
        assert code(state, "bid 12S") == code(state, "bid 13S") == "bid_too_low"

    def test_at_the_same_number_suits_rise_clubs_diamonds_hearts_spades(self):
        state = napoleon_after("bid 13C", "bid 13D", "bid 13H", "bid 13S")
        assert (state.facts.bid, state.facts.bidder) == (Bid(13, Suit.SPADES), 3)
        assert code(state.previous, "bid 13D") == "bid_too_low"

    def test_a_pass_is_final(self):
        state = napoleon_after("pass", "bid 11C", "pass", "bid 12C", "pass", "bid 13C", "bid 14C")
        assert (actors(state), state.turn) == ([0, 1, 2, 3, 4, 1, 3], 1)

    def test_it_ends_when_a_bid_stands_and_all_the_others_have_passed(self):
        state = napoleon_after("bid 11C", "bid 12C", *passes(3))
        assert (state.phase, state.turn, state.facts.napoleon) == ("bidding", 0, None)
        assert state.apply("pass").phase == "calling"

    def test_a_bid_after_four_passes_stands_at_once(self):
        state = napoleon_after(*passes(4), "bid 11C")
        assert (state.phase, state.turn) == ("calling", 4)

    def test_the_others_must_still_pass_after_the_highest_bid(self):
        state = napoleon_after("bid 20S", *passes(3))
        assert (state.turn, legal(state)) == (4, ["pass"])

    def test_the_bidder_is_napoleon_and_the_suit_is_trump(self):
        state = napoleon_after("bid 11C", "pass", "bid 12D", *passes(2))
        assert state.trump is None
        state = state.apply("pass")
        bid = Bid(12, Suit.DIAMONDS)
        assert (state.facts.bid, state.facts.bidder, state.facts.napoleon) == (bid, 2, 2)
        assert (state.trump, state.events[-1]) == (Suit.DIAMONDS, AuctionWon(2, bid))

    def test_if_all_pass_the_same_dealer_deals_again(self):
        state = napoleon_after(*passes(5), dealer=2)
        assert (state.phase, state.dealer) == ("dealing", 2)
        assert (state.scores, state.hands_scored) == ((0, 0, 0, 0, 0), 0)


class TestPartnerAndBlind:
    def test_napoleon_names_any_card_of_the_pack(self):
        state = auction_won()
        assert (state.turn, legal(state)) == (0, [f"partner {card}" for card in state.rules.pack])

    def test_the_card_is_named_aloud(self):
        state = auction_won().apply("partner JD")
        assert {state.view(seat).facts.called for seat in EVERYBODY} == {Card("JD")}

    def test_its_holder_is_the_partner(self):
        assert fifteen_taken("15H", called="KD").sides == ((0, 3), (1, 2, 4))

    def test_the_partner_tells_nobody(self):
        state = ready_to_lead(called="JD")
        views = [state.view(seat) for seat in EVERYBODY]
        assert {(view.sides, view.facts.partner) for view in views} == {(None, None)}

    @pytest.mark.parametrize("called", ["AS", "2H"], ids=["own hand", "blind"])
    def test_napoleon_plays_alone_and_tells_nobody_with_the_card_in_hand_or_blind(self, called):
        assert ready_to_lead(called=called).sides is None
        assert fifteen_taken("11H", called).sides == ((0,), (1, 2, 3, 4))

    def test_napoleon_takes_the_blind_unseen_by_the_others(self):
        state = auction_won().apply("partner JD")
        assert state.hand(0) == CardSet(DEAL[0]) | "2H 3H"
        assert seats_that_know(state, "2H") == [0]

    def test_napoleon_discards_as_many_cards_one_at_a_time(self):
        state = then(auction_won(), "partner JD", "discard 2C")
        assert (state.phase, state.turn) == ("discarding", 0)
        state = state.apply("discard 3C")
        assert (state.phase, state.hand_sizes) == ("playing", (10, 10, 10, 10, 10))

    def test_any_card_may_be_discarded(self):
        state = auction_won().apply("partner AS")
        assert legal(state) == [f"discard {card}" for card in CardSet(DEAL[0]) | "2H 3H"]

    def test_a_scoring_card_is_discarded_face_up(self):
        state = then(auction_won(), "partner JD", "discard TD", "discard 2C")
        assert seats_that_know(state, "TD") == EVERYBODY
        assert state.facts.discarded == CardSet("TD")
        assert Acted(0, "discard", Discard("TD")) in state.view(None).seen

    def test_a_discarded_scoring_card_counts_for_the_opponents(self):
        assert every_trick_taken("19S", blind="TC 2C").results[-1].outcome == "made"
        assert every_trick_taken("19S", blind="TC QC").results[-1].outcome == "defeated"

    def test_any_other_card_is_discarded_face_down(self):
        assert seats_that_know(then(auction_won(), "partner JD", "discard 2C"), "2C") == [0]


class TestPlay:
    def test_napoleon_leads_first(self):
        bidding = ["pass", "pass", "bid 11C", "pass", "pass"]
        state = napoleon_after(*bidding, "partner AS", "discard 2H", "discard 3H")
        assert (state.phase, state.turn) == ("playing", 2)

    def test_then_each_tricks_winner_leads(self):
        state = then(ready_to_lead(), *FOUR_TRICKS)
        assert (winners(state), state.turn) == ([0, 2, 0, 1], 1)
        assert [trick.leader for trick in state.tricks] == [0, 0, 2, 0]

    def test_follow_suit_if_you_can(self):
        assert playable(then(ready_to_lead(), *plays("AC KC"))) == "4C 5C QC"

    def test_a_seat_that_cannot_follow_plays_anything(self):
        state = then(ready_to_lead(), *plays("AC KC QC JC TC", "2C"))
        assert playable(state) == "QD 4H 5H 6H 7H 8H 9H JH KS"

    def test_the_other_jack_belongs_to_its_printed_suit(self):
        state = then(ready_to_lead(), *plays("AC KC QC JC TC"))
        assert playable(then(state, *plays("2D QD"))) == "3D 4D 5D JD"
        assert playable(then(state, *plays("TH 4H"))) == "QH"

    def test_a_special_card_that_is_led_calls_for_its_printed_suit(self):
        assert playable(then(ready_to_lead(), *plays("AC KC QC JC TC", "AS"))) == "KS"
        deal = {0: "AC JD", 1: "2C 2D 4H 5H 6H 7H 8H 9H TH JH", 2: "3C", 3: "4C", 4: "5C"}
        assert playable(then(ready_to_lead(deal=deal), *plays("AC 2C 3C 4C 5C", "JD"))) == "2D"

    def test_all_tricks_are_played_even_when_the_bid_is_safe(self):
        state = then(ready_to_lead("11H"), *FOUR_TRICKS)
        assert (state.phase, state.scores) == ("playing", (0, 0, 0, 0, 0))
        assert len(played_out(state).tricks) == 10


class TestFirstTrick:
    def test_it_has_no_trumps(self):
        assert winning_card("5C AH 6C 4C 3C", "H", first=True) == "6C"

    def test_it_has_no_special_cards(self):
        assert winning_card("5C AS JH JD 6C", "H", first=True) == "6C"

    def test_it_has_no_rule_of_twos(self):
        assert winning_card("5C 2C 6C 4C 3C", "H", first=True) == "6C"

    def test_the_highest_card_of_the_suit_led_wins_in_the_plain_order(self):
        for lower, higher in itertools.pairwise("23456789TJQKA"):
            deal = {0: f"{lower}H", 1: f"{higher}H"}
            state = then(ready_to_lead(deal=deal, blind=""), *plays(*deal.values()))
            assert state.trick.winner == 1


class TestLaterTricks:
    def test_the_ace_of_spades_beats_everything_without_following_suit(self):
        assert winning_card("AH JH JD AS 2H", "H") == "AS"

    @pytest.mark.parametrize(
        ("trump", "jack", "other"),
        [("C", "JC", "JS"), ("D", "JD", "JH"), ("H", "JH", "JD"), ("S", "JS", "JC")],
    )
    def test_then_the_jack_of_trumps_and_then_the_other_jack_of_that_colour(
        self, trump, jack, other
    ):
        assert winning_card(f"K{trump} {other} {jack} Q{trump} 2{trump}", trump) == jack
        assert winning_card(f"K{trump} {other} T{trump} Q{trump} 2{trump}", trump) == other

    def test_the_special_cards_beat_the_rule_of_twos(self):
        assert winning_card("2S KS AS 4S 5S", "H") == "AS"
        assert winning_card("2H KH JH 4H 5H", "H") == "JH"
        assert winning_card("2D KD JD 4D 5D", "H") == "JD"

    def test_then_the_two_if_every_card_is_of_the_suit_led(self):
        assert winning_card("AC KC 2C JC 5C", "H") == "2C"
        assert winning_card("2C KC AC JC 5C", "H") == "2C"

    def test_the_rule_of_twos_holds_in_trumps_too(self):
        assert winning_card("AH KH QH 5H 2H", "H") == "2H"

    def test_one_card_of_another_suit_spoils_the_rule_of_twos(self):
        assert winning_card("KC 2C AC 5C 3D", "H") == "AC"

    def test_then_the_highest_trump(self):
        assert winning_card("AC 3H 2C 4H KC", "H") == "4H"
        assert winning_card("AC KC QC 2H 2C", "H") == "2H"

    def test_then_the_highest_card_of_the_suit_led(self):
        assert winning_card("5C AD 9C KS 3C", "H") == "9C"

    def test_the_jacks_of_the_other_colour_are_not_raised(self):
        assert winning_card("JC QC JS 4C 3C", "H") == "QC"


class TestSides:
    def test_they_become_public_when_the_called_card_is_played(self):
        state = then(ready_to_lead(called="JD"), *plays("AC KC QC JC TC", "TD QD"))
        assert state.sides is None
        state = state.apply("play JD")
        assert (state.view(None).sides, state.facts.partner) == (((0, 2), (1, 3, 4)), 2)
        assert reveals(state.events_for(None)) == [PartnerRevealed(0, 2)]

    def test_a_lone_napoleon_is_shown_up_by_playing_the_called_card(self):
        state = ready_to_lead(called="AC").apply("play AC")
        assert (state.sides, state.facts.partner) == (((0,), (1, 2, 3, 4)), None)
        assert reveals(state.events_for(None)) == [PartnerRevealed(0, None)]

    def test_they_become_public_when_the_called_card_is_discarded_face_up(self):
        state = then(auction_won(), "partner TD", "discard AC")
        assert state.sides is None
        assert state.apply("discard TD").view(None).sides == ((0,), (1, 2, 3, 4))

    def test_or_else_when_the_hand_is_scored(self):
        state = fifteen_taken("11H", called="2H")
        assert state.previous.sides is None
        assert reveals(state.events_for(None)) == [PartnerRevealed(0, None)]

    def test_they_are_announced_only_once(self):
        state = played_out(then(auction_won(), "partner TD", "discard TD"))
        assert reveals(state.view(None).seen) == [PartnerRevealed(0, None)]

    def test_each_seats_captured_scoring_cards_are_public(self):
        state = then(ready_to_lead(called="9S"), *plays("AC KC 4C 6C TC", "2D QD JD 6D 8D"))
        captured = tuple(map(CardSet, ["AC KC TC", "", "QD JD", "", ""]))
        assert {state.view(seat).facts.captured for seat in EVERYBODY} == {captured}

    def test_nothing_is_captured_before_the_first_bid(self):
        assert napoleon_after().facts.captured == (CardSet(),) * 5


class TestStakes:
    @pytest.mark.parametrize("bid", ["11H", "15H"])
    def test_with_at_least_its_bid_napoleon_gets_2_the_partner_1_and_each_opponent_pays_1(
        self, bid
    ):
        state = fifteen_taken(bid)
        assert (state.scores, state.results[-1].outcome) == ((2, -1, 1, -1, -1), "made")

    def test_one_card_short_reverses_the_signs(self):
        state = fifteen_taken("16H")
        assert (state.scores, state.results[-1].outcome) == ((-2, 1, -1, 1, 1), "defeated")

    def test_a_lone_napoleon_wins_4(self):
        assert every_trick_taken("19S", "TC 2C", called="AS").scores == (4, -1, -1, -1, -1)

    def test_a_lone_napoleon_loses_4(self):
        assert fifteen_taken("11H", called="AS").scores == (-4, 1, 1, 1, 1)

    @pytest.mark.parametrize("bid", ["11S", "19S"])
    def test_taking_all_20_on_a_lower_bid_loses(self, bid):
        state = every_trick_taken(bid)
        assert (state.scores, state.results[-1].outcome) == ((-2, 1, -1, 1, 1), "all_twenty")

    def test_a_bid_of_20_that_is_won_doubles_everything(self):
        assert every_trick_taken("20S").scores == (4, -2, 2, -2, -2)
        assert every_trick_taken("20S", called="AS").scores == (8, -2, -2, -2, -2)

    def test_a_bid_of_20_that_is_lost_doubles_everything(self):
        assert every_trick_taken("20S", "TC 2C").scores == (-4, 2, -2, 2, 2)
        assert every_trick_taken("20S", "TC 2C", called="TC").scores == (-8, 2, 2, 2, 2)

    def test_scores_are_whole_numbers_that_sum_to_zero(self):
        total = sum(fifteen_taken("16H", scores=(3, -3, 5, -1, -4)).scores)
        assert (total, type(total)) == (0, int)


class TestEnd:
    def test_the_game_lasts_until_the_table_ends_it_between_hands(self):
        state = fifteen_taken("15H", scores=(400, -100, -100, -100, -100))
        assert (state.is_over, legal(state)[1:]) == (False, ["end"])
        assert code(state.deal(), "end") == "wrong_phase"

    def test_it_cannot_end_until_there_has_been_a_deal(self):
        assert code(Napoleon().new_game(seed=1), "end") == "cannot_end"
        assert napoleon_after(*passes(5), "end").is_over

    def test_the_highest_score_wins(self):
        assert fifteen_taken("15H").apply("end").winners == (0,)
        assert fifteen_taken("16H").apply("end").winners == (1, 3, 4)


def test_a_subclass_scores_a_hand_in_its_own_way():
    class ByTheCard(Napoleon):
        def score_hand(self, table, taken):
            return HandOver(table, [taken, 0, 0, 0, 0])

    history = [action for _, action in fifteen_taken("13H").history]
    assert state_after(ByTheCard(), *history).scores == (15, 0, 0, 0, 0)
