"""The offline app in Chromium: its size, its start, and the time of a hard bot's moves."""

import gzip
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.render.conftest import QUIET
from tests.render.test_offline_app import built, serving
from trickengine import bots, dumps, game_names, get_game
from trickengine.records import Record

STARTS = 5
POSITIONS = 12
# Asks a worker of the app to take up each log, and times what follows as the page would see it.
TIMES = """async ([logs, request]) => {
  window.timed ??= new Worker("worker.js", { type: "module" });
  const ask = (...request) => new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.error ? reject(data.error.message) : resolve());
    timed.postMessage(request, [port2]);
  });
  const seconds = [];
  for (const log of logs) {
    await ask("resume", log);
    const start = performance.now();
    await ask(request);
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds;
}"""


def positions(game):
    """Logs that stop at a choice, from all through a hand: the bots', and the person's."""
    rules = get_game(game)()
    bot = bots.basic() if rules.basic_bot() else bots.random(1)
    states = Record(bots.play_out(rules.new_game(1), bot, hands=1)).states()
    choices = [s for s in states if s.turn is not None and len(s.legal_actions()) > 1]
    for is_persons, most in ((False, POSITIONS), (True, POSITIONS // 4)):
        own = [state for state in choices if (state.turn == 0) == is_persons]
        some = own[:: -(-len(own) // most)]
        yield [dumps(Record(state, metadata={"level": "hard"})) for state in some]


def seconds_to_open(context, address):
    page, start = context.new_page(), time.perf_counter()
    page.goto(address)
    page.wait_for_selector("#people input")
    seconds = time.perf_counter() - start
    page.wait_for_selector("#offline:has-text('now opens')")
    page.close()
    return seconds


def main(folder, games):
    files = [path for path in built(folder / "app").rglob("*") if path.is_file()]
    for name, part in (("all", files), ("engine", [folder / "app" / "engine.zip"])):
        contents = [path.read_bytes() for path in part]
        plain, packed = (sum(map(len, each)) for each in (contents, map(gzip.compress, contents)))
        print(f"{name}: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")
    with sync_playwright() as driver, serving(folder) as address:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        context = browser.new_context()
        context.set_default_timeout(300_000)
        first, *later = (seconds_to_open(context, address) for _ in range(1 + STARTS))
        print(f"start: {first:.1f} s at first, then a median of {statistics.median(later):.1f} s")
        page = context.new_page()
        page.goto(f"{address}manifest.json")
        for game in games:
            moves, hints = positions(game)
            moves, hints = (page.evaluate(TIMES, x) for x in ([moves, "think"], [hints, "hint"]))
            move = f"median {statistics.median(moves):.2f} s, longest {max(moves):.2f} s"
            print(f"{game}: a move's {move}; longest hint {max(hints):.2f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:] or game_names())
