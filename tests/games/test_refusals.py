"""The code and the sentence of each refusal in Euchre and Napoleon, and refused options."""

import pytest

from tests.games.euchre_hands import HEARTS_ORDERED, euchre_after
from tests.games.hands import passes, plays, refusal, then
from tests.games.napoleon_hands import auction_won, napoleon_after, ready_to_lead
from trickengine import OptionError
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon


class TestEuchre:
    def test_a_call_in_round_one(self):
        assert refusal(euchre_after(), "call S") == (
            "wrong_phase",
            "In round one you may order the up-card, but not call a suit.",
        )

    def test_an_order_in_round_two(self):
        assert refusal(euchre_after(*passes(4)), "order") == (
            "wrong_phase",
            "The up-card was turned down, so you may only call another suit.",
        )

    @pytest.mark.parametrize("passed", [0, 4])
    def test_a_card_during_the_bidding(self, passed):
        assert refusal(euchre_after(*passes(passed)), "play AC")[0] == "wrong_phase"

    def test_a_card_played_before_the_discard(self):
        assert refusal(euchre_after("order"), "play KC")[0] == "wrong_phase"

    def test_a_bid_during_the_play(self):
        assert refusal(euchre_after(*HEARTS_ORDERED), "pass")[0] == "wrong_phase"

    def test_the_suit_that_was_turned_down(self):
        assert refusal(euchre_after(*passes(4)), "call H alone") == (
            "suit_turned_down",
            "Hearts were turned down, so they cannot be trump.",
        )

    def test_a_stuck_dealers_pass(self):
        assert refusal(euchre_after(*passes(7), stick_the_dealer=True), "pass") == (
            "dealer_is_stuck",
            "The dealer may not pass in round two (stick the dealer).",
        )

    def test_an_order_that_must_be_alone(self):
        assert refusal(euchre_after("pass", canadian_loner=True), "order") == (
            "must_go_alone",
            "The dealer's partner may only pass or order alone (Canadian loner).",
        )

    def test_no_trump_where_it_is_not_played(self):
        assert refusal(euchre_after(*passes(4)), "call NT") == (
            "option_is_off",
            "No trump is not played at this table.",
        )

    def test_going_under_where_it_is_not_played(self):
        assert refusal(euchre_after(), "under 9D 9S TS") == (
            "option_is_off",
            "Going under is not played at this table.",
        )

    @pytest.mark.parametrize("cards", ["9D 9S AC", "9D 9S"])
    def test_going_under_with_the_wrong_cards(self, cards):
        assert refusal(euchre_after(go_under=True), f"under {cards}") == (
            "cannot_go_under",
            "Going under takes exactly three cards of rank ten or lower.",
        )

    def test_going_under_twice(self):
        assert refusal(euchre_after("under 9D 9S TS", go_under=True), "under TD QH AS") == (
            "cannot_go_under",
            "Only one seat may go under in a hand, once.",
        )

    @pytest.mark.parametrize(
        ("before", "action"),
        [
            ([], "under 9D 9S 9C"),
            (["order"], "discard 9C"),
            (["order alone", "discard 9H"], "give 9C"),
            (HEARTS_ORDERED, "play 9C"),
        ],
    )
    def test_a_card_that_another_seat_holds(self, before, action):
        state = euchre_after(*before, go_under=True, partners_best=True)
        assert refusal(state, action) == ("card_not_held", "You do not hold 9C.")

    def test_a_revoke(self):
        assert refusal(euchre_after(*HEARTS_ORDERED, "play AC"), "play JS") == (
            "must_follow_suit",
            "The lead calls for clubs, and you must follow suit with 9C or TC.",
        )

    def test_keeping_back_the_left_bower_is_a_revoke_that_explains_the_bower(self):
        assert refusal(euchre_after(*HEARTS_ORDERED, "play AH"), "play 9C") == (
            "must_follow_suit",
            "Hearts are trump, so JD is a heart, and you must follow suit with it. "
            "JD is the left bower.",
        )

    def test_following_its_printed_suit_with_the_left_bower_explains_the_bower(self):
        assert refusal(euchre_after(*HEARTS_ORDERED, "play 9D"), "play JD") == (
            "must_follow_suit",
            "Hearts are trump, so JD is a heart, and you must follow diamonds with QD. "
            "JD is the left bower.",
        )

    def test_keeping_back_the_joker_and_the_left_bower_explains_both(self):
        deal = {0: "AH", 1: "9C TC JD TH JK"}
        state = euchre_after(*HEARTS_ORDERED, "play AH", deal=deal, joker=True)
        assert refusal(state, "play 9C")[1] == (
            "Hearts are trump, so JD and JK are hearts, "
            "and you must follow suit with JD, TH or JK. JD is the left bower."
        )

    def test_a_joker_that_names_a_suit(self):
        state = euchre_after(*HEARTS_ORDERED, deal={0: "JK"}, joker=True)
        assert refusal(state, "play JK S") == (
            "cannot_name_suit",
            "You cannot name a suit here: write 'play JK'.",
        )


class TestNapoleon:
    @pytest.mark.parametrize("bid", ["11C", "13H"])
    def test_a_bid_that_does_not_beat_the_last(self, bid):
        assert refusal(napoleon_after("bid 13H"), f"bid {bid}") == (
            "bid_too_low",
            "Your bid must beat 13H.",
        )

    def test_a_bid_of_20_that_does_not_beat_the_last(self):
        assert refusal(napoleon_after("bid 20S"), "bid 20H")[0] == "bid_too_low"

    @pytest.mark.parametrize(("bid", "code"), [("10S", "bid_too_low"), ("21C", "bid_too_high")])
    def test_a_bid_out_of_range(self, bid, code):
        sentence = "A bid is for 11 to 20 scoring cards."
        assert refusal(napoleon_after(), f"bid {bid}") == (code, sentence)

    @pytest.mark.parametrize("bids", [[], ["bid 13H"]])
    def test_calling_a_partner_during_the_auction(self, bids):
        assert refusal(napoleon_after(*bids), "partner AS")[0] == "wrong_phase"

    def test_calling_a_joker_that_is_not_in_the_pack(self):
        assert refusal(auction_won(), "partner JK") == ("not_in_pack", "The pack has no JK.")

    def test_a_revoke_does_not_speak_of_a_bower(self):
        assert refusal(then(ready_to_lead(), *plays("TD QD")), "play QH") == (
            "must_follow_suit",
            "The lead calls for diamonds, and you must follow suit with 3D, 4D, 5D or JD.",
        )

    def test_leading_a_strong_joker_without_a_suit(self):
        assert refusal(ready_to_lead(deal={0: "JK"}, joker="strong"), "play JK") == (
            "must_name_suit",
            "Whoever leads the joker names a suit, as in 'play JK H'.",
        )

    def test_naming_a_suit_with_a_joker_that_is_not_led(self):
        state = ready_to_lead(deal={0: "AC", 1: "JK"}, joker="strong").apply("play AC")
        assert refusal(state, "play JK C")[0] == "cannot_name_suit"

    def test_leading_a_joker_that_calls_trumps_to_the_first_trick(self):
        assert refusal(ready_to_lead(deal={0: "JK"}, joker="calls_trumps"), "play JK") == (
            "joker_led_first",
            "The joker may not lead the first trick.",
        )

    def test_keeping_back_a_hunted_joker(self):
        options = {"joker": "strong", "joker_hunter": True, "first_trick": "no_twos"}
        state = ready_to_lead(deal={0: "3C", 1: "4C JK"}, **options).apply("play 3C")
        assert refusal(state, "play 4C") == (
            "joker_hunted",
            "The three of clubs was led, so you must play the joker.",
        )


SWITCH = [0, 1, "true", None]
COUNT = [0, -1, 1.0, "3", True]
REFUSED = {
    Euchre: {
        "target": COUNT,
        "hands": COUNT,
        "stick_the_dealer": SWITCH,
        "canadian_loner": SWITCH,
        "loner_lead": ["loner", True, None],
        "defend_alone": SWITCH,
        "no_trump": SWITCH,
        "partners_best": SWITCH,
        "go_under": SWITCH,
        "alone_must_take_five": SWITCH,
        "joker": [*SWITCH, "strong"],
        "lowest_rank": [6, 10, "9", 9.0, None],
        "lone_march_points": [*COUNT, None],
        "lone_euchre_points": [*COUNT, None],
        "natural_trump": SWITCH,
        "poor_hand": ["nines", "", True, None],
        "joker_turned_up": ["hearts", True, None],
    },
    Napoleon: {
        "hands": COUNT,
        "players": [3, 7, "5", None],
        "stake": [*COUNT, None],
        "min_bid": [9, 21, None],
        "bid_after_pass": SWITCH,
        "redeal": ["next", None],
        "first_trick": ["normal", False],
        "yoromeki": SWITCH,
        "discards_to": ["partner", None],
        "all_twenty": ["doubles", True],
        "joker": [True, None, "weak"],
        "joker_hunter": SWITCH,
        "joker_only_when_void": SWITCH,
        "twos_in_trumps": SWITCH,
    },
    Hearts: {
        "target": COUNT,
        "hands": COUNT,
        "players": [2, 6, "4", None],
        "passing": SWITCH,
        "pass_together": SWITCH,
        "jack_of_diamonds": SWITCH,
        "moon": ["sun", True, None],
        "points_on_first_trick": SWITCH,
        "queen_breaks_hearts": SWITCH,
        "heart_instead_of_queen": SWITCH,
        "stop_when_decided": SWITCH,
    },
}


@pytest.mark.parametrize("game", REFUSED)
def test_any_other_value_of_an_option_is_refused_by_name(game):
    assert list(REFUSED[game]) == [option.name for option in game.options()]
    for name, values in REFUSED[game].items():
        for value in values:
            with pytest.raises(OptionError, match=f"^{name} must be "):
                game(**{name: value})


def test_euchres_joker_cannot_be_combined_with_no_trump():
    with pytest.raises(OptionError, match=r"^joker cannot be combined with no_trump: .* False\.$"):
        Euchre(joker=True, no_trump=True)


def test_napoleons_joker_hunter_needs_a_joker():
    with pytest.raises(OptionError, match=r"^joker_hunter needs joker to be 'strong' or 'calls_"):
        Napoleon(joker_hunter=True)
