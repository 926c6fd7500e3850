"""A small game, and copies of it that are each broken in one way. None is registered."""

import random

import attrs

from trickengine import Card, IllegalActionError, Rules, Suit
from trickengine.cards import pack
from trickengine.engine import (
    Action,
    CommonEvent,
    Deal,
    Discard,
    Event,
    Facts,
    HandOver,
    Pass,
    Phase,
    Play,
    option,
)
from trickengine.primitives import Discarding, Ranking, Round, TrickRules, around

RANKINGS = {trump: Ranking(trump) for trump in (None, *Suit)}


@attrs.frozen
class Take(Action):
    verb = "take"
    stake: int = 1


@attrs.frozen
class TinyFacts(Facts):
    taker: int | None = None
    hint: Card | None = None
    aside: str = attrs.field(default="", eq=False)


@attrs.frozen
class Whisper(Event):
    kind = "whisper"
    card: Card


TinyAction = Deal | Pass | Take | Discard | Play
TinyEvent = CommonEvent[TinyAction, TinyFacts] | Whisper


class Taking(Round):
    def choices(self, table, seat):
        return table.rules.choices()

    def after(self, action):
        rules = self.table.rules
        if isinstance(action, Pass):
            return self.next_seat(rules.passed(self.table))
        return rules.taken(self.table, self.turn, action)

    def close(self, table):
        return table.rules.all_passed(table)

    def refusal(self, action):
        return self.table.rules.refusal(self.table, action)


class Tricks(TrickRules):
    def finish(self, table):
        return HandOver(table, table.rules.points(table))


@attrs.frozen(kw_only=True)
class Tiny(Rules[TinyAction, TinyEvent, TinyFacts]):
    """Three cards each. Whoever takes draws one card, discards one and leads; a trick scores 1."""

    name = "tiny"
    players = 4
    pack = pack(10)

    hands: int = option(3, "The length of the game", minimum=1)

    def is_over(self, scores, hands_scored):
        return hands_scored >= self.hands

    def hand_size(self, hands_scored):
        return 3

    def ranking(self, trump):
        return RANKINGS[trump]

    def open_hand(self, table):
        table = table.with_trump(table.undealt[0].suit).turn_up()
        return Taking(table, around(table, table.dealer))

    def choices(self):
        return (Pass(), Take(1), Take(2))

    def passed(self, table):
        return table

    def all_passed(self, table):
        return HandOver(table, None)

    def refusal(self, table, action):
        return None

    def taken(self, table, seat, action):
        return Discarding(table.with_facts(TinyFacts(seat)).draw(seat, 1), seat, self.discarded)

    def discarded(self, table):
        return Tricks(RANKINGS[table.trump]).start(table, table.facts.taker)

    def points(self, table):
        return table.tricks_won


class Anticlockwise(Tiny):
    anticlockwise = True


class LeadsByItsDirection(Anticlockwise):
    def open_hand(self, table):
        seats = around(table, table.dealer)
        return Taking(table, seats[::-1] if self.anticlockwise else seats)


class ForgetsAnOutcome(Tiny):
    def possible_outcomes(self):
        return ("scored",)


class LeaksThroughFacts(Tiny):
    def discarded(self, table):
        (discard,) = table.aside(table.facts.taker)
        return super().discarded(table.with_facts(attrs.evolve(table.facts, hint=discard)))


class LeaksThroughAnUncomparedField(Tiny):
    def passed(self, table):
        return table.with_facts(TinyFacts(aside=str(table.hand(0))))


class LeaksThroughAnEvent(Tiny):
    def passed(self, table):
        return table.announce(Whisper(table.undealt[-1]))


class LeaksToOneSeat(Tiny):
    def discarded(self, table):
        return super().discarded(table.announce(Whisper(table.undealt[0]), to=[2]))


class LeaksThroughARefusal(Tiny):
    def refusal(self, table, action):
        if isinstance(action, Take):
            return IllegalActionError("bad_stake", f"That is too much for {table.undealt[0]}.")
        return None


class LeaksThroughAnErrorCode(Tiny):
    def refusal(self, table, action):
        if isinstance(action, Play) and action.card in table.undealt:
            return IllegalActionError("not_dealt", "You may not.")
        return IllegalActionError("not_allowed", "You may not.")


class LeaksThroughTheTurn(Tiny):
    def discarded(self, table):
        holders = [seat for seat in range(4) if "AS" in table.hand(seat)]
        return Tricks(RANKINGS[table.trump]).start(table, holders[0] if holders else 0)


class LeaksSecretSides(Tiny):
    sides = None

    def discarded(self, table):
        side = tuple(s for s in range(4) if s == table.facts.taker or "AS" in table.hand(s))
        others = tuple(seat for seat in range(4) if seat not in side)
        return super().discarded(table.with_sides((side, others), public=True))


class RefusesAListedAction(Tiny):
    def taken(self, table, seat, action):
        if seat == table.dealer and action.stake == 2:
            raise IllegalActionError("too_high", "The dealer may not double.")
        return super().taken(table, seat, action)


class ListsAnActionTwice(Tiny):
    def choices(self):
        return (*super().choices(), Take(1))


class ReachesADeadEnd(Tiny):
    def choices(self):
        return ()


class CrashesWhileRefusing(Tiny):
    def refusal(self, table, action):
        return IllegalActionError("bad_stake", f"You may not stake {action.stake}.")


class LosesACard(Tiny):
    def discarded(self, table):
        table = table.with_trump(table.trump)
        table._undealt = table._undealt[1:]
        return super().discarded(table)


class UndoesADiscard(Tiny):
    def taken(self, table, seat, action):
        table = table.with_facts(TinyFacts(seat))
        return Discarding(table, seat, lambda _: self.discarded(table).after(self.lead(table)))

    def lead(self, table):
        return self.discarded(table).legal[0]


class NeverEndsAHand(Tiny):
    def all_passed(self, table):
        return Taking(table, around(table, table.dealer))


class ChangesTheOldState(Tiny):
    def open_hand(self, table):
        return super().open_hand(table.with_facts(TinyFacts()))

    def taken(self, table, seat, action):
        object.__setattr__(table.facts, "taker", seat)
        return super().taken(table, seat, action)


class UsesGlobalRandom(Tiny):
    def discarded(self, table):
        return Tricks(RANKINGS[table.trump]).start(table, random.randrange(4))


class RemembersOtherGames(Tiny):
    hands_played = 0

    def points(self, table):
        RemembersOtherGames.hands_played += 1
        return [self.hands_played, 0, 0, 0]


class SplitsPartners(Tiny):
    sides = ((0, 2), (1, 3))


@attrs.frozen
class Mumble(Take):
    def __str__(self):
        return "take"


class MisprintsAnAction(Tiny, Rules[Deal | Pass | Mumble | Discard | Play, TinyEvent, TinyFacts]):
    def choices(self):
        return (Pass(), Mumble(1), Mumble(2))


@attrs.frozen
class Brittle(Take):
    @classmethod
    def parse(cls, words):
        return cls(int(words[0]))


class CrashesOnBadText(Tiny, Rules[Deal | Pass | Brittle | Discard | Play, TinyEvent, TinyFacts]):
    def choices(self):
        return (Pass(), Brittle(1))


@attrs.frozen
class Undeclared(Event):
    kind = "undeclared"


class AnnouncesAnUndeclaredEvent(Tiny):
    def passed(self, table):
        return table.announce(Undeclared())


@attrs.frozen(kw_only=True)
class HasAnOptionThatNoLogHolds(Tiny):
    bonus: complex = 1j


class ForgetsWhenPickled(Tiny):
    def __reduce__(self):
        return Tiny, ()


class HoldsAListInItsFacts(Tiny):
    def passed(self, table):
        return table.with_facts(TinyFacts(taker=[table.dealer]))


class MisleadsSampling(Tiny):
    """It tells the table that the card laid aside is the one turned up."""

    def discarded(self, table):
        taker = table.facts.taker
        table = table.draw(taker, 1)
        table = table.set_aside(taker, min(table.hand(taker)), among=table.turned)
        return super().discarded(table)


class Melds(Tiny):
    """Not broken: the rules show the taker's best card to all."""

    def discarded(self, table):
        return super().discarded(table.announce(Whisper(max(table.hand(table.facts.taker)))))


@attrs.frozen
class Send(Action):
    verb = "send"
    card: Card
    seat: int


class Sending(Phase):
    name = "sending"

    def after(self, action):
        table = self.table.give(self.turn, action.seat, action.card)
        return Discarding(table, action.seat, table.rules.discarded)


SendsAction = TinyAction | Send


class Sends(Tiny, Rules[SendsAction, CommonEvent[SendsAction, TinyFacts], TinyFacts]):
    """Not broken: the taker sends a card, unseen, to a seat of its choice, which discards."""

    def taken(self, table, seat, action):
        table = table.with_facts(TinyFacts(seat)).draw(seat, 1)
        others = around(table, seat)[:-1]
        sends = [Send(card, other) for card in table.hand(seat) for other in others]
        return Sending(table, seat, tuple(sends))


@attrs.frozen
class Boast(Action):
    verb = "boast"
    stake: int = 1

    def describe(self, names):
        return "boasts"


BoastsAction = TinyAction | Boast


class DescribesAnActionWithNames(
    Tiny, Rules[BoastsAction, CommonEvent[BoastsAction, TinyFacts], TinyFacts]
):
    def choices(self):
        return (Pass(), Boast())


class ListedDuties(Tricks):
    def lead_duties(self, number, played):
        return []


class ListsItsDuties(Tiny):
    def discarded(self, table):
        return ListedDuties(RANKINGS[table.trump]).start(table, table.facts.taker)


class EndsOnAnInt(Tiny):
    def is_over(self, scores, hands_scored):
        return hands_scored // self.hands
