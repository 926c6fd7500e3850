"""An action out of turn in the layers above the engine: files, the terminal, a server and so on."""

import io
import runpy
import sys
from random import Random

import pytest
from fastapi.testclient import TestClient
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test
from pettingzoo.test import api_test

import trickengine
from tests.engine.test_out_of_turn import DISCARDS, after
from tests.helpers import ROOT, cli
from tests.testing.speaking import Doubling, Kontra, Retour
from trickengine import IllegalActionError, RecordError, TrickEngineError, bots, dumps, loads
from trickengine.analysis import review, view_after
from trickengine.engine import Acted, Play
from trickengine.engine.game import registry
from trickengine.learning import env
from trickengine.records import GameStore, Line, Record
from trickengine.records.replaying.moves import WrittenMove
from trickengine.records.replaying.replayer import Replayer
from trickengine.testing import GameMachine, state_after
from trickengine.testing.vectors.cases import case_of
from trickengine.testing.vectors.refusals import Prober


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))
    trickengine.register_game(Doubling)


def test_a_log_keeps_it_and_names_the_rule_that_one_breaks():
    state = after((3, "kontra"), *DISCARDS, (0, "retour"))
    log = dumps(state)
    assert loads(log) == state
    with pytest.raises(RecordError, match="Only the other side may say kontra"):
        loads(log.replace('3, "action": "kontra"', '2, "action": "kontra"'))
    with pytest.raises(RecordError, match="seat 1's turn, not seat 2's"):
        loads(log.replace('1, "action": "discard', '2, "action": "discard'))


def test_an_alternative_line_keeps_its_speaker():
    record = Record(after(*DISCARDS), lines=[Line(2, (Kontra(), Retour()), seats=(3, 2))])
    assert record.lines[0].seats == (3, 2)


def test_a_store_takes_it_and_a_move_chosen_before_it_is_stale(tmp_path):
    with GameStore(tmp_path / "games.db") as store:
        game = store.create(after())
        seen = store.get(game).revision
        store.apply(game, "kontra", seat=3, revision=seen)
        assert store.get(game).state == after((3, "kontra"))
        with pytest.raises(IllegalActionError) as caught:
            store.apply(game, "discard JC", seat=0, revision=seen)
    assert caught.value.code == "stale_step"


def test_a_typed_position_has_it_where_it_was_said():
    view = view_after(Doubling(), "take 1", (3, "kontra"), seat=2, hand="JH JS QS AS", dealer=3)
    verbs = [event.verb for event in view.seen if isinstance(event, Acted)]
    assert verbs == ["take", "kontra", "discard", "discard"]
    assert view.out_of_turn == (Retour(),)


def test_it_still_counts_after_a_revoke():
    class AnyTime(Doubling):
        def forbids_out_of_turn(self, table, seat, action):
            return None

    deal = "deal JC QC KC AS / JD QD AC AD / JH JS QS KD / QH KH AH KS"
    state = state_after(AnyTime(), deal, "take 1", *DISCARDS)
    # Seat 1 keeps back its club. Seat 0 plays alone, and takes two tricks.
    cards = ["KC", "QD", "JS", "KH", "AS", "AD", "QS", "KS"]
    moves = [WrittenMove(Play(card)) for card in cards]
    moves.insert(2, WrittenMove(Kontra(), seat=3))
    replayer = Replayer(state, lenient=True)
    replayer.play(moves)
    replayer.rule_on_revoke()
    assert replayer.state.scores == (6, -2, -2, -2)


def test_a_review_passes_over_it():
    quiet, spoken = after("discard JC"), after((3, "kontra"), (0, "retour"), "discard JC")
    assert review(spoken, effort=1).judged == review(quiet, effort=1).judged == 2


@pytest.mark.parametrize(("typed", "spoken"), [("kontra", True), ("", False), ("hint\nno", False)])
def test_the_terminal_asks_the_person(tmp_path, monkeypatch, typed, spoken):
    path = tmp_path / "game.jsonl"
    trickengine.save(after(*DISCARDS), path)
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{typed}\n"))
    status, out, _ = cli("play", "doubling", "--save", path, "--seat", "3", "--bots", "search")
    assert status == 0
    assert "You may say 'kontra'" in out
    history = trickengine.load(path).history[6:]
    if spoken:
        # Seat 0 has only winning cards.
        assert history[:2] == ((3, Kontra()), (0, Retour()))
    else:
        assert [(seat, action.verb) for seat, action in history] == [(0, "play")]


def test_the_example_server_asks_its_bots(tmp_path, monkeypatch):
    def eager(view):
        return view.legal_actions()[-1]

    monkeypatch.setattr(bots, "random", lambda: eager)
    example = runpy.run_path(str(ROOT / "docs" / "examples" / "server" / "server.py"))
    with TestClient(example["create_app"](tmp_path, 0)) as client:
        wanted = {"game": "doubling", "people": [], "level": "easy"}
        table = client.post("/tables", json=wanted).json()["table"]
        with client.websocket_connect(f"/tables/{table}") as socket:
            socket.send_json({"token": None})
            events = [event for _ in range(5) for event in socket.receive_json()["events"]]
    verbs = [event["verb"] for event in events if event["type"] == "acted"]
    assert verbs == ["take", "kontra", "retour"]


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
def test_an_agent_is_asked_and_may_keep_quiet():
    api_test(env(Doubling(hands=1)), num_cycles=30)
    table = env(Doubling())
    table.reset(seed=1)
    ids = [*map(str, table.encoder.actions), "quiet"]
    with pytest.raises(TrickEngineError, match="cannot keep quiet"):
        table.step(ids.index("quiet"))
    table.step(ids.index("take 1"))
    taken, asked = table.game, []
    while table.last()[0]["action_mask"][-1]:
        asked.append(table.agent_selection)
        table.step(ids.index("quiet"))
    opponents = set(taken.current_phase.table.sides[1]) - {taken.turn}
    assert sorted(asked) == [f"player_{seat}" for seat in sorted(opponents)]
    assert (table.game, table.agent_selection) == (taken, f"player_{taken.turn}")


def test_vectors_list_it():
    end = bots.play_out(after((3, "kontra")), bots.random(0), hands=1)
    step = case_of(Doubling().new_game(1, dealer=3), end, Prober(), Random(0))["steps"][1]
    assert (step["turn"], step["action"]) == (3, "kontra")
    assert (step["waiting_for"], step["legal"]) == ([0], [])
    assert step["out_of_turn"] == [{"seat": seat, "action": "kontra"} for seat in (1, 3)]


def test_the_machine_says_it():
    verbs = set()

    class Machine(GameMachine):
        game = Doubling()

        def on_action(self, seat, action):
            verbs.add(action.verb)

    run_state_machine_as_test(Machine, settings=settings(max_examples=3))
    assert "kontra" in verbs
