"""Bid Euchre, sentence by sentence, and its options. Seat 3 deals."""

import pytest

from tests.games.hands import (
    actors,
    code,
    legal,
    passes,
    playable,
    played_out,
    plays,
    refusal,
    then,
    winners,
)
from trickengine import NotationError, OptionError, Suit, get_game
from trickengine.cards import pack
from trickengine.games.bid_euchre import Bid, BidEuchre, BidEuchreFacts, ContractMade, Moon

STRAINS = ["C", "D", "H", "S", "NT", "LOW"]
MOONS = [f"moon {strain}" for strain in STRAINS]
NAMES = ["Ann", "Bo", "Cy", "Di"]
DEAL = "JH JD AH KH 9C TC / QH AC KC 9S TS 9D / TH QC JS QS TD QD / 9H JC KS AS KD AD"
# With hearts as trump, seat 0 takes four tricks and seat 1 the last two.
FOUR_TRICKS = plays("JH QH TH 9H", "JD 9S TD KD", "AH TS QD AD", "KH 9D JS KS")
FOUR_TRICKS += plays("9C AC QC JC", "KC QS AS TC")
SUIT_EACH = " / ".join(str(pack(9).of_suit(suit)) for suit in "HCDS")
TWO_SUITS_EACH = " / ".join(f"{hand} {hand}" for hand in SUIT_EACH.split(" / "))
DOUBLE_DEAL = " / ".join(
    f"{a} {b}" for a, b in zip(DEAL.split(" / "), SUIT_EACH.split(" / ")[::-1], strict=True)
)


def after(*actions, deal=DEAL, scores=None, **options):
    start = BidEuchre(**options).new_game(seed=0, dealer=3, scores=scores)
    return then(start, f"deal {deal}", *actions)


def contract(bid, *actions, **options):
    return after(f"bid {bid}", *passes(3), *actions, **options)


def bids(*numbers):
    return [f"bid {number}{strain}" for number in numbers for strain in STRAINS]


def test_four_players_in_partnerships_share_the_whole_pack():
    state = get_game("bid_euchre")().new_game(seed=1).deal()
    assert (state.hand_sizes, state.sides) == ((6,) * 4, ((0, 2), (1, 3)))
    assert state.rules.pack == pack(9)


class TestTheBidding:
    def test_each_seat_speaks_once_from_the_dealers_left(self):
        state = after("bid 3H", "bid 4C", "pass", "pass")
        assert (actors(state), state.phase) == ([0, 1, 2, 3], "playing")
        assert state.facts == BidEuchreFacts(Bid(4, Suit.CLUBS), bidder=1, maker=1)

    def test_a_bid_is_from_half_the_hand_to_all_of_it(self):
        assert legal(after()) == ["pass", *bids(3, 4, 5, 6), *MOONS]
        assert refusal(after(), "bid 2H") == ("bid_too_low", "A bid is for at least 3 tricks.")
        assert refusal(after(), "bid 7H") == ("bid_too_high", "A hand has only 6 tricks.")

    def test_it_is_above_any_earlier_number_whatever_the_suit(self):
        state = after("bid 4C", "pass")
        assert legal(state) == ["pass", *bids(5, 6), *MOONS]
        assert refusal(state, "bid 4NT") == (
            "bid_too_low",
            "Your bid must be for more than 4 tricks, or a moon.",
        )

    def test_only_a_moon_beats_a_bid_for_every_trick(self):
        assert legal(after("bid 6C")) == ["pass", *MOONS]

    def test_a_standing_bid_is_not_yet_trump(self):
        state = after("pass", "bid 4C")
        assert (state.trump, state.facts) == (None, BidEuchreFacts(Bid(4, Suit.CLUBS), bidder=1))

    def test_a_moon_ends_it_and_its_maker_plays_alone(self):
        state = after("bid 3H", "moon S")
        assert (state.turn, state.trump, state.sitting_out) == (1, Suit.SPADES, (3,))
        assert state.facts == BidEuchreFacts(Bid(6, Suit.SPADES), 1, 1, moon=True)
        assert ContractMade(1, Bid(6, Suit.SPADES), moon=True) in state.events

    def test_if_all_pass_the_hand_is_thrown_in_and_the_deal_passes_left(self):
        state = after(*passes(4))
        assert (state.turn, state.scores, state.deal().dealer) == (None, (0,) * 4, 0)

    def test_stick_the_dealer_forbids_a_fourth_pass(self):
        assert refusal(after(*passes(3), stick_the_dealer=True), "pass") == (
            "dealer_is_stuck",
            "The dealer may not pass after three passes (stick the dealer).",
        )

    def test_stick_the_dealer_lets_the_dealer_pass_over_a_bid(self):
        assert contract("3H", stick_the_dealer=True).facts.maker == 0


class TestThePlay:
    def test_the_maker_leads(self):
        assert after("pass", "pass", "bid 3S", "pass").turn == 2

    def test_the_bowers_rank_as_in_euchre(self):
        state = contract("3H", "play JD")
        assert (playable(state), code(state, "play 9D")) == ("QH", "must_follow_suit")
        assert winners(contract("3C", *plays("9C AC JS JC"))) == [3]

    def test_high_no_trump_has_no_bowers(self):
        assert winners(contract("3NT", *plays("JH QH TH 9H"))) == [1]

    @pytest.mark.parametrize(("cards", "winner"), [("JH QH TH 9H", 3), ("TC AC QC JC", 0)])
    def test_in_low_no_trump_the_nine_is_best_and_the_ace_worst(self, cards, winner):
        assert winners(contract("3LOW", *plays(cards))) == [winner]

    def test_a_hand_is_sorted_low_only_once_low_is_the_contract(self):
        hands = [state.view(0).sorted_hand()[:3] for state in (after("bid 3LOW"), contract("3LOW"))]
        assert [" ".join(map(str, hand)) for hand in hands] == ["AH KH JH", "JH KH AH"]


class TestTheScore:
    @pytest.mark.parametrize("bid", ["3H", "4H"])
    def test_each_side_scores_one_a_trick(self, bid):
        state = contract(bid, *FOUR_TRICKS)
        assert (state.scores, state.results[-1].outcome) == ((4, 2, 4, 2), "made")

    def test_makers_who_fall_short_lose_their_bid(self):
        state = contract("5H", *FOUR_TRICKS)
        assert (state.scores, state.results[-1].outcome) == ((-5, 2, -5, 2), "set")

    def test_a_moon_wins_twice_the_tricks_in_a_hand(self):
        state = played_out(after("moon H", deal=SUIT_EACH))
        assert (state.scores, state.results[-1].outcome) == ((12, 0, 12, 0), "moon")

    def test_a_moon_that_drops_one_trick_loses_as_much(self):
        opening = plays("9H 9C 9S", "JH TC TS", "TH JC JS", "QH QC QS", "KH KC KS")
        deal = "9H TH JH QH KH 9D / 9C TC JC QC KC AD / AH AC AS TD JD QD / 9S TS JS QS KS KD"
        state = played_out(after("moon H", *opening, deal=deal))
        assert (state.scores, state.results[-1].outcome) == ((-12, 1, -12, 1), "set")

    @pytest.mark.parametrize(
        ("scores", "won"), [((27, 0), ()), ((28, 0), (0, 2)), ((28, 31), (1, 3))]
    )
    def test_the_game_ends_when_a_side_reaches_32(self, scores, won):
        assert contract("4H", *FOUR_TRICKS, scores=scores * 2).winners == won

    @pytest.mark.parametrize("options", [{"target": 4}, {"hands": 1}, {"hands": 1, "target": None}])
    def test_target_and_hands_end_it_sooner(self, options):
        assert contract("4H", *FOUR_TRICKS, **options).is_over

    def test_only_with_neither_limit_may_the_table_end_it(self):
        assert contract("4H", *FOUR_TRICKS, target=None).apply("end").winners == (0, 2)
        assert code(contract("4H", *FOUR_TRICKS), "end") == "cannot_end"
        assert code(contract("4H", *FOUR_TRICKS, target=None, hands=2), "end") == "cannot_end"


class TestTwoPacks:
    def test_every_card_comes_twice_and_each_seat_gets_twelve(self):
        state = BidEuchre(packs=2).new_game(seed=1).deal()
        cards = sorted(card for seat in range(4) for card in state.hand(seat))
        assert (state.hand_sizes, cards) == ((12,) * 4, sorted([*pack(9), *pack(9)]))

    def test_bids_run_from_six_to_twelve(self):
        assert legal(after(deal=DOUBLE_DEAL, packs=2)) == ["pass", *bids(*range(6, 13)), *MOONS]

    def test_a_card_held_twice_is_listed_once(self):
        assert playable(contract("6H", deal=TWO_SUITS_EACH, packs=2)) == "9H TH JH QH KH AH"

    def test_of_two_equal_cards_the_first_played_wins(self):
        assert winners(contract("6H", *plays("JH QH TH JH"), deal=DOUBLE_DEAL, packs=2)) == [0]

    def test_a_moon_is_worth_24(self):
        assert played_out(after("moon H", deal=TWO_SUITS_EACH, packs=2)).scores == (24, 0, 24, 0)


@pytest.mark.parametrize(
    ("name", "value"),
    [("packs", 3), ("packs", True), ("target", 0), ("hands", 0), ("stick_the_dealer", 1)],
)
def test_any_other_value_of_an_option_is_refused_by_name(name, value):
    with pytest.raises(OptionError, match=f"^{name} must be "):
        BidEuchre(**{name: value})


class TestWords:
    @pytest.mark.parametrize(
        ("text", "action", "words"),
        [
            ("bid 4H", Bid(4, Suit.HEARTS), "bids 4 in hearts"),
            ("bid 4NT", Bid(4, None), "bids 4 in high no trump"),
            ("bid 10LOW", Bid(10, None, low=True), "bids 10 in low no trump"),
            ("moon H", Moon(Suit.HEARTS), "shoots the moon in hearts"),
            ("moon NT", Moon(None), "shoots the moon in high no trump"),
            ("moon LOW", Moon(None, low=True), "shoots the moon in low no trump"),
        ],
    )
    def test_an_action_is_read_written_and_told(self, text, action, words):
        assert BidEuchre().parse_action(text.lower()) == action
        assert (str(action), action.describe()) == (text, words)

    @pytest.mark.parametrize("text", ["bid", "bid H", "bid 4X", "bid 4H low", "moon", "moon H low"])
    def test_other_text_is_refused(self, text):
        with pytest.raises(NotationError):
            BidEuchre().parse_action(text)

    def test_a_suit_cannot_be_low(self):
        with pytest.raises(NotationError, match=r"^Only no trump can be played low\.$"):
            Bid(4, Suit.HEARTS, low=True)
        with pytest.raises(NotationError):
            Moon(Suit.HEARTS, low=True)

    def test_the_facts_tell_the_contract(self):
        states = [after(), after("bid 4H"), contract("4H"), after("pass", "moon LOW")]
        assert [state.facts.describe(NAMES) for state in states] == [
            "",
            "Ann has bid 4 in hearts",
            "Ann is the maker, for 4 in hearts",
            "Bo is the maker, for a moon in low no trump",
        ]

    def test_the_facts_tell_the_result(self):
        made, moon = contract("4H").facts, after("pass", "moon H").facts
        told = made.describe_result(NAMES, (3, 1, 2, 0)), moon.describe_result(NAMES, (3, 1, 2, 0))
        assert told == (
            "Ann and Cy took 5 tricks against a bid of 4.",
            "Bo took 1 trick, shooting the moon.",
        )
