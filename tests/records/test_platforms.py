"""Saving on macOS and Windows, whose documented behaviour is mocked here."""

import errno
import os
import stat
import sys
import time

import pytest

from trickengine import dumps, load, save
from trickengine.games.euchre import Euchre
from trickengine.records import Journal

OLD = Euchre().new_game(seed=1)
NEW = OLD.deal()
F_FULLFSYNC = 51


@pytest.fixture
def path(tmp_path):
    save(OLD, tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


@pytest.fixture
def on_full_sync(monkeypatch):
    fcntl = pytest.importorskip("fcntl")

    def install(handle):
        def call(descriptor, command):
            assert command == F_FULLFSYNC
            handle(descriptor)

        monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", call)

    return install


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def test_on_macos_a_move_leaves_the_cache_of_the_drive_before_it_is_acknowledged(
    path, on_full_sync
):
    synced = []
    with Journal.open(path) as journal:
        on_full_sync(lambda _: synced.append(load(path)))
        journal.deal()
        assert synced == [NEW]


def test_on_macos_a_save_flushes_the_draft_before_the_rename_and_the_folder_after(
    path, on_full_sync
):
    synced = []
    on_full_sync(lambda file: synced.append((stat.S_ISDIR(os.fstat(file).st_mode), load(path))))
    save(NEW, path)
    assert synced == [(False, OLD), (True, NEW)]


@pytest.mark.parametrize("number", [errno.ENOTSUP, errno.ENOTTY, errno.EINVAL])
def test_a_file_system_without_a_full_sync_gets_a_plain_one(
    path, on_full_sync, monkeypatch, number
):
    synced = []
    on_full_sync(failing(number))
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(load(path)))
    with Journal.open(path) as journal:
        journal.deal()
    assert synced == [NEW]


def test_a_full_sync_that_fails_acknowledges_nothing(path, on_full_sync):
    with Journal.open(path) as journal:
        on_full_sync(failing(errno.EIO))
        with pytest.raises(OSError, match=os.strerror(errno.EIO)):
            journal.deal()
        assert journal.state == load(path) == OLD
        on_full_sync(lambda _: None)


def test_a_save_needs_no_fcntl(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "fcntl", None)
    save(NEW, path)
    assert load(path) == NEW


def being_read(monkeypatch, seconds):
    """Refuse a rename as Windows does, until so long has been slept. Returns the sleeps."""
    replace, slept = os.replace, []

    def refuse(*names):
        if sum(slept) < seconds:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*names)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


def test_on_windows_a_save_waits_for_a_reader(path, monkeypatch):
    being_read(monkeypatch, 1.5)
    save(NEW, path)
    assert (load(path), os.listdir(path.parent)) == (NEW, [path.name])


def test_on_windows_a_journal_that_must_rewrite_its_file_waits_too(path, monkeypatch):
    path.write_text(f"```\n{dumps(OLD)}```", encoding="utf-8")
    being_read(monkeypatch, 1.5)
    with Journal.open(path) as journal:
        assert journal.deal() == load(path)


def test_on_windows_a_reader_that_stays_costs_the_save_and_not_the_game(path, monkeypatch):
    slept = being_read(monkeypatch, 60)
    with pytest.raises(PermissionError, match=r"game\.jsonl"):
        save(NEW, path)
    assert sum(slept) == pytest.approx(2, abs=0.1)
    assert (load(path), os.listdir(path.parent)) == (OLD, [path.name])
