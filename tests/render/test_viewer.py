"""The viewer's page, in a real browser."""

from types import SimpleNamespace

import pytest

from tests.helpers import RECORDS, needs_records
from tests.render.games import DEAL, EXAMPLES, HAND, NAMES, after, at_random
from trickengine import get_game
from trickengine.records import Line, Note, Record, read
from trickengine.render import to_html

PHONE, DESKTOP = (360, 740), (1280, 720)
RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
TWO_HANDS = Record(after(*HAND, DEAL, "pass"), NAMES)

# Clicks through the whole game within the page, as a round trip for each step is slow.
EVERY_TABLE = """() => {
  const labels = (root, selector) => [...root.querySelectorAll(selector)].map((e) => e.ariaLabel);
  const next = document.getElementById("next-action");
  const tables = [];
  for (let more = true; more; next.click()) {
    const seats = [...document.querySelectorAll(".seat")];
    seats.sort((a, b) => a.dataset.seat - b.dataset.seat);
    tables.push([seats.map((s) => labels(s, ".hand .card")), labels(document, ".played")]);
    more = next.ariaDisabled !== "true";
  }
  return tables;
}"""
COVERED_CARDS = """() => [...document.querySelectorAll("#table .card i")].filter((pip) => {
  pip.scrollIntoView({ block: "center" });
  const { x, y, width, height } = pip.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2) !== pip;
}).length"""


def spoken(card):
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


@pytest.mark.parametrize("game", ["euchre", "napoleon"])
def test_every_step_shows_the_hands_and_the_trick_of_its_state(view, game):
    [record] = read(EXAMPLES / f"{game}.jsonl")
    expected = []
    for state in list(record.states())[1:]:
        hands = [[spoken(c) for c in state.sorted_hand(s)] for s in range(state.rules.players)]
        tricks = [trick for trick in (*state.tricks, state.trick) if trick and trick.cards]
        plays = zip(tricks[-1].seats, tricks[-1].cards, strict=True) if tricks else ()
        expected.append([hands, [f"{record.players[s]}: {spoken(c)}" for s, c in plays]])
    assert view(record).evaluate(EVERY_TABLE) == expected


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
    assert "spades are trump" in page.inner_text("#status")
    assert "West is the maker" in page.inner_text("#status")
    left_bower = page.locator(".hand .trump[aria-label='jack of clubs']")
    assert "♣" in left_bower.inner_text()
    scores = page.locator("#sheet tbody tr").first.locator("td").all_inner_texts()
    assert [score.strip() for score in scores] == ["0", "+2 2"]


def test_an_alternative_line_is_entered_and_left(view):
    line = Line(7, [TWO_HANDS.state.rules.parse_action("play KH")], [Note(8, "Duck.")])
    page = view(Record(TWO_HANDS.state, NAMES, notes=[Note(6, "Forced.")], lines=[line]))
    assert steps_after(page, "n") == [6]
    assert page.inner_text("#comments") == "Forced."
    for key, back_at in (("Escape", 8), ("ArrowLeft", 7)):
        page.get_by_role("button", name="Next note").click()
        page.get_by_role("button", name="Alternative: East plays").click()
        assert "West wins the trick" in page.inner_text("#says")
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
    assert page.locator("#comments p").all_inner_texts() == [markup, f"Review: {remark.sentence}"]
    assert page.locator("img").count() == 0


def test_the_page_runs_no_script_but_its_own(tab, tmp_path):
    path = tmp_path / "altered.html"
    page = to_html(TWO_HANDS).replace("</body>", "<script>window.ran = true</script></body>")
    path.write_text(page, encoding="ascii")
    tab.goto(path.as_uri())
    assert tab.evaluate("window.ran") is None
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
    assert "Before the first deal" in page.inner_text("#status")
    page.get_by_label("Game", exact=True).select_option(index=2)
    assert (page.locator(".seat").count(), len(hand(page, 4))) == (5, 10)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("euchre", {}),
        ("hearts", {}),
        ("napoleon", {"players": 6}),
        ("spades", {}),
        ("oh_hell", {"players": 3}),
        ("schnapsen", {}),
    ],
)
def test_no_card_is_hidden_and_nothing_scrolls_sideways(view, game, options):
    if game in ("oh_hell", "schnapsen"):
        pytest.importorskip(game)
    state = at_random(get_game(game)(**options), 70)
    names = [f"A player with a very long name, {seat}" for seat in range(state.rules.players)]
    for size in (PHONE, DESKTOP):
        page = view(Record(state, names), size)
        steps_after(page, "ArrowDown", "ArrowDown")
        assert page.locator(".played").count() >= min(3, state.rules.players)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        assert page.evaluate(COVERED_CARDS) == 0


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
    assert rows.count() == 13
    assert rows.last.locator("td b").all_inner_texts() == ["8", "10"]
