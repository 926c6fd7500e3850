"""The example server's page, in a real browser."""

import json
import runpy
import signal
from types import SimpleNamespace

import pytest

from tests.examples.test_server import SCRIPT, Server
from tests.render.games import HAND, after, games_in
from trickengine import bots
from trickengine.games.napoleon import Napoleon
from trickengine.records import GameStore, Record


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("tables"))
    yield server
    server.kill()


@pytest.fixture
def visit(tab, server):
    errors = []
    tab.on("pageerror", listener := lambda error: errors.append(str(error)))

    def visit(address=""):
        tab.goto("about:blank")
        tab.set_viewport_size({"width": 390, "height": 720})
        tab.goto(f"http://{server.address}/{address}")
        return tab

    yield visit
    tab.goto("about:blank")
    tab.remove_listener("pageerror", listener)
    assert errors == []


# The page's time stands still within a double tap, however busy the machine is.
STOP_THE_CLOCK = """() => {
  const due = [];
  let now = 0;
  performance.now = () => now;
  window.setTimeout = (task) => due.push(task);
  window.wait = () => ((now += 1000), due.splice(0).forEach((task) => task()));
}"""
READY = ".controls .action[aria-disabled=false]"
FREE = "button.card[aria-disabled=false]:not([aria-pressed=true])"
ANYTHING = f":is({READY}, {FREE}, #next, #rematch):visible"


def double_tap(page, selector):
    """Two taps on one spot. At worst, the player's next turn has come between them."""
    # A bot that chooses at the same time may redraw the hand between finding a card and measuring.
    boxes = (page.locator(selector).last.bounding_box() for _ in range(10))
    box = next(filter(None, boxes))
    page.touchscreen.tap(box["x"] + 9, box["y"] + 15)
    if selector != "#next":
        page.wait_for_selector(ANYTHING)
    page.touchscreen.tap(box["x"] + 9, box["y"] + 15)
    page.evaluate("wait()")


@pytest.mark.parametrize(
    ("game", "options"),
    [("euchre", {"hands": 2}), ("hearts", {"hands": 1, "players": 5, "pass_together": True})],
)
def test_whole_hands_are_played_with_double_taps(visit, server, game, options):
    name = "<img src=x>{1} AS"
    table, (token, *_) = server.new_table(game, [name], **options)
    page = visit(f"#{table}/{token}")
    page.evaluate(STOP_THE_CLOCK)
    moves = results = 0
    while page.wait_for_selector(ANYTHING) and not page.is_visible("#rematch"):
        if page.is_visible("#next"):
            assert page.inner_text(".ending")
            results += 1
            double_tap(page, "#next")
        elif page.locator(READY).count():
            moves += 3 if "pass" in page.inner_text(".prompt") and game == "hearts" else 1
            double_tap(page, READY)
        else:
            moves += page.locator(FREE).last.get_attribute("aria-pressed") is None
            double_tap(page, FREE)
        assert [seat for seat, _ in server.saved(table).history].count(0) == moves
    state = server.saved(table)
    assert state.is_over
    assert results == len(state.results) - 1
    assert (page.text_content(".near .name"), page.locator("img").count()) == (name, 0)
    page.click(".menu .scores")
    assert page.locator(".sheet tbody tr").count() == len(state.results)
    page.keyboard.press("Escape")
    replay = page.get_attribute("#replay:visible", "href")
    assert games_in(server.request("GET", replay).text)
    page.click("#rematch")
    page.wait_for_selector("#progress:has-text('Hand 1 of')")
    assert table not in page.url
    assert page.text_content(".near .name") == name


def test_a_player_who_stays_on_a_result_is_shown_the_next_one_too(tab, server):
    state = after(*HAND)
    later = bots.play_out(state.deal(), bots.basic(), hands=1)
    news = runpy.run_path(str(SCRIPT))["news"]

    def serve(socket):
        for each in (state, state, state.deal(), later, later.deal()):
            game = SimpleNamespace(state=each, record=Record(each), revision=each.step)
            socket.send(json.dumps(news(game, 0)))

    page = tab.context.browser.new_page()
    page.route_web_socket("**/tables/*", lambda socket: socket.on_message(lambda _: serve(socket)))
    page.goto(f"http://{server.address}/#table/token")
    for ended in (state, later):
        page.wait_for_selector("#next")
        assert page.evaluate("table.data.sheet.length") == len(ended.results)
        page.wait_for_function("!table.disabled")
        page.click("#next")
    assert not page.is_visible("#next")
    page.close()


@pytest.fixture
def lobby(visit):
    page = visit()
    page.wait_for_selector("#people input")
    yield page
    page.evaluate("localStorage.clear()")


def test_the_lobby_remembers_the_table_that_was_asked_for_and_keeps_its_links(lobby, server):
    lobby.get_by_label("Seat 1").fill("Ann")
    lobby.get_by_label("Seat 3").fill("Cy")
    assert lobby.inner_text("#sides") == "Ann and Cy against Bot 1 and Bot 3."
    lobby.get_by_label("Napoleon", exact=True).check()
    lobby.wait_for_selector("#lasts:text-is('The game ends after 5 hands.')")
    lobby.click("text=House rules")
    lobby.select_option("[name=players]", "6")
    lobby.get_by_label("Seat 6").fill("<b>Bo,")
    lobby.fill("[name=hands]", "3")
    lobby.get_by_label("Easy").check()
    lobby.wait_for_selector("#lasts:has-text('after 3 hands')")
    lobby.reload()
    lobby.wait_for_selector("#people input")
    lobby.dblclick("text=Open a table")
    lobby.wait_for_selector("#tables a")
    lobby.reload()
    links = lobby.locator("#tables a")
    assert links.all_inner_texts() == ["Play as Ann", "Play as Cy", "Play as <b>Bo,", "Watch"]
    with GameStore(server.folder / "tables.db") as store:
        record = store.get(links.last.get_attribute("href")[1:]).record
    assert (record.state.rules, record.metadata["level"]) == (Napoleon(players=6, hands=3), "easy")


def test_the_lobby_tells_a_fault_at_its_field_and_in_a_players_words(lobby):
    lobby.fill("[name=target]", "0")
    lobby.click("text=Open a table")
    fault = lobby.wait_for_selector("label:has([name=target]) + #failure")
    assert fault.inner_text() == "Enter a whole number from 1."
    lobby.fill("[name=target]", "5")
    lobby.keyboard.press("Tab")
    lobby.wait_for_selector("#lasts:has-text('at 5 points')")
    lobby.click("text=House rules")
    lobby.check("[name=joker]")
    lobby.check("[name=no_trump]")
    fault = lobby.wait_for_selector("label:has([name=no_trump]) + #failure")
    assert fault.inner_text() == "“No trump: On” and “Joker: On” do not go together."
    assert not lobby.is_visible("#opened")


def test_a_server_that_hangs_is_noticed_and_three_clicks_open_one_table(lobby, server):
    table, _ = server.new_table("hearts", ["Ann"])
    watcher = lobby.context.browser.new_page()
    watcher.clock.install()
    watcher.goto(f"http://{server.address}/#{table}")
    watcher.wait_for_selector("#progress:text-is('You are watching. Hand 1, to 100')")
    lobby.evaluate(STOP_THE_CLOCK)
    server.process.send_signal(signal.SIGSTOP)
    try:
        for _ in range(3):
            lobby.click("text=Open a table", force=True)
            lobby.evaluate("wait()")
        watcher.clock.run_for(5000)
        assert lobby.is_visible("#slow")
        assert watcher.is_visible("#slow")
    finally:
        server.process.send_signal(signal.SIGCONT)
    lobby.wait_for_selector("#tables a")
    for page in (lobby, watcher):
        page.wait_for_selector("#slow", state="hidden")
    watcher.close()
    assert lobby.locator("#tables li").count() == 1


def test_a_bad_link_leads_back_to_the_lobby(visit):
    page = visit("#nowhere/nobody")
    page.wait_for_selector("#reason:has-text('no such table')")
    page.click("text=go to the lobby")
    page.wait_for_selector("#people input")


def test_no_card_is_live_while_the_connection_is_lost(visit, server):
    table, (token, *_) = server.new_table("hearts", ["Ann"])
    page = visit(f"#{table}/{token}")
    page.wait_for_selector("button.card")
    server.kill()
    page.wait_for_selector("#alert:has-text('connection is lost')")
    assert page.locator("button.card").count() == 0
    page.goto("about:blank")
    server.start()
