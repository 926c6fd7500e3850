"""Reasons for any game: what is true of an action, by the ranking, the trick and the view."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from trickengine.cards import Card, CardSet, Suit
from trickengine.cards.card import NO_GROUP
from trickengine.cards.rows import row_of
from trickengine.engine import Action, Discard, Give, Play, Reason, Sentence, View
from trickengine.engine.values.actions import cards_named
from trickengine.primitives import Outlook, Ranking
from trickengine.primitives.trick_play import TrickPlay

# Where a game picks a trick's winner itself, each way to finish the trick is tried, up to so many.
_MOST_ENDINGS = 2000

BARE = Reason("allowed", Sentence("The rules allow this, and there is no simple reason to give."))
"""The reason for an action of which nothing more is known."""


class Reasons:
    """The reasons for the legal actions of one view."""

    def __init__(self, view: View) -> None:
        self._view = view
        ranking = view.rules.ranking_for(view.trump, view.facts)
        self._ranking = ranking if isinstance(ranking, Ranking) else None

    def of(self, action: Action) -> Reason:
        """The game's own reason, or else the most telling of the general ones."""
        view, ranking = self._view, self._ranking
        if view.legal_actions() == (action,) and view.seat in view.waiting_for:
            return _reason("only_choice", "You have no other choice.")
        if action not in view.out_of_turn:
            own: Reason | None = view.rules.reason_for(view.in_turn(), action)
            if own is not None:
                return own
        if not view.hand and view.hand_sizes[view.seat or 0]:
            return _reason("hand_unseen", "You have not seen your cards.")
        if ranking is None:
            return BARE
        if isinstance(action, Play):
            return self._trick.reason(action) if self._trick else BARE
        if isinstance(action, (Discard, Give)):
            if action.card not in view.hand:
                return BARE
            holding = _Holding(view.hand, ranking)
            return holding.part(action.card, plays_on=isinstance(action, Discard))
        if cards := cards_named(action):
            if cards <= view.hand:
                return _reason("cards_held", "You hold {}.", cards)
            if cards.isdisjoint(view.hand):
                return _reason("cards_not_held", "You do not hold {}.", cards)
        terms = view.rules.bid_terms(action)
        offered = view.rules.ranking(terms.suit) if terms and terms.suit else None
        if isinstance(offered, Ranking) and offered.trump is not None:
            trumps = _Holding(view.hand, offered).trumps_in_words(view.rules.pack)
            return _reason("trumps_if", "With {} as trump, you hold {}.", offered.trump, trumps)
        return _Holding(view.hand, ranking).whole(view)

    @cached_property
    def _trick(self) -> "_Trick | None":
        """Only a state has the rules of play. Any that fits the view will do, and tells nothing."""
        phase, ranking = self._view.sample(Random(0)).current_phase, self._ranking
        if not isinstance(phase, TrickPlay) or ranking is None:
            return None
        # They differ where the seat does not know how the cards rank, as under a secret trump.
        if phase.kernel.ranks.strengths != ranking.data.strengths:
            return None
        return _Trick(self._view, phase, ranking)


def _reason(code: str, template: str, *values: object) -> Reason:
    return Reason(code, Sentence(template, *values))


def _counted(count: int, noun: str) -> Sentence:
    return Sentence("{} " + noun + "s" * (count != 1), count)


class _Holding:
    """What can be said of a hand, or of a card's place in it. ``whose`` hand it is, in words."""

    def __init__(self, cards: CardSet, ranking: Ranking, whose: str = "your") -> None:
        self.cards, self.trumps = cards, CardSet([c for c in cards if c in ranking.trumps])
        self._ranking, self._whose = ranking, whose

    def group(self, card: Card) -> int:
        return self._ranking.data.groups[card.index]

    def power(self, card: Card) -> int:
        """A number by which side cards rise by rank, and trumps come after them."""
        return self._ranking.data.strengths[self.group(card)][card.index]

    def mates(self, card: Card, among: CardSet | None = None) -> list[Card]:
        """The cards that follow in the same suit as this one, from the lowest."""
        cards = self.cards if among is None else among
        return sorted((c for c in cards if self.group(c) == self.group(card)), key=self.power)

    def suit(self, card: Card) -> Suit | str:
        is_trump = card in self._ranking.trumps
        return "trumps" if is_trump else self._ranking.suit_of(card) or "no suit"

    def named(self, card: Card) -> Card | Sentence:
        title = self._ranking.title_of(card)
        return card if title is None else Sentence("{} ({})", card, title)

    def part(self, card: Card, *, plays_on: bool = True) -> Reason:
        """Why to let a card go. Trumps matter only if the hand is sure that it ``plays_on``."""
        mates, suit, name = self.mates(card), self.suit(card), self.named(card)
        if self.group(card) == NO_GROUP:
            return _reason("no_suit", "{} belongs to no suit.", name)
        if len(mates) == 1 and self.trumps and card not in self.trumps and plays_on:
            words = "{} is {} last card in {}, and leaves a trump to use on them."
            return _reason("makes_void", words, name, self._whose, suit)
        if len(mates) == 1:
            return _reason("last_of_suit", "{} is {} only card in {}.", name, self._whose, suit)
        if card == mates[0]:
            words = "{} is {} lowest card in {}, and keeps {} for later."
            return _reason("lowest_of_suit", words, name, self._whose, suit, mates[-1])
        if card == mates[-1]:
            words = "{} is {} highest card in {}."
            return _reason("highest_of_suit", words, name, self._whose, suit)
        words = "{} is a middle one of {} {} cards in {}."
        return _reason("middle_of_suit", words, name, self._whose, len(mates), suit)

    def whole(self, view: View) -> Reason:
        """What the hand has to offer, for an action that names no card and no trump."""
        pack = view.rules.pack
        if view.trump is not None:
            return _reason("trumps_held", "You hold {}.", self.trumps_in_words(pack))
        suited = [card for card in self.cards if self.group(card) != NO_GROUP]
        longest = max((len(self.mates(card)) for card in suited), default=0)
        tops = _counted(len(self._tops(suited, pack)), "suit")
        words = "You hold the top card of {}, and your longest suit has {}."
        return _reason("hand_shape", words, tops, _counted(longest, "card"))

    def trumps_in_words(self, pack: CardSet) -> Sentence:
        """Such as ``3 trumps, up to KH, and the top card of 1 other suit``."""
        words = _counted(len(self.trumps), "trump")
        if self.trumps:
            words = Sentence("{}, up to {}", words, self.named(max(self.trumps, key=self.power)))
        side = [card for card in self.cards - self.trumps if self.group(card) != NO_GROUP]
        if tops := self._tops(side, pack):
            return Sentence("{}, and the top card of {}", words, _counted(len(tops), "other suit"))
        return words

    def _tops(self, cards: Sequence[Card], pack: CardSet) -> set[Card]:
        return {card for card in cards if card == self.mates(card, pack)[-1]}


class _Trick:
    """The trick under way, as the seat that is to play a card knows it."""

    def __init__(self, view: View, phase: TrickPlay, ranking: Ranking) -> None:
        assert view.trick is not None
        self._view, self._phase, self._kernel = view, phase, phase.kernel
        self._cards, self._owner = view.trick.cards, phase.owner()
        self._winner, self._behind = view.trick.winner, phase.seats[phase.place + 1 :]
        self._is_own = self._owner == view.seat
        self._whose = "your" if self._is_own else "this hand's"
        cards = view.hand if self._is_own else view.shown[self._owner]
        self._hand = _Holding(cards, ranking, self._whose)
        self._trumps = ranking.trumps
        sides = view.sides or view.partial_sides
        self._side = next((side for side in sides if self._owner in side), (self._owner,))
        self._worth = phase.kernel.rules.card_worths(view)
        outlook, has_copies = Outlook(view), len(set(view.rules.pack)) < len(view.rules.pack)
        # An outlook cannot tell the copies of a card apart once one has changed hands.
        self._may_hold = [
            view.cards_out if has_copies and seat != view.seat else outlook.may_hold(seat)
            for seat in range(view.rules.players)
        ]
        legal = [action.card for action in view.legal_actions() if isinstance(action, Play)]
        self._legal = sorted(legal, key=self._hand.power)

    def reason(self, play: Play) -> Reason:
        card = play.card
        if card not in self._hand.cards:
            return BARE
        led = self._phase.led if self._cards else self._kernel.group_led(card)
        if led == NO_GROUP or self._kernel.hooks.after_card:
            return self._hand.part(card)
        if self._wants_no_tricks(self._owner):
            found = self._to_lose(card, led)
        else:
            found = self._to_follow(card, led) if self._cards else self._to_lead(card, led)
        return next(found, None) or self._hand.part(card)

    def _to_lead(self, card: Card, led: int) -> Iterator[Reason]:
        hand, name = self._hand, self._hand.named(card)
        if self._is_sure(card, led, (self._owner,)):
            yield self._sure_trick(card)
        foes = [seat for seat in self._behind if seat not in self._side]
        if not any(
            self._beats_in_suit(rival, card, led) for s in foes for rival in self._may_hold[s]
        ):
            words = "No opponent has a card in {} that beats {}."
            yield _reason("top_of_suit", words, hand.suit(card), name)
        hooks = self._kernel.hooks
        is_bent = hooks.follow_duties or hooks.seat_duties or hooks.offer_more
        if card in self._trumps and not (is_bent or self._kernel.exempt):
            words = "{} draws trumps: whoever has one must follow suit."
            yield _reason("draws_trumps", words, name)
        for seat in self._behind:
            cards = self._may_hold[seat]
            is_void = not hand.mates(card, cards) and not cards.isdisjoint(self._trumps)
            if is_void and seat in self._side and self._is_own and not self._wants_no_tricks(seat):
                words = "Your partner has no {}, and may be able to trump."
                yield _reason("partner_is_void", words, hand.suit(card))

    def _to_follow(self, card: Card, led: int) -> Iterator[Reason]:
        hand, name, best = self._hand, self._hand.named(card), self._best()
        is_ours = self._winner in self._side
        winners = [each for each in self._legal if self._takes_over(each, led)]
        if card in winners:
            is_lowest = card == winners[0] and len(winners) > 1
            if is_ours and self._has_bid_nothing(self._winner):
                words = "{} beats {}, with which your partner does not want to win."
                yield _reason("covers_partner", words, name, best)
            if self._is_sure(card, led, (self._owner,)):
                # Under a game's own rule, a card that loses so far may yet win.
                is_final = not (self._behind and self._kernel.hooks.winner)
                yield self._sure_trick(card, is_cheapest=is_lowest and is_final)
            if card in self._trumps and not any(each in self._trumps for each in self._cards):
                yield _reason("trumps_in", "{} is a trump, and so beats {}.", name, best)
            if is_lowest:
                words = "{} is {} lowest card that beats {}."
                yield _reason("lowest_to_beat", words, name, self._whose, best)
            yield _reason("beats_best", "{} beats {}, the best card so far.", name, best)
        if self._leader_after((card,), led) != self._winner:
            return
        if is_ours and not self._wants_no_tricks(self._winner):
            who = "Your partner" if self._is_own else "Your side"
            if not self._is_sure(card, led, self._side):
                yield _reason("partner_is_winning", "{} is winning so far, with {}.", who, best)
            if self._worth[card] > 0:
                words = "{} already has this trick, so {} will count for your side."
                yield _reason("adds_to_partner", words, who, name)
            yield _reason("partner_has_trick", "{} already has this trick.", who)
        if not winners:
            own = hand.part(card)
            words = "No card that you may play beats {}. {}"
            yield _reason("cannot_beat", words, best, own.sentence)

    def _to_lose(self, card: Card, led: int) -> Iterator[Reason]:
        name = self._hand.named(card)
        others = [seat for seat in self._phase.seats if seat != self._owner]
        losers = [each for each in self._legal if self._cards and not self._takes_over(each, led)]
        if card in losers and self._is_sure(card, led, others):
            if self._worth[card] > 0:
                words = "{} cannot win this trick, so it will count for another player."
                yield _reason("unloads", words, name)
            if card == losers[-1] and len(losers) > 1:
                words = "{} cannot win this trick, and is {} highest card that does not beat {}."
                yield _reason("highest_to_lose", words, name, self._whose, self._best())
            yield _reason("ducks", "{} cannot win this trick.", name)
        if self._cards and not self._behind and not losers:
            words = "Any card that you may play wins this trick. {}"
            yield _reason("must_win", words, self._hand.part(card).sentence)

    def _sure_trick(self, card: Card, *, is_cheapest: bool = False) -> Reason:
        name = self._hand.named(card)
        for tally in self._view.rules.tallies_for(self._view):
            is_one_short = tally.unit == "tricks" and tally.at_least == tally.count + 1
            if is_one_short and self._owner in tally.seats and self._kernel.hooks.counts_tricks:
                words = "{} is sure to win this trick, which makes the {} that you need."
                return _reason("reaches_goal", words, name, tally.at_least)
        if is_cheapest:
            words = "{} is {} lowest card that wins this trick."
            return _reason("lowest_to_win", words, name, self._whose)
        if not self._behind:
            return _reason("wins_trick", "{} wins this trick.", name)
        return _reason("sure_trick", "Nobody who has yet to play can beat {}.", name)

    def _best(self) -> Card:
        return self._cards[self._phase.seats.index(self._winner)]

    def _leader_after(self, more: tuple[Card, ...], led: int) -> int:
        """The seat that wins so far, once these cards have been added."""
        number, row = len(self._view.tricks) + 1, row_of((*self._cards, *more))
        return self._phase.seats[self._kernel.winner(number, row, led)]

    def _takes_over(self, card: Card, led: int) -> bool:
        return self._leader_after((card,), led) == self._owner

    def _beats_in_suit(self, rival: Card, lead: Card, led: int) -> bool:
        is_mate = self._hand.group(rival) == self._hand.group(lead)
        return is_mate and self._leader_after((lead, rival), led) != self._owner

    def _is_sure(self, card: Card, led: int, seats: Sequence[int]) -> bool:
        """Whether one of these seats wins the trick, whatever the later ones hold and play."""
        hooks = self._kernel.hooks
        if self._leader_after((card,), led) not in seats:
            return False
        if self._behind and (hooks.other_actions or hooks.plays_face_down):
            return False
        if hooks.winner:
            options = [set(self._may_hold[seat]) for seat in self._behind]
            return math.prod(map(len, options)) <= _MOST_ENDINGS and all(
                self._leader_after((card, *rest), led) in seats
                for rest in itertools.product(*options)
            )
        strengths = self._kernel.ranks.strengths[led]
        best = max(strengths[each.index] for each in (*self._cards, card))
        rivals = (c for seat in self._behind if seat not in seats for c in self._may_hold[seat])
        return all(strengths[rival.index] <= best for rival in rivals)

    def _wants_no_tricks(self, seat: int | None) -> bool:
        """This only picks which true thing to say, so it may come from the sample."""
        goal = self._kernel.goal_of(seat or 0)
        won = sum(self._view.tricks_won[each] for each in goal.seats)
        return goal.is_to_lose or (self._kernel.hooks.counts_tricks and won == goal.at_most)

    def _has_bid_nothing(self, seat: int | None) -> bool:
        goals = self._view.rules.goals_for(self._view.table())
        return any(goal.seats == (seat,) and goal.at_most == 0 for goal in goals)
