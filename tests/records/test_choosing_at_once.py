"""When a request is stale. The rule is the same for a bare state, a journal and a store."""

import pytest

from tests.records.databases import KINDS, empty_database
from trickengine import IllegalActionError
from trickengine.engine import Misdeal
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import GameStore, Journal, check_step

DEALT = Hearts(pass_together=True).new_game(seed=7).deal()


class Bare:
    def __init__(self, state):
        self.state = state

    def send(self, action, at, **seat):
        check_step(self.state, at, **seat)
        self.state = self.state.apply(action, **seat)
        return self.state


class InJournal:
    """It is opened afresh for each request, as after a restart."""

    def __init__(self, state, path):
        self.path = path
        Journal.create(path, state).close()

    def send(self, action, at, **seat):
        with Journal.open(self.path) as journal:
            return journal.apply(action, step=at, **seat)


class InStore:
    def __init__(self, state, store):
        self.store, self.id = store, store.create(state)

    def send(self, action, at, **seat):
        return self.store.apply(self.id, action, revision=at, **seat).state


@pytest.fixture(params=["state", "journal", *KINDS])
def keep(request, tmp_path):
    if request.param == "state":
        yield Bare
    elif request.param == "journal":
        yield lambda state: InJournal(state, tmp_path / "game.jsonl")
    else:
        with empty_database(request.param, tmp_path) as url, GameStore(url) as store:
            yield lambda state: InStore(state, store)


def give(seat, nth=0):
    return f"give {list(DEALT.hand(seat))[nth]}"


def assert_stale(write, *arguments, **more):
    with pytest.raises(IllegalActionError) as caught:
        write(*arguments, **more)
    assert caught.value.code == "stale_step"


def test_each_seat_passes_knowing_only_of_its_own_moves(keep):
    game, known = keep(DEALT), dict.fromkeys(range(4), 1)
    order = [2, 0, 0, 0, 3, 2, 3, 2, 3, 1, 1, 1]
    for place, seat in enumerate(order):
        state = game.send(give(seat, order[:place].count(seat)), known[seat], seat=seat)
        known[seat] = state.step
    assert (state.phase, state.step) == ("playing", 13)
    # The lead was not yet on offer a step ago.
    assert_stale(game.send, state.legal_actions()[0], 12, seat=state.turn)


def test_only_the_choices_of_others_are_passed_over(keep):
    game = keep(DEALT)
    game.send(give(0), 1, seat=0)
    game.send(give(1), 1, seat=1)
    assert_stale(game.send, give(0), 1, seat=0)
    assert_stale(game.send, give(0, 1), 1, seat=0)
    for at in (0, -1, 4):
        assert_stale(game.send, give(2), at, seat=2)
    assert_stale(game.send, give(2), 1)
    game.send(Misdeal(), 3)
    game.send(DEALT.history[0][1], 4)
    assert_stale(game.send, give(2), 1, seat=2)


def test_a_move_made_before_its_turn_came_is_stale(keep):
    game = keep(Euchre().new_game(seed=7, dealer=3).deal())
    game.send("pass", 1, seat=0)
    assert_stale(game.send, "pass", 1, seat=1)


def test_in_a_store_an_undo_makes_every_request_stale():
    with GameStore("sqlite://") as store:
        id = store.create(DEALT)
        for seat in (0, 1, 2):
            store.apply(id, give(seat), seat=seat)
        assert_stale(store.take_back, id, 0, revision=2)
        assert store.take_back(id, 2, revision=4).revision == 5
        assert_stale(store.apply, id, give(3), seat=3, revision=4)
        store.apply(id, give(2), seat=2, revision=5)
        assert store.apply(id, give(3), seat=3, revision=5).state.hand_sizes == (12,) * 4


def test_a_journal_takes_back_only_what_the_seat_has_seen(tmp_path):
    with Journal.create(tmp_path / "game.jsonl", DEALT) as journal:
        for seat in (3, 0, 1):
            journal.apply(give(seat), seat=seat)
        assert_stale(journal.take_back, 0, step=3)
        assert journal.take_back(0, step=4) == journal.record.state == DEALT.apply(give(3))
