"""Version 1 is promised for good: the fixtures here are never rewritten."""

import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from trickengine import CardSet, RecordError, dumps, load, loads
from trickengine.records import read

FIXTURES = Path(__file__).parent / "fixtures"
SCHEMA = json.loads(files("trickengine.records").joinpath("log.schema.json").read_text("utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
FINAL_SCORES = {"euchre": (8, 7, 8, 7), "napoleon": (-2, 2, -4, 2, 2), "hearts": (11, 0, 14, 1)}
every_game = pytest.mark.parametrize("game", FINAL_SCORES)


def fixture(game):
    return FIXTURES / f"{game}-v1.jsonl"


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


@every_game
def test_a_version_1_log_opens_with_all_that_it_holds(game):
    (record,) = read(fixture(game))
    (line,) = record.lines
    assert (record.state.rules.name, record.state.scores) == (game, FINAL_SCORES[game])
    assert (record.title, record.players[3]) == (f"A hand of {game}", "Zoë")
    assert record.metadata == {"table": {"number": 7, "rated": False}}
    assert [(n.step, n.text) for n in record.notes] == [
        (0, "On the game."),
        (line.step + 1, "On this card."),
    ]
    assert [(n.step - line.step, n.text) for n in line.notes] == [
        (0, "On the line."),
        (1, "On its first card."),
    ]
    assert record.state_after(line).step == line.step + 2
    assert record.assumed == {1: CardSet(lines_of(fixture(game).read_text())[2]["assumed"])}


@every_game
def test_a_version_1_log_is_written_as_it_was_but_for_its_undo(game):
    _, *old = fixture(game).read_text().splitlines()
    undo = old.index('{"undo": 2}')
    del old[undo - 3 : undo + 1]
    assert dumps(read(fixture(game))[0]).splitlines()[1:] == old


@every_game
def test_fixtures_use_every_key_of_the_schema(game):
    kinds = ("header", "action", "undo", "note")
    keys = {key for kind in kinds for key in SCHEMA["$defs"][kind]["properties"]}
    keys -= {"carried", "is_assumed"}  # They are newer than the fixtures, and tested elsewhere.
    assert {key for line in lines_of(fixture(game).read_text()) for key in line} == keys


@every_game
def test_what_we_write_fits_the_schema(game):
    VALIDATOR.check_schema(SCHEMA)
    path = fixture(game)
    for text in (path.read_text(), dumps(read(path)[0]), dumps(load(path))):
        for line in lines_of(text):
            VALIDATOR.validate(line)


def changes(line):
    yield {**line, "extra": 1}
    for key in line:
        yield {other: line[other] for other in line if other != key}
        for value in (None, True, -1, 1.5, "", [], [None], {}):
            yield {**line, key: value}


def test_the_reader_refuses_whatever_the_schema_does():
    lines = lines_of(fixture("euchre").read_text())[:16]
    invalid = [
        [*lines[:place], changed]
        for place, line in enumerate(lines)
        for changed in changes(line)
        if not VALIDATOR.is_valid(changed)
    ]
    assert len(invalid) > 200
    for log in invalid:
        with pytest.raises(RecordError) as refusal:
            loads("\n".join(map(json.dumps, log)))
        assert refusal.value.line == len(log)
