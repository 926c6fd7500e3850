import shutil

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

SIZES = [(1280, 800), (390, 720), (844, 390)]

# Given a <card-table>, lists what overlaps, sticks out, is covered or is too small to read.
FAULTS = """(table) => {
  const root = table.shadowRoot;
  const found = [];
  const parts = ".plate, .said, .hand .card, .middle .card, .menu > *, .facts > *, .tally, .news, .controls :is(button, select)";
  const boxes = [...root.querySelectorAll(parts)].map((e) => [e, e.getBoundingClientRect(), e.closest(".hand")]);
  const frame = table.getBoundingClientRect();
  const what = (e) => `${e.className} ${e.textContent}`;
  boxes.forEach(([one, a, hand], index) => {
    if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) found.push(`${what(one)} sticks out`);
    if (one.matches(".card:not(.back)") && a.width < 20) found.push(`${what(one)} is tiny`);
    if (one.matches(".plate") && one.scrollWidth > one.clientWidth + 1) found.push(`${what(one)} overflows`);
    for (const [other, b, otherHand] of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      // In a hand, only a card's corner must show.
      const isFanned = hand && hand === otherHand && (b.left > a.left + 0.4 * a.width || b.top > a.top + 0.9 * a.width || other.matches(".back"));
      if (across > 1 && down > 1 && !isFanned) found.push(`${what(one)} overlaps ${what(other)}`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  return found;
}"""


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
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert heard == []
