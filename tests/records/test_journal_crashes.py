"""What a journal has acknowledged survives torn files, kills and failed writes."""

import errno
import os
import random
import signal
import sys
import time

import pytest

from tests.own_packs import Rainbow, Tarot
from trickengine import RecordError, bots, dumps, load
from trickengine.engine.game import registry
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon
from trickengine.records import Journal

START = Euchre(target=None).new_game(seed=7, dealer=3)
DEALT = START.deal()
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def go_on(journal):
    return journal.apply(journal.state.legal_actions()[0])


def test_a_journal_cut_at_any_byte_opens_with_every_whole_line_and_goes_on(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    with Journal.create(path, START) as journal:
        states = {path.stat().st_size: START}
        for write in (go_on, go_on, lambda j: j.note('é} "\\'), Journal.undo, go_on, go_on):
            write(journal)
            states[path.stat().st_size] = journal.state
    whole = path.read_bytes()
    # A line that lacks only its newline is whole.
    for cut in range(min(states) - 1, len(whole) + 1):
        path.write_bytes(whole[:cut])
        with Journal.open(path) as journal:
            assert journal.state == states[max(size for size in states if size <= cut + 1)]
            assert (journal.repaired is None) == (cut in states or cut + 1 in states)
            assert go_on(journal) == load(path)


def test_a_file_cut_within_its_header_was_never_a_journal(path):
    header = dumps(START).rstrip()
    for cut in range(len(header)):
        path.write_text(header[:cut])
        with pytest.raises(RecordError):
            Journal.open(path)
        assert path.read_text() == header[:cut]


@pytest.mark.parametrize("tail", [b'{"seat": 0, "act', b"\0" * 30, b'{"se\0\0', b'{"note": "\xc3'])
def test_a_repair_says_so_and_keeps_the_rest_as_it_was(path, caplog, tail):
    whole = (dumps(DEALT) + '{"note": "Zoë"}\n').encode()
    path.write_bytes(whole + tail)
    with Journal.open(path) as journal:
        assert "Line 4 was torn" in journal.repaired
    assert journal.repaired in caplog.text
    assert path.read_bytes() == whole


@pytest.mark.parametrize(
    "damage",
    [
        '{"seat": 0, "act\n{"seat": 0, "action": "pass"}\n{"se',
        '{"seat": 0, "act\n',
        '\0\0\0\0\n{"seat": 0, "action": "pass"}\n',
        '{"seat": 0, "action": "pass"} {"seat": 1, "act',
        '{"seat": 2, "action": "pass"}',
    ],
)
def test_other_damage_is_refused_with_its_line_and_left_alone(path, damage):
    data = (dumps(DEALT) + damage).encode()
    path.write_bytes(data)
    with pytest.raises(RecordError, match="line 3"):
        Journal.open(path)
    assert path.read_bytes() == data


def write_until_killed(path, pipe):
    try:
        with Journal.open(path) as journal:
            while True:
                go_on(journal)
                os.write(pipe, b".")
    finally:
        os._exit(1)


@posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_writer_killed_at_any_moment_loses_no_acknowledged_action(tmp_path):
    rng = random.Random(1)
    for kill in range(200):
        path = tmp_path / f"{kill // 5}.jsonl"
        if not path.exists():
            state = START
            Journal.create(path, state).close()
        reader, writer = os.pipe()
        child = os.fork()
        if not child:
            write_until_killed(path, writer)
        os.close(writer)
        with open(reader, "rb") as pipe:
            # Most kills wait for the writing to begin. The others may strike while it opens.
            acknowledged = len(pipe.read(1 if kill % 4 else 0))
            time.sleep(rng.uniform(0, 0.004))
            os.kill(child, signal.SIGKILL)
            assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
            acknowledged += len(pipe.read())
        for _ in range(acknowledged):
            state = state.apply(state.legal_actions()[0])
        with Journal.open(path) as journal:
            assert journal.state in (state, state.apply(state.legal_actions()[0]))
            state = go_on(journal)


@posix
def test_after_a_full_disk_the_file_agrees_and_the_game_goes_on(path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Journal.create(path, DEALT) as journal:
        # The system writes the ten bytes that fit, and refuses the rest.
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 10, limits[1]))
        try:
            with pytest.raises(OSError, match=r"game\.jsonl"):
                journal.apply("pass")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert (journal.state, path.read_text()) == (DEALT, dumps(DEALT))
        assert journal.apply("order") == load(path)


@pytest.mark.parametrize("error", [OSError(errno.EIO, "I/O error"), KeyboardInterrupt()])
@pytest.mark.parametrize("write", [go_on, Journal.undo])
def test_a_line_that_was_not_synced_is_taken_back(path, monkeypatch, error, write):
    def fail(_):
        raise error

    with Journal.create(path, DEALT) as journal:
        with monkeypatch.context() as patch, pytest.raises(type(error)):
            patch.setattr(os, "fsync", fail)
            write(journal)
        assert (journal.state, path.read_text()) == (DEALT, dumps(DEALT))
        assert journal.apply("order") == load(path) == DEALT.apply("order")


def test_short_writes_are_completed(path, monkeypatch):
    write = os.write
    with Journal.create(path, DEALT) as journal:
        monkeypatch.setattr(os, "write", lambda file, data: write(file, data[:3]))
        assert journal.apply("pass") == load(path)


@pytest.mark.parametrize("end", [bytes(300), b"]"], ids=["zeros over many lines", "no cut"])
def test_damage_at_the_end_that_no_crash_leaves_is_refused(tmp_path, end):
    path = tmp_path / "game.jsonl"
    state = bots.play_out(Euchre().new_game(1), bots.random(1), hands=1)
    damaged = dumps(state).encode()[: -len(end) - 1] + end
    path.write_bytes(damaged)
    with pytest.raises(RecordError, match=r"line \d+: This is not JSON"):
        Journal.open(path)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("rules", [Napoleon(players=6, joker="strong"), Tarot(), Rainbow()])
def test_a_deal_that_a_power_cut_left_as_zeros_is_dropped(path, rules, monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", {rules.name: type(rules)})
    start = rules.new_game(1)
    path.write_bytes(dumps(start).encode().ljust(len(dumps(start.deal())), b"\0"))
    with Journal.open(path) as journal:
        assert (journal.state, bool(journal.repaired)) == (start, True)
