"""Oh Hell: take exactly as many tricks as you bid.

Three to seven play with 52 cards, aces high. The first hand has ``most_cards`` cards each; later
ones go down by one to a single card and back up, and then the game ends. The top undealt card is
turned up, and its suit is trump. From the dealer's left, each seat bids a number of tricks. The
dealer may not bid the number that would let everybody succeed. The dealer's left leads, and all
must follow suit if they can. An exact bid scores 10 and the bid; any other scores nothing.
"""

from collections.abc import Sequence
from typing import Literal

import attrs

from trickengine import Card, Rules, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import (
    Action,
    CommonEvent,
    Deal,
    Facts,
    HandOver,
    Phase,
    Play,
    Refusal,
    Table,
    option,
)
from trickengine.primitives import Goal, Ranking, Round, TrickRules, around, left_of

RANKINGS = {trump: Ranking(trump) for trump in (None, *Suit)}


@attrs.frozen
class Bid(Action):
    """Written ``bid 2``."""

    verb = "bid"
    tricks: int

    def describe(self) -> str:
        return f"bids {self.tricks}"


Codes = Literal["bid_out_of_range", "forbidden_bid"]


@attrs.frozen
class OhHellFacts(Facts[Literal["bidding"], Literal["scored"], Codes]):
    """The card that made trump, and each seat's bid, or ``None`` until it has spoken."""

    turned: Card | None = attrs.field(default=None, metadata={"holds": "card"})
    bids: tuple[int | None, ...] = ()

    def describe(self, names: Sequence[str]) -> str:
        made = [f"{names[seat]} {bid}" for seat, bid in enumerate(self.bids) if bid is not None]
        return f"Bids: {', '.join(made)}" if made else ""


OhHellAction = Deal | Bid | Play
OhHellEvent = CommonEvent[OhHellAction, OhHellFacts]
OhHellTable = Table["OhHell", OhHellFacts]
OhHellPhase = Phase["OhHell", OhHellFacts]


class Bidding(Round["OhHell", OhHellFacts, Bid]):
    """Each seat bids once, the dealer last."""

    def choices(self, table: OhHellTable, seat: int) -> list[Bid]:
        return [Bid(number) for number in range(len(table.hand(seat)) + 1)]

    def forbids(self, action: Action) -> Refusal | None:
        if not isinstance(action, Bid):
            return None
        tricks = len(self.table.hand(self.turn))
        if not 0 <= action.tricks <= tricks:
            return Refusal("bid_out_of_range", "A bid is for 0 to {tricks} tricks.", tricks=tricks)
        total = action.tricks + sum(bid or 0 for bid in self.table.facts.bids)
        if self.turn == self.table.dealer and total == tricks:
            sentence = "The dealer may not make the bids add up to {tricks}."
            return Refusal("forbidden_bid", sentence, tricks=tricks)
        return None

    def after(self, action: Bid) -> OhHellPhase:
        facts = self.table.facts
        bids = list(facts.bids)
        bids[self.turn] = action.tricks
        return self.next_seat(self.table.with_facts(attrs.evolve(facts, bids=tuple(bids))))

    def close(self, table: OhHellTable) -> OhHellPhase:
        return Tricks(RANKINGS[table.trump]).start(table, left_of(table, table.dealer))


class Tricks(TrickRules["OhHell", OhHellFacts]):
    """Plain trick play, scored for exact bids."""

    def goals(self, table: OhHellTable) -> list[Goal]:
        return [Goal([s], at_least=bid, at_most=bid) for s, bid in enumerate(table.facts.bids)]

    def finish(self, table: OhHellTable) -> OhHellPhase:
        results = zip(table.facts.bids, table.tricks_won, strict=True)
        return HandOver(table, [10 + won if bid == won else 0 for bid, won in results])


@register_game
@attrs.frozen(kw_only=True)
class OhHell(Rules[OhHellAction, OhHellEvent, OhHellFacts]):
    """The rules of Oh Hell."""

    name = "oh_hell"
    pack = pack()

    players: int = option(4, "The number of seats", minimum=3, maximum=7)
    most_cards: int = option(7, "The size of the first and last hands", minimum=1, maximum=7)

    def hand_size(self, hands_scored: int) -> int:
        return 1 + abs(self.most_cards - 1 - hands_scored)

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        return hands_scored >= 2 * self.most_cards - 1

    def ranking(self, trump: Suit | None) -> Ranking:
        return RANKINGS[trump]

    def open_hand(self, table: OhHellTable) -> OhHellPhase:
        turned = table.undealt[0]
        facts = OhHellFacts(turned, bids=(None,) * self.players)
        table = table.turn_up().with_trump(turned.suit, facts)
        return Bidding(table, around(table, table.dealer))
