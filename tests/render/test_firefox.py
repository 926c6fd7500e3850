"""The card table in Firefox, which Playwright cannot drive as Debian builds it."""

import os
import shutil

import pytest

from tests.render.conftest import SIZES, THOROUGH
from tests.render.test_offline_app import CHOICES, built, serving
from tests.render.test_viewer import (
    EVERY_STEP,
    GAMES,
    assert_the_trick_and_scores_are_shown_and_nothing_overlaps,
    one_hand,
)
from trickengine.games.hearts import Hearts
from trickengine.render import table_data, table_script, to_html
from trickengine.testing import state_after

webdriver = pytest.importorskip("selenium.webdriver")

# It looks up no name, so it reaches only files and the loopback address.
QUIET = {"network.dns.disabled": True, "network.proxy.type": 0, "ui.prefersReducedMotion": 1}
WITHIN = "return document.querySelector('card-table').shadowRoot.querySelector(arguments[0])"
SPOT = f"const box = (() => {{ {WITHIN} }})().getBoundingClientRect(); return [box.x, box.y]"


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver")
    if not (program and geckodriver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox or geckodriver is missing")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as browser:
        browser.set_script_timeout(300)
        yield browser


def resize(firefox, width, height):
    """A window cannot be as narrow as a phone, but its viewport can."""
    size = {"width": width, "height": height}
    firefox.browsing_context.set_viewport(context=firefox.current_window_handle, viewport=size)
    assert firefox.execute_script("return [innerWidth, innerHeight]") == [width, height]


def visit(firefox, path, page):
    path.write_text(page, encoding="ascii")
    firefox.get(path.as_uri())
    wait_for(firefox, "document.querySelector('card-table').shadowRoot.querySelector('.seat')")


def wait_for(firefox, condition):
    firefox.execute_async_script(
        f"const look = () => ({condition}) ? arguments[0]() : setTimeout(look, 20); look();"
    )


@pytest.mark.parametrize(("game", "options"), GAMES, ids=str)
def test_no_rank_is_tiny_and_nothing_overlaps_at_any_size(firefox, tmp_path, game, options):
    record = one_hand(game, options)
    states = list(record.states())
    visit(firefox, tmp_path / "replay.html", to_html(record))
    for turn, size in enumerate(SIZES):
        resize(firefox, *size)
        sample = [1, 1] if THOROUGH else [1 + 6 * turn, 19]
        for seen in firefox.execute_script(f"return (\n{EVERY_STEP})(arguments[0])", sample):
            assert_the_trick_and_scores_are_shown_and_nothing_overlaps(seen, states[seen["step"]])


def test_a_press_counts_though_others_move_before_its_release(firefox, tmp_path):
    state = state_after(Hearts(pass_together=True), hands={0: "2C 3C 4C"})
    page = tmp_path / "table.html"
    page.write_text(f'<card-table></card-table><script type="module">{table_script()}</script>')
    resize(firefox, 390, 720)
    firefox.get(page.as_uri())
    firefox.execute_script("addEventListener('choose', (event) => (window.chosen = event.detail))")

    def show():
        setting = "document.querySelector('card-table').data = arguments[0]"
        firefox.execute_script(setting, table_data(state.view(0)))

    show()
    for target in [*(f"[data-card='{card}']" for card in ("2C", "3C", "4C")), ".confirm"]:
        x, y = firefox.execute_script(SPOT, target)
        press = webdriver.ActionChains(firefox, duration=0)
        press.w3c_actions.pointer_action.move_to_location(x + 9, y + 15).pointer_down().pause(0.1)
        press.perform()
        seat = state.waiting_for[-1]
        state = state.apply(state.view(seat).legal_actions()[0], seat=seat)
        show()
        webdriver.ActionChains(firefox).release().perform()
    assert firefox.execute_script("return chosen.actions") == ["give 2C", "give 3C", "give 4C"]


@pytest.mark.skipif(not THOROUGH, reason="it takes long: nox -s browser runs it")
def test_the_offline_app_deals_with_its_server_stopped(firefox, tmp_path):
    built(tmp_path / "app")
    with serving(tmp_path) as address:
        firefox.get(address)
        wait_for(firefox, "document.getElementById('offline').textContent.includes('now opens')")
    firefox.get("about:blank")
    firefox.get(address)
    wait_for(firefox, "document.getElementById('loading').hidden")
    firefox.find_element("css selector", "#form > button").click()
    wait_for(firefox, f"table.shadowRoot.querySelector('{', '.join(CHOICES)}, .ending')")
