import pytest

from tests.games.hands import code, playable, plays, refusal, then, winners
from tests.primitives.toy import PLAIN, dealt, table_of
from trickengine import Card, CardSet, Suit
from trickengine.cards import JOKER, pack
from trickengine.engine import HandOver, SatOut, ShowedVoid, Trick
from trickengine.primitives import Duty, Ranking, TrickRules

HANDS = "2C AC 2D / 3C 3D 3H / KC 4H 4S"
ALL_PLAYED = plays("2C 3C KC", "4H 2D 3H", "4S AC 3D")


class Tallied(TrickRules):
    """Each seat scores its tally."""

    def finish(self, table):
        return HandOver(table, [self.tally(table, (seat,)) for seat in range(table.players)])


def playing(*tricks, rules=Tallied, hands=HANDS, leader=0, ranking=PLAIN, exempt=None, **start):
    opening = rules(ranking, exempt=exempt and CardSet(exempt))
    state = dealt(hands, lambda table: opening.start(table, leader, **start))
    return then(state, *plays(*tricks))


def bound_by(*duties):
    """Rules under which these duties bind a follower, in place of following suit."""

    class Bound(Tallied):
        def follow_duties(self, number, cards, suit):
            return duties

    return Bound


def voids(state):
    return [event for event in state.events_for(None) if isinstance(event, ShowedVoid)]


class TestRulesGivenAsData:
    NO_FOURS = Duty(pack() - "4H 4S", "no_fours", "No four may go on the first trick.")

    class Aces(Tallied):
        def card_worth(self, table, card):
            return int(card == Card("AC"))

    def start(self, rules, leader=0):
        return dealt(HANDS, lambda table: rules.start(table, leader))

    def test_a_duty_of_the_first_trick_binds_its_leader_and_those_who_follow(self):
        rules = Tallied(PLAIN, first_trick=[self.NO_FOURS])
        assert playable(self.start(rules, leader=2)) == "KC"
        state = then(self.start(rules), *plays("2D 3D"))
        assert (playable(state), code(state, "play 4H")) == ("KC", "no_fours")

    def test_it_binds_nobody_later(self):
        state = self.start(Tallied(PLAIN, first_trick=[self.NO_FOURS]))
        assert playable(then(state, *plays("2C 3C KC"))) == "4H 4S"
        assert playable(then(state, *plays("AC 3C KC", "2D 3D"))) == "4H 4S"

    def test_play_stops_after_the_trick_with_the_last_card_that_counts(self):
        state = self.start(self.Aces(PLAIN, stop_when_decided=True))
        assert then(state, *plays("2C 3C KC")).turn == 2
        assert then(state, *plays("AC 3C")).turn == 2
        assert then(state, *plays("AC 3C KC")).scores == (1, 0, 0)

    def test_an_instance_with_no_such_rule_plays_on(self):
        self.start(self.Aces(PLAIN, stop_when_decided=True))
        assert then(self.start(self.Aces(PLAIN)), *plays("AC 3C KC")).turn == 0


class TestLookingBack:
    def test_the_history_has_each_card_with_the_seat_that_chose_it(self):
        class ForAnother(Tallied):
            def player_of(self, table, seat):
                return 0 if seat == 1 else seat

        state = playing("2C 3C KC", "4H 2D", rules=ForAnother)
        told = [(seat, str(action.card)) for seat, action in state.history[1:]]
        assert told == [(0, "2C"), (0, "3C"), (2, "KC"), (2, "4H"), (0, "2D")]

    def test_the_state_before_a_card_has_the_trick_without_it(self):
        state = playing("2C 3C KC").previous
        assert (state.turn, state.trick.cards) == (2, (Card("2C"), Card("3C")))
        assert (state.previous.turn, state.previous.trick.cards) == (1, (Card("2C"),))

    def test_the_history_keeps_the_suit_that_a_joker_named(self):
        state = then(playing(hands="JK 2C / 3C 3D / 4C 4D"), "play JK D", "play 3D", "play 4D")
        assert str(state.history[1][1]) == "play JK D"


class TestPlainTricks:
    def test_the_leader_may_play_any_card(self):
        state = playing(leader=1)
        assert (state.turn, playable(state)) == (1, "3C 3D 3H")
        assert state.trick == Trick(1, (), (), None, None)

    def test_a_seat_follows_suit_or_else_plays_anything(self):
        assert playable(playing("2D")) == "3D"
        assert playable(playing("2D 3D")) == "KC 4H 4S"

    def test_a_trick_under_way_has_a_winner_so_far(self):
        cards = (Card("3C"), Card("KC"))
        assert playing("3C KC", leader=1).trick == Trick(1, cards, (1, 2), Suit.CLUBS, 2)

    def test_a_finished_trick_keeps_its_suit(self):
        cards = (Card("2D"), Card("3D"), Card("4S"))
        assert playing("2D 3D 4S").tricks == (Trick(0, cards, (0, 1, 2), Suit.DIAMONDS, 1),)

    def test_the_winner_leads_until_the_hands_are_empty(self):
        state = then(playing(), *ALL_PLAYED)
        assert [trick.seats for trick in state.tricks] == [(0, 1, 2), (2, 0, 1), (2, 0, 1)]
        assert (state.trick, state.scores) == (None, (0, 0, 3))

    def test_the_ranking_picks_the_winner(self):
        assert winners(playing("2D 3D 4S", ranking=Ranking(Suit.SPADES))) == [2]

    def test_a_seat_that_sits_out_is_skipped(self):
        state = dealt(HANDS, lambda table: Tallied(PLAIN).start(table.sit_out(1), 0))
        assert then(state, *plays("2C KC")).tricks[0].seats == (0, 2)

    def test_a_seat_that_sits_out_cannot_lead(self):
        with pytest.raises(ValueError, match=r"^Seat 1 sits out, so it cannot lead\.$"):
            Tallied(PLAIN).start(table_of(3).sit_out(1), 1)

    def test_a_game_must_say_what_follows_the_last_trick(self):
        with pytest.raises(NotImplementedError, match=r"^TrickRules must define finish\.$"):
            playing("2C 3C", rules=TrickRules, hands="2C / 3C")

    def test_a_card_that_was_played_is_no_longer_held(self):
        assert refusal(playing("AC 3C KC"), "play AC") == ("card_not_held", "You do not hold AC.")

    def test_only_a_play_fits_this_phase(self):
        assert code(playing(), "discard 2C") == "wrong_phase"


class TestFollowingSuit:
    def test_a_revoke_is_told_what_to_play(self):
        assert refusal(playing("KC", leader=2), "play 2D") == (
            "must_follow_suit",
            "The lead calls for clubs, and you must follow suit with 2C or AC.",
        )

    @pytest.mark.parametrize(
        ("lead", "card", "sentence"),
        [
            ("4H", "AC", "Hearts are trump, so 2C is a heart, and you must follow suit with it."),
            ("KC", "2C", "Hearts are trump, so 2C is a heart, and you must follow clubs with AC."),
            ("KC", "2D", "The lead calls for clubs, and you must follow suit with AC."),
        ],
    )
    def test_a_card_that_has_changed_suit_is_explained(self, lead, card, sentence):
        ranking = Ranking(Suit.HEARTS, as_trumps=[Card("2C")])
        assert refusal(playing(lead, leader=2, ranking=ranking), f"play {card}")[1] == sentence

    def test_its_title_is_added(self):
        two = Card("2C")
        ranking = Ranking(Suit.HEARTS, as_trumps=[two], titles={two: "the deuce"})
        sentence = refusal(playing("4H", leader=2, ranking=ranking), "play AC")[1]
        assert sentence.endswith("with it. 2C is the deuce.")

    def test_an_exempt_card_may_be_played_whatever_was_led(self):
        assert playable(playing("2C", exempt="3H")) == "3C 3H"

    def test_not_following_shows_everybody_which_cards_the_seat_lacks(self):
        assert voids(playing("3H 4H AC", leader=1, hands="2C AC / 3H 5H / 4H 6H")) == [
            ShowedVoid(0, CardSet("5H 6H"))
        ]

    def test_following_and_exempt_cards_show_nothing(self):
        assert voids(playing("2C 3C")) == voids(playing("2C 3H", exempt="3H")) == []

    def test_nothing_is_shown_once_the_whole_suit_has_been_played(self):
        assert voids(playing("2D 3D 4S")) == []


class TestDuties:
    RED = Duty(CardSet("2D 3D 3H 4H"), "play_red", "Play a red card.")
    NO_HEART = Duty(pack() - "3H 4H", "no_heart", "Keep your hearts.")

    def test_duties_apply_in_order_each_to_what_the_one_before_has_left(self):
        rules = bound_by(self.RED, self.NO_HEART)
        assert playable(playing("2C", rules=rules)) == "3D"
        assert playable(playing("2C 3D", rules=rules)) == "4H"
        assert playable(playing("2C 3D", rules=bound_by(self.NO_HEART, self.RED))) == "KC 4S"

    def test_the_first_duty_that_forbids_a_card_gives_the_error(self):
        state = playing("2C", rules=bound_by(self.RED, self.NO_HEART))
        assert refusal(state, "play 3C") == ("play_red", "Play a red card.")
        assert refusal(state, "play 3H") == ("no_heart", "Keep your hearts.")

    def test_a_duty_that_cannot_be_met_shows_only_what_the_earlier_ones_had_left(self):
        state = playing("2C 3D 4H", rules=bound_by(self.RED, self.NO_HEART))
        assert voids(state) == [ShowedVoid(2, CardSet("2D"))]

    def test_a_duty_to_play_one_card_shows_the_lack_of_that_card(self):
        rules = bound_by(Duty(CardSet("2C"), "wanted", "Play it."))
        assert voids(playing("AC 3C", rules=rules)) == [ShowedVoid(1, CardSet("2C"))]

    def test_each_duty_that_cannot_be_met_adds_to_what_is_shown(self):
        duties = [Duty(CardSet(card), "wanted", "Play it.") for card in ("AC", "4S")]
        assert voids(playing("2C 3C", rules=bound_by(*duties))) == [ShowedVoid(1, CardSet("AC 4S"))]

    def test_an_exempt_card_does_not_meet_a_duty_that_nothing_else_meets(self):
        duty = Duty(CardSet("4S"), "wanted", "Play it.", exempt=CardSet("3H"))
        assert playable(playing("2C", rules=bound_by(duty))) == "3C 3D 3H"


class TestJokerLead:
    HANDS = "2C JK / 3C 3D"

    def test_a_joker_with_no_suit_is_led_by_naming_one(self):
        state = playing(hands=self.HANDS)
        assert playable(state) == "2C JK C JK D JK H JK S"
        assert playable(state.apply("play JK D")) == "3D"
        assert code(state, "play JK") == "must_name_suit"

    def test_it_is_still_so_as_the_last_card(self):
        assert playable(playing(hands="JK / 3C")) == "JK C JK D JK H JK S"

    def test_no_other_card_names_a_suit(self):
        assert code(playing(hands=self.HANDS), "play 2C D") == "cannot_name_suit"

    def test_a_joker_that_is_a_trump_names_none(self):
        ranking = Ranking(Suit.DIAMONDS, as_trumps=[JOKER])
        assert playable(playing("JK", hands=self.HANDS, ranking=ranking)) == "3D"


class TestHooks:
    def test_each_hook_is_told_the_tricks_number_from_1_and_its_cards(self):
        calls = set()

        class Watched(Tallied):
            def lead_duties(self, number, played):
                calls.add(f"lead {number} after [{played}]")
                return super().lead_duties(number, played)

            def follow_duties(self, number, cards, suit):
                calls.add(f"follow {number} [{CardSet(cards)}] in {suit}")
                return super().follow_duties(number, cards, suit)

            def winner(self, number, cards, suit):
                calls.add(f"winner {number} [{CardSet(cards)}] in {suit}")
                return super().winner(number, cards, suit)

        state = playing(rules=Watched, hands="2C 2D / 3C 3D")
        for action in plays("2C 3C", "3D 2D"):
            assert (state.trick.leader, code(state, "play AS")) == (
                state.step // 3,
                "card_not_held",
            )
            assert code(state, f"{action} H") == "cannot_name_suit"
            state = state.apply(action)
        assert calls == {
            "lead 1 after []",
            "follow 1 [2C] in C",
            "winner 1 [2C] in C",
            "winner 1 [2C 3C] in C",
            "lead 2 after [2C 3C]",
            "follow 2 [3D] in D",
            "winner 2 [3D] in D",
            "winner 2 [2D 3D] in D",
        }

    def test_a_tally_is_the_head_start_and_the_worth_of_each_trick(self):
        class Valued(Tallied):
            def worth(self, table, number, cards):
                return 10 * number + (Card("AC") in cards) * table.players

            def head_start(self, table, side):
                return 100 * side[0] * table.players

        state = playing("AC 3C KC", "2D 3D 4S", "3H 4H 2C", rules=Valued)
        assert state.scores == (13, 320, 630)

    def test_playing_the_watched_card_calls_the_hook_with_the_table_as_it_stands(self):
        class Watching(Tallied):
            def card_appeared(self, table, seat):
                assert (table.played, table.tricks_won) == (CardSet("2C 3C KC 4H 2D"), (0, 0, 1))
                return table.announce(SatOut(seat))

        state = playing("2C 3C KC", "4H 2D", rules=Watching, watch=Card("2D"))
        assert SatOut(0) in state.events
        assert then(state, *ALL_PLAYED[5:]).view(None).seen.count(SatOut(0)) == 1
        assert SatOut(0) not in then(playing(rules=Watching), *ALL_PLAYED).view(None).seen

    def test_by_default_a_watched_card_changes_nothing(self):
        assert then(playing(watch=Card("2D")), *ALL_PLAYED).scores == (0, 0, 3)


def test_a_game_may_change_only_the_suit_that_a_lead_calls_for():
    class AlwaysHearts(Tallied):
        def suit_led(self, card):
            return Suit.HEARTS

    assert playable(playing("2C", rules=AlwaysHearts)) == "3H"
