"""The basic bot's calls: answer partner, find a fit, and bid as high as the two hands allow."""

from trickengine import Rank, Suit
from trickengine.engine import Acted, Pass
from trickengine.games.bridge.actions import Bid, Call, Double
from trickengine.games.bridge.bot.inferences import Inferences
from trickengine.games.bridge.bot.system import (
    BLACKWOOD,
    FIT,
    FOR_GAME,
    FOR_STRONG_TWO,
    MAJORS,
    NO_TRUMP_OPENINGS,
    STRONG_TWO,
    SUITS,
    TO_INVITE,
    TO_OPEN,
    TO_RESPOND,
    TRANSFERS,
    Question,
    height,
    high_card_points,
    is_game,
    to_overcall,
)
from trickengine.games.bridge.contract import BridgeView


def choose_call(view: BridgeView) -> Call:
    """The call that the system gives for this hand and auction."""
    bidder = Bidder(view)
    if bidder.mine.spoken or bidder.partners.spoken:
        call = (
            bidder.answer() or bidder.follow_up() or bidder.over_no_trump() or bidder.later_call()
        )
    else:
        call = bidder.opening() if bidder.last is None else bidder.overcall(bidder.last)
    # Points alone cannot tell a grand slam, and a partner who has bid six wants no answer.
    is_seven = isinstance(call, Bid) and call.level == 7
    return call if call and call in view.legal_actions() and not is_seven else Pass()


class Bidder(Inferences):
    """A seat's hand, and what the auction has told it. A rule that does not apply gives None."""

    def __init__(self, view: BridgeView) -> None:
        assert view.seat is not None
        calls = [(e.seat, e.action) for e in view.seen if isinstance(e, Acted) and e.action]
        super().__init__(calls, view.seat)
        self.hand, self.facts = view.hand, view.facts
        self.points = high_card_points(view.hand)
        self.lengths = {suit: len(view.hand.of_suit(suit)) for suit in SUITS}
        self.longest_first = sorted(SUITS, key=self.lengths.__getitem__)[::-1]
        self.bids = [call for call in view.legal_actions() if isinstance(call, Bid)]
        self.fits = [suit for suit in self.longest_first if self.together(suit) >= FIT]
        self.standing = self.last.strain if self.last else None
        self.has_game = self.last is not None and not self.is_theirs and is_game(self.last)

    def opening(self) -> Bid | None:
        """Two clubs or no trump if the hand fits, else a five-card major, else the longer minor."""
        if self.points >= FOR_STRONG_TWO:
            return STRONG_TWO
        for level, points in NO_TRUMP_OPENINGS.items():
            if self.is_balanced() and self.points in points:
                return Bid(level, None)
        longest = self.longest_first[0]
        if self.points + (self.lengths[longest] >= 6) < TO_OPEN:
            return self.weak_opening(longest)
        if self.lengths[longest] >= 5:
            return Bid(1, longest)
        diamonds, clubs = self.lengths[Suit.DIAMONDS], self.lengths[Suit.CLUBS]
        return Bid(1, Suit.DIAMONDS if diamonds >= 4 or diamonds > clubs else Suit.CLUBS)

    def weak_opening(self, suit: Suit) -> Bid | None:
        """Two of six good cards or three of seven, unless that might lose a fit in a major."""
        bid = Bid(min(self.lengths[suit] - 4, 3), suit)
        is_good = high_card_points(self.hand.of_suit(suit)) >= 4 and self.points >= TO_RESPOND
        has_major = any(self.lengths[major] >= 4 for major in MAJORS if major is not suit)
        return bid if is_good and not has_major and height(bid) > height(STRONG_TWO) else None

    def overcall(self, theirs: Bid) -> Call | None:
        """No trump with their suits stopped, a good five-card suit, or a double for takeout."""
        no_trump = self.cheapest(None)
        if no_trump and no_trump.level <= 2 and self.suits_no_trump() and 15 <= self.points <= 18:
            return no_trump
        unbid = [suit for suit in self.longest_first if suit not in self.their_suits]
        has_shape = all(self.lengths[suit] >= 3 for suit in unbid) and all(
            self.lengths[suit] <= 2 for suit in self.their_suits
        )
        if self.is_for_takeout() and self.points >= 18:
            return Double()
        for suit in unbid:
            bid, length = self.cheapest(suit), self.lengths[suit]
            is_good = high_card_points(self.hand.of_suit(suit)) >= 3 or self.points >= TO_OPEN
            if bid and is_good and length >= max(5, bid.level + 3) and bid.level < 6:
                return bid if self.points + length - 5 >= to_overcall(bid.level) else None
        is_enough = has_shape and self.points >= TO_OPEN - 1 + theirs.level
        return Double() if self.is_for_takeout() and is_enough else None

    def answer(self) -> Bid | None:
        """The reply to partner's convention."""
        match self.partners.asks:
            case Question.STAYMAN:
                majors = [suit for suit in MAJORS if self.lengths[suit] >= 4]
                return self.cheapest(majors[0] if majors else Suit.DIAMONDS)
            case Question.TRANSFER:
                return self.bids[0]
            case Question.ACES:
                return self.bids[len(self.hand.of_rank(Rank.ACE)) % 4]
            case Question.KINGS:
                return self.bids[len(self.hand.of_rank(Rank.KING)) % 4]
            case Question.STRONG_TWO:
                suit = self.longest_first[0]
                is_positive = self.points >= 8 and self.lengths[suit] >= 5 and suit in MAJORS
                return self.cheapest(suit if is_positive else Suit.DIAMONDS)
        return None

    def follow_up(self) -> Bid | None:
        """Show a strong two clubs for what it is, or bid a slam unless two aces are missing."""
        if self.is_strong_rebid():
            no_trump = Bid(2 if self.points < FOR_GAME else 3, None)
            return no_trump if self.is_balanced() else self.cheapest(self.longest_first[0])
        if self.mine.spoken[-1:] != [BLACKWOOD] or self.partners.aces is None:
            return None
        trump = self.major_fit() or max(self.our_suits, key=self.together)
        if len(self.hand.of_rank(Rank.ACE)) + self.partners.aces >= 3:
            return Bid(6, trump)
        return None if self.standing is trump else self.cheapest(trump)

    def over_no_trump(self) -> Bid | None:
        """Transfer to a five-card major, or ask for a four-card one if a game is in sight."""
        if not self.answers_no_trump():
            return None
        major = max(MAJORS, key=self.lengths.__getitem__)
        if self.lengths[major] >= 5:
            return next(bid for bid in self.bids if TRANSFERS.get(bid.strain) is major)
        needed = TO_INVITE if self.last == Bid(1, None) else FOR_GAME
        return self.bids[0] if self.lengths[major] == 4 and self.total() >= needed else None

    def later_call(self) -> Call | None:
        """Once the side has spoken: a major fit, a new suit, no trump, then a minor fit."""
        if self.mine.aces is not None or self.partners.aces is not None:
            return None
        if major := self.major_fit():
            bid = self.highest(major)
        elif self.has_game and not self.is_forced():
            bid = self.highest(self.standing)
        else:
            bid = self.new_suit() or self.without_a_major()
        return bid or self.forced_bid() or self.competing_bid() or self.double()

    def new_suit(self) -> Bid | None:
        """The longest suit that nobody has named, if there are the cards and the points for it."""
        if len(self.mine.suits) >= 2:
            return None
        wanted = set(SUITS if self.shows_minor() else MAJORS) - {*self.our_suits, *self.their_suits}
        is_strong = self.mine.opened and self.mine.suits and self.total() >= FOR_GAME
        # Of two four-card suits the cheaper comes first, which leaves room for the other.
        for suit, bid in sorted(self.cheapest_suits(), key=lambda each: -self.lengths[each[0]]):
            is_long = self.lengths[suit] >= self.length_for_new_suit(bid)
            is_earned = bid.level <= 3 and self.total() >= self.points_needed(bid)
            if suit in wanted and is_long and is_earned:
                may_be_passed = not (self.is_reverse(bid) or self.owes_game())
                return Bid(bid.level + 1, suit) if is_strong and may_be_passed else bid
        return None

    def shows_minor(self) -> bool:
        """Whether a minor is worth a bid, for want of no trump or of a six-card major."""
        if self.partners.is_balanced or self.partners.asks is Question.BEST_SUIT:
            return False
        if self.mine.opened and any(self.lengths[major] >= 6 for major in MAJORS):
            return False
        invites = self.is_first_response() and TO_INVITE <= self.total() < FOR_GAME
        return invites or not self.suits_no_trump()

    def without_a_major(self) -> Bid | None:
        """Game in no trump, else a minor fit or a long suit again, else less in no trump."""
        no_trump = self.highest(None) if self.stops_their_suits() else None
        if no_trump is not None and is_game(no_trump):
            return no_trump
        if self.fits and not self.answers_no_trump():
            return self.highest(self.fits[0])
        longest = self.longest_first[0]
        if self.lengths[longest] >= 6 > self.mine.lengths[longest] and longest in self.mine.suits:
            return self.highest(longest) or no_trump
        return no_trump

    def highest(self, strain: Suit | None) -> Bid | None:
        """The best contract in a strain that the side has the points for."""
        total = self.total() + self.points_for_shape(strain)
        bids = [b for b in self.bids if b.strain is strain and total >= self.points_needed(b)]
        if Bid(6, strain) in bids:
            asks = strain in MAJORS and strain in self.our_suits and self.is_blackwood()
            return BLACKWOOD if asks and BLACKWOOD in self.bids else Bid(6, strain)
        is_correction = self.last == Bid(3, None) and strain in MAJORS
        bids = [bid for bid in bids if bid.level <= (5 if strain else 3)]
        if not bids or (self.has_game and not is_correction):
            return None
        if games := [bid for bid in bids if is_game(bid)]:
            return games[0]
        # A higher part score invites game, which is pointless if partner cannot accept.
        if total + self.partners.most - self.partners.points >= FOR_GAME:
            return next((bid for bid in bids[::-1] if bid.level <= 3), None)
        is_settled = self.standing is strain and not self.is_theirs
        return None if is_settled or bids[0].level > 3 else bids[0]

    def forced_bid(self) -> Bid | None:
        """No bid is earned, but a pass would be worse: the cheapest sensible one."""
        is_redoubled = self.facts.redoubled and self.mine.asks is Question.BEST_SUIT
        if is_redoubled or self.partners.asks is Question.BEST_SUIT:
            unbid = [suit for suit, _ in self.cheapest_suits() if suit not in self.their_suits]
            return self.cheapest(max(unbid, key=self.together, default=None))
        if not (self.is_forced() or (self.is_artificial and not self.is_theirs)):
            return None
        best = max(self.our_suits, key=lambda s: (self.together(s), s in MAJORS), default=None)
        if best in self.fits:
            return self.cheapest(best)
        best = next((suit for suit in self.mine.suits if self.lengths[suit] >= 5), best)
        bid, no_trump = self.cheapest(best), self.cheapest(None)
        if best and bid and no_trump and no_trump.level <= 3:
            is_playable = self.together(best) >= FIT - 1 or self.lengths[best] >= 5
            return bid if is_playable and bid.level <= no_trump.level else no_trump
        return bid

    def competing_bid(self) -> Bid | None:
        """Bid for as many tricks as the side has trumps, or go back to partner's first suit."""
        for suit, bid in self.cheapest_suits():
            trumps = self.together(suit)
            if self.is_theirs and suit in self.mine.suits and bid.tricks <= min(trumps, 9):
                return bid
            if self.standing and not self.is_theirs and self.is_preference(bid):
                return bid if trumps > self.together(self.standing) else None
        return None

    def double(self) -> Double | None:
        """A negative double with the unbid majors, or one for penalties with most of the points."""
        if not (self.last and self.is_theirs):
            return None
        if self.is_for_takeout():
            unbid = set(MAJORS) - {*self.their_suits, *self.our_suits}
            has_majors = bool(unbid) and all(self.lengths[suit] >= 4 for suit in unbid)
            is_enough = self.points >= TO_RESPOND + self.last.level and not self.mine.spoken
            return Double() if self.owes_game() or (has_majors and is_enough) else None
        is_ours = self.points >= 10 and self.total() >= TO_INVITE
        return Double() if self.owes_game() or (is_game(self.last) and is_ours) else None

    def points_for_shape(self, trump: Suit | None) -> int:
        """With a fit, short suits are worth ruffs. Near game, a long suit is worth a point."""
        if trump not in self.fits:
            return int(self.lengths[self.longest_first[0]] >= 5 and self.total() >= TO_INVITE)
        return sum(max(3 - self.lengths[suit], 0) for suit in SUITS if suit is not trump)

    def major_fit(self) -> Suit | None:
        return next((suit for suit in self.fits if suit in MAJORS), None)

    def total(self) -> int:
        return self.points + self.partners.points

    def together(self, suit: Suit) -> int:
        return self.lengths[suit] + self.partners.lengths[suit]

    def cheapest_suits(self) -> list[tuple[Suit, Bid]]:
        return [(bid.strain, bid) for bid in self.bids[:5] if bid.strain]

    def cheapest(self, strain: Suit | None) -> Bid | None:
        return next((bid for bid in self.bids if bid.strain is strain), None)

    def is_balanced(self) -> bool:
        """No void, no singleton, and at most one doubleton."""
        shortest, second, *_ = sorted(self.lengths.values())
        return shortest >= 2 and second >= 3

    def suits_no_trump(self) -> bool:
        return self.is_balanced() and self.stops_their_suits()

    def stops_their_suits(self) -> bool:
        """Whether each of the opponents' suits has a guarded honour here, or partner said so."""
        return self.partners.is_balanced or all(
            any((card.rank or 0) + self.lengths[suit] >= 15 for card in self.hand.of_suit(suit))
            for suit in self.their_suits
        )
