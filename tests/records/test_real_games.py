"""Games that people played, against results that an independent script worked out."""

import json

import pytest

from tests.helpers import RECORDS, cli, needs_records
from tests.records.outside import as_json
from trickengine.records import dumps, read, reads, write

pytestmark = needs_records
EXPECTED = json.loads((RECORDS / "expected.json").read_text("utf-8")) if RECORDS.is_dir() else {}
EGN_FILES = [name for name in EXPECTED if name.endswith(".egn")]


def source(name):
    return json.loads((RECORDS / name).read_text("utf-8").replace("player_cards", "playerCards"))


def only(keys, data):
    return {key: data[key] for key in keys}


@pytest.mark.parametrize("name", EXPECTED)
def test_every_real_file_replays_to_its_entry(name):
    status, out, err = cli("replay", RECORDS / name, "--json")
    assert (status, err) == (0, "")
    for line, expected in zip(out.splitlines(), EXPECTED[name], strict=True):
        game = only(expected, json.loads(line))
        game["hands"] = [only(expected["hands"][0], hand) for hand in game["hands"]]
        assert game == expected


def test_the_championship_final_has_13_hands_and_ends_8_to_10():
    (record,) = read(RECORDS / "egn/vwec-finals.egn")
    assert (len(record.state.results), record.state.scores) == (13, (8, 10, 8, 10))
    assert (record.title, record.players[0]) == ("VWEC Finals", "Player0")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("faulty-revoke", ["deal 2, trick 1, seat 0", "JH is a diamond", "left bower"]),
        ("faulty-starting-score", ["deal 10", "game is over", "2 more deals", "starting score"]),
    ],
)
def test_a_faulty_file_is_refused_with_the_place_and_the_rule(name, words):
    status, out, err = cli("replay", RECORDS / "egn" / f"{name}.egn")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert [word for word in words if word not in err] == []


def what_it_says(phases):
    keys = ("type", "calls", "isAlone", "tricks", "callAnnotations", "playAnnotations")
    return [only(phase.keys() & keys, phase) for phase in phases]


def assert_says_the_same(written, original):
    assert only(original["metadata"], written["metadata"]) == original["metadata"]
    for new, old in zip(written["deals"], original["deals"], strict=True):
        assert what_it_says(new["phases"]) == what_it_says(old["phases"])
        assert new["phases"][0].get("discard") == old["phases"][0].get("discard") or (
            "discard" not in old["phases"][0]
        )
        new_lines, old_lines = (
            [
                (ln["branchIndex"], what_it_says(ln["phases"]))
                for ln in d.get("alternativeLines", [])
            ]
            for d in (new, old)
        )
        assert new_lines == old_lines
        new_hands, old_hands = (
            [set(hand) for hand in d["initialState"].get("playerCards", [[]] * 4)]
            for d in (new, old)
        )
        assert new_hands == old_hands


@pytest.mark.parametrize("name", EGN_FILES)
def test_a_real_game_survives_the_trip_to_our_log_and_back(name, tmp_path):
    assert cli("convert", RECORDS / name, tmp_path / "game.jsonl") == (0, "", "")
    assert cli("convert", tmp_path / "game.jsonl", tmp_path / "game.egn") == (0, "", "")
    assert_says_the_same(json.loads((tmp_path / "game.egn").read_text()), source(name))
    (before,), (after,) = read(RECORDS / name), read(tmp_path / "game.egn")
    for field in ("state", "players", "title", "notes", "lines", "assumed"):
        assert getattr(after, field) == getattr(before, field)


def test_a_real_match_survives_the_trip_to_our_logs_and_back(tmp_path):
    games = [reads(dumps(game))[0] for game in read(RECORDS / "egn/league-match.emn")]
    assert write(games, tmp_path / "match.emn") == ()
    written, original = (
        json.loads((tmp_path / "match.emn").read_text()),
        source("egn/league-match.emn"),
    )
    assert written["metadata"] == original["metadata"]
    for new, old in zip(written["games"], original["games"], strict=True):
        assert new["playersOverride"] == old["players"]
        assert_says_the_same(new["gameData"], old["gameData"])


def test_a_real_line_places_the_card_that_the_dealer_discarded():
    # In the fifth deal the dealer never plays TD, but does in a line with no pick-up.
    (record,) = read(RECORDS / "egn/casual.egn")
    assert as_json(record)["deals"][4]["phases"][0]["discard"] == "Td"


def test_a_note_on_the_discard_is_on_the_discard():
    (record,) = read(RECORDS / "faults/note-on-discard.egn")
    noted = [str(record.state.history[note.step - 1][1]) for note in record.notes]
    assert (noted, record.warnings) == (["discard 9D"], ())


def test_a_duplicate_match_seats_its_own_players():
    (record,) = read(RECORDS / "faults/players-override.emn")
    assert (record.players, record.warnings) == (tuple("WXYZ"), ())


def test_going_under_in_version_1_0_ends_2_to_0():
    (record,) = read(RECORDS / "faults/going-under-1.0.egn")
    assert (record.state.scores, record.warnings) == ((2, 0, 2, 0), ())
