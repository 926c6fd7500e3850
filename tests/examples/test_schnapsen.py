"""The example plugin follows the rules in its docstring. Seat 1 deals, and hearts are trump."""

import pytest

import trickengine
from tests.games.hands import code, legal, playable, plays, then, winners
from tests.helpers import cli
from trickengine import CardSet, Suit, bots

Schnapsen = pytest.importorskip("schnapsen").Schnapsen

PACK = [rank + suit for suit in "CDSH" for rank in "JQKTA"]


def dealt(first, second, stock, *actions, **options):
    """The stock is the turned card and then those to be drawn. The rest lie under them."""
    rest = [card for card in PACK if card not in f"{first} {second} {stock}"]
    deal = f"deal {first} / {second} / {stock} {' '.join(rest)}"
    return then(Schnapsen(**options).new_game(0, dealer=1), deal, *actions)


def usual(*actions, **options):
    return dealt("JH KS QS AC TC", "AS JS KC JC AH", "TH KH QH AD TD", *actions, **options)


def result(state):
    return state.scores, state.results[-1].outcome


class TestAnOpenStock:
    def test_the_turned_card_makes_trump_and_the_dealers_opponent_leads(self):
        state = usual()
        assert (state.trump, state.turn, state.hand_sizes) == (Suit.HEARTS, 0, (5, 5))

    def test_a_ten_beats_a_king_and_the_cards_are_counted(self):
        state = usual(*plays("TC KC"))
        assert (winners(state), state.facts.points) == ([0], (14, 0))

    def test_nobody_need_follow_suit(self):
        assert playable(usual("play TC")) == "JC KC AH JS AS"

    def test_the_winner_draws_first(self):
        state = usual(*plays("QS AS"))
        assert ("KH" in state.hand(1), "QH" in state.hand(0)) == (True, True)

    def test_the_jack_of_trumps_is_exchanged_for_the_turned_card(self):
        state = usual("exchange")
        assert (state.hand(0), state.turn) == (CardSet("TH KS QS AC TC"), 0)
        assert code(state, "exchange") == "card_not_held"

    @pytest.mark.parametrize("action", ["exchange", "close", "marry S"])
    def test_only_the_leader_does_more_than_play(self, action):
        assert code(usual("play TC"), action) == "not_on_lead"


class TestMarriages:
    def test_the_couple_is_shown_and_one_of_them_is_led(self):
        state = usual("marry S")
        assert (legal(state), state.view(1).shown[0]) == (plays("QS KS"), CardSet("QS KS"))
        assert code(state, "play AC") == code(state, "close") == "must_lead_marriage"

    def test_both_cards_must_be_held(self):
        assert code(usual(), "marry C") == "card_not_held"

    def test_it_counts_20_once_the_seat_has_a_trick(self):
        state = usual("marry S", *plays("QS AS"))
        assert state.facts.points == (0, 14)
        assert then(state, *plays("JC TC")).facts.points == (20 + 12, 14)

    def test_it_counts_40_in_trumps_and_can_end_the_hand_before_the_lead(self):
        state = dealt("KH QH AC AS JD", "TC TS JC JS QD", "JH", *plays("AC TC", "AS JS"), "marry H")
        assert (state.facts.points, state.turn) == ((21 + 13 + 40, 0), None)

    def test_late_marriages_may_be_turned_off(self):
        assert "marry S" in legal(usual("close"))
        assert code(usual("close", late_marriages=False), "marry S") == "stock_not_open"


class TestAClosedStock:
    def test_nobody_draws_exchanges_or_closes_again(self):
        state = usual("close", *plays("AC JC"))
        assert state.hand_sizes == (4, 4)
        assert code(state, "exchange") == code(state, "close") == "stock_not_open"

    def test_the_second_seat_must_follow_suit_even_to_lose(self):
        state = usual("close", "play TC")
        assert (playable(state), code(state, "play AH")) == ("JC KC", "must_follow_suit")

    def test_it_must_head_the_trick(self):
        state = usual("close", "play QS")
        assert (playable(state), code(state, "play JS")) == ("AS", "must_win_trick")

    def test_with_none_of_the_suit_it_must_trump(self):
        assert playable(dealt("AD KS QS AC TC", "AS JS KC JC AH", "TH", "close", "play AD")) == "AH"


class TestAStockThatIsUsedUp:
    def state(self):
        hands = ("JC QC KC TC AC", "JD QD KD TD AD", "JH JS QS KS TS AS QH KH TH AH")
        return dealt(*hands, *plays("JC JD", "QC QD", "KC KD", "JS QS", "TS KS"))

    def test_the_turned_card_is_drawn_last(self):
        state = self.state()
        assert (winners(state)[-1], "AH" in state.hand(1), "JH" in state.hand(0)) == (1, True, True)

    def test_the_stricter_duties_begin(self):
        assert playable(self.state().apply("play TD")) == "TH JH"

    def test_with_nobody_at_66_the_last_trick_scores_1(self):
        games = (bots.play_out(Schnapsen().new_game(s), never_closes, hands=1) for s in range(300))
        state = next(each for each in games if max(each.facts.points) < 66)
        assert (state.scores[winners(state)[-1]], sum(state.scores)) == (1, 1)
        assert len(state.tricks) == 10


def never_closes(view):
    return view.legal_actions()[0]


class TestTheScore:
    STRONG = "AH TH AC TC AS"

    def test_66_scores_3_against_a_seat_with_no_trick(self):
        state = dealt(self.STRONG, "AD TD KD TS JD", "JH", *plays("AH AD", "TH TD", "AC KD"))
        assert (state.facts.points, state.turn) == ((57, 0), 0)
        assert result(then(state, *plays("TC JD"))) == ((3, 0), "schwarz")

    def test_it_scores_2_against_a_seat_with_under_33(self):
        tricks = plays("JS TS", "AD AH", "TH TD", "AC KD", "TC JD")
        state = dealt("AH TH AC TC JS", "AD TD KD TS JD", "JH", *tricks)
        assert (state.facts.points, result(state)) == ((69, 12), ((2, 0), "schneider"))

    def test_it_scores_1_against_a_seat_with_33(self):
        tricks = plays("TS AS", "TD JS", "AD AH", "TH KD", "AC JD", "TC KC", "KH JH")
        state = dealt("AH TH AC TS JS", "AD TD KD AS JD", "JH KC TC QC KH", *tricks)
        assert (state.facts.points, result(state)) == ((69, 33), ((1, 0), "won"))

    def test_a_closer_that_fails_gives_3_to_a_seat_that_had_no_trick(self):
        tricks = plays("AC JC", "TC KC", "KS AS", "AH JH", "JS QS")
        assert result(usual("close", *tricks)) == ((0, 3), "closing_failed")

    def test_it_gives_2_to_a_seat_that_had_one(self):
        state = usual(*plays("QS AS", "JC TC"), "close")
        assert result(bots.play_out(state, never_closes, hands=1)) == ((0, 2), "closing_failed")

    def test_the_game_is_to_7(self):
        state = bots.play_out(Schnapsen().new_game(1), bots.random(1))
        assert max(state.results[-2].scores) < 7 <= max(state.scores)


def test_it_is_found_saved_and_told_with_no_code_of_its_own(tmp_path):
    state = usual("exchange", "marry S", *plays("QS AS"), "close")
    trickengine.save(state, tmp_path / "game.jsonl")
    assert trickengine.load(tmp_path / "game.jsonl") == state
    status, out, _ = cli("replay", tmp_path / "game.jsonl")
    assert status == 0
    assert "declares a marriage in spades" in out
    assert "closes the stock" in out
