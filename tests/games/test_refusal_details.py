"""Each game's refusals: the code and details that an app goes by, and what the sentence names."""

import pytest

from tests.games.bridge_hands import board
from tests.games.euchre_hands import HEARTS_ORDERED, euchre_after
from tests.games.hands import passes, plays
from tests.games.napoleon_hands import auction_won, napoleon_after
from trickengine import Card, CardSet, OptionError, Suit
from trickengine.games import bridge, napoleon
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.testing import state_after


def assert_refused(state, action, code, sentence, **details):
    error = state.why_not(action)
    assert (error.code, str(error), error.details) == (code, sentence, details)


class TestBridge:
    def test_a_bid_that_is_too_low(self):
        bid = bridge.Bid(2, Suit.HEARTS)
        assert_refused(board("2H"), "bid 2D", "bid_too_low", "Your bid must beat 2H.", bid=bid)

    def test_a_double_of_partners_bid(self):
        sentence = "You may double only the opponents' last bid."
        assert_refused(board("1S P"), "double", "cannot_double", sentence, already=False)

    def test_a_second_double(self):
        sentence = "That bid has been doubled already."
        assert_refused(board("1S X P"), "double", "cannot_double", sentence, already=True)

    def test_a_redouble_with_no_double(self):
        sentence = "You may redouble only the opponents' double."
        assert_refused(board("1S P"), "redouble", "cannot_redouble", sentence, already=False)

    def test_a_second_redouble(self):
        sentence = "That bid has been redoubled already."
        assert_refused(board("1S X XX P"), "redouble", "cannot_redouble", sentence, already=True)

    def test_a_card_that_the_dummy_lacks(self):
        state = board("4S P P P").apply("play AD")
        sentence = "The card must come from seat 2, which does not hold 2D."
        assert_refused(state, "play 2D", "card_not_held", sentence, seat=2, cards=CardSet("2D"))


class TestSkat:
    WON = ("pass", "pass", "bid 18")

    def test_a_bid_that_is_too_low(self):
        state = state_after(Skat(), "bid 20", "hold")
        assert_refused(state, "bid 19", "bid_too_low", "Your bid must beat 20.", bid=20)

    @pytest.mark.parametrize("value", [0, 19])
    def test_a_bid_that_is_no_game_value(self, value):
        sentence = f"No game is worth {value}."
        assert_refused(state_after(Skat()), f"bid {value}", "no_such_value", sentence, value=value)

    def test_forehands_jump_after_two_passes(self):
        state = state_after(Skat(), *passes(2))
        sentence = "Nobody has bid against you, so you may only bid 18 or pass."
        assert_refused(state, "bid 20", "only_lowest_bid", sentence, value=18)

    def test_what_taking_the_skat_rules_out(self):
        state = state_after(Skat(), *self.WON, "pickup", "discard 7H", "discard 8H")
        assert_refused(state, "pickup", "skat_is_taken", "You have already taken the skat.")
        sentence = "You took the skat, and only a hand game can be announced ouvert."
        assert_refused(state, "declare C ouvert", "not_a_hand_game", sentence, announced="ouvert")

    def test_schwarz_in_a_null(self):
        state, sentence = state_after(Skat(), *self.WON), "A null has no schwarz."
        assert_refused(state, "declare null schwarz", "not_in_null", sentence, announced="schwarz")

    def test_a_null_below_the_bid(self):
        state = state_after(Skat(), "bid 36", *passes(2))
        sentence = "That null is worth 35, which does not reach your bid of 36."
        assert_refused(state, "declare null", "null_below_bid", sentence, value=35, bid=36)


class TestSpades:
    def test_a_bid_of_14(self):
        sentence = "A bid is for 0 to 13 tricks."
        assert_refused(state_after(Spades()), "bid 14", "bid_out_of_range", sentence, most=13)

    def test_a_contract_of_14(self):
        state = state_after(Spades(), "bid 9", "bid 1")
        sentence = "Your partner has bid 9, so you may bid 4 at most."
        assert_refused(state, "bid 5", "bid_too_high", sentence, partners_bid=9, most=4)

    def test_a_blind_nil_where_it_is_not_played(self):
        state, sentence = state_after(Spades()), "Blind nil is not played at this table."
        assert_refused(state, "blind nil", "option_is_off", sentence, option="blind_nil")

    def test_a_blind_nil_from_a_side_that_does_not_trail(self):
        state = state_after(Spades(blind_nil=True))
        sentence = "Only a side that trails by 100 may bid blind nil, before it looks."
        assert_refused(state, "blind nil", "cannot_bid_blind", sentence, deficit=100)


class TestBidEuchre:
    def test_a_bid_out_of_range(self):
        state = state_after(BidEuchre())
        assert_refused(state, "bid 7H", "bid_too_high", "A hand has only 6 tricks.", most=6)
        assert_refused(state, "bid 2H", "bid_too_low", "A bid is for at least 3 tricks.", lowest=3)

    def test_a_bid_that_does_not_beat_the_last(self):
        state = state_after(BidEuchre(), "bid 4C")
        sentence = "Your bid must be for more than 4 tricks, or a moon."
        assert_refused(state, "bid 4S", "bid_too_low", sentence, number=4)

    def test_a_stuck_dealers_pass(self):
        state = state_after(BidEuchre(stick_the_dealer=True), *passes(3))
        sentence = "The dealer may not pass after three passes (stick the dealer)."
        assert_refused(state, "pass", "dealer_is_stuck", sentence)


class TestEuchre:
    """The codes and sentences are in test_refusals.py, as are Napoleon's."""

    def test_an_option_that_is_off_is_named(self):
        assert euchre_after().why_not("under 9D 9S TS").details == {"option": "go_under"}
        assert euchre_after(*passes(4)).why_not("call NT").details == {"option": "no_trump"}

    def test_the_suit_that_was_turned_down(self):
        assert euchre_after(*passes(4)).why_not("call H").details == {"suit": Suit.HEARTS}

    def test_going_under(self):
        state = euchre_after(go_under=True)
        assert state.why_not("under 9D 9S AC").details == {"cards": CardSet("9D 9S AC")}
        assert state.apply("under 9D 9S TS").why_not("under TD QH AS").details == {"went_under": 0}

    def test_a_revoke(self):
        assert euchre_after(*HEARTS_ORDERED, "play 9D").why_not("play JD").details == {
            "card": Card("JD"),
            "allowed": CardSet("QD"),
            "suit": Suit.DIAMONDS,
            "trump": Suit.HEARTS,
            "as_trumps": CardSet("JD"),
        }


class TestNapoleon:
    def test_a_bid_out_of_range(self):
        assert napoleon_after().why_not("bid 21C").details == {"lowest": 11, "highest": 20}

    def test_a_bid_that_does_not_beat_the_last(self):
        error = napoleon_after("bid 13H").why_not("bid 12S")
        assert error.details == {"bid": napoleon.Bid(13, Suit.HEARTS)}

    def test_a_card_that_is_not_in_the_pack(self):
        assert auction_won().why_not("partner JK").details == {"card": Card("JK")}


class TestHearts:
    def test_an_opening_lead_of_another_card(self):
        state = state_after(Hearts(passing=False), hands={0: "2C 5D"})
        assert state.why_not("play 5D").details == {"card": Card("5D"), "allowed": CardSet("2C")}

    @pytest.mark.parametrize(
        ("breaks", "instead", "breaker", "only"),
        [
            (True, False, "a heart or the queen of spades", "hearts"),
            (False, True, "a heart", "hearts and the queen of spades"),
        ],
    )
    def test_an_early_lead_of_hearts(self, breaks, instead, breaker, only):
        options = {"queen_breaks_hearts": breaks, "heart_instead_of_queen": instead}
        hands = {1: "AC 5D 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH"}
        state = state_after(Hearts(passing=False, **options), *plays("2C AC 3C 4C"), hands=hands)
        sentence = (
            f"Hearts may not be led until {breaker} has been played, unless you hold only {only}."
        )
        details = {"card": Card("2H"), "allowed": CardSet("5D"), **options}
        assert_refused(state, "play 2H", "hearts_not_broken", sentence, **details)


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        (Euchre, {"joker": True, "no_trump": True}, ("joker", "no_trump")),
        (napoleon.Napoleon, {"joker_hunter": True}, ("joker_hunter", "joker")),
    ],
)
def test_options_that_clash_are_both_named(game, options, named):
    with pytest.raises(OptionError) as refused:
        game(**options)
    assert refused.value.options == named
