import codecs
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trickengine import RecordError, TrickEngineError
from trickengine.records import reads
from trickengine.records.files import disk
from trickengine.records.files.text import MAX_DEPTH, MAX_LINE, MAX_SIZE, decode, parse_json

CLEAN = '{"name": "Zoë’s"}\n{"n": 2}\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_utf_8_reads_the_same_with_or_without_a_mark_and_with_any_line_end(encoding, newline):
    assert decode(CLEAN.replace("\n", newline).encode(encoding)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_another_encoding_is_read_only_when_it_is_named(encoding):
    assert decode(CLEAN.encode(encoding), encoding) == CLEAN
    for text in (CLEAN, "{}") if encoding != "cp1252" else (CLEAN,):
        with pytest.raises(RecordError, match=r"not text in UTF-8.*--encoding.*encoding="):
            decode(text.encode(encoding))


def test_a_mark_that_is_already_decoded_is_dropped():
    assert decode("\ufeff" + CLEAN) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-9", "base64", "", None])
def test_what_is_no_encoding_is_named(encoding):
    with pytest.raises(TrickEngineError, match="There is no encoding"):
        decode(b"{}", encoding)


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("```", "```"), ("```json", "```\n\n"), ("~~~ jsonl", "~~~"), ("````", "````"), ("```", "")],
)
def test_a_code_fence_is_removed_and_lines_keep_their_numbers(opening, closing):
    assert decode(f"\n{opening}\n{CLEAN}{closing}") == f"\n\n{CLEAN}"


def test_a_fence_inside_a_string_is_text():
    assert decode('{"note": "```"}\n') == '{"note": "```"}\n'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{}\n\x81\x8d", "UTF-8"),
        (codecs.BOM_UTF8 + b"{}\n\xe9", "UTF-8"),
        ("{}\n{}".encode("utf-16-le")[:-1], "UTF-16-LE"),
    ],
)
def test_bytes_that_are_no_text_are_refused_with_their_line(data, cause):
    with pytest.raises(RecordError, match=f"line 2: This is not text in {cause}"):
        decode(data, cause)


@pytest.mark.parametrize("value", [None, 7, ["{}"]])
def test_only_text_and_bytes_are_read(value):
    with pytest.raises(RecordError, match="text or bytes"):
        decode(value)


def test_a_line_may_reach_the_limit_but_not_pass_it():
    longest = "{\n" + "x" * MAX_LINE + "\n}"
    assert decode(longest) == longest
    with pytest.raises(RecordError, match="line 2: The line is longer") as refusal:
        decode(longest.replace("x", "xx", 1))
    assert len(str(refusal.value)) < 100


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path, monkeypatch):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(MAX_SIZE + 1)
    monkeypatch.setattr(disk, "read_stream", pytest.fail)
    with pytest.raises(RecordError, match="64 MiB"):
        disk.read_bytes(tmp_path / "huge")


def test_an_endless_stream_is_given_up_at_the_size_limit():
    class Endless(io.RawIOBase):
        given = 0

        def read(self, size):
            self.given += size
            return b"\n" * size

    stream = Endless()
    with pytest.raises(RecordError, match="64 MiB"):
        disk.read_stream(stream)
    assert stream.given < MAX_SIZE * 1.1


def test_nesting_may_reach_the_limit_but_not_pass_it():
    deepest = "[[], " * (MAX_DEPTH - 1) + "[]" + "]" * (MAX_DEPTH - 1)
    assert parse_json(deepest) == json.loads(deepest)
    for text in (f"[{deepest}]", '{"a":' * 100_000, '["\\\\", "]]\\"]", ' * 100):
        with pytest.raises(RecordError, match="nested deeper"):
            parse_json(text)


@given(st.lists(st.text('[]{}"\\é\x01 '), max_size=5))
def test_brackets_in_strings_are_not_nesting(strings):
    value = [*strings, "[" * 100, *strings]
    assert parse_json(json.dumps(value, ensure_ascii=False)) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1, "b": 2, "a": 3}', "'a' is given twice"),
        ("[NaN]", "not a finite number"),
        ("[-Infinity]", "not a finite number"),
        ("[1e999]", "not a finite number"),
        ("9" * 5000, "at most 100 digits"),
        ('"\\ud800"', "surrogate"),
        ('{"\udfff": 1}', "surrogate"),
        ('{"a": "b', "not JSON: unterminated string at column 7"),
        ("", "not JSON"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_json_that_readers_disagree_on_is_refused(text, cause):
    with pytest.raises(RecordError, match=f"line 5: .*{cause}") as refusal:
        parse_json(text, line=5)
    assert len(str(refusal.value)) < 150


def test_a_whole_surrogate_pair_is_one_character():
    assert parse_json('["\\ud83c\\udca1", "\\\\ud800"]') == ["\U0001f0a1", "\\ud800"]


def test_broken_json_over_many_lines_is_placed():
    with pytest.raises(RecordError, match="line 4: This is not JSON"):
        parse_json('\n{\n"a": 1,\noops}')


@pytest.mark.parametrize(
    "text",
    [
        '[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -"]\n[North "\udcff"]',
        "md|1SAKQJT98765432,HAKQJT98765432,DAKQJT98765432,|\npn|\udcff,W,N,E|",
        "Game: Euchre\nPlayers: \udcff, B, C, D",
    ],
)
def test_a_name_that_could_not_be_saved_is_refused_as_it_is_read(text):
    with pytest.raises(RecordError, match="half of a surrogate pair") as refused:
        reads(text)
    assert refused.value.line == 2
