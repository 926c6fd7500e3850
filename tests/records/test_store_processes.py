"""A store among processes that race, and that are killed."""

import multiprocessing
import os
import random
import time

import pytest

from tests.records.databases import sql
from trickengine import IllegalActionError, loads
from trickengine.games.hearts import Hearts
from trickengine.records import GameStore

PATIENCE = 60
pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


@pytest.fixture
def fork():
    yield multiprocessing.get_context("fork")
    for child in multiprocessing.active_children():
        child.kill()


def test_four_processes_make_the_tables_and_exactly_one_wins_each_revision(url, fork):
    ids, revisions = ["a", "b"], range(20)
    together, results = fork.Barrier(4, timeout=PATIENCE), fork.Queue()

    def race(racer):
        together.wait()
        store, won = GameStore(url), []
        if racer < len(ids):
            store.create(Hearts().new_game(seed=racer), id=ids[racer])
        for revision in revisions:
            together.wait()
            games = [store.get(id) for id in ids]
            together.wait()
            for game in games:
                legal = game.state.legal_actions()
                action = str(legal[racer % len(legal)])
                try:
                    store.apply(game.id, action, revision=revision)
                    won.append((game.id, revision, action))
                except IllegalActionError as error:
                    assert error.code == "stale_step"
        results.put(won)

    for racer in range(4):
        fork.Process(target=race, args=[racer]).start()
    wins = sorted(win for _ in range(4) for win in results.get(timeout=PATIENCE))
    with GameStore(url) as store:
        histories = {id: store.get(id).state.history for id in ids}
    assert [len(history) for history in histories.values()] == [len(revisions)] * len(ids)
    assert wins == [(id, n, str(histories[id][n][1])) for id in ids for n in revisions]


def test_a_writer_killed_a_hundred_times_loses_no_acknowledged_move(url, fork):
    """Each writer inherits the store, as the workers of a server do."""
    rng, acknowledged = random.Random(1), {}

    def write(pipe):
        game = store.get(id)
        while True:
            action = str(random.choice(game.state.legal_actions()))
            game = store.apply(id, action, revision=game.revision)
            pipe.send((game.revision, action))

    with GameStore(url) as store:
        id = store.create(Hearts(target=100_000).new_game(seed=1))
        store.deal(id)
        for _ in range(100):
            ours, theirs = fork.Pipe(duplex=False)
            writer = fork.Process(target=write, args=[theirs])
            writer.start()
            theirs.close()
            acknowledged.update([ours.recv()])
            time.sleep(rng.uniform(0, 0.004))
            writer.kill()
            writer.join()
            with pytest.raises(EOFError):
                while True:
                    acknowledged.update([ours.recv()])
            assert store.get(id).revision >= max(acknowledged)
    with GameStore(url) as store:
        state = store.get(id).state
        assert loads(store.export(id)) == state
    history = state.history
    assert {n: str(history[n - 1][1]) for n in acknowledged} == acknowledged
    assert sql(url, "SELECT count(*) FROM trickengine_lines") == [(state.step + 1,)]


def test_a_forked_worker_and_its_parent_go_on_writing(url, fork):
    turns = fork.Barrier(2, timeout=PATIENCE)

    def move():
        store.apply(id, store.get(id).state.legal_actions()[0])

    def work():
        move()
        turns.wait()
        turns.wait()
        move()

    with GameStore(url) as store:
        id = store.create(Hearts().new_game(seed=1))
        worker = fork.Process(target=work)
        worker.start()
        turns.wait()
        move()
    turns.wait()
    worker.join()
    with GameStore(url) as store:
        assert (worker.exitcode, store.get(id).revision) == (0, 3)
