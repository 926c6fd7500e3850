import contextlib
import json
import os
import signal
import subprocess
import sys

import pytest

from tests.helpers import cli
from trickengine.analysis import simulate
from trickengine.games.euchre import Euchre

SHORT = ("simulate", "euchre", "--rule", "hands=1", "--games", 6, "--seed", 1)


def test_json_is_the_result_of_the_same_call_from_python():
    status, out, err = cli(*SHORT, "--bots", "random, Basic", "--json")
    expected = simulate(Euchre(hands=1), ["random", "basic"], games=6, seed=1)
    assert (status, json.loads(out), err) == (0, expected.to_dict(), "")


def test_jobs_change_nothing():
    assert cli(*SHORT, "--jobs", 2) == cli(*SHORT)


def test_the_table_has_a_row_for_each_bot():
    heading, _, basic, random, hands = cli(*SHORT)[1].splitlines()
    assert heading.startswith("6 games of euchre, seed 1")
    assert (basic.split()[0], random.split()[0]) == ("basic", "random")
    assert basic.count(" to ") == 3
    assert hands.startswith("Hands: ")


def test_namesakes_are_told_apart():
    rows = cli(*SHORT, "--bots", "basic,basic")[1].splitlines()[2:4]
    assert [row[:9] for row in rows] == ["basic (0)", "basic (1)"]


def test_a_bots_error_is_one_line_and_status_2(monkeypatch):
    def broken(view):
        raise BrokenPipeError("the model has gone")

    monkeypatch.setattr(Euchre, "basic_bot", lambda rules: broken)
    status, out, err = cli(*SHORT)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "BrokenPipeError: the model has gone. The bot 'basic' in seat " in err


# The command, with a bot that says when it is at work and then takes ten minutes.
SLOW = """
import signal, sys, time
from trickengine.cli import main
from trickengine.games.euchre import Euchre

def slow(view):
    sys.stdout.write("thinking\\n")
    sys.stdout.flush()
    time.sleep(600)

Euchre.basic_bot = lambda rules: slow
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.exit(main(["simulate", "euchre", "--jobs", "2"]))
elif "starting" in sys.argv:
    sys.stdout.write("thinking\\n")
    sys.stdout.flush()
    time.sleep(1)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX signals")
@pytest.mark.parametrize(
    ("workers", "name", "send", "status"),
    [
        ("busy", "SIGINT", "kill", 130),
        ("busy", "SIGINT", "killpg", 130),
        ("starting", "SIGINT", "killpg", 130),
        ("busy", "SIGTERM", "kill", 143),
        ("busy", "SIGKILL", "kill", -9),
    ],
)
def test_a_signal_ends_the_command_and_its_workers(workers, name, send, status, tmp_path):
    script = tmp_path / "slow.py"
    script.write_text(SLOW)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, script, workers], start_new_session=True, **pipes
    ) as command:
        try:
            assert [command.stdout.readline() for _ in range(2)] == [b"thinking\n"] * 2
            getattr(os, send)(command.pid, getattr(signal, name))
            # The pipes stay open for as long as any worker lives.
            _, err = command.communicate(timeout=60)
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)
            raise
    assert command.returncode == status
    assert err == b"" or name == "SIGKILL"


def test_one_game_gives_no_interval_for_the_score():
    out = cli("simulate", "napoleon", "--bots", "basic", "--games", 1)[1]
    assert "0.00 (too few games)" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--bots", "basic,clever"], "no bot 'clever'"),
        (["--bots", ""], "no bot ''"),
        (["--bots", "basic,basic,basic"], "1 to 2 bots"),
        (["--games", "0"], "--games must be"),
        (["--jobs", "-1"], "--jobs must be"),
        (["--rule", "trumps=1"], "no option 'trumps'"),
    ],
)
def test_a_wrong_call_is_one_line_and_status_2(words, cause):
    status, out, err = cli("simulate", "euchre", *words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
