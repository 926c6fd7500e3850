import errno
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from trickengine import dumps, load, save
from trickengine.games.euchre import Euchre

OLD = Euchre().new_game(seed=1)
NEW = OLD.deal()
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    save(OLD, tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


def test_a_save_replaces_the_file_and_leaves_nothing_beside_it(path):
    save(NEW, str(path))
    assert path.read_bytes() == dumps(NEW).encode()
    assert load(str(path), Euchre) == NEW
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch, call):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(OSError, match=r"No space.*game\.jsonl"):
        save(NEW, path)
    assert load(path) == OLD
    assert os.listdir(path.parent) == [path.name]


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as error:
        save(NEW, tmp_path / "missing" / "game.jsonl")
    assert error.value.filename == str(tmp_path / "missing" / "game.jsonl")
    assert os.listdir(tmp_path) == []


def test_saves_at_the_same_time_all_succeed(path):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(save, [OLD, NEW] * 10, [path] * 20))
    assert load(path) in (OLD, NEW)
    assert os.listdir(path.parent) == [path.name]


def test_a_file_that_may_not_be_written_is_not_replaced(path, monkeypatch):
    # Its mode would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(PermissionError):
        save(NEW, path)
    assert load(path) == OLD


@posix
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_save_keeps_the_mode_of_the_file(path, mode):
    path.chmod(mode)
    save(NEW, path)
    assert stat.S_IMODE(path.stat().st_mode) == mode


@posix
def test_a_save_goes_through_a_symbolic_link(path):
    link = path.with_name("link")
    link.symlink_to(path)
    save(NEW, link)
    assert link.is_symlink()
    assert load(path) == NEW


@posix
def test_the_longest_name_can_be_saved_to(tmp_path):
    save(NEW, tmp_path / ("n" * 255))
    assert load(tmp_path / ("n" * 255)) == NEW


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        loaded = pool.submit(load, tmp_path / "pipe")
        save(NEW, tmp_path / "pipe")
        assert loaded.result() == NEW
    assert (tmp_path / "pipe").is_fifo()
