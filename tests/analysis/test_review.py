import json
import random

import pytest

from tests.helpers import RECORDS, needs_records
from tests.testing.plugins import Tiny
from trickengine import TrickEngineError, bots, get_game, save
from trickengine.analysis import review
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import Record, read
from trickengine.search import evaluation
from trickengine.testing import state_after

LAYDOWN = "JH JD AH KH AC"


def dealt(deal, *actions, scores=None):
    state = Euchre().new_game(seed=0, dealer=3, scores=scores)
    for action in (f"deal {deal}", *actions):
        state = state.apply(action)
    return state


def missed_loner(**options):
    return state_after(Euchre(), "order", hands={0: LAYDOWN}, undealt="9H", **options)


def test_a_remark_gives_the_action_a_better_one_the_loss_and_a_sentence():
    (remark,) = review(missed_loner(), effort=8)
    assert (remark.step, remark.deal, remark.trick, remark.seat) == (2, 1, None, 0)
    assert (str(remark.action), str(remark.better)) == ("order", "order alone")
    # A sure march scores 4 alone, and otherwise 2.
    assert (remark.loss, remark.hindsight) == (2, False)
    assert remark.sentence == "Seat 0 orders it up, but 'order alone' is better by about 2 points."


def test_sentences_use_the_players_names():
    (remark,) = review(Record(missed_loner(), players=["N", "E", "S", "W"]), effort=8)
    assert remark.sentence.startswith("N orders it up")


@pytest.mark.parametrize(("score", "losses"), [(6, [2]), (7, [1]), (8, [])])
def test_points_beyond_the_end_of_the_game_count_for_nothing(score, losses):
    found = review(missed_loner(scores=[score, 0, score, 0]), effort=8)
    assert [remark.loss for remark in found] == losses


def test_a_seat_is_judged_only_by_what_it_could_know():
    state = state_after(Euchre(), "order alone", hands={0: "QH TH 9C TS QD"}, undealt="AH")
    other = state.view(0).sample(random.Random(1))
    assert other.hand(1) != state.hand(1)
    assert review(state, effort=8).mistakes == review(other, effort=8).mistakes != ()


# Seat 0 draws trumps alone and leads its last card, a small diamond. Seat 1 can keep only one
# of its aces, and nothing tells it which.
GUESS = "JH JD AH KH 9D / AD AC 9S TS JS / TD QD KD QH TH / QS KS 9C TC JC / 9H AS QC KC"
SQUEEZE = (
    *("order alone", "discard 9C"),
    *("play JH", "play 9S", "play 9H", "play JD", "play TS", "play QS"),
    *("play AH", "play JS", "play KS", "play KH"),
)


def test_a_wrong_guess_shows_only_in_hindsight():
    found = review(dealt(GUESS, *SQUEEZE, "play AD"), 1, effort=8)
    (remark,) = found.hindsight
    assert found.mistakes == ()
    assert (remark.trick, str(remark.better), remark.hindsight) == (4, "play AC", True)
    # The loner now scores 4 instead of 1.
    assert remark.loss == 3


class Nil(Tiny):
    """A side scores its tricks, but seat 0 forfeits 10 by taking any."""

    sides = ((0, 2), (1, 3))

    def points(self, table):
        won = table.tricks_won
        return [won[0] + won[2] - 10 * bool(won[0]), won[1] + won[3]] * 2


def lead_with_perfect_play(state):
    if state.turn is None:
        return state.scores[0] - state.scores[1]
    leads = [lead_with_perfect_play(state.apply(action)) for action in state.legal_actions()]
    return min(leads) if state.turn % 2 else max(leads)


def test_hindsight_is_exact_where_more_tricks_are_not_always_better():
    losses = []
    for seed in range(150):
        record = Record(bots.play_out(Nil(hands=1).new_game(seed), bots.random(seed)))
        for remark in review(record, effort=1).hindsight:
            state = record.state_at(remark.step - 1)
            most, got = map(
                lead_with_perfect_play, map(state.apply, (remark.better, remark.action))
            )
            losses.append((remark.loss, got - most if remark.seat % 2 else most - got))
    assert len(losses) > 10
    assert [found for found, _ in losses] == [true for _, true in losses]


def test_a_right_guess_draws_no_remark():
    assert list(review(dealt(GUESS, *SQUEEZE, "play AC"), 1, effort=8)) == []


def test_hindsight_does_not_rest_on_an_assumed_card():
    record = Record(dealt(GUESS, *SQUEEZE, "play AD"), assumed={1: "9D AS"})
    found = review(record, 1, effort=8)
    assert (found.hindsight, found.skipped) == ((), 0)


def test_assumed_cards_out_of_play_leave_hindsight_alone():
    record = Record(dealt(GUESS, *SQUEEZE, "play AD"), assumed={1: "TD QD KD QH TH AS QC KC"})
    assert len(review(record, 1, effort=8).hindsight) == 1


def test_calls_that_a_partner_builds_on_are_skipped_and_the_play_is_judged(monkeypatch):
    state = Bridge().new_game(seed=1).deal()
    for call in ["pass", "bid 1C", "double", "redouble", "bid 7NT", "pass", "pass", "pass"]:
        state = state.apply(call)
    found = review(state)
    assert (list(found), found.judged, found.skipped) == ([], 0, 7)
    while len(state.tricks) < 10:
        state = state.apply(state.legal_actions()[0])
    # The first tricks are skipped if the solver is slow, and the last never are.
    monkeypatch.setattr(evaluation, "_POSITIONS_AN_EFFORT", 10)
    assert review(state, 0, effort=1).judged > 0


def test_a_decision_on_a_partly_assumed_hand_is_skipped():
    found = review(Record(missed_loner(), assumed={1: "AC"}), effort=8)
    assert (list(found), found.judged, found.skipped) == ([], 0, 1)


def test_nobody_is_judged_on_an_assumed_up_card():
    found = review(Record(missed_loner(), assumed={1: "9H"}), effort=8)
    assert (list(found), found.judged, found.skipped) == ([], 0, 1)


def test_a_dealer_who_sits_out_is_not_judged_on_an_assumed_discard():
    state = state_after(Euchre(), "pass", "order alone", "discard 9C", undealt="9H AS")
    found = review(Record(state, assumed={1: "9C AS"}), 3, effort=8)
    assert (found.judged, found.skipped) == (0, 1)


def with_assumed_discard(discard, rest):
    deal = f"9S TS JS QS 9C / AS TC JC QC KC / KS 9D TD QD KD / JH 9H AC AD {discard} / TH {rest}"
    bidding = ("pass", "pass", "pass", "order", f"discard {discard}")
    state = dealt(deal, *bidding, "play 9S", "play AS", "play KS", "play JH")
    return review(Record(state, assumed={1: f"{discard} {rest}"}), 3, effort=8)


def test_an_assumed_discard_is_not_judged_and_has_no_say_in_the_play():
    found = with_assumed_discard("JD", "AH KH QH")
    assert (found.judged, found.skipped) == (1, 2)
    assert [remark.tag for remark in found.mistakes] == ["trumped_partner"]
    assert with_assumed_discard("QH", "JD AH KH") == found


def test_the_review_of_one_seat_is_its_part_of_the_whole():
    state = state_after(Euchre(), "pass", "pass", "order", "discard JH", undealt="JH")
    whole = review(state, effort=4)
    parts = [review(state, seat, effort=4) for seat in range(4)]
    assert len(whole) > 0
    assert [list(part) for part in parts] == [[r for r in whole if r.seat == s] for s in range(4)]
    assert sum(part.judged for part in parts) == whole.judged


def test_a_hopeless_bid_in_napoleon_is_a_mistake():
    hand = "3C 4C 5C 3D 4D 5D 3H 4H 3S 4S"
    (remark,) = review(state_after(Napoleon(), "bid 20H", hands={0: hand}), effort=2)
    assert str(remark.action) == "bid 20H"
    assert remark.loss > 2


def test_playing_the_queen_onto_ones_own_trick_in_hearts_is_a_mistake():
    hands = {0: "2C 4S", 1: "AC 5S", 2: "3C 6S", 3: "4C 7S"}
    hands[0] += " QS 3S 2S"
    first = ("play 2C", "play AC", "play 3C", "play 4C")
    second = ("play 5S", "play 6S", "play 7S", "play QS")
    state = state_after(Hearts(), *first, *second, hands=hands, hands_scored=3)
    remark = review(state, 0, effort=4).mistakes[-1]
    assert (remark.step, remark.trick) == (state.step, 2)
    assert remark.loss > 5


def test_a_game_from_outside_can_be_reviewed():
    pytest.importorskip("oh_hell")
    state = get_game("oh_hell")().new_game(seed=1).deal()
    state = state.apply(state.legal_actions()[-1])
    assert review(state, effort=2).judged == 1


def test_a_game_with_no_actions_has_an_empty_review():
    assert review(Euchre().new_game()).to_dict() == {
        "mistakes": [],
        "hindsight": [],
        "judged": 0,
        "skipped": 0,
    }


def test_a_review_is_plain_json():
    (data,) = json.loads(json.dumps(review(missed_loner(), effort=8).to_dict()))["mistakes"]
    assert (data["action"], data["better"], data["tag"]) == ("order", "order alone", None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"seat": 4}, "no seat 4"), ({"seat": True}, "no seat"), ({"effort": 0}, "effort must be")],
)
def test_bad_arguments_are_refused(options, cause):
    with pytest.raises(TrickEngineError, match=cause):
        review(missed_loner(), **options)


def test_a_file_is_reviewed_as_its_game_is(tmp_path):
    save(missed_loner(), tmp_path / "game.jsonl")
    assert review(tmp_path / "game.jsonl", effort=8) == review(missed_loner(), effort=8)
    with pytest.raises(TrickEngineError, match="not a state, a record or the path of one"):
        review(missed_loner().view(0))


@needs_records
def test_champions_are_seldom_scolded():
    (record,) = read(RECORDS / "egn" / "vwec-finals-annotated.egn")
    found = review(record, 2, effort=8)
    assert len(found.mistakes) <= 3 < found.judged / 10
    # The annotator, too, doubts the order in deal 12, and finds a march in deal 1 with hindsight.
    assert (12, "order") in [(remark.deal, str(remark.action)) for remark in found.mistakes]
    assert (1, 2) in [(remark.deal, remark.trick) for remark in found.hindsight]
