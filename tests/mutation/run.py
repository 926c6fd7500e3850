"""Run mutmut over the primitives and the games' rules, and fail if it kills under 90%.

    python -m tests.mutation.run [--jobs N] [--sample N --seed S | MUTANT_PATTERN ...]

It needs ``fork``, and works on a copy of the sources, in ``--folder`` if one is given.
"""

import argparse
import math
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from fnmatch import fnmatch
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
    """What became of each mutant, by its name."""
    results = python(folder, "mutmut", "results", "--all", "true", capture_output=True, check=True)
    return dict(line.strip().split(": ") for line in results.stdout.splitlines() if ": " in line)


def sample(folder, size, seed):
    """The names of so many mutants, each as likely to be drawn as any other."""
    # mutmut has no command that only makes the mutants. This makes them, and fails to find one.
    made = python(folder, "mutmut", "run", "--max-children=1", "none", capture_output=True)
    names = sorted(verdicts(folder))
    if len(names) < size:
        sys.exit(f"{made.stdout}{made.stderr}There are only {len(names)} mutants.")
    print(f"A sample of {size} of the {len(names)} mutants, with seed {seed}.", flush=True)
    return random.Random(seed).sample(names, size)


def interval(share, size):
    """Wilson's 95% interval for a share that was found in a sample."""
    weight = 1.96**2 / size
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    return [(share + weight / 2 + way * margin) / (1 + weight) for way in (-1, 1)]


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
    parser.add_argument("--sample", type=int, metavar="N", help="only N mutants, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the sample")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--folder", type=Path, help="keep the copy here, for `mutmut show NAME`")
    arguments = parser.parse_args()
    if arguments.sample is not None and (arguments.patterns or arguments.sample < 1):
        parser.error("--sample takes a number from 1, and no patterns")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        prepare(folder)
        chosen = arguments.patterns
        if arguments.sample:
            chosen = sample(folder, arguments.sample, arguments.seed)
        python(folder, "mutmut", "run", f"--max-children={arguments.jobs}", *chosen, check=True)
        found = {
            name: verdict
            for name, verdict in verdicts(folder).items()
            # A folder that was used before holds the verdicts of earlier runs too.
            if not chosen or any(fnmatch(name, pattern) for pattern in chosen)
        }
        retry_untested(folder, found)
    share = report(found)
    if arguments.sample:
        low, high = interval(share, len(found))
        print(f"With 95% confidence, {low:.1%} to {high:.1%} of all the mutants would be killed.")
    return 0 if share >= REQUIRED else 1


if __name__ == "__main__":
    sys.exit(main())
