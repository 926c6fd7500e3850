"""The onlooker: what everyone at the table can tell of an imagined hand, as it is played."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import distinct, removed, unlabelled
from trickengine.cards.rows import BITS, DIGIT
from trickengine.engine.hand.finished_tricks import FinishedTrick
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.card_tables import CardTables

FRIEND: Final = 0
FOE: Final = 1
STRANGER: Final = 2


@final
class Aim:
    """A seat's goal and its side, with each set of seats as bits.

    ``at_least`` is what the tricks must bring, as far as the seat knows from its own discards and
    the cards that it saw added to the winnings. ``at_most`` is -1 where there is no limit.
    """

    def __init__(self, phase: TrickPlay, seat: int) -> None:
        goal, table = phase.kernel.goal_of(seat), phase.table
        aside = mask_of(table.aside(seat))
        head_start = phase.kernel.rules.head_start(table, goal.seats) if aside else 0
        for move in table.moves_to_winnings:
            if move.is_seen_by(seat):
                aside |= move.mask
                head_start += phase.kernel.rules.worth_of_move(table, move, goal.seats)
        self.aside: Final = aside
        self.side: Final = _as_bits(table.side_of(seat))
        self.pool: Final = _as_bits(goal.seats)
        self.at_least: Final[int] = (goal.at_least or 0) - head_start
        self.at_most: Final[int] = -1 if goal.at_most is None else goal.at_most
        self.is_to_lose: Final[bool] = goal.is_to_lose
        self.or_all: Final[bool] = goal.or_all


def _as_bits(seats: tuple[int, ...]) -> int:
    bits = 0
    for seat in seats:
        bits |= 1 << seat
    return bits


@final
class Onlooker:
    """Follows one line of play. ``declarer`` is the seat that is known to have the contract.

    ``lacks`` has the suits that each seat has failed to follow. ``all_taken`` is the worth of the
    tricks so far, and ``takers`` the seats that have taken any of it. ``gifts`` counts the cards
    of any worth that each seat has put on the declarer's tricks.
    """

    def __init__(self, phase: TrickPlay, cards: CardTables, aims: list[Aim], declarer: int) -> None:
        self.cards: Final = cards
        self.aims: Final = aims
        self.declarer: Final = declarer
        self.all_taken = self.takers = 0
        self._taken: Final = [0] * len(aims)
        self.lacks: Final = [0] * len(aims)
        self.gifts: Final = [0] * len(aims)
        watched = phase.kernel.watched
        self.watched: Final[int] = 0 if watched is None else watched.bit
        self._kernel: Final = phase.kernel
        self._in_play: Final = removed(cards.pack, mask_of(phase.table.turned))
        self._tricks = 0

    def catch_up(self, phase: TrickPlay) -> None:
        """Take in the tricks that have been finished since the last look."""
        while self._tricks < len(phase.finished):
            self._take_in(phase.finished[self._tricks])
            self._tricks += 1

    def _take_in(self, trick: FinishedTrick) -> None:
        cards, row = self.cards, trick.row
        worth = 0 if cards.total_worth else 1
        suit = self._kernel.ranks.members[trick.led]
        for seat in trick.seats:
            index = (row & DIGIT) - 1
            row >>= BITS
            if cards.counting >> index & 1:
                worth += cards.by_index[index].worth
                self.gifts[seat] += trick.winner == self.declarer
            if not (suit | self._kernel.exempt) >> index & 1:
                self.lacks[seat] |= suit
        if worth:
            self._taken[trick.winner] += worth
            self.all_taken += worth
            self.takers |= 1 << trick.winner

    def taken_by(self, seats: int) -> int:
        """The worth of the tricks of some seats."""
        total = seat = 0
        while seats:
            total += self._taken[seat] if seats & 1 else 0
            seats, seat = seats >> 1, seat + 1
        return total

    def unseen(self, phase: TrickPlay) -> int:
        """The cards that the seat to play has not seen, whether or not they were dealt."""
        kernel = phase.kernel
        own = kernel.hands[phase.owner()]
        if kernel.hooks.player_of:
            for seat in phase.seats:
                if kernel.rules.player_of(kernel.table, seat) == phase.turn:
                    own |= kernel.hands[seat]
        unplayed = removed(self._in_play, kernel.played(phase.held))
        unplayed = removed(unplayed, self.aims[phase.owner()].aside)
        return distinct(removed(unplayed, unlabelled(own & phase.held)))

    def pool_of(self, seat: int, is_public: bool) -> int:
        """The seats whose tricks this one counts as its own.

        While the sides are secret, those against the declarer count on all the others.
        """
        aim, declarer = self.aims[seat], self.declarer
        if is_public:
            return aim.pool
        if declarer < 0 or declarer == seat:
            return 1 << seat
        return aim.pool if aim.side >> declarer & 1 else (1 << len(self.aims)) - 1 ^ 1 << declarer

    def relation(self, seat: int, other: int, is_public: bool) -> int:
        """What another seat is to this one, as far as it knows.

        Secret sides are known to the declarer's partners. The rest know only if they are with the
        declarer.
        """
        side, declarer = self.aims[seat].side, self.declarer
        is_partner = declarer >= 0 and seat != declarer and side >> declarer & 1 != 0
        if is_public or other == declarer or is_partner:
            return FRIEND if side >> other & 1 else FOE
        return STRANGER
