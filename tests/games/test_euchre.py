"""The standard game of Euchre, sentence by sentence."""

import itertools

import pytest

from tests.games.euchre_hands import DEAL, HEARTS_ORDERED, euchre_after, seat_0_takes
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
from tests.helpers import texts
from trickengine import Card, CardSet, Suit, get_game
from trickengine.engine import SatOut
from trickengine.games.euchre import Euchre, EuchreFacts, TrumpMade


def test_euchre_is_registered_by_name():
    assert get_game("euchre") is Euchre


def test_seats_0_and_2_play_against_1_and_3():
    assert euchre_after().sides == ((0, 2), (1, 3))


def test_the_pack_has_24_cards_nine_to_ace():
    assert Euchre().pack == CardSet(rank + suit for rank in "9TJQKA" for suit in "CDHS")


def test_each_of_four_seats_gets_five_cards():
    assert Euchre().new_game(seed=1).deal().hand_sizes == (5, 5, 5, 5)


def test_the_first_undealt_card_is_turned_up_for_all_to_see():
    state = euchre_after()
    assert state.facts == EuchreFacts(up_card=Card("9H"))
    assert seats_that_know(state, "9H") == [0, 1, 2, 3, None]


def test_the_other_three_undealt_cards_stay_hidden():
    state = played_out(euchre_after(*HEARTS_ORDERED))
    assert [seats_that_know(state, card) for card in ("TD", "QH", "AS")] == [[], [], []]


@pytest.mark.parametrize(("dealer", "order"), [(3, [0, 1, 2, 3]), (1, [2, 3, 0, 1])])
def test_both_rounds_go_from_the_dealers_left(dealer, order):
    assert actors(euchre_after(*passes(8), dealer=dealer)) == order + order


def test_in_round_one_each_seat_may_pass_order_or_order_alone():
    for passed in range(4):
        state = euchre_after(*passes(passed))
        assert (state.phase, legal(state)) == ("bidding", ["pass", "order", "order alone"])


def test_an_order_makes_the_up_cards_suit_trump():
    assert euchre_after().trump is None
    assert euchre_after("order").trump is Suit.HEARTS
    assert euchre_after("order", undealt="TD").trump is Suit.DIAMONDS


def test_the_dealer_takes_the_up_card_and_discards_one_card():
    state = euchre_after("pass", "order")
    assert (state.phase, state.turn) == ("discarding", 3)
    assert legal(state) == [f"discard {card}" for card in ("KC", "AD", "9H", "JH", "KH", "KS")]
    state = state.apply("discard KC")
    assert (state.phase, state.hand(3)) == ("playing", CardSet("AD 9H JH KH KS"))


def test_the_dealers_discard_is_face_down():
    assert seats_that_know(euchre_after("order", "discard KC"), "KC") == [3]


def test_the_dealer_may_discard_the_up_card_itself():
    assert euchre_after("order", "discard 9H").hand(3) == CardSet(DEAL[3])


def test_the_dealer_picks_up_and_discards_even_when_about_to_sit_out():
    state = euchre_after("pass", "order alone")
    assert (state.phase, state.turn, state.sitting_out) == ("discarding", 3, (3,))
    assert "9H" in state.apply("discard KC").hand(3)


def test_round_two_follows_only_when_all_four_have_passed():
    assert not euchre_after(*passes(3)).facts.turned_down
    assert euchre_after(*passes(4)).facts == EuchreFacts(Card("9H"), turned_down=True)


def test_in_round_two_each_seat_may_pass_or_call_another_suit_alone_or_not():
    calls = ["call C", "call C alone", "call D", "call D alone", "call S", "call S alone"]
    for passed in range(4, 8):
        assert legal(euchre_after(*passes(passed))) == ["pass", *calls]


def test_nobody_picks_up_after_a_call():
    state = euchre_after(*passes(5), "call S")
    assert (state.phase, state.trump) == ("playing", Suit.SPADES)
    assert [state.hand(seat) for seat in DEAL] == [CardSet(hand) for hand in DEAL.values()]


def test_if_all_pass_again_the_hand_is_thrown_in_and_nobody_scores():
    state = euchre_after(*passes(8))
    assert (state.phase, state.scores, state.hands_scored) == ("dealing", (0, 0, 0, 0), 0)
    assert state.results[-1].thrown_in


def test_whoever_orders_is_the_maker():
    state = euchre_after("pass", "pass", "order")
    assert state.facts == EuchreFacts(Card("9H"), maker=2)
    assert TrumpMade(2, Suit.HEARTS, alone=False) in state.events


def test_whoever_calls_is_the_maker():
    state = euchre_after(*passes(5), "call C alone")
    assert state.facts == EuchreFacts(Card("9H"), turned_down=True, maker=1, alone=True)
    assert TrumpMade(1, Suit.CLUBS, alone=True) in state.events


@pytest.mark.parametrize(("maker", "partner"), [(0, 2), (1, 3), (2, 0), (3, 1)])
def test_a_lone_makers_partner_sits_out(maker, partner):
    state = euchre_after(*passes(4 + maker), "call S alone")
    assert SatOut(partner) in state.events
    assert state.sitting_out == (partner,)
    playing = {0, 1, 2, 3} - {partner}
    assert [set(trick.seats) for trick in played_out(state).tricks] == [playing] * 5


def test_the_cards_of_a_seat_that_sits_out_stay_hidden():
    state = played_out(euchre_after("order alone", "discard 9H"))
    assert [seats_that_know(state, card) for card in DEAL[2].split()] == [[2]] * 5


def beats(second, first, trump):
    """Whether seat 1 takes the lead of a trick from seat 0, with this trump."""
    up_card = "QS" if trump in "HD" else "QH"
    deal = {0: first, 1: second}
    state = euchre_after(*passes(4), f"call {trump}", deal=deal, undealt=up_card)
    return then(state, *plays(first, second)).trick.winner == 1


@pytest.mark.parametrize(
    ("trump", "order"),
    [
        ("H", "JH JD AH KH QH TH 9H"),
        ("D", "JD JH AD KD QD TD 9D"),
        ("S", "JS JC AS KS QS TS 9S"),
        ("C", "JC JS AC KC QC TC 9C"),
    ],
)
def test_trumps_rank_right_bower_left_bower_then_ace_to_nine(trump, order):
    for higher, lower in itertools.pairwise(order.split()):
        assert beats(higher, lower, trump)
        assert not beats(lower, higher, trump)


def test_other_suits_rank_ace_king_queen_jack_ten_nine():
    for higher, lower in itertools.pairwise(["AC", "KC", "QC", "JC", "TC", "9C"]):
        assert beats(higher, lower, "H")
        assert not beats(lower, higher, "H")


def test_left_bower_must_follow_a_trump_lead():
    assert playable(euchre_after(*HEARTS_ORDERED, "play AH")) == "JD"


def test_left_bower_led_calls_for_trumps():
    state = euchre_after(*HEARTS_ORDERED, "play JD", dealer=0)
    assert (state.trick.suit, playable(state)) == (Suit.HEARTS, "TH")


def test_left_bower_cannot_follow_its_printed_suit():
    assert playable(euchre_after(*HEARTS_ORDERED, "play 9D")) == "QD"


def test_left_bower_need_not_follow_its_printed_suit_and_trumps_it():
    deal = {0: "AD", 1: "9C TC JD 9S TS"}
    state = euchre_after(*HEARTS_ORDERED, "play AD", deal=deal)
    assert playable(state) == "9C TC JD 9S TS"
    assert state.apply("play JD").trick.winner == 1


def test_left_bower_counts_as_a_trump_only_once_trump_is_made():
    assert euchre_after().suit_of("JD") is Suit.DIAMONDS
    assert euchre_after("order").suit_of("JD") is Suit.HEARTS
    assert texts(euchre_after("order").sorted_hand(1)) == ["JD", "TC", "9C", "QD", "JS"]


def test_the_seat_left_of_the_dealer_leads_whoever_made_trump():
    for passed in range(4):
        assert euchre_after(*passes(passed), *HEARTS_ORDERED).turn == 0


def test_the_lead_skips_a_seat_that_sits_out():
    assert euchre_after("pass", "pass", "order alone", "discard 9H").turn == 1


def test_the_leader_may_play_any_card():
    assert playable(euchre_after(*HEARTS_ORDERED)) == DEAL[0]


def test_follow_suit_if_you_can():
    state = euchre_after(*HEARTS_ORDERED, "play AC")
    assert playable(state) == "9C TC"
    assert code(state, "play JD") == "must_follow_suit"


def test_play_anything_if_you_cannot_follow():
    state = euchre_after(*HEARTS_ORDERED, *plays("AC 9C JC KC", "9S JS QS KS"), "play JH")
    state = then(state, *plays("AH JD TH", "KH"))
    assert playable(state) == "9D TS"


def test_the_highest_trump_wins():
    deal = {0: "AC", 1: "9D TH 9S TS JS", 2: "QD KH QS KS AS", 3: "KC"}
    state = euchre_after(*HEARTS_ORDERED, *plays("AC TH KH KC"), deal=deal, undealt="9H")
    assert winners(state) == [2]


def test_without_a_trump_the_highest_card_of_the_suit_led_wins():
    deal = {0: "9C", 1: "9D AD 9S TS JS", 2: "QC", 3: "TC"}
    state = euchre_after(*HEARTS_ORDERED, *plays("9C AD QC TC"), deal=deal)
    assert winners(state) == [2]


def test_the_winner_of_a_trick_leads_the_next():
    state = euchre_after(*HEARTS_ORDERED, *plays("9S JS QS KS", "KC AC 9C JC"))
    assert [trick.seats for trick in state.tricks] == [(0, 1, 2, 3), (3, 0, 1, 2)]
    assert state.turn == 0


def test_all_five_tricks_are_played_even_when_the_result_is_certain():
    state = seat_0_takes(5, "pass", *HEARTS_ORDERED)
    assert (winners(state), state.hand_sizes) == ([0] * 5, (0, 0, 0, 0))


@pytest.mark.parametrize("tricks", [3, 4])
@pytest.mark.parametrize("bid", ["order", "order alone"])
def test_makers_score_1_for_three_or_four_tricks_alone_or_not(tricks, bid):
    state = seat_0_takes(tricks, bid, "discard 9H")
    assert (state.scores, state.results[-1].outcome) == ((1, 0, 1, 0), "made")


def test_makers_score_2_for_a_march():
    state = seat_0_takes(5, *HEARTS_ORDERED)
    assert (state.scores, state.results[-1].outcome) == ((2, 0, 2, 0), "march")


def test_a_lone_maker_scores_4_for_all_five():
    assert seat_0_takes(5, "order alone", "discard 9H").scores == (4, 0, 4, 0)


def test_the_tricks_of_the_makers_partner_count():
    assert seat_0_takes(3, "pass", "pass", *HEARTS_ORDERED).scores == (1, 0, 1, 0)
    assert seat_0_takes(2, *passes(3), *HEARTS_ORDERED).scores == (0, 1, 0, 1)


@pytest.mark.parametrize("bid", ["order", "order alone"])
def test_makers_with_two_tricks_are_euchred_for_2_alone_or_not(bid):
    state = seat_0_takes(2, bid, "discard 9H")
    assert (state.scores, state.results[-1].outcome) == ((0, 2, 0, 2), "euchred")


@pytest.mark.parametrize("defenders_take", [3, 4, 5])
def test_a_euchre_scores_2_however_many_tricks_the_defenders_take(defenders_take):
    assert seat_0_takes(defenders_take, "pass", *HEARTS_ORDERED).scores == (2, 0, 2, 0)


def test_the_deal_passes_left_after_a_hand():
    assert seat_0_takes(3, *HEARTS_ORDERED).dealer == 0


def test_the_deal_passes_left_after_a_hand_that_is_thrown_in():
    assert euchre_after(*passes(8), dealer=1).dealer == 2


def test_the_game_goes_on_at_9():
    state = seat_0_takes(3, *HEARTS_ORDERED, scores=(8, 9, 8, 9))
    assert (state.scores, state.is_over, state.winners) == ((9, 9, 9, 9), False, ())
    assert code(state, "end") == "cannot_end"


@pytest.mark.parametrize(("tricks", "scores"), [(3, (10, 9, 10, 9)), (5, (11, 9, 11, 9))])
def test_the_first_side_with_10_or_more_wins(tricks, scores):
    state = seat_0_takes(tricks, *HEARTS_ORDERED, scores=(9, 9, 9, 9))
    assert (state.scores, state.phase, state.winners) == (scores, "over", (0, 2))
