"""Run mutmut over the primitives and the games' rules, and fail if it kills under 90%.

    python -m tests.mutation.run [--jobs N] [MUTANT_PATTERN ...]

It needs ``fork``, and works on a copy of the sources, in ``--folder`` if one is given.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.helpers import ROOT

REQUIRED = 0.90
NOT_COPIED = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.egg-info")


def prepare(folder):
    """Copy the plain sources and the tests, with the settings for mutmut and for its pytest."""
    for part in ("src", "tests"):
        shutil.copytree(ROOT / part, folder / part, ignore=NOT_COPIED, dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("settings.toml"), folder / "pyproject.toml")
    shutil.copy(Path(__file__).with_name("fixtures.py"), folder / "tests" / "conftest.py")


def python(folder, *arguments, variables=None, **options):
    # Every mutant starts pytest afresh, so plugins that the tests do not use are left out.
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **(variables or {})}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, text=True, **options)


def verdicts(folder):
    """What became of each mutant that was tried, by its name."""
    results = python(folder, "mutmut", "results", "--all", "true", capture_output=True, check=True)
    found = dict(line.strip().split(": ") for line in results.stdout.splitlines() if ": " in line)
    return {name: verdict for name, verdict in found.items() if verdict != "not checked"}


def passes_from_import(folder, mutant):
    """Whether all the tests pass when a mutant is in force from the start.

    mutmut finds no tests for a function that runs only on import, as the rankings of bowers and
    special cards do.
    """
    variables = {"MUTANT_UNDER_TEST": mutant}
    run = python(folder / "mutants", "pytest", variables=variables, capture_output=True)
    return run.returncode == 0


def retry_untested(folder, found):
    if not passes_from_import(folder, "none.x__mutmut_0"):
        sys.exit("The tests fail with no mutant in force.")
    for name, verdict in found.items():
        if verdict == "no tests":
            found[name] = "survived" if passes_from_import(folder, name) else "killed"


def report(found):
    """Print the survivors and the totals, and return the share that was killed.

    A mutant that timed out is not counted as killed, since a busy machine could be the cause.
    """
    for name, verdict in found.items():
        if verdict != "killed":
            print(f"{verdict}: {name}")
    totals = Counter(found.values())
    share = totals["killed"] / len(found)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in totals.most_common())
    print(f"{len(found)} mutants: {counts}. Killed {share:.1%}; {REQUIRED:.0%} is required.")
    return share


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("patterns", nargs="*", help="only these mutants, such as '*.hearts.*'")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--folder", type=Path, help="keep the copy here, for `mutmut show NAME`")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        prepare(folder)
        jobs = f"--max-children={arguments.jobs}"
        python(folder, "mutmut", "run", jobs, *arguments.patterns, check=True)
        found = verdicts(folder)
        retry_untested(folder, found)
    return 0 if report(found) >= REQUIRED else 1


if __name__ == "__main__":
    sys.exit(main())
