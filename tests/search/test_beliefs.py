"""Imagined deals fit the view, and lean toward what the bids and the cards played suggest."""

import json
import math
from itertools import islice
from random import Random
from statistics import fmean

import pytest

from tests.learning.games import hand, label
from tests.training.beliefs import learn
from tests.training.policy import POLICY
from trickengine import Card, CardSet
from trickengine.cards.masks import cards_in
from trickengine.engine import Acted, Pile
from trickengine.fitting.sampling.sampler import sampler_for
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.search.beliefs import clues_of, odds_of
from trickengine.search.determinization import Determinizations, until_play
from trickengine.search.network import MOST_FEATURES, VALUES, Network
from trickengine.testing import state_after

RULES = [
    Euchre(),
    Euchre(joker=True, partners_best=True, go_under=True, defend_alone=True),
    CutthroatEuchre(),
    Napoleon(),
    Napoleon(players=6, joker="strong", bid_after_pass=True),
    Napoleon(players=4, joker="calls_trumps", discards_to="first_trick"),
    Hearts(),
    Hearts(players=3, pass_together=True, jack_of_diamonds=True),
    Skat(),
]


def imagined(view, count):
    """States in the view's position. A world may have skipped the last cards."""
    acts = [event for event in view.seen if isinstance(event, Acted)]
    states = []
    for world in islice(Determinizations(view, Random(1)), count):
        state = world.state
        for act in acts[len(acts) - world.skipped :]:
            state = state.apply(act.action)
        states.append(state)
    return states


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_every_imagined_deal_fits_the_view(rules):
    for state in hand(rules, 2)[1:-1:5]:
        view = state.view(state.turn)
        assert [world.view(view.seat) for world in imagined(view, 3)] == [view] * 3


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_clues_fit_the_network_and_tell_nothing_but_the_view(rules):
    for state in hand(rules, 3)[1:-1:7]:
        view = state.view(state.turn)
        real = clues_of(view, state.current_phase)
        other = clues_of(view, view.sample(Random(0)).current_phase)
        for pile, cards in sampler_for(view).open_places():
            for card in cards_in(cards, view.rules.pack.origin):
                features = real.features(pile, card)
                assert features == other.features(pile, card)
                assert len(features) <= MOST_FEATURES
                assert all(0 <= value < VALUES for value in features)


def test_napoleon_is_imagined_with_as_many_strong_cards_as_napoleons_hold():
    real, likely, uniform = [], [], []
    for seed in range(25):
        state = until_play(Napoleon().new_game(seed).deal(), 0)
        napoleon, ranking = state.turn, state.rules.ranking(state.trump)
        view, strong = state.view((napoleon + 1) % 5), ranking.trumps | ranking.highest
        real.append(len(state.hand(napoleon) & strong))
        likely += [len(each.hand(napoleon) & strong) for each in imagined(view, 8)]
        uniform += [len(view.sample(Random(n)).hand(napoleon) & strong) for n in range(8)]
    assert fmean(likely) == pytest.approx(fmean(real), abs=0.5)
    assert fmean(uniform) < fmean(real) - 1.5


def napoleon_after(call, *plays):
    """Seat 0 plays for 13 in hearts, as seat 4 sees it."""
    hands = {0: "JH KH QH 9H 8H 7H AC 4D 5D 6S", 4: "2H 3H 4C 6C 7D 8D 3S 4S 5S 7S"}
    opening = ["bid 13H", *["pass"] * 4, call, "discard 2C", "discard 3D"]
    hands |= {1: "KC 3C 4H TH 9D TD 8S 9S 2S 2D", 2: "7C 8C 9C 5H AH JD QD TS JS QS"}
    return state_after(Napoleon(), *opening, *plays, hands=hands, undealt="2C 3D").view(4)


def share_with(view, seat, card):
    return fmean(Card(card) in state.hand(seat) for state in imagined(view, 100))


def test_a_napoleon_who_calls_a_lesser_card_is_taken_to_hold_the_mighty():
    assert share_with(napoleon_after("partner JD"), 0, "AS") > 0.7
    assert share_with(napoleon_after("partner AS"), 0, "AS") < 0.15


def test_a_seat_that_feeds_napoleons_trick_is_suspected_of_being_the_partner():
    def suspicion(card):
        view = napoleon_after("partner AS", "play AC", f"play {card}", "play 7C", "play 5C")
        return share_with(view, 1, "AS")

    assert suspicion("KC") > suspicion("3C") + 0.1


def test_a_seat_that_throws_a_plain_card_in_hearts_is_taken_to_lack_the_queen():
    hands = {
        0: "2C AC KC QC JC TC 9C 2D 3D 2S 3S 2H 3H",
        1: "4D 5D 6D 7D 8D 9D 4S 5S 6S 4H 5H 6H 7H",
        2: "3C 4C 5C TD JD QD 7S 8S 9S 8H 9H TH JH",
    }
    cards = ["2C", "9D", "3C", "8C", "7C", "AC", "8D", "4C"]
    state = state_after(Hearts(passing=False), *[f"play {card}" for card in cards], hands=hands)
    view = state.view(0)
    assert 2 * share_with(view, 1, "QS") < share_with(view, 3, "QS")


def test_a_little_self_play_learns_that_the_declarer_has_the_jacks():
    network = Network(learn({Skat(): 150}, json.loads(POLICY.read_bytes())))
    ratios = []
    for state in [until_play(Skat().new_game(seed).deal(), 0) for seed in range(8)]:
        if state.turn is not None:
            seat, other = [each for each in range(3) if each != state.facts.declarer]
            view = state.view(seat)
            piles = [pile for pile, _ in sampler_for(view).open_places()]
            odds = odds_of(view, state.current_phase, network)
            theirs, ours = (piles.index(Pile("hand", s)) for s in (state.facts.declarer, other))
            leaning = {bit: math.log(row[theirs] / row[ours]) for bit, row in odds.items()}
            jacks = [leaning[jack.bit] for jack in CardSet("JC JS JH JD") - view.hand]
            ratios += [jack - fmean(leaning.values()) for jack in jacks]
    assert fmean(ratios) > 0.5
