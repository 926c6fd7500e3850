"""Packs of a game's own, in every display."""

import io
import re
import sys

import pytest

from tests.own_packs import Fourfold, OnePack, Rainbow, Tarot
from tests.render.conftest import FAULTS, SIZES
from tests.render.games import at_random
from trickengine import bots
from trickengine.cards import define_pack, define_suit
from trickengine.cli.play_session import Session
from trickengine.render import table_data, tell
from trickengine.testing import state_after

MARKUP = "<img src=x> {0} [b]"


class Marked(OnePack):
    name = "test_marked"
    players = 2
    pack = define_pack(
        {define_suit("X", MARKUP, symbol="<i>", colour="green"): "O 21 1"},
        others="WIZARD JK",
        names={"WIZARD": f'"{MARKUP}'},
        colours={"WIZARD": "blue"},
    )


def screen_of(state, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys, "stdin", io.StringIO("help\n"))
    Session(state, (), state.turn, {}, None).run()
    return capsys.readouterr().out


@pytest.mark.parametrize("game", [Tarot, Fourfold, Rainbow, Marked])
def test_a_hand_is_told_printed_and_offered_with_every_copy(game, monkeypatch, capsys):
    state = at_random(game(), 3)
    hand = state.sorted_hand(state.turn)
    assert " ".join(map(str, hand)) in str(state)
    assert table_data(state.view(state.turn))["seats"][state.turn]["hand"] == [*map(str, hand)]
    shown = screen_of(state, monkeypatch, capsys).partition("Your hand")[2].partition("╰")[0]
    faces = [f"{card.rank}{card.symbol}" if card.suit else str(card) for card in hand]
    assert re.findall(r"[^│\s]+", shown) == faces
    ended = at_random(game(), 200)
    last = ended.tricks[-1]
    assert f"Seat {last.seats[-1]} {last.cards[-1]}. Seat {last.winner} wins." in tell(ended)


def test_a_label_that_names_cards_shows_them_and_a_result_names_its_declarer(monkeypatch, capsys):
    tarok = pytest.importorskip("tarok")
    actions = ("bid two", "pass", "pass", "bid two")
    state = state_after(tarok.Tarok(players=3), *actions, undealt="KH QH 2T 3T 7C 8C", dealer=2)
    assert "2 (2✦ 3✦)" in screen_of(state, monkeypatch, capsys)
    words = table_data(state.view(1))["choices"]["offers"][1]["words"]
    assert words == ["Take ", ["card", "2T"], " ", ["card", "3T"]]
    ended = bots.play_out(state, bots.random(seed=1), hands=1)
    assert table_data(ended.view(0))["ending"][0] == 1


def test_a_cards_name_and_symbol_stay_text_in_a_notebook_and_in_the_viewer(view):
    state = Marked().new_game(1, 0).apply("deal OX WIZARD / 21X JK / 1X").apply("name X")
    assert not re.search("<(img|i>)", state._repr_html_())
    page = view(state)
    page.keyboard.press("End")
    assert page.locator("img, i i").count() == 0
    assert page.get_attribute("[data-card=WIZARD]", "aria-label") == f'"{MARKUP}'
    assert page.inner_text("[data-card='21X'] i") == "<i>"
    assert page.inner_text("[data-card=JK] b") == "JK"
    for card, channel in (("OX", 1), ("WIZARD", 2)):
        ink = page.locator(f"[data-card={card}]").evaluate("card => getComputedStyle(card).color")
        rgb = [*map(int, re.findall(r"\d+", ink))]
        assert rgb.index(max(rgb)) == channel


def test_five_open_hands_of_25_cards_can_be_read_at_every_size(view):
    page = view(at_random(Rainbow(), 5))
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.keyboard.press("End")
        assert page.locator("card-table").evaluate(FAULTS) == []
