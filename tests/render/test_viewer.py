"""The viewer's page, in a real browser."""

import re
from types import SimpleNamespace

import attrs
import pytest

from tests.helpers import RECORDS, needs_records
from tests.render.conftest import FAULTS, SIZES, THOROUGH, script
from tests.render.games import BOARD, DEAL, EXAMPLES, HAND, NAMES, after, at_random
from tests.render.test_rulings import awarded
from trickengine import bots, game_names, get_game
from trickengine.cards.card import STANDARD
from trickengine.records import Line, Note, Record
from trickengine.render import to_html

PHONE = (360, 740)
RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
TWO_HANDS = Record(after(*HAND, DEAL, "pass"), NAMES)

EVERY_STEP = script("every_step.js").replace("FAULTS", FAULTS)
GAMES = [(name, {}) for name in game_names() if name not in ("bid_euchre", "oh_hell")]
GAMES += [
    ("bid_euchre", {"packs": 2}),
    *[("oh_hell", {"players": 7})] * ("oh_hell" in game_names()),
]
if THOROUGH:
    GAMES += [("napoleon", {"players": n, "joker": "strong"}) for n in (4, 6)]
    GAMES += [("hearts", {"players": n, "pass_together": True}) for n in (3, 5)]
    GAMES += [("bid_euchre", {}), ("euchre", {"partners_best": True, "joker": True})]


def spoken(card):
    if card.origin is not STANDARD:
        return card.name
    if card.suit is None:
        return "joker"
    return f"{RANKS.get(str(card.rank), card.rank)} of {card.suit.plural}"


def step(page):
    return int(page.input_value("#position"))


def steps_after(page, *keys):
    steps = []
    for key in keys:
        page.keyboard.press(key)
        steps.append(step(page))
    return steps


def hand(page, seat):
    cards = page.locator(f"[data-seat='{seat}'] .hand .card")
    return cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")


def one_hand(game, options):
    """A hand that is played out, and the next deal. One name is long."""
    rules = get_game(game)(**options)
    bot = bots.basic() if rules.basic_bot() else bots.random(seed=1)
    state = bots.play_out(rules.new_game(3), bot, hands=1).deal()
    names = ["Ann", "Bartholomew Featherstonehaugh", "Northwest", "Di", "Eve", "Flo", "Gus"]
    return Record(state, names[: rules.players])


def assert_the_trick_and_scores_are_shown_and_nothing_overlaps(seen, state):
    tricks = [trick for trick in (*state.tricks, state.trick) if trick and trick.cards]
    assert seen["trick"] == [str(card) for trick in tricks[-1:] for card in trick.cards]
    assert [int(score.replace("\u2212", "-")) for score in seen["scores"]] == list(state.scores)
    assert seen["faults"] == [], seen["step"]


@pytest.mark.parametrize(("game", "options"), GAMES, ids=str)
def test_every_step_shows_a_seat_only_what_it_knows_at_every_size(view, game, options):
    record = one_hand(game, options)
    states, page = list(record.states()), view(record, seat=1)
    known, heard = [], set()
    for state in states:
        told = str([event.to_dict() for event in state.events_for(1)])
        heard = heard | {spoken(c) for c in state.rules.pack if re.search(rf"\b{c}\b", told)}
        known.append(heard)
    every_card = {spoken(card) for card in record.state.rules.pack}
    for turn, (width, height) in enumerate(SIZES + [(430, 932), (820, 1180)] * THOROUGH):
        page.set_viewport_size({"width": width, "height": height})
        first, stride = (1, 1) if THOROUGH else (1 + 4 * turn, 13)
        steps = page.evaluate(EVERY_STEP, [first, stride])
        for seen, state in zip(steps, states[first::stride], strict=True):
            for seat, cards in enumerate(seen["hands"]):
                open_cards = state.view(1).hand if seat == 1 else state.shown[seat]
                hidden = ["??"] * (state.hand_sizes[seat] - len(open_cards))
                assert sorted(cards) == sorted([*map(str, open_cards), *hidden])
            assert set(seen["named"]) & every_card <= known[state.step]
            assert seen["listed"] == state.step
            assert_the_trick_and_scores_are_shown_and_nothing_overlaps(seen, state)


@pytest.mark.parametrize(("game", "options"), GAMES if THOROUGH else [("napoleon", {})], ids=str)
def test_all_the_hands_lie_open_and_sorted_at_every_size(view, game, options):
    record = one_hand(game, options)
    states, page = list(record.states()), view(record)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for seen in page.evaluate(EVERY_STEP, [1, 1 if THOROUGH else 21]):
            state = states[seen["step"]]
            seats = range(state.rules.players)
            assert seen["hands"] == [[*map(str, state.sorted_hand(seat))] for seat in seats]
            assert_the_trick_and_scores_are_shown_and_nothing_overlaps(seen, state)


def test_the_check_of_the_layout_finds_what_overlaps(view):
    page = view(TWO_HANDS, PHONE)
    page.locator(".left .plate").evaluate("plate => plate.style.translate = '0 40px'")
    assert any("plate" in fault for fault in page.locator("card-table").evaluate(FAULTS))


def test_keys_step_by_action_trick_and_hand(view):
    page = view(TWO_HANDS)
    assert steps_after(page, "ArrowLeft", "ArrowRight", "ArrowLeft") == [1, 2, 1]
    assert steps_after(page, *["ArrowDown"] * 3, "ArrowUp") == [4, 8, 12, 8]
    assert steps_after(page, "PageDown", "PageDown", "PageUp", "PageUp") == [25, 26, 25, 1]
    assert steps_after(page, "End", "ArrowRight", "Home", "Control+ArrowRight") == [26, 26, 1, 1]


def test_buttons_the_log_and_the_score_sheet_step_by_mouse(view):
    page = view(TWO_HANDS)
    clicks = {
        "Next hand": 25,
        "Previous trick": 24,
        "Previous action": 23,
        "Previous hand": 1,
        "Next action": 2,
        "Next trick": 4,
        "jack of clubs": 10,
        "unfinished": 25,
    }
    for name, expected in clicks.items():
        page.get_by_role("button", name=name).click()
        assert step(page) == expected, name


def test_the_table_shows_bids_trump_and_scores(view):
    page = view(TWO_HANDS)
    steps_after(page, "ArrowRight", "ArrowRight")
    assert page.inner_text("[data-seat='1'] .said") == "orders it up"
    assert "Spades are trump" in page.inner_text(".facts")
    assert "West is the maker" in page.inner_text(".facts")
    assert page.locator(".up .chip").get_attribute("aria-label") == "jack of spades"
    left_bower = page.locator(".hand .trump[aria-label='jack of clubs, the left bower']")
    assert "★" in left_bower.inner_text()
    assert "♣" in left_bower.inner_text()
    scores = page.locator("#sheet tbody tr").nth(1).locator("td").all_inner_texts()
    assert [score.strip() for score in scores] == ["0", "+2 2"]


def test_an_alternative_line_is_entered_and_left(view):
    line = Line(7, [TWO_HANDS.state.rules.parse_action("play KH")], [Note(8, "Duck.")])
    page = view(Record(TWO_HANDS.state, NAMES, notes=[Note(6, "Forced.")], lines=[line]))
    assert steps_after(page, "n") == [6]
    assert page.inner_text("#comments") == "Forced."
    for key, back_at in (("Escape", 8), ("ArrowLeft", 7)):
        page.get_by_role("button", name="Next note").click()
        page.get_by_role("button", name="Alternative: East plays").click()
        assert "West wins with" in page.inner_text(".why")
        assert page.inner_text("#comments") == "Duck."
        assert steps_after(page, "End", key) == [8, back_at]
        assert steps_after(page, "End", "n") == [26, 6]


def test_names_titles_notes_and_remarks_stay_text(view):
    markup = "</script><!--<img src=x onerror=alert(1)>&amp;{1} AS $title é"
    names = [f"{markup}{seat}" for seat in range(4)]
    record = Record(after(*HAND), names, f"</title>{markup}", [Note(0, markup)])
    remark = SimpleNamespace(step=1, seat=0, hindsight=False, sentence=f"{names[0]} erred.")
    page = view([record], remarks=[remark])
    assert page.title() == page.inner_text("h1") == record.title
    assert page.text_content("[data-seat='2'] .name") == names[2]
    assert page.inner_text("#says").startswith(f"{names[3]} deals.")
    assert page.inner_text("#comments") == markup
    assert page.inner_text("#mistakes") == f"Hand 1: {remark.sentence}"
    page.keyboard.press("End")
    assert page.text_content(".ending bdi") == names[1]
    assert page.locator("img").count() == 0


def test_the_page_runs_no_script_but_its_own(tab, tmp_path):
    path = tmp_path / "altered.html"
    page = to_html(TWO_HANDS).replace("</body>", "<script>window.ran = true</script></body>")
    path.write_text(page, encoding="ascii")
    tab.goto(path.as_uri())
    assert tab.evaluate("window.ran") is None
    tab.wait_for_selector(".seat")
    assert len(hand(tab, 0)) == 5


def test_assumed_cards_lie_face_down_after_the_others(view):
    page = view(Record(after(*HAND), assumed={1: "TS"}))
    assert hand(page, 3)[::4] == ["9 of spades", "face-down card"]


def test_a_seat_sits_nearest_and_sees_only_its_own_hand(view):
    page = view(TWO_HANDS, seat=2)
    seats = [page.get_attribute(f".{e} .seat", "data-seat") for e in ("near", "left", "far")]
    assert seats == ["2", "3", "0"]
    assert "face-down card" not in hand(page, 2)
    assert hand(page, 0) == ["face-down card"] * 5
    assert "As North saw it" in page.inner_text("header")


def test_one_of_several_games_is_chosen_from_a_list(view):
    page = view([after(), TWO_HANDS, EXAMPLES / "napoleon.jsonl"])
    assert page.inner_text(".place") == "Before the first deal"
    page.get_by_label("Game", exact=True).select_option(index=2)
    assert (page.locator(".seat").count(), len(hand(page, 4))) == (5, 10)


def test_the_keys_step_through_the_game_that_was_chosen_from_the_list(view):
    page = view([TWO_HANDS] * 3)
    page.focus("#game")
    page.select_option("#game", index=1)
    assert steps_after(page, "ArrowRight", "ArrowDown") == [2, 4]
    assert page.input_value("#game").startswith("Game 2")


def test_the_address_keeps_the_game_the_line_and_the_step(view):
    page = view([EXAMPLES / "napoleon.jsonl", TWO_HANDS.with_line(3, ["discard KH", "play 9C"])])
    page.select_option("#game", index=1)
    page.get_by_role("button", name="Next note").click()
    page.get_by_role("button", name="Alternative").click()
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**#game=2&line=1&step=5")
    page.reload()
    page.wait_for_selector(".seat")
    assert (page.input_value("#game")[:6], step(page)) == ("Game 2", 5)
    assert page.inner_text(".place") == "Hand 1, trick 1, alternative"
    page.go_back()
    assert (page.input_value("#game")[:6], page.locator(".seat").count()) == ("Game 1", 5)
    page.evaluate("location.hash = '#game=9&line=x&step=-4'")
    page.wait_for_url("**#game=1&step=1")


def test_what_lies_ahead_is_hidden_by_a_switch_and_always_for_a_seat(view):
    page = view(TWO_HANDS)
    assert "march" in page.inner_text("#panels")
    page.get_by_label("Hide what lies ahead").check()
    assert "march" not in page.inner_text("#panels").lower()
    assert page.locator("#log .step").count() == 1
    page = view(TWO_HANDS, seat=0)
    assert "march" not in page.inner_text("#panels").lower()
    assert not page.is_visible("#ahead")


def test_an_award_between_hands_has_a_row_of_the_sheet(view):
    rows = view(awarded()).locator("#sheet tbody tr").all()
    scores = [row.locator("td b").all_inner_texts() for row in rows]
    assert scores == [["0", "0"], ["3", "0"], ["3", "5"], ["3", "5"], ["4", "5"], ["10", "5"]]


def test_the_sheet_marks_the_hand_that_is_on_the_table(view):
    page = view(TWO_HANDS)
    marked = page.locator("#sheet [aria-current=true] .outcome b")
    assert marked.inner_text() == "1"
    page.keyboard.press("End")
    assert marked.inner_text() == "2"


def test_a_long_note_is_shown_whole(view):
    page = view(attrs.evolve(TWO_HANDS, notes=[Note(1, "Long. " * 150)]))
    assert page.locator("#comments").evaluate("e => e.scrollHeight <= e.clientHeight")


def test_bridge_has_north_at_the_top_and_its_auction_in_four_columns(view):
    page = view(BOARD)
    edges = ("far", "right", "near", "left")
    assert [page.inner_text(f".{edge} .who .point") for edge in edges] == [*"NESW"]
    assert [page.locator(f".{edge} .badge").count() for edge in edges] == [0, 1, 0, 1]
    page.locator("#log .calls .step", has_text="X").click()
    cells = [
        cell.replace("\ufe0e", "")
        for cell in page.locator(".auction :is(th, td)").all_inner_texts()
    ]
    assert cells == [*"WNES", "", "1NT", "Pass", "2♥", "X", "", "", ""]
    assert page.get_attribute(".auction .alert", "title") == "Alert: spades"
    assert "N: 4♠\ufe0e+1" in page.inner_text("#sheet")


@pytest.mark.parametrize("size", [(430, 932), (390, 720), (844, 390)])
def test_the_controls_take_taps_however_far_the_panels_are_scrolled(view, size):
    page = view(EXAMPLES / "euchre.jsonl", size)
    for panel in ("#commentary", "#scores"):
        page.locator(panel).scroll_into_view_if_needed()
        box, controls = (page.locator(part).bounding_box() for part in ("main", "#controls"))
        assert controls["y"] >= box["y"] + box["height"] or controls["x"] >= box["width"]
        before = step(page)
        page.click("#next-action", timeout=2000)
        assert step(page) == before + 1


def test_a_review_lists_its_mistakes_or_says_that_there_are_none(view):
    assert not view(TWO_HANDS).is_visible("#review")
    assert "no mistakes" in view(TWO_HANDS, remarks=()).inner_text("#review")
    remarks = [
        SimpleNamespace(step=n, seat=0, hindsight=False, sentence="Oh. " * n) for n in (5, 22)
    ]
    noted = attrs.evolve(TWO_HANDS, notes=[Note(2, "Short."), Note(20, "Long. " * 90)])
    page = view(noted, remarks=remarks)
    assert page.text_content("#review-title") == "Review: 2 mistakes"
    for name, stops in (("#next-mistake", (5, 22, 5)), ("#next-note", (20, 2, 20))):
        box = page.locator(name).bounding_box()
        for stop in stops:
            page.mouse.click(box["x"] + 9, box["y"] + 9)
            assert step(page) == stop
    page = view(TWO_HANDS, seat=0, remarks=remarks)
    assert page.locator("#mistakes .step").all_inner_texts() == ["Further on"] * 2


def test_alternatives_that_start_alike_are_labelled_apart(view):
    record = TWO_HANDS.with_line(1, ["order", "discard QH"]).with_line(1, ["order", "discard KH"])
    page = view(record)
    page.keyboard.press("n")
    one, other = (text.partition(":")[2] for text in page.locator(".offer").all_inner_texts())
    assert ("Q♥" in one, "K♥" in other) == (True, True)


def test_five_names_that_differ_at_the_end_are_whole_on_a_phone(view):
    names = ["Northwest", "Northeast", "Southwest", "Southeast", "Northerner"]
    page = view(Record(at_random(get_game("napoleon")(), 70), names), PHONE)
    is_cut = "(e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight"
    headings = page.locator("#sheet .name").all()
    assert [(name.inner_text(), name.evaluate(is_cut)) for name in headings] == [
        (name, False) for name in names
    ]


@needs_records
def test_the_championship_final_makes_a_small_page_with_its_score_sheet(view):
    final = RECORDS / "egn" / "vwec-finals-annotated.egn"
    assert len(to_html(final)) < 100_000
    rows = view(final).locator("#sheet tbody tr")
    assert rows.count() == 1 + 13
    assert rows.last.locator("td b").all_inner_texts() == ["8", "10"]
