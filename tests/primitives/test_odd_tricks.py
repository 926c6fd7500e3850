"""Duties that turn on the trick, face-down cards, winnings, leads of no suit, and uneven hands."""

import json
import pickle
from random import Random

import pytest

from tests.games.hands import code, legal, playable, plays, refusal, then
from tests.primitives.toy import dealt, table_of
from tests.testing import odd_tricks as odd
from trickengine import Card, CardSet, IllegalActionError, Suit, View, bots, render
from trickengine.analysis import solve
from trickengine.cards import JOKER
from trickengine.engine import Claim, Pile
from trickengine.fitting.fits import fit
from trickengine.fitting.script import Cue
from trickengine.primitives import Duty, Ranking
from trickengine.testing import check_game, check_state, state_after

each_game = pytest.mark.parametrize("game", odd.SOUND)


def deal(game, hands, *actions):
    """Seat 0 leads. Cards that ``hands`` does not place lie below the others, in order."""
    rest = game.pack - hands.replace("/", "")
    text = f"deal {hands}{' /' * (4 - hands.count('/'))} {rest}"
    return then(game().new_game(dealer=3).apply(text), *actions)


def random_hand(game, seed):
    states, rng = [game().new_game(seed).deal()], Random(seed)
    while states[-1].turn is not None:
        states.append(states[-1].apply(rng.choice(states[-1].legal_actions())))
    return states


class TestDutiesThatTurnOnTheTrick:
    HANDS = "QS TC JC / AS TS KH / QH AH TD / TH JH AD"

    def test_a_seat_that_follows_must_head_the_trick(self):
        state = deal(odd.Strict, self.HANDS, "play QS")
        assert (playable(state), code(state, "play TS")) == ("AS", "must_head")

    def test_a_void_seat_must_trump_even_if_it_cannot_win(self):
        state = deal(odd.Strict, self.HANDS, *plays("TC KH AH"))
        assert (playable(state), code(state, "play AD")) == ("TH JH", "must_trump")

    def test_a_seat_must_overtrump(self):
        state = deal(odd.Strict, self.HANDS, *plays("TC KH"))
        assert (playable(state), code(state, "play QH")) == ("AH", "must_overtrump")

    def test_a_seat_that_cannot_overtrump_is_known_to_lack_the_higher_trumps(self):
        state = deal(odd.Strict, "QS TC JC / AS TS QH / TH JH TD / KH AH AD", *plays("TC QH TH"))
        (void,) = [event for event in state.events if event.kind == "showed_void"]
        assert void.cards == CardSet("JC QC KC AC KH AH")

    def test_overtrumping_alone_binds_nobody_until_a_trump_is_played(self):
        class Mild(odd.Odd):
            class Tricks(odd.Counting):
                def seat_duties(self, table, seat):
                    return (*super().seat_duties(table, seat), Duty.to_overtrump())

        assert playable(deal(Mild, self.HANDS, "play TC")) == "KH TS AS"
        assert playable(deal(Mild, self.HANDS, *plays("TC KH"))) == "AH"

    def test_an_exempt_card_stays_free(self):
        class Excused(odd.Jester):
            class Tricks(odd.Jester.Tricks):
                def follow_duties(self, number, cards, suit):
                    return (*super().follow_duties(number, cards, suit), Duty.to_trump())

        state = deal(Excused, "QS KS AS / QH QD JK / KH KD KC / AH AD AC", "play QS")
        assert playable(state) == "QH JK"


def test_the_last_trick_is_worth_its_bonus():
    hands = "TS JS TC / QS KS JC / TD JD AC / QD KD QC"
    state = deal(odd.Strict, hands, *plays("TS KS TD QD", "QS JD KD JS", "JC AC QC TC"))
    assert state.scores == (8 + 10, 8, 8 + 10, 8)


class TestFaceDown:
    HANDS = "AS TC JC / KS TS KC / QS AH TD / JS JH AD"

    def test_the_card_cannot_win_and_the_next_one_settles_the_suit(self):
        state = deal(odd.Covered, self.HANDS, "discard AS", "play KS", "discard AH", "play JS")
        (trick,) = state.view(3).tricks
        assert (trick.leader, trick.seats, trick.face_down) == (0, (1, 3), (0, 2))
        assert (trick.suit, trick.winner, state.turn) == (Suit.SPADES, 1, 1)

    def test_only_its_seat_sees_it_go_to_the_winner(self):
        state = deal(odd.Covered, self.HANDS, "discard AS", *plays("KS QS JS"))
        assert [str(state.view(seat).won(1)) for seat in (0, 1)] == ["JS QS KS AS", "JS QS KS"]
        assert "AS" not in json.dumps(state.view(1).to_dict())

    def test_it_is_told_before_the_trick_that_it_completes(self):
        state = deal(odd.Covered, self.HANDS, *plays("AS KS QS"), "discard JH")
        assert [event.describe("ABCD") for event in state.events_for(0)] == [
            "",
            "D plays a card face down.",
            "A wins trick 1.",
            "A gets a card as winnings.",
        ]

    def test_the_last_seat_must_show_a_card_if_nobody_has(self):
        state = deal(odd.Covered, self.HANDS, "discard AS", "discard KS", "discard QS")
        assert legal(state) == ["play AD", "play JH", "play JS"]

    def test_a_card_that_was_set_aside_must_answer_its_suit(self):
        state = deal(odd.UnderCard, self.HANDS, "discard JC", *plays("TC KC TD AD"))
        assert state.tricks[0].winner == 1
        state = deal(odd.UnderCard, "TS TD AS / KS AC KC / QS AH JD / JS JH AD", "discard AS")
        state = then(state, *plays("TS KS QS JS", "AC JD AD"))
        assert (legal(state), state.view(0).prompt.text) == (
            ["discard AS"],
            "Choose a card to play face down",
        )
        assert refusal(state, "play TD")[1] == "You must play face down, with 'discard'."
        assert code(state, "discard KS") == "card_not_held"
        state = state.apply("discard AS")
        assert ["AS" in state.view(seat).won(1) for seat in range(4)] == [True, True, False, False]

    def test_a_face_down_lead_may_call_for_a_suit(self):
        state = deal(odd.UnderCard, self.HANDS, "discard AS", "discard AS")
        assert (state.trick.suit, playable(state)) == (Suit.CLUBS, "KC")


class TestWinnings:
    HANDS = "TS JS TC / QS KS JC / TD JD AC / QD KD QC / AS TH KC AD JH AH QH"

    def test_tallies_count_what_is_added_and_what_changes_hands(self):
        state = deal(odd.Talon, self.HANDS, "take 1", "discard TS", "discard JS")
        assert [str(state.view(0).won(seat)) for seat in (0, 1)] == ["TS JS", "KC AD"]
        state = then(state, *plays("AS QS TD QD", "TC JC AC QC", "JD KD TH KS"))
        # The talon's 6 stay with seat 1. Seat 2 took seat 0's discards, trick and prize.
        assert state.scores == (2 + 9 + 13 + 5, 6, 2 + 9 + 13 + 5, 6)
        assert state.view(0).won(0) == CardSet("JD KD TH KS QH")
        assert state.view(1).won(2) == CardSet("AS QS TD QD JH TC JC AC QC AH")
        assert state.view(1).played_by(0) == CardSet("AS TC TH")

    def test_undealt_cards_go_unseen_and_from_the_top(self):
        def opening(table):
            return odd.Counting(Ranking()).start(table.add_to_winnings(1, Pile("undealt")), 0)

        state = dealt("2C / 3C", opening, undealt="AS 2S")
        assert state.view(1).won(1) == CardSet()
        assert then(state, *plays("2C 3C")).scores == (0, 8)

    @pytest.mark.parametrize("source", [Pile("won", 0), Pile("undealt"), Pile("hand")])
    def test_cards_cannot_come_from_where_they_do_not_lie(self, source):
        with pytest.raises(ValueError, match=r"cannot be taken from|There is no"):
            table_of(2).add_to_winnings(0, source, Card("3C"))

    def test_only_turned_cards_can_be_picked_up(self):
        with pytest.raises(ValueError, match="not turned up"):
            table_of(2).pick_up(0, Card("3C"))


def test_winnings_of_a_claimed_trick_may_change_hands_in_a_sample():
    state = deal(odd.Talon, TestWinnings.HANDS, "take 1", "discard TS", "discard JS")
    check_state(then(state, *plays("AS QS TD QD")).apply(Claim(1)))


def test_an_observation_counts_the_winnings():
    state = deal(odd.Talon, TestWinnings.HANDS, "take 1", "discard TS", "discard JS")
    encoder = pytest.importorskip("trickengine.learning").Encoder(odd.Talon())
    counts = [sum(encoder.observe(state.view(s))[encoder.parts["won"]]) for s in (0, 1)]
    assert counts == [4, 2]


class TestALeadOfNoSuit:
    HANDS = "JK QS KS / QD AS QH / KD KC KH / AD AC AH"

    def test_the_next_card_settles_the_suit(self):
        state = deal(odd.Jester, self.HANDS)
        assert legal(state) == ["play QS", "play KS", "play JK"]
        state = state.apply("play JK")
        assert (state.trick.suit, playable(state)) == (None, "QD QH AS")
        state = state.apply("play QD")
        assert (state.trick.suit, state.trick.winner, playable(state)) == (Suit.DIAMONDS, 1, "KD")

    def test_it_may_settle_on_trumps_that_have_no_suit(self):
        queens = Ranking(highest="QD QC", as_trumps="QD QC")
        hands = "JK 2S / QD 3S / QC 2D"
        state = dealt(hands, lambda table: odd.Jester.Tricks(queens).start(table, 0))
        assert playable(then(state, *plays("JK QD"))) == "QC"

    def test_the_suits_that_it_may_name_can_be_limited(self):
        state = deal(odd.FreshSuit, "JK AS KS / QD QS QH / KD KC QC / AD AC AH")
        state = then(state, *plays("AS QS KD AD"))
        assert legal(state) == ["play KS", "play JK C", "play JK D", "play JK H"]
        assert refusal(state, "play JK S") == (
            "cannot_name_suit",
            "JK may call only for clubs, diamonds or hearts.",
        )
        assert code(state, "play JK") == "must_name_suit"

    def test_the_contract_may_give_it_a_suit(self):
        ranking = pickle.loads(pickle.dumps(Ranking(as_suit={JOKER: Suit.SPADES})))
        state = dealt("AS 2C / JK 3C", lambda table: odd.Counting(ranking).start(table, 0))
        assert legal(state.apply("play AS")) == ["play JK"]
        assert refusal(state.apply("play AS"), "play 3C")[1] == (
            "The lead calls for spades, and you must follow suit with JK."
        )
        assert then(state, *plays("AS JK")).tricks[0].winner == 1


class TestUnevenHands:
    def test_the_sizes_count_from_the_dealers_left(self):
        state = odd.DealerSitsOut().new_game(1, dealer=1).deal()
        assert state.hand_sizes == state.view(0).seen[0].hand_sizes == (3, 0, 4, 3)

    def test_a_deal_of_other_sizes_is_refused(self):
        with pytest.raises(IllegalActionError, match="Seat 0 gets 4 cards, not 3"):
            deal(odd.Uneven, "TS JS TC / QS KS JC AS / TD JD AC / QD KD QC")

    def test_the_play_ends_when_a_hand_is_empty_whoever_won_the_trick(self):
        hands = "AS KS QS AH / TS JS JC / TD JD AC / QD KD QC"
        state = deal(odd.Uneven, hands, *plays("AS TS TD QD", "KS JS JD KD", "QS JC AC QC"))
        assert (state.hands_scored, state.hand_sizes) == (1, (1, 0, 0, 0))

    @pytest.mark.parametrize("sizes", [(3, 3), (3, 3, 3, -1), (9, 9, 3, 3)])
    def test_sizes_that_cannot_be_dealt_are_named(self, sizes):
        game = type("Unfit", (odd.Odd,), {"hand_size": lambda self, hands_scored: sizes})
        with pytest.raises(ValueError, match=r"not a size for each of 4|do not make 4 hands of"):
            game().new_game().deal()


@each_game
def test_the_game_keeps_every_law(game):
    check_game(game(), effort=1)


@each_game
def test_a_deal_is_found_for_the_actions_alone(game):
    states = random_hand(game, 3)
    actions = states[-1].history[1:]
    assert state_after(game(), *actions, dealer=states[0].dealer).history[1:] == actions
    seen = [event for event in states[-1].view(None).seen if event.kind == "acted"]
    fitted = fit(states[0].previous, [Cue(act.action or act.verb, act.seat) for act in seen])
    assert fitted.lines[0].tricks == states[-1].tricks


def best_tally(state, side):
    """Plain minimax over states. Each side of these games scores its tally."""
    if state.turn is None:
        return state.scores[side[0]]
    values = [best_tally(state.apply(action), side) for action in state.legal_actions()]
    return max(values) if state.turn in side else min(values)


@each_game
def test_the_solver_agrees_with_trying_every_line(game):
    state = random_hand(game, 5)[-8]
    side = state.sides[state.turn % 2]
    assert solve(state) == {a: best_tally(state.apply(a), side) for a in state.legal_actions()}


@each_game
def test_search_plays_it_and_it_is_told_and_claimed(game):
    states = random_hand(game, 7)
    end = bots.play_out(states[-7], bots.search(1, effort=1), hands=1)
    assert end.hands_scored == 1
    assert str(end.tricks[-1].cards[-1]) in render.tell(end)
    view = states[-3].view(1)
    assert (View.from_dict(view.to_dict(), game), bool(str(view))) == (view, True)
    check_state(states[-7].apply(Claim(states[-7].turn)))
