"""Schafkopf: four players, eight German cards each, and 61 of the 120 card points to win."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from trickengine import kit

IN_BRIEF = """
Four play with eight cards each. Suits rank A 10 K O U 9 8 7, and the first five count 11, 10, 4, 3
and 2. The declarer's side needs 61 of the 120 points. Follow suit if you can.

From the dealer's left each seat speaks once. It passes, or bids a higher kind of game than any
before it: a call, a wenz or a solo. In a call the holder of the called ace is the declarer's secret
partner, and the trumps are the Obers, the Unters and then hearts. A solo names the suit that stands
for hearts, and in a wenz only the Unters are trumps. Until the second card is played an opponent
may say kontra, out of turn, and then the declaring side retour. Each doubles the hand.

A call is worth 20 and the other games 50. Add 10 for 91 points or for 30 or fewer, 10 more if a
side took no trick, and 10 a card if a side was dealt a run of three top trumps (two in a wenz).
"""

ACORNS = kit.define_suit("E", "acorns", symbol="🌰", colour="brown")
LEAVES = kit.define_suit("G", "leaves", symbol="🍃", colour="green")
HEARTS = kit.Suit.HEARTS
BELLS = kit.define_suit("S", "bells", symbol="🔔", colour="yellow")
SUITS = (ACORNS, LEAVES, HEARTS, BELLS)
PACK = kit.define_pack(dict.fromkeys(SUITS, "A T K O U 9 8 7"), names={"O": "Ober", "U": "Unter"})
WORTH = {"A": 11, "T": 10, "K": 4, "O": 3, "U": 2}

OBERS, UNTERS = "OE OG OH OS", "UE UG UH US"
LORDS = f"{OBERS} {UNTERS}"
RANKINGS: dict[kit.Suit | None, kit.Ranking] = {
    None: kit.Ranking(highest=UNTERS, as_trumps=UNTERS, pack=PACK),
    **{suit: kit.Ranking(suit, highest=LORDS, as_trumps=LORDS, pack=PACK) for suit in SUITS},
}


@kit.frozen
class Call(kit.Action):
    """Play with the holder of a suit's ace. Written ``call E``."""

    verb = "call"
    suit: kit.Suit

    def describe(self) -> str:
        return kit.Sentence("calls the ace of {}", self.suit)


@kit.frozen
class Wenz(kit.Action):
    """Play alone, with the Unters for trumps."""

    verb = "wenz"

    def describe(self) -> str:
        return "bids a wenz"


@kit.frozen
class Solo(kit.Action):
    """Play alone, with a suit of one's choice for trumps. Written ``solo G``."""

    verb = "solo"
    suit: kit.Suit

    def describe(self) -> str:
        return kit.Sentence("bids a solo in {}", self.suit)


@kit.frozen
class Kontra(kit.Action):
    """An opponent doubles the hand."""

    verb = "kontra"


@kit.frozen
class Retour(kit.Action):
    """The declaring side doubles it again."""

    verb = "retour"


Bid = Call | Wenz | Solo
Move = kit.Pass | Bid | Kontra | Retour
BIDS: list[Bid] = [Call(ACORNS), Call(LEAVES), Call(BELLS), Wenz(), *map(Solo, SUITS)]
KINDS = (Call, Wenz, Solo)

Outcomes = Literal["won", "lost", "thrown_in"]
Codes = Literal["cannot_call", "must_play_called_ace", "must_keep_called_ace", "cannot_double"]


@kit.frozen
class SchafkopfFacts(kit.Facts[Literal["bidding"], Outcomes, Codes]):
    """The declarer, its game, the ace that it called, and how often the hand is doubled."""

    declarer: int | None = kit.field(default=None, metadata={"holds": "seat"})
    game: Literal["call", "wenz", "solo"] | None = None
    ace: kit.Card | None = kit.field(default=None, metadata={"holds": "card"})
    doubles: int = 0

    def describe(self, names: Sequence[str]) -> str:
        if self.declarer is None:
            return ""
        game = f"plays a {self.game}" if self.ace is None else kit.Sentence("calls {}", self.ace)
        doubled = ("", ", with kontra", ", with retour")[self.doubles]
        return kit.Sentence("{} {}{}", names[self.declarer], game, doubled)


Table = kit.Table["Schafkopf", SchafkopfFacts]
Phase = kit.Phase["Schafkopf", SchafkopfFacts]


def ace_of(suit: kit.Suit) -> kit.Card:
    return PACK.card(f"A{suit}")


def may_call(suit: kit.Suit) -> kit.Statement:
    """The caller holds a card of the suit, which no trump is, and not its ace."""
    in_suit = RANKINGS[HEARTS].cards_of(suit)
    return kit.Statement.any_of(in_suit) & kit.Statement.none_of(ace_of(suit))


class Bidding(kit.Auction["Schafkopf", SchafkopfFacts, Bid]):
    """Each seat speaks once."""

    comes_round_again = False

    def beats(self, bid: Bid, standing: Bid) -> bool:
        return KINDS.index(type(bid)) > KINDS.index(type(standing))

    def forbids(self, action: kit.Action) -> kit.Refusal | None:
        if not isinstance(action, Call):
            return None
        if action not in BIDS:
            return kit.Refusal("cannot_call", "Hearts are trumps, and cannot be called.")
        if not (needs := may_call(action.suit)).is_true_of(self.table.hand(self.turn)):
            sentence = "To call {suit}, you must hold one and not the ace."
            return kit.Refusal("cannot_call", sentence, suit=action.suit, needs=needs)
        return None

    def bid_made(self, table: Table, seat: int, bid: Bid) -> Table:
        return table.state(seat, may_call(bid.suit)) if isinstance(bid, Call) else table

    def passed_out(self, table: Table) -> Phase:
        return kit.HandOver(table, None)

    def won(self, table: Table, seat: int, bid: Bid) -> Phase:
        if isinstance(bid, Call):
            table = table.with_trump(HEARTS, SchafkopfFacts(seat, "call", ace_of(bid.suit)))
        elif isinstance(bid, Solo):
            table = table.with_trump(bid.suit, SchafkopfFacts(seat, "solo"))
        else:
            table = table.with_trump(None, SchafkopfFacts(seat, "wenz"))
        ace = table.facts.ace
        ours = [seat, *(other for other in range(4) if ace and ace in table.hand(other))]
        theirs = [other for other in range(4) if other not in ours]
        table = table.with_sides([ours, theirs], public=ace is None).reveal_side(seat)
        leader = kit.left_of(table, table.dealer)
        return Tricks(RANKINGS[table.trump]).start(table, leader, watch=ace)


class Tricks(kit.TrickRules["Schafkopf", SchafkopfFacts]):
    """Follow suit or trumps. The holder of the called ace is bound until its suit is led."""

    def seat_duties(self, table: Table, seat: int) -> tuple[kit.Duty, ...]:
        duties = super().seat_duties(table, seat)
        ace, led = table.facts.ace, table.trick and table.trick.suit
        if ace is None or ace.suit is None or any(t.suit is ace.suit for t in table.tricks):
            return duties
        if led is ace.suit:
            sentence = "The called ace must be played when its suit is led."
            return (*duties, kit.Duty(PACK & ace, "must_play_called_ace", sentence))
        if led:
            sentence = "The called ace waits for its suit, or for the last trick."
            return (*duties, kit.Duty(PACK - ace, "must_keep_called_ace", sentence))
        held = table.hand(seat) & self.ranking.cards_of(ace.suit)
        if ace in held and len(held) < 4:
            sentence = "With fewer than four of the called suit, you may lead only its ace."
            return (kit.Duty(PACK - (held - ace), "must_play_called_ace", sentence, secret=True),)
        return duties

    def card_appeared(self, table: Table, seat: int) -> Table:
        return table.reveal_side(0, 1, 2, 3)

    def card_worth(self, table: Table, card: kit.Card) -> int:
        return WORTH.get(str(card.rank), 0)

    def finish(self, table: Table) -> Phase:
        assert table.sides is not None
        ours, theirs = table.sides
        points, game = self.tally(table, ours), table.facts.game
        value = 20 if game == "call" else 50
        if points >= 91 or points <= 30:
            value += 10
        if not table.won(*ours) or not table.won(*theirs):
            value += 10
        if (run := max(self.run(table, ours), self.run(table, theirs))) >= 3 - (game == "wenz"):
            value += 10 * run
        value *= 2**table.facts.doubles
        if points >= 61:
            return kit.HandOver(table, kit.paid_to(table, ours, value), "won")
        return kit.HandOver(table, kit.paid_to(table, ours, -value), "lost")

    def run(self, table: Table, side: Sequence[int]) -> int:
        """How many trumps in a row a side was dealt, from the top."""
        dealt = [card for seat in side for card in table.played_by(seat)]
        return len(list(takewhile(dealt.__contains__, self.ranking.sort(self.ranking.trumps))))


@kit.register_game
@kit.frozen(kw_only=True)
class Schafkopf(kit.TargetOrHands, kit.Game[Move, SchafkopfFacts]):
    """The rules of Schafkopf."""

    name = "schafkopf"
    players = 4
    pack = PACK
    sides = None
    made_outcomes = ("won",)

    hands: int | None = kit.option(None, "The number of hands to score", minimum=1)

    def rules_in_brief(self) -> Sequence[str]:
        return IN_BRIEF.split("\n\n")

    def hand_size(self, hands_scored: int) -> int:
        return 8

    def ranking(self, trump: kit.Suit | None) -> kit.Ranking:
        return RANKINGS[trump]

    def ranking_for(self, trump: kit.Suit | None, facts: SchafkopfFacts) -> kit.Ranking:
        return RANKINGS[trump if facts.game else HEARTS]

    def open_hand(self, table: Table) -> Phase:
        return Bidding(table.with_facts(SchafkopfFacts()), kit.left_of(table, table.dealer), BIDS)

    def actions_out_of_turn(self, table: Table, seat: int) -> list[Move]:
        return [Kontra(), Retour()]

    def forbids_out_of_turn(
        self, table: Table, seat: int, action: kit.Action
    ) -> kit.Refusal | None:
        declarer, is_retour = table.facts.declarer, action == Retour()
        if declarer is None or len(table.played) > 1:
            sentence = "A hand is doubled after the bidding, and before the second card."
        elif table.facts.doubles != is_retour:
            sentence = "Kontra is said once, and retour once after it."
        elif (seat in table.side_of(declarer)) != is_retour:
            sentence = "An opponent says kontra, and the declaring side retour."
        else:
            return None
        return kit.Refusal("cannot_double", sentence)

    def after_out_of_turn(self, table: Table, seat: int, action: kit.Action) -> Table:
        facts = kit.evolve(table.facts, doubles=table.facts.doubles + 1)
        return table.with_facts(facts).reveal_side(seat)

    def bid_terms(self, action: kit.Action) -> kit.BidTerms | None:
        if not isinstance(action, Bid):
            return None
        trump = action.suit if isinstance(action, Solo) else None
        return kit.BidTerms(KINDS.index(type(action)), HEARTS if type(action) is Call else trump)

    def declarer_for(self, facts: SchafkopfFacts) -> int | None:
        return facts.declarer

    def goals_for(self, table: Table) -> list[kit.Goal]:
        sides, declarer = table.sides or (), table.facts.declarer
        return [kit.Goal(side, at_least=61 if declarer in side else 60) for side in sides]

    def tallies_for(self, view: kit.View) -> list[kit.Tally]:
        def points(*seats: int) -> int:
            return sum(WORTH.get(str(card.rank), 0) for card in view.won(*seats))

        if view.sides is None:
            return [kit.Tally((seat,), points(seat), "points") for seat in range(4) if points(seat)]
        goals = self.goals_for(view.table())
        return [kit.Tally(g.seats, points(*g.seats), "points", at_least=g.at_least) for g in goals]

    def roles_for(self, view: kit.View) -> dict[int, str]:
        return {} if view.facts.declarer is None else {view.facts.declarer: "declarer"}
