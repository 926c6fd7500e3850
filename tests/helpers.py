"""What many tests share."""

import contextlib
import io
from pathlib import Path

import pytest

from trickengine.cli import main

ROOT = Path(__file__).parent.parent
RECORDS = ROOT.parent / "shared" / "records"
needs_records = pytest.mark.skipif(
    not RECORDS.is_dir(), reason="the recorded games of others are not part of this repository"
)


def texts(values):
    return [str(value) for value in values]


def cli(*words):
    """Run the command line in this process, for its status, output and errors."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return status, out.getvalue(), err.getvalue()
