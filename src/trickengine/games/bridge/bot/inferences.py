"""What each call promises, and which calls are forcing.

Once a side has spoken, a natural bid says that the two hands together have the points for it.
"""

from collections.abc import Iterable

from trickengine import Suit
from trickengine.engine import Action
from trickengine.games.bridge.actions import Bid, Double
from trickengine.games.bridge.bot.system import (
    BLACKWOOD,
    FIT,
    FOR_GAME,
    FOR_STRONG_TWO,
    IN_NO_TRUMP,
    MAJORS,
    NO_TRUMP_OPENINGS,
    STRONG_TWO,
    TO_INVITE,
    TO_OPEN,
    TO_RESPOND,
    TRANSFERS,
    WITH_A_FIT,
    Promise,
    Question,
    height,
    is_game,
    to_overcall,
)
from trickengine.games.bridge.seats import are_opponents, partner_of


class Inferences:
    """What the calls so far tell the ``seat`` that is to call.

    The ``last`` bid was made by ``bidder``, and ``is_artificial`` if it was no offer to play.
    """

    def __init__(self, calls: Iterable[tuple[int, Action]], seat: int) -> None:
        self.promises = [Promise() for _ in range(4)]
        self.last: Bid | None = None
        self.bidder = seat
        self.is_artificial = False
        for caller, call in calls:
            self._turn_to(caller)
            self._note(call)
        self._turn_to(seat)

    def _turn_to(self, seat: int) -> None:
        self.seat = seat
        self.mine, self.partners = self.promises[seat], self.promises[partner_of(seat)]
        self.our_suits = self.mine.suits + self.partners.suits
        opponents = self.promises[(seat + 1) % 2 :: 2]
        self.their_suits = {suit for each in opponents for suit in each.suits}
        self.is_theirs = self.last is not None and are_opponents(seat, self.bidder)

    def owes_game(self) -> bool:
        """Whether the side is forced to game, and the bidding has not reached one."""
        is_forced = self.mine.forces_game or self.partners.forces_game
        return is_forced and self.last is not None and not is_game(self.last)

    def is_forced(self) -> bool:
        """Whether a pass would let partner down."""
        return self.partners.asks is not None or (self.owes_game() and not self.is_theirs)

    def answers_no_trump(self) -> bool:
        """Whether Stayman and transfers apply: partner's no trump has shown its whole hand."""
        is_first = not self.mine.spoken or (self.partners.opened_strong and not self.mine.suits)
        is_no_trump = self.last in (Bid(1, None), Bid(2, None)) and not self.is_theirs
        return is_first and is_no_trump and self.partners.is_balanced

    def is_for_takeout(self) -> bool:
        """Whether a double would ask for partner's best suit."""
        last, partners = self.last, self.partners
        if last is None or last.strain is None or last.level > 3 or self.is_artificial:
            return False
        is_negative = partners.opened and partners.points == TO_OPEN and not self.mine.spoken
        return is_negative or not partners.spoken

    def is_blackwood(self) -> bool:
        """Whether 4NT would ask for aces. Over partner's no trump it invites a slam."""
        said = self.partners.spoken[-1:]
        return bool(self.our_suits) and not any(isinstance(c, Bid) and not c.strain for c in said)

    def is_first_response(self) -> bool:
        """Whether partner opened in a suit, and this seat has yet to call."""
        mine, partners = self.mine, self.partners
        return partners.opened and not (mine.spoken or partners.is_balanced) and mine.most > TO_OPEN

    def is_strong_rebid(self) -> bool:
        """Whether partner waits to hear what kind of hand this seat's strong two clubs was."""
        is_second = self.mine.opened_strong and len(self.mine.spoken) == 1
        return is_second and self.last == Bid(2, Suit.DIAMONDS) and not self.is_theirs

    def is_jump(self, bid: Bid) -> bool:
        return height(bid) - height(self.last) > 5

    def is_reverse(self, bid: Bid) -> bool:
        """Whether the opener's new suit takes partner past two of its first."""
        first = self.mine.suits[0] if self.mine.opened and self.mine.suits else None
        return first is not None and height(bid) > height(Bid(2, first))

    def is_preference(self, bid: Bid) -> bool:
        """Whether a bid only chooses the first of partner's two suits."""
        two = self.partners.suits[:2]
        return self.last is not None and two == [bid.strain, self.last.strain] and bid.level == 2

    def points_needed(self, bid: Bid) -> int:
        """What the two hands together must have for a natural bid."""
        if bid.strain is None:
            is_forcing = bid.level == 2 and self.is_first_response()
            return FOR_GAME if is_forcing else IN_NO_TRUMP[bid.level]
        if bid.strain in self.our_suits or self.partners.asks is Question.BEST_SUIT:
            is_raise = bid.level <= 2 and not self.mine.spoken and bid.strain in self.our_suits
            return self.partners.points + TO_RESPOND if is_raise else WITH_A_FIT[bid.level]
        if self.is_jump(bid) or bid.level >= 3:
            return max(FOR_GAME, WITH_A_FIT[bid.level])
        if self.is_reverse(bid) or (self.partners.is_balanced and self.mine.suits):
            return TO_INVITE
        return 22 if bid.level == 2 and not (self.mine.opened or self.partners.is_balanced) else 18

    def length_for_new_suit(self, bid: Bid) -> int:
        """Four cards will do, but for a first suit over no trump or a major above the one level."""
        if self.mine.suits or self.partners.asks is Question.BEST_SUIT or bid.level == 1:
            return 4
        return 5 if bid.strain in MAJORS or self.partners.points > TO_OPEN else 4

    def _note(self, call: Action) -> None:
        mine = self.mine
        if isinstance(call, Bid):
            self.is_artificial, mine.asks = False, None
            if not (mine.spoken or self.partners.spoken):
                self._note_first_bid(call)
            elif not (self._note_answer(call) or self._note_question(call)):
                self._note_natural(call)
            for other in self.promises:
                other.asks = other.asks if other is mine else None
            self.last, self.bidder = call, self.seat
        elif isinstance(call, Double) and self.is_for_takeout():
            mine.points = max(mine.points, TO_RESPOND + 1 if self.partners.spoken else TO_OPEN)
            mine.asks = Question.BEST_SUIT
            for suit in set(Suit) - self.their_suits - set(self.our_suits):
                mine.lengths[suit] = 4 if suit in MAJORS and not mine.opened else 3
        else:
            if self.last is None or (self.partners.opened and not mine.spoken):
                mine.most = TO_OPEN - 1
            return
        mine.spoken.append(call)

    def _note_first_bid(self, bid: Bid) -> None:
        mine, suit = self.mine, bid.strain
        mine.opened = self.last is None
        if suit is None:
            points = NO_TRUMP_OPENINGS[min(bid.level, 2) if mine.opened else 1]
            mine.show_balanced(points.start, points[-1] if mine.opened else 18)
        elif mine.opened and bid == STRONG_TWO:
            mine.points, mine.opened_strong, mine.forces_game = FOR_STRONG_TWO, True, True
            self._ask(Question.STRONG_TWO)
        elif suit in self.their_suits:
            mine.points = TO_OPEN
            self._ask(Question.BEST_SUIT)
        elif self.is_jump(bid):
            mine.points, mine.most = TO_RESPOND + 1, TO_OPEN - 1
            mine.show(suit, min(bid.level + 4, 7) if mine.opened else 6)
        else:
            mine.points = TO_OPEN if mine.opened else to_overcall(min(bid.level, 3))
            mine.show(suit, 3 if mine.opened and suit not in MAJORS else 5)

    def _note_answer(self, bid: Bid) -> bool:
        """Note a conventional answer, if this is one."""
        mine, asked = self.mine, self.partners.asks
        steps = height(bid) - height(self.last)
        if asked in (Question.ACES, Question.KINGS) and steps <= 4:
            mine.aces = steps - 1 if mine.aces is None else mine.aces
            self.is_artificial = True
        elif asked in (Question.STRONG_TWO, Question.STAYMAN) and steps == 1:
            self.is_artificial = True
        elif asked is Question.STAYMAN and bid.strain in MAJORS:
            mine.show(bid.strain, 4)
        else:
            return asked is Question.TRANSFER and steps == 1
        return True

    def _note_question(self, bid: Bid) -> bool:
        """Note a conventional question, if this is one."""
        mine, partners = self.mine, self.partners
        over_no_trump = self.answers_no_trump() and not self.is_jump(bid)
        is_gerber = self.answers_no_trump() and bid == Bid(4, Suit.CLUBS)
        if over_no_trump and bid.strain is Suit.CLUBS:
            mine.points = max(TO_INVITE - partners.points, 3)
            self._ask(Question.STAYMAN)
        elif over_no_trump and bid.strain in TRANSFERS:
            mine.show(TRANSFERS[bid.strain], 5)
            self._ask(Question.TRANSFER)
        elif bid == Bid(5, None) and partners.aces is not None:
            self._ask(Question.KINGS)
        elif is_gerber or (bid == BLACKWOOD and self.is_blackwood()):
            self._ask(Question.ACES)
        elif bid.strain in self.their_suits - set(self.our_suits):
            mine.points = max(mine.points, min(TO_INVITE - partners.points, TO_OPEN))
            self._ask(Question.ANY_BID if self.our_suits else Question.BEST_SUIT)
        else:
            return False
        return True

    def _ask(self, question: Question) -> None:
        self.mine.asks, self.is_artificial = question, True

    def _note_natural(self, bid: Bid) -> None:
        mine, partners, suit = self.mine, self.partners, bid.strain
        is_new = suit is not None and suit not in self.our_suits
        is_takeout = partners.asks is Question.BEST_SUIT
        # A bid that a seat had to make, or makes only to compete, shows nothing more.
        competes = self.is_theirs and suit in mine.suits and bid.level <= 3
        had_to = is_takeout or (self.is_forced() and not (is_new and self.is_reverse(bid)))
        is_least = not self.is_jump(bid) and (had_to or competes or self.is_preference(bid))
        if not is_least:
            shown = min(self.points_needed(bid) - partners.points, mine.most)
            mine.points = max(mine.points, shown)
        if suit is None:
            self._note_no_trump(bid)
        elif is_new:
            if not is_takeout and self._is_new_suit_forcing(bid):
                mine.asks = Question.ANY_BID
                mine.forces_game |= self.is_jump(bid)
            mine.show(suit, 6 if is_game(bid) and not is_least else self.length_for_new_suit(bid))
        elif suit in partners.suits:
            is_doubtful = self.is_preference(bid) or (is_least and suit not in mine.suits)
            mine.show(suit, FIT - partners.lengths[suit] - is_doubtful)
        else:
            mine.show(suit, 5 if is_least and mine.lengths[suit] < 5 else 6)
        if not (is_new or is_game(bid) or self.owes_game() or mine.asks or mine.is_balanced):
            # With more, the seat would have bid higher.
            higher = (WITH_A_FIT if suit else IN_NO_TRUMP)[bid.level + 1]
            mine.most = max(min(mine.most, higher - partners.points - 1), mine.points)

    def _note_no_trump(self, bid: Bid) -> None:
        mine = self.mine
        if self.is_strong_rebid() and bid.level <= 3:
            mine.show_balanced(FOR_STRONG_TWO if bid.level == 2 else FOR_GAME, mine.most)
            mine.forces_game = False
        elif bid == Bid(2, None) and self.is_first_response() and not self.is_theirs:
            mine.asks = Question.ANY_BID
        else:
            mine.lengths = {suit: max(length, 1) for suit, length in mine.lengths.items()}

    def _is_new_suit_forcing(self, bid: Bid) -> bool:
        """The responder's is, unless it has passed. So is one that shows a strong hand."""
        mine, partners = self.mine, self.partners
        if any(suit in MAJORS and suit in partners.suits for suit in mine.suits):
            return True
        if is_game(bid):
            return False
        responds = self.is_first_response() or (partners.opened and bool(mine.suits))
        return responds or self.is_jump(bid) or self.is_reverse(bid) or bid.level >= 3
