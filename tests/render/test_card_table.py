"""The card table as an app uses it: its data, the element, and the example server's page."""

import json

import pytest

from tests.render.conftest import FAULTS, SIZES, THOROUGH, script
from tests.render.games import DEAL, HAND, NAMES, after
from tests.testing.odd_tricks import Covered
from tests.testing.plugins import Anticlockwise
from tests.testing.speaking import Doubling
from trickengine import TrickEngineError, bots, game_names, get_game
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.records import Record
from trickengine.render import table_data, table_script
from trickengine.testing import state_after

# The element's clock is the test's, so that no test waits out a double tap.
SET_UP = """() => {
  window.table = document.querySelector("card-table");
  window.chosen = [];
  window.now = 0;
  performance.now = () => window.now;
  table.addEventListener("choose", (event) => chosen.push(event.detail.actions));
  table.addEventListener("blocked", (event) => chosen.push(event.detail));
}"""
EVERY_OFFER = script("every_offer.js")


@pytest.fixture
def show(tab):
    """Draw a seat's view in a bare page. An error in the page fails the test."""
    errors = []
    tab.goto("about:blank")
    tab.on("pageerror", listener := lambda error: errors.append(str(error)))
    tab.set_viewport_size({"width": 390, "height": 720})
    tab.set_content('<body style="margin: 0"><card-table></card-table>')
    tab.add_script_tag(content=table_script(), type="module")
    tab.evaluate(SET_UP)

    def show(state, seat=...):
        view = state.view(state.turn if seat is ... else seat)
        tab.evaluate("data => { table.data = data; }", table_data(view, results=state.results))
        return tab

    yield show
    tab.remove_listener("pageerror", listener)
    assert errors == []


def tap(page, *selectors):
    for selector in selectors:
        page.evaluate("window.now += 1000")
        page.locator(selector).first.tap(position={"x": 9, "y": 15}, force=True)
    return page.evaluate("chosen")


def card(name):
    return f"button[data-card='{name}']"


def kinds_of_choice(game):
    """The first state with each set of legal verbs, in two hands."""
    options = {"euchre": {"go_under": True, "no_trump": True}, "bid_euchre": {"packs": 2}}
    rules = get_game(game)(**options.get(game, {}))
    bot = bots.basic() if rules.basic_bot() else bots.random(seed=1)
    found = {}
    for state in Record(bots.play_out(rules.new_game(3), bot, hands=2)).states():
        if state.turn is not None:
            verbs = frozenset(action.verb for action in state.legal_actions())
            found.setdefault((verbs, state.view(state.turn).prompt.count == 1), state)
    return found.values()


@pytest.mark.parametrize("game", game_names() if THOROUGH else ["euchre", "napoleon", "skat"])
def test_every_legal_action_can_be_tapped_and_no_choice_is_a_wall_of_buttons(show, game):
    states = kinds_of_choice(game)
    views = [state.view(state.turn) for state in states]
    page = show(after(), None)
    for width, height in SIZES if THOROUGH else SIZES[1:2]:
        page.set_viewport_size({"width": width, "height": height})
        for state in states:
            assert show(state).evaluate(f"({FAULTS})(table)") == []
    for view in views:
        if view.prompt.count == 1:
            data = table_data(view)
            offers = data["choices"]["offers"]
            assert sorted(o["action"] for o in offers) == sorted(map(str, view.legal_actions()))
            tried = offers[:: 1 if THOROUGH else 1 + len(offers) // 4]
            assert page.evaluate(EVERY_OFFER, [data, tried]) == [o["action"] for o in tried]
            page.evaluate("() => { table.data = table.data; }")
            assert page.locator(".controls button").count() <= 20


def test_a_double_tap_plays_one_card_even_if_the_next_turn_comes_between(show):
    state = after(*HAND[:4])
    page = show(state)
    assert tap(page, card("9C")) == [["play 9C"]]
    assert page.locator("button.card").count() == 0
    show(state).evaluate("window.now += 300")
    page.locator(card("9C")).tap(position={"x": 12, "y": 20})
    assert page.evaluate("chosen") == [["play 9C"]]


def test_a_quick_lead_of_another_card_is_no_double_tap(show):
    state = after(*HAND[:4])
    page = show(state)
    tap(page, card("9C"))
    show(state).evaluate("window.now += 300")
    page.locator(card("TC")).tap(position={"x": 9, "y": 15})
    assert page.evaluate("chosen") == [["play 9C"], ["play TC"]]


def test_a_press_counts_though_others_move_before_its_release(show):
    state = state_after(Hearts(pass_together=True), hands={0: "2C 3C 4C"})
    page = show(state, 0)
    for target in (card("2C"), card("3C"), card("4C"), ".confirm", ".menu .story"):
        page.evaluate("window.now += 1000")
        page.locator(target).hover(position={"x": 9, "y": 15})
        page.mouse.down()
        seat = state.waiting_for[-1]
        show(state := state.apply(state.view(seat).legal_actions()[0], seat=seat), 0)
        page.mouse.up()
    assert page.evaluate("chosen") == [["give 2C", "give 3C", "give 4C"]]
    assert page.is_visible("dialog")


def test_a_card_that_rises_under_the_pointer_stays_under_it(tab):
    page = tab.context.browser.new_page()
    page.set_content("<card-table></card-table>")
    page.add_script_tag(content=table_script(), type="module")
    data = table_data(after(*HAND[:4]).view(0))
    page.evaluate("data => { document.querySelector('card-table').data = data; }", data)
    box = page.locator(card("KC")).bounding_box()
    for nudge in range(4):
        page.mouse.move(box["x"] + 9 + nudge, box["y"] + box["height"] - 3)
        assert page.locator(card("KC")).bounding_box()["y"] < box["y"]
    page.close()


def test_no_game_and_no_suit_is_chosen_for_the_player(show):
    for state in (state_after(Skat(), "bid 18", "pass", "pass"), after(DEAL, *["pass"] * 4)):
        page = show(state)
        assert page.locator(".part[aria-pressed=true]").count() == 0
        assert page.locator(".part .chip").count() >= 3
        assert tap(page, ".confirm") == []


def test_an_up_card_that_is_turned_down_lies_face_down_and_the_passes_are_gone(show):
    page = show(after(DEAL, *["pass"] * 3))
    assert (page.locator(".turned [data-card]").count(), page.locator(".said").count()) == (1, 3)
    show(after(DEAL, *["pass"] * 5))
    assert (page.locator(".turned .back").count(), page.locator(".said").count()) == (1, 1)
    assert "Turned up" not in page.inner_text(".facts")


def test_the_skat_lies_on_the_table_and_is_marked_in_the_hand_that_takes_it(show):
    actions = ("bid 18", "pass", "pass", "pickup")
    page = show(state_after(Skat(), *actions[:3], undealt="7D AS"))
    assert page.locator(".pile .back").count() == 2
    assert page.locator(".auction td").all_inner_texts() == ["18", "", "Pass", "", "Pass", ""]
    show(state_after(Skat(), *actions, undealt="7D AS"))
    fresh = page.locator(".fresh").evaluate_all("cards => cards.map((card) => card.ariaLabel)")
    assert fresh == ["ace of spades, new", "7 of diamonds, new"]
    assert page.locator(".pile").count() == 0


def test_the_last_trick_can_be_seen_after_the_next_lead(show):
    page = show(after(*HAND[:9]), 0)
    page.click(".menu .trick")
    cards = page.locator("dialog .card").evaluate_all("all => all.map((e) => e.dataset.card)")
    assert cards == ["9C", "AC", "9H", "9S"]
    assert "Seat 3 wins trick 1" in page.inner_text("dialog")


def test_an_anticlockwise_game_seats_the_next_player_on_the_right(show):
    page = show(Anticlockwise().new_game(1).deal(), 1)
    seats = [page.get_attribute(f".{e} .seat", "data-seat") for e in ("right", "far", "left")]
    assert seats == ["2", "3", "0"]


def test_an_action_out_of_turn_is_a_button_and_known_sides_are_marked(show):
    state = state_after(Doubling(), "take 1", hands={2: "AS"}, dealer=3)
    while state.trick is None:
        state = state.apply(state.legal_actions()[0])
    page = show(state, 1)
    assert page.inner_text(".waiting") == "Waiting for Seat 0."
    assert page.locator(".seat .side").count() == 1
    assert tap(page, ".controls .action") == [["kontra"]]
    show(state.apply("kontra", seat=1), 3)
    assert page.locator(".seat .side").count() == 2
    assert "kontra" in page.inner_text("[data-seat='1'] .said")


def test_a_card_is_played_face_up_or_face_down_beside_one_that_lies_face_down(show):
    state = state_after(Covered(), "discard KD", hands={0: "KD", 1: "AS"}, dealer=3)
    page = show(state)
    assert page.get_attribute(".played", "aria-label") == "Seat 0: face-down card, led"
    assert page.inner_text(".prompt") == "Play a card or play one face down"
    tap(page, card("AS"), "text=face down >> nth=-1")
    show(state)
    assert tap(page, card("AS"), ".confirm") == [["discard AS"], ["play AS"]]


def test_data_that_is_set_before_the_element_is_defined_gives_way_to_newer_data(tab):
    tab.goto("about:blank")
    tab.set_content("<card-table></card-table>")
    old, new = (table_data(after(DEAL).view(seat)) for seat in (0, 1))
    tab.evaluate("data => { document.querySelector('card-table').data = data; }", old)
    newer = f"document.querySelector('card-table').data = {json.dumps(new)};"
    tab.add_script_tag(content=table_script() + newer, type="module")
    assert tab.get_attribute(".near .seat", "data-seat") == "1"


def test_a_card_that_may_not_be_played_is_only_reported(show):
    page = show(after(*HAND[:5]))
    assert page.get_attribute(card("9D"), "aria-disabled") == "true"
    assert tap(page, card("9D")) == [{"action": "play 9D"}]


def test_a_pass_is_selected_and_then_confirmed_whatever_the_others_do_meanwhile(show):
    state = state_after(Hearts(pass_together=True), hands={0: "2C 3C 4C 5C"})
    page = show(state, 0)
    assert page.inner_text(".prompt") == "Choose 3 cards to pass left"
    assert tap(page, card("2C"), card("3C"), card("5C"), card("5C"), ".confirm") == []
    show(state.apply(state.view(1).legal_actions()[0], seat=1), 0)
    assert tap(page, card("4C"), ".confirm") == [["give 2C", "give 3C", "give 4C"]]


def test_one_of_two_equal_cards_is_played(show):
    state = state_after(BidEuchre(packs=2), "bid 6H", "pass", "pass", "pass", hands={0: "AS AS"})
    page = show(state)
    assert page.locator(card("AS")).count() == 2
    assert tap(page, card("AS")) == [["play AS"]]


def test_the_declarer_plays_the_dummys_cards_from_across_the_table(show):
    state = state_after(
        Bridge(), "bid 1NT", "pass", "pass", "pass", "play 2C", hands={1: "2C", 2: "3C"}, dealer=0
    )
    page = show(state)
    assert page.inner_text(".far .role") == "dummy"
    assert page.inner_text(".trumps").strip() == "No trump"
    assert page.locator(".tally b").all_inner_texts() == ["0 of 7 tricks"] * 2
    assert page.locator(".near button").count() == 0
    assert tap(page, f".far {card('3C')}") == [["play 3C"]]


def test_a_bid_is_made_by_keyboard_and_the_focus_comes_back_for_the_next_choice(show):
    state = state_after(Napoleon())
    page = show(state)
    page.get_by_role("button", name="11", exact=True).focus()
    for key in ("ArrowRight", "Enter", *["Tab"] * 9, "Space", *["Tab"] * 5, "Enter"):
        page.evaluate("window.now += 1000")
        page.keyboard.press(key)
    assert page.evaluate("chosen") == [["bid 12C"]]
    show(after(*HAND[:4]))
    assert (
        page.evaluate("table.shadowRoot.activeElement.ariaLabel") == "jack of clubs, the left bower"
    )


def test_a_hint_rings_its_card_or_its_parts_until_the_choice_changes(show):
    page = show(after(*HAND[:4]))
    page.evaluate("table.hint = ['play KC']")
    assert page.get_attribute(".hinted", "data-card") == "KC"
    assert show(state_after(Napoleon())).locator(".hinted").count() == 0
    page.evaluate("table.hint = ['bid 13H']")
    assert page.locator(".hinted").all_inner_texts() == ["13", "♥\ufe0e"]


def test_a_disabled_table_offers_nothing(show):
    page = show(after(DEAL))
    page.evaluate("table.disabled = true")
    assert page.locator(".controls button").count() == 0


def test_the_rules_the_story_and_the_score_sheet_open_over_the_table(show):
    page = show(after(*HAND), 0)
    ending = page.inner_text(".ending")
    assert ending == "Seat 1 and Seat 3 took 5 tricks. March. Points: Seat 1 +2, Seat 3 +2."
    for link, words in (
        ("rules", "stick the dealer: no"),
        ("story", "orders it up"),
        ("scores", "+2"),
    ):
        page.click(f".menu .{link}")
        assert words in page.inner_text("dialog")
        page.keyboard.press("Escape")


def test_the_data_is_json_and_is_refused_for_anything_but_a_view():
    data = table_data(after(*HAND).view(0), NAMES, after(*HAND).results)
    assert json.loads(json.dumps(data)) == data
    with pytest.raises(TrickEngineError, match=r"state\.view\(seat\), not a State"):
        table_data(after(DEAL))
    with pytest.raises(TrickEngineError, match="a list of 4 names"):
        table_data(after(DEAL).view(0), NAMES[:3])
