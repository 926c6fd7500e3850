"""The game of the offline app, as its page calls it. tests/render runs it in a browser."""

import json
import runpy

import pytest

import host
from tests.helpers import ROOT
from tests.render.games import DEAL, HAND, after, games_in
from tests.testing.speaking import Doubling
from trickengine import bots, dumps, game_names, get_game, loads
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Record
from trickengine.testing import state_after

FOLDER = ROOT / "docs" / "examples" / "offline"
APP = runpy.run_path(str(FOLDER / "app.py"))["App"]


def ask(app, *request):
    answer = json.loads(app.answer(json.dumps(request)))
    return answer.get("result", answer)


def seated(state, level="medium"):
    app = APP(lambda done, total: None)
    ask(app, "resume", dumps(Record(state, metadata={"level": level})))
    return app


@pytest.fixture(autouse=True)
def haste(monkeypatch):
    monkeypatch.setattr(host, "SECONDS_A_MOVE", 0.001)
    monkeypatch.setitem(APP.hint.__globals__, "SECONDS_A_HINT", 0.01)


@pytest.mark.parametrize("game", game_names())
def test_every_game_starts_from_the_lobby_with_an_end_and_bots_of_each_level_move(game):
    app = APP(None)
    wanted = {"game": game, "options": ask(app, "settings", game, {})["options"], "people": [""]}
    news = ask(app, "start", {**wanted, "level": "easy"})
    rules = loads(news["log"]).rules
    assert (type(rules), rules.is_open_ended) == (get_game(game), False)
    assert news["progress"].startswith("Hand 1")
    state = rules.new_game(1).deal()
    while state.turn == 0:
        state = state.apply(state.legal_actions()[0])
    for level in ("easy", "medium", "hard"):
        seat, action = ask(app := seated(state, level), "think")
        assert loads(ask(app, "play", [action], seat)["log"]).step == state.step + 1


def test_a_game_with_an_end_of_its_own_keeps_it():
    assert host.rules_for("bridge", {"scoring": "rubber"}) == Bridge(scoring="rubber")
    assert host.rules_for("bridge", {}) == Bridge(hands=4)


def test_progress_counts_the_hand_on_the_table():
    scored = after(*HAND, rules=Euchre(hands=2))
    states = [after(DEAL, *["pass"] * 8), scored, scored.deal()]
    states.append(bots.play_out(scored, bots.basic()))
    told = ["Hand 1, to 10", "Hand 1 of 2, to 10", "Hand 2 of 2, to 10", "Game over"]
    assert [*map(host.progress, states)] == told


def test_a_pass_is_hinted_and_taken_back_whole_with_the_answers_of_the_bots():
    start = Hearts().new_game(1, dealer=3).deal()
    app = seated(start)
    actions = [hint["action"] for hint in ask(app, "hint")]
    assert (len(set(actions)), app.state) == (3, start)
    ask(app, "play", actions)
    for _ in range(2):
        seat, action = ask(app, "think")
        news = ask(app, "play", [action], seat)
        assert (seat, news["pauses"]) == (1, 0)
    news = ask(app, "undo")
    assert (loads(news["log"]), news["canUndo"]) == (start, False)


def test_a_refusal_names_the_rule_and_changes_nothing():
    app = seated(state := after(DEAL, "pass", "order", "discard QH", "play 9C"))
    assert "turn" in ask(app, "play", ["play TC"])["error"]["message"]
    assert app.state == state
    error = ask(app, "settings", "euchre", {"joker": "true", "no_trump": "true"})["error"]
    assert error["options"] == ["joker", "no_trump"]


def test_bots_wait_longer_while_the_person_may_speak_out_of_turn():
    state = state_after(Doubling(), "take 1", hands={2: "AS"}, dealer=3)
    while state.trick is None:
        state = state.apply(state.legal_actions()[0])
    assert [host.pauses(state, people) for people in ([1], [])] == [3, 1]


def test_the_review_weighs_only_the_persons_choices_and_replays_the_game():
    review = ask(seated(after(*HAND)), "review")
    states = Record(after(*HAND)).states()
    choices = [state for state in states if state.turn == 0 and len(state.legal_actions()) > 1]
    assert review["judged"] + review["skipped"] == len(choices)
    assert len(games_in(review["page"])) == 1
