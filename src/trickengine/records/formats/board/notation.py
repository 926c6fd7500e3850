"""Seats, cards, calls and contracts, as records of Bridge spell them."""

import re
from collections.abc import Sequence
from typing import Final

from trickengine.cards import Card, CardSet, Rank, Suit, pack
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.suits import tidy
from trickengine.engine import Play
from trickengine.engine.errors import RecordError, quote
from trickengine.games.bridge.actions import Call, short
from trickengine.games.bridge.bidding import BIDS, OTHER_CALLS
from trickengine.primitives.card_actions import PLAYS

SEATS: Final = ("North", "East", "South", "West")
SUITS_FROM_SPADES: Final = tuple(reversed(Suit))
PASSED_OUT: Final = "Pass"

# These are the very actions that the game lists, which ``apply`` finds at once.
_PASS, _DOUBLE, _REDOUBLE = OTHER_CALLS
_PLAYS: Final = {
    f"{play.card.suit}{play.card.rank}": play
    for play in PLAYS.of(mask_of(pack()))
    if isinstance(play, Play)
}
_PLAYS.update({f"{suit}10": _PLAYS[f"{suit}T"] for suit in Suit})
_BITS: Final = [{str(rank): Card(rank, suit).bit for rank in Rank} for suit in SUITS_FROM_SPADES]
_CALLS: Final[dict[str, Call]] = {
    **dict.fromkeys(["P", "PASS"], _PASS),
    **dict.fromkeys(["X", "D", "DBL", "DOUBLE"], _DOUBLE),
    **dict.fromkeys(["XX", "R", "RDBL", "REDOUBLE"], _REDOUBLE),
    **{short(bid): bid for bid in BIDS},
    **{short(bid).removesuffix("T"): bid for bid in BIDS},
}
_CONTRACT: Final = re.compile(r"([1-7])(NT?|[CDHS])(X{0,2}|R)")
_TRICKS: Final = re.compile(r"0?[0-9]|1[0-3]")
_BOARD_NUMBER: Final = re.compile(r"0*[1-9][0-9]{0,8}")
_SEATS: Final = {name: seat for seat, full in enumerate(SEATS) for name in (full[0], full.upper())}


def read_seat(text: str, line: int) -> int:
    """A seat, from its letter or its name."""
    seat = _SEATS.get(text.strip().upper())
    if seat is None:
        raise RecordError(f"{quote(text)} is not a seat: write N, E, S or W.", line=line)
    return seat


def read_card(text: str, line: int) -> Play:
    """The play of a card that is written with its suit first."""
    play = _PLAYS.get(text) or _PLAYS.get(tidy(text))
    if play is None:
        sentence = f"{quote(text)} is not a card, which has its suit first, as in HT."
        raise RecordError(sentence, line=line)
    return play


def read_call(text: str, line: int) -> Call:
    """A bid, a pass, a double or a redouble."""
    call = _CALLS.get(text.upper()) or _CALLS.get(tidy(text))
    if call is None:
        raise RecordError(f"{quote(text)} is not a call.", line=line)
    return call


def read_hand(holdings: Sequence[str], line: int) -> CardSet:
    """A hand, from its ranks in spades, hearts, diamonds and clubs."""
    hand = 0
    for bits, ranks in zip(_BITS, holdings, strict=True):
        for rank in ranks.upper().replace("10", "T").strip("-"):
            bit = bits.get(rank)
            if bit is None:
                raise RecordError(f"The deal has {quote(rank)} for a rank.", line=line)
            if hand & bit:
                raise _dealt_twice(from_mask(bit), line)
            hand |= bit
    return from_mask(hand)


def whole_deal(hands: Sequence[CardSet], line: int) -> tuple[CardSet, ...]:
    """Four hands, of which one may have been left out and gets the rest of the pack."""
    if sum(not hand for hand in hands) > 1:
        raise RecordError("A deal must give at least three of its four hands.", line=line)
    if all(hands):
        return tuple(hands)
    rest = pack()
    for hand in hands:
        if hand - rest:
            raise _dealt_twice(hand - rest, line)
        rest -= hand
    return tuple(hand or rest for hand in hands)


def _dealt_twice(cards: CardSet, line: int) -> RecordError:
    return RecordError(f"{min(cards)} is dealt twice.", code="invalid_deal", line=line)


def read_contract(text: str, line: int) -> str:
    """A contract in the spelling of ``BridgeFacts.contract``, or ``PASSED_OUT``."""
    spelled = "".join(tidy(text).split())
    if spelled in ("P", "PASS", "AP"):
        return PASSED_OUT
    match = _CONTRACT.fullmatch(spelled)
    if match is None:
        raise RecordError(f"{quote(text)} is not a contract, such as 3NT or 4SX.", line=line)
    level, strain, doubles = match.groups()
    return level + ("NT" if strain == "N" else strain) + doubles.replace("R", "XX")


def read_tricks(text: str, line: int) -> int:
    """A side's tricks."""
    if not _TRICKS.fullmatch(text.strip()):
        raise RecordError(f"{quote(text)} is not a number of tricks from 0 to 13.", line=line)
    return int(text)


def board_number(text: str) -> int | None:
    """The number of a board, if it has a plain one."""
    return int(text) if _BOARD_NUMBER.fullmatch(text[:20]) else None
