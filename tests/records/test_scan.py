"""Reading a game at a time, from compressed files too, and in a format of a plugin's own."""

import bz2
import gzip
import json
import zlib

import pytest

from tests.records.outside import TRICKS, TRICKSTER, annotated_game, deal, game, match
from trickengine import RecordError, TrickEngineError
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Format, Record, dumps, read, reads, register_format, scan, write
from trickengine.records.formats import registry

PACKERS = {"plain": bytes, "gzip": gzip.compress, "bzip2": bz2.compress}
REVOKE = game(deal(tricks=TRICKS.replace("Jh 9h", "Jh Td").replace("Ah Td", "Ah 9h")))


class Seeds(Format):
    """A line for each game: its seed, and its title."""

    name = "seeds"
    suffixes = (".seeds",)
    max_size = 4 << 10

    def confidence(self, start):
        return 1 if start.startswith("seed ") else 0

    def read(self, lines, *, lenient):
        for number, line in lines:
            if line.startswith("seed "):
                _, seed, title = line.split(" ", 2)
                yield Record(Hearts().new_game(seed), title=title)
            elif line.strip():
                yield RecordError("This is no seed.", line=number)

    def write(self, records, suffix):
        return "".join(f"seed {r.state.seed} {r.title}\n" for r in records), ["Only seeds."]


@pytest.fixture(autouse=True)
def plugin(monkeypatch):
    registry.formats()
    monkeypatch.setattr(registry, "_FORMATS", dict(registry._FORMATS))
    register_format(Seeds)


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "file").write_bytes(data)
        return tmp_path / "file"

    return save


def archive(count):
    return "".join(f"seed {n} Zoë {'x' * 1000}\n" for n in range(count))


def test_a_plugins_format_is_read_and_written(tmp_path):
    records = reads("seed 1 One\nseed 2 Two")
    assert [(r.state.seed, r.title) for r in records] == [("1", "One"), ("2", "Two")]
    assert write(records, tmp_path / "a.seeds") == ("Only seeds.",)
    assert read(tmp_path / "a.seeds") == records


def test_only_a_format_can_be_registered():
    with pytest.raises(TrickEngineError, match="not a subclass of Format"):
        register_format(dict)


def test_tricksters_dialect_is_told_by_its_marks_and_leaves_bridge_to_others():
    trickster = registry.format_of(TRICKSTER)
    bridge = '[Deal "N:KT8.A96.A95.7542 Q5.KJ52.KQ874.T8 AJ92.874.JT6.AQ3 7643.QT3.32.KJ96"]'
    assert trickster.confidence('[Deal "W:9.T.9.QJ A.AKJ..9 T.9.T.AK KQ..AJ.T"]') == 1
    assert trickster.confidence(bridge) < 0.5
    assert trickster.confidence(f'[GameCode "Bridge"]\n{bridge}') < 0.5


@pytest.mark.parametrize("packer", PACKERS)
def test_a_bad_game_of_a_match_loses_no_other(packer, saved):
    data = json.dumps(match(annotated_game(), REVOKE, game(deal()))).encode()
    first, error, last = scan(saved(PACKERS[packer](data)))
    assert (first.title, last.state.scores) == ("Friday", (1, 0, 1, 0))
    assert (error.game, error.deal, error.code) == (2, 1, "must_follow_suit")


@pytest.mark.parametrize("packer", PACKERS)
def test_read_unpacks_too(packer, saved):
    assert read(saved(PACKERS[packer](TRICKSTER.encode()))) == reads(TRICKSTER)


def test_errors_are_numbered_only_among_several_games(saved):
    assert [error.game for error in scan(saved(json.dumps(REVOKE).encode()))] == [None]
    assert [error.game for error in scan(saved(b"seed 1 A\nseed 2 B"), Euchre)] == [1, 2]


def test_a_typed_read_refuses_another_game():
    assert reads(TRICKSTER, Euchre) == reads(TRICKSTER)
    with pytest.raises(RecordError, match="a game of euchre, not Hearts"):
        reads(TRICKSTER, Hearts)
    with pytest.raises(TypeError, match="class of a game"):
        reads(TRICKSTER, "euchre")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_long_file_is_read_in_any_usual_form_and_keeps_its_line_numbers(encoding, ending, saved):
    text = (archive(400) + "oops\nseed 0 Last").replace("\n", ending)
    *games, error, last = scan(saved(text.encode(encoding)), encoding=encoding)
    assert [(g.state.seed, g.title) for g in games] == [
        (str(n), f"Zoë {'x' * 1000}") for n in range(400)
    ]
    assert (error.game, error.line, last.title) == (401, 401, "Last")


def test_a_long_file_ends_at_bytes_that_are_not_utf_8_with_their_line(saved):
    *games, error = scan(saved(archive(400).encode() + "seed 0 山田".encode("shift-jis")))
    assert all(game.title.startswith("Zoë") for game in games)
    assert (error.line, "--encoding" in error.reason) == (401, True)


def test_a_long_log_is_scanned_as_it_is_read(saved):
    record = Record(Hearts().new_game(1).deal(), title="x" * 400_000)
    assert list(scan(saved(dumps(record).encode()))) == [record]


def test_games_come_before_the_file_is_read_to_its_end(saved):
    path = saved(archive(2000).encode())
    games = scan(path)
    next(games)
    with path.open("ab") as file:
        file.write(b"seed 0 Late\n")
    assert list(games)[-1].title == "Late"


@pytest.mark.parametrize("count", [50, 600])
def test_the_games_before_a_break_in_a_compressed_file_are_kept(count, saved):
    packer = zlib.compressobj(wbits=31)
    data = packer.compress(archive(count).encode() + b"seed 9 Cu") + packer.flush(zlib.Z_SYNC_FLUSH)
    *games, error = scan(saved(data))
    assert (len(games), error.reason) == (count, "The compressed file breaks off before its end.")


@pytest.mark.parametrize("packer", ["gzip", "bzip2"])
def test_damage_to_a_compressed_file_is_named(packer, saved):
    data = PACKERS[packer](TRICKSTER.encode())
    with pytest.raises(RecordError, match="compressed file is damaged"):
        read(saved(data[:30] + bytes(20) + data[50:]))


@pytest.mark.parametrize(
    ("start", "filling", "words"),
    [
        (b"seed 1 A\n", b"\n", "limit of 4 KiB"),
        (b"seed 1 A\n", b"x", "line is longer"),
        (b"seed 1 A\n", b"x\n", "1,000 bad games in a row"),
        (b"seed 1 A\n", b"x" * 999 + b"\n", "limit of 4 KiB"),
        (b"", b" \n", "limit of 64 MiB"),
        (b'{"fileType": ', b" \n", "limit of 64 MiB"),
    ],
    ids=range(6),
)
def test_a_file_that_unpacks_to_gigabytes_is_given_up(start, filling, words, saved):
    path = saved(gzip.compress(start) + gzip.compress(filling * (10**6 // len(filling))) * 4000)
    assert words in list(scan(path))[-1].reason


def test_a_missing_file_is_an_os_error_and_an_unknown_one_an_item(saved, tmp_path):
    with pytest.raises(FileNotFoundError):
        list(scan(tmp_path / "absent"))
    assert "no known format" in next(scan(saved(b"Dear Sir"))).reason
