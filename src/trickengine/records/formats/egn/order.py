"""The order of the undealt cards, for which EGN has no key.

The order in which a hand lists its cards means nothing, to EGN or to us. So when all four hands are
given, it stands for the order of the undealt cards, and a game of our own comes back with the very
same deals. In a file from elsewhere it picks one order, which is as good as any other.
"""

from collections.abc import Iterable, Sequence

from trickengine.cards import Card


def shuffled_like(
    piles: Iterable[Iterable[Card]], model: Iterable[Sequence[Card]]
) -> list[list[Card]]:
    """The piles, in the order that has the same number as that of the model's piles.

    >>> from trickengine.cards import CardSet
    >>> undealt = [Card("AS"), Card("9C"), Card("TH")]
    >>> hands = shuffled_like([CardSet("9D TD"), CardSet("JD QD KD")], [undealt])
    >>> shuffled_like([CardSet(undealt)], hands) == [undealt]
    True
    """
    number, weight = 0, 1
    for pile in model:
        for position, card in enumerate(pile):
            number += weight * sorted(pile[position:]).index(card)
            weight *= len(pile) - position
    shuffled: list[list[Card]] = []
    for left in map(sorted, piles):
        shuffled.append([])
        while left:
            number, position = divmod(number, len(left))
            shuffled[-1].append(left.pop(position))
    return shuffled
