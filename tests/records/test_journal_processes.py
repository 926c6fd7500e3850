"""Journals among processes: forks, and the lock files of other users."""

import codecs
import os
import signal
import stat
import tempfile
import threading
import traceback
from pathlib import Path

import pytest

from trickengine import RecordError, dumps, load, save
from trickengine.games.euchre import Euchre
from trickengine.records import Journal

DEALT = Euchre().new_game(seed=7, dealer=3).deal()
PASSED = DEALT.apply("pass")
NOBODY = 65534
pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


@pytest.fixture
def path():
    """A game that every user may write, which pytest's own folders do not allow."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        path = Path(folder, "game.jsonl")
        save(DEALT, path)
        path.chmod(0o666)
        yield path


def in_child(job, *, as_stranger=False):
    """The exit status of a forked process that does the job: 0 unless it raises or hangs."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(20)
        # Root may open any file. Anybody else is a stranger to one that its mode closes to all.
        if as_stranger and os.getuid() == 0:
            # filelock needs this codec, and the stranger may have no right to Python's own files.
            codecs.lookup("ascii")
            os.setuid(NOBODY)
        job()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def marker_of(path):
    return path.with_name(".game.jsonl.lock")


@pytest.mark.parametrize(
    "write", [lambda j: j.apply("order"), lambda j: j.note("Hm."), Journal.undo, Journal.deal]
)
def test_a_forked_child_may_read_but_not_write(path, write):
    def child():
        with pytest.raises(RecordError, match="opened by another process"):
            write(journal)
        assert journal.record.state == journal.state == DEALT

    with Journal.open(path) as journal:
        assert in_child(child) == 0
        assert path.read_text() == dumps(DEALT)
        assert journal.apply("pass") == load(path)


def test_a_child_that_closes_the_journal_leaves_the_parent_its_lock(path):
    with Journal.open(path) as journal:
        assert in_child(journal.close) == 0
        with pytest.raises(RecordError, match="open in a journal"):
            Journal.open(path)
        assert journal.apply("pass") == load(path)


def test_a_fork_during_a_write_neither_hangs_the_child_nor_takes_the_move_back(path, monkeypatch):
    syncing, go_on = threading.Event(), threading.Event()

    def child():
        with pytest.raises(RecordError, match="another process"):
            journal.apply("order")
        journal.close()

    with Journal.open(path) as journal:
        monkeypatch.setattr(os, "fsync", lambda _: (syncing.set(), go_on.wait()))
        writer = threading.Thread(target=journal.apply, args=["pass"])
        writer.start()
        syncing.wait()
        status = in_child(child)
        go_on.set()
        writer.join()
    assert (status, load(path)) == (0, PASSED)


def test_a_killed_writer_leaves_a_lock_file_that_all_can_test_whatever_its_umask(path):
    def child():
        os.umask(0o077)
        with Journal.open(path):
            os.kill(os.getpid(), signal.SIGKILL)

    assert in_child(child) == -signal.SIGKILL
    assert stat.S_IMODE(marker_of(path).stat().st_mode) == 0o666
    assert in_child(lambda: save(PASSED, path), as_stranger=True) == 0
    assert (load(path), os.listdir(path.parent)) == (PASSED, [path.name])


@pytest.mark.parametrize("folder_mode", [0o777, 0o1777], ids=["shared", "sticky"])
def test_the_dead_lock_of_another_user_is_taken_over(path, folder_mode):
    def child():
        with Journal.open(path) as journal:
            assert in_child(journal.close) == 0
            with pytest.raises(RecordError, match="open in a journal"):
                Journal.open(path)
            journal.apply("pass")
        Journal.open(path).close()

    path.parent.chmod(folder_mode)
    marker_of(path).touch()
    marker_of(path).chmod(0o666)
    assert in_child(child, as_stranger=True) == 0
    assert load(path) == PASSED


def test_the_live_lock_of_another_user_holds(path):
    def child():
        with pytest.raises(RecordError, match="open in a journal"):
            Journal.open(path)

    with Journal.open(path):
        assert in_child(child, as_stranger=True) == 0
        assert marker_of(path).exists()


@pytest.mark.parametrize("mode", [0, 0o444], ids=["unreadable", "read-only"])
def test_a_lock_file_that_cannot_be_written_is_named(path, mode):
    def child():
        with pytest.raises(PermissionError, match=r"Delete \.game\.jsonl\.lock if no program"):
            Journal.open(path)

    marker_of(path).touch(mode)
    assert in_child(child, as_stranger=True) == 0
