import json
import math
import multiprocessing
import random
import re
import sys
import threading
import traceback
import weakref
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest

from trickengine import IllegalActionError, TrickEngineError, bots
from trickengine.analysis import simulate
from trickengine.analysis.estimates import Sums
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

ONE_HAND = Euchre(hands=1)


def duel(games=12, **options):
    return simulate(ONE_HAND, ["basic", "random"], games=games, seed=1, **options)


def seatings(rules, count, games=1):
    """For each game, which bot was dealt which hand in which seat."""
    first_views = []

    def spy(number):
        def bot(view):
            dealt = view.seen[0].hands[view.seat]
            if view.hands_scored == 0 and view.hand == dealt:
                first_views.append((number, view.seat, dealt))
            return bots.basic()(view)

        return bot

    result = simulate(rules, [spy(number) for number in range(count)], games=games, seed=1)
    return result, first_views


@pytest.mark.parametrize(
    ("rules", "count", "games"),
    [
        (ONE_HAND, 2, 2),
        (Hearts(hands=1), 2, 2),
        (Hearts(hands=1), 3, 12),
        (Napoleon(hands=1), 2, 10),
    ],
)
def test_every_bot_holds_every_hand_equally_often(rules, count, games):
    result, views = seatings(rules, count)
    assert result.games == games
    held = [sorted((s, str(h)) for n, s, h in views if n == number) for number in range(count)]
    assert held == [held[0]] * count
    assert held[0]
    # These bots play alike, so on the same deals the luck cancels exactly.
    assert [standing.lead.value for standing in result.standings] == [0] * count
    assert [standing.win_rate.value for standing in result.standings] == [1 / count] * count


def test_partners_are_played_by_the_same_bot():
    seats = []

    def first(view):
        seats.append(view.seat % 2)
        return bots.basic()(view)

    simulate(ONE_HAND, [first, "basic"], games=2, seed=1)
    assert seats == sorted(seats)
    assert set(seats) == {0, 1}


def test_each_rotation_has_deals_of_its_own():
    _, views = seatings(Hearts(hands=1), 1, games=3)
    assert len({hand for _, seat, hand in views if seat == 0}) == 3


def test_games_are_rounded_up_to_whole_rotations():
    assert duel(games=5).games == 6


def test_a_lead_is_positive_for_the_better_bot_where_points_are_penalties():
    basic, worse = simulate(Hearts(hands=2), ["basic", "random"], games=8, seed=1).standings
    assert basic.lead.value == pytest.approx(worse.score.value - basic.score.value)
    assert basic.lead.low > 0
    assert basic.win_rate.value + worse.win_rate.value == pytest.approx(1)


def test_a_game_with_no_end_lasts_one_round_of_deals():
    result = simulate(Napoleon(), ["basic"], games=2, seed=1)
    assert sum(n for outcome, n in result.outcomes.items() if outcome != "thrown_in") == 10
    assert result.standings[0].lead is None


def test_the_seed_of_a_result_repeats_it():
    result = simulate(ONE_HAND, ["basic", "random"], games=6)
    assert simulate(ONE_HAND, ["basic", "random"], games=6, seed=result.seed) == result


def test_bots_are_named_by_their_keys_or_by_themselves():
    def cautious(view):
        return view.legal_actions()[0]

    for entrants, names in [
        ({"old": "basic", "new": bots.basic()}, ["old", "new"]),
        ([cautious, bots.random(1)], ["cautious", "random"]),
    ]:
        assert [s.name for s in simulate(ONE_HAND, entrants, games=2).standings] == names


def test_the_interval_of_a_mean_is_students():
    sums = Sums()
    for value in range(1, 11):
        sums = sums.plus(Fraction(value))
    # The standard error is 0.9574, and the tables give t = 2.262 for nine degrees of freedom.
    mean = sums.mean()
    assert (mean.value, mean.low, mean.high) == pytest.approx((5.5, 3.334, 7.666), abs=0.001)


@pytest.mark.parametrize("truth", [0.5, 0.95])
def test_the_interval_of_a_rate_covers_the_truth(truth):
    rng = random.Random(1)
    covered = 0
    for _ in range(400):
        wins = Fraction(sum(rng.random() < truth for _ in range(20)))
        rate = Sums(20, wins, wins).rate()
        assert 0 <= rate.low <= rate.value <= rate.high <= 1
        covered += rate.low <= truth <= rate.high
    assert covered >= 0.94 * 400


def test_games_on_the_same_deals_count_as_one_observation():
    result = duel(games=2)
    assert result.standings[0].score.high == math.inf
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert data["standings"][0]["score"]["high"] is None


class Forgetful:
    """A bot with a state of its own."""

    def __init__(self):
        self.rng = random.Random(1)

    def __call__(self, view):
        return self.rng.choice(view.legal_actions())


@pytest.mark.parametrize("workers", [1, 3])
def test_threads_change_nothing_even_for_a_bot_with_a_state(workers):
    entrants = [Forgetful(), "random"]
    with ThreadPoolExecutor(workers) as pool:
        shared = simulate(ONE_HAND, entrants, games=12, seed=1, executor=pool, in_flight=4)
    assert shared == simulate(ONE_HAND, entrants, games=12, seed=1)


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(params=["alone", "threads", "processes"])
def executor(request, processes):
    with ThreadPoolExecutor(2) as threads:
        yield {"alone": None, "threads": threads, "processes": processes}[request.param]


def test_processes_change_nothing(processes):
    assert duel(executor=processes) == duel()


def stops(view):
    return next(iter(()))


def divides(view):
    return 1 / 0


def misreads(view):
    return json.loads("{")


def cheats(view):
    return "play AS"


class AwkwardError(Exception):
    """It cannot be unpickled."""

    def __init__(self, one, other):
        super().__init__(f"{one} and {other}")


def awkward(view):
    raise AwkwardError("this", "that")


def failure(bot, kind, executor):
    with pytest.raises(kind) as caught:
        simulate(ONE_HAND, {"mine": bot, "stock": "basic"}, games=4, seed=1, executor=executor)
    return caught.value


WHERE = r"The bot 'mine' in seat [02] {} at step \d of the game with seed '1/0'\.$"


def test_a_bot_that_raises_stop_iteration_does_not_pass_for_the_end_of_the_games(executor):
    error = failure(stops, TrickEngineError, executor)
    assert re.match(r"StopIteration\. " + WHERE.format("failed"), str(error))


@pytest.mark.parametrize(
    ("bot", "kind"), [(divides, ZeroDivisionError), (misreads, json.JSONDecodeError)]
)
def test_a_bots_error_keeps_its_class_and_traceback_and_gains_a_note(bot, kind, executor):
    error = failure(bot, kind, executor)
    (note,) = error.__notes__
    assert re.match(WHERE.format("failed"), note)
    assert f"in {bot.__name__}" in "".join(traceback.format_exception(error))


def test_an_illegal_move_names_the_bot_the_seat_and_the_seed(executor):
    error = failure(cheats, IllegalActionError, executor)
    assert re.search(WHERE.format("chose 'play AS'"), str(error))


def test_an_error_that_cannot_leave_its_process_is_told_and_breaks_no_pool(processes):
    error = failure(awkward, TrickEngineError, processes)
    assert re.match(r"AwkwardError: this and that\. " + WHERE.format("failed"), str(error))
    assert duel(games=2, executor=processes).games == 2


def test_an_error_tells_namesakes_apart():
    with pytest.raises(TrickEngineError, match=r"The bot 'stops \([01]\)'"):
        simulate(ONE_HAND, [stops, stops])


def test_a_bot_that_cannot_be_copied_is_shared_with_one_warning():
    bot = Forgetful()
    bot.lock = threading.Lock()
    with pytest.warns(RuntimeWarning, match="'Forgetful' cannot be copied") as caught:
        assert simulate(ONE_HAND, [bot, "basic"], games=4, seed=1).games == 4
    assert [warning.filename for warning in caught] == [__file__]


def test_there_is_no_bar_without_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    duel(games=2, progress=True)
    assert capsys.readouterr().out == ""


def test_a_dask_cluster_changes_nothing():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )
    with cluster, distributed.Client(cluster) as client:
        assert duel(executor=client.get_executor(), in_flight=4) == duel()


class Counting(Executor):
    """Runs each task at once, and notes how many futures the caller holds."""

    def __init__(self):
        self.alive, self.most = weakref.WeakSet(), 0

    def submit(self, task, /, *arguments):
        future = Future()
        future.set_result(task(*arguments))
        self.alive.add(future)
        self.most = max(self.most, len(self.alive))
        return future


def test_only_so_many_tasks_are_held_at_once():
    executor = Counting()
    assert duel(games=40, executor=executor, in_flight=3).games == 40
    assert executor.most == 3


def test_a_failure_cancels_the_tasks_that_wait():
    futures = [Future() for _ in range(3)]
    futures[0].set_exception(KeyError("lost"))
    executor, unused = Executor(), iter(futures)
    executor.submit = lambda *task: next(unused)
    with pytest.raises(KeyError, match="lost"):
        duel(executor=executor, in_flight=3)
    assert [future.cancelled() for future in futures] == [False, True, True]


def test_progress_is_reported_to_a_function(capsys):
    calls = []
    duel(games=4, progress=lambda *call: calls.append(call))
    assert calls == [(0, 4), (2, 4), (4, 4)]
    assert capsys.readouterr() == ("", "")


def test_the_progress_bar_goes_to_standard_error(capsys):
    pytest.importorskip("rich")
    duel(games=4, progress=True)
    out, err = capsys.readouterr()
    assert (out, "4/4 games" in err) == ("", True)


def test_without_rich_the_games_are_played_with_no_bar(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "rich", None)
    assert duel(games=4, progress=True).games == 4
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("rules", "entrants", "options", "cause"),
    [
        (Euchre, ["basic"], {}, "a game with its options"),
        (ONE_HAND, "basic", {}, "list or a dict"),
        (ONE_HAND, [], {}, "1 to 2 bots, not 0"),
        (ONE_HAND, ["basic"] * 3, {}, "1 to 2 bots, not 3"),
        (ONE_HAND, ["clever"], {}, "no bot 'clever'"),
        (ONE_HAND, [bots.basic], {}, "call it first"),
        (ONE_HAND, ["basic"], {"games": 0}, "games must be"),
        (ONE_HAND, ["basic"], {"in_flight": 0}, "in_flight must be"),
        (ONE_HAND, ["basic"], {"seed": 1.5}, "seed must be"),
        (ONE_HAND, ["basic"], {"executor": 4}, "executor must be"),
    ],
)
def test_bad_arguments_are_refused(rules, entrants, options, cause):
    with pytest.raises(TrickEngineError, match=cause):
        simulate(rules, entrants, **options)
