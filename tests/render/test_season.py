"""A season's table: what it counts, who is one player, and which records are one game."""

import csv
import io
import json

import attrs
import pytest

from tests.helpers import RECORDS, cli, needs_records
from tests.records.test_scan import REVOKE
from tests.render.games import EXAMPLES
from trickengine import RecordError
from trickengine.engine import Award, Claim, Misdeal
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Record, read, scan, write
from trickengine.render import hand_rows, standings

NAMES = ["Ann", "Ben", "Cy", "Di"]
DEAL = "deal JH JD AH KH QH / 9S TS JS QS KS / 9C TC JC QC KC / 9D TD QD KD AD / 9H TH AS AC"
MARCH = "order, discard 9H, JH, 9S, 9C, 9D, JD, TS, TC, TD, AH, JS, JC, QD, KH, QS, QC, KD"
LAST_TRICK = ", QH, KS, KC, AD"
EUCHRE = "pass, " + MARCH + LAST_TRICK


def played(actions=MARCH + LAST_TRICK, rules=Euchre(target=2), **start):  # noqa: B008
    """Ann holds the five top hearts, and Di deals."""
    state = rules.new_game(dealer=3, **start).apply(DEAL)
    for action in actions.split(", "):
        state = state.apply(f"play {action}" if len(action) == 2 else action)
    return state


def table(games):
    return [tuple(row.values()) for row in standings(games)]


def test_a_march_is_made_and_a_euchre_is_not():
    games = [Record(played(), NAMES), Record(played(EUCHRE), NAMES)]
    assert ",".join(standings(games)[0]) == "player,games,wins,hands,points,declared,made"
    assert table(iter(games)) == [
        ("Ann", 2, 2, 2, 4, 1, 1),
        ("Cy", 2, 2, 2, 4, 0, 0),
        ("Ben", 2, 0, 2, 0, 1, 0),
        ("Di", 2, 0, 2, 0, 0, 0),
    ]


def test_awards_count_but_not_misdeals_starting_scores_or_unfinished_wins():
    state = (
        played("order", Euchre(), scores=(5, 0, 5, 0)).apply(Misdeal()).apply(Award((0, 1, 0, 1)))
    )
    assert table(Record(state, NAMES))[1:3] == [("Di", 1, 0, 0, 1, 0, 0), ("Ann", 1, 0, 0, 0, 0, 0)]


def test_made_is_unknown_where_the_game_does_not_say():
    @attrs.frozen(kw_only=True)
    class Silent(Euchre):
        made_outcomes = ()

    assert table(Record(played(rules=Silent()), NAMES))[0] == ("Ann", 1, 0, 1, 2, 1, None)


def test_fewest_points_lead_in_hearts():
    state = Hearts().new_game().apply(Award((9, 2, 5, 10)))
    assert [row[0] for row in table(Record(state, NAMES))] == ["Ben", "Cy", "Ann", "Di"]


def test_names_that_differ_in_case_or_spaces_are_one_player():
    first = Record(played(), ["Mary  Ann", "Zoë", "Cy", "Di"])
    second = Record(played(EUCHRE), [" MARYANN", "zoe\u0308", "cy\u200b", "Dy"])
    games = {row[0]: row[1] for row in table([first, second])}
    assert games == {"Mary Ann": 2, "Zoë": 2, "Cy": 2, "Di": 1, "Dy": 1}


def test_namesakes_at_one_table_are_two_players():
    with pytest.warns(UserWarning, match="Two seats have one name"):
        rows = table(Record(played(), ["Al", "AL", "Cy", "Di"]))
    assert [row[0] for row in rows] == ["Al (0)", "Cy", "AL (1)", "Di"]


def test_a_copy_counts_once_whatever_its_title_notes_and_seed():
    game = Record(played(), NAMES)
    copy = Record(played(), [name.upper() for name in NAMES], "Annotated").with_note(2, "Bold")
    with pytest.warns(UserWarning, match="game 2: This is the same game as game 1,"):
        assert table([game, copy]) == table(game)
    assert table([game, Record(played(MARCH), NAMES)])[0][:2] == ("Ann", 2)
    assert table([game, Record(played(), ["Ann", "Ben", "Cy", "Ed"])])[0][:2] == ("Ann", 2)


def test_boards_that_differ_only_in_their_cards_are_two_games():
    def board(seed):
        state = Bridge(hands=1).new_game(seed, dealer=0).deal()
        for call in ("bid 1NT", "pass", "pass", "pass"):
            state = state.apply(call)
        return Record(state.apply(Claim(0, 7)), NAMES)

    assert table([board(1), board(2)])[0] == ("Ann", 2, 2, 2, 180, 2, 2)


def test_nameless_tables_that_play_alike_are_two_games():
    games = [Record(played(), metadata={"Table": number}) for number in "12"]
    assert table(games)[0][:2] == ("Seat 0", 2)


def test_points_of_two_games_are_added_with_a_warning():
    with pytest.warns(UserWarning, match="Points of euchre and napoleon are added together"):
        standings([EXAMPLES / "euchre.jsonl", EXAMPLES / "napoleon.jsonl"])


@pytest.fixture
def club(tmp_path):
    write(Record(played(), ["=Ann", "太郎", "Cy\x1b", "Di"]), tmp_path / "a.jsonl")
    write(read(tmp_path / "a.jsonl")[0], tmp_path / "b.egn")
    return tmp_path


def test_the_terminal_lines_up_wide_names_and_spells_out_controls(club):
    status, out, err = cli("standings", club)
    assert (status, "\x1b" in out) == (0, False)
    assert out.splitlines()[1].index("1") == out.splitlines()[-1].index("1") + 2
    assert "b.egn: warning: This is the same game as game 1 of " in err


def test_csv_keeps_a_name_as_text(club):
    rows = list(csv.reader(io.StringIO(cli("standings", club, "--csv")[1])))
    assert (len(rows), rows[1]) == (5, ["'=Ann", "1", "1", "1", "2", "1", "1"])


def test_a_bad_game_is_named_and_left_out(club):
    (club / "a.egn").write_text(json.dumps(REVOKE))
    status, out, err = cli("standings", club)
    assert (status, out.count("\n"), "leaves out" in err) == (1, 5, True)
    assert cli("standings", club / "a.egn")[:2] == (1, "")
    assert cli("standings", club / "a.egn", "--lenient")[0] == 0
    with pytest.raises(RecordError, match=r"in .*a\.egn"):
        standings(club)
    with pytest.raises(RecordError, match="trick 1"):
        standings(scan(club / "a.egn"))
    (club / "empty").mkdir()
    with pytest.raises(RecordError, match="holds no record"):
        standings(club / "empty")


@needs_records
def test_a_final_and_its_annotated_copy_are_one_game():
    final, annotated = RECORDS / "egn/vwec-finals.egn", RECORDS / "egn/vwec-finals-annotated.egn"
    with pytest.warns(UserWarning, match="counts once"):
        assert table([final, annotated]) == table(final)


def test_a_hands_rows_end_with_the_occasion_the_side_and_the_result(tmp_path):
    about = {"Date": "2026.03.06", "Board": "4", "Room": "Open"}
    record = Record(played(), NAMES, "Friday", metadata=about)
    assert [list(row.values())[-8:] for row in hand_rows(record)[:2]] == [
        ["Friday", "2026.03.06", "4", "Open", None, 0, True, True],
        ["Friday", "2026.03.06", "4", "Open", None, 1, True, False],
    ]
    assert [(row["finished"], row["won"]) for row in hand_rows(played(MARCH))] == [
        (False, False)
    ] * 4
    write(record, tmp_path / "a.jsonl")
    assert "Friday" in cli("replay", tmp_path, "--csv")[1]
    assert "Friday" not in cli("replay", tmp_path, "--csv", "--seat", 1)[1]


def test_a_side_is_given_only_once_it_is_public():
    (record,) = read(EXAMPLES / "napoleon.jsonl")
    for row in hand_rows(record):
        assert row["side"] == (row["seat"] not in (row["napoleon"], row["partner"]))
    called = next(state for state in record.states() if state.phase == "playing")
    assert [row["side"] for row in hand_rows(called)] == [None] * 5
