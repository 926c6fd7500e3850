"""The rules of Spades. Seat 3 deals, unless a test says otherwise."""

import pytest

import trickengine
from tests.games.hands import actors, code, legal, playable, plays, refusal, then, winners
from trickengine import CardSet, NotationError, OptionError, Suit
from trickengine.engine import Claim, Misdeal
from trickengine.games.spades import Bid, Spades, SpadesFacts
from trickengine.testing import state_after

STANDARD = Spades()
BLIND = Spades(blind_nil=True)
BIDS = ["bid 3"] * 4
NAMES = ["Ann", "Bo", "Cy", "Di"]
PACK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def bids(*numbers):
    return [f"bid {number}" for number in numbers]


def scored(said, won, rules=STANDARD, *, bags=(0, 0), scores=(0, 0)):
    """The end of a hand in which the seats said this, and won so many tricks each.

    Who wins a trick has its own tests, so here a subclass hands them out.
    """
    takers = [seat for seat in range(4) for _ in range(won[seat])]

    class Arranged(rules.trick_rules):
        def winner(self, number, cards, suit):
            leader = takers[number - 2] if number > 1 else 0
            return (takers[number - 1] - leader) % 4 if len(cards) == 4 else 0

    game = type("Arranged", (Spades,), {"trick_rules": Arranged})
    options = {option.name: getattr(rules, option.name) for option in rules.options()}
    start = game(**options).new_game(0, 3, scores * 2, carried=SpadesFacts(bags=bags))
    state = then(start.deal(), *(f"bid {each}" if isinstance(each, int) else each for each in said))
    while state.turn is not None:
        state = state.apply(state.legal_actions()[0])
    assert state.tricks_won == won
    return state


def points(*arguments, **keywords):
    """What seats 0 and 2 score."""
    return scored(*arguments, **keywords).results[-1].points[0]


class TestTheDealAndTheBidding:
    def test_all_the_cards_are_dealt_and_spades_are_trump(self):
        state = state_after(STANDARD)
        assert (state.hand_sizes, state.trump) == ((13,) * 4, Suit.SPADES)
        assert state.sides == ((0, 2), (1, 3))

    def test_each_seat_bids_once_from_the_dealers_left(self):
        state = state_after(STANDARD, *bids(1, 2, 3, 4), dealer=1)
        assert (actors(state), state.facts.bids) == ([2, 3, 0, 1], (3, 4, 1, 2))
        assert state.phase == "playing"

    def test_a_bid_is_for_0_to_13_tricks(self):
        state = state_after(STANDARD)
        assert legal(state) == bids(*range(14))
        assert refusal(state, "bid 14") == ("bid_out_of_range", "A bid is for 0 to 13 tricks.")
        assert (code(state, "bid -1"), code(state, "pass")) == ("bid_out_of_range", "wrong_phase")

    def test_partners_bid_13_at_most_between_them(self):
        state = state_after(STANDARD, *bids(11, 13))
        assert legal(state) == bids(0, 1, 2)
        error = state.why_not("bid 3")
        assert (error.code, error.details) == ("bid_too_high", {"partners_bid": 11, "most": 2})
        assert str(error) == "Your partner has bid 11, so you may bid 2 at most."

    @pytest.mark.parametrize("text", ["nil", " NIL ", "bid 0"])
    def test_nil_is_a_bid_of_0(self, text):
        assert STANDARD.parse_action(text) == Bid(0)
        assert str(state_after(STANDARD).apply(text).last_action[1]) == "bid 0"

    def test_nil_takes_no_number(self):
        with pytest.raises(NotationError):
            STANDARD.parse_action("nil 3")


class TestThePlay:
    def test_the_dealers_left_leads(self):
        assert state_after(STANDARD, *BIDS, dealer=1).turn == 2

    def test_a_seat_must_follow_suit(self):
        state = state_after(STANDARD, *BIDS, "play 5H", hands={1: "2H AS"})
        assert code(state, "play AS") == "must_follow_suit"

    def test_aces_are_high_and_the_winner_leads(self):
        state = state_after(STANDARD, *BIDS, *plays("KH 2H AH AD"))
        assert (winners(state), state.turn) == ([2], 2)

    def test_the_highest_spade_beats_any_other_card(self):
        assert winners(state_after(STANDARD, *BIDS, *plays("AH 2S KH 3S"))) == [3]

    def test_spades_may_not_be_led_until_one_has_been_played(self):
        state = state_after(STANDARD, *BIDS, *plays("AH 2H 3H 4D"), hands={0: "AS"})
        assert (code(state, "play AS"), state.facts.spades_broken) == ("spades_not_broken", False)

    def test_a_spade_on_another_suit_breaks_them(self):
        state = state_after(STANDARD, *BIDS, *plays("AH 2S 3H 4H"), hands={1: "AS 2C"})
        assert ("AS" in playable(state), state.facts.spades_broken) == (True, True)

    def test_a_leader_with_only_spades_may_lead_one(self):
        state = state_after(STANDARD, *BIDS, hands={0: " ".join(PACK[39:])})
        assert playable(state).split() == PACK[39:]

    def test_without_must_break_spades_they_may_be_led_at_once(self):
        state = state_after(Spades(must_break_spades=False), *BIDS, hands={0: "AS 2C"})
        assert "AS" in playable(state)


class TestTheScore:
    def test_a_contract_scores_10_a_trick_whichever_partner_takes_them(self):
        assert scored((4, 3, 2, 4), (0, 3, 6, 4)).scores == (60, 70, 60, 70)

    def test_a_side_that_falls_short_loses_10_for_each_trick_bid(self):
        assert points((4, 3, 3, 3), (3, 4, 3, 3)) == -70

    def test_each_further_trick_is_a_bag_and_scores_1(self):
        state = scored((2, 3, 2, 2), (4, 3, 3, 3))
        assert (state.scores[:2], state.facts.bags) == ((43, 51), (3, 1))

    def test_a_nil_scores_100(self):
        assert points((0, 4, 4, 5), (0, 4, 4, 5)) == 100 + 40

    def test_a_nil_that_takes_a_trick_loses_100_and_the_trick_is_a_bag(self):
        assert points((0, 4, 4, 4), (1, 4, 4, 4)) == -100 + 40 + 1

    def test_a_nil_bidders_tricks_do_not_help_and_are_bags_though_the_contract_fails(self):
        state = scored((0, 4, 4, 4), (2, 4, 3, 4))
        assert (state.scores[0], state.facts.bags[0]) == (-100 - 40 + 2, 2)

    def test_two_nils_are_scored_apart(self):
        assert points((0, 5, 0, 5), (0, 5, 0, 8)) == 200
        assert points((0, 5, 0, 5), (0, 5, 3, 5)) == 100 - 100 + 3

    def test_with_nil_tricks_partner_they_count_toward_the_contract(self):
        rules = Spades(nil_tricks="partner")
        assert points((0, 4, 4, 4), (2, 4, 3, 4), rules) == -100 + 40 + 1
        assert points((0, 4, 6, 4), (2, 4, 3, 4), rules) == -100 - 60

    def test_the_tenth_bag_costs_100_and_the_rest_carry_on(self):
        state = scored((2, 3, 2, 2), (4, 3, 3, 3), bags=(8, 8))
        assert (state.scores[:2], state.facts.bags) == ((43 - 100, 51), (1, 9))

    def test_one_hand_may_pass_the_bag_limit_twice(self):
        assert points((1, 1, 1, 1), (7, 0, 6, 0), bags=(9, 0)) == 20 + 11 - 200

    def test_bag_limit_sets_how_many_bags_cost_100(self):
        assert points((2, 3, 2, 3), (4, 3, 3, 3), Spades(bag_limit=3)) == 43 - 100

    def test_with_no_bag_limit_bags_are_counted_and_cost_nothing(self):
        state = scored((2, 3, 2, 3), (4, 3, 3, 3), Spades(bag_limit=None), bags=(9, 0))
        assert (state.scores[0], state.facts.bags[0]) == (43, 12)

    def test_with_bag_points_0_a_bag_scores_nothing_but_still_counts(self):
        assert points((2, 3, 2, 3), (4, 3, 3, 3), Spades(bag_points=0), bags=(7, 0)) == 40 - 100

    def test_a_claim_is_scored_by_the_same_rules(self):
        state = state_after(STANDARD, *bids(10, 0, 1, 2)).apply(Claim(0))
        assert (state.scores[:2], state.facts.bags) == ((112, 100 - 20), (2, 0))


class TestTheGame:
    def test_bags_are_public_and_all_that_carries_over(self):
        state = scored((2, 3, 2, 2), (4, 3, 3, 3)).deal()
        assert state.view(None).facts == SpadesFacts(bags=(3, 1))

    def test_a_misdeal_keeps_the_bags(self):
        state = scored((2, 3, 2, 2), (4, 3, 3, 3)).deal().apply(Misdeal()).deal()
        assert state.facts.bags == (3, 1)

    def test_a_game_that_was_taken_up_is_saved_with_its_bags(self):
        state = STANDARD.new_game(0, carried=SpadesFacts(bags=(9, 2))).deal()
        assert trickengine.loads(trickengine.dumps(state)).facts.bags == (9, 2)

    @pytest.mark.parametrize(
        ("facts", "words"),
        [
            ({"bags": (1, 2, 1, 2)}, "two counts"),
            ({"bags": (10, 0)}, "from 0 to 9"),
            ({"bags": (-1, 0)}, "from 0 to 9"),
            ({"bags": ("1", 0)}, "two counts"),
            ({"bags": [1, 0]}, "two counts"),
            ({"blind_nil": 1}, "Only bags"),
        ],
    )
    def test_only_bags_that_a_hand_could_leave_are_taken_up(self, facts, words):
        with pytest.raises(OptionError, match=words) as refused:
            STANDARD.new_game(carried=SpadesFacts(**facts))
        assert refused.value.options == ("carried",)

    def test_the_deal_passes_left(self):
        assert scored((3, 3, 3, 4), (3, 3, 3, 4)).deal().dealer == 0

    @pytest.mark.parametrize(
        ("scores", "won_by"),
        [((440, 0), (0, 2)), ((439, 0), ()), ((440, 431), (1, 3)), ((440, 430), ())],
        ids=["500 wins", "499 does not", "the higher of two wins", "a tie plays on"],
    )
    def test_the_game_ends_at_500(self, scores, won_by):
        assert scored((3, 3, 3, 4), (3, 3, 3, 4), scores=scores).winners == won_by

    def test_target_sets_the_score_that_ends_it(self):
        assert scored((3, 3, 3, 4), (3, 3, 3, 4), Spades(target=70)).winners == (1, 3)

    def test_hands_ends_it_even_in_a_tie(self):
        state = scored((3, 3, 3, 4), (3, 3, 3, 4), Spades(hands=1), scores=(10, 0))
        assert state.winners == (0, 1, 2, 3)

    def test_with_neither_the_table_ends_it(self):
        def may_end(rules):
            return "end" in legal(scored((3, 3, 3, 4), (3, 3, 3, 4), rules))

        assert may_end(Spades(target=None))
        assert not may_end(Spades(target=None, hands=2))
        assert not may_end(STANDARD)


class TestBlindNil:
    def trailing(self, *actions, by=100, rules=BLIND, dealer=3):
        return then(rules.new_game(0, dealer, (20, 20 + by) * 2).deal(), *actions)

    def sees(self, state):
        return [seat for seat in range(4) if state.view(seat).hand]

    def test_it_is_off_by_default(self):
        state = self.trailing(rules=STANDARD)
        assert (state.phase, code(state, "blind nil")) == ("bidding", "option_is_off")

    def test_a_side_must_trail_by_100(self):
        state = self.trailing(by=99)
        assert (self.sees(state), code(state, "blind nil")) == ([0, 1, 2, 3], "cannot_bid_blind")

    def test_its_seats_are_asked_from_the_dealers_left_before_the_bidding(self):
        assert legal(self.trailing()) == ["look", "blind nil"]
        assert actors(self.trailing("look", "look", "bid 3", dealer=0)) == [2, 0, 1]

    def test_a_seat_does_not_see_its_cards_until_it_has_answered(self):
        assert self.sees(self.trailing()) == [1, 3]
        assert self.sees(self.trailing("look")) == [0, 1, 3]
        assert self.trailing("look").view(2).seen[0].hands == (None,) * 4
        assert self.trailing().view(0).cards_out == CardSet(PACK)

    def test_a_seat_that_has_looked_cannot_bid_blind(self):
        assert code(self.trailing("look", "look"), "blind nil") == "cannot_bid_blind"

    def test_a_blind_nil_ends_the_asking_and_both_partners_look(self):
        state = self.trailing("blind nil")
        assert (state.phase, self.sees(state)) == ("bidding", [0, 1, 2, 3])

    def test_its_bidder_does_not_bid_again(self):
        state = self.trailing("look", "blind nil", *bids(4, 3, 2))
        assert (state.facts.bids, state.facts.blind_nil) == ((4, 3, 0, 2), 2)
        assert (state.phase, state.turn) == ("playing", 0)

    def test_it_is_a_nil_for_200(self):
        said = ("blind nil", 4, 4, 4)
        assert points(said, (0, 4, 4, 5), BLIND, scores=(0, 100)) == 200 + 40
        assert points(said, (1, 4, 4, 4), BLIND, scores=(0, 100)) == -200 + 40 + 1

    def test_the_partners_own_nil_is_for_100(self):
        assert points(("blind nil", 6, 0, 7), (0, 6, 0, 7), BLIND, scores=(0, 100)) == 300


def test_the_facts_word_the_bids_and_the_result():
    facts = SpadesFacts(bids=(0, 4, 5, 0), blind_nil=3, bags=(1, 4))
    assert facts.describe(NAMES) == (
        "Ann has bid nil; Di has bid blind nil; Ann and Cy have 1 bag; Bo and Di have 4 bags"
    )
    assert facts.describe_result(NAMES, (0, 4, 7, 2)) == (
        "Ann and Cy bid 5 and took 7. Bo and Di bid 4 and took 6. "
        "Ann's nil was made. Di's nil failed."
    )
    assert SpadesFacts().describe(NAMES) == SpadesFacts().describe_result(NAMES, (0,) * 4) == ""


def test_the_actions_are_worded():
    actions = map(STANDARD.parse_action, ["bid 3", "nil", "blind nil", "look"])
    words = ["bids 3", "bids nil", "bids blind nil", "looks at the cards"]
    assert [action.describe() for action in actions] == words
