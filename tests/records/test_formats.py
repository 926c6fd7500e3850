"""Telling formats apart, and reading files as people really save them."""

import json
import subprocess
import sys

import pytest

from tests.records.outside import TRICKSTER, annotated_game, match, read_json, refused
from trickengine import RecordError, TrickEngineError
from trickengine.games.hearts import Hearts
from trickengine.records import dumps, load, read, reads, write

SAMPLES = {
    "log": dumps(read_json(annotated_game())).replace("\\u00eb", "ë"),
    "egn": json.dumps(annotated_game(), indent=2, ensure_ascii=False) + "\n",
    "emn": json.dumps(match(annotated_game()), ensure_ascii=False) + "\n",
    "trickster": TRICKSTER.replace("♥", "H"),
}
UNTIDY = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "mark in text": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "indented": lambda text: "  " + text.replace("\n", " \n\t"),
    "no last newline": str.rstrip,
    "code fence": lambda text: f"\n```text\n{text}```\n",
    "lower case": lambda text: text.replace("AH", "ah").replace("Ah", "ah").replace("HA", "ha"),
}


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize("habit", UNTIDY)
def test_an_untidy_file_reads_the_same_as_a_clean_one(kind, habit):
    records = reads(UNTIDY[habit](SAMPLES[kind]))
    assert records == reads(SAMPLES[kind])
    assert records[0].players[0] == "Zoë"


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize("encoding", ["shift-jis", "utf-16", "utf-16-be"])
def test_a_file_in_another_encoding_is_refused_until_that_is_named(kind, encoding, tmp_path):
    path = tmp_path / "game"
    path.write_bytes(SAMPLES[kind].replace("Zoë", "山田").encode(encoding))
    with pytest.raises(RecordError, match="encoding="):
        read(path)
    [record] = read(path, encoding=encoding)
    assert record.players[0] == "山田"
    if kind == "log":
        assert load(path, encoding=encoding) == record.state


@pytest.mark.parametrize(
    ("kind", "message"),
    [("trickster", "Odd lead:\n\n{}"), *[(k, "Look:\n```\n{}```\nWhy?") for k in SAMPLES]],
)
def test_a_record_pasted_into_a_message_is_read_with_a_warning(kind, message):
    records = reads(message.format(SAMPLES[kind]))
    assert records == reads(SAMPLES[kind])
    assert records[0].warnings == ("The text around the record is ignored.",)


def test_a_pasted_record_keeps_its_line_numbers():
    assert refused("Look:\n```\n" + TRICKSTER.replace("♥ -", "? -") + "```").line == 18


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_format_is_told_by_content_not_by_name(kind, tmp_path):
    for name in ("game.egn", "game.jsonl", "game"):
        (tmp_path / name).write_text(SAMPLES[kind], "utf-8")
        assert read(tmp_path / name) == reads(SAMPLES[kind])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (" \n```\n```\n", "empty"),
        ("Dear Sir,\nI enclose a game.", "it begins 'Dear Sir,'"),
        ("[1, 2]", "no known format (a trickengine log, EGN, "),
        ('{"deals": []}', "neither the 'format'"),
        (SAMPLES["egn"][:200], "not JSON"),
        (SAMPLES["log"].partition("\n")[2], "header"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not text in UTF-8"),
        ('{"fileType": ' + "[" * 100_000, "nested deeper"),
        ("%\n" * 40_000, "limited to 64 KiB"),
        ("x" * 100_000, "it begins"),
    ],
    ids=range(11),
)
def test_what_is_no_record_gets_a_short_message_that_names_the_cause(text, words):
    error = refused(text)
    assert words in str(error)
    assert len(str(error)) < 200
    assert error.code is None


@pytest.mark.parametrize(
    "text",
    [
        SAMPLES["egn"].replace("Jh", "\\u001b[2J"),
        SAMPLES["egn"].replace('"date"', '"ruleset": {"\\u001b[2J": 1}, "date"'),
        SAMPLES["trickster"].replace("HJ", "\x1b[2J"),
        "\x1b[2J",
    ],
    ids=range(4),
)
def test_an_error_cannot_send_escape_codes_to_a_terminal(text):
    assert str(refused(text)).isprintable()


def test_reading_a_log_loads_no_outside_reader():
    program = (
        "import sys; from trickengine.records import reads; reads(sys.stdin.read());"
        "print([m for m in sys.modules if 'egn' in m or 'trickster' in m or 'euchre' in m])"
    )
    log = dumps(Hearts().new_game(seed=1))
    done = subprocess.run(
        [sys.executable, "-c", program], input=log, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[]\n", "")


@pytest.mark.parametrize("name", ["game.jsonl", "GAME.EGN", "game.emn"])
def test_the_extension_chooses_what_is_written(name, tmp_path):
    record = read_json(annotated_game())
    assert write(record, tmp_path / name) == ()
    start = {"game.jsonl": '"format"', "GAME.EGN": "Game Notation", "game.emn": "Match Notation"}
    assert start[name] in (tmp_path / name).read_text()[:50]
    assert read(tmp_path / name)[0].state == record.state


@pytest.mark.parametrize(
    ("count", "name", "words"),
    [
        (1, "a.ptn", "'.ptn'"),
        (1, "a", "extension ''"),
        (2, "a.egn", "not 2"),
        (0, "a.emn", "no game"),
    ],
)
def test_a_target_that_cannot_hold_the_games_is_not_touched(count, name, words, tmp_path):
    with pytest.raises(RecordError, match=words):
        write([read_json(annotated_game())] * count, tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_only_games_are_written(tmp_path):
    with pytest.raises(TrickEngineError, match="neither a state nor a record"):
        write(None, tmp_path / "a.egn")


@pytest.mark.parametrize("mark", [b"\x02", b"\x00", b""])
def test_a_binary_match_is_refused_by_name(mark):
    with pytest.raises(RecordError, match=r"match in binary EGN \(\.emnb\).*export it as \.emn\."):
        reads(mark + b"\x0a\x15Euchre Match Notation\x12\x031.1")
