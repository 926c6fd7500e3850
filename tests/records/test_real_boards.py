"""Boards of Bridge that others recorded, held against the results that they wrote down."""

import functools
import re

import pytest

from tests.helpers import RECORDS, needs_records
from trickengine.records import dumps, read, reads, write

pytestmark = needs_records
FOLDER = RECORDS / "bridge"
BOARDS = {
    "qualifier.pbn": 299,
    "hand-record.pbn": 36,
    "pairs.pbn": 3,
    "broadcast.lin": 30,
    "club.lin": 12,
    "robots.lin": 8,
}


@functools.cache
def boards(name):
    return read(FOLDER / name)


def declarers_tricks(state):
    return sum(state.tricks_won[state.facts.declarer % 2 :: 2])


@pytest.mark.parametrize("name", BOARDS)
def test_every_board_replays_with_no_warning(name):
    assert [board.warnings for board in boards(name)] == [()] * BOARDS[name]


def test_every_scored_table_of_the_qualifier_comes_to_its_score():
    tables = (FOLDER / "qualifier.pbn").read_text("utf-8").strip().split("\n\n")
    played = [
        (board.state.scores[0] - board.state.scores[1], re.search(r'\[Score "NS (.*)"', table)[1])
        for board, table in zip(boards("qualifier.pbn"), tables, strict=True)
        if "[Play" in table
    ]
    assert len(played) == 278
    assert [ours for ours, _ in played] == [int(theirs) for _, theirs in played]


def test_every_board_of_the_broadcast_comes_to_its_result_without_being_told():
    text = (FOLDER / "broadcast.lin").read_text("utf-8")
    results = re.search(r"rs\|(.*?)\|", text)
    found = []
    for board in reads(text.replace(results[0], "")):
        facts = board.state.facts
        margin = declarers_tricks(board.state) - 6 - facts.bid.level
        contract = f"{facts.bid.level}{facts.bid.strain or 'N'}{'NESW'[facts.declarer]}"
        found.append(contract + "x" * facts.doubled + (f"{margin:+}" if margin else "="))
    assert found == results[1].split(",")


@pytest.mark.parametrize("name", BOARDS)
def test_they_survive_the_trip_to_our_log_and_back_to_pbn(name, tmp_path):
    logged = [reads(dumps(board))[0] for board in boards(name)]
    assert write(logged, tmp_path / "boards.pbn") == ()
    assert read(tmp_path / "boards.pbn") == boards(name)


@pytest.mark.parametrize("name", BOARDS)
def test_endplay_reads_what_we_write(name, tmp_path):
    pbn = pytest.importorskip("endplay.parsers.pbn")
    write(boards(name), tmp_path / "boards.pbn")
    found = pbn.loads((tmp_path / "boards.pbn").read_text("utf-8"))
    for theirs, ours in zip(found, boards(name), strict=True):
        state = ours.state
        actions = [action for seat, action in state.history if seat is not None]
        cards = [str(action.card) for action in actions if action.verb == "play"]
        assert [card.rank.abbr + "SHDC"[card.suit] for card in theirs.play] == cards
        assert len(theirs.auction) == len(actions) - len(cards)
        if cards and state.is_over:
            declarer = state.facts.declarer
            score = state.scores[declarer] - state.scores[declarer - 1]
            assert theirs.contract.score(theirs.vul) == score
