"""How EGN spells cards and calls."""

from collections.abc import Sequence

from trickengine.cards import JOKER, Card, CardSet, Rank, Suit
from trickengine.cards.suits import tidy
from trickengine.engine import Action, Pass
from trickengine.engine.errors import RecordError, quote
from trickengine.games.euchre import Call, Order
from trickengine.games.euchre.bowers import suit_offered
from trickengine.records.formats.transcript.model import UNKNOWN

UNKNOWN_CARD = "Xx"

_RANKS = {str(rank): UNKNOWN.of_rank(rank) for rank in Rank}
_RANKS |= {"10": _RANKS["T"], "N": _RANKS["9"], "X": UNKNOWN}
_SUITS = {str(suit): UNKNOWN.of_suit(suit) for suit in Suit} | {"X": UNKNOWN}
_RELATIVE_SUITS = {"T": "trump", "N": "next", "G": "green"}
_CALLS: dict[str, Action] = {
    **dict.fromkeys(("PASS", "P"), Pass()),
    **dict.fromkeys(("ORDER", "O"), Order()),
    **{str(suit): Call(suit) for suit in Suit},
    "N": Call(None),
}


def read_possible(text: str, trump: Suit | None) -> CardSet:
    """Every card that this text may stand for."""
    word = tidy(text)
    if word == "B":
        return CardSet(JOKER)
    if word in ("R", "L"):
        if trump is None:
            raise RecordError(f"{quote(text)} is a bower, but no trump suit says which card it is.")
        return CardSet(Card(Rank.JACK, trump if word == "R" else trump.same_colour))
    rank, suit = word[:-1], word[-1:]
    if rank in _RANKS and suit in _RELATIVE_SUITS:
        raise RecordError(
            f"{quote(text)} has a suit relative to trump ({_RELATIVE_SUITS[suit]}), "
            "which is not read: write c, d, h or s."
        )
    if rank not in _RANKS or suit not in _SUITS:
        raise RecordError(
            f"{quote(text)} is not a card: write a rank and a suit, such as 9c or Jd."
        )
    return _RANKS[rank] & _SUITS[suit]


def read_card(text: str, trump: Suit | None, place: str) -> Card:
    """A card in a place where it must be known."""
    card, *others = read_possible(text, trump)
    if others:
        raise RecordError(f"{quote(text)} is an unknown card, but {place} must be known.")
    return card


def read_call(text: str) -> Action:
    """A call, as if not alone."""
    word = tidy(text)
    if word == "X":
        raise RecordError(f"{quote(text)} is an unknown call, but every call must be known.")
    call = _CALLS.get(word)
    if call is None:
        raise RecordError(f"{quote(text)} is not a call: write Pass, Order, c, d, h, s or n.")
    return call


def trump_after(calls: Sequence[Action], up_card: Card) -> Suit | None:
    """The suit that these calls make trump."""
    for call in calls:
        if not isinstance(call, Pass):
            return call.suit if isinstance(call, Call) else suit_offered(up_card)
    return None


def write_card(card: Card) -> str:
    """A card, as in ``Jd``."""
    return "B" if card == JOKER else str(card).capitalize()


def write_call(call: Action) -> str:
    """A call. Whether it was alone is written apart."""
    if isinstance(call, Call):
        return "n" if call.suit is None else str(call.suit).lower()
    return call.verb.capitalize()
