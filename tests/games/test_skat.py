"""The rules of Skat. Seat 2 deals, so seat 0 is forehand and seat 1 middlehand."""

import random

import attrs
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
from tests.helpers import texts
from trickengine import CardSet, NotationError, OptionError, get_game
from trickengine.analysis import solve
from trickengine.engine import Award, Claim, Misdeal
from trickengine.games.skat import AuctionWon, Declare, Skat, SkatFacts, SkatTricks
from trickengine.primitives import Duty
from trickengine.testing import state_after

FOREHAND_AT_18 = ["pass", "pass", "bid 18"]
DEAL = (
    "deal JC JS AC TC KC 9C AS TS 7H 7D / JH QC 8C KS QS AH TH 8H AD 8D"
    " / JD 7C 9S 8S KH QH 9H KD QD 9D / 7S TD"
)


def dealt(*actions, **options):
    return state_after(Skat(**options), DEAL, *actions)


def declared(game, *actions, **cards):
    """Forehand plays a hand game, on a deal that fits the actions."""
    return state_after(Skat(), *FOREHAND_AT_18, f"declare {game}", *actions, **cards)


def bid_to(value):
    return [f"bid {value}", "hold", "pass", "pass"]


def after_tricks(game, tricks, *, rest, skat="7S 8S", **cards):
    """The result when these tricks are played, and the seat ``rest`` takes all the others."""
    state = declared(game, *plays(*tricks), undealt=skat, **cards)
    return state.apply(Claim(rest)).results[-1]


class TestDeal:
    def test_it_is_registered(self):
        assert get_game("skat") is Skat

    def test_each_seat_gets_ten_of_the_32_cards_and_two_are_the_skat(self):
        deal = Skat().new_game(seed=1).deal().history[0][1]
        assert [len(cards) for cards in (*deal.hands, deal.undealt)] == [10, 10, 10, 2]
        assert Skat().pack == CardSet([rank + suit for rank in "789TJQKA" for suit in "CSHD"])

    def test_the_deal_passes_left_also_after_a_hand_that_is_thrown_in(self):
        assert dealt("pass", "pass", "pass").deal().dealer == 0
        assert played_out(dealt(*FOREHAND_AT_18, "declare C")).deal().dealer == 0


class TestAuction:
    def test_middlehand_bids_and_forehand_answers(self):
        state = dealt("bid 18", "hold", "bid 20")
        assert (actors(state), state.turn, legal(state)) == ([1, 0, 1], 0, ["pass", "hold"])

    @pytest.mark.parametrize(
        ("first_duel", "left"),
        [(["pass"], 0), (["bid 18", "pass"], 1), (["bid 18", "hold", "pass"], 0)],
    )
    def test_rearhand_bids_to_whoever_is_left(self, first_duel, left):
        assert actors(dealt(*first_duel, "bid 20", "hold"))[-2:] == [2, left]

    def test_a_bid_is_a_game_value(self):
        bids = [int(text[4:]) for text in legal(dealt())[1:]]
        assert bids[:16] == [18, 20, 22, 23, 24, 27, 30, 33, 35, 36, 40, 44, 45, 46, 48, 50]
        assert (len(bids), bids[-4:]) == (63, [204, 216, 240, 264])
        assert refusal(dealt(), "bid 19") == ("no_such_value", "No game is worth 19.")

    def test_a_bid_may_jump_and_must_be_higher_also_in_the_second_duel(self):
        state = dealt("bid 48", "pass")
        assert legal(state)[:2] == ["pass", "bid 50"]
        assert refusal(state, "bid 48") == ("bid_too_low", "Your bid must beat 48.")

    def test_the_seat_that_answers_cannot_raise_and_the_one_that_bids_cannot_hold(self):
        assert code(dealt("bid 18"), "bid 20") == code(dealt(), "hold") == "wrong_phase"

    def test_after_two_passes_forehand_may_only_bid_18(self):
        state = dealt("pass", "pass")
        assert (state.turn, legal(state)) == (0, ["pass", "bid 18"])
        assert code(state, "bid 20") == "only_lowest_bid"
        facts = state.apply("bid 18").facts
        assert (facts.bid, facts.bidder, facts.declarer) == (18, 0, 0)

    def test_three_passes_throw_the_hand_in(self):
        state = dealt("pass", "pass", "pass", hands=1)
        assert (state.results[-1].thrown_in, state.hands_scored, state.is_over) == (True, 0, False)

    def test_whoever_is_left_plays_alone(self):
        state = dealt("bid 18", "pass", "bid 20", "hold", "pass")
        assert (state.turn, state.facts.bid, state.sides) == (1, 20, ((1,), (0, 2)))
        assert AuctionWon(1, 20) in state.view(None).seen


class TestDeclaring:
    def test_the_declarer_takes_the_skat_discards_two_and_then_declares(self):
        state = dealt(*FOREHAND_AT_18, "pickup")
        assert len(state.hand(0)) == 12 and state.hand(0) >= "7S TD"
        assert code(then(state, "discard TD"), "declare C") == "wrong_phase"
        state = then(state, "discard TD", "discard 7H")
        games = ["D", "H", "S", "C", "grand", "null", "null ouvert"]
        assert legal(state) == [f"declare {game}" for game in games]
        assert code(state, "pickup") == "skat_is_taken"

    @pytest.mark.parametrize("word", ["schneider", "schwarz", "ouvert"])
    def test_only_a_hand_game_can_be_announced(self, word):
        state = dealt(*FOREHAND_AT_18)
        assert state.apply(f"declare grand {word}").facts.contract == Declare("grand", word)
        state = then(state, "pickup", "discard TD", "discard 7H")
        assert code(state, f"declare grand {word}") == "not_a_hand_game"

    def test_a_null_has_no_schneider(self):
        assert code(dealt(*FOREHAND_AT_18), "declare null schneider") == "not_in_null"

    @pytest.mark.parametrize(
        ("bid", "hand", "after_pickup"),
        [(23, 2, 2), (24, 2, 1), (35, 2, 1), (36, 1, 1), (46, 1, 1), (48, 1, 0), (60, 0, 0)],
    )
    def test_a_null_must_reach_the_bid(self, bid, hand, after_pickup):
        state = dealt(*bid_to(bid))
        later = then(state, "pickup", "discard TD", "discard 7H")
        nulls = [sum("null" in text for text in legal(each)) for each in (state, later)]
        assert nulls == [hand, after_pickup]
        assert bid == 23 or code(later, "declare null") == "null_below_bid"

    @pytest.mark.parametrize("text", ["declare c", "declare clubs", "DECLARE ♣"])
    def test_a_suit_is_a_letter_a_name_or_a_symbol(self, text):
        assert str(Skat().parse_action(text)) == "declare C"

    @pytest.mark.parametrize("text", ["declare", "declare NT", "declare C schneider schwarz"])
    def test_a_declaration_is_a_game_and_at_most_one_word(self, text):
        with pytest.raises(NotationError, match="must be followed by C, S, H, D, grand or null"):
            Skat().parse_action(text)


class TestPlay:
    def test_forehand_leads_whoever_declares(self):
        assert dealt("pass", "bid 18", "pass", "declare H").turn == 0

    @pytest.mark.parametrize(
        ("game", "trick", "winner"),
        [
            ("H", "JS JC JH", 1),
            ("H", "JD JH JS", 2),
            ("H", "AH JD TH", 1),
            ("H", "KH QH TH", 2),
            ("H", "AS 7H TS", 1),
            ("H", "KS TS AC", 1),
            ("grand", "AH JD TH", 1),
            ("grand", "7H AC AS", 0),
            ("grand", "JD AD JH", 2),
            ("null", "TH JH 9H", 1),
            ("null", "JC QC JS", 1),
            ("null", "7D JC AH", 0),
        ],
    )
    def test_how_the_cards_rank(self, game, trick, winner):
        assert winners(declared(game, *plays(trick))) == [winner]

    @pytest.mark.parametrize(
        ("game", "lead", "answers"),
        [
            ("C", "JS", "8C QC JH"),
            ("C", "7H", "8H TH AH"),
            ("grand", "JC", "JH"),
            ("grand", "AC", "8C QC"),
            ("null", "JC", "8C QC"),
            ("null", "7H", "8H TH JH AH"),
        ],
    )
    def test_outside_null_a_jack_follows_only_trumps(self, game, lead, answers):
        assert playable(dealt(*FOREHAND_AT_18, f"declare {game}", f"play {lead}")) == answers

    def test_a_revoke_is_explained(self):
        assert refusal(dealt(*FOREHAND_AT_18, "declare C", "play 7H"), "play JH") == (
            "must_follow_suit",
            "Clubs are trump, so JH is a club, and you must follow hearts with 8H, TH or AH.",
        )

    def test_a_hand_is_sorted_as_for_a_grand_and_then_by_the_contract(self):
        def held(*actions):
            return " ".join(texts(dealt(*FOREHAND_AT_18, *actions).view(0).sorted_hand()))

        assert held() == "JC JS AS TS 7H AC TC KC 9C 7D"
        assert held("declare C") == "JC JS AC TC KC 9C 7D AS TS 7H"
        assert held("declare null") == "AS JS TS 7H AC KC JC TC 9C 7D"

    def test_a_null_ends_when_the_declarer_takes_a_trick(self):
        state = dealt(*FOREHAND_AT_18, "declare null", *plays("7H 8H 9H", "7C AC 8C"))
        assert (state.phase, state.scores) == ("dealing", (-70, 0, 0))

    @pytest.mark.parametrize(("word", "level"), [("schwarz", 8), ("ouvert", 9)])
    def test_schwarz_announced_ends_when_a_defender_takes_a_trick(self, word, level):
        state = dealt(*FOREHAND_AT_18, f"declare C {word}", *plays("AS QS 8S", "7H 8H 9H"))
        assert (state.phase, state.scores) == ("dealing", (-2 * 12 * level, 0, 0))

    def test_schneider_announced_is_played_to_the_end(self):
        state = played_out(dealt(*FOREHAND_AT_18, "declare C schneider", *plays("7H AH KH")))
        assert len(state.tricks) == 10

    def test_a_house_rule_is_a_short_subclass(self):
        class TrumpsFirst(SkatTricks):
            def lead_duties(self, number, played):
                return (Duty(self.ranking.trumps, "lead_trumps", "Trumps are led first"),)

        @attrs.frozen(kw_only=True)
        class Ours(Skat):
            trick_rules = TrumpsFirst

        assert playable(state_after(Ours(), DEAL, *FOREHAND_AT_18, "declare grand")) == "JC JS"

    def test_the_solver_counts_card_points_with_the_skat(self):
        # Forehand wins the first seven tricks, and then has only jacks and the ace of diamonds.
        tricks = [
            "AC 7C 8C",
            "TC 9C QC",
            "AS 7S 8S",
            "TS 9S QS",
            "AH 7H 8H",
            "TH 9H QH",
            "JC JD 7D",
        ]
        state = declared("grand", *plays(*tricks), hands={0: "JS JH AD"}, undealt="KC TD")
        assert set(solve(state).values()) == {120}


class TestScoring:
    @pytest.mark.parametrize(
        ("game", "base"), [("D", 9), ("H", 10), ("S", 11), ("C", 12), ("grand", 24)]
    )
    def test_the_base_values(self, game, base):
        state = dealt(*FOREHAND_AT_18, "pickup", "discard TD", "discard 7H", f"declare {game}")
        # With two, game, schneider and schwarz.
        assert state.apply(Claim(0)).scores == (5 * base, 0, 0)

    @pytest.mark.parametrize(
        ("game", "held", "skat", "lacking", "run"),
        [
            ("H", "JC JH", "7S 8S", "JS", 1),
            ("H", "JC JH", "JS 8S", "JD", 3),
            ("H", "JC JS JH JD AH TH", "7S 8S", "KH", 6),
            ("H", "JC JS JH JD AH TH KH QH 9H 8H", "7H 8S", "", 11),
            ("H", "JD", "7S 8S", "JC JS JH", -3),
            ("H", "JD", "JS 8S", "JC JH", -1),
            ("H", "", "7S 8S", "JC JS JH JD AH TH KH QH 9H 8H 7H", -11),
            ("grand", "JC JS JH JD AC", "7S 8S", "", 4),
            ("grand", "", "7S 8S", "JC JS JH JD AC", -4),
        ],
    )
    def test_matadors_are_counted_in_all_twelve_cards(self, game, held, skat, lacking, run):
        result = after_tricks(game, [], rest=0, skat=skat, hands={0: held}, lacks={0: lacking})
        assert result.facts.matadors == run
        assert result.points[0] == (abs(run) + 4) * (10 if game == "H" else 24)

    @pytest.mark.parametrize(
        ("game", "tricks", "points", "score"),
        [
            ("S", ["TH AH KH", "AD TD KD", "TC 7C 9C"], 60, -66),
            ("S", ["TH AH KH", "AD TD QD", "TC 7C 9C"], 61, 33),
            ("S", ["TH AH QH", "KD 7D QD"], 89, 33),
            ("S", ["TH AH QH", "QD 7D 8D", "QC 7C 8C"], 90, 44),
            ("S", ["7H 9H 8H"], 120, 44),
            ("S schneider", ["TH AH QH", "KD 7D QD"], 89, -110),
            ("S schneider", ["TH AH QH", "QD 7D 8D", "QC 7C 8C"], 90, 55),
            ("S schneider", [], 120, 66),
            ("S schwarz", [], 120, 77),
            ("S ouvert", [], 120, 88),
        ],
    )
    def test_61_wins_90_is_schneider_and_every_trick_is_schwarz(self, game, tricks, points, score):
        result = after_tricks(game, tricks, rest=0, hands={0: "JC"}, lacks={0: "JS"})
        assert (result.facts.card_points, result.points) == (points, (score, 0, 0))
        assert result.outcome == ("won" if score > 0 else "lost")

    @pytest.mark.parametrize(
        ("tricks", "points", "level"),
        [
            (["AH TH QH", "KD QD 7D"], 31, 3),
            (["AH TH QH", "QD 8D 7D", "QC 8C 7C"], 30, 4),
            ([], 0, 5),
        ],
    )
    def test_the_declarer_too_can_be_schneider_and_schwarz(self, tricks, points, level):
        result = after_tricks("S", tricks, rest=1, hands={0: "JC"}, lacks={0: "JS"})
        assert (result.facts.card_points, result.points[0]) == (points, -2 * 11 * level)

    def test_the_skat_counts_for_the_declarer_taken_or_not(self):
        hand = dealt(*FOREHAND_AT_18, "declare C")
        taken = dealt(*FOREHAND_AT_18, "pickup", "discard AS", "discard KC", "declare C")
        assert [s.apply(Claim(1)).facts.card_points for s in (hand, taken)] == [10, 15]

    @pytest.mark.parametrize(
        ("word", "hand", "value"),
        [("", False, 23), ("", True, 35), ("ouvert", False, 46), ("ouvert", True, 59)],
    )
    def test_a_null_has_a_fixed_value(self, word, hand, value):
        exchange = [] if hand else ["pickup", "discard AS", "discard AC"]
        state = dealt(*FOREHAND_AT_18, *exchange, f"declare null {word}")
        assert [state.apply(Claim(seat)).scores[0] for seat in (1, 0)] == [value, -2 * value]
        assert [state.apply(Claim(seat)).results[-1].outcome for seat in (1, 0)] == ["won", "lost"]

    @pytest.mark.parametrize(
        ("bid", "outcome", "score"), [(72, "won", 72), (77, "overbid", -168), (84, "overbid", -168)]
    )
    def test_an_overbid_game_is_lost_at_the_next_multiple_of_its_base(self, bid, outcome, score):
        result = dealt(*bid_to(bid), "declare C").apply(Claim(0)).results[-1]
        assert (result.outcome, result.points) == (outcome, (score, 0, 0))

    def test_seeger_fabian_adds_50_and_pays_the_defenders_40(self):
        state = dealt(*FOREHAND_AT_18, "declare null", scoring="seeger_fabian")
        assert state.apply(Claim(1)).scores == (85, 0, 0)
        assert state.apply(Claim(0)).scores == (-120, 40, 40)

    def test_the_game_ends_after_its_hands_or_when_the_table_ends_it(self):
        actions = [*FOREHAND_AT_18, "declare C"]
        assert dealt(*actions, hands=1).apply(Claim(0)).winners == (0,)
        assert dealt(*actions).apply(Claim(1)).apply("end").winners == (1, 2)

    def test_the_result_is_put_in_words(self):
        def told(game):
            result = dealt(*FOREHAND_AT_18, f"declare {game}").apply(Claim(0)).results[-1]
            return result.facts.describe_result("ABC", result.tricks_won)

        assert told("C") == (
            "A took 120 card points. With 2, game 3, hand 4, schneider 5, schwarz 6, × 12 = 72."
        )
        assert told("null") == "A took a trick in a null worth 35."


class TestASeries:
    @staticmethod
    def passed_in(state):
        return then(state.deal(), "pass", "pass", "pass")

    @staticmethod
    def won(state):
        state = then(state.deal(), "pass", "pass", "bid 18", "declare grand")
        return state.apply(Claim(state.facts.declarer))

    def test_hands_that_are_passed_in_count_as_deals(self):
        state = self.won(self.passed_in(Skat(deals=3).new_game(seed=1, dealer=2)))
        assert (state.is_over, state.facts.passed_in) == (False, 1)
        assert code(state, "end") is not None
        for last in (self.passed_in, self.won):
            assert last(state).is_over
        assert (self.passed_in(state).hands_scored, self.passed_in(state).winners) == (1, (1,))

    def test_a_series_needs_no_hand_to_be_passed_in_or_to_be_played(self):
        start = Skat(deals=2).new_game(seed=1)
        assert self.won(self.won(start)).is_over
        assert self.passed_in(self.passed_in(start)).winners == (0, 1, 2)

    def test_the_limit_that_is_reached_first_ends_it(self):
        state = self.passed_in(Skat(hands=1, deals=3).new_game(seed=1))
        assert not state.is_over
        assert self.won(state).is_over

    def test_an_awarded_hand_counts_and_a_misdeal_does_not(self):
        last = self.passed_in(Skat(deals=2).new_game(seed=1)).deal()
        assert last.apply(Award((48, 0, 0))).is_over
        assert not last.apply(Misdeal()).is_over

    def test_it_is_taken_up_midway(self):
        rules = Skat(deals=36)
        state = rules.new_game(1, hands_scored=33, carried=SkatFacts(passed_in=2))
        assert self.won(state).is_over
        for passed_in in (3, -1, "2"):
            with pytest.raises(OptionError):
                rules.new_game(1, hands_scored=33, carried=SkatFacts(passed_in=passed_in))


class TestSecrets:
    def test_nobody_sees_the_skat_of_a_hand_game(self):
        state = dealt(*FOREHAND_AT_18, "declare C ouvert", "play JC")
        assert seats_that_know(state, "TD") == []
        assert (state.facts.card_points, state.facts.matadors, state.facts.value) == (None,) * 3

    def test_only_the_declarer_sees_the_skat_and_the_discards(self):
        state = dealt(*FOREHAND_AT_18, "pickup", "discard TD", "discard AS", "declare null ouvert")
        assert seats_that_know(state, "TD") == seats_that_know(state, "AS") == [0]

    @pytest.mark.parametrize("game", ["null ouvert", "grand ouvert"])
    def test_an_ouvert_is_shown_before_the_lead_and_never_sampled(self, game):
        state = dealt("bid 18", "pass", "pass", f"declare {game}")
        assert state.view(None).shown == (CardSet(), state.hand(1), CardSet())
        samples = [state.view(0).sample(random.Random(seed)) for seed in range(8)]
        assert {sample.hand(1) for sample in samples} == {state.hand(1)}
        assert len({sample.history[0][1].undealt for sample in samples}) > 4

    def test_any_other_game_shows_no_card(self):
        assert not any(dealt(*FOREHAND_AT_18, "declare C schwarz").view(1).shown)

    def test_a_sample_of_a_game_that_ended_early_has_its_score(self):
        state = dealt(*FOREHAND_AT_18, "declare C schwarz", *plays("7H 8H 9H"))
        samples = [state.view(2).sample(random.Random(seed)) for seed in range(8)]
        assert {sample.scores for sample in samples} == {state.scores}
