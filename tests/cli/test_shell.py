import contextlib
import errno
import io
import os
import subprocess
import sys

import pytest

import trickengine
from tests.helpers import ROOT, cli
from trickengine.cli import main
from trickengine.engine import state
from trickengine.games.euchre import Euchre

SAMPLE = ROOT / "docs/examples/euchre.jsonl"


def test_version_tells_the_build():
    build = "plain Python" if state.__file__.endswith(".py") else "compiled"
    assert cli("--version") == (0, f"trickengine {trickengine.__version__} ({build})\n", "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "required: COMMAND"),
        (["shuffle"], "invalid choice"),
        (["games", "--\x1b[2J"], "unrecognized arguments: --\\x1b[2J"),
        (["replay", "no-such-file"], "no-such-file: No such file"),
        (["simulate", "canasta"], "'canasta' is not installed"),
        (["simulate", "euchre", "--rule", "joker"], "NAME=VALUE"),
        (["simulate", "euchre", "--rule", "jokers=true"], "no option 'jokers'"),
        (["simulate", "euchre", "--rule", "target=ten"], "target must be a whole number"),
    ],
)
def test_a_wrong_call_gets_status_2_and_at_most_two_lines(words, cause):
    status, out, err = cli(*words)
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) <= 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_reader_that_leaves_early_causes_no_traceback():
    command = [sys.executable, "-m", "trickengine", "replay", SAMPLE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_reader_that_leaves_early_does_not_hide_a_bad_file():
    command = [sys.executable, "-m", "trickengine", "replay", SAMPLE, SAMPLE, "no-such-file"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"no-such-file: No such file" in process.stderr.read()
        assert process.wait() == 2


def test_a_command_runs_with_no_standard_output(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["games"]) == 0


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (MemoryError(), "trickengine: There is not enough memory.\n"),
        (KeyError("\x1b[2J"), "KeyError: '\\x1b[2J'\n"),
        (SystemExit(1), ""),
        (SystemExit("A plugin gives up."), "trickengine: A plugin gives up.\n"),
        (BrokenPipeError(errno.EPIPE, "Broken pipe"), "trickengine: Broken pipe\n"),
    ],
)
def test_any_other_failure_gets_status_2(monkeypatch, error, message):
    def fail(_):
        raise error

    monkeypatch.setattr("trickengine.cli.games.run", fail)
    status, out, err = cli("games")
    assert (status, out) == (2, "")
    assert err.endswith(message)


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


def closed():
    stream = io.TextIOWrapper(io.BytesIO())
    stream.close()
    return stream


@pytest.mark.parametrize(
    "stream",
    [lambda: None, closed, lambda: Failing(errno.EPIPE), lambda: Failing(errno.ENOSPC)],
    ids=["none", "closed", "no reader", "full"],
)
def test_a_useless_standard_error_changes_neither_status_nor_output(stream, tmp_path, capsys):
    sound, illegal = tmp_path / "sound.jsonl", tmp_path / "illegal.jsonl"
    trickengine.save(Euchre().new_game(seed=1, dealer=3).deal(), sound)
    illegal.write_text(sound.read_text() + '{"seat": 2, "action": "pass"}\n')
    for words, status in [
        (["convert", sound, tmp_path / "with-a-warning.egn"], 0),
        (["review", sound], 0),
        (["replay", illegal], 1),
        (["replay", tmp_path / "absent"], 2),
        (["shuffle"], 2),
    ]:
        expected = cli(*words)[1]
        with contextlib.redirect_stderr(stream()):
            assert (main(list(map(str, words))), capsys.readouterr().out) == (status, expected)


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
@pytest.mark.parametrize("words", [["games"], ["replay", str(SAMPLE)]])
def test_an_invalid_argument_is_a_closed_pipe_on_windows_alone(
    monkeypatch, words, platform, status
):
    assert cli(*words)[0] == 0  # Everything is imported before the platform changes.
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys, "stdout", Failing(errno.EINVAL))
        result = main(words)
    assert result == status


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("line", "err"),
    [
        ("replay no-such-file 2>&-", ""),
        ("replay no-such-file 2>/dev/full", ""),
        ("--help >/dev/full", "trickengine: standard output: No space left on device\n"),
        ("games >/dev/full", "trickengine: standard output: No space left on device\n"),
    ],
)
def test_a_real_stream_that_is_closed_or_full_gives_status_2(line, err):
    command = ["sh", "-c", f'"$0" -m trickengine {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (2, "", err)
