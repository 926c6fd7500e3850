"""Seats, cards, calls and contracts, as records of Bridge spell them."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Final

from trickengine.cards import Card, CardSet, Rank, Suit, pack
from trickengine.cards.card import STANDARD
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.suits import tidy
from trickengine.engine import Play
from trickengine.engine.errors import RecordError, quote
from trickengine.games.bridge.actions import Call, short
from trickengine.games.bridge.bidding import BIDS, OTHER_CALLS
from trickengine.primitives.card_actions import actions_of
from trickengine.records.replaying.moves import WrittenMove

SEATS: Final = ("North", "East", "South", "West")
SUITS_FROM_SPADES: Final = tuple(reversed(Suit))
PASSED_OUT: Final = "Pass"

Hands = tuple[CardSet, ...]
NO_HANDS: Final[Hands] = (CardSet(),) * 4

# These are the very actions that the game lists, which ``apply`` finds at once.
_PASS, _DOUBLE, _REDOUBLE = OTHER_CALLS
_PLAYS: Final = {
    f"{play.card.suit}{play.card.rank}": play
    for play in actions_of(STANDARD).plays.of(mask_of(pack()))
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
_HOLDING: Final = re.compile(r"([SHDC]):?([^SHDC]*)")
_MARGIN: Final = re.compile(r"=|[-+][0-9]{1,2}")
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


def card_of(move: WrittenMove) -> Card:
    """The card of a move in the play."""
    assert isinstance(move.action, Play)
    return move.action.card


def read_call(text: str, line: int) -> Call:
    """A bid, a pass, a double or a redouble."""
    call = _CALLS.get(text.upper()) or _CALLS.get(tidy(text))
    if call is None:
        raise RecordError(f"{quote(text)} is not a call.", line=line)
    return call


def read_deal(texts: Sequence[str], line: int) -> Hands:
    """The hands of these four texts. A single one that is left out gets the rest of the pack."""
    faults: list[RecordError] = []
    deals: set[Hands] = set()
    for choice in product(*[_holdings(text, line) for text in texts]):
        try:
            deals.add(_deal(choice, line))
        except RecordError as error:
            faults.append(error)
    if len(deals) > 1:
        raise RecordError(
            "A hand lacks a dot or has one too many, so a void is unclear.", line=line
        )
    if not deals:
        raise faults[0]
    return deals.pop()


def _holdings(text: str, line: int) -> list[list[str]]:
    """Each way to take a hand as its ranks in spades, hearts, diamonds and clubs."""
    text = tidy(text).replace("10", "T")
    lettered, groups = text.lstrip("."), text.split(".")
    if not text.strip("-."):
        return [[""] * 4]
    if lettered[0] in "SHDC":
        found = _HOLDING.findall(lettered.replace(".", ""))
        return [["".join([ranks for each, ranks in found if each == suit]) for suit in "SHDC"]]
    if len(groups) == 4:
        return [groups]
    if len(groups) == 3:
        return [[*groups[:place], "", *groups[place:]] for place in range(4)]
    if len(groups) == 5 and "" in groups:
        return [groups[:place] + groups[place + 1 :] for place in range(5) if not groups[place]]
    sentence = f"{quote(text)} is not a hand, such as AK3.QJ2.T987.654 or SAK3HQJ2DT987C654."
    raise RecordError(sentence, line=line)


def _deal(holdings: Sequence[list[str]], line: int) -> Hands:
    hands, dealt = [], 0
    for suits in holdings:
        before = dealt
        for bits, ranks in zip(_BITS, suits, strict=True):
            for rank in ranks.strip("-"):
                bit = bits.get(rank)
                if bit is None:
                    raise RecordError(f"The deal has {quote(rank)} for a rank.", line=line)
                if dealt & bit:
                    raise _invalid(f"{min(from_mask(bit, STANDARD))} is dealt twice.", line)
                dealt |= bit
        hands.append(from_mask(dealt ^ before, STANDARD))
    sizes = [len(hand) for hand in hands]
    if 0 < max(sizes) < 13 and len(set(sizes) - {0}) == 1:
        raise _invalid(f"This is an end position of {max(sizes)} tricks, which is not read.", line)
    for name, size in zip(SEATS, sizes, strict=True):
        if size not in (0, 13):
            raise _invalid(f"Each seat gets 13 cards, but {name} has {size}.", line)
    if sizes.count(0) == 1:
        hands[sizes.index(0)] = pack() - from_mask(dealt, STANDARD)
    return tuple(hands)


def _invalid(sentence: str, line: int) -> RecordError:
    return RecordError(sentence, code="invalid_deal", line=line)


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


def tricks_by_margin(contract: str, text: str) -> int | None:
    """The declarer's tricks, if a text such as ``=`` or ``-2`` gives a possible number of them."""
    if contract == PASSED_OUT or not _MARGIN.fullmatch(text):
        return None
    tricks = 6 + int(contract[0]) + (0 if text == "=" else int(text))
    return tricks if 0 <= tricks <= 13 else None


def board_number(text: str) -> int | None:
    """The number of a board, if it has a plain one."""
    return int(text) if _BOARD_NUMBER.fullmatch(text[:20]) else None
