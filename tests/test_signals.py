"""Ctrl-C, or any signal whose handler raises, stops a long call and harms nothing."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("job", ["time_up_again_and_again", "ctrl_c_from_another_thread"])
def test_a_signal_stops_a_long_call_and_the_process_lives_on(job):
    command = [sys.executable, "-m", "tests.interrupted", job]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
