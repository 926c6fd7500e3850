"""What each option of Napoleon changes, and where it meets another."""

import functools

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
)
from tests.games.napoleon_hands import (
    auction_won,
    every_trick_taken,
    fifteen_taken,
    napoleon_after,
    ready_to_lead,
    winning_card,
)
from trickengine import CardSet, OptionError, Suit
from trickengine.analysis import solve
from trickengine.games.napoleon import Napoleon

JOKERS = ["strong", "calls_trumps"]
JOKER_IN_SEAT_1 = {
    0: "3C AC 2D AS",
    1: "2C 4C 4H 5H 6H 7H 8H 9H JH JK",
    2: "5C 9C",
    3: "6C TC",
    4: "7C JC",
}
JOKER_IN_SEAT_0 = {**JOKER_IN_SEAT_1, 0: "AC JK", 1: "2C 4C JD 4H 5H 2S 3S 4S 5S AS"}
FIRST_TRICK = plays("AC 2C 5C 6C 7C")

strong_winner = functools.partial(winning_card, joker="strong")
calling_winner = functools.partial(winning_card, joker="calls_trumps")


def outcome(state):
    return state.results[-1].outcome


class TestHands:
    def test_the_game_ends_after_so_many_scored_hands(self):
        assert fifteen_taken("15H", hands=1).winners == (0,)
        assert not fifteen_taken("15H", hands=2).is_over

    def test_end_is_not_offered(self):
        state = fifteen_taken("15H", hands=2)
        assert (len(legal(state)), code(state, "end")) == (1, "cannot_end")

    def test_a_hand_that_all_pass_is_not_scored(self):
        assert not napoleon_after(*passes(5), hands=1, redeal="next_dealer").is_over


class TestPlayers:
    @pytest.mark.parametrize(
        ("players", "joker", "each", "blind"),
        [
            (4, "none", 12, 4),
            (6, "none", 8, 4),
            (4, "strong", 12, 5),
            (5, "strong", 10, 3),
            (5, "calls_trumps", 10, 3),
            (6, "strong", 8, 5),
        ],
    )
    def test_the_blind_is_the_rest_of_the_pack_and_a_joker_adds_one(
        self, players, joker, each, blind
    ):
        state = auction_won(deal={}, players=players, joker=joker).apply("partner AS")
        assert state.hand_sizes == (each + blind, *[each] * (players - 1))
        state = ready_to_lead(deal={}, players=players, joker=joker)
        assert (state.phase, state.hand_sizes) == ("playing", (each,) * players)

    @pytest.mark.parametrize(
        ("players", "called", "scores"),
        [
            (4, "AD", (1, -1, 1, -1)),
            (4, "AS", (3, -1, -1, -1)),
            (6, "AD", (3, -1, 1, -1, -1, -1)),
            (6, "AS", (5, -1, -1, -1, -1, -1)),
        ],
    )
    def test_each_opponent_pays_one_stake_and_the_partner_gets_one(self, players, called, scores):
        assert every_trick_taken("19S", "TC 2C 3C 4C", called, players=players).scores == scores
        lost = every_trick_taken("19S", "TC QC 3C 4C", called, players=players)
        assert lost.scores == tuple(-score for score in scores)

    def test_the_rule_of_twos_needs_all_six_cards(self):
        assert winning_card("AC KC 2C 4C 5C 6C", "H") == "2C"
        assert winning_card("AC KC 2C 4C 5C 6D", "H") == "AC"


class TestStake:
    def test_it_multiplies_every_payment(self):
        assert fifteen_taken("15H", stake=5).scores == (10, -5, 5, -5, -5)
        assert fifteen_taken("16H", stake=5).scores == (-10, 5, -5, 5, 5)

    def test_a_bid_of_20_doubles_it(self):
        assert every_trick_taken("20S", called="AS", stake=3).scores == (24, -6, -6, -6, -6)


class TestMinBid:
    @pytest.mark.parametrize("lowest", [10, 13, 20])
    def test_it_is_the_lowest_bid(self, lowest):
        state = napoleon_after(min_bid=lowest)
        assert (legal(state)[:2], legal(state)[-1]) == (["pass", f"bid {lowest}C"], "bid 20S")
        assert code(state, f"bid {lowest - 1}S") == "bid_too_low"

    def test_a_bid_of_10_is_won_with_half_the_cards(self):
        assert fifteen_taken("10H", called="AS", min_bid=10).scores == (4, -1, -1, -1, -1)


class TestBidAfterPass:
    def test_a_seat_that_has_passed_may_bid_again(self):
        state = napoleon_after("pass", "bid 11C", *passes(3), "bid 12C", bid_after_pass=True)
        assert (actors(state), state.turn) == ([0, 1, 2, 3, 4, 0], 1)

    def test_the_auction_ends_when_all_the_others_pass_in_a_row(self):
        state = napoleon_after(*passes(4), "bid 11C", *passes(3), bid_after_pass=True)
        assert (state.phase, state.turn) == ("bidding", 3)
        assert state.apply("pass").facts.napoleon == 4

    def test_the_auction_ends_when_all_pass_at_the_start(self):
        assert napoleon_after(*passes(5), bid_after_pass=True).phase == "dealing"

    def test_with_four_players_three_passes_end_it(self):
        state = napoleon_after(
            "pass", "bid 11C", *passes(3), bid_after_pass=True, players=4, deal={}
        )
        assert (state.phase, state.turn) == ("calling", 1)


class TestRedeal:
    def test_with_next_dealer_the_deal_passes_left_after_all_pass(self):
        assert napoleon_after(*passes(5), dealer=2, redeal="next_dealer").dealer == 3

    def test_with_six_players_it_passes_from_seat_5_to_seat_0(self):
        assert napoleon_after(*passes(6), players=6, deal={}, redeal="next_dealer").dealer == 0


class TestFirstTrickWithNoTwos:
    @pytest.mark.parametrize(
        ("cards", "winner"),
        [("AC 3H KC 4C 5C", "3H"), ("AC AH JD 4C 5C", "JD"), ("AC JH AS 4C 5C", "AS")],
    )
    def test_it_has_trumps_and_special_cards(self, cards, winner):
        assert winning_card(cards, "H", first=True, first_trick="no_twos") == winner

    def test_only_the_first_trick_lacks_the_rule_of_twos(self):
        assert winning_card("KC 2C AC 4C 5C", "H", first=True, first_trick="no_twos") == "AC"
        assert winning_card("KC 2C AC 4C 5C", "H", first_trick="no_twos") == "2C"


class TestYoromeki:
    def test_the_queen_of_hearts_wins_a_trick_that_holds_the_ace_of_spades(self):
        assert winning_card("AS JC QH JS 5S", "C", yoromeki=True) == "QH"
        assert winning_card("AS JC QH JS 5S", "C") == "AS"

    def test_without_the_ace_she_is_an_ordinary_queen(self):
        assert winning_card("KS 4S QH 6S 5S", "C", yoromeki=True) == "KS"

    def test_without_her_the_ace_still_wins(self):
        assert winning_card("KS AS QD KH 5S", "C", yoromeki=True) == "AS"

    def test_not_in_a_plain_first_trick(self):
        assert winning_card("KH AS QH 4H 5H", "C", first=True, yoromeki=True) == "KH"

    def test_but_in_a_first_trick_with_no_twos(self):
        options = {"yoromeki": True, "first_trick": "no_twos"}
        assert winning_card("KH AS QH 4H 5H", "C", first=True, **options) == "QH"

    @pytest.mark.parametrize("joker", JOKERS)
    def test_she_wins_over_a_joker_too(self, joker):
        assert winning_card("AS JK QH 4S 5S", "C", yoromeki=True, joker=joker) == "QH"


class TestDiscardsTo:
    @pytest.mark.parametrize("taker", ["opponents", "first_trick", "napoleon"])
    def test_scoring_cards_always_go_face_up(self, taker):
        state = then(auction_won(discards_to=taker), "partner JD", "discard TD")
        assert seats_that_know(state, "TD") == [0, 1, 2, 3, 4, None]

    @pytest.mark.parametrize("taker", ["first_trick", "napoleon"])
    def test_they_may_count_for_napoleon(self, taker):
        assert outcome(every_trick_taken("20S", "TC QC", discards_to=taker)) == "made"

    @pytest.mark.parametrize("taker", ["first_trick", "napoleon"])
    def test_they_may_so_complete_all_20_and_lose_the_hand(self, taker):
        assert outcome(every_trick_taken("18S", "TC QC", discards_to=taker)) == "all_twenty"

    @pytest.mark.parametrize(
        ("taker", "captured"),
        [
            ("opponents", ["", "KC", "", "", ""]),
            ("first_trick", ["", "KC TD", "", "", ""]),
            ("napoleon", ["TD", "KC", "", "", ""]),
        ],
    )
    def test_they_are_shown_among_the_takers_captured_cards(self, taker, captured):
        state = then(auction_won(discards_to=taker), "partner JD", "discard TD", "discard 2H")
        state = then(state, *plays("2C KC 4C 6C 8C"))
        assert state.facts.captured == tuple(map(CardSet, captured))

    @pytest.mark.parametrize(
        ("taker", "total"), [("opponents", 2), ("first_trick", 0), ("napoleon", 0)]
    )
    def test_the_solver_counts_them_for_the_opponents_only_if_they_go_there(self, taker, total):
        last_card = every_trick_taken("18S", "TC QC", discards_to=taker).previous
        assert (last_card.turn, list(solve(last_card).values())) == (4, [total])

    @pytest.mark.parametrize(("bid", "result"), [("18S", "made"), ("19S", "defeated")])
    def test_an_opponent_who_wins_the_first_trick_gets_them(self, bid, result):
        deal = {0: "2C 7S 8S 9S TS JS QS KS AS JC", 1: "9C 9D", 2: "4C AD", 3: "5C", 4: "6C"}
        state = ready_to_lead(bid, "AD", deal=deal, blind="TC QC", discards_to="first_trick")
        state = played_out(then(state, *plays("2C 9C 4C 5C 6C", "9D")), -1)
        assert (state.results[-1].tricks_won, outcome(state)) == ((9, 1, 0, 0, 0), result)


class TestAllTwenty:
    def test_with_wins_all_20_is_an_ordinary_win(self):
        state = every_trick_taken("11S", all_twenty="wins")
        assert (state.scores, outcome(state)) == ((2, -1, 1, -1, -1), "made")

    def test_a_bid_of_20_still_doubles(self):
        assert every_trick_taken("20S", all_twenty="wins").scores == (4, -2, 2, -2, -2)


@pytest.mark.parametrize("joker", JOKERS)
class TestEitherJoker:
    def test_it_scores_nothing_and_is_discarded_face_down(self, joker):
        state = every_trick_taken("20S", "JK 2C 3C", joker=joker)
        assert (outcome(state), seats_that_know(state, "JK")) == ("made", [0])

    def test_it_scores_nothing_in_a_trick(self, joker):
        state = then(ready_to_lead(deal=JOKER_IN_SEAT_1, joker=joker), *plays("AC JK 5C 6C 7C"))
        assert state.facts.captured[0] == CardSet("AC")

    def test_it_can_be_called_as_the_partner_card(self, joker):
        state = ready_to_lead(called="JK", deal=JOKER_IN_SEAT_1, joker=joker)
        assert then(state, *plays("AC JK")).facts.partner == 1

    def test_it_has_no_suit(self, joker):
        assert ready_to_lead(joker=joker).suit_of("JK") is None

    def test_its_holder_may_play_it_instead_of_following(self, joker):
        state = ready_to_lead(deal=JOKER_IN_SEAT_1, joker=joker)
        assert playable(state.apply("play AC")) == "2C 4C JK"

    def test_its_holder_need_not_play_it_even_when_void(self, joker):
        state = ready_to_lead(deal=JOKER_IN_SEAT_1, joker=joker)
        assert playable(state.apply("play 2D")) == JOKER_IN_SEAT_1[1]

    def test_played_to_a_plain_first_trick_it_loses(self, joker):
        assert winning_card("2C JK 3D 4D 3C", "H", first=True, joker=joker) == "3C"

    def test_the_rule_of_twos_holds_in_tricks_without_it(self, joker):
        assert winning_card("AC KC 2C 4C 5C", "H", joker=joker) == "2C"


class TestStrongJoker:
    def test_it_ranks_just_under_the_ace_of_spades(self):
        assert strong_winner("AH JH JK JD 2H", "H") == "JK"
        assert strong_winner("AH JH JK AS 2H", "H") == "AS"

    def test_it_spoils_the_rule_of_twos(self):
        assert strong_winner("2C KC JK 4C 5C", "H") == "JK"

    def test_its_leader_names_the_suit_to_follow(self):
        state = ready_to_lead(deal=JOKER_IN_SEAT_0, joker="strong")
        named = [text for text in legal(state) if "JK" in text]
        assert named == ["play JK C", "play JK D", "play JK H", "play JK S"]
        assert len(legal(state)) == 13
        assert playable(state.apply("play JK C")) == "2C 4C"
        assert playable(state.apply("play JK D")) == "JD"

    def test_led_to_a_later_trick_it_wins(self):
        assert strong_winner("JK AC JH 2C 5C", "H", named="C") == "JK"

    def test_led_to_a_plain_first_trick_it_ranks_under_the_suit_named(self):
        assert strong_winner("JK AS 2C AH JH", "H", first=True, named="C") == "2C"

    def test_led_to_a_plain_first_trick_it_wins_if_nobody_follows(self):
        assert strong_winner("JK AS AH JH", "H", first=True, named="C") == "JK"

    def test_it_is_strong_in_a_first_trick_with_no_twos(self):
        assert strong_winner("AC JH JK 4C 5C", "H", first=True, first_trick="no_twos") == "JK"


class TestJokerThatCallsTrumps:
    def test_led_it_calls_for_trumps(self):
        state = then(ready_to_lead(deal=JOKER_IN_SEAT_0, joker="calls_trumps"), *FIRST_TRICK)
        assert [text for text in legal(state) if "JK" in text] == ["play JK"]
        state = state.apply("play JK")
        assert (state.trick.suit, playable(state)) == (Suit.HEARTS, "4H 5H")

    def test_led_it_ranks_just_under_the_ace_of_spades(self):
        assert calling_winner("JK JH JD AH 2H", "H") == "JK"
        assert calling_winner("JK JH AS AH 2H", "H") == "AS"

    @pytest.mark.parametrize("first_trick", ["plain", "no_twos"])
    def test_it_may_not_be_led_to_the_first_trick(self, first_trick):
        state = ready_to_lead(deal=JOKER_IN_SEAT_0, joker="calls_trumps", first_trick=first_trick)
        assert (len(legal(state)), code(state, "play JK")) == (9, "joker_led_first")

    def test_played_to_anothers_lead_it_never_wins(self):
        assert calling_winner("3C JK 4C 3D 4D", "H") == "4C"
        assert calling_winner("3H 4H JK 5H 6H", "H") == "6H"
        assert calling_winner("AC KC JK 3H 4C", "H") == "3H"
        assert calling_winner("3C JK 4C 5C 6C", "H", first=True, first_trick="no_twos") == "6C"

    def test_it_spoils_the_rule_of_twos_though_it_cannot_win(self):
        assert calling_winner("2C JK KC 4C 5C", "H") == "KC"


@pytest.mark.parametrize("joker", JOKERS)
class TestJokerHunter:
    def hunting(self, joker, **options):
        return ready_to_lead(deal=JOKER_IN_SEAT_1, joker=joker, joker_hunter=True, **options)

    def test_when_the_three_of_clubs_is_led_the_joker_must_be_played(self, joker):
        assert playable(then(self.hunting(joker), *FIRST_TRICK, "play 3C")) == "JK"

    def test_the_other_seats_follow_suit_as_usual(self, joker):
        state = then(self.hunting(joker), *FIRST_TRICK, *plays("3C JK"))
        assert CardSet(playable(state)) == state.hand(2).of_suit(Suit.CLUBS)

    def test_no_other_lead_hunts(self, joker):
        assert len(legal(then(self.hunting(joker), *FIRST_TRICK, "play 2D"))) == 9

    def test_the_three_of_clubs_hunts_only_when_led(self, joker):
        deal = {0: "AC", 1: "3C", 2: JOKER_IN_SEAT_1[1]}
        state = ready_to_lead(deal=deal, joker=joker, joker_hunter=True, first_trick="no_twos")
        assert playable(then(state, *plays("AC 3C"))) == "2C 4C JK"

    def test_not_in_a_plain_first_trick(self, joker):
        assert playable(self.hunting(joker).apply("play 3C")) == "2C 4C JK"

    def test_but_in_a_first_trick_with_no_twos(self, joker):
        assert playable(self.hunting(joker, first_trick="no_twos").apply("play 3C")) == "JK"

    def test_without_the_option_the_three_of_clubs_is_a_plain_card(self, joker):
        state = ready_to_lead(deal=JOKER_IN_SEAT_1, joker=joker)
        assert playable(then(state, *FIRST_TRICK, "play 3C")) == "4C JK"

    def test_the_hunted_joker_keeps_its_rank(self, joker):
        winner = winning_card("3C JK 4C 5C 6C", "H", joker=joker, joker_hunter=True)
        assert winner == {"strong": "JK", "calls_trumps": "6C"}[joker]


@pytest.mark.parametrize("joker", JOKERS)
class TestJokerOnlyWhenVoid:
    def after_first_trick(self, joker, **options):
        options.update(joker=joker, joker_only_when_void=True)
        return then(ready_to_lead(deal=JOKER_IN_SEAT_1, **options), *FIRST_TRICK)

    def test_a_seat_that_can_follow_suit_may_not_play_it(self, joker):
        state = self.after_first_trick(joker).apply("play 3C")
        assert (playable(state), code(state, "play JK")) == ("4C", "must_follow_suit")

    def test_a_void_seat_may_play_it_and_need_not(self, joker):
        state = self.after_first_trick(joker).apply("play 2D")
        assert playable(state) == "4C 4H 5H 6H 7H 8H 9H JH JK"

    def test_hunted_it_is_played_all_the_same(self, joker):
        assert playable(self.after_first_trick(joker, joker_hunter=True).apply("play 3C")) == "JK"


def test_joker_only_when_void_needs_a_joker():
    with pytest.raises(OptionError, match=r"^joker_only_when_void needs joker to be 'strong' or"):
        Napoleon(joker_only_when_void=True)


class TestTwosInTrumps:
    def test_by_default_the_two_wins_a_trick_of_trumps(self):
        assert winning_card("KH 2H 4H 5H 6H", "H") == "2H"

    def test_without_it_the_highest_trump_does(self):
        assert winning_card("KH 2H 4H 5H 6H", "H", twos_in_trumps=False) == "KH"

    def test_the_other_suits_keep_the_rule(self):
        assert winning_card("KC 2C 4C 5C 6C", "H", twos_in_trumps=False) == "2C"


def test_the_standard_pack_has_no_joker():
    assert Napoleon(joker="strong").pack - Napoleon().pack == CardSet("JK")
