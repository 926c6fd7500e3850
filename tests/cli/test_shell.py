import subprocess
import sys

import pytest

import trickengine
from tests.helpers import ROOT, cli
from trickengine.cli import main
from trickengine.engine import state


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
        (["simulate", "bridge"], "'bridge' is not installed"),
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
    sample = ROOT / "docs/examples/euchre.jsonl"
    command = [sys.executable, "-m", "trickengine", "replay", sample]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_reader_that_leaves_early_does_not_hide_a_bad_file():
    sample = ROOT / "docs/examples/euchre.jsonl"
    command = [sys.executable, "-m", "trickengine", "replay", sample, sample, "no-such-file"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"no-such-file: No such file" in process.stderr.read()
        assert process.wait() == 2


def test_a_command_runs_with_no_standard_output(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["games"]) == 0
