"""Coverage-guided fuzzing with atheris: ``python -m tests.fuzz.run [--seconds N] [TARGET]...``.

It needs the plain build, as compiled modules give no coverage. An input that fails is saved in the
current folder, and the exit status is 1.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

from tests.fuzz.mutations import mutated


def _mutate(data, most, seed):
    rng = random.Random(seed)
    if rng.random() < 0.25:
        return atheris.Mutate(data, most)
    return mutated(data.decode("utf-8", "replace"), rng).encode("utf-8", "replace")[:most]


def _fuzz(name, seconds, corpus):
    """Never returns: libFuzzer ends the process."""
    with atheris.instrument_imports(include=["trickengine"]):
        from tests.fuzz.targets import TARGETS, record
    target, _ = TARGETS[name]

    def run(data):
        target(data if target is record else data.decode("utf-8", "surrogateescape"))

    flags = [f"-max_total_time={seconds}", "-timeout=20", "-max_len=20000", "-verbosity=0"]
    flags.append(f"-artifact_prefix=fuzz-{name}-")
    atheris.Setup(
        [sys.argv[0], corpus, "-print_final_stats=1", *flags], run, custom_mutator=_mutate
    )
    atheris.Fuzz()


def _passes(name, samples, seconds):
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_text(sample, "utf-8")
        words = ["-m", __spec__.name, name, f"--seconds={seconds}", f"--corpus={corpus}"]
        done = subprocess.run([sys.executable, *words], capture_output=True, errors="replace")
    if done.returncode:
        print(f"{name}: FAILED\n{done.stdout[-4000:]}{done.stderr[-1000:]}")
    else:
        inputs = done.stderr.partition("number_of_executed_units:")[2].split()[0]
        print(f"{name}: no fault in {inputs} inputs")
    return not done.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="by default, all")
    parser.add_argument("--seconds", type=int, default=10, help="for each target")
    parser.add_argument("--corpus", help="fuzz one target in this process, from this folder")
    arguments = parser.parse_args()
    if arguments.corpus:
        _fuzz(arguments.targets[0], arguments.seconds, arguments.corpus)
    # Not at the top, as the process that fuzzes must instrument the library while importing it.
    from tests.fuzz.targets import TARGETS

    names = arguments.targets or list(TARGETS)
    if set(names) - TARGETS.keys() or arguments.seconds < 1:
        parser.error(f"give at least one second, and targets among: {', '.join(TARGETS)}")
    results = [_passes(name, TARGETS[name][1], arguments.seconds) for name in names]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
