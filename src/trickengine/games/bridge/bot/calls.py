"""The basic bot's calls: find a fit, and bid as high as the points of the two hands allow."""

from trickengine import Suit
from trickengine.engine import Acted, Pass
from trickengine.games.bridge.actions import Bid, Call, Double
from trickengine.games.bridge.bot.system import (
    FIT,
    FOR_GAME,
    MAJORS,
    NO_TRUMP_OPENINGS,
    TO_OPEN,
    high_card_points,
    is_for_takeout,
    is_game,
    length_for_new_suit,
    points_needed,
    promises,
    to_overcall,
)
from trickengine.games.bridge.contract import BridgeView
from trickengine.games.bridge.seats import partner_of


def choose_call(view: BridgeView) -> Call:
    """The call that the system gives for this hand and auction."""
    bidder = Bidder(view)
    if bidder.mine.has_spoken or bidder.partners.has_spoken:
        call = bidder.later_call()
    else:
        call = bidder.opening() if view.facts.bid is None else bidder.overcall(view.facts.bid)
    return call or Pass()


class Bidder:
    """A seat's hand, and what the auction has told it. A rule that does not apply gives None."""

    def __init__(self, view: BridgeView) -> None:
        seat = view.seat
        assert seat is not None
        calls = [(e.seat, e.action) for e in view.seen if isinstance(e, Acted) and e.action]
        shown = promises(calls)
        self.mine, self.partners = shown[seat], shown[partner_of(seat)]
        self.their_suits = {
            call.strain
            for other, call in calls
            if isinstance(call, Bid) and call.strain and other not in (seat, partner_of(seat))
        }
        self.hand = view.hand
        self.points = high_card_points(view.hand)
        self.lengths = {suit: len(view.hand.of_suit(suit)) for suit in Suit}
        self.longest_first = sorted(Suit, key=self.lengths.__getitem__)[::-1]
        self.bids = [call for call in view.legal_actions() if isinstance(call, Bid)]
        self.may_double = Double() in view.legal_actions()
        self.last = view.facts.bid
        self.ours = view.facts.bid if view.facts.bidder == partner_of(seat) else None
        is_interrupted = bool(calls) and not isinstance(calls[-1][1], Pass)
        self.must_bid = self.partners.is_forcing and not is_interrupted

    def opening(self) -> Call | None:
        """No trump if the hand fits, else a five-card major, else the longer minor."""
        for level, points in NO_TRUMP_OPENINGS.items():
            if self.is_balanced() and self.points in points:
                return Bid(level, None)
        longest = self.longest_first[0]
        if self.points + (self.lengths[longest] >= 6) < TO_OPEN:
            is_good = high_card_points(self.hand.of_suit(longest)) >= 5
            return Bid(3, longest) if self.lengths[longest] >= 7 and is_good else None
        if self.lengths[longest] >= 5:
            return Bid(1, longest)
        diamonds, clubs = self.lengths[Suit.DIAMONDS], self.lengths[Suit.CLUBS]
        return Bid(1, Suit.DIAMONDS if diamonds >= 4 or diamonds > clubs else Suit.CLUBS)

    def overcall(self, theirs: Bid) -> Call | None:
        """No trump with their suits stopped, a good five-card suit, or a double for takeout."""
        no_trump = self.cheapest(None)
        is_strong = self.points >= NO_TRUMP_OPENINGS[1].start and self.is_balanced()
        if no_trump and no_trump.level <= 2 and is_strong and self.stops_their_suits():
            return no_trump
        unbid = [suit for suit in self.longest_first if suit not in self.their_suits]
        for suit in unbid:
            bid, length = self.cheapest(suit), self.lengths[suit]
            is_good = high_card_points(self.hand.of_suit(suit)) >= 3 or self.points >= TO_OPEN
            if bid and is_good and length >= max(5, bid.level + 3):
                return bid if self.points >= to_overcall(bid.level) else None
        has_shape = all(self.lengths[suit] >= 3 for suit in unbid) and all(
            self.lengths[suit] <= 2 for suit in self.their_suits
        )
        if is_for_takeout(theirs) and self.points >= (
            TO_OPEN - 1 + theirs.level if has_shape else 18
        ):
            return Double() if self.may_double else None
        return None

    def later_call(self) -> Call | None:
        """Once the side has spoken: a major fit, a new suit, no trump, then a minor fit."""
        fits = [suit for suit in self.longest_first if self.together(suit) >= FIT]
        major = next((suit for suit in fits if suit in MAJORS), None)
        call: Call | None
        if major is not None:
            call = self.highest(major)
        elif self.ours is not None and is_game(self.ours):
            call = self.highest(self.ours.strain)
        else:
            call = self.new_suit() or self.without_a_major(fits[0] if fits else None)
        return call or self.forced_bid() or self.penalty_double()

    def new_suit(self) -> Bid | None:
        """The longest suit that nobody has named, if there are the cards and the points for it."""
        named = self.mine.suits | self.partners.suits | self.their_suits
        total = self.points + self.partners.points
        # Of two four-card suits the cheaper comes first, which leaves room for the other.
        cheapest = [bid for bid in self.bids[:5] if bid.strain and bid.strain not in named]
        for bid in sorted(cheapest, key=lambda bid: -self.length_of(bid)):
            if bid.strain not in MAJORS and (self.is_balanced() or self.partners.opened_no_trump):
                continue
            is_long = self.length_of(bid) >= length_for_new_suit(bid, self.mine, self.partners)
            if is_long and bid.level <= 3 and total >= self.needs(bid):
                if self.needs(bid) == 0 and total >= FOR_GAME:
                    return Bid(3, bid.strain)
                if len(self.mine.suits) < 2:
                    return bid
        return None

    def without_a_major(self, minor: Suit | None) -> Bid | None:
        """Game in no trump, else a minor fit or a long suit again, else less in no trump."""
        no_trump = self.highest(None) if self.stops_their_suits() else None
        if no_trump is not None and is_game(no_trump):
            return no_trump
        if minor is not None:
            return self.highest(minor)
        longest = self.longest_first[0]
        if self.lengths[longest] >= 6 > self.mine.lengths[longest] and longest in self.mine.suits:
            return self.highest(longest) or no_trump
        return no_trump

    def highest(self, strain: Suit | None) -> Bid | None:
        """The best contract in a strain that the side has the points for."""
        total = self.points + self.partners.points + self.points_for_shape(strain)
        bids = [bid for bid in self.bids if bid.strain is strain and total >= self.needs(bid)]
        slams = [bid for bid in bids if bid.level >= 6]
        if slams:
            return slams[-1]
        if not bids or (self.ours is not None and is_game(self.ours) and not self.corrects(strain)):
            return None
        return next((bid for bid in bids if is_game(bid)), bids[-1])

    def corrects(self, strain: Suit | None) -> bool:
        """Whether partner's game in no trump is better played in this strain."""
        return self.ours == Bid(3, None) and strain in MAJORS

    def forced_bid(self) -> Bid | None:
        """Partner has asked for a bid, and none is earned: the cheapest sensible one."""
        if not self.must_bid or self.last is None or is_game(self.last):
            return None
        suits = [
            suit for suit in self.longest_first if suit in self.mine.suits | self.partners.suits
        ]
        best = max(suits, key=self.together)
        if self.together(best) < FIT and self.lengths[suits[0]] >= 5:
            best = suits[0]
        has_fit = self.together(best) >= FIT - 1 or self.lengths[best] >= 5
        bid, no_trump = self.cheapest(best), self.cheapest(None)
        if bid and no_trump and self.mine.has_spoken and self.together(best) < FIT:
            return no_trump if no_trump.level < bid.level or not has_fit else bid
        return bid

    def penalty_double(self) -> Double | None:
        """The opponents have bid game, though our side has most of the points."""
        is_high = self.last is not None and is_game(self.last)
        is_ours = self.points >= 10 and self.points + self.partners.points >= 23
        return Double() if self.may_double and is_high and is_ours else None

    def points_for_shape(self, trump: Suit | None) -> int:
        """With a fit, short suits are worth ruffs. A long suit is worth tricks in any case."""
        if trump is None or self.together(trump) < FIT:
            return max(self.lengths[self.longest_first[0]] - 5, 0)
        return sum(max(3 - self.lengths[suit], 0) for suit in Suit if suit is not trump)

    def needs(self, bid: Bid) -> int:
        return points_needed(bid, self.mine, self.partners)

    def together(self, suit: Suit) -> int:
        return self.lengths[suit] + self.partners.lengths[suit]

    def length_of(self, bid: Bid) -> int:
        return 0 if bid.strain is None else self.lengths[bid.strain]

    def cheapest(self, strain: Suit | None) -> Bid | None:
        return next((bid for bid in self.bids if bid.strain is strain), None)

    def is_balanced(self) -> bool:
        """No void, no singleton, and at most one doubleton."""
        shortest, second, *_ = sorted(self.lengths.values())
        return shortest >= 2 and second >= 3

    def stops_their_suits(self) -> bool:
        """Whether each of the opponents' suits has a guarded honour here, or partner said so."""
        return self.partners.opened_no_trump or all(
            any((card.rank or 0) + self.lengths[suit] >= 15 for card in self.hand.of_suit(suit))
            for suit in self.their_suits
        )
