from urllib.parse import quote_plus

import pytest

from tests.records.bridge_boards import BROADCAST, LIN, PBN
from trickengine import RecordError
from trickengine.engine import Award
from trickengine.records import Note, Record, reads, scan


def test_a_board_reads_as_it_does_from_pbn():
    (ours,), (other,) = reads(LIN), reads(PBN)
    assert (ours.state, ours.players, ours.notes) == (other.state, other.players, other.notes)
    assert (ours.metadata, ours.warnings) == ({"Board": "2"}, ())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", ""),
        ("|", "|\r\n"),
        ("mb|p", "MB|P"),
        ("C432,", "C432"),
        ("C432,", "C432,SJT9HQJTDAKQ5C765"),
        ("st||", "st||zz|3.5|rh||"),
    ],
)
def test_an_untidy_board_reads_as_a_clean_one(old, new):
    assert reads(LIN.replace(old, new)) == reads(LIN)


def test_a_broadcast_has_two_rooms_with_their_names_and_results():
    one, other = reads(BROADCAST)
    assert (one.players, other.players) == (tuple("cdab"), tuple("ghef"))
    assert (one.title, other.metadata["Room"], other.metadata["Stage"]) == (
        "Cup",
        "Closed",
        "Final",
    )
    assert (one.state.scores[:2], other.state.scores[:2]) == ((790, 0), (0, 200))
    assert one.notes[1:] == (Note(7, "Alert"), Note(7, "Bold in ♠"))


def test_a_claim_that_differs_from_the_broadcasts_result_is_taken_only_leniently():
    text = BROADCAST.replace("4SNx=", "4SNx-2")
    with pytest.raises(RecordError, match="claim is for 10 tricks, but the result is given as 8"):
        reads(text)
    first, _ = reads(text, lenient=True)
    assert first.warnings == ("The result is given as 8, but the replay has 10.",)


def test_of_a_claim_and_a_result_the_one_that_the_play_allows_is_taken():
    first, _ = reads(BROADCAST.replace("mc|10", "mc|13"))
    assert (first.state.scores[0], len(first.warnings)) == (790, 1)


def test_with_no_sv_the_boards_number_decides_who_is_vulnerable():
    (record,) = reads(LIN.replace("sv|n|", ""))
    assert (record.state.scores[0], len(record.warnings)) == (790, 1)


def test_hands_that_are_left_out_are_assumed():
    (record,) = reads(LIN.replace("S43H98765DJT9CJT9", "SHDC"))
    assert (record.state.scores[0], len(record.assumed[1])) == (790, 19)


VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"


def test_a_link_that_a_mail_program_has_wrapped_is_joined_again():
    assert reads(f"Hello,\n{VIEWER}lin={LIN}\nYours, Al") == reads(LIN)


def test_a_plus_in_a_link_is_a_space_only_where_the_bars_are_escaped():
    text = LIN.replace("\n", "").replace("Four will do", "5+ cards")
    assert reads(f"{VIEWER}lin={text}") == reads(f"{VIEWER}lin={quote_plus(text)}") == reads(text)


@pytest.mark.parametrize(
    ("query", "words"),
    [("myhand=M-12", "has no 'lin='"), ("lin=pn|%FF|", "not UTF-8"), ("lin=pn|a|", "no board")],
)
def test_a_link_with_no_board_in_it_is_refused(query, words):
    with pytest.raises(RecordError, match=f"line 2: .*{words}"):
        reads(f"\n{VIEWER}{query}")


def test_play_that_stops_with_no_claim_is_an_unfinished_game():
    assert reads(LIN.replace("mc|10|", ""))[0].state.turn == 3


def test_names_belong_to_the_board_that_follows_them():
    boards = reads(LIN + LIN.replace("Nan", "Ned"))
    assert [each.players[0] for each in boards] == ["Nan", "Ned"]


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("d7", "s7", "must_follow_suit", 3, "trick 2, seat 2"),
        ("mb|d", "mb|r", "cannot_redouble", 2, "redouble only"),
        ("md|4", "md|5", None, 1, "the dealer from 1 to 4"),
        ("S43H", "S4AH", "invalid_deal", 1, "AS is dealt twice"),
        ("S43H", "43H", None, 1, "starts with a suit"),
        ("sv|n", "sv|x", None, 1, "o, n, e or b"),
        ("mb|4S", "mb|4Z", None, 2, "not a call"),
        ("mc|10", "mc|ten", None, 3, "from 0 to 13"),
        ("mc|10|", "mc|1", None, 3, "ends within 'mc'"),
        ("pg||", "page||", None, 2, "'page' stands where a key"),
        ("md|", "xx|", None, 2, "no deal"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause_and_place(old, new, code, line, words):
    with pytest.raises(RecordError) as refused:
        reads(LIN.replace(old, new))
    assert (refused.value.code, refused.value.line) == (code, line)
    assert words in str(refused.value)


def test_one_bad_board_loses_no_other(tmp_path):
    (tmp_path / "boards").write_text(LIN + LIN.replace("mb|4S|", "mb|4S") + LIN)
    assert [type(each) for each in scan(tmp_path / "boards")] == [Record, RecordError, Record]


def test_a_revoke_is_awarded_when_read_leniently():
    (record,) = reads(LIN.replace("d7", "s7"), lenient=True)
    assert record.state.last_action == (None, Award([790, 0, 790, 0]))
