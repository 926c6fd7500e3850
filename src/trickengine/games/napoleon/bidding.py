"""From the deal to the first lead: the auction, the call for a partner, and the blind."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from trickengine import Card, IllegalActionError, Suit
from trickengine.cards import pack
from trickengine.engine import Action, HandOver, Phase, Refusal
from trickengine.games.napoleon.actions import Bid, Partner
from trickengine.games.napoleon.events import AuctionWon
from trickengine.games.napoleon.facts import NapoleonFacts, NapoleonPhase, NapoleonTable
from trickengine.games.napoleon.play import start_play
from trickengine.games.napoleon.sides import (
    choose_sides,
    face_up_discards,
    reveal_sides,
    scoring,
)
from trickengine.primitives import Auction, Discarding, left_of

if TYPE_CHECKING:
    from trickengine.games.napoleon.rules import Napoleon

# Suits rise from clubs to spades, as they do in Suit.
ALL_BIDS: Final = Bid.ladder(range(10, 21), Suit)
# The joker comes last, so a pack without it has all the calls but that one.
PARTNER_CALLS: Final = tuple([Partner(card) for card in pack(joker=True)])


def open_hand(table: NapoleonTable) -> NapoleonPhase:
    """The dealer's left bids first."""
    return Bidding(table, left_of(table, table.dealer), ALL_BIDS, not table.rules.bid_after_pass)


class Bidding(Auction["Napoleon", NapoleonFacts, Bid]):
    """The highest bidder is Napoleon, and the suit of that bid is trump."""

    def forbids(self, action: Action) -> Refusal | None:
        lowest = self.table.rules.min_bid
        if not isinstance(action, Bid) or lowest <= action.number <= 20:
            return None
        code = "bid_too_low" if action.number < lowest else "bid_too_high"
        sentence = "A bid is for {lowest} to {highest} scoring cards."
        return Refusal(code, sentence, lowest=lowest, highest=20)

    def bid_made(self, table: NapoleonTable, seat: int, bid: Bid) -> NapoleonTable:
        return table.with_facts(NapoleonFacts(bid, seat))

    def won(self, table: NapoleonTable, seat: int, bid: Bid) -> NapoleonPhase:
        facts = NapoleonFacts(bid, seat, seat)
        table = table.with_trump(bid.suit, facts, AuctionWon(seat, bid))
        return Calling(table, seat, PARTNER_CALLS[: len(table.rules.pack)])

    def passed_out(self, table: NapoleonTable) -> NapoleonPhase:
        return HandOver(table, None, same_dealer=table.rules.redeal == "same_dealer")


class Calling(Phase["Napoleon", NapoleonFacts, Partner]):
    """Napoleon names any card of the pack, and only then takes the blind."""

    name: ClassVar[str] = "calling"

    def after(self, action: Partner) -> NapoleonPhase:
        table = choose_sides(self.table, self.turn, action.card)
        blind, face_up = len(table.undealt), scoring(table, table.rules.pack)
        return Burying(table.draw(self.turn, blind), self.turn, start_play, blind, face_up=face_up)

    def on_table(self, table: NapoleonTable) -> NapoleonPhase:
        return Calling(table, self.turn, self.legal)

    def refusal(self, action: Action) -> IllegalActionError | None:
        if isinstance(action, Partner):
            return Refusal("not_in_pack", "The pack has no {card}.", card=action.card).error()
        return None


class Burying(Discarding["Napoleon", NapoleonFacts]):
    """Napoleon discards down to a full hand. Scoring cards go face up, even the called one."""

    def discarded(self, card: Card) -> NapoleonTable:
        table = super().discarded(card)
        shows_the_sides = card == table.facts.called and card in face_up_discards(table)
        return reveal_sides(table) if shows_the_sides else table
