"""Small games for the rarer powers of trick play, and a broken one for each. None is registered."""

from tests.own_packs import BELLS, FOURFOLD, LEAVES
from tests.testing.plugins import Take
from trickengine import kit
from trickengine.kit import JOKER, Card, CardSet, Duty, FaceDown, Pile, Suit

TURNED = Pile("turned")
ACES = kit.pack(14)
HEARTS_ARE_TRUMP = kit.Ranking(Suit.HEARTS)


@kit.frozen
class OddFacts(kit.Facts):
    count: int = 0


class Counting(kit.TrickRules):
    """An ace counts 5 and any other card 1."""

    def card_worth(self, table, card):
        return 5 if card in ACES else 1

    def finish(self, table):
        sides = map(table.side_of, range(table.players))
        return kit.HandOver(table, [self.tally(table, side) for side in sides])


@kit.frozen(kw_only=True)
class Odd(kit.Game[kit.Discard | kit.NameTrump | Take, OddFacts]):
    """Two partnerships with three cards each, and hearts for trump."""

    name = "odd"
    players, pack, sides, is_open_ended = 4, kit.pack(10), ((0, 2), (1, 3)), True
    Tricks = Counting

    def hand_size(self, hands_scored):
        return 3

    def ranking(self, trump):
        return HEARTS_ARE_TRUMP

    def open_hand(self, table):
        return self.play(table)

    def play(self, table):
        tricks = self.Tricks(HEARTS_ARE_TRUMP)
        return tricks.start(table.with_trump(Suit.HEARTS), kit.left_of(table, table.dealer))


class Uneven(Odd):
    """The dealer's left has one card more, which is left over."""

    def hand_size(self, hands_scored):
        return (4, 3, 3, 3)


class DealerSitsOut(Odd):
    def hand_size(self, hands_scored):
        return [4, 3, 3, 0]

    def open_hand(self, table):
        return kit.Discarding(table.sit_out(table.dealer), (table.dealer + 1) % 4, self.play)


class Covered(Odd):
    """Any card may go face down."""

    class Tricks(Counting):
        def plays_face_down(self, table, seat):
            return FaceDown(table.hand(seat))


class UnderCard(Odd):
    """The first leader lays a card aside, which stands for a club and is seen by its winner."""

    class Tricks(Counting):
        def plays_face_down(self, table, seat):
            under, trick = table.aside(seat), table.trick
            is_due = not table.hand(seat) or trick.suit is Suit.CLUBS
            if under and (is_due or trick.leader == seat):
                return FaceDown(under, must=is_due, suit=Suit.CLUBS, winner_looks=True)
            return None

    def open_hand(self, table):
        return kit.Discarding(table, kit.left_of(table, table.dealer), self.play)


class Jester(Odd):
    """The joker may go on any trick. When it is led, the next card settles the suit."""

    pack = kit.pack(12, joker=True)

    class Tricks(Counting):
        def __init__(self, ranking):
            super().__init__(ranking, exempt=CardSet(JOKER))

        def suits_to_name(self, table, seat, card):
            return ()


class FreshSuit(Jester):
    """A led joker calls for a suit that has not been led."""

    class Tricks(Counting):
        def suits_to_name(self, table, seat, card):
            return [suit for suit in Suit if all(t.suit is not suit for t in table.tricks)]


class Taking(kit.Choice):
    name = "taking"

    def __init__(self, table, packets):
        self.packets = packets
        super().__init__(table, kit.left_of(table, table.dealer), [Take(1), Take(2)])

    def after(self, action):
        table, seat = self.table, self.turn
        table = table.pick_up(seat, self.packets[action.stake - 1])
        table = table.add_to_winnings(kit.left_of(table, seat), TURNED)
        no_aces = Duty(table.rules.pack - ACES, "ace_stays", "An ace may not go.")
        return kit.Discarding(table, seat, table.rules.play, 2, duties=[no_aces], to_winnings=True)


class Talon(Odd):
    """The leader takes half of a talon and discards to its winnings. The rest is the next seat's.

    The winner of each trick takes an undealt card, and that of the second the dealer's winnings.
    """

    class Tricks(Counting):
        def after_trick(self, table, winner):
            if len(table.tricks) == 2:
                table = table.add_to_winnings(winner, Pile("won", (table.dealer + 1) % 4))
            return table.turn_up().add_to_winnings(winner, TURNED)

    def open_hand(self, table):
        return Taking(table.turn_up(4), [CardSet(table.undealt[:2]), CardSet(table.undealt[2:4])])


class Strict(Odd):
    """Follow suit, trump, overtrump and head the trick. The last is worth 10 more."""

    class Tricks(Counting):
        def __init__(self, ranking):
            super().__init__(ranking, last_trick=10)

        def follow_duties(self, number, cards, suit):
            usual = super().follow_duties(number, cards, suit)
            return (*usual, Duty.to_trump(), Duty.to_overtrump(), Duty.to_head())


class OwnPack(Talon):
    """Most of the above, with a choice of trump, on a pack with four of each card."""

    pack = FOURFOLD

    class Tricks(Talon.Tricks):
        def card_worth(self, table, card):
            return 5 if card in FOURFOLD & "AS AG" else 1

        def plays_face_down(self, table, seat):
            return FaceDown(table.hand(seat) & "US", among=FOURFOLD & "US")

        def suits_to_name(self, table, seat, card):
            return [LEAVES] if table.tricks else []

        def follow_duties(self, number, cards, suit):
            return (*super().follow_duties(number, cards, suit), Duty.to_head())

    def ranking(self, trump):
        return kit.Ranking(trump, pack=FOURFOLD)

    def open_hand(self, table):
        return kit.NamingTrump(table, table.dealer, [BELLS, LEAVES, None], self.exchange)

    def exchange(self, table):
        seat, no_jokers = table.dealer, Duty(FOURFOLD - "W W W W", "stays", "That card stays.")
        table = table.turn_up(3).pick_up(seat, CardSet(table.undealt[1:3]))
        table = table.add_to_winnings(kit.left_of(table, seat), TURNED)
        return kit.Discarding(table, seat, self.play, 2, duties=[no_jokers], to_winnings=True)

    def play(self, table):
        return self.Tricks(self.ranking(table.trump)).start(table, kit.left_of(table, table.dealer))


SOUND = [OwnPack, Uneven, DealerSitsOut, Covered, UnderCard, Jester, FreshSuit, Talon, Strict]


class ForgetsToDiscard(Uneven):
    def open_hand(self, table):
        return self.play(table.draw(table.dealer, 1))


class OffersACardThatItLacks(Odd):
    class Tricks(Counting):
        def plays_face_down(self, table, seat):
            return FaceDown(CardSet([Card("AS"), Card("KS"), Card("QS"), Card("JS")]))


class CountsFaceDownCardsAloud(Covered):
    def facts(self, table):
        return OddFacts(len(table.won(0, 1, 2, 3).of_suit("S")))


class FollowsTheLastCard(Jester):
    class Tricks(Jester.Tricks):
        def follow_duties(self, number, cards, suit):
            return super().follow_duties(number, cards, cards[-1].suit or suit)


class NamesASuitThatIsNotInPlay(Jester):
    pack = kit.pack(11, joker=True) - kit.pack().of_suit("D")

    class Tricks(Counting):
        def suits_to_name(self, table, seat, card):
            return list(Suit)


class CountsOnlyWholeTricks(Talon):
    class Tricks(kit.TrickRules):
        finish = Counting.finish

        def worth(self, table, number, cards):
            return len(ACES & set(cards))
