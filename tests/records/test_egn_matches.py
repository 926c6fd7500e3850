"""Who sits where in a match, and what else a match says of itself."""

import json

import attrs
import pytest

from tests.records.outside import annotated_game, deal, game, match, read_json
from trickengine.games.euchre import Euchre
from trickengine.records import Record, dumps, read, reads, write
from trickengine.records.formats.egn.writing import write_game, write_match

SEATED = ("Zoë", "Entrant 0", "Entrant 1", "Entrant 2")


def seating(**entry):
    return match() | {"games": [{"gameIndex": 0, "gameData": game(), **entry}]}


@pytest.mark.parametrize("key", ["playersOverride", "players"])
def test_the_ids_outrank_the_names_inside_a_game(key):
    record = read_json(seating(**{key: ["id3", "id0", "id1", "id2"]}))
    assert (record.players, record.warnings) == (SEATED, ())
    assert reads(write_game(record)[0])[0].players == SEATED


def test_the_ids_name_the_seats_of_a_game_with_no_names():
    assert read_json(match(game(players=[]))).players == SEATED


@pytest.mark.parametrize(
    ("entry", "names", "words"),
    [
        ({"playersOverride": ["id3", "id0", "id1", "id9"]}, (*SEATED[:3], "D"), "the id 'id9'"),
        ({"playersOverride": ["id3", "id0"]}, (*SEATED[:2], "C", "D"), "seats 2 players"),
        ({"playerOverride": ["id3"]}, ("Zoë", "B", "C", "D"), "unknown key, 'playerOverride'"),
    ],
)
def test_a_seat_that_no_id_names_keeps_the_games_name(entry, names, words):
    record = read_json(seating(**entry))
    (warning,) = record.warnings
    assert (record.players, words in warning) == (names, True)
    back = read_json(json.loads(write_match([record])[0]))
    assert (back.players, back.warnings) == (names, ())


def test_a_match_keeps_its_details_its_seating_and_the_names_inside():
    original = match(game(deal()), annotated_game())
    text, losses = write_match([reads(dumps(each))[0] for each in reads(json.dumps(original))])
    written = json.loads(text)
    assert (written["metadata"], written["version"], losses) == (original["metadata"], "1.2", [])
    assert written["games"][1]["playersOverride"] == ["id3", "id0", "id1", "id2"]
    assert written["games"][1]["gameData"]["metadata"]["players"] == ["Zoë", "B", "C", "D"]


def test_namesakes_keep_their_own_ids():
    original = match(game())
    for player in original["metadata"]["players"]:
        player["name"] = "Sam"
    written = json.loads(write_match([read_json(original)])[0])
    assert written["games"][0]["playersOverride"] == ["id3", "id0", "id1", "id2"]


def test_a_player_renamed_in_a_record_is_not_overridden_by_the_old_id():
    names = ("Ann", *SEATED[1:])
    text, _ = write_match([attrs.evolve(read_json(match(game())), players=names)])
    assert (reads(text)[0].players, json.loads(text)["metadata"]["title"]) == (names, "League")


def test_a_new_match_lists_each_player_once(tmp_path):
    state = Euchre().new_game(seed=1).deal()
    games = [Record(state, players=list("ABCD")), Record(state, players=list("BEEA"))]
    write(games, tmp_path / "match.emn")
    written = json.loads((tmp_path / "match.emn").read_text())
    assert [player["name"] for player in written["metadata"]["players"]] == list("ABCDEE")
    assert written["games"][1]["playersOverride"] == ["p-02", "p-05", "p-06", "p-01"]
    assert [each.players for each in read(tmp_path / "match.emn")] == [g.players for g in games]


def written_with(details):
    original = match(game())
    original["metadata"] |= details
    text, losses = write_match([read_json(original)])
    assert json.loads(text)["metadata"] == original["metadata"]
    return json.loads(text)["version"], losses


@pytest.mark.parametrize(
    "form", [{"type": "DUPLICATE"}, {"type": "SWISS", "parameters": {"movement": "Howell"}}]
)
def test_a_match_that_needs_version_1_3_says_so(form):
    assert written_with({"matchFormat": form}) == ("1.3", [])


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"matchId": "x" * 65}, "only 64 characters in 'matchId'"),
        ({"date": "last Friday"}, "only a date such as"),
        ({"venue": "Perth"}, "no key 'venue' in the metadata of a match"),
        ({"matchFormat": {"type": "LADDER"}}, "not 'LADDER'"),
        ({"matchFormat": "SWISS"}, "only an object as 'matchFormat'"),
        ({"teams": [{"id": "a"}]}, "only with its 'name'"),
        ({"result": {"winner": "id0"}}, "only a list as 'winner'"),
    ],
)
def test_details_past_the_schema_are_kept_with_a_warning(details, words):
    _, (loss,) = written_with(details)
    assert words in loss
