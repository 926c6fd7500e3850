import itertools
import math
import random
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickengine
from tests.engine.playing import DEAL, after, states_of
from tests.testing.plugins import Send
from trickengine import CardSet, Rules, TrickEngineError
from trickengine.engine import CommonEvent, Deal, Discard, Facts, Give, Phase
from trickengine.fitting.sampling.constrained_deals import ConstrainedDeals
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon


def samples(view, count=100):
    rng = random.Random(0)
    return [view.sample(rng) for _ in range(count)]


def assert_uniform(draws, possible):
    counts, expected = Counter(draws), len(draws) / len(possible)
    assert set(counts) == set(possible)
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    freedom = len(possible) - 1
    assert chi_squared <= freedom + 5 * math.sqrt(2 * freedom)


def shares(cards, sizes):
    """Every way to split the cards into sets of these sizes."""
    if not sizes:
        yield ()
        return
    for first in itertools.combinations(cards, sizes[0]):
        for rest in shares([card for card in cards if card not in first], sizes[1:]):
            yield (CardSet(first), *rest)


def hands_of(state):
    return tuple(state.hand(seat) for seat in range(state.rules.players))


def fitting_hands(state, seat, also_hidden=()):
    """Try every sharing of the others' unplayed cards, with no help from the sampler.

    The unseen cards are exchanged throughout the real game, which is then replayed.
    """
    piles = [hand for s, hand in enumerate(hands_of(state)) if s != seat] + list(also_hidden)
    cards = [card for pile in piles for card in pile]
    view, found = state.view(seat), []
    for share in shares(cards, [len(pile) for pile in piles]):
        swap = dict(zip(cards, itertools.chain(*share), strict=True))
        other = state.rules.new_game(dealer=view.dealer, hands_scored=view.hands_scored)
        try:
            for _, action in state.history:
                other = other.apply(swapped(action, swap))
        except TrickEngineError:
            continue
        if other.view(seat) == view:
            found.append(hands_of(other))
    return found


def swapped(action, swap):
    if isinstance(action, Deal):
        hands = tuple(CardSet(swap.get(card, card) for card in hand) for hand in action.hands)
        return Deal(hands, tuple(swap.get(card, card) for card in action.undealt))
    if isinstance(action, (Discard, Give)):
        return type(action)(swap.get(action.card, action.card))
    return action


def test_an_ending_of_hearts_is_sampled_as_a_full_enumeration_says():
    # The fourth hand has no pass, so exchanging cards reaches every possible placing.
    state = Hearts().new_game(6, hands_scored=3).deal()
    rng = random.Random(6)
    while len(state.tricks) < 11:
        state = state.apply(rng.choice(state.legal_actions()))
    possible = fitting_hands(state, 0)
    assert 1 < len(possible) < 90
    assert_uniform([hands_of(s) for s in samples(state.view(0), 600)], possible)


def test_an_ending_of_euchre_is_sampled_as_a_full_enumeration_says():
    state = after(DEAL, *["pass"] * 4, "call C")
    while len(state.tricks) < 4:
        state = state.apply(state.legal_actions()[0])
    possible = fitting_hands(state, 0, also_hidden=[CardSet("QS KS AS")])
    assert 1 < len(possible) < 120
    assert_uniform([hands_of(s) for s in samples(state.view(0), 1500)], possible)


def test_an_ending_of_napoleon_is_sampled_as_a_full_enumeration_says():
    state = next(s for s in states_of(Napoleon(), seed=11, hands=1) if len(s.tricks) == 9)
    discards = [action.card for _, action in state.history if isinstance(action, Discard)]
    seat = (state.facts.napoleon + 1) % 5
    possible = fitting_hands(state, seat, also_hidden=[CardSet(discards) - state.facts.discarded])
    assert 1 < len(possible) < 360
    assert_uniform([hands_of(s) for s in samples(state.view(seat), 600)], possible)


def test_the_up_card_is_with_the_dealer_or_discarded_as_often_as_any_other_card():
    drawn = samples(after(DEAL, "order", "discard 9S").view(0), 600)
    assert not any("JS" in state.hand(seat) for state in drawn for seat in (0, 1, 2))
    assert 70 < sum("JS" not in state.hand(3) for state in drawn) < 130  # One time in six.


def test_a_void_in_trumps_rules_out_the_left_bower():
    # Diamonds are trump, and seat 0 shows out of them. So it may hold any heart but the jack.
    state = after(DEAL, *["pass"] * 4, "call D", "play 9C", "play AC", "play 9H", "play QH")
    state = state.apply("play 9D").apply("play KD").apply("play KH").apply("play TC")
    held = CardSet({card for sample in samples(state.view(1)) for card in sample.hand(0)})
    assert held.of_suit(trickengine.Suit.HEARTS) == CardSet("TH AH")
    assert "AD" not in held


def test_cards_passed_stay_with_the_seat_that_got_them():
    state = next(s for s in states_of(Hearts(), seed=1, hands=1) if s.phase == "playing")
    given_away = CardSet(action.card for seat, action in state.history if seat == 0)
    assert all(given_away <= sample.hand(1) for sample in samples(state.view(0), 30))


def test_cards_that_went_under_were_low():
    deal = "deal 9C TC 9S QC KC / AC 9D TD JD QD / KD AD 9H TH JH / QH KH AH JC TS / JS QS KS AS"
    drawn = samples(after(deal, "under 9C TC 9S", go_under=True).view(3))
    went_under = CardSet({card for sample in drawn for card in sample.history[1][1].cards})
    assert went_under == CardSet("9C TC 9D TD 9H TH 9S")


class Sending(Phase):
    def __init__(self, table, seat):
        others = [other for other in range(4) if other != seat]
        super().__init__(table, seat, tuple(Send(c, o) for c in table.hand(seat) for o in others))

    def after(self, action):
        return Sending(self.table.give(self.turn, action.seat, action.card), (self.turn + 1) % 4)


class Post(Hearts, Rules[Deal | Send, CommonEvent, Facts]):
    def open_hand(self, table):
        return Sending(table, 0)


def test_a_hidden_action_may_hold_more_than_its_cards():
    state, rng = Post().new_game(1).deal(), random.Random(1)
    for _ in range(16):
        state = state.apply(rng.choice(state.legal_actions()))
    takers = [action.seat for _, action in state.history[1:]]
    for sample in samples(state.view(None), 3):
        assert [action.seat for _, action in sample.history[1:]] == takers


def test_a_sample_starts_at_the_latest_deal_and_replays_from_its_log():
    state = states_of(Napoleon(), seed=2, hands=3)[-1]
    for view in (state.view(1), state.previous.view(None), state.apply("end").view(0)):
        [sample] = samples(view, 1)
        assert sample.view(view.seat) == view
        assert [isinstance(action, Deal) for _, action in sample.history].count(True) == 1
        assert trickengine.loads(trickengine.dumps(sample)) == sample


def test_a_sample_tells_nothing_of_the_next_deal_and_repeats_with_its_generator():
    state = after(DEAL, *["pass"] * 8)
    drawn = samples(state.view(0), 5)
    assert len({s.legal_actions() for s in [state, *drawn]}) == 6
    assert samples(state.view(0), 5) == drawn
    assert samples(after().view(0), 1)[0].step == 0


def test_a_view_that_no_game_could_give_is_refused():
    view = after(DEAL).view(0)
    with pytest.raises(TrickEngineError, match="No placing"):
        attrs.evolve(view, hand=CardSet("AS")).sample(random.Random(0))
    with pytest.raises(TrickEngineError, match=r"takes a random\.Random"):
        view.sample(7)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 63)), min_size=1, max_size=3))
def test_placings_are_exactly_those_that_fit(piles):
    sizes, allowed = zip(*piles, strict=True)
    cards = CardSet(None, (1 << sum(sizes)) - 1)
    possible = {
        tuple(pile._mask for pile in share)
        for share in shares(list(cards), sizes)
        if all(not pile._mask & ~mask for pile, mask in zip(share, allowed, strict=True))
    }
    placings, rng = ConstrainedDeals(cards._mask, sizes, allowed), random.Random(0)
    assert placings.is_possible == bool(possible)
    if possible:
        assert_uniform([tuple(placings.draw(rng)) for _ in range(30 * len(possible))], possible)


def test_views_that_are_sampled_by_turns_keep_their_own_samples():
    state, rng = after(DEAL, "order"), random.Random(0)
    views = [state.view(0), state.view(1)]
    assert [view.sample(rng).view(view.seat) for view in views * 2] == views * 2
