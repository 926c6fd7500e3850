"""What a hand of Spades is worth in the bidding."""

from trickengine import CardSet, Suit

SIDE_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
ACE, KING, QUEEN = 14, 13, 12
# The chance that a side suit's ace, king and queen each win a trick, by the length of the suit.
HONOUR_TRICKS = {
    ACE: (0, 1, 1, 1, 0.95, 0.9, 0.8, 0.6),
    KING: (0, 0.2, 0.7, 0.7, 0.65, 0.5, 0.3, 0.1),
    QUEEN: (0, 0, 0.15, 0.35, 0.25, 0.1, 0, 0),
}
# The tricks to be had by trumping a side suit, by its length.
RUFFS = (1.5, 0.9, 0.35)
# A nil is safe in a suit whose lowest three cards are no higher than these.
SAFE_SIDE_SUIT = (6, 9, 12)
SAFE_SPADES = (8, 9, 10)


def ranks(hand: CardSet, suit: Suit) -> list[int]:
    """The ranks held in a suit, from the lowest."""
    return [int(card.rank or 0) for card in hand.of_suit(suit)]


def likely_tricks(hand: CardSet) -> float:
    """Side honours, guarded high spades, and the other spades by their length or by trumping."""
    honours = ruffs = 0.0
    for suit in SIDE_SUITS:
        held = ranks(hand, suit)
        honours += sum(HONOUR_TRICKS[rank][min(len(held), 7)] for rank in held if rank >= QUEEN)
        ruffs += RUFFS[len(held)] if len(held) < len(RUFFS) else 0
    spades = ranks(hand, Suit.SPADES)
    high = sum(rank >= QUEEN and len(spades) > ACE - rank for rank in spades)
    long = max(len(spades) - 3.2, 0)
    return honours + high + min(ruffs + long, len(spades) - high)


def is_fit_for_nil(hand: CardSet) -> bool:
    """At most three spades, all low, and low cards to duck with in every other suit."""
    spades = ranks(hand, Suit.SPADES)
    return (
        len(spades) <= len(SAFE_SPADES)
        and can_duck(spades, SAFE_SPADES)
        and all(can_duck(ranks(hand, suit), SAFE_SIDE_SUIT) for suit in SIDE_SUITS)
    )


def can_duck(held: list[int], limits: tuple[int, ...]) -> bool:
    """Whether the lowest cards of a suit are low enough for its first rounds."""
    return all(rank <= limit for rank, limit in zip(held, limits, strict=False))
