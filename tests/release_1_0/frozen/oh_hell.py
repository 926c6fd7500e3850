"""Oh Hell: take exactly as many tricks as you bid.

Three to seven play with 52 cards, aces high. The first hand has ``most_cards`` cards each; later
ones go down by one to a single card and back up, and then the game ends. The top undealt card is
turned up, and its suit is trump. From the dealer's left, each seat bids a number of tricks. The
dealer may not bid the number that would let everybody succeed. The dealer's left leads, and all
must follow suit if they can. An exact bid scores 10 and the bid; any other scores nothing.
"""

from collections.abc import Sequence

import attrs

from trickengine import Card, IllegalActionError, Rules, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import (
    Action,
    CommonEvent,
    Deal,
    Facts,
    HandOver,
    Phase,
    Play,
    Table,
    option,
)
from trickengine.primitives import Ranking, Round, TrickRules, around, left_of

RANKINGS = {trump: Ranking(trump) for trump in (None, *Suit)}


@attrs.frozen
class Bid(Action):
    """Written ``bid 2``."""

    verb = "bid"
    tricks: int

    def describe(self) -> str:
        return f"bids {self.tricks}"


@attrs.frozen
class OhHellFacts(Facts):
    """The card that made trump, and each seat's bid, or ``None`` until it has spoken."""

    turned: Card | None = None
    bids: tuple[int | None, ...] = ()

    def describe(self, names: Sequence[str]) -> str:
        made = [f"{names[seat]} {bid}" for seat, bid in enumerate(self.bids) if bid is not None]
        return f"Bids: {', '.join(made)}" if made else ""


OhHellAction = Deal | Bid | Play
OhHellEvent = CommonEvent[OhHellAction, OhHellFacts]


class Bidding(Round):
    """Each seat bids once, the dealer last."""

    def choices(self, table: Table, seat: int) -> tuple[Bid, ...]:
        tricks = len(table.hand(seat))
        unclaimed = tricks - sum(bid or 0 for bid in table.facts.bids)
        forbidden = unclaimed if seat == table.dealer else None
        return tuple(Bid(number) for number in range(tricks + 1) if number != forbidden)

    def after(self, action: Bid) -> Phase:
        facts: OhHellFacts = self.table.facts
        bids = list(facts.bids)
        bids[self.turn] = action.tricks
        return self.next_seat(self.table.with_facts(attrs.evolve(facts, bids=tuple(bids))))

    def close(self, table: Table) -> Phase:
        return Tricks(RANKINGS[table.trump]).start(table, left_of(table, table.dealer))

    def refusal(self, action: Action) -> IllegalActionError | None:
        if not isinstance(action, Bid):
            return None
        tricks = len(self.table.hand(self.turn))
        if 0 <= action.tricks <= tricks:
            return IllegalActionError(
                "forbidden_bid", f"The dealer may not make the bids add up to {tricks}."
            )
        return IllegalActionError("bid_out_of_range", f"A bid is for 0 to {tricks} tricks.")


class Tricks(TrickRules):
    """Plain trick play, scored for exact bids."""

    def finish(self, table: Table) -> Phase:
        results = zip(table.facts.bids, table.tricks_won, strict=True)
        return HandOver(table, [10 + bid if bid == won else 0 for bid, won in results])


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

    def open_hand(self, table: Table) -> Phase:
        turned = table.undealt[0]
        facts = OhHellFacts(turned, bids=(None,) * self.players)
        table = table.turn_up().with_trump(turned.suit, facts)
        return Bidding(table, around(table, table.dealer))
