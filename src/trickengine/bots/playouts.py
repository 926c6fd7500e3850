"""Quick play to the end of a hand, by rules of thumb that suit any trick-taking game.

The phases say what is legal and who wins. The ranking and the cards' worth only steer the choice,
so a game with unusual hooks is played less well here, but never wrongly.
"""

from __future__ import annotations

import functools
from typing import Any, Final, final

from trickengine.cards.card import CARDS, Card
from trickengine.cards.cardset import mask_of, size_of
from trickengine.cards.suits import SUITS, Suit
from trickengine.engine.actions import Action
from trickengine.engine.phase import THE_TABLE, Phase
from trickengine.engine.table import Table
from trickengine.primitives.ranking import Ranking
from trickengine.primitives.tricks import TrickPlay

# Dice that cost less than ``random`` and roll alike on every build: Lehmer's generator.
_MODULUS: Final = 2**31 - 1
_MULTIPLIER: Final = 48271
# Cards are scored on this scale: a step is more than any card's power.
_STEP: Final = 100
_TOP_POWER: Final = 40


@final
class _Pecking:
    """A ranking as tables by card index."""

    def __init__(self, ranking: Ranking) -> None:
        homes = [ranking.suit_of(card) or ranking.trump or SUITS[0] for card in CARDS]
        self.home: Final[list[int]] = [suit._index for suit in homes]
        self.suits: Final[list[int]] = [ranking.cards_of(suit)._mask for suit in SUITS]
        self.special: Final[int] = ranking.highest._mask
        self.trumps: Final[int] = 0 if ranking.trump is None else self.suits[ranking.trump._index]
        self.power: Final[list[int]] = [
            min(ranking.strength(card, homes[card._index]), _TOP_POWER) for card in CARDS
        ]
        # For each suit led, the cards that beat each card.
        self.above: Final[list[list[int]]] = [_above(ranking, suit) for suit in SUITS]


def _above(ranking: Ranking, led: Suit) -> list[int]:
    strengths = [ranking.strength(card, led) for card in CARDS]
    stronger = {
        least: mask_of([card for card in CARDS if strengths[card._index] > least])
        for least in set(strengths)
    }
    return [stronger[strength] for strength in strengths]


_pecking_of: Final = functools.lru_cache(maxsize=64)(_Pecking)


def any_end(phase: TrickPlay) -> Table:
    """A table on which all the tricks have been played, as ``worth`` is used to seeing."""
    end: Phase = phase
    while isinstance(end, TrickPlay):
        end = end.after(end.legal[0])
    return end.table


@final
class Habits:
    """Seats that go for tricks, or duck them where the lowest score wins.

    One serves every hand that has the trick rules of ``phase``.
    """

    def __init__(self, phase: TrickPlay) -> None:
        rules, table = phase.rules, any_end(phase)
        self._pecking: Final[_Pecking] = _pecking_of(rules.ranking)
        self._ducks: Final[bool] = table.rules.lowest_score_wins
        pack = list(table.rules.pack)
        # A card's own worth is what a last trick made of nothing else has over the poorest.
        worths = [
            rules.worth(table, len(table._taken), (card,) * len(phase.order)) for card in pack
        ]
        poorest = min(worths)
        self._worth: Final = [0] * len(CARDS)
        self._rich = 0
        for card, worth in zip(pack, worths, strict=True):
            self._worth[card._index] = worth - poorest
            self._rich |= card._bit if worth > poorest else 0
        self._camps: list[int] = []
        self._dice = 1

    def finish(self, phase: Phase, seed: int) -> Phase:
        """The end of the hand. Equal seeds roll the same dice."""
        self._dice = seed % (_MODULUS - 1) + 1
        self._camps = list(range(phase.table.players))
        for side in phase.table._sides or ():
            for seat in side:
                self._camps[seat] = side[0]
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
        suit = phase.suit
        if suit is None:
            return self._lead_to_lose(phase) if self._ducks else self._lead_to_win(phase)
        return self._duck(phase, suit) if self._ducks else self._compete(phase, suit)

    def _lead_to_win(self, phase: TrickPlay) -> Action:
        """Draw trumps with the longer holding, cash a top card, or else give up a cheap one."""
        pecking = self._pecking
        ours = theirs = 0
        for seat in phase.order:
            if self._camps[seat] == self._camps[phase.turn]:
                ours |= phase.table._hands[seat] & phase.unplayed
            else:
                theirs |= phase.table._hands[seat] & phase.unplayed
        out = _held_by_others(phase) & ~pecking.special
        draws = 0 < size_of(theirs & pecking.trumps) <= size_of(ours & pecking.trumps)
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in phase.legal:
            index = _index(action)
            home = pecking.home[index]
            score = self._roll(8)
            if pecking.above[home][index] & pecking.suits[home] & out:
                score -= pecking.power[index] + 10 * self._worth[index]
                if draws and pecking.trumps >> index & 1:
                    score += 25
            elif pecking.trumps >> index & 1:
                score += 2 * _STEP if draws else -15
            else:
                score += _STEP if pecking.power[index] < _TOP_POWER else -15
            if score > top:
                choice, top = action, score
        return choice

    def _compete(self, phase: TrickPlay, suit: Suit) -> Action:
        """Secure the trick cheaply, or add to a friend's, or else throw the least card."""
        pecking, camps, cards = self._pecking, self._camps, phase.cards
        above = pecking.above[suit._index]
        camp = camps[phase.turn]
        threats = 0
        for position in range(len(cards) + 1, len(phase.order)):
            if camps[phase.order[position]] != camp:
                # Like a real player, the seat fears the suit's unseen cards wherever they lie.
                threats = _held_by_others(phase) & pecking.suits[suit._index] & ~pecking.special
                break
        winner = phase.rules.winner(len(phase.taken) + 1, cards, suit)
        best = cards[winner]._index
        is_safe = camps[phase.order[winner]] == camp and not above[best] & threats
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in phase.legal:
            index = _index(action)
            score = -pecking.power[index]
            if is_safe:
                score += 12 * self._worth[index]
            elif above[best] >> index & 1 and not above[index] & threats:
                score += _STEP + 4 * self._worth[index]
            else:
                score -= 12 * self._worth[index]
            if score > top:
                choice, top = action, score
        return choice

    def _lead_to_lose(self, phase: TrickPlay) -> Action:
        """Lead a card that few of the others' cards can get under."""
        pecking = self._pecking
        out = _held_by_others(phase)
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in phase.legal:
            index = _index(action)
            rivals = out & pecking.suits[pecking.home[index]]
            higher = size_of(rivals & pecking.above[pecking.home[index]][index])
            score = _STEP * higher // size_of(rivals) if rivals else -_STEP
            score += self._roll(25) - 10 * self._worth[index]
            if score > top:
                choice, top = action, score
        return choice

    def _duck(self, phase: TrickPlay, suit: Suit) -> Action:
        """Shed the worst card that loses, but spend a high one on a trick that costs nothing."""
        pecking, cards = self._pecking, phase.cards
        best = cards[phase.rules.winner(len(phase.taken) + 1, cards, suit)]
        winning = pecking.above[suit._index][best._index]
        is_last = len(cards) + 1 == len(phase.order)
        is_free = (is_last or not phase.taken) and self._rich != 0
        for card in cards:
            if card._bit & self._rich:
                is_free = False
        choice, top = phase.legal[0], -_STEP * _STEP
        for action in phase.legal:
            index = _index(action)
            power, worth = pecking.power[index], self._worth[index]
            if not winning >> index & 1:
                score = _STEP + power + 2 * worth
            elif is_free and not worth:
                score = _STEP + power
            else:
                score = (power if is_last else -power) - 2 * worth
            if score > top:
                choice, top = action, score
        return choice


def _held_by_others(phase: TrickPlay) -> int:
    hands = phase.table._hands
    cards = 0
    for seat in phase.order:
        cards |= hands[seat]
    return (cards ^ hands[phase.turn]) & phase.unplayed


def _index(action: Any) -> int:
    card: Card = action.card
    return card._index
