"""The replayer, on games that no outside format holds."""

import random

import pytest

from trickengine import CardSet, RecordError
from trickengine.engine import Award, Misdeal, Play
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades
from trickengine.records import Note, Record
from trickengine.records.replaying.hidden_cards import WrittenDeal
from trickengine.records.replaying.moves import WrittenHand, WrittenMove
from trickengine.records.replaying.replayer import Replayer

# Each seat has a suit of its own, but that seat 0 and seat 1 have exchanged their twos.
SPADES = "deal " + " / ".join(
    " ".join([two, *(rank + suit for rank in "3456789TJQKA")])
    for two, suit in (("2D", "C"), ("2C", "D"), ("2H", "H"), ("2S", "S"))
)


def random_hand(rules, seed):
    start, rng = rules.new_game(seed), random.Random(seed)
    state = start.deal()
    while state.turn is not None:
        state = state.apply(rng.choice(state.legal_actions()))
    return start, state


def written(history):
    hand = WrittenHand()
    for line, (seat, action) in enumerate(history, 1):
        hand.moves.append(WrittenMove(action, line, seat))
    return hand


def revoked_spades(tricks):
    """Seat 1 keeps 2C back on the ace of clubs, and plays it last. Seat 3 trumps every trick."""
    start = Spades().new_game(1, dealer=3)
    history = [(None, SPADES), (0, "bid 1"), (1, "bid 1"), (2, "bid 1"), (3, "bid 12")]
    history += enumerate(["play AC", "play AD", "play AH", "play AS"])
    for rank in "KQJT98765432"[: tricks - 1]:
        suits = "SDCH" if rank == "2" else "SCDH"
        history += zip((3, 0, 1, 2), (f"play {rank}{suit}" for suit in suits), strict=True)
    return start, written([(seat, start.rules.parse_action(text)) for seat, text in history])


@pytest.mark.parametrize("rules", [Hearts(), Napoleon(), Spades()], ids=lambda rules: rules.name)
def test_a_hand_reads_the_same_with_its_deal_and_without(rules):
    start, end = random_hand(rules, seed=3)
    known, hidden = Replayer(start, lenient=False), Replayer(start, lenient=False)
    known.play(written(end.history).moves)
    hidden.play_with_hidden_cards(WrittenDeal((), ()), [written(end.history[1:])], is_last=True)
    assert (known.state, Record(known.state).assumed) == (end, {})
    assert (hidden.state.history[1:], hidden.state.scores) == (end.history[1:], end.scores)
    pairs = zip(hidden.state.history[0][1].hands, end.history[0][1].hands, strict=True)
    assert all(ours - Record(hidden.state).assumed.get(1, ()) <= real for ours, real in pairs)


def replayed(start, hand, *, has_deal, lenient):
    replayer = Replayer(start, lenient=lenient)
    if has_deal:
        replayer.play(hand.moves)
        replayer.rule_on_revoke()
    else:
        del hand.moves[0]
        deal = WrittenDeal([[], [CardSet("2C")]], ())
        replayer.play_with_hidden_cards(deal, [hand], is_last=True)
    return replayer.record((), "", {})


@pytest.mark.parametrize("has_deal", [True, False])
class TestARevoke:
    def test_is_refused_at_its_line_trick_and_seat(self, has_deal):
        with pytest.raises(RecordError) as caught:
            replayed(*revoked_spades(13), has_deal=has_deal, lenient=False)
        error = caught.value
        assert (error.code, error.line, error.trick, error.seat) == ("must_follow_suit", 7, 1, 1)
        assert error.state.last_action == (0, Play("AC"))

    def test_is_awarded_what_the_cards_score_as_they_fell(self, has_deal):
        start, hand = revoked_spades(13)
        hand.moves[-1].notes.append("Late.")
        record = replayed(start, hand, has_deal=has_deal, lenient=True)
        # One side makes its 13 tricks, and the other is set in a bid of 2.
        assert record.state.last_action == (None, Award([-20, 130, -20, 130]))
        assert record.notes == (Note(7, record.warnings[0]), Note(7, "Late."))

    def test_is_a_misdeal_if_the_play_stops_with_the_score_open(self, has_deal):
        record = replayed(*revoked_spades(2), has_deal=has_deal, lenient=True)
        assert record.state.last_action == (None, Misdeal())
