"""The basic bot's card play, by the usual maxims."""

from trickengine import Card, CardSet, Suit
from trickengine.engine import Acted, Play, Trick
from trickengine.games.bridge.actions import Bid
from trickengine.games.bridge.contract import BridgeView, tricks_needed
from trickengine.games.bridge.seats import are_opponents, partner_of
from trickengine.primitives import Outlook


def choose_card(view: BridgeView) -> Card:
    """A card for the seat that is due, which may be the dummy."""
    trick = view.trick
    assert trick is not None
    player = Player(view, (trick.leader + len(trick.cards)) % 4)
    if trick.suit is not None:
        usual = player.follow(trick, trick.suit)
    else:
        usual = player.lead_as_declarer() if player.is_declaring else player.lead_as_defender()
    legal = [action.card for action in view.legal_actions() if isinstance(action, Play)]
    cards = sorted(legal, key=lambda card: (card.suit is view.trump, rank(card)))
    goal = tricks_needed(view.facts, player.seat)
    return Outlook(view, player.seat).surest(cards, usual, [goal])


def rank(card: Card) -> int:
    return card.rank or 0


class Player:
    """The hand that is due to play, and what its player can see of the others."""

    def __init__(self, view: BridgeView, seat: int) -> None:
        dummy = view.facts.dummy
        assert dummy is not None
        self.view, self.seat, self.trump = view, seat, view.trump
        self.is_declaring = not are_opponents(seat, dummy)
        self.dummy, self.dummys = dummy, view.shown[dummy]
        self.hand = self.dummys if seat == dummy else view.hand
        # A defender cannot tell its partner's cards from the declarer's.
        self.partners = (view.hand | self.dummys) - self.hand if self.is_declaring else CardSet()
        self.theirs = view.cards_out - self.partners - self.hand
        self.suits = [suit for suit in Suit if self.hand.of_suit(suit)]
        self.side_suits = [suit for suit in self.suits if suit is not self.trump] or self.suits

    def lead_as_declarer(self) -> Card:
        """Draw trumps, ruff losers, set up the long suit, and cash winners."""
        trump = self.trump
        if trump is not None:
            against = len(self.theirs.of_suit(trump))
            if trump in self.suits and 0 < against < self.length(trump):
                is_last_and_high = against == 1 and not self.winners(trump)
                if not is_last_and_high:
                    return self.lead_from(trump)
            for suit in self.side_suits:
                lowest = min(self.hand.of_suit(suit))
                is_ruffed = self.partners.of_suit(trump) and not self.partners.of_suit(suit)
                if is_ruffed and not self.is_master(lowest):
                    return lowest
        won = self.view.tricks_won
        needed = (
            tricks_needed(self.view.facts, self.seat) - won[self.seat] - won[partner_of(self.seat)]
        )
        ready = [suit for suit in self.side_suits if self.winners(suit)]
        sure = sum(self.winners(suit) for suit in Suit)
        to_set_up = [suit for suit in self.side_suits if self.promise_of(suit) > 0]
        if to_set_up and (sure < needed or not ready):
            return self.lead_from(max(to_set_up, key=self.promise_of))
        return self.lead_from(max(ready or self.side_suits, key=self.winners))

    def lead_from(self, suit: Suit) -> Card:
        """High cards from the shorter hand first, and otherwise low toward partner's."""
        mine, partners = self.hand.of_suit(suit), self.partners.of_suit(suit)
        if partners and self.is_master(max(partners)) and len(partners) < len(mine):
            return min(mine)
        if self.is_master(max(mine)):
            return max(mine)
        return max(mine) if self.heads_a_sequence(suit) else min(mine)

    def lead_as_defender(self) -> Card:
        """Winners, partner's suit, a singleton, the top of a sequence, or the fourth highest."""
        is_late = len(self.view.tricks) >= 6
        for suit in self.side_suits:
            mine = self.hand.of_suit(suit)
            is_running = self.winners(suit) >= min(len(mine), 3) and len(mine) >= 2
            is_due = self.trump is not None and self.heads_a_sequence(suit)
            is_winner = self.is_master(max(mine)) and not self.is_ruffed_by_them(suit)
            if is_winner and (is_running or is_due or is_late):
                return max(mine)
        safe = [suit for suit in self.side_suits if not self.is_ruffed_by_them(suit)]
        suit = max(safe or self.suits, key=self.appeal_of)
        cards = sorted(self.hand.of_suit(suit), reverse=True)
        is_winner = self.trump is not None and self.is_master(cards[0])
        if len(cards) <= 2 or self.heads_a_sequence(suit) or is_winner:
            return cards[0]
        return cards[:4][-1]

    def appeal_of(self, suit: Suit) -> int:
        """How good a suit is for a defender to lead."""
        cards = self.hand.of_suit(suit)
        appeal = 4 * self.heads_a_sequence(suit) + 5 * (
            suit in self.suits_of(partner_of(self.seat))
        )
        appeal -= 2 * (suit in self.suits_of(self.dummy) | self.suits_of(partner_of(self.dummy)))
        if self.trump is None:
            return appeal + 2 * len(cards)
        wants_a_ruff = len(cards) == 1 and self.trump in self.suits
        return appeal + 5 * wants_a_ruff - 3 * (rank(max(cards)) >= 13)

    def suits_of(self, seat: int) -> set[Suit | None]:
        """The suits that a seat has bid, and the first that it led."""
        calls = [e.action for e in self.view.seen if isinstance(e, Acted) and e.seat == seat]
        led = [trick.suit for trick in self.view.tricks if trick.leader == seat]
        return {call.strain for call in calls if isinstance(call, Bid)} | set(led[:1])

    def follow(self, trick: Trick, suit: Suit) -> Card:
        """Second hand low, third hand high, and win as cheaply as will do."""
        assert trick.winner is not None
        best = trick.cards[trick.seats.index(trick.winner)]
        is_ours = not are_opponents(self.seat, trick.winner)
        mine = self.hand.of_suit(suit)
        to_come = self.to_come(trick).of_suit(suit)
        is_safe = is_ours and (best.suit is not suit or not any(card > best for card in to_come))
        if not mine:
            return self.discard() if is_safe else self.ruff(best) or self.discard()
        higher = [card for card in mine if best.suit is suit and card > best]
        if is_safe or not higher:
            return min(mine)
        sure = [card for card in higher if not any(other > card for other in to_come)]
        if len(trick.cards) == 1:
            covers = rank(best) >= 10 and not self.winners_in(self.partners, suit)
            return min(sure or higher) if sure or covers else min(mine)
        if sure:
            return min(sure)
        cheapest = min(card for card in higher if not self.lies_between(card, max(mine), to_come))
        is_no_better = is_ours and not self.lies_between(best, cheapest, to_come)
        return min(mine) if is_no_better else cheapest

    def to_come(self, trick: Trick) -> CardSet:
        """The cards that an opponent might yet play to this trick."""
        if len(trick.cards) == 3 or (trick.suit and self.showed_out(self.seat + 1, trick.suit)):
            return CardSet()
        return self.dummys if (self.seat + 1) % 4 == self.dummy else self.theirs - self.dummys

    def ruff(self, best: Card) -> Card | None:
        """The lowest trump that wins so far."""
        trumps = self.hand.of_suit(self.trump) if self.trump else CardSet()
        return min((c for c in trumps if best.suit is not self.trump or c > best), default=None)

    def discard(self) -> Card:
        """A low card that is no winner, and guards no honour."""

        def cost(card: Card) -> tuple[bool, bool, int]:
            cards = self.hand.of_suit(card.suit)
            above = [other for other in self.theirs.of_suit(card.suit) if other > max(cards)]
            is_guard = 0 < len(above) == len(cards) - 1 and rank(max(cards)) >= 10
            return self.is_master(card), is_guard, rank(card) - len(cards)

        return min((min(self.hand.of_suit(suit)) for suit in self.side_suits), key=cost)

    def is_master(self, card: Card) -> bool:
        """Whether the opponents have no higher card of its suit."""
        return not any(other > card for other in self.theirs.of_suit(card.suit))

    def winners_in(self, cards: CardSet, suit: Suit) -> int:
        return sum(self.is_master(card) for card in cards.of_suit(suit))

    def winners(self, suit: Suit) -> int:
        """The tricks that the side can cash in a suit."""
        return min(self.winners_in(self.hand | self.partners, suit), self.longer(suit))

    def promise_of(self, suit: Suit) -> int:
        """The further tricks that a suit may give, from length or from touching honours."""
        honours = len((self.hand | self.partners).of_suit(suit).of_rank(10, 11, 12, 13, 14))
        rounds = (len(self.theirs.of_suit(suit)) + 2) // 2
        missing = len(self.theirs.of_suit(suit).of_rank(11, 12, 13, 14))
        from_honours = min(honours, self.longer(suit) - missing)
        from_length = self.longer(suit) - max(rounds - self.winners(suit), 0)
        return max(from_honours, from_length) - self.winners(suit)

    def length(self, suit: Suit) -> int:
        return len((self.hand | self.partners).of_suit(suit))

    def longer(self, suit: Suit) -> int:
        return max(len(self.hand.of_suit(suit)), len(self.partners.of_suit(suit)))

    def heads_a_sequence(self, suit: Suit) -> bool:
        """Whether the top card is an honour, with its equal behind it."""
        *lower, top = self.hand.of_suit(suit)
        lower += [card for card in self.partners.of_suit(suit) if card < top]
        return (
            bool(lower) and rank(top) >= 10 and not self.lies_between(max(lower), top, self.theirs)
        )

    def is_ruffed_by_them(self, suit: Suit) -> bool:
        """Whether the declarer or the dummy is known to be out of a suit, and may have a trump."""
        if self.trump is None or not self.view.tricks:
            return False
        declarer = partner_of(self.dummy)
        if self.dummys.of_suit(self.trump) and not self.dummys.of_suit(suit):
            return True
        return self.showed_out(declarer, suit) and not self.showed_out(declarer, self.trump)

    def showed_out(self, seat: int, suit: Suit) -> bool:
        return any(
            trick.suit is suit and trick.cards[trick.seats.index(seat % 4)].suit is not suit
            for trick in self.view.tricks
        )

    @staticmethod
    def lies_between(low: Card, high: Card, cards: CardSet) -> bool:
        return any(low < card < high for card in cards)
