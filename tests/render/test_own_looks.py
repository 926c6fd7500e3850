"""What a game declares of its looks, in the story, in ``print`` and in the table's data."""

import pytest

from tests.render.games import BOARD, HAND, after, at_random, games_in
from tests.testing import odd_tricks
from tests.testing.plugins import Tiny
from tests.testing.speaking import Doubling
from trickengine import CardSet, bots
from trickengine.engine import Claim, Statement, Tally
from trickengine.games.bridge import Bridge, BridgeFacts
from trickengine.games.skat import Skat
from trickengine.records import Record, reads
from trickengine.render import table_data, tell, to_html
from trickengine.testing import state_after

HEARTS = Tiny.pack.of_suit("H")
WON_AT_18 = ("bid 18", "pass", "pass")


def lines_of(game, **options):
    return [" ".join(line.split()) for line in tell(game, **options).splitlines()]


def prose_of(game, **options):
    return " ".join(tell(game, **options).split())


def test_a_board_is_told_as_a_diagram_with_vulnerability_on_the_seats():
    lines = lines_of(BOARD)
    north = lines.index("Ann (North)")
    assert lines[north + 1 : north + 6] == [
        *("AS KS QS JS TS", "AH KH QH", "AD KD", "AC 3C 2C"),
        "Di (West, vulnerable) Ben (East, vulnerable)",
    ]
    assert lines.index("Cy (South)") > north + 5
    assert "3 West (vulnerable)" in str(BOARD.state)


def test_the_auction_is_told_in_four_columns_with_its_alerts():
    assert (
        "    West  North  East  South\n"
        "    Di    Ann    Ben   Cy\n"
        "          1NT    Pass  2H (1)\n"
        "    X     4S     Pass  Pass\n"
        "    Pass\n"
        "  Note 1 (Cy bids 2H): Alert: spades\n"
        "  Ann is the declarer in 4S.\n"
    ) in tell(BOARD)
    assert "Alert" not in tell(BOARD, seat=0)


def test_calls_that_a_record_leaves_out_are_in_no_grid():
    [record] = reads(
        '[Dealer "N"]\n[Vulnerable "None"]\n'
        '[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]\n'
        '[Declarer "N"]\n[Contract "4S"]\n[Result "13"]\n'
    )
    assert "The auction is not recorded." in tell(record)
    assert "Pass" not in tell(record) + str(games_in(to_html(record)))


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        (Statement.none_of(HEARTS), "Seat 0 has none of the hearts."),
        (Statement.all_of(CardSet("KS QS")), "Seat 0 has QS and KS."),
        (Statement(CardSet("AS KS QS"), at_least=1, at_most=2), "Seat 0 has 1 to 2 of QS KS AS."),
        (Statement.any_of(Tiny.pack - HEARTS), ""),
    ],
)
def test_a_statement_that_no_action_tells_is_told_if_it_is_short(statement, told):
    class Stating(Tiny):
        def open_hand(self, table):
            return super().open_hand(table.state(0, statement))

    text = prose_of(state_after(Stating(), hands={0: "KS QS TC"}))
    assert (told in text, " has " in text) == (True, bool(told))


def test_a_card_that_a_typed_trick_leaves_out_is_told_and_drawn_face_down():
    record = Record(after(*HAND[:8]), assumed={1: "9H", 7: "9H"})
    assert "Seat 1 AC, Seat 2 ??, Seat 3 9S. Seat 3 wins." in tell(record)
    assert "9H" not in str(games_in(to_html(record))[0]["frames"])


@pytest.mark.parametrize(
    ("options", "part_scores", "tricks", "result"),
    [
        ({}, None, 9, "2S+1."),
        ({}, None, 6, "2S-2."),
        ({"scoring": "rubber"}, (30, 40), 8, "2S=, 90 toward game."),
        ({"scoring": "rubber"}, (40, 0), 8, "2S=, game."),
        ({"scoring": "rubber", "vulnerable": "ns"}, (40, 0), 8, "2S=, rubber."),
    ],
)
def test_a_result_is_written_as_on_a_score_card(options, part_scores, tricks, result):
    state = Bridge(**options).new_game(1, 0, carried=BridgeFacts(part_scores=part_scores)).deal()
    for call in ("bid 2S", "pass", "pass", "pass"):
        state = state.apply(call)
    told = prose_of(state.apply(Claim(0, tricks)))
    assert f"North took {tricks} tricks: {result}" in told
    assert ("North-South have" in told, "onours" in told) == (bool(part_scores), False)


def test_the_value_of_an_overbid_game_is_worked_out():
    hands = {1: "JS AD TD KD QD 9D AH AS AC TC", 0: "JC"}
    actions = ("bid 20", "pass", "pass", "pickup", "discard 7C", "discard 8C", "declare D")
    state = state_after(Skat(), *actions, hands=hands, undealt="7C 8C")
    facts = type(state.facts)(20, 1, 1, True, state.facts.contract, 70, -1, 27)
    told = facts.describe_result("ABC", (2, 6, 2))
    assert told == "B took 70 card points. Without 1, game 2, × 9 = 18, overbid, scored at 27."


def test_the_skat_of_a_hand_game_is_shown_to_all_at_the_end_and_not_before():
    state = state_after(Skat(), *WON_AT_18, "declare grand", undealt="7D AS")
    ended = bots.play_out(state, bots.basic(), hands=1)
    for seat in (0, 1, None):
        assert table_data(ended.previous.view(seat))["piles"] == [["skat", [None, None]]]
        assert "Skat: 7D AS." in prose_of(Record(ended, assumed={}), seat=seat)
    assert "Skat 7D AS" in lines_of(Record(state, assumed={}))


def test_only_the_declarer_counts_the_discards_and_sees_them():
    actions = (*WON_AT_18, "pickup", "discard AS", "discard TH", "declare grand")
    state = state_after(Skat(), *actions, undealt="AS TH")
    for seat, count, skat in ((1, 21, ["AS", "TH"]), (0, 0, [None, None])):
        assert state.rules.tallies_for(state.view(seat))[0].count == count
        assert table_data(state.view(seat))["piles"] == [["skat", skat]]


def test_the_jacks_are_listed_in_order_of_rank():
    state = state_after(Skat(), *WON_AT_18, "declare grand ouvert", hands={1: "JD JH JS JC"})
    assert "shows JC JS JH JD" in prose_of(state)
    trumps = [part[1] for part in table_data(state.view(0))["trumpText"] if isinstance(part, list)]
    assert trumps == ["JC", "JS", "JH", "JD"]


def test_a_goal_that_is_passed_is_not_told_as_a_fraction():
    assert str(Tally((0,), 11, at_least=5)) == "11 tricks, 5 needed"


def test_a_card_played_face_down_is_named_only_to_those_who_saw_it():
    actions = ("discard KD", "play AS", "play KS", "play QS")
    record = Record(state_after(odd_tricks.Covered(), *actions, dealer=3), assumed={})
    for seat in (..., 0, 2):
        told = prose_of(record, seat=seat)
        assert "Trick 1: Seat 0 ?? for spades, Seat 1 AS, Seat 2 KS, Seat 3 QS." in told
        assert ("Seat 0 plays KD face down" in told, "discards" in told) == (seat != 2, False)
    assert "KD" not in str(games_in(to_html(record, seat=2)))


def test_cards_added_to_winnings_are_shown_by_their_seat():
    state = state_after(odd_tricks.Talon(), "take 1", undealt="TC JC QC KC", dealer=3)
    remark = table_data(state.view(2))["seats"][1]["remark"]
    assert remark == ["gets ", ["card", "QC"], " ", ["card", "KC"], " as winnings"]


@pytest.mark.parametrize("game", odd_tricks.SOUND)
def test_every_state_of_a_game_with_odd_tricks_is_drawn_with_a_card_for_each_play(game):
    record = Record(at_random(game(), 30, seed=1))
    assert tell(record) and to_html(record, seat=1)
    for state in record.states():
        assert str(state)
        seats = table_data(state.view(state.turn))["seats"]
        if state.trick and (count := len(state.trick.cards + state.trick.face_down)):
            assert sum(len(seat["played"]) for seat in seats) == count


def test_a_game_that_nobody_wins_ends_with_those_words():
    class Hopeless(Tiny):
        def winners_for(self, scores):
            return ()

    state = at_random(Hopeless(hands=1), 99)
    assert "Nobody wins. Final score" in prose_of(state)
    assert "Nobody wins." in str(state)
    assert table_data(state.view(0))["ending"][-1].endswith("Nobody wins.")


def test_sides_that_are_known_in_part_are_printed():
    state = state_after(Doubling(), "take 1", hands={2: "AS"}, dealer=3)
    assert "Known" not in str(state.view(3))
    assert "Known sides: Seat 0 against Seat 1." in str(state.apply("kontra", seat=1).view(3))


def test_a_talon_is_turned_up_in_one_sentence_and_a_discard_to_winnings_is_told_once():
    actions = ("take 1", "discard TC", "discard JC")
    state = state_after(odd_tricks.Talon(), *actions, undealt="TC JC QC KC", dealer=3)
    record = Record(state, assumed={})
    assert "TC JC QC KC are turned up." in prose_of(record)
    assert "Seat 0 discards TC JC. The game" in prose_of(record)
    assert "Seat 0 lays 2 cards face down." in prose_of(record, seat=2)
