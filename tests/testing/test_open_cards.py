"""A card that an example leaves to a wildcard is never told, exported or judged as a fact."""

import json
import pickle

import pytest

from trickengine import CardSet, RecordError, dumps, loads
from trickengine.analysis import review
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Record, header_line, reads, step_line, write
from trickengine.render import tell
from trickengine.testing import state_after

TRICKS = "JH 9H JD TH  AH TD TC QH  AS TS QS 9S  9C AC AD JC  KC KS QC KH"
PLAYS = [f"play {card}" for card in TRICKS.split()]
NEVER_NAMED = CardSet("9D QD KD JS")
DEAL = "deal 9S TC JC QC KC / 9D TD QD KD AH / AS TS JS QS KS / JH JD 9C AD AC / KH 9H TH QH"


def hand(discard="discard *", **more):
    return state_after(Euchre(), "order", discard, *PLAYS, undealt="QH", **more)


def test_the_discard_and_the_cards_that_it_could_be_are_assumed():
    assert Record(hand()).assumed == {1: NEVER_NAMED}


def test_they_are_not_told():
    told = tell(hand())
    assert "JH" in told
    assert not [card for card in NEVER_NAMED if str(card) in told]


def test_they_are_not_exported(tmp_path):
    write(hand(), tmp_path / "hand.egn")
    [bidding, _] = json.loads((tmp_path / "hand.egn").read_text())["deals"][0]["phases"]
    assert "discard" not in bidding


def test_they_stay_assumed_in_a_log_and_in_a_pickle_of_an_equal_state():
    state = hand()
    assert reads(dumps(state))[0].assumed == {1: NEVER_NAMED}
    for copy in (loads(dumps(state)), pickle.loads(pickle.dumps(state))):
        assert copy == state
        assert Record(copy).assumed == {1: NEVER_NAMED}
    start, *later = Record(state).states()
    assert header_line(start) + "".join(map(step_line, later)) == dumps(state)


def test_a_discard_that_the_request_settles_is_a_fact():
    state = hand(hands={3: "KD"})
    assert Record(state).assumed == {1: NEVER_NAMED - "KD"}
    assert "discards KD" in tell(state)


@pytest.mark.parametrize("seed", range(8))
def test_the_card_turned_up_stays_a_fact(seed):
    state = state_after(Euchre(), "order", "discard *", "play AH", undealt="9H", seed=seed)
    assert "9H is turned up" in tell(state)


def test_a_deal_that_only_the_seed_fills_in_is_a_real_one():
    assert not Record(hand("discard KD")).assumed


def test_a_card_that_was_played_may_have_been_dealt_to_any_seat_that_passed_unseen():
    state = state_after(Hearts(), ..., "play 2C", "play 3C", hands={1: "AS"})
    assert CardSet("2C 3C") <= Record(state).assumed[1]


def test_a_record_may_say_that_all_is_known():
    state = hand()
    _, discard = state.history[2]
    assert f"discards {discard.card}" in tell(Record(state, assumed={}))


@pytest.mark.parametrize("wildcard", ["discard J?", "discard *", ...])
def test_nobody_is_blamed_for_a_discard_that_was_left_open(wildcard):
    calls = ["pass", "pass", "pass", "order"]
    named = review(state_after(Euchre(), DEAL, *calls, "discard JH"), 3, effort=20)
    assert [str(remark.action) for remark in named.mistakes][-1:] == ["discard JH"]
    found = review(state_after(Euchre(), DEAL, *calls, wildcard, "play TC"), 3, effort=20)
    # The dealer's hand is a fact, and so its bid is judged.
    assert (found.judged, found.skipped) == (1, 1)
    assert {remark.action.verb for remark in found} <= {"order"}


def test_nor_for_a_later_choice_among_the_cards_that_it_left():
    plays = ["play 9S", "play 9D", "play JS", "play 9C"]
    found = review(state_after(Euchre(), DEAL, "order", "discard *", *plays), 3, effort=8)
    assert (list(found), found.judged, found.skipped) == ([], 0, 2)


def test_nor_for_a_card_played_that_was_left_open():
    found = review(state_after(Euchre(), DEAL, "order", "discard AC", "play *"), 0, effort=8)
    assert found.judged == 1
    assert {remark.action.verb for remark in found} <= {"order"}


def test_the_other_seats_are_still_judged():
    assert review(hand(), 0, effort=4).skipped == 0


def test_a_wildcard_play_leaves_the_rest_of_a_given_hand_a_fact():
    state = state_after(Euchre(), DEAL, "order", "discard AC", "play *")
    assert Record(state).assumed == {4: CardSet(state.trick.cards)}


def test_a_wildcard_discard_leaves_the_given_deal_a_fact(tmp_path):
    state = state_after(Euchre(), DEAL, "order", "discard *", "play 9S", "play 9D", "play JS")
    marks = {3: CardSet("JH JD 9C AD AC KH")}
    for copy in (state, loads(dumps(state)), pickle.loads(pickle.dumps(state))):
        assert Record(copy).assumed == marks
    assert "??" not in tell(state) and "discards an unknown card" in tell(state)
    write(state, tmp_path / "hand.egn")
    [deal] = json.loads((tmp_path / "hand.egn").read_text())["deals"]
    assert list(map(len, deal["initialState"]["playerCards"])) == [5] * 4
    assert "discard" not in deal["phases"][0]
    assert reads((tmp_path / "hand.egn").read_text())[0].assumed == marks
    assert not Record(state, assumed={}).assumed


def test_an_assumed_up_card_is_refused_in_egn(tmp_path):
    unnamed = state_after(Euchre(), "order", "discard *", "play AH")
    with pytest.raises(RecordError, match="the up-card as a fact"):
        write(unnamed, tmp_path / "unnamed.egn")
    assert not any("up-card" in loss for loss in write(hand(), tmp_path / "named.egn"))


@pytest.mark.parametrize("assumed", [{}, {1: CardSet("9D")}])
def test_a_record_and_its_states_agree_on_what_is_assumed(assumed):
    record = Record(hand(), assumed=assumed)
    assert record.state == hand()
    assert Record(record.state).assumed == Record(record.state_at(3)).assumed == assumed
