"""A small game in which seats state things of their hands, and copies that do so wrongly."""

import attrs

from tests.testing.plugins import RANKINGS, Tricks
from trickengine import CardSet, kit
from trickengine.engine import Statement

PACK = CardSet("9H TH JH QH KH AH 9S TS JS QS KS AS")


def run_of(length, pack=PACK):
    """Belote's declaration: so many cards of one suit in a row."""
    suits = [sorted(set(pack.of_suit(suit))) for suit in kit.Suit]
    runs = [cards[at : at + length] for cards in suits for at in range(len(cards) - length + 1)]
    return Statement.any_of(map(Statement.all_of, runs))


@attrs.frozen
class Declare(kit.Action):
    verb = "declare"


class Declaring(kit.Round):
    def choices(self, table, seat):
        return (kit.Pass(), Declare())

    def forbids(self, action):
        if isinstance(action, Declare):
            return self.table.rules.refusal(self.table.hand(self.turn))
        return None

    def after(self, action):
        table = self.table
        if isinstance(action, Declare):
            table = table.state(self.turn, table.rules.statement)
        return self.next_seat(table)

    def close(self, table):
        return table.rules.exchange(table)


@attrs.frozen(kw_only=True)
class Declares(kit.Game[kit.Pass | Declare | kit.Discard | kit.Give, kit.Facts]):
    """Each of three seats may declare, from seat 0 on. Then seat 0 leads."""

    name = "declares"
    players = 3
    pack = PACK
    statement = run_of(2)
    size = 3

    def is_over(self, scores, hands_scored):
        return hands_scored > 0

    def hand_size(self, hands_scored):
        return self.size

    def ranking(self, trump):
        return RANKINGS[trump]

    def open_hand(self, table):
        return Declaring(table, tuple(range(self.players)))

    def refusal(self, hand):
        if self.statement.is_true_of(hand):
            return None
        return kit.Refusal("nothing_to_declare", "You have no run.", needs=self.statement)

    def exchange(self, table):
        return self.play(table)

    def play(self, table):
        return Tricks(RANKINGS[None]).start(table, 0)

    def points(self, table):
        return table.tricks_won


def declaring(statement, base=Declares, **terms):
    """The rules with another declaration."""
    return type(base.__name__, (base,), {"statement": statement, **terms})()


class DrawsAndDiscards(Declares):
    def exchange(self, table):
        return kit.Discarding(table.draw(1, 1), 1, self.play)


class GivesAndGetsBack(Declares):
    def exchange(self, table):
        return kit.Giving(table, 2, 1, lambda table: kit.Giving(table, 1, 2, self.play))


class KeepsItsSpades(Declares):
    """As with taroks, seat 1 discards a spade only if it has nothing else, and then face up."""

    def exchange(self, table):
        duty = kit.Duty(PACK.of_suit("H"), "must_keep_spades", "Discard a heart if you can.")
        return kit.Discarding(table, 1, self.stop, face_up=PACK.of_suit("S"), duties=[duty])

    def stop(self, table):
        return kit.HandOver(table, [0] * self.players)


class ThrowsInWithNoSpade(Declares):
    """As in Tarok, a deal stands only if every seat holds a trump."""

    def open_hand(self, table):
        holds_one = Statement.any_of(PACK.of_suit("S"))
        for seat in range(self.players):
            if not holds_one.is_true_of(table.hand(seat)):
                return kit.HandOver(table.state(seat, ~holds_one), None)
            table = table.state(seat, holds_one)
        return super().open_hand(table)


class StatesTooLittle(Declares):
    def refusal(self, hand):
        no_ace = None if hand.of_rank("A") else kit.Refusal("no_ace", "You need an ace too.")
        return super().refusal(hand) or no_ace


class KeepsQuietAboutWhatItNeeds(Declares):
    def refusal(self, hand):
        return super().refusal(hand) and kit.Refusal("nothing_to_declare", "You have no run.")


class StatesTooMuch(Declares):
    def refusal(self, hand):
        return None if len(hand.of_suit("H")) == 3 else super().refusal(hand)


class TellsBySilence(Declares):
    def open_hand(self, table):
        has_run = self.statement.is_true_of(table.hand(1))
        return self.play(table.state(1, self.statement) if has_run else table)
