"""The offline app as its one command builds it, under Pyodide in a real browser."""

import contextlib
import functools
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import entry_points

import pytest

from tests.render.conftest import FAULTS
from tests.render.games import EXAMPLES
from trickengine import dumps, load, loads
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon
from trickengine.records import Record

PATIENCE_MS = 180_000
# The bots do not pause, and no two clicks are so close as to be a double tap.
HURRY = """(() => {
  const [later, now] = [setTimeout, performance.now.bind(performance)];
  window.setTimeout = (task, ms) => later(task, ms / 100);
  performance.now = () => now() * 1000;
})()"""
CHOICES = [
    ".controls .confirm[aria-disabled=false]",
    ".controls .action[aria-disabled=false]",
    "button.card[aria-disabled=false]:not([aria-pressed=true])",
    ".parts:not(:has([aria-pressed=true])) .part",
]
JOURNAL = """async () => {
  const python = await (await import("./pyodide/pyodide.mjs")).loadPyodide();
  python.unpackArchive(await (await fetch("engine.zip")).arrayBuffer(), "zip");
  return python.runPython(`
from trickengine import get_game, load
from trickengine.records import Journal
with Journal.create("game.jsonl", get_game("euchre")().new_game(1).deal()) as journal:
    journal.apply("pass")
load("game.jsonl").step`);
}"""


def built(folder):
    if shutil.which("npm") is None and not os.environ.get("CI"):
        pytest.skip("Pyodide comes from npm, which is not on PATH")
    subprocess.run([sys.executable, EXAMPLES / "offline" / "build.py", folder], check=True)
    return folder


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        """Requests are not worth a line each."""


@contextlib.contextmanager
def serving(folder):
    files = functools.partial(Files, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/app/"
        finally:
            server.shutdown()


def saved(page):
    return loads(page.evaluate("JSON.parse(localStorage.game).log"))


def start(page, rules, seed):
    """Start a game of one hand in the lobby, and then swap its random deal for a known one."""
    page.get_by_label(type(rules).__name__, exact=True).check()
    page.wait_for_selector(f"[name={rules.options()[2].name}]", state="attached")
    page.fill("[name=hands]", "1")
    page.click("text=Deal a new game")
    leave(page)
    assert saved(page).rules == rules
    log = dumps(Record(rules.new_game(seed).deal(), metadata={"level": "medium"}))
    # In one go, so that no move of a bot is saved in between.
    swap = "game => { localStorage.game = game; document.getElementById('resume').click(); }"
    page.evaluate(swap, json.dumps({"log": log}))


def leave(page):
    page.click("#open-menu")
    page.click("#leave")


def play(page, until):
    """Take the first choice that is offered, again and again."""
    while page.wait_for_selector(f":is({', '.join(CHOICES)}, #next):visible"):
        assert page.locator("card-table").evaluate(FAULTS) == []
        if until(state := saved(page)):
            return state
        choice = next(each for each in map(page.locator, CHOICES) if each.count())
        choice.first.click(position={"x": 9, "y": 15})
    return None


def test_it_plays_and_outlives_a_reload_and_its_server(tab, tmp_path):
    """One test, as each start of Pyodide takes seconds."""
    built(tmp_path / "app")
    context = tab.context.browser.new_context(viewport={"width": 360, "height": 640})
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(HURRY)
    page, requests, errors = context.new_page(), [], []
    context.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(str(error)))
    with serving(tmp_path) as address:
        page.goto(address)
        page.wait_for_selector("#offline:has-text('opens with no network')")
        tiles = page.locator("[name=_game]").evaluate_all("all => all.map((each) => each.value)")
        plugins = {plugin.name for plugin in entry_points(group="trickengine.games")}
        assert {"euchre", "cutthroat_euchre", *plugins} <= set(tiles)
        start(page, Euchre(hands=1), seed=1)
        midway = play(page, until=lambda state: len(state.tricks) == 2)
        table = page.inner_text(".cloth")
        page.reload()
        assert play(page, until=lambda state: True) == midway
        assert page.inner_text(".cloth") == table

        page.click("#hint")
        assert page.wait_for_selector("#hints b").inner_text().startswith("Hint: ")
        play(page, until=lambda state: state != midway)
        page.click("#undo")
        page.wait_for_function(
            "cloth => table.shadowRoot.querySelector('.cloth').innerText === cloth", arg=table
        )
        assert saved(page) == midway

        ended = play(page, until=lambda state: state.is_over)
        assert len(ended.tricks) == 5
        page.click("#open-review")
        page.frame_locator("#replay").locator(".seat").first.wait_for()
        page.click("#back")
        page.click("#open-menu")
        with page.expect_download() as download:
            page.click("#save")
        assert load(download.value.path()) == ended
    page.close()

    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(address)
    page.wait_for_selector("#resume:text-is('Back to Euchre: game over')")
    start(page, Napoleon(hands=1), seed=1)
    assert len(play(page, until=lambda state: state.is_over).tricks) == 10
    assert page.evaluate(JOURNAL) == 2
    context.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((address, "blob:", "data:"))] == []
