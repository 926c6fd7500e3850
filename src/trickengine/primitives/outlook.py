"""What a seat can be sure of in the trick play, for bots that play by rules of thumb."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from trickengine.cards import Card, CardSet
from trickengine.cards.card import NO_GROUP, TRUMPS
from trickengine.engine import Moved, ShowedVoid, Shown, View
from trickengine.primitives.ranking import Ranking


class Outlook:
    """The worst that the other side's cards can do to the hand that is due to play.

    That hand is the view's own, or the shown one of ``seat``. ``against`` is the cards that the
    other side may hold. All but ``may_hold`` take it that the sides are known, that seats follow
    suit, and that the game's ranking picks the winner.
    """

    def __init__(self, view: View, seat: int | None = None) -> None:
        seat = view.seat if seat is None else seat
        if seat is None or view.trick is None:
            raise ValueError("An outlook needs a seat's view of the trick play.")
        ranking = view.rules.ranking_for(view.trump, view.facts)
        self._view, self._trick, self._seat = view, view.trick, seat
        self._hand = view.hand if seat == view.seat else view.shown[seat]
        self._trumps, self._places = ranking.data.trump_group, _places(ranking)
        self._possible = _possible_hands(view)
        self._side = next(
            (side for side in view.sides or view.partial_sides if seat in side), (seat,)
        )
        seats = range(len(view.scores))
        self._foes = [s for s in seats if s not in self._side and s not in view.sitting_out]
        self.against = CardSet()
        for foe in self._foes:
            self.against |= self._possible[foe]

    def may_hold(self, seat: int) -> CardSet:
        """The cards that a seat may hold, by its voids and by the cards seen to move."""
        return self._possible[seat]

    def is_boss(self, card: Card) -> bool:
        """Whether the other side has no better card of its suit. An equal one comes too late."""
        suit, power = self._places[card]
        rivals = self._theirs[suit]
        return not rivals or rivals[0] <= power

    def secures(self, card: Card) -> bool:
        """Whether the side is sure of this trick once the hand has played that card."""
        cards = (*self._trick.cards, card)
        led = self._places[cards[0]][0]
        best = card if self._takes_over(card) else self._best_so_far()
        if best is not card and self._trick.winner not in self._side:
            return False
        for foe in self._foes:
            if foe not in self._trick.seats:
                rivals = self._possible[foe]
                if len(rivals) == self._view.hand_sizes[foe]:
                    # Its hand is known, so we know whether it must follow suit.
                    rivals = CardSet([c for c in rivals if self._places[c][0] == led]) or rivals
                if any(self._beats(rival, best) for rival in rivals):
                    return False
        return True

    def sure_tricks(self, card: Card) -> int:
        """The tricks that the hand can count on from here if it plays this card.

        It does not foresee that a partner may be forced to take over the lead.
        """
        suit, power = self._places[card]
        mine, theirs = list(self._mine), list(self._theirs)
        mine[suit] = list(mine[suit])
        mine[suit].remove(power)
        if not self._trick.cards:
            theirs[suit] = theirs[suit][:-1]
        is_secure = self.secures(card)
        trumps, their_trumps = mine[self._trumps], theirs[self._trumps]
        if not self._takes_over(card):
            return is_secure + _unbeaten(trumps, their_trumps)
        if not is_secure:
            # To beat a trump, or the best card of a suit, a foe must spend a trump.
            if suit == self._trumps:
                return _unbeaten(self._mine[suit], self._theirs[suit])
            return _unbeaten([*trumps, 0] if self.is_boss(card) else trumps, their_trumps)
        drawn = _from_the_top(trumps, their_trumps)
        if drawn >= len(their_trumps):
            return 1 + sum(map(_from_the_top, mine, theirs))
        return 1 + drawn + _unbeaten(trumps[drawn:], their_trumps[: len(their_trumps) - drawn])

    def surest(self, cards: Sequence[Card], usual: Card, goals: Collection[int]) -> Card:
        """The ``usual`` card, unless another is certain to reach a goal that it puts at risk.

        ``goals`` are totals of tricks that change the side's score, and ``cards`` the legal ones,
        from the cheapest. A hand that needs its last tricks leads its top trump first, so that
        the side cards are not trumped.
        """
        won = sum(trick.winner in self._side for trick in self._view.tricks)
        left = len(self._hand)
        needs = [goal - won for goal in goals if 0 < goal - won <= left]
        if left in needs and left <= 3 and not self._trick.cards and self._theirs[self._trumps]:
            trumps = [card for card in cards if self._places[card][0] == self._trumps]
            top = max(trumps, key=self._places.__getitem__, default=usual)
            if self.is_boss(top) or min(needs) == left:
                usual = top
        if not needs or min(needs) > self._most_tricks():
            return usual

        def merit(card: Card) -> tuple[int, bool, bool]:
            sure = self.sure_tricks(card)
            return sum(need <= sure for need in needs), card == usual, self._takes_over(card)

        return max(cards, key=merit)

    def _most_tricks(self) -> int:
        """A quick bound on ``sure_tricks``, which spares most turns the counting."""
        trumps, their_trumps = self._mine[self._trumps], self._theirs[self._trumps]
        if _from_the_top(trumps, their_trumps) < len(their_trumps):
            return 1 + len(trumps)
        return 1 + sum(map(_from_the_top, self._mine, self._theirs))

    @cached_property
    def _mine(self) -> list[list[int]]:
        return self._by_suit(self._hand)

    @cached_property
    def _theirs(self) -> list[list[int]]:
        """At worst, one foe has all the best cards of a suit."""
        return [powers[: len(self._hand)] for powers in self._by_suit(self.against)]

    def _by_suit(self, cards: Iterable[Card]) -> list[list[int]]:
        """The powers of the cards of each suit, from the highest."""
        suits: list[list[int]] = [[] for _ in self._view.rules.pack.origin.groups]
        for suit, power in sorted(map(self._places.__getitem__, cards), reverse=True):
            suits[suit].append(power)
        return suits

    def _best_so_far(self) -> Card:
        return self._trick.cards[self._trick.seats.index(self._trick.winner)]

    def _takes_over(self, card: Card) -> bool:
        return not self._trick.cards or self._beats(card, self._best_so_far())

    def _beats(self, card: Card, best: Card) -> bool:
        (suit, power), (best_suit, best_power) = self._places[card], self._places[best]
        return power > best_power if suit == best_suit else suit == self._trumps


def _possible_hands(view: View) -> list[CardSet]:
    """For each seat, the cards that it may hold."""
    out, seats = view.cards_out, range(len(view.scores))
    possible, any_shown = [out] * len(seats), False
    for event in view.seen:
        if type(event) is ShowedVoid:
            possible[event.seat] -= event.cards
        elif type(event) is Shown:
            any_shown = True
        elif type(event) is Moved and event.target.kind == "hand":
            taker = event.target.seat or 0
            if event.cards is not None:
                possible = [cards - event.cards for cards in possible]
                possible[taker] |= event.cards & out
            elif event.source.kind == "hand":
                possible[taker] |= possible[event.source.seat or 0]
            else:
                possible[taker] = out
    for seat, shown in enumerate(view.shown if any_shown else ()):
        if seat != view.seat:
            own = shown if len(shown) == view.hand_sizes[seat] else possible[seat]
            possible = [own if other == seat else possible[other] - shown for other in seats]
    if view.seat is not None:
        possible[view.seat] = view.hand
    return possible


@lru_cache(maxsize=64)
def _places(ranking: Ranking) -> dict[Card, tuple[int, int]]:
    """For each card, the suit that it follows in, and its power there."""
    data = ranking.data
    return {
        card: (group, data.strengths[TRUMPS if group == NO_GROUP else group][index])
        for index, (card, group) in enumerate(zip(data.pack.cards, data.groups, strict=True))
    }


def _from_the_top(mine: list[int], theirs: list[int]) -> int:
    """How many leads of a suit win in a row, while a foe keeps its best card to the last."""
    for led, power in enumerate(mine[: len(theirs)]):
        if theirs[0] > power:
            return led
    return len(mine)


def _unbeaten(trumps: list[int], theirs: list[int]) -> int:
    """How many trumps are left over if each of theirs catches one that it can."""
    caught = 0
    for power in trumps:
        caught += caught < len(theirs) and theirs[caught] >= power
    return len(trumps) - caught
