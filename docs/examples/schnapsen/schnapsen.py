"""Schnapsen: two players race to 66 card points, drawing from a stock."""

from collections.abc import Sequence
from typing import Any, Literal

from trickengine import kit

IN_BRIEF = """
Twenty cards rank A 10 K Q J, and count 11, 10, 4, 3 and 2. Each of two seats gets five, and the
next is turned up for trump. The dealer's opponent leads. While the stock is open any card may be
played, and both draw after a trick, the winner first; the turned card is drawn last. Once the stock
is closed or used up, the second seat must follow suit, and within that must win if it can.

Before leading, a seat may exchange the jack of trumps for the turned card or close the stock, if
that is open. It may also show a king and queen of one suit, a marriage, {marrying}, and must then
lead one of them. A marriage counts 20, or 40 in trumps, as soon as the seat has a trick.

The hand ends when a seat has 66, with no need to claim. It scores 1, or 2 if the other has under
33, or 3 if the other has no trick. If nobody gets there, the last trick scores 1. But a seat that
closed and is not first to 66 gives the other 2, or 3 if that one had no trick at the closing. The
first to score {target} wins the game.
"""

WORTH = {kit.Rank.ACE: 11, kit.Rank.TEN: 10, kit.Rank.KING: 4, kit.Rank.QUEEN: 3, kit.Rank.JACK: 2}
PACK = kit.pack().of_rank(*WORTH)
RANKINGS = {trump: kit.Ranking(trump, order="A T K Q J") for trump in (None, *kit.Suit)}
COUPLES = {suit: PACK.of_suit(suit).of_rank(kit.Rank.KING, kit.Rank.QUEEN) for suit in kit.Suit}
MUST_WIN = kit.Duty.to_head("must_win_trick", "With no more drawing, you must win if you can.")


@kit.frozen
class Exchange(kit.Action):
    """Swap the jack of trumps for the turned card."""

    verb = "exchange"

    def describe(self) -> str:
        return "exchanges the jack of trumps"


@kit.frozen
class Close(kit.Action):
    """Stop the drawing, and undertake to reach 66."""

    verb = "close"

    def describe(self) -> str:
        return "closes the stock"


@kit.frozen
class Marry(kit.Action):
    """Written ``marry H``."""

    verb = "marry"
    suit: kit.Suit

    def describe(self) -> str:
        return f"declares a marriage in {self.suit.plural}"


# possible_outcomes() lists these, so a test can ask for states(Schnapsen, outcome="schwarz").
Outcomes = Literal["won", "schneider", "schwarz", "last_trick", "closing_failed"]
Codes = Literal["must_lead_marriage", "must_win_trick", "not_on_lead", "stock_not_open"]


@kit.frozen
class SchnapsenFacts(kit.Facts[Literal["playing"], Outcomes, Codes]):
    """Each seat's card points, what its marriages are worth, and the suit of the latest one.

    A ``closer`` that fails gives the other seat the ``forfeit``.
    """

    points: tuple[int, ...] = kit.field(default=(0, 0), metadata={"holds": "per_seat"})
    marriages: tuple[int, ...] = kit.field(default=(0, 0), metadata={"holds": "per_seat"})
    married_in: kit.Suit | None = None
    closer: int | None = kit.field(default=None, metadata={"holds": "seat"})
    forfeit: int = 0

    def describe(self, names: Sequence[str]) -> str:
        return "" if self.closer is None else f"{names[self.closer]} has closed the stock"


Move = Exchange | Close | Marry
SchnapsenTable = kit.Table["Schnapsen", SchnapsenFacts]
SchnapsenPhase = kit.Phase["Schnapsen", SchnapsenFacts]


def is_open(table: SchnapsenTable) -> bool:
    """Whether the seats still draw."""
    return bool(table.undealt) and table.facts.closer is None


def couple_to_lead(table: SchnapsenTable, seat: int) -> kit.CardSet:
    """The marriage that a seat has just declared, if any: it still holds both cards."""
    suit = table.facts.married_in
    return COUPLES[suit] if suit and COUPLES[suit] <= table.hand(seat) else kit.CardSet()


class Tricks(kit.TrickRules["Schnapsen", SchnapsenFacts, Move]):
    """The whole hand is trick play."""

    def seat_duties(self, table: SchnapsenTable, seat: int) -> tuple[kit.Duty, ...]:
        trick = table.trick
        if trick is None or trick.suit is None:
            couple = couple_to_lead(table, seat)
            sentence = "Lead the king or the queen of your marriage."
            return (kit.Duty(couple, "must_lead_marriage", sentence),) if couple else ()
        if is_open(table):
            return ()
        return (*super().seat_duties(table, seat), MUST_WIN)

    def other_actions(self, table: SchnapsenTable, seat: int) -> Sequence[Move]:
        return [Exchange(), Close(), *map(Marry, kit.Suit)]

    def forbids(self, table: SchnapsenTable, seat: int, action: kit.Action) -> kit.Refusal | None:
        if not isinstance(action, Move):
            return None
        if table.trick and table.trick.cards:
            return kit.Refusal("not_on_lead", "Only the leader may {verb}.", verb=action.verb)
        if couple_to_lead(table, seat):
            return kit.Refusal("must_lead_marriage", "Lead the king or the queen of your marriage.")
        if not (is_open(table) or (isinstance(action, Marry) and table.rules.late_marriages)):
            return kit.Refusal(
                "stock_not_open", "The stock must be open to {verb}.", verb=action.verb
            )
        if missing := self.cards_for(action) - table.hand(seat):
            return kit.Refusal("card_not_held", "You do not hold {cards}.", cards=missing)
        return None

    def cards_for(self, action: Move) -> kit.CardSet:
        """What a seat must hold for an action."""
        if isinstance(action, Exchange):
            return self.ranking.trumps & PACK.of_rank(kit.Rank.JACK)
        return COUPLES[action.suit] if isinstance(action, Marry) else kit.CardSet()

    def after_action(
        self, table: SchnapsenTable, seat: int, action: Move
    ) -> SchnapsenTable | SchnapsenPhase:
        facts, cards = table.facts, self.cards_for(action)
        if isinstance(action, Exchange):
            return table.exchange(seat, min(cards))
        if isinstance(action, Close):
            forfeit = 2 if table.tricks_won[1 - seat] else 3
            return table.with_facts(kit.evolve(facts, closer=seat, forfeit=forfeit))
        marriages = list(facts.marriages)
        marriages[seat] += 40 if action.suit is table.trump else 20
        facts = kit.evolve(facts, marriages=tuple(marriages), married_in=action.suit)
        table = self.counted(table.show(seat, cards).with_facts(facts))
        return won_by(table, seat) if table.facts.points[seat] >= 66 else table

    def after_trick(self, table: SchnapsenTable, winner: int) -> SchnapsenTable | SchnapsenPhase:
        table = self.counted(table)
        if table.facts.points[winner] >= 66:
            return won_by(table, winner)
        if not is_open(table):
            return table
        table = table.draw(winner, 1)
        return table.draw(1 - winner, 1) if table.undealt else table.pick_up(1 - winner)

    def finish(self, table: SchnapsenTable) -> SchnapsenPhase:
        closer = table.facts.closer
        return won_by(table, int(table.tricks[-1].winner == 1) if closer is None else 1 - closer)

    def goals(self, table: SchnapsenTable) -> list[kit.Goal]:
        return [kit.Goal([seat], at_least=66) for seat in (0, 1)]

    def card_worth(self, table: SchnapsenTable, card: kit.Card) -> int:
        return WORTH[card.rank] if card.rank else 0

    def tally(self, table: SchnapsenTable, side: tuple[int, ...]) -> int:
        marriages = [table.facts.marriages[seat] for seat in side if table.tricks_won[seat]]
        return super().tally(table, side) + sum(marriages)

    def counted(self, table: SchnapsenTable) -> SchnapsenTable:
        """The table with the points in its facts brought up to date."""
        points = (self.tally(table, (0,)), self.tally(table, (1,)))
        return table.with_facts(kit.evolve(table.facts, points=points))


def won_by(table: SchnapsenTable, winner: int) -> SchnapsenPhase:
    """The end of the hand, with the winner's game points."""
    facts, loser = table.facts, 1 - winner
    if facts.closer == loser:
        score, outcome = facts.forfeit, "closing_failed"
    elif facts.points[winner] < 66:
        score, outcome = 1, "last_trick"
    elif not table.tricks_won[loser]:
        score, outcome = 3, "schwarz"
    else:
        score, outcome = (2, "schneider") if facts.points[loser] < 33 else (1, "won")
    return kit.HandOver(table, kit.side_points(table, [winner], score), outcome)


@kit.register_game
@kit.frozen(kw_only=True)
class Schnapsen(kit.Game[Move, SchnapsenFacts]):
    """The rules of Schnapsen."""

    name = "schnapsen"
    players = 2
    pack = PACK

    target: int = kit.option(7, "The game points that win the game", minimum=1)
    late_marriages: bool = kit.option(
        True, "Marriages may be declared after the drawing has stopped"
    )

    def rules_in_brief(self) -> list[str]:
        marrying = "at any lead" if self.late_marriages else "while the stock is open"
        return IN_BRIEF.format(marrying=marrying, target=self.target).split("\n\n")

    def hand_size(self, hands_scored: int) -> int:
        return 5

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        return max(scores) >= self.target

    def ranking(self, trump: kit.Suit | None) -> kit.Ranking:
        return RANKINGS[trump]

    def open_hand(self, table: SchnapsenTable) -> SchnapsenPhase:
        table = table.turn_up().with_trump(table.undealt[0].suit, SchnapsenFacts())
        return Tricks(RANKINGS[table.trump]).start(table, kit.left_of(table, table.dealer))

    def tallies_for(self, view: "kit.View[Schnapsen, Any, Any, SchnapsenFacts]") -> list[kit.Tally]:
        return [kit.Tally((s,), n, "points", at_least=66) for s, n in enumerate(view.facts.points)]

    def reason_for(self, view: kit.View, action: Any) -> kit.Reason | None:
        if isinstance(action, Marry):
            worth = 40 if action.suit is view.trump else 20
            return kit.Reason(
                "marriage", kit.Sentence("It counts {} once you have a trick.", worth)
            )
        return None
