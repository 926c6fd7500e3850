"""Samples from a double pack, against a full enumeration that takes the copies for two cards."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tests.analysis.endings import ending
from tests.games.hands import plays, then
from tests.primitives.toy import PLAIN, dealt
from trickengine import Card
from trickengine.engine import HandOver
from trickengine.games.bid_euchre import BidEuchre
from trickengine.primitives import Giving, Passing, TrickRules


def shares(cards, sizes):
    """Every way to deal a list of cards, in which equal cards are told apart by their place."""
    if not sizes:
        yield ()
        return
    for places in combinations(range(len(cards)), sizes[0]):
        rest = [card for place, card in enumerate(cards) if place not in places]
        for others in shares(rest, sizes[1:]):
            yield (tuple(cards[place] for place in places), *others)


def as_text(hands):
    return " / ".join(" ".join(map(str, sorted(map(Card, hand)))) for hand in hands)


def assert_sampled_as(expected, view, draws=600):
    """The same placings occur, and a chi-squared test at about one in a million passes."""
    rng = random.Random(0)
    others = [seat for seat in range(view.rules.players) if seat != view.seat]
    samples = (view.sample(rng) for _ in range(draws))
    found = Counter(as_text(map(sample.hand, others)) for sample in samples)
    assert set(found) == set(expected)
    means = {placing: draws * ways / expected.total() for placing, ways in expected.items()}
    chi_squared = sum((found[placing] - mean) ** 2 / mean for placing, mean in means.items())
    freedom = len(expected) - 1
    assert chi_squared < freedom + 5 * (2 * freedom) ** 0.5 + 12, (found, means)


def endings_with_twins():
    """Two tricks from the end, with a choice of placings in which some card is unseen twice."""
    for seed in range(1000):
        state = ending(BidEuchre(packs=2), seed, 8)
        unseen = [card for seat in (1, 2, 3) for card in state.hand(seat)]
        if not state.sitting_out and len(set(unseen)) < len(unseen):
            expected = legal_placings(state, unseen)
            if 4 <= len(expected) <= 24 and len(set(expected.values())) > 1:
                yield state, expected


def legal_placings(state, unseen):
    """The placings in which no seat holds a suit that it has failed to follow."""
    suit_of = state.view(0).suit_of
    voids = {
        (seat, trick.suit)
        for trick in state.tricks
        for seat, card in zip(trick.seats, trick.cards, strict=True)
        if suit_of(card) is not trick.suit
    }
    return Counter(
        as_text(hands)
        for hands in shares(unseen, state.hand_sizes[1:])
        if voids.isdisjoint((seat, suit_of(c)) for seat, held in enumerate(hands, 1) for c in held)
    )


def test_endings_of_bid_euchre_are_sampled_at_the_frequencies_of_a_full_enumeration():
    endings = endings_with_twins()
    for _ in range(2):
        state, expected = next(endings)
        assert_sampled_as(expected, state.view(0), draws=400)


class Tricks(TrickRules):
    def finish(self, table):
        return HandOver(table, table.tricks_won)


def lead_from(seat):
    return lambda table: Tricks(PLAIN).start(table, seat)


def gives(cards):
    return [f"give {card}" for card in cards.split()]


def placings(unseen, sizes, known=("", "", "")):
    """Each seat holds its ``known`` cards, and a share of the unseen ones."""
    return Counter(
        as_text((*own.split(), *share) for own, share in zip(known, hands, strict=True))
        for hands in shares(unseen.split(), sizes)
    )


class TestAfterHiddenMoves:
    DEAL = "JH AS / JH 9H / 9H TH / TH AS"

    def passed(self, leader=1):
        """All have passed a card to the left. Seat 0 gave one JH, and got the other AS."""
        state = dealt(self.DEAL, lambda table: Passing(table, 1, 1, lead_from(leader)))
        return then(state, *gives("JH 9H TH AS"))

    def test_a_passed_card_is_known_and_its_twin_may_be_anywhere(self):
        expected = placings("JH 9H 9H TH TH", (1, 2, 2), known=("JH", "", ""))
        assert_sampled_as(expected, self.passed().view(0))

    def test_once_its_taker_plays_one_the_other_may_be_anywhere(self):
        expected = placings("JH 9H 9H TH TH", (1, 2, 2))
        assert_sampled_as(expected, self.passed().apply("play JH").view(0))

    def test_a_card_that_another_seat_plays_is_the_twin(self):
        state = dealt(self.DEAL, lambda table: Passing(table, 1, 1, lead_from(2)))
        state = then(state, *gives("JH JH TH AS"), "play JH")
        expected = placings("9H 9H TH TH", (1, 1, 2), known=("JH", "", ""))
        assert_sampled_as(expected, state.view(0))

    def test_an_exchange_between_partners_tells_an_opponent_nothing(self):
        def exchange(table):
            return Giving(table, 1, 3, lambda table: Giving(table, 3, 1, lead_from(1)))

        state = then(dealt(self.DEAL, exchange), *gives("JH TH"), "play TH")
        assert_sampled_as(placings("JH 9H 9H TH AS", (1, 2, 2)), state.view(0))

    def shown_then_passed(self, first, second):
        """Two seats each show a JH. Then seats 1 and 3 each give seat 2 a card, unseen."""

        def opening(table):
            table = table.show(first, Card("JH")).show(second, Card("JH"))
            return Giving(table, 1, 2, lambda table: Giving(table, 3, 2, lead_from(2)))

        return dealt("AS KS / JH 9H / 9H TH / JH TH", opening)

    @pytest.mark.parametrize("showing", [(1, 3), (3, 1)])
    def test_a_card_may_have_come_from_either_of_two_seats_that_showed_it(self, showing):
        state = then(self.shown_then_passed(*showing), *gives("JH TH"), *plays("JH"))
        assert_sampled_as(placings("JH 9H 9H TH TH", (1, 3, 1)), state.view(0))
