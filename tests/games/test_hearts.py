"""Hearts, sentence by sentence, and its two options."""

import pytest

from tests.games.hands import (
    actors,
    code,
    legal,
    playable,
    played_out,
    plays,
    refusal,
    seats_that_know,
    then,
    winners,
)
from trickengine import Card, CardSet, get_game
from trickengine.engine import HandOver
from trickengine.games.hearts import Hearts, HeartsFacts
from trickengine.testing import state_after

DEAL = {
    0: "3C 4C 5C 6C 2D 3D 4D 2H 3H 4H 2S 3S 4S",
    1: "2C 7C 8C AC 5D 6D 7D 5H 6H 7H 5S 6S 7S",
    2: "9C TC JC QC KC 8D 9D TD 8H 9H TH 8S AS",
    3: "JD QD KD AD JH QH KH AH 9S TS JS QS KS",
}
GIFTS = ["2D 3D 4D", "2C 6D 7D", "8D 9D TD", "JD QD KD"]
PASSING = [f"give {card}" for cards in GIFTS for card in cards.split()]
FIRST_TRICK = plays("2C KC JD 3C")
NO_PASS = 3


def whole_suit(suit):
    return " ".join(rank + suit for rank in "23456789TJQKA")


def hearts_after(*actions, deal=DEAL, hands_scored=NO_PASS, scores=None, **options):
    rules = Hearts(**options)
    return state_after(rules, *actions, hands=deal, hands_scored=hands_scored, scores=scores)


def moon_shot(**start):
    """The end of a hand in which seat 1 holds every club, and so wins every trick."""
    return played_out(hearts_after(deal={1: whole_suit("C")}, **start))


def queen_and_hearts_parted(**start):
    """The end of a hand in which seat 3 takes every heart, and seat 2 the queen of spades."""
    deal = {
        0: "3S 4S 5S 6S 7S 8S 9S TS JS KS 2H 3H 4H",
        1: "2C 4C 5C 6C 7C 8C 9C TC JC QC KC AC QS",
        2: "3C 2D 5H 6H 7H 8H 9H TH JH QH KH AH AS",
        3: whole_suit("D").replace("2D", "2S"),
    }
    opening = plays("2C 3C 3D 3S", "AS 2S 4S QS", "2D")
    return played_out(hearts_after(*opening, deal=deal, **start))


def test_hearts_is_registered_by_name():
    assert get_game("hearts") is Hearts


def test_four_players_get_13_cards_each_and_nothing_is_undealt():
    (deal,) = Hearts().new_game(seed=1).legal_actions()
    assert ([len(hand) for hand in deal.hands], deal.undealt) == ([13, 13, 13, 13], ())


def test_each_seat_plays_for_itself():
    assert hearts_after().sides == ((0,), (1,), (2,), (3,))


def test_there_are_no_trumps():
    state = hearts_after(*FIRST_TRICK, *plays("9C AH 4C 7C"))
    assert (state.trump, winners(state)) == (None, [2, 2])


def test_aces_are_high():
    ranks = [str(card.rank) for card in hearts_after(deal={0: whole_suit("D")}).sorted_hand(0)]
    assert "".join(ranks) == "AKQJT98765432"
    assert winners(hearts_after(*FIRST_TRICK, *plays("QC QD 4C AC"))) == [2, 1]


def test_each_seat_passes_three_cards_one_at_a_time():
    state = hearts_after(hands_scored=0)
    assert (state.phase, legal(state)) == ("passing", [f"give {c}" for c in DEAL[0].split()])
    state = then(state, *PASSING)
    assert actors(state) == [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert (state.phase, state.hand_sizes) == ("playing", (13, 13, 13, 13))


@pytest.mark.parametrize(
    ("hands_scored", "takers"),
    [(0, [1, 2, 3, 0]), (1, [3, 0, 1, 2]), (2, [2, 3, 0, 1]), (4, [1, 2, 3, 0]), (9, [3, 0, 1, 2])],
    ids=["left", "right", "across", "left again", "right again"],
)
def test_cards_go_left_then_right_then_across_and_so_round_again(hands_scored, takers):
    state = hearts_after(*PASSING, hands_scored=hands_scored)
    for gift, taker in zip(GIFTS, takers, strict=True):
        assert state.hand(taker) == CardSet(DEAL[taker]) - GIFTS[taker] | gift
    assert state.facts.pass_distance == takers[0]


@pytest.mark.parametrize("hands_scored", [3, 7])
def test_every_fourth_hand_has_no_pass(hands_scored):
    state = hearts_after(hands_scored=hands_scored)
    assert (state.phase, state.facts) == ("playing", HeartsFacts(pass_distance=0))


def test_nobody_sees_what_they_get_until_all_have_chosen():
    state = hearts_after(*PASSING[:-1], hands_scored=0)
    assert (seats_that_know(state, "2D"), state.hand_sizes) == ([0], (10, 10, 10, 11))
    assert seats_that_know(state.apply(PASSING[-1]), "2D") == [0, 1]


def test_a_seat_cannot_decline_to_pass_cards():
    assert code(hearts_after(hands_scored=0), "pass") == "wrong_phase"


def test_a_card_cannot_be_passed_twice():
    state = hearts_after("give 2D", hands_scored=0)
    assert refusal(state, "give 2D") == ("card_not_held", "You do not hold 2D.")


def test_the_two_of_clubs_leads():
    state = hearts_after()
    assert (state.turn, playable(state)) == (1, "2C")
    assert refusal(state, "play AC") == (
        "must_lead_two_of_clubs",
        "The two of clubs leads the first trick.",
    )


def test_the_two_of_clubs_leads_from_where_it_was_passed():
    assert hearts_after(*PASSING, hands_scored=0).turn == 2


def test_follow_suit_if_you_can():
    state = hearts_after("play 2C")
    assert (playable(state), code(state, "play 8H")) == ("9C TC JC QC KC", "must_follow_suit")


def test_the_winner_of_a_trick_leads_the_next():
    assert hearts_after(*FIRST_TRICK).turn == 2


def test_no_heart_or_queen_of_spades_may_go_on_the_first_trick():
    state = hearts_after(*plays("2C KC"))
    assert playable(state) == "JD QD KD AD 9S TS JS KS"
    assert refusal(state, "play QS") == (
        "no_points_on_first_trick",
        "No heart or queen of spades may go on the first trick while you hold another card.",
    )


def test_unless_the_hand_holds_nothing_else():
    deal = {0: "2C", 1: whole_suit("H").replace("2H ", "") + " QS"}
    assert playable(hearts_after("play 2C", deal=deal)) == deal[1]


def test_from_the_second_trick_a_void_seat_may_play_anything():
    assert playable(hearts_after(*FIRST_TRICK, "play 9C")) == DEAL[3].removeprefix("JD ")


def test_hearts_may_not_be_led_until_they_are_broken():
    state = hearts_after(*FIRST_TRICK)
    assert (playable(state), state.facts.hearts_broken) == ("9C TC JC QC 8D 9D TD 8S AS", False)
    assert refusal(state, "play 8H") == (
        "hearts_not_broken",
        "Hearts may not be led until a heart or the queen of spades has been played, "
        "unless you hold only hearts.",
    )


@pytest.mark.parametrize("card", ["JH", "QS"])
def test_a_heart_or_the_queen_of_spades_breaks_them(card):
    state = hearts_after(*FIRST_TRICK, *plays(f"9C {card} 4C 7C"))
    assert (state.facts.hearts_broken, "play 8H" in legal(state)) == (True, True)


def test_a_hand_of_only_hearts_may_lead_one():
    deal = {0: "2C", 1: whole_suit("H").replace("2H", "AC"), 2: "3C", 3: "4C"}
    state = hearts_after(*plays("2C AC 3C 4C"), deal=deal)
    assert playable(state) == whole_suit("H").removeprefix("2H ")


def test_a_hand_of_hearts_and_the_queen_of_spades_must_lead_the_queen():
    deal = {0: "2C", 1: whole_suit("H").replace("2H 3H", "AC QS"), 2: "3C", 3: "4C"}
    assert playable(hearts_after(*plays("2C AC 3C 4C"), deal=deal)) == "QS"


@pytest.mark.parametrize(("card", "cost"), [("JH", 1), ("QS", 13), ("KS", 0), ("QD", 0)])
def test_a_heart_costs_1_and_the_queen_of_spades_13(card, cost):
    state = hearts_after(*FIRST_TRICK, *plays(f"9C {card} 4C 7C"))
    assert state.facts.penalties == (0, 0, cost, 0)


def test_each_seat_scores_the_penalties_in_its_tricks():
    state = queen_and_hearts_parted()
    assert (state.scores, state.results[-1].outcome) == ((0, 0, 13, 13), "scored")


def test_a_seat_that_takes_all_26_scores_0_and_each_other_seat_26():
    state = moon_shot()
    assert (state.scores, state.results[-1].outcome) == ((26, 0, 26, 26), "shot_the_moon")


def test_the_game_ends_when_a_seat_reaches_100():
    assert not moon_shot(scores=(73, 99, 0, 0)).is_over
    assert moon_shot(scores=(74, 99, 0, 0)).is_over


def test_the_table_may_not_end_the_game_sooner():
    assert code(moon_shot(), "end") == code(moon_shot(target=None, hands=5), "end") == "cannot_end"


def test_the_lowest_score_wins():
    assert moon_shot(scores=(74, 30, 3, 5)).winners == (2,)
    assert moon_shot(scores=(74, 30, 4, 5)).winners == (1, 2)


def test_target_is_the_score_that_ends_the_game():
    assert moon_shot(target=26).winners == (1,)
    assert not moon_shot(target=27).is_over


def test_with_neither_limit_the_table_may_end_the_game_between_hands():
    state = moon_shot(target=None, scores=(200, 0, 0, 0))
    assert (state.is_over, state.apply("end").winners) == (False, (1,))


def test_hands_also_ends_the_game():
    assert moon_shot(hands=4).winners == (1,)
    assert not moon_shot(hands=5).is_over


def test_the_target_may_end_the_game_before_its_hands_are_played():
    assert moon_shot(target=26, hands=5).is_over


def test_a_subclass_scores_a_hand_in_its_own_way():
    class Omnibus(Hearts):
        def score_hand(self, table):
            usual = super().score_hand(table)
            points = [p - 10 * ("JD" in table.won(seat)) for seat, p in enumerate(usual.points)]
            return HandOver(table, points, usual.outcome)

    state = played_out(state_after(Omnibus(), hands={1: whole_suit("C")}, hands_scored=NO_PASS))
    assert (state.scores, state.results[-1].outcome) == ((26, -10, 26, 26), "shot_the_moon")


def test_to_a_bot_a_trick_is_worth_its_penalty():
    phase = hearts_after()._phase
    assert (
        phase.kernel.rules.worth(phase.table, 2, tuple(map(Card, ["QS", "2H", "AH", "AS"]))) == 15
    )
