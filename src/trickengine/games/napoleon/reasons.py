"""Reasons for Napoleon's choices, in the players' words."""

from collections.abc import Iterator

from trickengine import Card, CardSet, Suit
from trickengine.cards import JOKER
from trickengine.engine import Discard, Pass, Play, Reason, Sentence, Trick
from trickengine.games.napoleon.actions import Bid, NapoleonAction, Partner
from trickengine.games.napoleon.contract import NapoleonView
from trickengine.games.napoleon.play import MIGHTY, RANKINGS, NapoleonTricks
from trickengine.games.napoleon.sides import SCORING_CARDS
from trickengine.games.napoleon.tactics import POWER, TWOS, is_plain
from trickengine.primitives import Outlook


def reason_for(view: NapoleonView, action: NapoleonAction) -> Reason | None:
    """The reason for any choice. A variant with its own rules of play gets the general ones."""
    rules, trump = view.rules, view.trump
    is_usual = all(rules.ranking(suit) is usual for suit, usual in RANKINGS.items())
    if not is_usual or rules.trick_rules is not NapoleonTricks:
        return None
    if isinstance(action, Bid):
        words = "You hold {}, and would need {} scoring cards."
        return reason("bids_on", words, strength(view, action.suit), action.number)
    if trump is None:
        return passing(view) if isinstance(action, Pass) else None
    if isinstance(action, Partner):
        return calling(view, action.card, trump)
    if isinstance(action, Discard):
        return discarding(view, action.card, trump)
    if isinstance(action, Play) and view.trick is not None:
        return next(Playing(view, view.trick, trump, action).reasons(), None)
    return None


def reason(code: str, template: str, *values: object) -> Reason:
    return Reason(code, Sentence(template, *values))


def specials(view: NapoleonView, trump: Suit) -> CardSet:
    """The cards that beat all trumps whenever they are played, after a plain first trick."""
    cards = RANKINGS[trump].highest
    return cards if view.rules.joker == "strong" else cards - JOKER


def title(card: Card, trump: Suit) -> str:
    """The name of a special card."""
    if card in (MIGHTY, JOKER):
        return "the mighty" if card == MIGHTY else "the joker"
    return "the jack of trumps" if card.suit is trump else "the other jack"


def strength(view: NapoleonView, trump: Suit) -> Sentence:
    """Such as ``5 of the hearts, with the mighty``."""
    held = sorted(view.hand & specials(view, trump), key=POWER[trump].__getitem__, reverse=True)
    tops = Sentence.listing([title(card, trump) for card in held], last=" and ")
    length = len(view.hand.of_suit(trump))
    return Sentence("{} of the {}, with {}", length, trump, tops or "no special card")


def passing(view: NapoleonView) -> Reason | None:
    """What the cheapest bid in the longest suit would ask of the hand."""
    bids = [action for action in view.legal_actions() if isinstance(action, Bid)]
    if not bids:
        return None
    best = max(bids, key=lambda bid: (len(view.hand.of_suit(bid.suit)), -bid.number))
    words = "You hold {}, and a bid in them needs {} scoring cards."
    return reason("passes_on", words, strength(view, best.suit), best.number)


def calling(view: NapoleonView, card: Card, trump: Suit) -> Reason:
    """Who the partner would be."""
    if card in view.hand:
        return reason("calls_own_card", "You hold {}, so you would play alone.", card)
    lacking = (specials(view, trump) | view.rules.pack.of_suit(trump)) - view.hand
    if card == max(lacking, key=POWER[trump].__getitem__):
        words = "{} is the highest card that you lack, and to call it brings it to your side."
        return reason("calls_best_card", words, card)
    return reason(
        "calls_card", "Whoever holds {} is your partner, unless it is in the blind.", card
    )


def discarding(view: NapoleonView, card: Card, trump: Suit) -> Reason | None:
    """What a discard gives away. The general reasons tell of a suit that it empties."""
    if card in SCORING_CARDS and view.rules.discards_to == "opponents":
        return reason("discards_score", "{} is a scoring card, and goes to the opponents.", card)
    if card in SCORING_CARDS and view.rules.discards_to == "napoleon":
        return reason("banks_score", "{} is a scoring card, and is yours once discarded.", card)
    if card in SCORING_CARDS or card.suit in (None, trump):
        return None
    left = len(view.hand.of_suit(card.suit)) - 1
    words = "{} is no trump and no scoring card, and leaves you {} of the {}."
    return reason("discards_spare", words, card, left or "none", card.suit)


class Playing:
    """What is sure about one card in the trick under way."""

    def __init__(self, view: NapoleonView, trick: Trick, trump: Suit, play: Play) -> None:
        self.view, self.trick, self.trump, self.card = view, trick, trump, play.card
        self.referee = NapoleonTricks(view.rules, trump)
        self.suit = trick.suit or play.suit or self.referee.suit_led(play.card) or trump
        self.cards = (*trick.cards, play.card)
        players, outlook = view.rules.players, Outlook(view)
        self.seats = [(trick.leader + place) % players for place in range(players)]
        self.behind = {seat: outlook.may_hold(seat) for seat in self.seats[len(self.cards) :]}
        self.winner = self.winner_after()

    def winner_after(self, *later: Card) -> int:
        """The place in the trick of the card that wins so far, once these are added."""
        return self.referee.winner(len(self.view.tricks) + 1, (*self.cards, *later), self.suit)

    def threats(self) -> set[Card]:
        """The later cards of which one must be played, if the winner is to change."""
        unseen = {card for cards in self.behind.values() for card in cards}
        threats = {card for card in unseen if self.winner_after(card) != self.winner}
        followers = {card for card in unseen if card.suit is self.suit}
        if self.cards[self.winner] in TWOS and followers and len(self.behind) > 1:
            # A two also falls to two cards together: one that follows suit, and one that does not.
            return threats | (unseen - followers)
        return threats

    def friends(self) -> tuple[int | None, ...]:
        """The seats that are known to be on this one's side."""
        view = self.view
        if view.sides is not None:
            return next(side for side in view.sides if view.seat in side)
        is_partner = view.facts.called is not None and view.facts.called in view.hand
        return (view.facts.napoleon,) if is_partner else ()

    def reasons(self) -> Iterator[Reason]:
        """The most telling first."""
        if self.seats[self.winner] == self.view.seat:
            yield from self.winning()
        else:
            yield from self.losing()

    def winning(self) -> Iterator[Reason]:
        card, threats = self.card, self.threats()
        is_special = card in specials(self.view, self.trump) and not is_plain(self.view)
        name = Sentence("{} ({})", card, title(card, self.trump)) if is_special else card
        scoring = len(SCORING_CARDS & self.cards)
        if not threats and scoring:
            words = "{} is sure to win this trick, with {} scoring card" + "s" * (scoring > 1)
            yield reason(
                "wins_scoring_cards", words + " so far" * bool(self.behind) + ".", name, scoring
            )
        if not threats:
            yield reason("sure_to_win", "{} is sure to win this trick.", name)
        if card in TWOS and self.is_by_the_rule_of_twos():
            spoilers = CardSet([each for each in threats if each.suit is self.suit])
            unless = Sentence(", unless {} is played", Sentence.listing(spoilers, " or "))
            words = "The two wins if all follow suit{}."
            yield reason("rule_of_twos", words, unless if spoilers else "")
        if len(threats) <= 3:
            beaters = Sentence.listing(sorted(threats), last=" or ")
            yield reason("few_beat", "Only {} can keep {} from winning.", beaters, name)
        if is_plain(self.view) and not self.trick.cards and card not in SCORING_CARDS:
            words = "Trumps do nothing in the first trick, and {} risks no scoring card."
            yield reason("plain_lead", words, card)
        are_trumps_out = any(cards.of_suit(self.trump) for cards in self.behind.values())
        is_later_lead = not (self.trick.cards or is_plain(self.view))
        if is_later_lead and card.suit is self.trump and are_trumps_out:
            yield reason("leads_trumps", "{} leads trumps, to draw any that the others hold.", card)

    def is_by_the_rule_of_twos(self) -> bool:
        """Whether it holds so far, and no later seat is known to lack the suit."""
        view, suit = self.view, self.suit
        holds = bool(view.tricks) and (suit is not self.trump or view.rules.twos_in_trumps)
        has_followed = all(card.suit is suit for card in self.cards)
        return holds and has_followed and all(cards.of_suit(suit) for cards in self.behind.values())

    def losing(self) -> Iterator[Reason]:
        card, seat = self.card, self.seats[self.winner]
        if seat in self.friends():
            who = "Napoleon" if seat == self.view.facts.napoleon else "Your side"
            if self.threats():
                words = "{} is winning so far, with {}."
                yield reason("side_is_winning", words, who, self.cards[self.winner])
            if card in SCORING_CARDS:
                words = "{} already has this trick, so {} is a scoring card for you."
                yield reason("feeds_side", words, who, card)
            yield reason("side_has_trick", "{} already has this trick.", who)
        if card not in SCORING_CARDS:
            words = "{} does not beat {}, and gives no scoring card away."
            yield reason("gives_nothing", words, card, self.cards[self.winner])
