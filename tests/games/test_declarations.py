"""What each game declares of its bids, outcomes and refusals, as its rules page has them."""

import pytest

from trickengine import Suit, get_game
from trickengine.engine import BidTerms


@pytest.mark.parametrize(
    ("game", "action", "terms"),
    [
        ("euchre", "order", BidTerms()),
        ("euchre", "order alone", BidTerms(is_bold=True)),
        ("euchre", "call S", BidTerms(suit=Suit.SPADES)),
        ("euchre", "call S alone", BidTerms(suit=Suit.SPADES, is_bold=True)),
        ("euchre", "pass", None),
        ("bid_euchre", "bid 4H", BidTerms(4, Suit.HEARTS)),
        ("bid_euchre", "moon D", BidTerms(suit=Suit.DIAMONDS, is_bold=True)),
        ("napoleon", "bid 13C", BidTerms(13, Suit.CLUBS)),
        ("napoleon", "partner AS", None),
        ("bridge", "bid 4S", BidTerms(4, Suit.SPADES)),
        ("bridge", "bid 3NT", BidTerms(3)),
        ("skat", "bid 18", BidTerms(18)),
        ("skat", "hold", BidTerms()),
    ],
)
def test_a_bid_says_its_number_and_suit(game, action, terms):
    rules = get_game(game)()
    assert rules.bid_terms(rules.parse_action(action)) == terms


@pytest.mark.parametrize(
    ("game", "options", "outcomes"),
    [
        ("euchre", {}, "made march euchred thrown_in"),
        ("euchre", {"stick_the_dealer": True}, "made march euchred"),
        (
            "euchre",
            {"stick_the_dealer": True, "poor_hand": "ace_no_face"},
            "made march euchred thrown_in",
        ),
        ("napoleon", {}, "made all_twenty defeated thrown_in"),
        ("napoleon", {"all_twenty": "wins"}, "made defeated thrown_in"),
        ("napoleon", {"min_bid": 20}, "made defeated thrown_in"),
        ("skat", {}, "won lost overbid thrown_in"),
    ],
)
def test_the_outcomes_are_those_that_the_options_allow(game, options, outcomes):
    assert set(get_game(game)(**options).possible_outcomes()) == set(outcomes.split())


@pytest.mark.parametrize(
    ("game", "code", "needs", "rules_out"),
    [
        ("euchre", "cannot_go_under", {"go_under": True}, {}),
        ("euchre", "dealer_is_stuck", {"stick_the_dealer": True}, {}),
        ("euchre", "dealer_must_call", {"joker": True, "joker_turned_up": "dealer_names"}, {}),
        ("euchre", "must_go_alone", {"canadian_loner": True}, {}),
        ("euchre", "no_natural_trump", {"natural_trump": True}, {}),
        ("euchre", "not_a_poor_hand", {"poor_hand": "nines_and_tens"}, {}),
        ("bid_euchre", "dealer_is_stuck", {"stick_the_dealer": True}, {"stick_the_dealer": False}),
        ("hearts", "must_lead_two_of_clubs", {}, {"players": 5}),
        ("hearts", "must_lead_three_of_clubs", {"players": 5}, {}),
        (
            "hearts",
            "no_points_on_first_trick",
            {"points_on_first_trick": False},
            {"points_on_first_trick": True},
        ),
        ("napoleon", "joker_hunted", {"joker": "strong", "joker_hunter": True}, {}),
        ("napoleon", "joker_led_first", {"joker": "calls_trumps"}, {"joker": "strong"}),
        ("napoleon", "not_in_pack", {"joker": "none"}, {"joker": "strong"}),
        ("spades", "cannot_bid_blind", {"blind_nil": True}, {"blind_nil": False}),
        ("spades", "option_is_off", {"blind_nil": False}, {"blind_nil": True}),
        ("spades", "spades_not_broken", {"must_break_spades": True}, {"must_break_spades": False}),
    ],
)
def test_a_refusal_that_needs_an_option_is_declared_with_it(game, code, needs, rules_out):
    assert get_game(game)(**needs).optional_codes()[code] is True
    assert get_game(game)(**rules_out).optional_codes()[code] is False
