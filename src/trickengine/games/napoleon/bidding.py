"""From the deal to the first lead: the auction, the call for a partner, and the blind."""

from __future__ import annotations

from typing import Any, ClassVar, Final

from trickengine import IllegalActionError, Suit
from trickengine.cards import pack
from trickengine.engine import Action, HandOver, Phase, Table
from trickengine.games.napoleon.actions import Bid, Partner
from trickengine.games.napoleon.events import AuctionWon, NapoleonFacts
from trickengine.games.napoleon.play import start_play
from trickengine.games.napoleon.sides import (
    SCORING_CARDS,
    choose_sides,
    face_up_discards,
    reveal_sides,
)
from trickengine.primitives import Auction, Discarding, left_of

# Suits rise from clubs to spades, as they do in Suit.
ALL_BIDS: Final[list[Action]] = [Bid(number, suit) for number in range(10, 21) for suit in Suit]
PARTNER_CALLS: Final[list[Action]] = [Partner(card) for card in pack(joker=True)]


def open_hand(table: Table) -> Phase:
    """The dealer's left bids first."""
    bids = tuple(ALL_BIDS[4 * (table.rules.min_bid - 10) :])
    return Bidding(table, left_of(table, table.dealer), bids, not table.rules.bid_after_pass)


class Bidding(Auction):
    """The highest bidder is Napoleon, and the suit of that bid is trump."""

    def bid_made(self, table: Table, seat: int, bid: Any) -> Table:
        return table.with_facts(NapoleonFacts(bid, seat))

    def won(self, table: Table, seat: int, bid: Any) -> Phase:
        table = table.with_trump(bid.suit, NapoleonFacts(bid, seat, seat), AuctionWon(seat, bid))
        calls = PARTNER_CALLS[: len(table.rules.pack)]
        return Calling(table, seat, tuple(calls))

    def passed_out(self, table: Table) -> Phase:
        return HandOver(table, None, same_dealer=table.rules.redeal == "same_dealer")

    def refusal(self, action: Action) -> IllegalActionError | None:
        lowest: int = self.table.rules.min_bid
        if isinstance(action, Bid) and not lowest <= action.number <= 20:
            code = "bid_too_low" if action.number < lowest else "bid_too_high"
            return IllegalActionError(code, f"A bid is for {lowest} to 20 scoring cards.")
        return super().refusal(action)


class Calling(Phase):
    """Napoleon names any card of the pack, and only then takes the blind."""

    name: ClassVar[str] = "calling"

    def after(self, action: Any) -> Phase:
        table = choose_sides(self.table, self.turn, action.card)
        return discard(table.draw(self.turn, len(table.undealt)))

    def refusal(self, action: Action) -> IllegalActionError | None:
        if isinstance(action, Partner):
            return IllegalActionError("not_in_pack", f"The pack has no {action.card}.")
        return None


def discard(table: Table) -> Phase:
    """Napoleon discards down to a full hand. Scoring cards go face up, even the called one."""
    napoleon: int = table.facts.napoleon
    if table.facts.called in face_up_discards(table):
        table = reveal_sides(table)
    if len(table.hand(napoleon)) > len(table.hand(left_of(table, napoleon))):
        return Discarding(table, napoleon, discard, face_up=SCORING_CARDS)
    return start_play(table, napoleon)
