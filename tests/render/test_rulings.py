"""Rulings, and the powers of the trick core, in words, in print and in the viewer."""

import pytest

from tests.primitives import test_powers as powers
from tests.primitives.test_powers import GRAND, PLAIN, Tricks, playing, sealing
from tests.primitives.toy import dealt
from tests.records.test_rulings import ruled
from tests.render.games import games_in
from trickengine import Card, CardSet
from trickengine.engine import Award, Claim, Misdeal, NextDealer, Pass, Phase
from trickengine.games.euchre import Euchre
from trickengine.records import Record
from trickengine.render import hand_rows, summary, table_data, tell, to_html
from trickengine.render.scene import Scene

DUMMY = powers.TestADummy


@pytest.mark.parametrize("show", [tell, to_html])
@pytest.mark.parametrize("seat", [..., 0, None])
def test_every_ruling_is_told(show, seat):
    text = show(ruled(), seat=seat)
    for words in ("to deal next", "a misdeal", "awards", "claims 3 of", "forfeits the game"):
        assert text.count(words) == 1


def test_a_summary_lists_the_rulings_and_how_each_hand_ended():
    data = summary(ruled())
    assert [hand["outcome"] for hand in data["hands"]][::2] == ["misdeal", "forfeited"]
    assert data["hands"][0]["scores"] == [0, 0, 0, 0]
    assert data["rulings"][1] == {"step": 4, "hand": 1, "ruling": "misdeal"}
    assert data["winners"] == [0, 2]


def awarded():
    """Seats 0 and 2 win 10 to 5, by awards before the first deal and after the hands."""
    state = Euchre().new_game(1, dealer=0).apply(Award([3, 0, 3, 0]))
    state = state.deal().apply(Award([0, 5, 0, 5])).deal().apply(Misdeal())
    return state.apply(Award([1, 0, 1, 0])).apply(NextDealer(2)).apply(Award([6, 0, 6, 0]))


def test_an_award_between_hands_has_a_line_in_every_score_sheet():
    state = awarded()
    scores, hands = [(3, 0), (3, 5), (3, 5), (4, 5), (10, 5)], [None, 1, 2, None, None]
    assert [result.scores[:2] for result in state.results] == scores
    assert [result.points[0] for result in state.results] == [3, 0, 0, 1, 6]
    assert [result.between_hands for result in state.results] == [hand is None for hand in hands]
    assert state.previous.deal().previous.results == state.results[:-1]
    sheet = table_data(state.view(0), results=state.results)["sheet"]
    assert [(row["deal"], tuple(row["scores"][:2])) for row in sheet] == [
        *zip(hands, scores, strict=True)
    ]
    rows = [row for row in hand_rows(state) if row["seat"] == 0]
    assert [row["hand"] for row in rows] == hands
    assert sum(row["points"] for row in rows) == rows[-1]["score"] == 10
    assert [hand["scores"][:2] for hand in summary(state)["hands"]] == [[3, 5], [3, 5]]


@pytest.mark.parametrize("show", [tell, to_html])
def test_each_of_many_rulings_in_a_row_takes_no_more_work_than_the_first(show, monkeypatch):
    longest, make = [], Scene.__init__

    def noting(scene, view, *others, **named):
        longest.append(len(view.seen))
        make(scene, view, *others, **named)

    state = Euchre().new_game(1).deal().apply(Misdeal())
    for number in range(200):
        state = state.apply(NextDealer(number % 4))
    monkeypatch.setattr(Scene, "__init__", noting)
    show(state)
    assert len(longest) > 200 and max(longest) < 10


def test_claimed_tricks_are_one_line_and_the_hands_lie_as_they_were_shown():
    state = playing("2C 3C AS / 4C 5C KS", "2C 4C", "5C").apply(Claim(0))
    assert "Trick 2: Seat 1 5C ...\n  Seat 0 claims all of the remaining tricks.\n" in tell(state)
    assert "Trick 3" not in tell(state) and "shows" not in tell(state)
    assert "Seat 0 claims all" in str(state)
    assert str(state.view(1)).splitlines()[-2].split()[-2:] == ["AS", "3C"]


def test_a_claim_names_no_assumed_card():
    record = Record(playing("2C AS / 4C KS").apply(Claim(0)), assumed={1: CardSet("KS")})
    assert "KS" not in tell(record) + str(games_in(to_html(record)))


def test_a_line_may_hold_a_ruling():
    record = Record(playing("2C / 3C", "2C")).with_line(1, [Misdeal()])
    assert "Alternative line, if it is a misdeal:" in tell(record)


def test_a_dummy_is_face_up_and_played_by_another_seat():
    state = playing(DUMMY.HANDS, "2C", rules=DUMMY.Dummy)
    lines = str(state.view(3)).splitlines()
    assert lines[0].endswith("seat 2 to act for seat 1.")
    assert lines[-3].split() == ["1", "(face", "up)", "0", "0", "3C", "3D"]
    state = state.apply("play 3C")
    assert tell(state, seat=3).splitlines()[-6:-3] == [
        "  Seat 0 leads 2C. Seat 1 shows 3C 3D.",
        "  Seat 2 plays the cards of Seat 1.",
        "  Trick 1: Seat 0 2C, Seat 1 3C ...",
    ]
    frame = games_in(to_html(state, seat=3))[0]["frames"][-1]
    assert (frame["owner"], frame["seats"]["1"]["hand"]) == (1, ["3D"])
    assert frame["says"] == [[2, " plays ", ["card", "3C"], " for ", 1, "."]]


def test_a_hand_is_face_down_to_its_own_seat_until_it_looks():
    class Peek(Phase):
        def after(self, action):
            return Tricks(PLAIN).start(self.table.look(0), 0)

    state = dealt("2C / 3C", lambda table: Peek(table.hide_hand(0), 0, (Pass(),)))
    assert "2C" not in tell(state, seat=0) + str(state.view(0))
    assert "holds 2C" in tell(state.apply("pass"), seat=0)
    assert "looks at the cards" in tell(state.apply("pass"), seat=1)


def test_cards_laid_face_up_by_no_action_are_told():
    def opening(table):
        return Tricks(PLAIN).start(table.set_aside(0, Card("2C"), face_up=True), 0)

    state = dealt("2C 3C / 4C 5C", opening)
    assert "lays aside 2C" in tell(state, seat=1)
    dealing = games_in(to_html(state, seat=None))[0]["frames"][1]
    assert [0, " lays aside ", ["card", "2C"], "."] in dealing["says"]
    assert "Laid aside" in str(state.view(1)) and "2C" in str(state.view(1))


def test_the_lead_of_a_trump_with_no_suit_calls_for_trumps(monkeypatch):
    monkeypatch.setattr("tests.primitives.toy.Toy.ranking", lambda self, trump: GRAND)
    state = playing("JD 7C / JC AD", "JD JC", ranking=GRAND)
    assert "Trick 1: Seat 0 JD for trumps, Seat 1 JC. Seat 1 wins." in tell(state)
    dealing = games_in(to_html(state))[0]["frames"][1]
    assert (dealing["seats"]["0"]["hand"], dealing["trumps"]) == (["JD", "7C"], ["JC", "JD"])


def test_both_copies_of_a_card_are_shown():
    state = playing("JH JH / 9H AH", "JH")
    assert "Seat 0  JH JH" in tell(state)
    assert str(state).splitlines()[-2].split()[-2:] == ["JH", "JH"]


def test_seats_that_choose_at_once_are_told_in_the_order_that_they_chose():
    state = dealt("2C / 3C / 4C", sealing).apply("seal 1", seat=2)
    assert "Seat 2 says 'seal 1'" in tell(state)
    assert "Seat 0 and Seat 1 are to act" in tell(state)
    assert "seats 0 and 1 to act" in str(state)
