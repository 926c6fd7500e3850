import os
import shutil
from pathlib import Path

import pytest

from trickengine.render import to_html

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

# The suite takes a sample of the steps and choices. `nox -s browser` takes all, in more games.
THOROUGH = bool(os.environ.get("TRICKENGINE_EVERY_TABLE"))
SIZES = [(1280, 800), (360, 640), (667, 375)]
SIZES += [(390, 720), (844, 390), (1366, 650)] * THOROUGH


def script(name):
    """A function that runs within the page."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


FAULTS = script("layout_faults.js")


@pytest.fixture(scope="module")
def tab():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("the viewer is tested in Chromium, which is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser.new_page(reduced_motion="reduce", has_touch=True)
        browser.close()


@pytest.fixture
def view(tab, tmp_path):
    """Open a game's page. A message on the console, or any other request, fails the test."""
    path = tmp_path / "replay.html"
    heard = []
    listeners = {
        "console": lambda message: heard.append(message.text),
        "pageerror": lambda error: heard.append(str(error)),
        "request": lambda request: request.url == path.as_uri() or heard.append(request.url),
    }

    def open_page(game, size=(1280, 800), **options):
        path.write_text(to_html(game, **options), encoding="ascii")
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        tab.goto(path.as_uri())
        tab.wait_for_selector(".seat", state="attached")
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert heard == []
