from collections import Counter
from random import Random

import attrs
import pytest

from tests.training.results import HANDS
from trickengine.engine import HandOver
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades
from trickengine.search.self_play import results_on_file, usual_results
from trickengine.search.win_chances import WinChances


def chances(rules, scores, dealer=0, hands_scored=5):
    """Each seat's chance at these scores, with this seat to deal."""
    state = rules.new_game(0, (dealer - 1) % 4, scores, hands_scored - 1).deal()
    end = HandOver(state.current_phase.table, [0] * 4)
    return [WinChances(state, seat).after(end) for seat in range(4)]


def by_playing_on(rules, start, games=1500):
    """Each seat's share of the wins, when hands end as they do in self-play."""
    results, rng, wins = usual_results(rules), Random(0), Counter()
    for _ in range(games):
        scores = start
        for hands, points in enumerate(rng.choices(list(results), list(results.values()), k=60)):
            scores = tuple(score + points[(seat - hands) % 4] for seat, score in enumerate(scores))
            if rules.is_over(scores, 6 + hands):
                break
        wins[scores.index(min(scores) if rules.lowest_score_wins else max(scores))] += 1 / games
    return wins


@pytest.mark.parametrize(
    ("rules", "scores", "error"),
    [
        (Euchre(), (9, 6, 9, 6), 0.03),
        (Euchre(), (4, 7, 4, 7), 0.03),
        (Euchre(target=5), (1, 2, 1, 2), 0.03),
        (Hearts(), (20, 45, 60, 30), 0.08),
        (Spades(), (310, 230, 310, 230), 0.08),
    ],
    ids=repr,
)
def test_a_chance_is_near_the_share_of_games_won_from_there(rules, scores, error):
    found, played = chances(rules, scores), by_playing_on(rules, scores)
    assert found[:2] == pytest.approx([played[0], played[1]], abs=error)


def test_the_deal_is_worth_much_at_nine_all():
    """Players reckon that the dealers score in about two hands of three."""
    assert 0.55 < chances(Euchre(), (9, 9, 9, 9))[0] < 0.75


def test_the_end_of_the_game_is_certain_and_a_tie_is_shared():
    state = Hearts(hands=1).new_game(0).deal()
    end = HandOver(state.current_phase.table, [0, 13, 0, 13])
    assert [WinChances(state, seat).after(end) for seat in range(4)] == [0.5, 0, 0.5, 0]


def test_winners_that_a_game_names_win_whatever_the_score():
    state = Euchre().new_game(0, scores=(9, 0, 9, 0)).deal()
    assert (
        WinChances(state, 1).after(HandOver(state.current_phase.table, [0] * 4, winners=[1, 3]))
        == 1
    )


def test_a_race_that_may_never_end_has_chances():
    @attrs.frozen(kw_only=True)
    class ByTwo(Euchre):
        def is_over(self, scores, hands_scored):
            return max(scores) >= 5 and abs(scores[0] - scores[1]) >= 2

    assert 0.5 < chances(ByTwo(), (7, 6, 7, 6))[0] < 1


def test_the_results_on_file_are_those_of_todays_rules():
    assert all(repr(rules) in results_on_file(rules) for rules in HANDS)
