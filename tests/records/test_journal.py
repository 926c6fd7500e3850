import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from trickengine import IllegalActionError, RecordError, TrickEngineError, dumps, load, save
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Journal, Note, Record
from trickengine.records.files import disk, text

START = Euchre().new_game(seed=7, dealer=3)
DEALT = START.deal()
PASSED = DEALT.apply("pass")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def journal(path):
    with Journal.create(path, DEALT) as journal:
        yield journal


def test_a_journal_is_the_log_of_its_game(path):
    with Journal.create(path, START) as journal:
        assert journal.deal() == DEALT
        assert journal.apply(" PASS ", seat=0, step=1) == journal.state == PASSED
        assert path.read_text() == dumps(PASSED)
    assert os.listdir(path.parent) == [path.name]


def test_an_action_is_synced_before_apply_returns(journal, path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(load(path)))
    journal.apply("pass")
    assert synced == [PASSED]


def test_a_journal_goes_on_after_it_is_opened_again(path):
    Journal.create(path, Record(DEALT, title="Friday")).close()
    with Journal.open(path, Euchre) as journal:
        journal.apply("order")
        journal.note("Rash.")
        assert journal.undo() == DEALT
        journal.apply("pass")
        journal.note("Wise.")
    with Journal.open(path) as journal:
        assert journal.repaired is None
        assert journal.record == Record(PASSED, title="Friday", notes=[Note(2, "Wise.")])
        assert journal.undo(2) == load(path) == START


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda journal: journal.apply("play AS"), "play"),
        (lambda journal: journal.apply(None), "not an action"),
        (lambda journal: journal.apply("pass", seat=1), "not yours"),
        (lambda journal: journal.apply("pass", seat=None), "spectator"),
        (lambda journal: journal.apply("pass", step=0), "at step 1, not 0"),
        (lambda journal: journal.apply("pass", step=None), "at step 1, not None"),
        (lambda journal: journal.apply("pass", step=True), "at step 1, not True"),
        (lambda journal: journal.deal(), "deal"),
        (lambda journal: journal.undo(2), "count must be 1 to 1"),
        (lambda journal: journal.undo(0), "count must be 1 to 1"),
        (lambda journal: journal.note(7), "A note is text"),
        (lambda journal: journal.note("\ud800"), "surrogate"),
    ],
)
def test_what_is_refused_writes_nothing(journal, path, call, cause):
    with pytest.raises(TrickEngineError, match=cause):
        call(journal)
    assert (journal.state, path.read_text()) == (DEALT, dumps(DEALT))


def test_there_is_nothing_to_undo_at_the_start(journal):
    journal.undo()
    with pytest.raises(TrickEngineError, match="nothing to undo"):
        journal.undo()


def test_a_journal_never_outgrows_what_can_be_opened(journal, path, monkeypatch):
    monkeypatch.setattr(text, "MAX_SIZE", path.stat().st_size + 10)
    with pytest.raises(RecordError, match="limit"):
        journal.apply("pass")
    assert load(path) == DEALT


def test_of_threads_that_send_one_step_only_one_succeeds(journal, path):
    def send(_):
        try:
            return journal.apply("pass", step=1).phase
        except IllegalActionError as error:
            return error.code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4))) == ["bidding", *["stale_step"] * 3]
    assert load(path) == PASSED


def test_a_closed_journal_keeps_its_state_and_writes_no_more(journal):
    journal.close()
    with pytest.raises(TrickEngineError, match="closed"):
        journal.apply("pass")
    assert journal.state == DEALT


@pytest.mark.parametrize("content", ["", "a shopping list"])
def test_create_never_overwrites(path, content):
    path.write_text(content)
    with pytest.raises(FileExistsError):
        Journal.create(path, START)
    assert path.read_text() == content


def test_create_works_where_there_are_no_hard_links(path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    Journal.create(path, START).close()
    assert load(path) == START


def test_with_no_links_and_no_file_locks_as_under_pyodide_a_journal_is_still_alone(
    path, monkeypatch
):
    monkeypatch.delattr(os, "link")
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="emscripten"))
    with Journal.create(path, START):
        assert [*path.parent.iterdir()] == [path]
        with pytest.raises(RecordError, match="only writer"):
            Journal.open(path)
    with Journal.open(path) as journal:
        assert journal.state == START


def test_open_creates_nothing(tmp_path):
    with pytest.raises(FileNotFoundError):
        Journal.open(tmp_path / "missing" / "game.jsonl")
    with pytest.raises(RecordError, match="no regular file"):
        Journal.open(tmp_path)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("write", [Journal.open, lambda path: save(START, path)])
@pytest.mark.parametrize("by_link", [False, pytest.param(True, marks=posix)])
def test_a_second_writer_is_refused(journal, path, write, by_link):
    name = path.with_name("link") if by_link else path
    if by_link:
        name.symlink_to(path)
    with pytest.raises(RecordError, match="open in a journal"):
        write(name)
    assert journal.apply("pass") == load(path)


def test_any_thread_can_close_a_journal_and_free_its_file(journal, path):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(journal.close).result()
    save(START, path)
    assert load(path) == START


def rename_and_copy_back(path):
    shutil.copy2(path.rename(path.with_name("game.jsonl~")), path)


def edit_in_place(path):
    later = path.stat().st_mtime + 1
    path.write_text(path.read_text().replace('"7"', '"8"'))
    os.utime(path, (later, later))


@posix
@pytest.mark.parametrize(
    "meddle",
    [
        lambda path: path.unlink(),
        lambda path: path.write_text(""),
        lambda path: path.rename(path.with_name("moved")),
        lambda path: path.parent.rename(f"{path.parent}-moved"),
        rename_and_copy_back,
        edit_in_place,
    ],
)
def test_no_move_is_acknowledged_once_another_program_has_taken_the_file(journal, path, meddle):
    journal.note("So far, so good.")
    meddle(path)
    with pytest.raises(RecordError, match="Another program"):
        journal.apply("pass")
    assert journal.state == DEALT


@posix
def test_a_file_that_is_swapped_during_a_write_acknowledges_nothing(journal, path, monkeypatch):
    def swap(_):
        monkeypatch.undo()
        path.rename(path.with_name("old"))
        path.write_text(dumps(DEALT))

    monkeypatch.setattr(os, "fsync", swap)
    with pytest.raises(RecordError, match="Another program"):
        journal.apply("pass")
    assert journal.state == load(path) == load(path.with_name("old")) == DEALT


@posix
def test_a_link_that_an_editor_replaces_by_a_copy_is_noticed(path):
    save(DEALT, path)
    link = path.with_name("link")
    link.symlink_to(path)
    with Journal.open(link) as journal:
        rename_and_copy_back(link)
        with pytest.raises(RecordError, match="Another program"):
            journal.apply("pass")


def test_a_touch_or_a_change_of_folder_does_not_stop_a_journal(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    with Journal.create(path.name, START) as journal:
        journal.deal()
        os.utime(path, (0, 0))
        monkeypatch.chdir("..")
        assert journal.apply("pass") == load(path)


def test_the_record_is_never_that_of_another_game(journal, path):
    edit_in_place(path)
    with pytest.raises(RecordError, match="Another program"):
        _ = journal.record


def test_a_refused_open_changes_nothing_and_holds_no_lock(path):
    path.write_text(dumps(DEALT) + '{"se')
    with pytest.raises(RecordError, match="not of Hearts"):
        Journal.open(path, Hearts)
    assert path.read_text().endswith('{"se')
    Journal.open(path).close()


@pytest.mark.parametrize(
    "untidy",
    [
        lambda clean: clean.rstrip().encode(),
        lambda clean: clean.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda clean: clean.replace("\n", "\r").encode(),
        lambda clean: f"```\n{clean}```".encode(),
    ],
)
def test_an_untidy_log_can_be_taken_up(path, untidy):
    path.write_bytes(untidy(dumps(DEALT) + '{"note": "Zoë"}\n'))
    with Journal.open(path) as journal:
        journal.apply("pass")
        assert journal.repaired is None
        assert journal.record == Record(PASSED, notes=[Note(1, "Zoë")])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_a_log_in_another_encoding_is_refused_and_left_as_it_is(path, encoding):
    data = (dumps(DEALT) + '{"note": "Zoë"}\n').encode(encoding)
    path.write_bytes(data)
    with pytest.raises(RecordError, match="Save it as UTF-8"):
        Journal.open(path)
    assert path.read_bytes() == data


def test_a_journal_is_not_created_in_a_missing_folder(tmp_path):
    with pytest.raises(FileNotFoundError):
        Journal.create(tmp_path / "missing" / "game.jsonl", Euchre().new_game())
    assert list(tmp_path.iterdir()) == []
