"""``seconds`` limits one decision. The clock here moves on by a second each time it is read."""

import itertools
import math
import time

import pytest

from trickengine import TrickEngineError, bots
from trickengine.analysis import SolveError, advise, review, solve
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon
from trickengine.search.deadlines import Deadline
from trickengine.testing import state_after


@pytest.fixture
def ticking(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: float(next(ticks)))


def laydown(*actions):
    return state_after(Euchre(), *actions, hands={0: "JH JD AH KH AC"}, undealt="9H")


def test_a_limit_that_is_not_reached_changes_nothing():
    view = laydown().view(0)
    assert advise(view, effort=2, seed=1, seconds=1e9) == advise(view, effort=2, seed=1)
    assert review(laydown("order"), effort=2, seconds=1e9) == review(laydown("order"), effort=2)


def test_a_value_from_few_trials_says_so():
    few, enough = (advise(laydown().view(0), effort=effort, seed=1)[0] for effort in (7, 8))
    assert (few.trials, few.doubt, enough.trials, enough.doubt) == (28, "few_trials", 32, None)
    assert few.to_dict()["doubt"] == "few_trials"


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("seed", range(3))
def test_out_of_time_luck_does_not_displace_the_basic_action(seed):
    state = Napoleon().new_game(seed).deal()
    view = state.view(state.turn)
    advice = advise(view, seed=seed, seconds=4)
    assert advice[0].action == bots.basic()(view)
    assert {each.action for each in advice} == set(view.legal_actions())
    assert all(1 <= each.trials <= 4 and each.doubt == "few_trials" for each in advice)


@pytest.mark.usefixtures("ticking")
def test_out_of_time_a_clear_gain_still_comes_first():
    class Timid(Euchre):
        def basic_bot(self):
            return lambda view: view.legal_actions()[0]

    view = state_after(Timid(), hands={0: "JH JD AH KH QH"}, undealt="9H").view(0)
    best = advise(view, seed=1, seconds=20)[0]
    assert (str(bots.basic()(view)), str(best.action)) == ("pass", "order alone")
    assert best.trials <= 20


@pytest.mark.usefixtures("ticking")
def test_out_of_time_review_gives_no_verdict():
    found = review(laydown("order"), seconds=5)
    assert (list(found), found.judged, found.skipped) == ([], 0, 1)


@pytest.mark.usefixtures("ticking")
def test_the_solver_is_stopped_too():
    calls = ["bid 1NT", "pass", "pass", "pass"]
    with Deadline(2).binding_the_solver(), pytest.raises(SolveError):
        solve(state_after(Bridge(), *calls))


@pytest.mark.parametrize("seconds", [0, -1, math.nan, "2", True])
def test_seconds_must_be_a_number_above_zero(seconds):
    for call in (bots.search, lambda **limit: advise(laydown().view(0), **limit)):
        with pytest.raises(TrickEngineError, match="seconds must be a number above 0"):
            call(seconds=seconds)
    with pytest.raises(TrickEngineError, match="seconds must be a number above 0"):
        review(laydown(), seconds=seconds)
