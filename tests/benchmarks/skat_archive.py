"""The memory with which ``scan`` reads a compressed archive of 100,000 different games of Skat.

Run it as ``python -m tests.benchmarks.skat_archive``. It fails if the process ever holds 100 MB,
or if its peak grows by over a tenth after the first tenth of the games.
"""

import argparse
import gzip
import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

from tests.records.skat_lines import line_of, random_game
from trickengine import RecordError
from trickengine.records import scan

MOST_MB = 100
MOST_GROWTH = 1.1


def write_archive(path, games):
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as file:
        for number in range(games):
            print(line_of(random_game(number), number), file=file)


def peak_mb():
    # macOS counts bytes, and Linux kibibytes.
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.sgf.gz")
        # Another process makes the games, so that this one's peak is that of reading alone.
        writer = multiprocessing.Process(target=write_archive, args=(path, games))
        writer.start()
        writer.join()
        peaks, count, start = [], 0, time.process_time()
        for count, record in enumerate(scan(path), 1):
            assert not isinstance(record, RecordError) and not record.warnings, record
            if count % (games // 10) == 0:
                peaks.append(peak_mb())
                print(f"{count:>9,} games: at most {peaks[-1]:.1f} MB", flush=True)
    assert count == games
    growth = peaks[-1] / peaks[0]
    print(f"{games / (time.process_time() - start):,.0f} games a second; memory {growth:.2f}x")
    return peaks[-1] >= MOST_MB or growth > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(int(main()))
