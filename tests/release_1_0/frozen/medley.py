"""Medley: a made-up game that uses every hook which release 1.0 gives a plugin.

Four play with the nines and up and a joker, five cards each. A card is turned up, all pass one
card, and an auction finds the maker, who takes the turned card and draws another. The maker
discards one, buries one, and names trump. Whoever holds the ace of spades is the secret partner.
After a bid of three the maker swaps a card with the seat opposite instead, and that seat sits out.
"""

from collections.abc import Sequence

import attrs

from trickengine import Card, CardSet, IllegalActionError, Rank, Rules, Suit, register_game
from trickengine.cards import JOKER, pack
from trickengine.engine import (
    Action,
    Advice,
    CommonEvent,
    Deal,
    Discard,
    End,
    Event,
    Facts,
    Give,
    HandOver,
    Pass,
    Phase,
    Play,
    option,
)
from trickengine.primitives import (
    Auction,
    Discarding,
    Duty,
    Giving,
    Passing,
    Ranking,
    Round,
    TrickRules,
    around,
    card_not_held,
    left_of,
)

PACK = pack(9, joker=True)
ACES = PACK.of_rank(Rank.ACE)
CALLED = Card("AS")
RANKINGS = {None: Ranking()} | {
    suit: Ranking(suit, highest=[JOKER], as_trumps=[JOKER], titles={JOKER: "the fool"})
    for suit in Suit
}


@attrs.frozen
class Bid(Action):
    verb = "bid"
    tricks: int


@attrs.frozen
class Bury(Action):
    verb = "bury"
    card: Card


@attrs.frozen
class Name(Action):
    """Written ``name H!``, in a notation of its own."""

    verb = "name"
    suit: Suit

    @classmethod
    def parse(cls, words):
        return super().parse([word.removesuffix("!") for word in words])

    def __str__(self):
        return f"name {self.suit}!"

    def describe(self):
        return f"names {self.suit.plural}"


@attrs.frozen
class Contracted(Event):
    kind = "contracted"
    maker: int

    def describe(self, names):
        return f"{names[self.maker]} is the maker."


@attrs.frozen
class Whispered(Event):
    kind = "whispered"
    aces: int


@attrs.frozen
class MedleyFacts(Facts):
    bid: int = 0
    maker: int | None = None
    partner: int | None = None
    aces_played: int = 0

    def describe(self, names: Sequence[str]) -> str:
        return "" if self.maker is None else f"{names[self.maker]} bid {self.bid}."


MedleyAction = Deal | End | Give | Pass | Bid | Discard | Bury | Name | Play
MedleyEvent = CommonEvent[MedleyAction, MedleyFacts] | Contracted | Whispered


def noted(table, **changes):
    return table.with_facts(attrs.evolve(table.facts, **changes))


class Bidding(Auction):
    def bid_made(self, table, seat, bid):
        return noted(table, bid=bid.tricks, maker=seat)

    def won(self, table, seat, bid):
        assert len(table.turned) == 1
        table = table.pick_up(seat).draw(seat, 1)
        table = table.announce(Whispered(len(table.hand(seat) & ACES)), to=[seat])
        return Discarding(table, seat, lambda after: Burying(after, seat), face_up=ACES)

    def passed_out(self, table):
        return HandOver(table, None, same_dealer=True)

    def after(self, action):
        assert isinstance(action, Pass) or action in self.bids
        assert self.pass_is_final != self.table.rules.bid_again
        return super().after(action)

    def refusal(self, action):
        if isinstance(action, Bid) and action.tricks > 3:
            return IllegalActionError("bid_too_high", "Three is the most.")
        return super().refusal(action)


class Burying(Phase):
    """A phase from scratch, with a constructor and an attribute of its own."""

    name = "burying"

    def __init__(self, table, seat):
        self.held = table.hand(seat)
        super().__init__(table, seat, tuple(Bury(card) for card in self.held))

    def after(self, action):
        assert action in self.legal
        table = self.table.set_aside(self.turn, action.card, among=PACK)
        assert len(table.aside(self.turn)) == 2
        return Naming(table, around(table, self.turn - 1)[:2])

    def refusal(self, action):
        return card_not_held(self.held, action.card) if isinstance(action, Bury) else None


class Naming(Round):
    """The maker names trump, or the next seat does, or there is none."""

    name = "naming"

    def choices(self, table, seat):
        return (Pass(), *(Name(suit) for suit in Suit))

    def after(self, action):
        assert self.turn == self.seats[0]
        if isinstance(action, Pass):
            return self.next_seat(self.table)
        table = self.table
        return self.close(table.with_trump(action.suit, event=Contracted(table.facts.maker)))

    def close(self, table):
        maker = table.facts.maker
        if table.facts.bid == 3:
            return Giving(table, (maker + 2) % 4, maker, Returning)
        holders = [seat for seat in range(table.players) if CALLED in table.hand(seat)]
        return play(table.with_sides(sides_of({maker, *holders}), public=False))


class Returning(Phase):
    """The lone maker gives a card back."""

    name = "giving"

    def __init__(self, table):
        maker = table.facts.maker
        Phase.__init__(self, table, maker, tuple(Give(card) for card in table.hand(maker)))

    def after(self, action):
        opposite = (self.turn + 2) % 4
        table = self.table.give(self.turn, opposite, action.card).sit_out(opposite)
        return play(table.with_sides(sides_of({self.turn}), public=True))


class Offering(Phase):
    """In odd hands the dealer lays a card aside, and then takes it back."""

    name = "offering"

    def after(self, action):
        table = self.table.set_aside(self.turn, action.card, face_up=True)
        return bidding(table.give_aside(self.turn, self.turn))


def sides_of(makers):
    return tuple(sorted(makers)), tuple(seat for seat in range(4) if seat not in makers)


def bidding(table):
    bids = (Bid(1), Bid(2), Bid(3))
    return Bidding(table, left_of(table, table.dealer), bids, not table.rules.bid_again)


def play(table):
    tricks = Tricks(table.trump, table.rules.last_trick)
    return tricks.start(table, table.facts.maker, watch=CALLED)


class Ban(Duty):
    def __init__(self, cards, code):
        super().__init__(PACK - cards, code, f"Keep {cards} for now.")


class Tricks(TrickRules):
    def __init__(self, trump, last_trick):
        super().__init__(RANKINGS[trump], exempt=CardSet([JOKER]))
        self.last_trick = last_trick

    def lead_duties(self, number, played):
        if number < 3 and played.isdisjoint(ACES):
            return (Ban(CardSet("9S 10S"), "low_spade_led"),)
        return super().lead_duties(number, played)

    def follow_duties(self, number, cards, suit):
        duties = super().follow_duties(number, cards, suit)
        if number == 2 and len(cards) == 1:
            return (*duties, Duty(ACES, "must_play_ace", "Second plays an ace.", exempt="JK"))
        return duties

    def suit_led(self, card):
        return None if card == JOKER else super().suit_led(card)

    def winner(self, number, cards, suit):
        if number != 4:
            return super().winner(number, cards, suit)
        following = [card for card in cards if self.ranking.suit_of(card) is suit] or cards[:1]
        return cards.index(min(following, key=lambda card: self.ranking.strength(card, suit)))

    def card_appeared(self, table, seat):
        assert CALLED in table.played
        if table.sides_are_public:
            return super().card_appeared(table, seat)
        return noted(table, partner=seat).with_sides(table.sides, public=True)

    def worth(self, table, number, cards):
        return self.last_trick if number == 5 else super().worth(table, number, cards)

    def head_start(self, table, side):
        return 0 if table.facts.maker in side else 1

    def tally(self, table, side):
        jokers = sum(JOKER in table.won(seat) for seat in side)
        return super().tally(table, side) + jokers

    def finish(self, table):
        assert len(table.tricks) == sum(table.tricks_won) == 5
        assert len(table.undealt) == 3
        points = [0] * table.players
        for side in table.sides:
            for seat in set(side) - set(table.sitting_out):
                points[seat] = self.tally(table, side) + (table.scores[seat] == 0)
        made = self.tally(table, table.sides[0]) > table.facts.bid
        return HandOver(table.with_sides(table.sides, public=True), points, "made" * made or "set")


@register_game
@attrs.frozen(kw_only=True)
class Medley(Rules[MedleyAction, MedleyEvent, MedleyFacts]):
    name = "medley_1_0"
    version = 2
    lowest_score_wins = False
    players = 4
    sides = None

    hands: int | None = option(3, "How many hands are scored", minimum=1, optional=True)
    bid_again: bool = option(False, "A pass is not final")
    last_trick: int = option(2, "What the last trick is worth", choices=[1, 2, 3])

    @property
    def pack(self):
        return PACK

    @property
    def is_open_ended(self):
        return self.hands is None

    def is_over(self, scores, hands_scored):
        return hands_scored == self.hands

    def hand_size(self, hands_scored):
        return 5

    def ranking(self, trump):
        return RANKINGS[trump]

    def open_hand(self, table):
        table = table.turn_up().with_facts(MedleyFacts())
        if table.hands_scored % 2:
            held = table.hand(table.dealer)
            return Offering(table, table.dealer, tuple(Bury(card) for card in held))
        return Passing(table, 1, 1, bidding)

    def facts(self, table):
        return attrs.evolve(super().facts(table), aces_played=len(table.played & ACES))

    def basic_bot(self):
        return lambda view: view.legal_actions()[-1]

    def advice(self, view, action, better):
        return Advice("medley", f"Prefer {better}.")
