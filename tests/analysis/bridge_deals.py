"""Whole deals of Bridge with the values that DDS gives them, from the files in shared/records."""

import re
from itertools import groupby
from typing import NamedTuple

from tests.helpers import RECORDS
from trickengine.games.bridge import Bridge

LEADS = RECORDS / "double-dummy" / "list100.txt"
TABLES = RECORDS / "bridge" / "hand-record.pbn"
SEATS = "NESW"
STRAINS = ["S", "H", "D", "C", "NT"]
RANKS = "??23456789TJQKA"


class Board(NamedTuple):
    """A deal in PBN's notation. ``leader`` is a seat, from 0 for North."""

    deal: str
    strain: str
    leader: int

    def hands(self):
        first, hands = SEATS.index(self.deal[0]), self.deal[2:].split()
        return [
            " ".join(
                rank + suit
                for suit, ranks in zip("SHDC", hands[(seat - first) % 4].split("."), strict=True)
                for rank in ranks
            )
            for seat in range(4)
        ]

    def state(self):
        """The opening lead against a contract at the one level."""
        state = Bridge().new_game(0, dealer=(self.leader - 1) % 4)
        for action in ["deal " + " / ".join(self.hands()), f"bid 1{self.strain}", *["pass"] * 3]:
            state = state.apply(action)
        return state


def boards_with_leads():
    """Each board, and the defenders' tricks after each lead."""
    text = LEADS.read_text(encoding="utf-8")
    for trump, leader, deal, row in re.findall(r'PBN \d \d (\d) (\d) "(.*)" *\nFUT (.*)', text):
        count, *numbers = map(int, row.split())
        columns = [numbers[count * i : count * (i + 1)] for i in range(4)]
        tricks = {
            f"play {RANKS[rank]}{'SHDC'[suit]}": score
            for suit, top, equals, score in zip(*columns, strict=True)
            for rank in range(2, 15)
            if rank == top or equals >> rank & 1
        }
        yield Board(deal, STRAINS[int(trump)], int(leader)), tricks


def boards_with_results():
    """Each deal with each strain and declarer, and the declarer's tricks."""
    for game in TABLES.read_text(encoding="latin-1").split("[Deal ")[1:]:
        deal = game.split('"')[1]
        for declarer, strain, tricks in re.findall(r"(?m)^([NESW]) +(NT|[SHDC]) +(\d+) *$", game):
            yield Board(deal, strain, (SEATS.index(declarer) + 1) % 4), int(tricks)


def deals_with_tables():
    """A board of each deal, and the tricks by declarer and strain."""
    for _, results in groupby(boards_with_results(), lambda result: result[0].deal):
        table = {seat: {} for seat in range(4)}
        for board, tricks in results:
            table[(board.leader - 1) % 4][board.strain] = tricks
        yield board, table
