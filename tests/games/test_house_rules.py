"""The facts, the score and the bots follow a user's own rule of play."""

import pytest

from tests.games.hands import code, passes, played_out, plays
from tests.games.house_rules import (
    bot_plays,
    first_ten_wins,
    with_rule,
    worth_of,
)
from trickengine import CardSet
from trickengine.cards import pack
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.testing import state_after

NAPOLEON_OPENS = ["bid 13H", *passes(4), "partner JH", "discard 2C", "discard 3C"]


class TestHearts:
    def rules(self, **options):
        return with_rule(Hearts, card_worth=worth_of(KS=10, AS=7))(passing=False, **options)

    def test_the_facts_and_the_score_count_a_cards_worth(self):
        state = state_after(
            self.rules(), *plays("2C AC 3C 4C", "2S KS AS 3S", "2D AD 2H 3D"), hands={0: "2C"}
        )
        assert state.facts.penalties == (1, 0, 0, 17)
        assert sum(played_out(state).scores) == 43

    @pytest.mark.parametrize(("moon", "scores"), [("add", (0, 43)), ("subtract", (-43, 0))])
    def test_the_moon_is_worth_all_that_costs(self, moon, scores):
        state = state_after(self.rules(moon=moon), hands={0: pack().of_suit("C")})
        assert played_out(state).scores[:2] == scores

    def test_a_leader_without_the_two_of_clubs_keeps_the_limits_of_the_first_trick(self):
        rules = type("Left", (Hearts,), {"opening_leader": lambda self, table: 0})(passing=False)
        state = state_after(rules, hands={0: "2H QS 2D", 1: "2C"})
        assert {code(state, "play 2H"), code(state, "play QS")} == {"no_points_on_first_trick"}

    def test_the_bot_sheds_the_card_that_costs_most(self):
        for game, shed in [(Hearts, "AD"), (with_rule(Hearts, card_worth=worth_of(TD=20)), "TD")]:
            hand = "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD"
            state = state_after(game(passing=False), "play 2C", hands={0: "2C", 1: hand})
            assert bot_plays(state) == f"play {shed}"

    def test_the_bot_ducks_by_the_house_winner(self):
        for game, duck in [(Hearts, "TH"), (with_rule(Hearts, winner=first_ten_wins), "3H")]:
            rules = game(passing=False, points_on_first_trick=True)
            opening = plays("2C AC 2H 3C", "KH 4H 5H")
            state = state_after(
                rules, *opening, hands={0: "2C 3H TH"}, lacks={0: "6H 7H 8H 9H JH QH"}
            )
            assert bot_plays(state) == f"play {duck}"

    @pytest.mark.parametrize(("jack", "card"), [(False, "2D"), (True, "AD")])
    def test_the_bot_takes_a_jack_of_diamonds_that_scores(self, jack, card):
        rules = Hearts(passing=False, jack_of_diamonds=jack)
        hands, lacks = {0: "2C", 3: "2D AD"}, {3: "3D 4D 5D 6D 7D 8D 9D TD QD KD"}
        state = state_after(rules, *plays("2C AC 3C 4C", "3D JD"), hands=hands, lacks=lacks)
        assert bot_plays(state) == f"play {card}"


class TestNapoleon:
    RULES = with_rule(Napoleon, card_worth=lambda usual, _, card: usual or int(card.rank == 9))

    def test_a_card_with_a_worth_is_captured_and_discarded_face_up(self):
        opening = [*NAPOLEON_OPENS[:-1], "discard 9D", *plays("AC 9C 4C 5C 6C")]
        facts = state_after(self.RULES(), *opening).view(3).facts
        assert (facts.discarded, facts.captured[0]) == (CardSet("9D"), CardSet("9C AC"))

    @pytest.mark.parametrize(("discard", "outcome"), [("3C", "all_twenty"), ("9D", "made")])
    def test_all_twenty_means_every_card_with_a_worth(self, discard, outcome):
        opening = ["bid 13S", *passes(4), "partner AS", "discard 2C", f"discard {discard}"]
        hands = {0: "JC 6S 7S 8S 9S TS JS QS KS AS"}
        state = played_out(state_after(self.RULES(), *opening, hands=hands), -1)
        assert state.results[-1].outcome == outcome

    def test_the_bot_gives_a_friend_the_card_that_is_worth_most(self):
        for game, gift in [
            (Napoleon, "TC"),
            (with_rule(Napoleon, card_worth=worth_of(QC=3)), "QC"),
        ]:
            hands = {1: "JH 4C TC QC"}
            assert bot_plays(state_after(game(), *NAPOLEON_OPENS, "play AC", hands=hands)) == (
                f"play {gift}"
            )


def test_euchre_scores_what_the_tricks_are_worth():
    """The makers take the first trick and the last."""
    last_counts_double = with_rule(Euchre, worth=lambda _, table, number, cards: 1 + number // 5)
    tricks = plays("AC 9C TC QC", "9D AD TD JD", "AH 9H TH JH", "KH QH KC QD", "KD JS TS QS")
    for game, scores in [(Euchre, (0, 2)), (last_counts_double, (1, 0))]:
        state = state_after(game(), "order", "discard 9S", *tricks, undealt="9S")
        assert state.scores[:2] == scores


@pytest.mark.parametrize(
    ("game", "opening"), [(Euchre, ["order", "discard 9S"]), (BidEuchre, ["bid 3S", *passes(3)])]
)
def test_the_bots_of_euchre_take_a_trick_by_the_house_winner(game, opening):
    for rules, card in [(game, "9H"), (with_rule(game, winner=first_ten_wins), "TH")]:
        undealt = "9S" if game is Euchre else None
        state = state_after(rules(), *opening, "play AH", hands={1: "9H TH"}, undealt=undealt)
        assert bot_plays(state) == f"play {card}"
