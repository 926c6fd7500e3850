"""The rollout policy plays well, and from no more than each seat knows."""

from random import Random

import pytest

from tests.learning.games import DEFAULTS, PLUGINS, VARIANTS, hand, label
from tests.training.policy import learn
from trickengine import game_names, get_game
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.determinization import declarer_in, until_play
from trickengine.search.features import KINDS, CardChoice
from trickengine.search.network import MOST_FEATURES, VALUES, Network
from trickengine.search.payoffs import gain
from trickengine.search.rollouts import RolloutPolicy, card_index, plays
from trickengine.search.self_play import policy_networks


def features(state):
    phase = state.current_phase
    onlooker = RolloutPolicy([]).onlooker(phase, declarer_in(state))
    choice = CardChoice(phase, onlooker)
    cards = [onlooker.cards.by_index[card_index(play)] for play in plays(phase)]
    rows = [choice.situation() + choice.suit_traits(c) + choice.card_traits(c) for c in cards]
    return choice.kind(), rows


def random_play(rules, seed):
    rng, dealt = Random(seed), rules.new_game(seed).deal()
    state = until_play(dealt, seed)
    # With no basic bot, all may have passed.
    if state.turn is None and dealt.turn is not None:
        state = until_play(dealt.apply(dealt.legal_actions()[-1]), seed)
    while state.turn is not None:
        yield state
        state = state.apply(rng.choice(state.legal_actions()))


@pytest.mark.parametrize("name", game_names())
def test_a_seat_sees_the_same_features_in_any_deal_that_fits_its_view(name):
    states = [state for seed in range(3) for state in random_play(get_game(name)(), seed)]
    assert states
    for state in states[::3]:
        assert features(state.view(state.turn).sample(Random(0))) == features(state)


@pytest.mark.parametrize("rules", DEFAULTS + VARIANTS + PLUGINS, ids=label)
def test_the_features_fit_the_networks(rules):
    states = [state for seed in range(4) for state in hand(rules, seed)]
    for kind, rows in [
        features(each) for each in states if isinstance(each.current_phase, TrickPlay)
    ]:
        assert 0 <= kind < KINDS
        assert {len(row) for row in rows} == {MOST_FEATURES}
        assert all(0 <= value < VALUES for row in rows for value in row)


def test_nobody_but_the_partner_knows_who_napoleons_partner_is():
    rng, partners = Random(0), set()
    for state in random_play(Napoleon(), 1):
        if state.sides is None:
            twin = state.view(state.turn).sample(rng)
            partners.add(twin.current_phase.table.sides[0])
            assert features(twin) == features(state)
    assert len(partners) > 2


def lead_over_chance(rules, networks, deals):
    policy, rng, total = RolloutPolicy(networks), Random(0), 0
    for deal in range(deals):
        start = until_play(rules.new_game(f"test/{deal}").deal(), deal)
        for seat in (0, 1) if start.turn is not None else ():
            phase, declarer = start.current_phase, declarer_in(start)
            side = phase.table.side_of(seat)
            while phase.legal:
                ours = phase.turn in side and policy.choose(phase, policy.onlooker(phase, declarer))
                phase = phase.after(ours or rng.choice(phase.legal))
            total += gain(rules, seat, phase.points)
    return total / (2 * deals)


@pytest.mark.parametrize(("name", "deals", "lead"), [("euchre", 150, 0.2), ("hearts", 15, 2)])
def test_the_weights_on_file_beat_random_play(name, deals, lead):
    assert lead_over_chance(get_game(name)(), policy_networks(), deals) > lead


def test_a_little_self_play_beats_random_play():
    networks = [Network(weights) for weights in learn({Euchre(): 25}, 4)]
    assert lead_over_chance(Euchre(), networks, 150) > 0.15
