"""What a plugin can do in and around the tricks, each on a few cards."""

import pickle
import random
from collections import Counter

import attrs
import pytest

from tests.games.hands import code, playable, plays, refusal, then, winners
from tests.helpers import texts
from tests.primitives.toy import PLAIN, Double, Offer, Seal, Swap, Toy, ToyFacts, dealt, throw_in
from trickengine import Card, CardSet, OptionError, Suit
from trickengine.engine import (
    Acted,
    AtOnce,
    HandOver,
    Looked,
    Pass,
    Phase,
    Refusal,
    ShowedVoid,
    Shown,
)
from trickengine.primitives import Auction, Choice, Duty, Passing, Ranking, TrickRules

JACKS = ["JC", "JS", "JH", "JD"]
GRAND = Ranking(None, highest=JACKS, as_trumps=JACKS, order="A T K Q")


class Tricks(TrickRules):
    def finish(self, table):
        return HandOver(table, table.tricks_won)


def playing(hands, *tricks, rules=Tricks, ranking=PLAIN, undealt=""):
    return then(
        dealt(hands, lambda table: rules(ranking).start(table, 0), undealt), *plays(*tricks)
    )


def samples(state, seat, count=30):
    view = state.view(seat)
    return [view.sample(random.Random(seed)) for seed in range(count)]


class TestRanking:
    def test_a_ten_may_beat_a_king(self):
        assert winners(playing("KS / TS / QS", "KS TS QS", ranking=GRAND)) == [1]

    def test_the_nine_may_be_the_best_card(self):
        assert winners(playing("AS / 9S", "AS 9S", ranking=Ranking(order="9TJQKA"))) == [1]

    def test_one_suit_may_have_an_order_of_its_own(self):
        ranking = Ranking(Suit.HEARTS, order={Suit.HEARTS: "J 9 A 10"})
        assert texts(ranking.sort(CardSet("AH 9H JH AS 9S JS"))) == [
            "JH",
            "9H",
            "AH",
            "AS",
            "JS",
            "9S",
        ]

    def test_an_order_cannot_name_a_rank_twice(self):
        with pytest.raises(ValueError, match="names a rank twice"):
            Ranking(order="A K A")

    def test_trumps_with_no_suit_follow_each_other(self):
        state = playing("JD 7C / JC AD", "JD", ranking=GRAND)
        assert (playable(state), state.trick.suit) == ("JC", None)
        assert refusal(state, "play AD")[1] == (
            "The lead calls for trumps, and you must follow suit with JC."
        )
        trick = state.apply("play JC").tricks[0]
        assert (trick.winner, trick.reason) == (1, "highest_trump")

    def test_a_trump_with_no_suit_does_not_follow_its_printed_one(self):
        state = playing("7C 7D / JC AC", "7C", ranking=GRAND)
        assert refusal(state, "play JC")[1] == "JC is a trump, and you must follow clubs with AC."

    def test_a_ranking_can_be_pickled(self):
        copy = pickle.loads(pickle.dumps(GRAND))
        cards = CardSet("JD JC KS TS AS 9S")
        assert texts(copy.sort(cards)) == ["JC", "JD", "AS", "TS", "KS", "9S"]


class TestBetweenCardsAndTricks:
    class Stock(Tricks):
        def after_trick(self, table, winner):
            return table.draw(winner, 1).draw(1 - winner, 1) if table.undealt else table

    def test_seats_draw_after_a_trick_the_winner_first(self):
        state = playing("2C / 3C", "2C 3C", rules=self.Stock, undealt="AS KS")
        assert (state.hand(0), state.hand(1), state.turn) == (CardSet("KS"), CardSet("AS"), 1)
        assert then(state, *plays("AS KS")).scores == (0, 2)

    def test_what_was_drawn_is_sampled(self):
        state = playing("2C / 3C", "2C 3C", rules=self.Stock, undealt="AS KS QS JS")
        assert {str(each.hand(1)) for each in samples(state, 0)} == {"AS", "QS", "JS"}

    def test_a_hand_may_end_in_the_middle_of_a_trick(self):
        class Sudden(Tricks):
            def after_card(self, table, seat):
                return HandOver(table, [7, 0]) if "AS" in table.played else table

        state = playing("AS 2C / 3C 4C", "AS", rules=Sudden)
        assert (state.scores, state.trick) == ((7, 0), None)

    def test_another_phase_may_interrupt_a_trick(self):
        class Pause(Phase):
            def after(self, action):
                return Paused(PLAIN).start(self.table, self.table.trick.leader)

        class Paused(Tricks):
            def after_card(self, table, seat):
                return Pause(table, seat, (Pass(),))

        state = then(playing("2C / 3C", rules=Paused), "play 2C", "pass", "play 3C")
        assert (len(state.trick.cards), state.apply("pass").scores) == (2, (0, 1))

    def test_a_second_round_of_tricks_keeps_the_first(self):
        class Twice(Tricks):
            def finish(self, table):
                if table.undealt:
                    return self.start(table.draw(0, 1).draw(1, 1), 0)
                return super().finish(table)

        state = playing("2C / 3C", "2C 3C", "AS KS", rules=Twice, undealt="AS KS")
        assert state.scores == (1, 1)
        assert [event.number for event in state.view(0).seen if event.kind == "trick_won"] == [1, 2]

    def test_a_seat_may_do_something_else_before_it_plays(self):
        class Doubling(Tricks):
            def other_actions(self, table, seat):
                return [Double()]

            def forbids(self, table, seat, action):
                return Refusal("doubled", "Once is enough.") if table.facts else None

            def after_action(self, table, seat, action):
                return table.with_facts(ToyFacts(2))

        state = playing("2C / 3C", "2C", rules=Doubling)
        assert texts(state.legal_actions()) == ["play 3C", "double"]
        state = state.apply("double")
        assert (state.turn, texts(state.legal_actions())) == (1, ["play 3C"])
        assert refusal(state, "double") == ("doubled", "Once is enough.")

    def test_the_rule_against_another_action_is_told_the_seat_and_the_action(self):
        class Offering(Tricks):
            def other_actions(self, table, seat):
                return [Offer(0), Offer(1)]

            def forbids(self, table, seat, action):
                return None if action == Offer(seat) else Refusal("no", f"{seat} cannot {action}.")

        state = playing("2C / 3C", "2C", rules=Offering)
        assert texts(state.legal_actions()) == ["play 3C", "offer 1"]
        assert refusal(state, "offer 0") == ("no", "1 cannot offer 0.")


class TestDutiesOfASeat:
    class Heading(Tricks):
        secret = False

        def seat_duties(self, table, seat):
            led = table.trick.cards[:1]
            higher = CardSet([card for card in table.rules.pack if led and card > led[0]])
            head = Duty(higher, "must_head", "Win if you can.", secret=self.secret)
            return (*super().seat_duties(table, seat), head)

    def test_a_seat_must_head_the_trick(self):
        assert code(playing("5C 2D / 3C 9C", "5C", rules=self.Heading), "play 3C") == "must_head"

    def test_by_default_they_are_those_of_the_lead_or_of_following_to_this_trick(self):
        class Numbered(Tricks):
            def seat_duties(self, table, seat):
                return super().seat_duties(table, seat)

            def lead_duties(self, number, played):
                return (Duty("2D 9C", "lead", f"Trick {number}, after {played}."),)

            def follow_duties(self, number, cards, suit):
                return (Duty("4D 3C", "follow", f"Trick {number}, {cards[0]} in {suit.plural}."),)

        state = playing("9C 2D 2H / 3C 4D 5H", "9C 3C", rules=Numbered)
        assert refusal(state, "play 2H") == ("lead", "Trick 2, after 3C 9C.")
        assert refusal(state.apply("play 2D"), "play 5H") == ("follow", "Trick 2, 2D in diamonds.")

    def test_failing_to_tells_the_table_unless_the_duty_is_secret(self):
        hands = "5C 9C / 3C 4C"
        assert ShowedVoid(1, CardSet("9C")) in playing(hands, "5C 3C", rules=self.Heading).events
        hushed = type("Hushed", (self.Heading,), {"secret": True})
        kinds = [event.kind for event in playing(hands, "5C 3C", rules=hushed).events]
        assert kinds == ["acted", "trick_won"]


class TestADummy:
    class Dummy(Tricks):
        def player_of(self, table, seat):
            return 2 if seat == 1 else seat

        def after_opening_lead(self, table):
            return table.show(1)

    HANDS = "2C 2D / 3C 3D / 4C 4D / 5C 5D"

    def test_its_cards_are_shown_after_the_lead_and_never_sampled(self):
        assert not any(playing(self.HANDS, rules=self.Dummy).shown)
        state = playing(self.HANDS, "2C", rules=self.Dummy)
        assert Shown(1, CardSet("3C 3D")) in state.events_for(None)
        assert texts(state.view(3).shown) == ["", "3C 3D", "", ""]
        assert {str(each.hand(1)) for each in samples(state, 3)} == {"3C 3D"}

    def test_another_seat_plays_them(self):
        state = playing(self.HANDS, "2C", rules=self.Dummy)
        assert state.why_not("play 3C", seat=1).code == "not_your_turn"
        assert "from seat 1" in str(state.why_not("play 4C", seat=2))
        state = state.apply("play 3C", seat=2)
        assert (state.history[-1][0], state.trick.seats) == (2, (0, 1))
        assert (state.events[0].owner, str(state.shown[1])) == (1, "3D")
        assert all(each.hand(1) == CardSet("3D") for each in samples(state, 0))


class TestSecrets:
    def test_a_hand_may_be_kept_from_its_own_seat(self):
        class Peek(Phase):
            def after(self, action):
                return Tricks(PLAIN).start(self.table.look(0), 0)

        state = dealt("2C / 3C / 4C", lambda table: Peek(table.hide_hand(0), 0, (Pass(),)))
        assert (state.view(0).hand, state.view(0).seen[0].hands) == (CardSet(), (None,) * 3)
        assert {str(each.hand(0)) for each in samples(state, 0)} == {"2C", "3C", "4C"}
        state = state.apply("pass")
        assert state.view(0).seen[0].hands == (None,) * 3
        assert (state.events_for(0)[-1], state.events_for(1)[-1]) == (
            Looked(0, CardSet("2C")),
            Looked(0, None),
        )
        assert {str(each.hand(0)) for each in samples(state, 0)} == {"2C"}

    @pytest.mark.parametrize("draws_first", [True, False])
    def test_a_discard_is_hidden_whether_it_comes_before_or_after_a_draw(self, draws_first):
        class Swapping(Phase):
            def after(self, action):
                table = self.table.draw(0, int(draws_first)).set_aside(0, action.card)
                return Tricks(PLAIN).start(table.draw(0, int(not draws_first)), 0)

        def opening(table):
            return Swapping(table, 0, tuple(Swap(card) for card in table.hand(0)))

        state = dealt("2C 3C / 4C 5C", opening, "AS KS").apply("swap 2C")
        assert state.events_for(0)[0].action == Swap(Card("2C"))
        assert state.events_for(1)[0] == Acted(0, "swap", None)
        assert len({each.hand(0) for each in samples(state, 1, 60)}) == 6

    def test_a_shown_card_is_no_longer_sure_after_a_hidden_discard(self):
        def opening(table):
            return Tricks(PLAIN).start(table.show(0, Card("2C")).set_aside(0, Card("3C")), 0)

        state = dealt("2C 3C / 4C 5C", opening)
        assert (str(state.view(0).shown[0]), str(state.view(1).shown[0])) == ("2C", "")


class Sealing(Choice):
    """Every seat makes a sealed bid, and the sum is announced."""

    name = "sealing"

    def __init__(self, table, seat, bids):
        self.bids = bids
        super().__init__(table, seat, [Seal(1), Seal(2), Seal(3)])

    def forbids(self, action):
        is_too_high = isinstance(action, Seal) and action.amount > self.turn + 1
        return (
            Refusal("too_high", "Bid {most} at most.", most=self.turn + 1) if is_too_high else None
        )

    def after(self, action):
        return sealing(self.table, {**self.bids, self.turn: action.amount})


def sealing(table, bids=()):
    phases = [Sealing(table, seat, dict(bids)) for seat in range(3) if seat not in bids]
    return AtOnce(phases) if phases else HandOver(table, [sum(bids.values())] * 3)


class TestChoosingAtOnce:
    def test_any_of_the_seats_may_act_first(self):
        state = dealt("2C / 3C / 4C", sealing)
        assert (state.turn, state.waiting_for, state.phase) == (0, (0, 1, 2), "sealing")
        assert texts(state.legal_actions()) == ["seal 1", "seal 2", "seal 3"]
        assert texts(state.view(1).legal_actions()) == ["seal 1", "seal 2"]
        state = state.apply("seal 1", seat=2)
        assert (state.last_action, state.view(None).waiting_for) == ((2, Seal(1)), (0, 1))
        assert state.why_not("seal 1", seat=2).code == "not_your_turn"

    def test_without_a_seat_an_action_is_the_first_one_s_that_may_take_it(self):
        assert dealt("2C / 3C / 4C", sealing).apply("seal 2").last_action[0] == 1

    def test_a_seat_is_refused_by_its_own_phase(self):
        error = dealt("2C / 3C / 4C", sealing).why_not("seal 3", seat=1)
        assert (error.code, str(error), error.details) == (
            "too_high",
            "Bid 2 at most.",
            {"most": 2},
        )

    def test_a_sealed_bid_is_hidden_and_sampled(self):
        state = dealt("2C / 3C / 4C", sealing).apply("seal 1", seat=2)
        assert state.events_for(0) == (Acted(2, "seal", None),)
        assert {each.last_action for each in samples(state, 0)} == {(2, Seal(n)) for n in (1, 2, 3)}

    def test_who_acted_survives_a_pickle_and_the_next_deal(self):
        state = dealt("2C / 3C / 4C", sealing)
        for seat in (2, 0, 1):
            state = state.apply("seal 1", seat=seat)
        for copy in (pickle.loads(pickle.dumps(state)), state.deal().previous):
            assert [seat for seat, _ in copy.history] == [None, 2, 0, 1]

    def test_cards_may_be_passed_in_any_order(self):
        state = dealt("2C 2D / 3C 3D", lambda table: Passing(table, 1, 1, throw_in).at_once())
        state = then(state, "give 3D", "give 2C")
        assert (state.hand(0), state.hand(1)) == (CardSet("2D 3D"), CardSet("2C 3C"))


def counting(table):
    """Each hand adds one to what is carried, and the third is won by seat 1."""
    count = (table.facts or ToyFacts()).count + 1
    return HandOver(table, [5, 0], carry=ToyFacts(count), winners=[1] * (count == 3))


class TestFromHandToHand:
    RULES = Toy(opening=counting, players=2, pack=CardSet("2C 3C"))

    def test_facts_are_carried_and_the_game_names_its_winners(self):
        state = self.RULES.new_game(0).deal().deal()
        assert (state.carried, state.is_over) == (ToyFacts(1), False)
        assert (state.deal().winners, state.deal().scores) == ((1,), (15, 0))
        assert state.deal().previous.deal().winners == (1,)

    def test_a_game_is_taken_up_with_what_was_carried(self):
        state = self.RULES.new_game(0, carried=ToyFacts(2)).deal()
        assert state.winners == samples(state, 0, 1)[0].winners == (1,)
        assert pickle.loads(pickle.dumps(state)).winners == (1,)

    def test_only_the_games_own_facts_can_be_carried(self):
        with pytest.raises(OptionError, match="carried must be of the class ToyFacts"):
            self.RULES.new_game(0, carried={"count": 2})


class TestTheDoublePack:
    def test_a_card_held_twice_is_listed_once_and_played_twice(self):
        state = playing("JH JH / 9H AH")
        assert (playable(state), len(state.hand(0))) == ("JH", 2)
        state = then(state, *plays("JH 9H", "JH AH"))
        assert (state.scores, str(state.history[0][1])) == ((1, 1), "deal JH JH / 9H AH")

    def test_the_first_of_two_equal_cards_wins(self):
        assert winners(playing("9H / JH / JH", "9H JH JH")) == [1]

    def test_a_third_copy_cannot_be_dealt(self):
        start = playing("JH JH / 9H 9H").previous
        assert refusal(start, "deal JH JH / JH 9H") == ("invalid_deal", "JH is dealt three times.")

    def test_a_seed_deals_every_copy(self):
        deal = playing("JH JH 9C / 9H 9H 9C").previous.legal_actions()[0]
        assert str(deal.hands[0] + deal.hands[1]) == "9C 9C 9H 9H JH JH"

    def test_the_copies_fall_as_in_a_shuffle(self):
        """Of the six ways to share JH JH 9H 9H, four give a seat one of each."""
        state = playing("AS KS / JH JH / 9H 9H")
        counts = Counter(str(each.hand(1)) for each in samples(state, 0, 600))
        assert set(counts) == {"9H 9H", "9H JH", "JH JH"}
        assert 360 < counts["9H JH"] < 440

    def test_a_void_rules_out_both_copies(self):
        state = playing("AH AS / 9C 9S / JH JH", "AH 9C")
        assert {str(each.hand(2)) for each in samples(state, 0)} == {"JH JH"}


def test_an_auction_passes_over_a_seat_that_sits_out():
    class Bidding(Auction):
        def won(self, table, seat, bid):
            return throw_in(table)

    state = dealt("2C / 3C / 4C", lambda table: Bidding(table.sit_out(1), 0, (Offer(1),)))
    assert state.apply("offer 1").turn == 2
    assert then(state, "offer 1", "pass").phase == "dealing"


def test_a_hook_that_is_set_on_an_instance_is_obeyed():
    tricks = Tricks(PLAIN)
    tricks.winner = lambda number, cards, suit: 0
    state = then(dealt("2C / 3C", lambda table: tricks.start(table, 0)), *plays("2C 3C"))
    assert (state.scores, state.tricks[0].reason) == ((1, 0), "special_rule")


def test_sides_must_fit_the_number_of_players():
    from trickengine.games.euchre import Euchre

    three = attrs.frozen(type("Three", (Euchre,), {"players": 3}), kw_only=True)
    with pytest.raises(TypeError, match="has 3 players, so its sides must name each"):
        three().new_game()
