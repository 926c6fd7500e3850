"""A small game with a secret partner and doubling out of turn, and broken copies of it."""

import attrs

from tests.testing.plugins import RANKINGS, Take, Tiny, TinyAction, Tricks
from trickengine import Card, Rules
from trickengine.cards import pack
from trickengine.engine import (
    Action,
    AtOnce,
    CommonEvent,
    Facts,
    HandOver,
    Pass,
    Phase,
    Refusal,
)
from trickengine.primitives import Choice, Discarding, Goal, Round, around

ACE = Card("AS")


@attrs.frozen
class Kontra(Action):
    verb = "kontra"


@attrs.frozen
class Retour(Action):
    verb = "retour"


@attrs.frozen
class DoublingFacts(Facts):
    taker: int | None = None
    doubles: int = 0


DoublingAction = TinyAction | Kontra | Retour
DoublingEvent = CommonEvent[DoublingAction, DoublingFacts]


class Taking(Round):
    def choices(self, table, seat):
        return (Pass(), Take())

    def after(self, action):
        if isinstance(action, Pass):
            return self.next_seat(self.table)
        table, taker = self.table, self.turn
        ours = [taker, *[s for s in range(4) if s != taker and ACE in table.hand(s)]]
        theirs = [seat for seat in range(4) if seat not in ours]
        table = table.with_sides((tuple(ours), tuple(theirs)), public=False).reveal_side(taker)
        return table.rules.taken(table.with_facts(DoublingFacts(taker)), taker, action)

    def close(self, table):
        return HandOver(table, None)


class Doubling(Tiny, Rules[DoublingAction, DoublingEvent, DoublingFacts]):
    """Four cards each, and no trump. The holder of the ace of spades joins the taker in secret.

    The taker discards, as do the others, and leads. That side needs two of the three tricks. Until
    the second card is played an opponent may say kontra, and the other side then retour.
    """

    name = "doubling"
    pack = pack(11)
    sides = None

    def hand_size(self, hands_scored):
        return 4

    def open_hand(self, table):
        return Taking(table.with_facts(DoublingFacts()), around(table, table.dealer))

    def taken(self, table, seat, action):
        return self.discarded(table)

    def discarded(self, table):
        for seat in range(4):
            if len(table.hand(seat)) == 4:
                return Discarding(table, seat, self.discarded)
        return Tricks(RANKINGS[None]).start(table, table.facts.taker)

    def declarer_for(self, facts):
        return facts.taker

    def goals_for(self, table):
        return [Goal(side, at_least=2) for side in table.sides or ()]

    def points(self, table):
        ours, theirs = table.sides
        stake = 2**table.facts.doubles * (1 if sum(table.tricks_won[s] for s in ours) >= 2 else -1)
        return [stake * len(theirs) // len(ours) if s in ours else -stake for s in range(4)]

    def actions_out_of_turn(self, table, seat):
        return (Kontra(), Retour())

    def forbids_out_of_turn(self, table, seat, action):
        taker, is_retour = table.facts.taker, isinstance(action, Retour)
        if taker is None or len(table.played) > 1 or table.facts.doubles != is_retour:
            return Refusal("not_now", "This is no time for {verb}.", verb=action.verb)
        if (seat in table.side_of(taker)) != is_retour:
            return Refusal("wrong_side", "Only the other side may say {verb}.", verb=action.verb)
        return None

    def after_out_of_turn(self, table, seat, action):
        facts = attrs.evolve(table.facts, doubles=table.facts.doubles + 1)
        return table.with_facts(facts).reveal_side(seat)


class Asking(Choice):
    name = "doubling"

    def after(self, action):
        return self.table.rules.discarded(self.table)


class WaitsForTheOpponents(Doubling):
    def taken(self, table, seat, action):
        return AtOnce(Asking(table, other, [Pass()]) for other in table.sides[1])


class OffersWhatTheTakerCannotKnow(Doubling):
    def forbids_out_of_turn(self, table, seat, action):
        if seat == table.facts.taker and ACE in table.hand((seat + 1) % 4):
            return Refusal("not_now", "Not with that partner.")
        return super().forbids_out_of_turn(table, seat, action)


class DoublesForEver(Doubling):
    def after_out_of_turn(self, table, seat, action):
        return table


class Nodding(Phase):
    name = "nodding"

    def after(self, action):
        return self.table.rules.discarded(self.table)

    def on_table(self, table):
        return Nodding(table, (self.turn + table.facts.doubles) % 4, self.legal)


class PassesTheTurnOn(Doubling):
    def taken(self, table, seat, action):
        return Nodding(table, seat, (Pass(),))


class RevealsThePartnerTooSoon(Doubling):
    def taken(self, table, seat, action):
        return self.discarded(table.reveal_side(*table.sides[0]))
