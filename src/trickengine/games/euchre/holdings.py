"""What the house rules ask of a hand: low cards, a poor hand, and a natural trump."""

from typing import Final

from trickengine import Suit
from trickengine.cards import pack
from trickengine.engine import Statement
from trickengine.games.euchre.bowers import suit_offered
from trickengine.games.euchre.facts import EuchreTable

LOW_CARDS: Final = pack().of_rank(7, 8, 9, 10)
_ACES: Final = pack().of_rank("A")
_FACES: Final = pack(7, joker=True) - LOW_CARDS - _ACES

POOR_HANDS: Final = {
    "nines_and_tens": (Statement.none_of(_FACES, _ACES), "nothing above a ten"),
    "ace_no_face": (
        Statement.any_of(_ACES) & Statement.none_of(_FACES),
        "an ace, and otherwise nothing above a ten",
    ),
}
"""For each value of ``poor_hand``, the hands that may be thrown in, and the same in words."""


def natural_trump(table: EuchreTable, seat: int, trump: Suit) -> Statement:
    """A maker holds a card of the printed suit. A stuck dealer with no suit to call is excused."""
    cards, facts = table.rules.pack, table.facts
    holds_one = Statement.any_of(cards.of_suit(trump))
    if table.rules.stick_the_dealer and facts.turned_down and seat == table.dealer:
        on_offer = [cards.of_suit(suit) for suit in Suit if suit != suit_offered(facts.up_card)]
        return holds_one | Statement.none_of(*on_offer)
    return holds_one
