"""What each option of Euchre changes, and where it meets another."""

import pytest

from tests.games.euchre_hands import (
    DEAL,
    HEARTS_ORDERED,
    OTHERS,
    SEAT_0_TAKES,
    euchre_after,
    seat_0_takes,
)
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
)
from trickengine import Card, CardSet, OptionError, RecordError, Suit, bots
from trickengine.engine import Deal
from trickengine.games.euchre import Euchre, EuchreFacts
from trickengine.records import write
from trickengine.testing import check_game, check_state, state_after

ALONE = ["order alone", "discard 9H"]


class TestTargetAndHands:
    def test_target_is_the_score_that_ends_the_game(self):
        assert seat_0_takes(5, *ALONE, target=4).winners == (0, 2)
        assert not seat_0_takes(5, *ALONE, target=5).is_over

    def test_without_a_target_10_ends_nothing(self):
        assert not seat_0_takes(5, *ALONE, target=None, scores=(9, 0, 9, 0)).is_over

    def test_the_game_ends_after_so_many_scored_hands(self):
        state = played_out(then(Euchre(hands=2).new_game(seed=1).deal(), "order"))
        assert not state.is_over
        assert played_out(then(state.deal(), "order")).is_over

    def test_hands_that_are_thrown_in_do_not_count(self):
        assert not then(Euchre(hands=1).new_game(seed=1).deal(), *passes(8)).is_over

    def test_ties_share_the_win(self):
        state = seat_0_takes(3, *HEARTS_ORDERED, scores=(0, 1, 0, 1), hands=1)
        assert state.winners == (0, 1, 2, 3)

    def test_the_target_may_end_the_game_before_its_hands_are_played(self):
        assert seat_0_takes(5, *ALONE, target=4, hands=3).is_over

    def test_with_neither_limit_the_table_may_end_the_game_between_hands(self):
        state = seat_0_takes(2, *HEARTS_ORDERED, target=None)
        assert legal(state)[1:] == ["end"]
        assert state.apply("end").winners == (1, 3)
        assert code(state.deal(), "end") == "wrong_phase"

    def test_with_only_a_limit_on_hands_the_table_may_not_end_it(self):
        state = seat_0_takes(2, *HEARTS_ORDERED, target=None, hands=2)
        assert code(state, "end") == "cannot_end"


class TestStickTheDealer:
    def test_the_dealer_may_not_pass_in_round_two(self):
        state = euchre_after(*passes(7), stick_the_dealer=True, dealer=1)
        calls = ["call C", "call C alone", "call D", "call D alone", "call S", "call S alone"]
        assert (state.turn, legal(state)) == (1, calls)

    def test_the_dealer_may_still_pass_in_round_one(self):
        assert "pass" in legal(euchre_after(*passes(3), stick_the_dealer=True))

    def test_a_stuck_dealer_may_call_no_trump(self):
        state = euchre_after(*passes(7), stick_the_dealer=True, no_trump=True)
        assert "pass" not in legal(state)
        assert state.apply("call NT").facts.maker == 3


class TestCanadianLoner:
    @pytest.mark.parametrize("dealer", [0, 3])
    def test_only_the_dealers_partner_must_pass_or_order_alone(self, dealer):
        states = [euchre_after(*passes(n), canadian_loner=True, dealer=dealer) for n in range(4)]
        anything = ["pass", "order", "order alone"]
        assert list(map(legal, states)) == [anything, ["pass", "order alone"], anything, anything]

    def test_in_round_two_the_dealers_partner_may_call_with_the_dealer(self):
        assert euchre_after(*passes(5), "call S", canadian_loner=True).sitting_out == ()

    def test_the_dealers_partner_may_go_under_and_is_still_bound(self):
        state = euchre_after("pass", "under 9D 9S TS", dealer=2, canadian_loner=True, go_under=True)
        assert legal(state) == ["pass", "order alone"]


class TestLonerLead:
    @pytest.mark.parametrize(("maker", "leader"), [(0, 1), (1, 2), (2, 3), (3, 0)])
    def test_the_seat_left_of_a_lone_maker_leads(self, maker, leader):
        assert euchre_after(*passes(maker), *ALONE, loner_lead="left_of_loner").turn == leader

    def test_with_a_partner_the_dealers_left_still_leads(self):
        assert euchre_after("pass", *HEARTS_ORDERED, loner_lead="left_of_loner").turn == 0

    def test_the_lead_skips_a_lone_defenders_partner(self):
        options = {"loner_lead": "left_of_loner", "defend_alone": True}
        assert euchre_after(*ALONE, "pass", "defend alone", **options).turn == 3


class TestDefendAlone:
    @pytest.mark.parametrize(
        ("maker", "asked"), [(0, [1, 3]), (1, [2, 0]), (2, [3, 1]), (3, [0, 2])]
    )
    def test_each_defender_is_asked_from_the_lone_makers_left(self, maker, asked):
        state = euchre_after(*passes(maker), *ALONE, defend_alone=True)
        assert (state.phase, legal(state)) == ("defending", ["pass", "defend alone"])
        state = then(state, "pass", "pass")
        assert (actors(state)[-2:], state.phase) == (asked, "playing")
        assert state.facts.lone_defender is None

    def test_nobody_is_asked_when_the_maker_has_a_partner(self):
        assert euchre_after(*HEARTS_ORDERED, defend_alone=True).phase == "playing"

    def test_the_first_to_defend_alone_ends_the_asking_and_the_partner_sits_out(self):
        state = euchre_after(*ALONE, "defend alone", defend_alone=True)
        assert (state.phase, state.sitting_out) == ("playing", (2, 3))
        assert state.facts == EuchreFacts(Card("9H"), maker=0, alone=True, lone_defender=1)
        assert [len(trick.cards) for trick in played_out(state).tricks] == [2] * 5

    def test_the_lead_skips_both_seats_that_sit_out(self):
        state = euchre_after("pass", "pass", *ALONE, "defend alone", defend_alone=True)
        assert (state.sitting_out, state.turn) == ((0, 1), 2)

    def test_a_euchre_by_a_lone_defender_scores_4(self):
        assert seat_0_takes(2, *ALONE, "defend alone", defend_alone=True).scores == (0, 4, 0, 4)

    def test_a_euchre_by_both_defenders_still_scores_2(self):
        assert seat_0_takes(2, *ALONE, "pass", "pass", defend_alone=True).scores == (0, 2, 0, 2)

    @pytest.mark.parametrize(("tricks", "points"), [(3, 1), (5, 4)])
    def test_the_maker_scores_as_usual_against_a_lone_defender(self, tricks, points):
        state = seat_0_takes(tricks, *ALONE, "defend alone", defend_alone=True)
        assert state.scores == (points, 0, points, 0)


class TestNoTrump:
    def test_only_round_two_offers_no_trump_alone_or_not(self):
        assert legal(euchre_after(no_trump=True)) == ["pass", "order", "order alone"]
        offered = legal(euchre_after(*passes(4), no_trump=True))
        assert offered == [*legal(euchre_after(*passes(4))), "call NT", "call NT alone"]

    def test_there_are_no_bowers(self):
        state = euchre_after(*passes(4), "call NT", "play 9D", no_trump=True)
        assert (state.trump, playable(state)) == (None, "JD QD")
        assert then(state, *plays("JD KD")).trick.winner == 2

    def test_there_are_no_trumps(self):
        deal = {0: "9C", 1: "JD JH AH JS AS"}
        state = euchre_after(
            *passes(4), "call NT", "play 9C", deal=deal, undealt="9H", no_trump=True
        )
        assert {state.apply(card).trick.winner for card in state.legal_actions()} == {0}

    def test_no_trump_alone_sits_the_partner_out_and_may_be_defended_alone(self):
        state = euchre_after(*passes(4), "call NT alone", no_trump=True, defend_alone=True)
        assert (state.sitting_out, state.phase) == ((2,), "defending")


class TestPartnersBest:
    def test_the_partner_gives_a_lone_maker_a_card_and_gets_one_back(self):
        state = euchre_after(*ALONE, partners_best=True)
        assert (state.phase, state.turn) == ("giving", 2)
        assert legal(state) == [f"give {card}" for card in DEAL[2].split()]
        state = state.apply("give TH")
        assert (state.phase, state.turn, state.hand_sizes) == ("giving", 0, (6, 5, 4, 5))
        state = state.apply("give 9D")
        assert (state.phase, playable(state)) == ("playing", "AC TH AH 9S TS")
        assert state.hand(2) == CardSet("JC QC 9D KD QS")

    def test_the_maker_may_give_back_the_same_card(self):
        state = euchre_after(*ALONE, "give TH", "give TH", partners_best=True)
        assert state.hand(0) == CardSet(DEAL[0])

    def test_only_those_two_see_the_cards(self):
        state = euchre_after(*ALONE, "give TH", "give 9D", partners_best=True)
        assert seats_that_know(state, "TH") == seats_that_know(state, "9D") == [0, 2]

    def test_nothing_is_given_to_a_maker_with_a_partner(self):
        assert euchre_after(*HEARTS_ORDERED, partners_best=True).phase == "playing"

    def test_a_card_is_also_given_after_a_lone_call(self):
        assert euchre_after(*passes(5), "call S alone", partners_best=True).turn == 3

    def test_a_dealer_who_sits_out_may_hand_on_the_up_card(self):
        state = euchre_after("pass", "order alone", "discard KC", "give 9H", partners_best=True)
        assert "9H" in state.hand(1)

    def test_the_order_is_discard_then_partners_best_then_the_defenders_then_play(self):
        state = euchre_after("order alone", partners_best=True, defend_alone=True)
        steps = []
        while state.phase != "playing":
            steps.append((state.phase, state.turn))
            state = state.apply(state.legal_actions()[0])
        assert steps == [
            ("discarding", 3),
            ("giving", 2),
            ("giving", 0),
            ("defending", 1),
            ("defending", 3),
        ]


class TestGoUnder:
    def test_any_three_cards_of_rank_ten_or_lower_may_go(self):
        state = euchre_after(deal={0: "9C TC 9D JD TS"}, go_under=True)
        assert legal(state)[3:] == [
            "under 9C TC 9D",
            "under 9C TC TS",
            "under 9C 9D TS",
            "under TC 9D TS",
        ]

    def test_two_low_cards_are_not_enough(self):
        assert legal(euchre_after("pass", go_under=True)) == ["pass", "order", "order alone"]

    def test_they_are_swapped_for_the_three_undealt_cards_after_the_up_card(self):
        state = euchre_after("under 9D 9S TS", go_under=True)
        assert state.hand(0) == CardSet("AC AH TD QH AS")
        assert state.facts == EuchreFacts(Card("9H"), went_under=0)

    def test_the_cards_may_be_named_in_any_order(self):
        state = euchre_after(go_under=True)
        assert state.apply("under TS 9D 9S") == state.apply("under 9D 9S TS")

    def test_the_seat_then_speaks_and_the_round_goes_on(self):
        state = euchre_after("under 9D 9S TS", *passes(4), go_under=True)
        assert (actors(state), state.facts.turned_down) == ([0, 0, 1, 2, 3], True)

    def test_the_swap_is_face_down_both_ways(self):
        state = euchre_after("under 9D 9S TS", go_under=True)
        assert seats_that_know(state, "9S") == seats_that_know(state, "QH") == [0]

    def test_the_others_learn_only_that_the_cards_were_low(self):
        state = euchre_after("under 9D 9S TS", go_under=True)
        laid, _ = (event for event in state.events_for(1) if event.kind == "moved")
        assert (laid.cards, laid.among) == (None, CardSet("9C TC 9D TD 9H TH 9S TS"))

    def test_one_seat_a_hand_at_most(self):
        deal = {0: "9C 9D 9S", 1: "TC TD TS"}
        state = euchre_after(deal=deal, undealt="9H", go_under=True)
        assert "under TC TD TS" in legal(state.apply("pass"))
        assert code(then(state, "under 9C 9D 9S", "pass"), "under TC TD TS") == "cannot_go_under"

    def test_not_in_round_two(self):
        assert code(euchre_after(*passes(4), go_under=True), "under 9D 9S TS") == "wrong_phase"

    def test_the_dealer_may_go_under_and_still_pick_up(self):
        state = euchre_after(*passes(3), "under 9D 9S TS", "order", dealer=0, go_under=True)
        assert (state.hand(0), state.facts.went_under) == (CardSet("AC AH TD QH AS 9H"), 0)

    def test_sevens_and_eights_are_low_and_only_three_cards_are_drawn(self):
        deal, undealt = {0: "7C 8C 7D AC AD"}, "9H TD QH AS KS"
        state = euchre_after(
            "under 7C 8C 7D", deal=deal, undealt=undealt, go_under=True, lowest_rank=7
        )
        assert state.hand(0) == CardSet("AC AD TD QH AS")

    def test_the_joker_is_not_a_low_card(self):
        state = euchre_after(deal={0: "JK 9C 9D AC AD"}, go_under=True, joker=True)
        assert code(state, "under JK 9C 9D") == "cannot_go_under"


class TestAloneMustTakeFive:
    @pytest.mark.parametrize("tricks", [2, 3, 4])
    def test_a_lone_maker_with_fewer_than_five_tricks_is_euchred(self, tricks):
        state = seat_0_takes(tricks, *ALONE, alone_must_take_five=True)
        assert (state.scores, state.results[-1].outcome) == ((0, 2, 0, 2), "euchred")

    def test_all_five_still_score_4(self):
        assert seat_0_takes(5, *ALONE, alone_must_take_five=True).scores == (4, 0, 4, 0)

    def test_makers_together_need_only_three(self):
        assert seat_0_takes(3, *HEARTS_ORDERED, alone_must_take_five=True).scores == (1, 0, 1, 0)

    def test_one_trick_earns_a_lone_defender_4(self):
        state = seat_0_takes(
            4, *ALONE, "defend alone", alone_must_take_five=True, defend_alone=True
        )
        assert state.scores == (0, 4, 0, 4)

    def test_one_trick_earns_two_defenders_the_lone_euchre_points(self):
        state = seat_0_takes(4, *ALONE, alone_must_take_five=True, lone_euchre_points=3)
        assert state.scores == (0, 3, 0, 3)


class TestJoker:
    def test_a_joker_is_added_to_the_pack(self):
        assert Euchre(joker=True).pack == Euchre().pack | "JK"

    def test_the_joker_beats_the_right_bower(self):
        state = euchre_after(*HEARTS_ORDERED, *plays("JH JK"), deal={0: "JH", 1: "JK"}, joker=True)
        assert state.trick.winner == 1

    def test_the_joker_must_follow_a_trump_lead(self):
        deal = {0: "AH", 1: "JK 9C TC 9S TS"}
        assert playable(euchre_after(*HEARTS_ORDERED, "play AH", deal=deal, joker=True)) == "JK"

    def test_the_joker_may_not_be_played_instead_of_following(self):
        deal = {0: "AC", 1: "JK 9C TC 9S TS"}
        assert playable(euchre_after(*HEARTS_ORDERED, "play AC", deal=deal, joker=True)) == "9C TC"

    def test_the_joker_led_calls_for_trumps(self):
        deal = {0: "JK", 1: DEAL[1]}
        assert playable(euchre_after(*HEARTS_ORDERED, "play JK", deal=deal, joker=True)) == "JD"

    def test_turned_up_it_stands_for_spades(self):
        state = euchre_after("order", undealt="JK", joker=True)
        assert (state.trump, "JK" in state.hand(3)) == (Suit.SPADES, True)

    def test_turned_down_it_rules_out_spades(self):
        state = euchre_after(*passes(4), undealt="JK", joker=True)
        assert legal(state)[1::2] == ["call C", "call D", "call H"]


class TestLowestRank:
    @pytest.mark.parametrize(("lowest", "ranks"), [(8, "89TJQKA"), (7, "789TJQKA")])
    def test_the_pack_grows_but_each_seat_still_gets_five(self, lowest, ranks):
        rules = Euchre(lowest_rank=lowest)
        assert rules.pack == CardSet(rank + suit for rank in ranks for suit in "CDHS")
        assert rules.new_game(seed=1).deal().hand_sizes == (5, 5, 5, 5)

    def test_the_low_cards_rank_under_the_nine(self):
        deal = {0: "7C", 1: "8C", 2: "9C"}
        state = euchre_after(*HEARTS_ORDERED, *plays("7C 8C"), deal=deal, lowest_rank=7)
        assert (state.trick.winner, state.apply("play 9C").trick.winner) == (1, 2)

    def test_the_joker_joins_a_larger_pack(self):
        assert len(Euchre(lowest_rank=7, joker=True).pack) == 33


class TestPoints:
    def test_lone_march_points_are_only_for_all_five_alone(self):
        assert seat_0_takes(5, *ALONE, lone_march_points=5).scores == (5, 0, 5, 0)
        assert seat_0_takes(4, *ALONE, lone_march_points=5).scores == (1, 0, 1, 0)
        assert seat_0_takes(5, *HEARTS_ORDERED, lone_march_points=5).scores == (2, 0, 2, 0)

    def test_lone_euchre_points_are_only_for_euchring_a_lone_maker(self):
        assert seat_0_takes(2, *ALONE, lone_euchre_points=3).scores == (0, 3, 0, 3)
        assert seat_0_takes(2, *HEARTS_ORDERED, lone_euchre_points=3).scores == (0, 2, 0, 2)

    def test_a_lone_defender_scores_4_whatever_the_points_options_say(self):
        options = {"defend_alone": True, "lone_euchre_points": 6, "lone_march_points": 7}
        assert seat_0_takes(2, *ALONE, "defend alone", **options).scores == (0, 4, 0, 4)


def test_a_subclass_is_told_how_many_tricks_the_defenders_took():
    class PaidByTheTrick(Euchre):
        def points_for_defenders(self, tricks, facts):
            return tricks

    state = state_after(
        PaidByTheTrick(), *HEARTS_ORDERED, hands={0: SEAT_0_TAKES[2], **OTHERS}, undealt="9H"
    )
    assert played_out(state).scores == (0, 3, 0, 3)


class TestNaturalTrump:
    """With 9H up, seat 1 holds the left bower and no heart."""

    def test_the_left_bower_does_not_let_a_seat_order(self):
        state = euchre_after("pass", natural_trump=True)
        assert (legal(state), code(state, "order alone")) == (["pass"], "no_natural_trump")
        assert state.view(1).prompt.text == "Pass, as you hold no natural trump"
        assert legal(state.previous) == ["pass", "order", "order alone"]

    def test_the_up_card_and_the_joker_do_not_count_for_the_dealer(self):
        deal = {3: "JK JD AC KC AS"}
        state = euchre_after(*passes(3), deal=deal, undealt="9H", natural_trump=True, joker=True)
        assert legal(state) == ["pass"]

    def test_a_turned_up_joker_takes_a_spade(self):
        options = {"undealt": "JK", "natural_trump": True, "joker": True}
        assert "order" in legal(euchre_after(deal={0: "9S"}, **options))
        assert "order" not in legal(euchre_after(deal={0: "JC AH KH AD KD"}, **options))

    def test_only_a_suit_that_is_held_may_be_called_but_no_trump_needs_none(self):
        deal = {0: "JS 9H TH 9D TD"}
        state = euchre_after(*passes(4), deal=deal, undealt="AH", natural_trump=True, no_trump=True)
        assert [bid for bid in legal(state) if "alone" not in bid] == [
            *["pass", "call D", "call S", "call NT"]
        ]
        assert code(state, "call C") == "no_natural_trump"

    def test_a_stuck_dealer_with_no_suit_to_call_may_call_any_and_gives_nothing_away(self):
        def stuck(hand):
            options = {"natural_trump": True, "stick_the_dealer": True}
            return euchre_after(*passes(7), deal={3: hand}, undealt="9H", **options)

        all_hearts, one_club = stuck("TH JH QH KH AH"), stuck("TH JH QH KH 9C")
        assert legal(all_hearts)[::2] == ["call C", "call D", "call S"]
        assert legal(one_club) == ["call C", "call C alone"]
        assert all_hearts.apply("call C").view(None) == one_club.apply("call C").view(None)

    def test_only_the_stuck_dealer_is_excused_and_only_in_the_second_round(self):
        options = {"undealt": "9H", "natural_trump": True, "stick_the_dealer": True}
        all_hearts = "TH JH QH KH AH"
        assert legal(euchre_after(*passes(6), deal={2: all_hearts}, **options)) == ["pass"]
        not_stuck = {**options, "stick_the_dealer": False}
        assert legal(euchre_after(*passes(7), deal={3: all_hearts}, **not_stuck)) == ["pass"]

    def test_a_deal_that_is_made_up_gives_the_maker_a_natural_trump(self):
        for seed in range(10):
            state = state_after(Euchre(natural_trump=True), "order", undealt="9H", seed=seed)
            assert state.hand(state.facts.maker).of_suit("H")


class TestPoorHand:
    @pytest.mark.parametrize(
        ("hand", "redealt_under"),
        [
            ("9C TC 9D TD 7S", "nines_and_tens"),
            ("AC TC 9D TD 9S", "ace_no_face"),
            ("AC AD AS TD 8S", "ace_no_face"),
            ("JC TC 9D TD 9S", None),
            ("AC KC 9D TD 9S", None),
            ("JK TC 9D TD 9S", None),
            ("JK AC 9D TD 9S", None),
        ],
    )
    def test_which_hands_are_poor(self, hand, redealt_under):
        for kind in ("none", "nines_and_tens", "ace_no_face"):
            state = euchre_after(
                deal={0: hand}, undealt="9H", poor_hand=kind, joker=True, lowest_rank=7
            )
            if kind == redealt_under:
                assert "redeal" in legal(state)
            else:
                assert code(state, "redeal") == (
                    "option_is_off" if kind == "none" else "not_a_poor_hand"
                )

    def poor(self, *actions, **options):
        deal = {1: "9C TC 9D TD 9S"}
        return euchre_after(
            *actions, deal=deal, undealt="AH", poor_hand="nines_and_tens", **options
        )

    def test_the_hand_is_shown_and_thrown_in_and_the_same_dealer_deals(self):
        state = self.poor("pass", "redeal", stick_the_dealer=True, hands=1)
        assert state.view(None).shown[1] == CardSet("9C TC 9D TD 9S")
        assert (state.results[-1].outcome, state.is_over) == ("thrown_in", False)
        assert "thrown_in" in state.rules.possible_outcomes()
        assert state.deal().dealer == 3

    def test_it_is_too_late_in_round_two(self):
        assert code(self.poor(*passes(5)), "redeal") == "wrong_phase"

    def test_the_bot_asks_for_it(self):
        view = self.poor("pass").view(1)
        assert view.prompt.text == "Order up ♥, ask for a redeal, or pass"
        assert str(view.rules.basic_bot()(view)) == "redeal"
        view = euchre_after(deal={0: "AC AD 9C TC 9D"}, poor_hand="ace_no_face").view(0)
        assert str(view.rules.basic_bot()(view)) == "pass"

    def test_the_search_for_an_outcome_finds_it_where_nothing_else_is_thrown_in(self):
        rules = Euchre(poor_hand="nines_and_tens", stick_the_dealer=True)
        for seed in range(3):
            assert str(state_after(rules, outcome="thrown_in", seed=seed).action) == "redeal"

    def test_a_poor_hand_is_found_for_a_redeal_that_names_no_cards(self):
        state = state_after(Euchre(poor_hand="nines_and_tens"), "pass", "redeal", dealer=3)
        assert len(state.hand(1).of_rank(9, 10)) == 5


class TestJokerTurnedUp:
    def blind(self, *actions, undealt="JK", **options):
        options |= {"joker": True, "joker_turned_up": "dealer_names"}
        return euchre_after(*actions, undealt=undealt, **options)

    def test_dealer_names_needs_the_joker(self):
        with pytest.raises(OptionError, match="needs a joker"):
            Euchre(joker_turned_up="dealer_names")

    def test_the_dealer_must_call_a_suit_before_seeing_its_hand(self):
        state = self.blind(natural_trump=True, go_under=True, poor_hand="ace_no_face")
        assert (state.turn, legal(state)) == (3, ["call C", "call D", "call H", "call S"])
        assert (seats_that_know(state, "KC"), seats_that_know(state, "AC")) == ([], [0])
        assert state.view(3).prompt.text == "Call a suit"
        for bid in ("pass", "order", "call H alone", "call NT", "redeal"):
            assert code(state, bid) == "dealer_must_call"

    def test_the_dealer_is_the_maker_and_takes_the_joker_and_discards(self):
        state = self.blind("call D")
        assert (state.facts.maker, state.trump, state.phase) == (3, Suit.DIAMONDS, "discarding")
        assert state.view(3).hand == CardSet(DEAL[3] + " JK")
        assert state.apply("discard KC").turn == 0

    def test_it_is_the_same_with_a_deal_that_a_program_builds(self):
        state = self.blind()
        deal = state.history[0][1]
        built = Deal(deal.hands, tuple(Card(str(card)) for card in deal.undealt))
        assert legal(state.previous.apply(built)) == legal(state)

    def test_any_other_up_card_is_bid_for_as_usual(self):
        state = self.blind(undealt="AS")
        assert (state.turn, len(state.view(3).hand)) == (0, 5)


NEW_RULES = [
    {"natural_trump": True, "stick_the_dealer": True, "partners_best": True},
    {"poor_hand": "ace_no_face", "lowest_rank": 7, "go_under": True},
    {"joker_turned_up": "dealer_names", "joker": True},
]


@pytest.mark.parametrize("options", NEW_RULES, ids=lambda options: next(iter(options)))
class TestRulesThatAskSomethingOfAHand:
    def test_every_law_holds(self, options):
        check_game(Euchre(**options), effort=1)

    def test_the_bots_play(self, options):
        rules = Euchre(**options)
        up = "JK" if rules.joker else "9H"
        state = euchre_after(deal={0: "AH 9C TC 9D TD"}, undealt=up, **options)
        check_state(state)
        players = [bots.search(seed=1, effort=1), *[bots.basic()] * 3]
        while state.turn is not None:
            state = state.apply(players[state.turn % 3](state.view(state.turn)))
        assert state.results

    def test_egn_says_that_it_cannot_hold_them(self, options, tmp_path):
        with pytest.raises(
            RecordError, match=f"EGN cannot express the option {next(iter(options))}"
        ):
            write(Euchre(**options).new_game().deal(), tmp_path / "game.egn")
