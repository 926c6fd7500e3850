"""The example server, as a real process on the loopback address."""

import contextlib
import gc
import hashlib
import json
import re
import runpy
import subprocess
import sys

import httpx
import pytest
from fastapi.testclient import TestClient
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.helpers import ROOT
from tests.records.databases import KINDS, empty_database
from trickengine import View, bots, dumps
from trickengine.engine import Forfeit
from trickengine.games.euchre import Euchre
from trickengine.records import GameStore, Record

SCRIPT = ROOT / "docs" / "examples" / "server" / "server.py"
PATIENCE = 60


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.connections = contextlib.ExitStack()
        self.start()

    def start(self):
        command = [sys.executable, SCRIPT, "--port", "0", "--pause", "0", "--tables", self.folder]
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        found = (re.search(r"http://(127\.0\.0\.1:\d+)", line) for line in self.process.stderr)
        self.address = next(filter(None, found))[1]

    def kill(self):
        self.process.kill()
        errors = self.process.communicate()[1]
        self.connections.close()
        assert "Traceback" not in errors

    def request(self, method, path, **arguments):
        url = f"http://{self.address}{path}"
        return httpx.request(method, url, trust_env=False, timeout=PATIENCE, **arguments)

    def new_table(self, game, people, **options):
        body = {"game": game, "people": people, "options": options}
        answer = self.request("POST", "/tables", json=body).json()
        return answer["table"], answer["tokens"]

    def join(self, table, token):
        url = f"ws://{self.address}/tables/{table}"
        return Client(
            self.connections.enter_context(connect(url, proxy=None, max_queue=None)), token
        )

    def saved(self, table):
        with GameStore(self.folder / "tables.db") as store:
            return store.get(table).state


class Client:
    def __init__(self, socket, token):
        self.socket = socket
        self.received = []
        socket.send(json.dumps({"token": token}))
        self.first = self.receive()

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.received.append(message)
        if message["type"] == "state":
            self.step, self.view = message["step"], message["view"]
        return message

    def send(self, message):
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        while (answer := self.receive())["type"] == "state":
            pass
        return answer

    def reach(self, step):
        while self.step < step:
            self.receive()


def next_to_act(watcher, people):
    """Wait for a person's turn, or for the end of the game."""
    while watcher.view["turn"] not in people:
        if watcher.view["phase"] == "over":
            return None
        watcher.receive()
    client = people[watcher.view["turn"]]
    client.reach(watcher.step)
    return client


def play(watcher, people, moves):
    """Let a bot at the far end of each wire move. Gives the moves that were acknowledged."""
    acknowledged = {}
    while len(acknowledged) < moves and (client := next_to_act(watcher, people)):
        action = bots.basic()(View.from_dict(client.view))
        answer = client.send({"step": client.step, "action": str(action)})
        assert answer["type"] == "accepted"
        acknowledged[answer["step"]] = (client.view["seat"], action)
        watcher.reach(answer["step"])
    return acknowledged


def seated(server, table, tokens):
    people = {seat: server.join(table, token) for seat, token in enumerate(tokens) if token}
    return server.join(table, None), people


def assert_told_no_secret(client, seat, state):
    states = list(Record(state).states())
    for message in client.received:
        if message["type"] != "state":
            assert message == {"type": "accepted", "step": message["step"]}
            continue
        then = states[message["step"]]
        assert message["view"] == then.view(seat).to_dict()
        assert message["events"] == [event.to_dict() for event in then.events_for(seat)]
        assert state._match.start.seed not in json.dumps(message)
        if then.phase == "bidding":
            others = [then.hand(other) for other in range(state.rules.players) if other != seat]
            named = set(re.findall(r"\b[2-9TJQKA][CDHS]\b", json.dumps(message)))
            assert not any(hand & named for hand in others)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("tables"))
    yield server
    server.kill()


def test_a_game_outlives_a_killed_server_and_no_client_learns_a_secret(server):
    table, tokens = server.new_table("euchre", ["Ann", "Bo", None, "Di"], target=5)
    watcher, people = seated(server, table, tokens)
    acknowledged = play(watcher, people, 10)
    clients = [(None, watcher), *people.items()]
    server.kill()
    server.start()
    watcher, people = seated(server, table, tokens)
    assert watcher.first["step"] >= max(acknowledged)
    acknowledged |= play(watcher, people, 10_000)
    state = server.saved(table)
    assert state.is_over
    assert {step: state.history[step - 1] for step in acknowledged} == acknowledged
    for client in people.values():
        client.reach(state.step)
    for seat, client in [*clients, (None, watcher), *people.items()]:
        assert_told_no_secret(client, seat, state)
    with GameStore(server.folder / "tables.db") as store:
        assert tokens[0] not in store.export(table)


def test_bots_play_an_open_ended_game_for_one_round_of_deals(server):
    table, _ = server.new_table("napoleon", [], players=4)
    assert next_to_act(server.join(table, None), {}) is None
    state = server.saved(table)
    assert state.hands_scored == state.rules.hands == 4


def test_a_finished_game_has_a_replay_and_one_rematch_in_the_same_seats(server):
    table, tokens = server.new_table("euchre", ["Ann", "Bo"], hands=1)

    def rematch(token):
        return server.request("POST", f"/tables/{table}/rematch", json={"token": token}).json()

    watcher, people = seated(server, table, tokens)
    play(watcher, people, 1)
    assert "not over" in server.request("GET", f"/tables/{table}/replay").json()["message"]
    assert "not over" in rematch(tokens[0])["message"]
    play(watcher, people, 100)
    assert "<card-table" in server.request("GET", f"/tables/{table}/replay").text
    assert all("Only a player" in rematch(token)["message"] for token in (None, "other"))
    following = rematch(tokens[0])["table"]
    assert rematch(tokens[1]) == {"table": following} != {"table": table}
    assert watcher.receive() == {"type": "rematch", "table": following}
    first = server.join(following, tokens[1]).first
    assert (first["view"]["seat"], first["names"]) == (1, ["Ann", "Bo", "Bot 2", "Bot 3"])
    assert server.saved(following).seed != server.saved(table).seed


def test_what_may_not_be_done_is_refused_and_changes_nothing(server):
    table, tokens = server.new_table("euchre", ["Ann", "Bo", "Cy", "Di"])
    watcher, people = seated(server, table, tokens)
    mover = next_to_act(watcher, people)
    waiter = people[(mover.view["seat"] + 1) % 4]
    move = {"step": 1, "action": "pass"}
    for client, message, code in [
        (waiter, move, "not_your_turn"),
        (watcher, move, "not_your_turn"),
        (mover, {**move, "step": 0}, "stale_step"),
        (mover, {**move, "action": "play AS"}, "wrong_phase"),
        (mover, {**move, "action": "shuffle"}, "malformed"),
        (mover, {**move, "step": True}, "malformed"),
        (mover, {**move, "seat": 0}, "malformed"),
        (mover, {"action": "pass"}, "malformed"),
        (mover, "pass", "malformed"),
        (mover, "[" * 2000, "malformed"),
        (mover, b"\xff", "malformed"),
    ]:
        assert client.send(message)["code"] == code
    assert server.saved(table).step == 1
    assert mover.send(move) == {"type": "accepted", "step": 2}
    assert mover.send(move)["code"] == "stale_step"


def test_a_wrong_token_or_table_is_told_nothing_and_sent_away(server):
    table, _ = server.new_table("hearts", ["Ann"])
    _, (elsewhere, *_) = server.new_table("hearts", ["Bo"])
    for name, token, code in [
        (table, elsewhere, "wrong_token"),
        (table, "", "wrong_token"),
        (table, 0, "malformed"),
        ("0" * 16, None, "no_such_table"),
        ("0" * 300, None, "no_such_table"),
    ]:
        client = server.join(name, token)
        assert client.first["code"] == code
        with pytest.raises(ConnectionClosed):
            client.receive()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "no_such_game", "people": []}, "not installed"),
        ({"game": "euchre", "people": [], "options": {"target": 0}}, "target must be"),
        ({"game": "euchre", "people": ["Ann"] * 5}, "only 4 seats"),
        ({"game": "euchre"}, "A table is written"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, body, cause):
    response = server.request("POST", "/tables", json=body)
    assert response.status_code == 422
    assert cause in response.json()["message"]


def test_the_page_and_its_list_of_games_are_served(server):
    assert "<title>Card table</title>" in server.request("GET", "/").text
    assert "napoleon" in server.request("GET", "/games").json()


def test_seats_choose_at_once_and_half_made_choices_outlive_a_restart(server):
    table, tokens = server.new_table("hearts", ["Ann", "Bo", None, "Di"], pass_together=True)
    watcher, people = seated(server, table, tokens)
    watcher.reach(4)
    assert watcher.view["waiting_for"] == [0, 1, 3]
    for seat in (3, 1):
        people[seat].reach(1)
        move = {"step": 1, "action": people[seat].view["legal_actions"][0]["text"]}
        assert people[seat].send(move)["type"] == "accepted"
        assert people[seat].send(move)["code"] == "stale_step"
    server.kill()
    server.start()
    assert server.join(table, None).view["hand_sizes"] == [13, 12, 10, 12]


def test_namesakes_are_told_apart(server):
    table, _ = server.new_table("euchre", ["Al", "Al", "Bot 3"])
    assert server.join(table, None).first["names"] == ["Al (0)", "Al (1)", "Bot 3 (2)", "Bot 3 (3)"]


def test_a_journal_of_the_first_release_is_taken_up_once_even_if_torn(server):
    dealt, table = Euchre().new_game(seed=7, dealer=3).deal(), "0123456789abcdef"
    digests = [hashlib.sha256(token.encode()).hexdigest() for token in "abcd"]
    log = dumps(Record(dealt, ["Ann", "Bo", "Cy", "Di"], metadata={"token_digests": digests}))
    (server.folder / f"{table}.jsonl").write_text(log + '{"seat": 0, "act')
    assert server.join(table, "a").send({"step": 1, "action": "pass"})["type"] == "accepted"
    assert server.join(table, "b").first["view"] == dealt.apply("pass").view(1).to_dict()
    assert (server.folder / f"{table}.jsonl").read_text() == log


@pytest.fixture
def example():
    return runpy.run_path(str(SCRIPT))


@contextlib.contextmanager
def watching(client, table):
    with client.websocket_connect(f"/tables/{table}") as socket:
        socket.send_json({"token": None})
        yield iter(socket.receive_json, None)


def test_a_bot_that_fails_is_logged_and_shown_and_tried_again(
    example, tmp_path, monkeypatch, caplog
):
    failures, bot = [KeyError("a secret")], bots.basic()

    def flaky(view):
        if failures:
            raise failures.pop()
        return bot(view)

    monkeypatch.setattr(bots, "basic", lambda: flaky)
    with TestClient(example["create_app"](tmp_path, 0)) as client:
        table = client.post("/tables", json={"game": "euchre", "people": []}).json()["table"]
        with watching(client, table) as news:
            messages = [next(news) for _ in range(4)]
    assert [message.get("step", message["type"]) for message in messages] == [0, 1, "trouble", 2]
    assert "a secret" in caplog.text
    assert "a secret" not in json.dumps(messages)


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_that_all_have_left_holds_nothing(example, tmp_path, kind):
    def held():
        gc.collect()
        return sum(type(each) is example["Table"] for each in gc.get_objects())

    over = Euchre().new_game().apply(Forfeit(0))
    with empty_database(kind, tmp_path) as url, GameStore(url) as store:
        table = store.create(Record(over, metadata={"token_digests": [None] * 4}))
        with TestClient(example["create_app"](tmp_path, 0, url)) as client:
            with watching(client, table) as news:
                assert (next(news)["view"]["phase"], held()) == ("over", 1)
            assert held() == 0
