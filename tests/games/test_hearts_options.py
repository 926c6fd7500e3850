"""What each option of Hearts changes, and where it meets another."""

import pytest

from tests.games.hands import code, playable, played_out, plays, refusal, seats_that_know, then
from trickengine import CardSet
from trickengine.games.hearts import Hearts
from trickengine.testing import state_after

DEAL = {
    0: "3C 4C 5C 6C 2D 3D 4D 2H 3H 4H 2S 3S 4S",
    1: "2C 7C 8C AC 5D 6D 7D 5H 6H 7H 5S 6S 7S",
    2: "9C TC JC QC KC 8D 9D TD 8H 9H TH 8S AS",
    3: "JD QD KD AD JH QH KH AH 9S TS JS QS KS",
}
# Seat 1 takes the jack of diamonds in the first trick, and seat 0 every other trick.
MOON_DEAL = {
    0: "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AD",
    1: "AC 2D 3D 4D 5D 6D 7D 8D 9D TD QD KD 2S",
    2: "JD 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH",
}
MOON_OPENING = plays("2C AC JD 3S", "2D 2H QS AD")


def whole_suit(suit):
    return " ".join(rank + suit for rank in "23456789TJQKA")


def unpassed(*actions, deal=DEAL, **options):
    return state_after(Hearts(passing=False, **options), *actions, hands=deal)


def shot_moon(**options):
    return played_out(unpassed(*MOON_OPENING, deal=MOON_DEAL, **options))


class TestPlayers:
    @pytest.mark.parametrize(("players", "size", "missing"), [(3, 17, "2D"), (5, 10, "2C 2D")])
    def test_low_cards_are_left_out_so_that_the_deal_is_even(self, players, size, missing):
        rules = Hearts(players=players)
        assert Hearts().pack - rules.pack == CardSet(missing)
        assert rules.new_game(seed=1).deal().hand_sizes == (size,) * players

    def test_with_three_the_two_of_clubs_leads(self):
        state = unpassed(deal={2: "2C 3C"}, players=3)
        assert (state.turn, playable(state)) == (2, "2C")

    def test_with_five_the_three_of_clubs_leads(self):
        state = unpassed(deal={4: "3C 4C"}, players=5)
        assert (state.turn, playable(state)) == (4, "3C")
        assert refusal(state, "play 4C") == (
            "must_lead_three_of_clubs",
            "The three of clubs leads the first trick.",
        )

    @pytest.mark.parametrize("players", [3, 5])
    def test_they_pass_left_right_and_not_at_all(self, players):
        hands = [state_after(Hearts(players=players), hands_scored=n).facts for n in range(6)]
        assert [facts.pass_distance for facts in hands] == [1, players - 1, 0] * 2
        words = ["Pass to the left", "Pass to the right", "No pass"]
        assert [facts.describe("ABCDE"[:players]) for facts in hands] == words * 2

    @pytest.mark.parametrize("players", [3, 5])
    def test_the_facts_have_an_entry_for_each_seat_from_the_start(self, players):
        assert Hearts(players=players).new_game().facts.penalties == (0,) * players


@pytest.mark.parametrize("hands_scored", range(4))
def test_without_passing_the_play_starts_at_once(hands_scored):
    state = state_after(Hearts(passing=False), hands_scored=hands_scored)
    assert (playable(state), state.facts.pass_distance) == ("2C", 0)


class TestPassTogether:
    def passing(self, cards=""):
        start = state_after(Hearts(pass_together=True), hands=DEAL)
        return then(start, *[f"give {card}" for card in cards.split()])

    def test_the_game_waits_for_every_seat_that_owes_a_card(self):
        assert self.passing().waiting_for == (0, 1, 2, 3)
        assert self.passing("8D JD 9D 2D TD").waiting_for == (0, 1, 3)

    def test_by_default_it_waits_for_one(self):
        assert state_after(Hearts()).waiting_for == (0,)

    def test_a_seat_gives_no_fourth_card(self):
        assert self.passing("8D 9D TD").why_not("give AS", seat=2).code == "not_your_turn"

    def test_the_cards_arrive_only_after_the_last_choice(self):
        state = self.passing("JD 8D 2C 2D QD 9D 6D 3D KD TD 7D")
        assert (state.hand_sizes, seats_that_know(state, "JD")) == ((11, 10, 10, 10), [3])
        state = state.apply("give 4D")
        assert state.hand(0) >= "JD QD KD"
        assert (state.turn, playable(state)) == (2, "2C")


class TestJackOfDiamonds:
    def test_its_taker_scores_minus_ten(self):
        state = unpassed(*plays("2C KC JD 3C"), jack_of_diamonds=True)
        assert state.facts.penalties == (0, 0, -10, 0)
        assert sum(played_out(state).scores) == 16

    def test_it_is_no_penalty_card(self):
        state = unpassed(*plays("2C KC"), jack_of_diamonds=True)
        assert "JD" in playable(state)
        assert not state.apply("play JD").facts.hearts_broken

    def test_the_moon_does_not_need_it(self):
        state = shot_moon(jack_of_diamonds=True)
        assert (state.scores, state.results[-1].outcome) == ((0, 16, 26, 26), "shot_the_moon")

    @pytest.mark.parametrize(
        ("moon", "scores"), [("add", (-10, 26, 26, 26)), ("subtract", (-36, 0, 0, 0))]
    )
    def test_a_shooter_that_takes_it_scores_it_too(self, moon, scores):
        state = unpassed(deal={0: whole_suit("C")}, jack_of_diamonds=True, moon=moon)
        assert played_out(state).scores == scores


@pytest.mark.parametrize(
    ("moon", "scores"), [("add", (0, 26, 26, 26)), ("subtract", (-26, 0, 0, 0))]
)
def test_the_moon_adds_to_the_others_or_subtracts_from_the_shooter(moon, scores):
    assert shot_moon(moon=moon).scores == scores


class TestPointsOnFirstTrick:
    def test_a_seat_with_no_club_may_play_anything(self):
        assert playable(unpassed(*plays("2C KC"), points_on_first_trick=True)) == DEAL[3]

    def test_a_seat_with_a_club_still_follows(self):
        assert (
            code(unpassed("play 2C", points_on_first_trick=True), "play 8H") == "must_follow_suit"
        )

    def test_such_a_card_breaks_hearts(self):
        assert "8H" in playable(unpassed(*plays("2C KC AH 3C"), points_on_first_trick=True))


class TestQueenBreaksHearts:
    QUEEN_FALLS = plays("2C KC JD 3C", "AS QS 2S 5S")

    @pytest.mark.parametrize("breaks", [True, False])
    def test_hearts_may_be_led_after_the_queen_only_with_it(self, breaks):
        state = unpassed(*self.QUEEN_FALLS, queen_breaks_hearts=breaks)
        assert ("8H" in playable(state), state.facts.hearts_broken) == (breaks, breaks)

    def test_without_it_the_refusal_does_not_name_the_queen(self):
        assert refusal(unpassed(*self.QUEEN_FALLS, queen_breaks_hearts=False), "play 8H") == (
            "hearts_not_broken",
            "Hearts may not be led until a heart has been played, unless you hold only hearts.",
        )

    def test_without_it_a_heart_still_does(self):
        state = unpassed(*self.QUEEN_FALLS, *plays("QC AH 4C 7C"), queen_breaks_hearts=False)
        assert ("8H" in playable(state), state.facts.hearts_broken) == (True, True)


class TestHeartInsteadOfQueen:
    HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH"

    def on_lead(self, more, **options):
        deal = {0: "2C", 1: f"AC {self.HEARTS} {more}"}
        return unpassed(*plays("2C AC 3C 4C"), deal=deal, **options)

    def test_a_leader_with_only_hearts_and_the_queen_may_lead_any_of_them(self):
        state = self.on_lead("QH QS", heart_instead_of_queen=True)
        assert playable(state) == f"{self.HEARTS} QH QS"

    def test_by_default_it_must_lead_the_queen(self):
        assert playable(self.on_lead("QH QS")) == "QS"

    def test_with_another_card_it_may_lead_the_queen_but_no_heart(self):
        state = self.on_lead("2S QS", heart_instead_of_queen=True)
        assert playable(state) == "2S QS"
        assert refusal(state, "play 2H")[1].endswith("only hearts and the queen of spades.")


class TestStopWhenDecided:
    # Seat 0 wins every trick, and the others shed all the penalty cards in the next five.
    DEAL = {  # noqa: RUF012
        0: whole_suit("C"),
        1: "2D 2H 3H 4H 5H 6H JD",
        2: "3D 7H 8H 9H TH JH",
        3: "4D QH KH AH QS 2S",
    }
    SIX_TRICKS = plays(
        "2C 2D 3D 4D", "3C 2H 7H QH", "4C 3H 8H KH", "5C 4H 9H AH", "6C 5H TH QS", "7C 6H JH 2S"
    )

    def test_the_hand_ends_with_the_trick_that_holds_the_last_penalty_card(self):
        state = unpassed(*self.SIX_TRICKS[:-1], deal=self.DEAL, stop_when_decided=True)
        assert state.turn == 3
        state = state.apply("play 2S")
        assert (state.turn, len(state.tricks), state.scores) == (None, 6, (0, 26, 26, 26))

    def test_by_default_it_goes_on(self):
        assert unpassed(*self.SIX_TRICKS, deal=self.DEAL).turn == 0

    def test_it_waits_for_a_jack_of_diamonds_that_scores(self):
        options = {"stop_when_decided": True, "jack_of_diamonds": True}
        state = played_out(unpassed(*self.SIX_TRICKS, *plays("8C JD"), deal=self.DEAL, **options))
        assert (len(state.tricks), state.scores) == (7, (-10, 26, 26, 26))
