"""Keeping to what was stated of the hands: which card to move when a deal makes it false."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import size_of
from trickengine.engine import Statement


class StatedHand(NamedTuple):
    """A statement about the cards in some ``places``, less those that had been ``played``."""

    statement: Statement
    places: tuple[int, ...]
    played: int


class Repair(NamedTuple):
    """About how many ``moves`` of cards would make a statement true, and the bit of the first."""

    moves: int
    card: int = 0


def repair_of(
    hand: StatedHand, masks: Sequence[int], cards: Sequence[int], copies: Callable[[int], int]
) -> Repair | None:
    """How to mend the deal of these ``cards``; ``None`` if the ``masks`` plainly leave no way."""
    held = here = elsewhere = 0
    for place, mask in enumerate(masks):
        if place in hand.places:
            held |= cards[place] & ~hand.played
            here |= mask
        else:
            elsewhere |= mask
    return _repair(hand.statement, held, here & elsewhere & ~hand.played, copies)


def _repair(
    statement: Statement, held: int, movable: int, copies: Callable[[int], int]
) -> Repair | None:
    if statement.parts:
        each = [_repair(part, held, movable, copies) for part in statement.parts]
        easiest = sorted(filter(None, each))[: max(statement.at_least, 0)]
        if len(easiest) < statement.at_least:
            return None
        first = next((repair.card for repair in easiest if repair.moves), 0)
        return Repair(sum(repair.moves for repair in easiest), first)
    named = copies(mask_of(statement.cards))
    count = size_of(named & held)
    if count < statement.at_least:
        moves, options = statement.at_least - count, named & movable & ~held
    elif statement.at_most is not None and count > statement.at_most:
        moves, options = count - statement.at_most, named & movable & held
    else:
        return Repair(0)
    return Repair(moves, options & -options) if size_of(options) >= moves else None
