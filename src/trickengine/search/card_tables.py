"""Card tables: what quick play asks of a ranking and of the cards' worth, by card index."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.cards.card import NO_GROUP
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import cards_in, distinct
from trickengine.primitives.ranking import RankData
from trickengine.primitives.trick_play import TrickPlay, any_end

if TYPE_CHECKING:
    from mypy_extensions import i64

# A card's class of worth. A heavy one has a fifth or more of all that counts.
BONUS: Final = 0
BLANK: Final = 1
SMALL: Final = 2
LARGE: Final = 3
HEAVY: Final = 4


@final
class CardData:
    """One card: its ``home`` group, and masks of that suit and of the pack above and below it."""

    def __init__(
        self,
        index: int,
        ranks: RankData,
        beating: list[list[int]],
        pack: int,
        worth: int,
        total: int,
    ) -> None:
        home = ranks.trump_group if ranks.groups[index] == NO_GROUP else ranks.groups[index]
        suit, bit = ranks.members[home] & pack, 1 << index
        self.index: Final = index
        self.home: Final = home
        self.bit: Final[int] = bit
        self.suit: Final[int] = suit
        self.higher: Final[int] = suit & beating[home][index]
        self.lower: Final[int] = suit & ~beating[home][index] & ~bit
        self.specials_above: Final[int] = ranks.highest & beating[home][index]
        self.worth: Final[i64] = worth
        self.worth_class: Final[i64] = _class_of(worth, total)


@final
class CardTables:
    """They serve every hand that has the trick rules and the ranking of ``phase``.

    ``beating[led][index]`` is the mask of the cards that beat one.
    """

    def __init__(self, phase: TrickPlay) -> None:
        ranks, pack = phase.kernel.ranks, mask_of(phase.table.rules.pack)
        beating = [_beating(strengths) for strengths in ranks.strengths]
        worths = _card_worths(phase)
        # A bonus among penalty cards has no part in taking them all.
        total = sum([max(worths[card.index], 0) for card in cards_in(pack, ranks.pack)])
        cards = [
            CardData(index, ranks, beating, distinct(pack), worth, total)
            for index, worth in enumerate(worths)
        ]
        self.pack: Final = pack
        self.by_index: Final = cards
        self.beating: Final = beating
        self.trumps: Final[int] = ranks.trumps
        self.special: Final[int] = ranks.highest
        self.heavy: Final[int] = sum([card.bit for card in cards if card.worth_class == HEAVY])
        self.counting: Final[int] = sum([card.bit for card in cards if card.worth > 0])
        self.lowest: Final[int] = sum([card.bit for card in cards if not card.lower]) & pack
        self.total_worth: Final = total

    def best_of(self, cards: int) -> CardData:
        """One of some cards that none of the others beats in its suit."""
        while True:
            card = self.by_index[cards.bit_length() - 1]
            cards &= card.higher
            if not cards:
                return card


def _beating(strengths: list[int]) -> list[int]:
    stronger = {
        least: sum([1 << index for index, each in enumerate(strengths) if each > least])
        for least in set(strengths)
    }
    return [stronger[strength] for strength in strengths]


def _class_of(worth: int, total: int) -> int:
    if worth <= 0:
        return BONUS if worth else BLANK
    return HEAVY if 5 * worth >= total else LARGE if 20 * worth >= total else SMALL


def _card_worths(phase: TrickPlay) -> list[int]:
    """What each card counts. A game that values only whole tricks is asked about made-up ones."""
    kernel = phase.kernel
    if kernel.hooks.card_worth or not kernel.hooks.worth:
        return kernel.card_worths()
    table = any_end(phase)
    last = len(table.finished_tricks)
    worths = {
        card: kernel.rules.worth(table, last, (card,) * len(phase.seats))
        for card in table.rules.pack
    }
    poorest = min(worths.values())
    return [worths.get(card, poorest) - poorest for card in kernel.pack.cards]
