"""Oh Hell: take exactly as many tricks as you bid."""

from collections.abc import Sequence
from typing import Literal

from trickengine import kit

IN_BRIEF = """
{0.players} play with 52 cards, aces high. The first hand has {0.most_cards} cards each; later ones
go down by one to a single card and back up, and then the game ends. The top undealt card is turned
up, and its suit is trump.

From the dealer's left, each seat bids a number of tricks. The dealer may not bid the number that
would let everybody succeed. The dealer's left leads, and all must follow suit if they can. An exact
bid scores 10 and the bid; any other scores nothing.
"""

RANKINGS = {trump: kit.Ranking(trump) for trump in (None, *kit.Suit)}


@kit.frozen
class Bid(kit.Action):
    """Written ``bid 2``."""

    verb = "bid"
    tricks: int

    def describe(self) -> str:
        return f"bids {self.tricks}"


Codes = Literal["bid_out_of_range", "forbidden_bid"]


@kit.frozen
class OhHellFacts(kit.Facts[Literal["bidding"], Literal["scored"], Codes]):
    """The card that made trump, and each seat's bid, or ``None`` until it has spoken."""

    turned: kit.Card | None = kit.field(default=None, metadata={"holds": "card"})
    bids: tuple[int | None, ...] = ()

    def describe(self, names: Sequence[str]) -> str:
        made = [f"{names[seat]} {bid}" for seat, bid in enumerate(self.bids) if bid is not None]
        return f"Bids: {', '.join(made)}" if made else ""


OhHellTable = kit.Table["OhHell", OhHellFacts]
OhHellPhase = kit.Phase["OhHell", OhHellFacts]


class Bidding(kit.Round["OhHell", OhHellFacts, Bid]):
    """Each seat bids once, the dealer last."""

    def choices(self, table: OhHellTable, seat: int) -> list[Bid]:
        return [Bid(number) for number in range(len(table.hand(seat)) + 1)]

    def forbids(self, action: kit.Action) -> kit.Refusal | None:
        if not isinstance(action, Bid):
            return None
        tricks = len(self.table.hand(self.turn))
        if not 0 <= action.tricks <= tricks:
            return kit.Refusal(
                "bid_out_of_range", "A bid is for 0 to {tricks} tricks.", tricks=tricks
            )
        total = action.tricks + sum(bid or 0 for bid in self.table.facts.bids)
        if self.turn == self.table.dealer and total == tricks:
            sentence = "The dealer may not make the bids add up to {tricks}."
            return kit.Refusal("forbidden_bid", sentence, tricks=tricks)
        return None

    def after(self, action: Bid) -> OhHellPhase:
        facts = self.table.facts
        bids = list(facts.bids)
        bids[self.turn] = action.tricks
        return self.next_seat(self.table.with_facts(kit.evolve(facts, bids=tuple(bids))))

    def close(self, table: OhHellTable) -> OhHellPhase:
        return Tricks(RANKINGS[table.trump]).start(table, kit.left_of(table, table.dealer))


class Tricks(kit.TrickRules["OhHell", OhHellFacts]):
    """Plain trick play, scored for exact bids."""

    def goals(self, table: OhHellTable) -> list[kit.Goal]:
        return [kit.Goal([s], at_least=bid, at_most=bid) for s, bid in enumerate(table.facts.bids)]

    def finish(self, table: OhHellTable) -> OhHellPhase:
        results = zip(table.facts.bids, table.tricks_won, strict=True)
        return kit.HandOver(table, [10 + won if bid == won else 0 for bid, won in results])


@kit.register_game
@kit.frozen(kw_only=True)
class OhHell(kit.Game[Bid, OhHellFacts]):
    """The rules of Oh Hell."""

    name = "oh_hell"
    pack = kit.pack()

    players: int = kit.option(4, "The number of seats", minimum=3, maximum=7)
    most_cards: int = kit.option(7, "The size of the first and last hands", minimum=1, maximum=7)

    def rules_in_brief(self) -> list[str]:
        return IN_BRIEF.format(self).split("\n\n")

    def hand_size(self, hands_scored: int) -> int:
        return 1 + abs(self.most_cards - 1 - hands_scored)

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        return hands_scored >= 2 * self.most_cards - 1

    def ranking(self, trump: kit.Suit | None) -> kit.Ranking:
        return RANKINGS[trump]

    def open_hand(self, table: OhHellTable) -> OhHellPhase:
        turned = table.undealt[0]
        facts = OhHellFacts(turned, bids=(None,) * self.players)
        table = table.turn_up().with_trump(turned.suit, facts)
        return Bidding(table, kit.around(table, table.dealer))
