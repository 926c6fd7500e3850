"""The auction, the exchanges and the play of a Trickster record."""

import re
from collections.abc import Iterator

import attrs

from trickengine.cards import Card, CardSet, Suit
from trickengine.cards.suits import tidy
from trickengine.engine import Action, Pass
from trickengine.engine.errors import RecordError, quote
from trickengine.games.euchre import Call, Order
from trickengine.games.euchre.bowers import partner_of, suit_offered
from trickengine.records.formats.transcript.model import SEATS, UNDER_SIZE, Course, GoingUnder
from trickengine.records.formats.trickster.tags import Entry, Tag

_CONTRACT = re.compile(r"(NT|[CDHS])\s*(ALONE)?")
_GAP_BEFORE_ALONE = re.compile(r"(?<=\S)\s(?=ALONE)")
_NONE = "-"


@attrs.frozen
class Exchange:
    """A tag that moves cards to or from a seat."""

    tag: Tag
    seat: int
    cards: list[Card]


def read_exchanges(tags: list[Tag]) -> dict[int, Exchange]:
    """The ``CardsAdded`` or the ``CardsRemoved`` of a hand, by their number of cards."""
    exchanges: dict[int, Exchange] = {}
    for tag in tags:
        seat, _, text = tag.text.partition(":")
        exchange = Exchange(tag, tag.seat(seat), tag.cards(text))
        if len(exchange.cards) not in {1, UNDER_SIZE} - exchanges.keys():
            raise tag.refusal("a hand has at most one pick-up of one card, and one swap of three")
        exchanges[len(exchange.cards)] = exchange
    return exchanges


def read_contract(entry: Entry, text: str) -> Call:
    """A suit or no trump, perhaps alone."""
    match = _CONTRACT.fullmatch(tidy(text))
    if match is None:
        raise entry.refusal(f"{quote(text)} is not Pass, a suit or NT")
    return Call(None if match[1] == "NT" else Suit(match[1]), alone=bool(match[2]))


def read_auction(auction: Tag) -> list[Action]:
    """The passes, and the contract if one follows them."""
    calls: list[Action] = []
    is_over = False
    for row in auction.rows:
        for word in _GAP_BEFORE_ALONE.sub("", " ".join(tidy(row.text).split())).split():
            if word != _NONE:
                if is_over:
                    raise row.refusal("no known record has a call after the auction has ended")
                calls.append(Pass() if word == "PASS" else read_contract(row, word))
            is_over = word != "PASS"
    return calls


def with_order(calls: list[Action], up_card: Card) -> tuple[Action, ...]:
    """The calls, in which the up-card's suit in round one is an order."""
    *passes, last = calls or [Pass()]
    if isinstance(last, Call) and len(passes) < SEATS and last.suit is suit_offered(up_card):
        return (*passes, Order(last.alone))
    return tuple(calls)


def with_exchanges(
    course: Course, added: dict[int, Exchange], removed: dict[int, Exchange], passed: list[Tag]
) -> Course:
    """The course, with going under, the discard and partner's best."""
    under = None
    if UNDER_SIZE in removed:
        swap = removed[UNDER_SIZE]
        if added.get(UNDER_SIZE, swap).seat != swap.seat:
            raise swap.tag.refusal("another seat took the three undealt cards")
        under = GoingUnder(swap.seat, tuple(CardSet(card) for card in swap.cards))
    elif UNDER_SIZE in added:
        under = GoingUnder(added[UNDER_SIZE].seat)
    discard = CardSet(removed[1].cards) if 1 in removed else None
    gives: dict[int, CardSet] = {}
    for tag in passed:
        giver, taker, text = [*tag.text.split(":", 2), "", ""][:3]
        seat, cards = tag.seat(giver), tag.cards(text)
        if tag.seat(taker) != partner_of(seat) or len(cards) != 1 or seat in gives:
            raise tag.refusal("in partner's best, two partners pass each other one card")
        gives[seat] = CardSet(cards)
    return attrs.evolve(course, under=under, discard=discard, gives=gives)


def read_play(play: Tag, sitting_out: int | None, may_defend_alone: bool) -> list[dict[int, Card]]:
    """The tricks by seat. The columns are fixed seats, clockwise from the opening leader."""
    leader = play.seat(play.text)
    tricks = [dict(_read_trick(row, leader)) for row in play.rows]
    while tricks and not tricks[-1]:
        tricks.pop()
    for number, (row, trick) in enumerate(zip(play.rows, tricks, strict=False), 1):
        if sitting_out in trick:
            sentence = "This seat sits out, as its partner goes alone."
            raise RecordError(
                sentence, code="not_your_turn", line=row.line, trick=number, seat=sitting_out
            )
        if may_defend_alone and len(trick) == 2 and number < len(tricks):
            raise row.refusal("no known record shows how a lone defender is written")
    return tricks


def _read_trick(row: Entry, leader: int) -> Iterator[tuple[int, Card]]:
    words = row.text.split()
    if len(words) > SEATS:
        raise row.refusal("a trick has four columns")
    for column, word in enumerate(words):
        if word != _NONE:
            cards = row.cards(word)
            if len(cards) != 1:
                raise row.refusal(f"{quote(word)} is not one card")
            yield (leader + column) % SEATS, cards[0]
