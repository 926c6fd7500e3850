"""Games that each misuse one power of the trick core."""

import attrs

from tests.testing import powers
from tests.testing.plugins import Take, Tricks
from tests.testing.powers import Plain, PowerFacts
from trickengine import CardSet, OptionError, Rules
from trickengine.engine import Action, CommonEvent, Discard, HandOver, Pass, Refusal, Shown
from trickengine.primitives import Goal, Ranking


class SortsAceHighInALowContract(powers.Contract):
    def play(self, table):
        return self.Tricks(Ranking(order="T J Q K A")).start(table, 0)


class AlwaysWinsTogether(powers.Together):
    winners_for = Rules.winners_for

    def is_over(self, scores, hands_scored):
        return hands_scored > 0


class LooksUpAnOpenBid(powers.Unlimited):
    class Raising(powers.Raising):
        def bid_made(self, table, seat, bid):
            return table.with_facts(PowerFacts(bags=self.bids.index(bid)))


@attrs.frozen
class MoreFacts(PowerFacts):
    bonus: int = 0


class ForgetsToAddItsFacts(Plain):
    def open_hand(self, table):
        return super().open_hand(table.with_facts(MoreFacts()))


class DrawsForTheWinnerAlone(powers.Stock):
    class Tricks(Tricks):
        def after_trick(self, table, winner):
            return table.draw(0, 1) if table.undealt else table


class EndsEarlyOnAnOldTable(Plain):
    def open_hand(self, dealt):
        class Sudden(Tricks):
            def after_card(self, table, seat):
                return self.finish(dealt)

        return Sudden(self.ranking(None)).start(dealt, 0)


class OffersAnActionForEver(Plain):
    class Tricks(Tricks):
        def other_actions(self, table, seat):
            return [Take()]

        def after_action(self, table, seat, action):
            return table


class ForbidsWhatItLists(powers.Blind):
    class Peeking(powers.Peeking):
        most = 1

        def __init__(self, table, seat, choices):
            super().__init__(table, seat, choices)
            self.most = 0

        def forbids(self, action):
            is_too_high = isinstance(action, Take) and action.stake > self.most
            return Refusal("too_high", "That is too much.") if is_too_high else None


class TellsASecretDuty(powers.Called):
    class Tricks(powers.CalledTricks):
        is_secret = False


class ShowsCardsThatItLacks(Plain):
    def open_hand(self, table):
        return self.play(table.announce(Shown(1, table.hand(0))))


class HintsAtAHiddenHand(powers.Blind):
    def open_hand(self, table):
        choices = (Pass(), Take()) if table.hand(0).of_rank("A") else (Pass(),)
        return self.Peeking(table.hide_hand(0), 0, choices)


class NeverLooks(Plain):
    def open_hand(self, table):
        return self.play(table.hide_hand((table.dealer + 1) % 4))


class HidesTheDummy(Plain):
    class Tricks(Tricks):
        def player_of(self, table, seat):
            return table.dealer if seat == (table.dealer + 2) % 4 else seat


@attrs.frozen
class Unsealed(Action):
    verb = "seal"
    amount: int


AloudAction = powers.TinyAction | Unsealed


class BidsAloudAtOnce(powers.Sealed, Rules[AloudAction, CommonEvent[AloudAction], PowerFacts]):
    bid = Unsealed


class CountsSealedBidsInItsFacts(powers.Sealed):
    def sealed(self, table, action):
        return table.with_facts(PowerFacts(bags=action.amount))


class ForgetsItsBags(powers.Bags):
    def open_hand(self, table):
        return self.play(table.with_facts(PowerFacts()))


class RefusesItsOwnBags(powers.Bags):
    def check_carried(self, carried):
        if carried.bags:
            raise OptionError("bags must be 0.")


class CarriesAnUnseenCard(powers.Bags):
    class Tricks(Tricks):
        def finish(self, table):
            carry = PowerFacts(hint=CardSet(table.undealt[0]))
            return HandOver(table, table.tricks_won, carry=carry)


class CrownsHalfASide(powers.Contract):
    class Tricks(Tricks):
        def finish(self, table):
            return HandOver(table, [0] * 4, winners=[table.tricks[-1].winner])


class ScoresTheLastTrickToo(powers.Contract):
    def points(self, table):
        last = table.side_of(table.tricks[-1].winner)
        return [points + (seat in last) for seat, points in enumerate(super().points(table))]


class HasAGoalForNoSeat(Plain):
    class Tricks(Tricks):
        def goals(self, table):
            return [Goal([4])]


class ListsBothCopies(powers.Blind):
    pack = powers.DoublePassing.pack

    def open_hand(self, table):
        return self.Peeking(table, 0, [Discard(card) for card in table.hand(0)])


class MiscountsInAHouseRule(Plain):
    class Tricks(Tricks):
        def winner(self, number, cards, suit):
            """The last card wins, but its position is one less."""
            return len(cards) if len(cards) == 4 else len(cards) - 1
