"""Slovenian Tarok: three or four players, 54 cards, and 22 taroks that are always trumps."""

from collections.abc import Sequence
from typing import Any, Literal

from trickengine import kit
from trickengine.cards import Suit

IN_BRIEF = """
{players} play with 54 cards, and six of them are the talon. The 22 taroks are trumps. Kings and the
trula (Pagat, Mond and Skis) count 5, queens 4, knights 3, jacks 2 and the rest 1, and a pile counts
two thirds less for each card: 70 in all.

The bidding starts after forehand, and a seat nearer to forehand may hold an equal bid. From the
lowest, the contracts and their values are: {contracts}.

In three, two and one the declarer takes so many cards of the talon, discards as many, and needs 36
points{calling}. Solo without needs 36 with no talon. A beggar takes no trick and a valat all, in
colour valat with no trumps. In klop each seat plays for itself, to take few points.

Follow suit, or else play a tarok. The Pagat wins a trick that holds the whole trula. In klop and
the beggars a seat must beat the best card if it can, and keeps the Pagat as long as it may.
"""

TAROK = kit.define_suit("T", "taroks", symbol="✦", colour="blue")
RED, BLACK = "K Q N J 1 2 3 4", "K Q N J 10 9 8 7"
PACK = kit.define_pack(
    {
        TAROK: range(22, 0, -1),
        Suit.HEARTS: RED,
        Suit.SPADES: BLACK,
        Suit.DIAMONDS: RED,
        Suit.CLUBS: BLACK,
    },
    names={"N": "knight", "1T": "Pagat", "21T": "Mond", "22T": "Skis"},
)
PAGAT, MOND, SKIS = PACK.card("1T"), PACK.card("21T"), PACK.card("22T")
TAROKS, KINGS, TRULA = PACK.of_suit(TAROK), PACK.of_rank("K"), PACK & [PAGAT, MOND, SKIS]
TITLES = {card: f"the {card.name}" for card in TRULA}
RANKINGS = {trump: kit.Ranking(trump, titles=TITLES, pack=PACK) for trump in (TAROK, None)}

Name = Literal[
    "klop", "three", "two", "one", "solo_three", "solo_two", "solo_one",
    "beggar", "solo_without", "open_beggar", "colour_valat", "valat",
]  # fmt: skip
# From the lowest: each contract's value, and how many cards of the talon it takes.
CONTRACTS: dict[Name, tuple[int, int]] = {
    "klop": (70, 0),
    "three": (10, 3),
    "two": (20, 2),
    "one": (30, 1),
    "solo_three": (40, 3),
    "solo_two": (50, 2),
    "solo_one": (60, 1),
    "beggar": (70, 0),
    "solo_without": (80, 0),
    "open_beggar": (90, 0),
    "colour_valat": (125, 0),
    "valat": (500, 0),
}
SOLOS = ("solo_three", "solo_two", "solo_one")
BEGGARS, VALATS = ("beggar", "open_beggar"), ("colour_valat", "valat")


@kit.frozen
class Bid(kit.Action):
    """Written ``bid solo_two``."""

    verb = "bid"
    contract: Name

    def describe(self) -> str:
        return f"bids {self.contract.replace('_', ' ')}"


@kit.frozen
class Call(kit.Action):
    """Name the partner's king. Written ``call KH``."""

    verb = "call"
    king: kit.Card

    def describe(self) -> str:
        return kit.Sentence("calls {}", self.king)


@kit.frozen
class Take(kit.Action):
    """Take a packet of the talon. ``take 1`` is the first."""

    verb = "take"
    packet: int

    def describe(self) -> str:
        return f"takes packet {self.packet} of the talon"


Phases = Literal["bidding", "calling", "taking", "discarding"]
Outcomes = Literal["won", "lost", "klop", "thrown_in"]
Codes = Literal["forehand_only", "cannot_discard", "must_trump", "must_head", "must_keep_pagat"]


@kit.frozen
class TarokFacts(kit.Facts[Phases, Outcomes, Codes]):
    """The declarer, its contract, the king that it called, and the talon once it is shown."""

    declarer: int | None = kit.field(default=None, metadata={"holds": "seat"})
    contract: Name | None = None
    king: kit.Card | None = kit.field(default=None, metadata={"holds": "card"})
    talon: tuple[kit.Card, ...] = ()

    def describe(self, names: Sequence[str]) -> str:
        if self.declarer is None or self.contract is None:
            return ""
        plays = kit.Sentence("{} plays {}", names[self.declarer], self.contract.replace("_", " "))
        return plays if self.king is None else kit.Sentence("{}, calling {}", plays, self.king)

    def packets(self) -> list[kit.CardSet]:
        size = CONTRACTS[self.contract or "klop"][1]
        return [PACK & self.talon[first : first + size] for first in range(0, 6, size)]


Table = kit.Table["Tarok", TarokFacts]
Phase = kit.Phase["Tarok", TarokFacts]


def thirds(card: kit.Card) -> int:
    """What a card adds to a pile, in thirds of a point."""
    count = 5 if card in KINGS | TRULA else {"Q": 4, "N": 3, "J": 2}.get(str(card.rank), 1)
    return 3 * count - 2


def points(cards: kit.CardSet) -> int:
    return round(sum(map(thirds, cards)) / 3)


def forehand(table: Table) -> int:
    return kit.left_of(table, table.dealer)


def declarers(table: Table) -> tuple[int, ...]:
    """The declarer, and then any partner."""
    return table.sides[0] if table.sides else ()


def with_partners(table: Table, *ours: int, public: bool = True) -> Table:
    theirs = [seat for seat in range(table.players) if seat not in ours]
    return table.with_sides([ours, theirs], public=public).reveal_side(ours[0])


class Bidding(kit.Auction["Tarok", TarokFacts, Bid]):
    """A seat that passes is out, and the last one left names its contract."""

    last_seat_must_bid = True

    def beats(self, bid: Bid, standing: Bid) -> bool:
        if bid != standing or self.bidder is None:
            return super().beats(bid, standing)
        seats = kit.around(self.table, self.table.dealer)
        return seats.index(self.turn) < seats.index(self.bidder)

    def forbids(self, action: kit.Action) -> kit.Refusal | None:
        all_passed = self.standing is None and self.turn == forehand(self.table)
        if action in (Bid("klop"), Bid("three")) and not all_passed:
            return kit.Refusal("forehand_only", "Only forehand bids that, when all others pass.")
        return None

    def won(self, table: Table, seat: int, bid: Bid) -> Phase:
        contract = bid.contract
        trump = None if contract == "colour_valat" else TAROK
        table = table.with_trump(trump, TarokFacts(seat, contract))
        if contract == "klop":
            table = table.with_sides([[each] for each in range(table.players)], public=True)
            return Klop(RANKINGS[trump]).start(table, forehand(table))
        if contract in ("three", "two", "one") and table.players == 4:
            return Calling(table, seat, [Call(king) for king in KINGS])
        table = with_partners(table, seat)
        if CONTRACTS[contract][1]:
            return show_talon(table, seat)
        tricks = ForPoints if contract == "solo_without" else AllOrNothing
        return tricks(RANKINGS[trump]).start(table, seat)


class Calling(kit.Choice["Tarok", TarokFacts, Call]):
    name = "calling"

    def after(self, action: Call) -> Phase:
        table, king = self.table, action.king
        holders = [seat for seat in range(4) if seat != self.turn and king in table.hand(seat)]
        # All are about to see the talon, and so whether the king lies in it.
        table = with_partners(table, self.turn, *holders, public=king in table.undealt)
        return show_talon(table.with_facts(kit.evolve(table.facts, king=king)), self.turn)


def show_talon(table: Table, declarer: int) -> Phase:
    facts = kit.evolve(table.facts, talon=table.undealt)
    packets = [Take(number) for number, _ in enumerate(facts.packets(), 1)]
    return Taking(table.turn_up(6).with_facts(facts), declarer, packets)


DISCARDS = (
    kit.Duty(PACK - KINGS - TRULA, "cannot_discard", "A card that counts 5 cannot be discarded."),
    kit.Duty(PACK - TAROKS, "cannot_discard", "A tarok goes only when nothing else can."),
)


class Taking(kit.Choice["Tarok", TarokFacts, Take]):
    name = "taking"

    def after(self, action: Take) -> Phase:
        cards = self.table.facts.packets()[action.packet - 1]
        table, count = self.table.pick_up(self.turn, cards), len(cards)
        return kit.Discarding(
            table, self.turn, self.play, count, face_up=TAROKS, duties=DISCARDS, to_winnings=True
        )

    def play(self, table: Table) -> Phase:
        return ForPoints(RANKINGS[TAROK]).start(table, forehand(table), watch=table.facts.king)


MUST_TRUMP = kit.Duty(TAROKS, "must_trump", "You cannot follow suit, so you must play a tarok.")
MUST_HEAD = kit.Duty.to_head("must_head", "You must beat the best card if you can.")
MUST_PLAY_SKIS = kit.Duty(PACK & SKIS, MUST_HEAD.code, MUST_HEAD.sentence)
KEEP_PAGAT = kit.Duty(PACK - PAGAT, "must_keep_pagat", "Keep the Pagat while you can.")


class Tricks(kit.TrickRules["Tarok", TarokFacts]):
    """What holds in every contract."""

    def seat_duties(self, table: Table, seat: int) -> tuple[kit.Duty, ...]:
        cards = table.trick.cards if table.trick else ()
        duties = (*super().seat_duties(table, seat), MUST_TRUMP) if cards else ()
        if table.facts.contract not in ("klop", *BEGGARS):
            return duties
        # The Skis must beat the Mond, even though the Pagat then wins.
        is_skis_due = PAGAT in cards and MOND in cards
        return (*duties, MUST_PLAY_SKIS if is_skis_due else MUST_HEAD, KEEP_PAGAT)

    def winner(self, number: int, cards: tuple[kit.Card, ...], suit: Suit) -> int:
        if TRULA <= cards and TAROK in (self.ranking.trump, suit):  # noqa: SIM300
            return cards.index(PAGAT)
        return super().winner(number, cards, suit)


class Klop(Tricks):
    def card_worth(self, table: Table, card: kit.Card) -> int:
        return thirds(card)

    def after_trick(self, table: Table, winner: int) -> Table:
        return table.add_to_winnings(
            winner, kit.Pile("undealt"), PACK & table.undealt[:1], face_up=True
        )

    def finish(self, table: Table) -> Phase:
        taken = [points(table.won(seat)) for seat in range(table.players)]
        extremes = [-70 if each > 35 else 0 if each else 70 for each in taken]
        return kit.HandOver(table, extremes if any(extremes) else [-each for each in taken], "klop")


class AllOrNothing(Tricks):
    """The beggars and the valats, which end once they are lost."""

    def is_lost(self, table: Table, winner: int) -> bool:
        return (winner == table.facts.declarer) == (table.facts.contract in BEGGARS)

    def after_trick(self, table: Table, winner: int) -> Table | Phase:
        if self.is_lost(table, winner):
            return self.finish(table)
        is_to_show = table.facts.contract == "open_beggar" and len(table.tricks) == 1
        return table.show(declarers(table)[0]) if is_to_show else table

    def finish(self, table: Table) -> Phase:
        is_won = not any(self.is_lost(table, trick.winner or 0) for trick in table.tricks)
        value = CONTRACTS[table.facts.contract or "klop"][0]
        scores = kit.side_points(table, declarers(table), value if is_won else -value)
        return kit.HandOver(table, scores, "won" if is_won else "lost")


class ForPoints(Tricks):
    """The contracts that need 36 points."""

    def card_worth(self, table: Table, card: kit.Card) -> int:
        return thirds(card)

    def card_appeared(self, table: Table, seat: int) -> Table:
        return table.reveal_side(*range(table.players))

    def after_trick(self, table: Table, winner: int) -> Table:
        king, trick = table.facts.king, table.tricks[-1]
        if king in table.facts.talon and trick.cards[trick.seats.index(winner)] == king:
            return table.add_to_winnings(winner, kit.Pile("turned"))
        return table

    def finish(self, table: Table) -> Phase:
        ours, contract = declarers(table), table.facts.contract or "klop"
        taken, ours_won = table.won(*ours), [trick.winner in ours for trick in table.tricks]
        is_won = points(taken) >= 36
        score = CONTRACTS[contract][0] * (1 if is_won else -1)
        if contract != "solo_without":
            score += points(taken) - 35 + self.bonuses(table, ours)
            score = 250 if all(ours_won) else score if any(ours_won) else -250
        scores = kit.side_points(table, ours, score)
        if MOND in table.turned:
            scores[ours[0]] -= 20
        for trick in table.tricks:
            if (
                MOND in trick.cards
                and (seat := trick.seats[trick.cards.index(MOND)]) != trick.winner
            ):
                scores[seat] -= 20
        return kit.HandOver(table, scores, "won" if is_won else "lost")

    def bonuses(self, table: Table, ours: Sequence[int]) -> int:
        taken, last = table.won(*ours), table.tricks[-1]
        sets = sum(10 * (cards <= taken) - 10 * cards.isdisjoint(taken) for cards in (KINGS, TRULA))
        ultimo = 10 if table.facts.king in last.cards else 25 if PAGAT in last.cards else 0
        return sets + (ultimo if last.winner in ours else -ultimo)


@kit.register_game
@kit.frozen(kw_only=True)
class Tarok(kit.TargetOrHands, kit.Game[kit.Pass | Bid | Call | Take | kit.Discard, TarokFacts]):
    """The rules of Slovenian Tarok."""

    name = "tarok"
    pack = PACK
    sides = None
    made_outcomes = ("won",)
    anticlockwise = True

    players: int = kit.option(4, "The number of seats", minimum=3, maximum=4)
    hands: int | None = kit.option(None, "The number of hands to score", minimum=1)

    def rules_in_brief(self) -> Sequence[str]:
        names: list[Name] = [bid.contract for bid in self.bids()]
        contracts = ", ".join(f"{name} {CONTRACTS[name][0]}" for name in names).replace("_", " ")
        calling = ", with the holder of a called king as secret partner unless the bid is solo"
        calling *= self.players == 4
        brief = IN_BRIEF.format(players=self.players, contracts=contracts, calling=calling)
        return brief.split("\n\n")

    def hand_size(self, hands_scored: int) -> int:
        return 48 // self.players

    def ranking(self, trump: Suit | None) -> kit.Ranking:
        return RANKINGS[trump]

    def ranking_for(self, trump: Suit | None, facts: TarokFacts) -> kit.Ranking:
        return RANKINGS[trump if facts.contract else TAROK]

    def open_hand(self, table: Table) -> Phase:
        table, has_a_tarok = table.with_facts(TarokFacts()), kit.Statement.any_of(TAROKS)
        for seat in kit.around(table, table.dealer):
            if not has_a_tarok.is_true_of(table.hand(seat)):
                return kit.HandOver(table.state(seat, ~has_a_tarok), None)
            table = table.state(seat, has_a_tarok)
        return Bidding(table, kit.left_of(table, forehand(table)), self.bids())

    def bids(self) -> list[Bid]:
        return [Bid(name) for name in CONTRACTS if self.players == 4 or name not in SOLOS]

    def bid_terms(self, action: kit.Action) -> kit.BidTerms | None:
        return kit.BidTerms(CONTRACTS[action.contract][0]) if isinstance(action, Bid) else None

    def declarer_for(self, facts: TarokFacts) -> int | None:
        return None if facts.contract == "klop" else facts.declarer

    def goals_for(self, table: Table) -> list[kit.Goal]:
        contract, sides, tricks = table.facts.contract, table.sides or (), self.hand_size(0)
        if contract == "klop" or not sides:
            return [kit.Goal(side, at_most=0) for side in sides]
        if contract in BEGGARS:
            return [kit.Goal(sides[0], at_most=0), kit.Goal(sides[1], at_most=tricks - 1)]
        # 107 thirds round to 36 points.
        ours, theirs = (tricks, 1) if contract in VALATS else (107, 210 - 106)
        return [kit.Goal(sides[0], at_least=ours), kit.Goal(sides[1], at_least=theirs)]

    def tallies_for(self, view: kit.View) -> Sequence[kit.Tally]:
        if view.facts.contract in (None, *BEGGARS, *VALATS):
            return super().tallies_for(view)[:1]
        sides = view.sides or [(seat,) for seat in range(self.players)]
        return [kit.Tally(side, points(view.won(*side)), "points") for side in sides]

    def label_for(self, view: kit.View, action: Any) -> str:
        if isinstance(action, Take):
            return kit.Sentence("Take {}", view.facts.packets()[action.packet - 1])
        return super().label_for(view, action)

    def piles_for(self, view: kit.View) -> dict[kit.Pile, str]:
        return {kit.Pile("undealt"): "talon", kit.Pile("turned"): "talon"}

    def roles_for(self, view: kit.View) -> dict[int, str]:
        declarer = self.declarer_for(view.facts)
        return {} if declarer is None else {declarer: "declarer"}
