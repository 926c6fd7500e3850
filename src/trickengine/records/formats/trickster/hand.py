"""A Trickster record as a whole."""

import attrs

from trickengine.cards import JOKER, Card, CardSet
from trickengine.cards.suits import tidy
from trickengine.engine import Action, Pass
from trickengine.engine.errors import RecordError
from trickengine.engine.match.start import recorded_seed
from trickengine.games.euchre import Call, Euchre, Order
from trickengine.games.euchre.bowers import partner_of, suit_offered
from trickengine.records.formats.transcript.model import (
    HAND_SIZE,
    SEATS,
    UNDER_SIZE,
    Cards,
    Course,
    Transcript,
)
from trickengine.records.formats.transcript.script import next_hand
from trickengine.records.formats.trickster.hand_actions import (
    Exchange,
    read_auction,
    read_contract,
    read_exchanges,
    read_play,
    with_exchanges,
    with_order,
)
from trickengine.records.formats.trickster.options import read_rules
from trickengine.records.formats.trickster.tags import SEAT_LETTERS, Tag, Tags
from trickengine.records.record import Record
from trickengine.records.replaying.replayer import Replayer

_NAMES = ("North", "East", "South", "West")
_SUITS = "SHDC"
# Trickster's and PBN's tags that only describe. Any other might change what the play means.
_DESCRIPTIVE = (
    *("gamescores", "localdatetime", "utcdate", "utctime", "date", "time", "site", "round"),
    *("board", "table", "annotator", "description", "generator", "result", "score"),
)
_JOKERS = ("H", "L", "JH", "JL")
_UNKNOWN_HAND = "-"


def read_trickster(text: str, lenient: bool) -> Record:
    """The one hand of a record, from a score of zero. Descriptive tags become metadata."""
    tags = Tags(text)
    rules = read_rules(tags)
    names, title = [tags.one(name) for name in _NAMES], tags.one("Event")
    transcript = _transcript(tags, rules, tags.one("Play"))
    for name, (tag, *_) in tags.unread.items():
        if name not in _DESCRIPTIVE:
            raise tag.refusal("no known record has this tag")
    replayer = Replayer(rules.new_game(recorded_seed(), transcript.dealer), lenient=lenient)
    try:
        replayer.play_with_hidden_cards(*next_hand(replayer, transcript), is_last=True)
    except RecordError as error:
        error.deal = 1
        raise
    return replayer.record(
        [t.text if t else n for t, n in zip(names, _NAMES, strict=True)] * any(names),
        title.text if title else "",
        {tag.name: tag.text for tag, *_ in tags.unread.values()},
    )


def _transcript(tags: Tags, rules: Euchre, play: Tag | None) -> Transcript:
    deal = tags.one("Deal")
    if deal is None:
        raise RecordError("The record has no Deal tag, so the cards are not known.")
    first, hands = _read_deal(deal)
    auction, passed = tags.one("Auction"), tags.each("CardsPassed")
    dealer = _read_dealer(tags.one("Dealer"), auction, first)
    added = read_exchanges(tags.each("CardsAdded"))
    removed = read_exchanges(tags.each("CardsRemoved"))
    up_card, *undealt = _read_undealt(tags.one("Undealt"), added)
    goes_on = bool(play or passed or added or removed)
    calls = with_order(_read_calls(tags, auction, dealer, up_card, goes_on), up_card)
    is_ordered = any(isinstance(call, Order) for call in calls)
    for exchange in (added.get(1), removed.get(1)):
        if exchange and not (is_ordered and exchange.seat == dealer):
            raise exchange.tag.refusal("only a dealer who is ordered up exchanges one card")
    course = with_exchanges(Course(calls), added, removed, passed)
    if play:
        is_alone = any(isinstance(call, Order | Call) and call.alone for call in calls)
        sitting_out = partner_of((dealer + len(calls)) % SEATS) if is_alone else None
        tricks = read_play(play, sitting_out, is_alone and rules.defend_alone)
        rows = tuple(row.line for row in play.rows)
        course = attrs.evolve(course, tricks=tuple(tricks), rows=rows)
    return Transcript(dealer, up_card, hands, tuple(map(CardSet, undealt)), course)


def _read_deal(deal: Tag) -> tuple[int, tuple[Cards, ...]]:
    """The seat that the deal starts with, and the hands from seat 0. An unknown one is empty."""
    seat, _, text = deal.text.partition(":")
    first, words = deal.seat(seat), text.split()
    if len(words) != SEATS:
        raise deal.refusal(f"a deal has four hands, not {len(words)}")
    texts = [words[(each - first) % SEATS] for each in range(SEATS)]
    hands = [[] if each == _UNKNOWN_HAND else _read_hand(deal, each) for each in texts]
    for letter, each, hand in zip(SEAT_LETTERS, texts, hands, strict=True):
        if each != _UNKNOWN_HAND and len(hand) != HAND_SIZE:
            sentence = f"Each seat gets {HAND_SIZE} cards, but {letter} has {len(hand)}."
            raise RecordError(sentence, code="invalid_deal", line=deal.line)
    return first, tuple(tuple(map(CardSet, hand)) for hand in hands)


def _read_hand(deal: Tag, text: str) -> list[Card]:
    groups = tidy(text).replace("10", "T").split(".")
    jokers = [group for group in groups[len(_SUITS) :] if group]
    if len(groups) not in (len(_SUITS), len(_SUITS) + 1) or not set(jokers) <= set(_JOKERS):
        raise deal.refusal("a hand is spades.hearts.diamonds.clubs, and then at most one joker")
    by_suit = zip(_SUITS, groups, strict=False)
    cards = deal.cards("".join(suit + rank for suit, ranks in by_suit for rank in ranks))
    return cards + [JOKER] * len(jokers)


def _read_dealer(dealer: Tag | None, auction: Tag | None, first: int) -> int:
    before_bidder = (auction.seat(auction.text) - 1) % SEATS if auction else None
    if dealer is None:
        return first if before_bidder is None else before_bidder
    seat = dealer.seat(dealer.text)
    if auction and seat != before_bidder:
        raise auction.refusal("the first bidder is not left of the dealer")
    return seat


def _read_undealt(tag: Tag | None, added: dict[int, Exchange]) -> list[Card]:
    """The undealt cards from the up-card on, which the cards that were taken must agree with."""
    cards = tag.cards(tag.text) if tag else []
    if not cards:
        if 1 not in added:
            raise RecordError("The record has no Undealt tag, so the up-card is not known.")
        return [card for size in sorted(added) for card in added[size].cards]
    for size, taken in ((1, cards[:1]), (UNDER_SIZE, cards[1 : 1 + UNDER_SIZE])):
        if size in added and sorted(added[size].cards) != sorted(taken):
            raise added[size].tag.refusal("that is not what the Undealt tag has there")
    return cards


def _read_calls(
    tags: Tags, auction: Tag | None, dealer: int, up_card: Card, goes_on: bool
) -> list[Action]:
    """The auction, which the declarer and the contract must agree with, or else stand in for."""
    declarer, contract = tags.one("Declarer"), tags.one("Contract")
    calls = read_auction(auction) if auction else []
    if auction is None and declarer and contract and goes_on:
        call = read_contract(contract, contract.text)
        passes = (declarer.seat(declarer.text) - dealer - 1) % SEATS
        calls = [*[Pass()] * (passes + SEATS * (call.suit is not suit_offered(up_card))), call]
    if calls and isinstance(calls[-1], Call):
        if declarer and declarer.seat(declarer.text) != (dealer + len(calls)) % SEATS:
            raise declarer.refusal("in the auction, another seat makes trump")
        if contract and read_contract(contract, contract.text) != calls[-1]:
            raise contract.refusal("the auction ends in another contract")
    return calls
