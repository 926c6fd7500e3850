"""Rollouts: quick play to the end of a hand, by rules of thumb that suit any trick-taking game.

The phases say what is legal and who wins. The ranking, the cards' worth and the goals only steer
the choice, so a game with unusual hooks is played less well here, but never wrongly.
"""

from __future__ import annotations

import functools
from typing import Any, Final, final

from trickengine.cards.card import CARDS, Card, bit_of, index_of
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import distinct, size_of
from trickengine.engine.hand.phase import THE_TABLE, Phase
from trickengine.engine.hand.table import Table, finished_tricks
from trickengine.engine.values.actions import Action, Play
from trickengine.primitives.goals import Goal
from trickengine.primitives.ranking import NO_GROUP, RankData
from trickengine.primitives.trick_play import TrickPlay

# Dice that cost less than ``random`` and roll alike on every build: Lehmer's generator.
_MODULUS: Final = 2**31 - 1
_MULTIPLIER: Final = 48271
# Cards are scored on this scale: a step is more than any card's power.
_STEP: Final = 100
_TOP_POWER: Final = 40


@final
class _CardTables:
    """What the rules of thumb ask of a ranking, by card index."""

    def __init__(self, ranks: RankData) -> None:
        self.home: Final = [ranks.trump_group if g == NO_GROUP else g for g in ranks.groups]
        self.suits: Final = ranks.members
        self.special: Final = ranks.highest
        self.trumps: Final = ranks.trumps
        self.power: Final[list[int]] = [
            min(ranks.strengths[home][index], _TOP_POWER) for index, home in enumerate(self.home)
        ]
        # For each suit led, the cards that beat each card.
        self.above: Final = [_above(strengths) for strengths in ranks.strengths]


def _above(strengths: list[int]) -> list[int]:
    stronger = {
        least: mask_of([card for card in CARDS if strengths[index_of(card)] > least])
        for least in set(strengths)
    }
    return [stronger[strength] for strength in strengths]


_tables_of: Final = functools.lru_cache(maxsize=64)(_CardTables)


def any_end(phase: TrickPlay) -> Table:
    """A table on which all the tricks have been played, as ``worth`` is used to seeing."""
    end: Phase = phase
    while isinstance(end, TrickPlay):
        end = end.after(end.legal[0])
    return end.table


def _card_worths(phase: TrickPlay) -> list[int]:
    """What each card counts. A game that values only whole tricks is asked about made-up ones."""
    kernel = phase.kernel
    if kernel.hooks.card_worth or not kernel.hooks.worth:
        return kernel.card_worths()
    table = any_end(phase)
    last = len(finished_tricks(table))
    worths = {
        card: kernel.rules.worth(table, last, (card,) * len(phase.seats))
        for card in table.rules.pack
    }
    poorest = min(worths.values())
    return [worths.get(card, poorest) - poorest for card in CARDS]


@final
class RolloutPolicy:
    """Seats that go for tricks or duck them, as their goals say.

    One serves every hand that has the trick rules and the ranking of ``phase``.
    """

    def __init__(self, phase: TrickPlay) -> None:
        self._tables: Final[_CardTables] = _tables_of(phase.kernel.ranks)
        worths = _card_worths(phase)
        # A bonus among penalty cards has no part in taking them all.
        pack = phase.table.rules.pack
        self._all_worth: Final[int] = sum([max(worths[index_of(card)], 0) for card in pack])
        self._rich: Final = mask_of([card for card in CARDS if worths[index_of(card)] > 0])
        self._worths: Final = worths
        self._camps: list[int] = []
        self._goals: list[Goal] = []
        self._loses: list[bool] = []
        self._dice = 1

    def finish(self, phase: Phase, seed: int) -> Phase:
        """The end of the hand. Equal seeds roll the same dice."""
        self._dice = seed % (_MODULUS - 1) + 1
        self._goals = []
        while phase.turn != THE_TABLE:
            legal = phase.legal
            if len(legal) == 1:
                phase = phase.after(legal[0])
            elif isinstance(phase, TrickPlay):
                phase = phase.after(self._choose(phase))
            else:
                phase = phase.after(legal[self._roll(len(legal))])
        return phase

    def _roll(self, faces: int) -> int:
        self._dice = self._dice * _MULTIPLIER % _MODULUS
        return self._dice % faces

    def _choose(self, phase: TrickPlay) -> Action:
        if not self._goals:
            seats = range(phase.table.players)
            self._goals = [phase.kernel.goal_of(seat) for seat in seats]
            self._loses = [goal.is_to_lose for goal in self._goals]
            self._camps = [phase.table.side_of(seat)[0] for seat in seats]
        if self._ducks(phase):
            return self._duck(phase) if phase.row else self._lead_to_lose(phase)
        return self._compete(phase) if phase.row else self._lead_to_win(phase)

    def _ducks(self, phase: TrickPlay) -> bool:
        """Whether the seat has enough, unless it is so near to taking all that it goes on."""
        goal = self._goals[phase.owner()]
        if goal.at_most is None:
            return False
        if not (goal.at_least or goal.or_all):
            return True
        seats = goal.seats
        ours = theirs = 0
        for trick in phase.finished:
            worth = 0 if self._rich else 1
            for card in trick.cards:
                worth += max(self._worths[index_of(card)], 0)
            if trick.winner in seats:
                ours += worth
            else:
                theirs += worth
        everything = self._all_worth or len(phase.finished) + size_of(_hand(phase))
        if goal.or_all and theirs <= 0 and 4 * ours >= 3 * everything:
            return False
        return ours >= (goal.at_least or 0)

    def _lead_to_win(self, phase: TrickPlay) -> Action:
        """Draw trumps with the longer holding, cash a top card, or else give up a cheap one."""
        tables = self._tables
        ours = theirs = 0
        for seat in phase.seats:
            if self._camps[seat] == self._camps[phase.owner()]:
                ours |= distinct(phase.kernel.hands[seat] & phase.held)
            else:
                theirs |= distinct(phase.kernel.hands[seat] & phase.held)
        out = _held_by_others(phase) & ~tables.special
        draws = 0 < size_of(theirs & tables.trumps) <= size_of(ours & tables.trumps)
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in _plays(phase):
            index = _index(action)
            home = tables.home[index]
            score = self._roll(8)
            if tables.above[home][index] & tables.suits[home] & out:
                score -= tables.power[index] + 10 * self._worths[index]
                if draws and tables.trumps >> index & 1:
                    score += 25
            elif tables.trumps >> index & 1:
                score += 2 * _STEP if draws else -15
            else:
                score += _STEP if tables.power[index] < _TOP_POWER else -15
            if score > top:
                choice, top = action, score
        return choice

    def _compete(self, phase: TrickPlay) -> Action:
        """Secure the trick cheaply, or add to a friend's, or else throw the least card."""
        tables, camps, cards = self._tables, self._camps, phase.cards
        above = tables.above[phase.led]
        camp = camps[phase.owner()]
        threats = 0
        for position in range(len(cards) + 1, len(phase.seats)):
            if camps[phase.seats[position]] != camp:
                # Like a real player, the seat fears the suit's unseen cards wherever they lie.
                threats = _held_by_others(phase) & tables.suits[phase.led] & ~tables.special
                break
        winner = phase.kernel.winner(len(phase.finished) + 1, phase.row, phase.led)
        best = index_of(cards[winner])
        # A trick is best left with a friend who wants it, or with a foe who does not.
        taker = phase.seats[winner]
        is_safe = (camps[taker] == camp) != self._loses[taker] and not above[best] & threats
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in _plays(phase):
            index = _index(action)
            score = -tables.power[index]
            if is_safe:
                score += 12 * self._worths[index]
            elif above[best] >> index & 1 and not above[index] & threats:
                score += _STEP + 4 * self._worths[index]
            else:
                score -= 12 * self._worths[index]
            if score > top:
                choice, top = action, score
        return choice

    def _lead_to_lose(self, phase: TrickPlay) -> Action:
        """Lead a card that few of the others' cards can get under."""
        tables = self._tables
        out = _held_by_others(phase)
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in _plays(phase):
            index = _index(action)
            rivals = out & tables.suits[tables.home[index]]
            higher = size_of(rivals & tables.above[tables.home[index]][index])
            score = _STEP * higher // size_of(rivals) if rivals else -_STEP
            score += self._roll(25) - 10 * self._worths[index]
            if score > top:
                choice, top = action, score
        return choice

    def _duck(self, phase: TrickPlay) -> Action:
        """Shed the worst card that loses, but spend a high one on a trick that costs nothing."""
        tables, cards = self._tables, phase.cards
        best = cards[phase.kernel.winner(len(phase.finished) + 1, phase.row, phase.led)]
        winning = tables.above[phase.led][index_of(best)]
        is_last = len(cards) + 1 == len(phase.seats)
        is_free = (is_last or not phase.finished) and self._rich != 0
        for card in cards:
            if bit_of(card) & self._rich:
                is_free = False
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in _plays(phase):
            index = _index(action)
            power, worth = tables.power[index], self._worths[index]
            if not winning >> index & 1:
                score = _STEP + power + 2 * worth
            elif is_free and not worth:
                score = _STEP + power
            else:
                score = (power if is_last else -power) - 2 * worth
            if score > top:
                choice, top = action, score
        return choice


def _hand(phase: TrickPlay) -> int:
    return phase.kernel.hands[phase.owner()] & phase.held


def _held_by_others(phase: TrickPlay) -> int:
    cards = 0
    for seat in phase.seats:
        cards |= phase.kernel.hands[seat]
    return distinct(cards & phase.held & ~_hand(phase))


def _plays(phase: TrickPlay) -> tuple[Action, ...]:
    """The legal plays. Rules of thumb cannot judge a game's other actions, so they leave them."""
    if phase.kernel.hooks.other_actions:
        return tuple([action for action in phase.legal if isinstance(action, Play)])
    return phase.legal


def _index(action: Any) -> int:
    card: Card = action.card
    return index_of(card)
