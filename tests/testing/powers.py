"""Sound variants of the small game, one for each power of the trick core. None is registered."""

import attrs

from tests.testing.plugins import RANKINGS, Take, Tiny, TinyAction, Tricks
from trickengine import CardSet, OptionError, Rules
from trickengine.cards import pack
from trickengine.engine import (
    Action,
    AtOnce,
    CommonEvent,
    Facts,
    Give,
    HandOver,
    Looked,
    OpenBid,
    Pass,
    Refusal,
    Shown,
)
from trickengine.primitives import Auction, Choice, Duty, Goal, Passing


@attrs.frozen
class Seal(Action):
    verb = "seal"
    seen_by = "seat"
    amount: int


@attrs.frozen
class PowerFacts(Facts):
    taker: int | None = None
    hint: CardSet | None = None
    bags: int = 0


PowerAction = TinyAction | Give | Seal
PowerEvent = CommonEvent[PowerAction, PowerFacts] | Shown | Looked


class Plain(Tiny, Rules[PowerAction, PowerEvent, PowerFacts]):
    """Three cards each, and the seat after the dealer leads at once."""

    Tricks = Tricks

    def open_hand(self, table):
        return self.play(table)

    def play(self, table):
        return self.Tricks(RANKINGS[None]).start(table, (table.dealer + 1) % self.players)


class DummyTricks(Tricks):
    def player_of(self, table, seat):
        return 3 if seat == 1 else seat


class Dummy(Plain):
    """Seat 1 shows its cards, and seat 3 plays them."""

    Tricks = DummyTricks

    def open_hand(self, table):
        return self.play(table.show(1))


class Peeking(Choice):
    name = "peeking"

    def after(self, action):
        return self.table.rules.play(self.table.look(0))


class Blind(Plain):
    """Seat 0 speaks before it looks at its cards."""

    Peeking = Peeking

    def open_hand(self, table):
        return self.Peeking(table.hide_hand(0), 0, (Pass(), Take()))


class Sealing(Choice):
    name = "sealing"

    def __init__(self, table, seat, done):
        self.done = done
        super().__init__(table, seat, [table.rules.bid(amount) for amount in (1, 2, 3)])

    def forbids(self, action):
        is_too_high = action.verb == "seal" and action.amount > self.turn + 2
        return Refusal("too_high", "That is too much for your seat.") if is_too_high else None

    def after(self, action):
        rules = self.table.rules
        return rules.sealing(rules.sealed(self.table, action), (*self.done, self.turn))


class Sealed(Plain):
    """All make a sealed bid at once."""

    bid = Seal

    def open_hand(self, table):
        return self.sealing(table, ())

    def sealing(self, table, done):
        phases = [Sealing(table, seat, done) for seat in range(4) if seat not in done]
        return AtOnce(phases) if phases else self.play(table)

    def sealed(self, table, action):
        return table


class PassesTogether(Plain):
    def open_hand(self, table):
        return Passing(table, 2, 1, self.play).at_once()


class BagTricks(Tricks):
    def finish(self, table):
        bags = table.facts.bags + table.tricks_won[0]
        winners = [0] * (bags >= 4)
        return HandOver(table, table.tricks_won, carry=PowerFacts(bags=bags), winners=winners)


class Bags(Plain):
    """Seat 0's tricks are carried on, and it wins with the fourth."""

    Tricks = BagTricks

    def open_hand(self, table):
        return self.play(table.with_facts(table.facts or PowerFacts()))

    def check_carried(self, carried):
        if not 0 <= carried.bags < 4:
            raise OptionError("bags must be from 0 to 3.")


class SuddenTricks(Tricks):
    def after_card(self, table, seat):
        return self.finish(table) if table.played.of_rank("A") else table


class Sudden(Plain):
    """The first ace ends the hand."""

    Tricks = SuddenTricks


class StockTricks(Tricks):
    def after_trick(self, table, winner):
        return table.draw(winner, 1).draw(1 - winner, 1) if table.undealt else table


class Stock(Plain):
    players = 2
    pack = pack("Q")
    Tricks = StockTricks


class DoubleStock(Stock):
    pack = pack("K") + pack("K")


class Double(Tiny):
    pack = pack("Q") + pack("Q")


class DoublePassing(PassesTogether):
    pack = pack("K") + pack("K")


class CalledTricks(Tricks):
    is_secret = True

    def seat_duties(self, table, seat):
        duty = Duty("TC", "must_play_ten", "Play the ten of clubs.", secret=self.is_secret)
        usual = super().seat_duties(table, seat)
        return (*usual, duty) if table.hand(seat).of_rank("A") else usual


class Called(Plain):
    """Whoever holds an ace must play the ten of clubs if it can."""

    Tricks = CalledTricks


class ContractTricks(Tricks):
    def goals(self, table):
        return [Goal([0, 2], at_least=2), Goal([1, 3], at_least=2)]


class Contract(Plain):
    """Partners score their tricks."""

    sides = ((0, 2), (1, 3))
    Tricks = ContractTricks

    def points(self, table):
        won = table.tricks_won
        return [won[0] + won[2], won[1] + won[3]] * 2


class WidowTricks(Tricks):
    def finish(self, table):
        return super().finish(table.with_facts(PowerFacts(hint=CardSet(table.undealt[0]))))


class NamesTheWidow(Plain):
    """The facts name the top undealt card once the hand is over."""

    Tricks = WidowTricks


@attrs.frozen(kw_only=True)
class Derived(Plain):
    cards: int = attrs.field(
        init=False, default=attrs.Factory(lambda self: 1 + self.hands % 3, takes_self=True)
    )

    def hand_size(self, hands_scored):
        return self.cards


class Together(Plain):
    """All score the leader's tricks, and win with one, unless it takes the queen of spades."""

    pack = pack(12)
    sides = ((0, 1, 2, 3),)

    class Tricks(Tricks):
        def finish(self, table):
            leader = (table.dealer + 1) % 4
            points = [table.tricks_won[leader]] * 4
            return HandOver(table, points, nobody_wins="QS" in table.won(leader))

    def winners_for(self, scores):
        return range(4) if scores[0] else ()


@attrs.frozen
class Bid(OpenBid):
    lowest, step = 50, 5


class Raising(Auction):
    def won(self, table, seat, bid):
        return table.rules.play(table.with_facts(PowerFacts(seat, bags=bid.number)))

    def passed_out(self, table):
        return HandOver(table, None)


class Unlimited(
    Plain, Rules[PowerAction | Bid, CommonEvent[PowerAction | Bid, PowerFacts], PowerFacts]
):
    """An auction by fives from 50, whose winner scores its bid for each trick."""

    Raising = Raising

    def open_hand(self, table):
        return self.Raising(table, (table.dealer + 1) % 4, Bid.ladder())

    def points(self, table):
        facts = table.facts
        return [won * facts.bags * (s == facts.taker) for s, won in enumerate(table.tricks_won)]


SOUND = [
    *[Dummy, Blind, Sealed, PassesTogether, Bags, Sudden, Stock, Called, Contract, Derived],
    *[Double, DoubleStock, DoublePassing],
]
