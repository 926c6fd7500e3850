"""What a table shows of a hand: how the sides stand, who has a part, and which cards are marked."""

import pytest

from tests.games.bridge_hands import board
from tests.games.euchre_hands import HEARTS_ORDERED, euchre_after
from tests.games.hands import passes, plays, then
from tests.games.napoleon_hands import napoleon_after, ready_to_lead
from trickengine.engine import Claim, Tally
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.hearts import Hearts
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades, SpadesFacts
from trickengine.testing import state_after

NAMES = ["Ann", "Ben", "Cy", "Di"]


def tallies(state):
    return list(state.rules.tallies_for(state.view(None)))


def roles(state):
    return state.rules.roles_for(state.view(None))


def titles(state):
    return {str(card): title for card, title in state.rules.titles_for(state.view(None)).items()}


def contract(state):
    return state.rules.contract_for(state.view(None), NAMES)


@pytest.mark.parametrize("game", [BidEuchre, Skat])
def test_a_bid_that_may_yet_be_beaten_settles_nothing(game):
    state = state_after(game(), "bid 18" if game is Skat else "bid 4H")
    assert (tallies(state), roles(state), titles(state)) == ([], {}, {})


class TestEuchre:
    def test_nothing_is_shown_before_trump_is_made(self):
        assert (tallies(euchre_after()), roles(euchre_after()), titles(euchre_after())) == (
            [],
            {},
            {},
        )

    def test_each_side_needs_three(self):
        state = euchre_after(*HEARTS_ORDERED, *plays("AC 9C JC KC"))
        assert tallies(state) == [Tally((0, 2), 1, at_least=3), Tally((1, 3), 0, at_least=3)]
        assert (roles(state), titles(state)) == ({0: "maker"}, {"JH": "the right bower"})

    def test_one_trick_stops_a_lone_maker_who_must_take_five(self):
        actions = ["order alone", "discard 9H", "defend alone"]
        state = euchre_after(*actions, alone_must_take_five=True, defend_alone=True)
        assert [tally.at_least for tally in tallies(state)] == [5, 1]
        assert roles(state) == {0: "alone", 1: "alone"}


def test_bid_euchre_sets_the_tricks_against_the_bid():
    state = state_after(BidEuchre(), "bid 5S", *passes(3), *plays("AH KH QH 9H"))
    assert tallies(state) == [Tally((0, 2), 1, at_least=5), Tally((1, 3), 0, at_least=2)]
    assert (roles(state), titles(state)) == ({0: "maker"}, {"JS": "the right bower"})


def test_bridge_sets_the_tricks_against_the_contract():
    assert (tallies(board("4S")), roles(board("4S"))) == ([], {})
    state = then(board("4S P P P"), *plays("AD 6D 9D 2D"))
    assert tallies(state) == [Tally((0, 2), 0, at_least=10), Tally((1, 3), 1, at_least=4)]
    assert roles(state) == {0: "declarer", 2: "dummy"}


class TestHearts:
    def test_the_pass_is_told_and_then_whether_hearts_are_broken(self):
        assert contract(state_after(Hearts())) == "Pass to the left"
        rules = Hearts(passing=False, points_on_first_trick=True)
        assert contract(state_after(rules)) == "Hearts are not broken yet"
        state = state_after(rules, *plays("2C 5H"))
        assert contract(state) == "Hearts are broken"
        assert contract(state.apply(Claim(0))) == ""

    def test_the_cards_that_count_most_are_marked(self):
        assert titles(state_after(Hearts())) == {"QS": "13 points"}
        assert titles(state_after(Hearts(jack_of_diamonds=True)))["JD"] == "minus 10 points"


class TestNapoleon:
    def test_nothing_is_counted_during_the_auction(self):
        state = napoleon_after("bid 13H")
        assert (tallies(state), roles(state)) == ([], {})

    def test_only_napoleons_cards_are_counted_while_the_partner_is_a_secret(self):
        state = then(ready_to_lead(), *plays("AC KC QC JC TC"))
        assert tallies(state) == [Tally((0,), 5, "scoring cards", at_least=13)]
        assert roles(state) == {0: "Napoleon"}

    @pytest.mark.parametrize(
        ("discards_to", "taken", "lost"),
        [("opponents", 10, 1), ("first_trick", 11, 0), ("napoleon", 11, 0)],
    )
    def test_both_sides_are_counted_once_the_called_card_appears(self, discards_to, taken, lost):
        deal = {0: "AC TD", 1: "KC QD", 2: "QC JD", 3: "JC KD", 4: "TC AD"}
        state = ready_to_lead(deal=deal, blind="2H TS", discards_to=discards_to)
        state = then(state, *plays("AC KC QC JC TC", "TD QD JD KD AD"))
        assert roles(state) == {0: "Napoleon", 2: "partner"}
        # The jack of diamonds is the other jack, so the partner has the second trick.
        assert tallies(state) == [
            Tally((0, 2), taken, "scoring cards", at_least=13),
            Tally((1, 3, 4), lost, "scoring cards", at_least=8),
        ]

    def test_the_special_cards_and_the_called_one_are_marked(self):
        assert titles(
            ready_to_lead(called="KC", joker="strong", joker_hunter=True, yoromeki=True)
        ) == {
            "AS": "the mighty",
            "JK": "the joker",
            "JH": "the jack of trumps",
            "JD": "the other jack",
            "QH": "the yoromeki",
            "3C": "the joker hunter",
            "KC": "the called card",
        }

    def test_a_special_card_keeps_its_name_when_it_is_called(self):
        assert titles(ready_to_lead(called="JD"))["JD"] == "the other jack"


class TestSkat:
    def played(self, game, *tricks):
        actions = ["pass", "pass", "bid 18", f"declare {game}", *plays(*tricks)]
        return state_after(Skat(), *actions, undealt="TD 7S")

    def test_card_points_are_counted_and_the_skat_only_at_the_end(self):
        state = self.played("grand", "AH KH 7H", "8C AC QC")
        assert roles(state) == {0: "declarer"}
        assert tallies(state) == [
            Tally((0,), 15, "card points", at_least=61),
            Tally((1, 2), 14, "card points", at_least=60),
        ]
        assert [tally.count for tally in tallies(state.apply(Claim(1)))] == [25, 95]

    def test_tricks_are_counted_in_a_null_and_with_schwarz_announced(self):
        assert tallies(self.played("null", "7H AH KH")) == [Tally((0,), 0, at_most=0)]
        assert tallies(self.played("grand schwarz", "AH KH 7H")) == [Tally((0,), 1, at_least=10)]


class TestSpades:
    HAND = ("nil", "bid 3", "bid 4", "bid 2", *plays("AH 2H 3H 4H"))

    def test_contracts_nils_and_bags_are_counted_apart(self):
        assert tallies(state_after(Spades(), *self.HAND)) == [
            Tally((2,), 0, at_least=4),
            Tally((0,), 1, at_most=0),
            Tally((0, 2), 0, "bags", at_most=9),
            Tally((1, 3), 0, at_least=5),
            Tally((1, 3), 0, "bags", at_most=9),
        ]

    def test_the_tallies_follow_the_options(self):
        found = tallies(state_after(Spades(nil_tricks="partner", bag_limit=None), *self.HAND))
        assert (found[0], found[2]) == (Tally((0, 2), 1, at_least=4), Tally((0, 2), 0, "bags"))

    def test_nils_and_the_ban_on_leading_spades_are_told(self):
        state = state_after(Spades(), *self.HAND)
        assert contract(state) == "Ann has bid nil; Spades are not broken yet"
        assert (
            contract(state_after(Spades(must_break_spades=False), *self.HAND)) == "Ann has bid nil"
        )

    def test_bags_are_a_tally_and_no_part_of_the_contract(self):
        state = Spades().new_game(seed=0, carried=SpadesFacts(bags=(2, 7))).deal()
        assert (contract(state), [tally.count for tally in tallies(state)]) == ("", [2, 7])
