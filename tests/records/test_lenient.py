"""What a real table got wrong becomes a ruling."""

import json

import pytest

from tests.helpers import RECORDS, needs_records
from tests.records.outside import LONE_TRICKS, TRICKS, TRICKSTER, deal, game, line, refused
from trickengine import RecordError
from trickengine.engine import Award, Claim, Misdeal, NextDealer
from trickengine.engine.values.rulings import Ruling
from trickengine.records import dumps, read, reads

# Seat 1 keeps back 9H in the first trick. The makers take four tricks all the same.
REVOKED = TRICKS.replace("Jh 9h", "Jh Td").replace("Ah Td", "Ah 9h")


def leniently(data):
    (record,) = reads(data if isinstance(data, str) else json.dumps(data), lenient=True)
    assert reads(dumps(record)) == (record,)
    return record


def rulings(record):
    return [action for _, action in record.state.history if isinstance(action, Ruling)]


def first(count, tricks=TRICKS):
    return "/".join(tricks.split("/")[:count])


def test_a_revoke_is_cut_off_and_awarded_what_its_tricks_score():
    record = leniently(game(deal(tricks=REVOKED)))
    assert [str(action) for _, action in record.state.history[-2:]] == ["play JH", "award 1 0 1 0"]
    [note] = record.notes
    assert (note.step, record.warnings) == (record.state.step, (f"deal 1: {note.text}",))
    assert "Seat 1 revoked in trick 1" in note.text
    assert "goes on with TD JD TH AH 9H" in note.text


def test_a_lone_hand_with_a_revoke_scores_as_a_lone_hand():
    tricks = "Jh Td Th / Ah 9h Qh / As Ts 9s / Kh Kc Jc / Jd Ac Qc"
    record = leniently(game(deal(tricks=tricks, isAlone=True)))
    assert rulings(record) == [Award((4, 0, 4, 0))]


def test_a_revoke_in_a_hand_whose_score_is_open_is_a_misdeal():
    assert rulings(leniently(game(deal(tricks=first(2, REVOKED))))) == [Misdeal()]


def test_notes_and_earlier_lines_outlive_a_revoke():
    lines = [line(9, tricks="9c"), line(0, "Pass Pass")]
    record = leniently(game(deal(tricks=REVOKED, lines=lines, play_notes={"8": ["Late."]})))
    assert [(each.step, len(each.actions)) for each in record.lines] == [(1, 2)]
    assert (record.notes[-1].step, record.notes[-1].text) == (record.state.step, "Late.")
    assert "Alternative line 1 follows the revoke" in record.warnings[-1]


@pytest.mark.parametrize(
    ("tricks", "dealer", "made", "score"),
    [
        (first(1), 3, [Misdeal()], 0),
        (first(3), 3, [Misdeal()], 0),  # A march is still possible.
        (first(4), 0, [Claim(0)], 1),
        (first(4) + "/ Kc", 0, [Claim(0)], 1),
        (None, 0, [Misdeal(), NextDealer(0)], 0),
        (TRICKS, 2, [NextDealer(2)], 1),
    ],
)
def test_an_unfinished_hand_and_a_dealer_out_of_turn(tricks, dealer, made, score):
    data = game(deal(tricks=tricks), deal("Pass", None, dealer=dealer))
    assert refused(data).code
    record = leniently(data)
    assert (rulings(record), record.state.scores[0], record.state.dealer) == (made, score, dealer)
    assert len(record.warnings) == len(record.notes) == len(made)


def test_the_last_hand_is_claimed_if_certain_and_else_stays_under_way():
    assert rulings(leniently(game(deal(tricks=first(4))))) == [Claim(0)]
    assert leniently(game(deal(tricks=first(3, LONE_TRICKS), isAlone=True))).state.turn == 0


def test_what_no_table_could_have_done_is_still_refused():
    with pytest.raises(RecordError) as caught:
        leniently(game(deal(tricks=REVOKED.replace("Kh", "Jh"))))
    assert (caught.value.code, caught.value.trick) == ("card_not_held", 5)


def test_a_revoke_in_a_trickster_record():
    text = TRICKSTER.replace("HJ H9", "HJ DT").replace("HA DT", "HA H9")
    assert refused(text).code == "must_follow_suit"
    record = leniently(text)
    assert (rulings(record), record.warnings) == ([Award((1, 0, 1, 0))], (record.notes[0].text,))


@needs_records
@pytest.mark.parametrize(
    ("name", "kind"), [("egn/faulty-revoke.egn", Award), ("faults/misdeal.egn", Misdeal)]
)
def test_faulty_files_are_read_whole(name, kind):
    assert refused((RECORDS / name).read_bytes()).code
    (record,) = read(RECORDS / name, lenient=True)
    assert ([type(each) for each in rulings(record)], len(record.state.results)) == ([kind], 2)


@needs_records
def test_a_sound_match_reads_the_same():
    path = RECORDS / "egn/league-match.emn"
    assert read(path, lenient=True) == read(path)
