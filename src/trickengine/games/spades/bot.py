"""Spades by rules of thumb: make the contract, guard a nil or attack one, and avoid bags."""

from trickengine import Card, Rules, Suit
from trickengine.engine import Bot, Play
from trickengine.games.spades.actions import NIL, Bid, BlindNil, Look, SpadesAction
from trickengine.games.spades.bidding import TRICKS
from trickengine.games.spades.contract import SpadesView
from trickengine.games.spades.events import SpadesEvent
from trickengine.games.spades.facts import SpadesFacts, partner_of
from trickengine.games.spades.judgement import is_fit_for_nil, likely_tricks
from trickengine.games.spades.play import SPADES
from trickengine.primitives import Outlook

# A blind nil fails more often than not, so it is for a side that is about to lose.
DESPERATE_DEFICIT = 250
LAST_STRETCH = 70


class SpadesStrategy(Rules[SpadesAction, SpadesEvent, SpadesFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[SpadesAction]:
        return choose


def choose(view: SpadesView) -> SpadesAction:
    """The action for the seat whose turn it is."""
    legal, seat = view.legal_actions(), view.seat
    assert seat is not None
    if len(legal) == 1:
        return legal[0]
    if Look() in legal:
        return BlindNil() if is_desperate(view, seat) else Look()
    if view.trick is None:
        wanted = bid(view, seat)
        bids = [action for action in legal if isinstance(action, Bid)]
        return min(bids, key=lambda action: abs(action.tricks - wanted))
    cards = [action.card for action in legal if isinstance(action, Play)]
    return Play(Turn(view, seat, cards).card())


def is_desperate(view: SpadesView, seat: int) -> bool:
    """Whether the other side is far ahead, and one ordinary hand from winning."""
    target, theirs = view.rules.target, max(view.scores)
    is_far_behind = theirs - view.scores[seat] >= DESPERATE_DEFICIT
    return is_far_behind and target is not None and theirs >= target - LAST_STRETCH


def bid(view: SpadesView, seat: int) -> int:
    """Nil on a safe hand, unless partner bid it. Otherwise the likely tricks, rounded down.

    A side that is close to the bag limit rounds to the nearest instead.
    """
    if view.facts.bids[partner_of(seat)] != NIL and is_fit_for_nil(view.hand):
        return NIL
    return max(1, int(likely_tricks(view.hand) + (0.6 if bags_to_spare(view, seat) < 3 else 0.3)))


def bags_to_spare(view: SpadesView, seat: int) -> int:
    """How many more bags the side can take without a penalty."""
    limit = view.rules.bag_limit
    return TRICKS if limit is None else limit - 1 - view.facts.bags[seat % 2]


def height(card: Card) -> tuple[bool, int]:
    """A key that sorts cards from the cheapest: by rank, with the spades last."""
    return card in SPADES, int(card.rank or 0)


class Turn:
    """One turn to play a card. ``cards`` are the legal ones, from the cheapest."""

    def __init__(self, view: SpadesView, seat: int, cards: list[Card]) -> None:
        assert view.trick is not None
        self.view = view
        self.seat = seat
        self.partner = partner_of(seat)
        self.trick = view.trick
        self.cards = sorted(cards, key=height)
        self.out = view.cards_out
        self.won = view.tricks_won
        self.is_last = len(self.trick.cards) == 3
        self.winning = [card for card in self.cards if self.takes_the_lead(card)]
        self.losing = [card for card in self.cards if card not in self.winning]

    def card(self) -> Card:
        """A nil comes first, then the side's own contract, then setting the other side."""
        if self.is_on_nil(self.seat):
            return self.duck()
        if self.is_on_nil(self.partner):
            return self.cover()
        rivals = ((self.seat + 1) % 4, (self.seat + 3) % 4)
        on_nil = [rival for rival in rivals if self.is_on_nil(rival)]
        if self.trick.winner in on_nil and self.losing:
            return self.losing[-1]
        if self.still_needs(self.seat) > 0 or (not on_nil and self.may_set(rivals[0])):
            return Outlook(self.view).surest(self.cards, self.win(), self.goals(rivals[0]))
        return self.duck() if self.view.rules.bag_limit is not None or on_nil else self.win()

    def is_on_nil(self, seat: int) -> bool:
        """Whether a seat has bid nil and has taken no trick yet."""
        return self.view.facts.bids[seat] == NIL and not self.won[seat]

    def still_needs(self, seat: int) -> int:
        """The tricks that a seat's side lacks for its contract."""
        facts, all_count = self.view.facts, self.view.rules.nil_tricks == "partner"
        counted = [s for s in (seat, partner_of(seat)) if all_count or facts.bids[s] != NIL]
        return facts.contract(seat) - sum(self.won[each] for each in counted)

    def goals(self, rival: int) -> tuple[int, int]:
        """The totals of the side's tricks that make its contract, and that set the other side."""
        won = self.won[self.seat] + self.won[self.partner]
        to_set = len(self.view.hand) - self.still_needs(rival) + 1
        return won + self.still_needs(self.seat), won + to_set

    def may_set(self, rival: int) -> bool:
        """Whether the other side can afford to lose so few tricks that it is worth some bags."""
        needs = self.still_needs(rival)
        can_lose = len(self.view.hand) - needs
        return needs > 0 and 0 <= can_lose <= min(2, bags_to_spare(self.view, self.seat))

    def takes_the_lead(self, card: Card) -> bool:
        """Whether a card beats all that are in the trick so far."""
        cards, suit = self.trick.cards, self.trick.suit
        ranking = self.view.rules.ranking(Suit.SPADES)
        return suit is None or ranking.winner((*cards, card), suit) == len(cards)

    def higher_out(self, card: Card) -> int:
        """How many cards of its suit the other seats may hold above a card."""
        return sum(other > card for other in self.out.of_suit(card.suit or Suit.SPADES))

    def chance_to_hold(self, card: Card) -> float:
        """The share of its suit's outstanding cards that a card beats."""
        rivals = len(self.out.of_suit(card.suit or Suit.SPADES))
        return 1 - self.higher_out(card) / rivals if rivals else 1

    def duck(self) -> Card:
        """Lose the trick with the most dangerous card that does, or else lead or follow low."""
        if not self.trick.cards:
            return min(self.cards, key=self.chance_to_hold)
        if self.losing:
            return self.losing[-1]
        return self.cards[-1] if self.is_last else self.cards[0]

    def cover(self) -> Card:
        """Play high ahead of a partner on nil, and overtake it cheaply when it is winning."""
        if not self.trick.cards:
            return max(self.cards, key=self.chance_to_hold)
        if self.partner not in self.trick.seats:
            if not self.winning:
                return self.cards[0]
            is_trumping = self.winning[0].suit is not self.trick.suit
            return self.winning[0] if is_trumping else self.winning[-1]
        if self.trick.winner == self.partner or self.still_needs(self.seat) > 0:
            return (self.winning or self.cards)[0]
        return self.cards[0]

    def win(self) -> Card:
        """Take the trick as cheaply as is safe, unless partner has it."""
        if not self.trick.cards:
            return self.lead_to_win()
        if not self.winning or self.partner_has_it():
            return self.cards[0]
        if self.is_last or self.winning[0].suit is not self.trick.suit:
            return self.winning[0]
        masters = [card for card in self.winning if not self.higher_out(card)]
        if masters:
            return masters[0]
        # Second hand plays low, and third hand high.
        return self.cards[0] if len(self.trick.cards) == 1 else self.winning[-1]

    def partner_has_it(self) -> bool:
        """Whether partner is winning with a card that is unlikely to be beaten."""
        if self.trick.winner != self.partner:
            return False
        card = self.trick.cards[self.trick.seats.index(self.partner)]
        return self.is_last or card.suit is not self.trick.suit or not self.higher_out(card)

    def lead_to_win(self) -> Card:
        """Cash a top card, or else lead low from a short side suit, to trump it later."""
        masters = [card for card in self.cards if not self.higher_out(card)]
        if masters:
            return masters[0]
        hand = self.view.hand
        return min(
            self.cards, key=lambda c: (c in SPADES, len(hand.of_suit(c.suit or Suit.SPADES)))
        )
