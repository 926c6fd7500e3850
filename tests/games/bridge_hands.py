"""Words in which the tests of Bridge are written."""

from tests.games.hands import then
from trickengine import CardSet
from trickengine.cards import pack
from trickengine.engine import Deal
from trickengine.games.bridge import Bridge

NORTH, EAST, SOUTH, WEST = range(4)
BOARD = "AKQ2.AK2.432.432 JT9.QJT.AKQ5.765 8765.43.876.AKQ8 43.98765.JT9.JT9"


def hand(text):
    """Cards from ``spades.hearts.diamonds.clubs``."""
    suits = zip("SHDC", text.split("."), strict=True)
    return CardSet([rank + suit for suit, ranks in suits for rank in ranks])


def calls(text):
    """The actions of an auction such as ``1S X XX P``."""
    words = {"P": "pass", "X": "double", "XX": "redouble"}
    return [words.get(word, f"bid {word}") for word in text.split()]


def word(call):
    """A call as it is written in an auction."""
    return {"pass": "P", "double": "X", "redouble": "XX"}.get(call.verb) or str(call).split()[1]


def board(auction="", cards=BOARD, *, dealer=NORTH, **options):
    """A board after these calls. The cards are North's, East's, South's and West's."""
    deal = Deal(tuple(map(hand, cards.split())))
    return then(Bridge(**options).new_game(seed=0, dealer=dealer), deal, *calls(auction))


def holding(cards, auction=""):
    """The view of the seat that is to call after an auction, with these cards."""
    rest = list(pack() - hand(cards))
    hands = [CardSet(rest[start::3]) for start in range(3)]
    hands.insert(len(auction.split()) % 4, hand(cards))
    state = then(Bridge().new_game(seed=0, dealer=NORTH), Deal(tuple(hands)), *calls(auction))
    return state.view(state.turn)
