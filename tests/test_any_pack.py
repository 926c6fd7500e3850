"""Every part of the library on packs of 78 and 128 cards, and on one with four copies of a card."""

import json
import pickle
from collections import Counter
from itertools import combinations
from random import Random

import attrs
import jsonschema
import pytest

import trickengine
from tests.own_packs import FOURFOLD, TAROT, Fourfold, Rainbow, Tarot, Tricks
from trickengine import CardSet, View, bots, wire
from trickengine.analysis import advise, solve, view_after
from trickengine.cards import pack
from trickengine.engine.game import registry
from trickengine.learning import Encoder
from trickengine.primitives import Duty, Ranking
from trickengine.testing import check_game, state_after

GAMES = [Tarot, Fourfold, Rainbow]
every_pack = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    for game in GAMES:
        monkeypatch.setitem(registry._GAMES, game.name, game)


def with_cards_left(rules, left, seed=0):
    """A random hand, once the seats hold only so many cards between them."""
    state, rng = rules.new_game(seed), Random(seed)
    while state.trick is None or sum(state.view(None).hand_sizes) > left:
        state = state.apply(rng.choice(state.legal_actions()))
    return state


@every_pack
def test_the_laws_hold(game):
    check_game(game, effort=10 if game is Fourfold else 1)


@every_pack
def test_a_game_survives_its_log_and_its_pickle(game):
    state = with_cards_left(game(passed=2), 7)
    assert trickengine.loads(trickengine.dumps(state)) == state
    assert pickle.loads(pickle.dumps((state, state.view(1)))) == (state, state.view(1))


@every_pack
def test_json_fits_the_schema_and_reads_back(game):
    state = with_cards_left(game(passed=1), len(game.pack) - 8)
    view = state.view(state.turn)
    data = json.loads(json.dumps(view.to_dict()))
    jsonschema.validate(data, {**wire.schema(game), "anyOf": [{"$ref": "#/$defs/View"}]})
    assert View.from_dict(data) == view
    assert tuple(wire.event_from_dict(event.to_dict(), game) for event in view.seen) == view.seen


@every_pack
def test_every_legal_action_has_an_id(game):
    encoder = Encoder(game())
    for left in (len(game.pack), 9):
        state = with_cards_left(game(), left)
        view = state.view(state.turn)
        assert encoder.observe(view).any()
        assert encoder.mask(view).sum() == len(view.legal_actions())


@every_pack
def test_the_search_weighs_every_legal_action(game):
    state = with_cards_left(game(), 3 * game.players)
    view = state.view(state.turn)
    assert bots.search(effort=2, seed=0)(view) in view.legal_actions()
    assert {each.action for each in advise(view, effort=2, seed=0)} == set(view.legal_actions())


def most_tricks(state, side, action):
    """Minimax, with nothing left out."""
    after = state.apply(action)
    if after.turn is None:
        return sum(after.results[-1].points[seat] for seat in side)
    best = max if after.turn in side else min
    return best(most_tricks(after, side, each) for each in after.legal_actions())


@pytest.mark.parametrize("seed", range(6))
@every_pack
def test_the_solver_agrees_with_plain_minimax(game, seed):
    sides = (tuple(range(0, game.players, 2)), tuple(range(1, game.players, 2)))
    state = with_cards_left(type("InTwoSides", (game,), {"sides": sides})(), 9, seed)
    side = sides[state.turn % 2]
    assert solve(state) == {a: most_tricks(state, side, a) for a in state.legal_actions()}


def placings(cards, sizes, lacks):
    """Every way to share out physical cards, so that no hand has a suit that it ``lacks``."""
    if not sizes:
        yield ()
        return
    for chosen in combinations(range(len(cards)), sizes[0]):
        hand = [cards[place] for place in chosen]
        if not any(card.suit in lacks[0] for card in hand):
            rest = [card for place, card in enumerate(cards) if place not in chosen]
            yield from ((CardSet(hand), *more) for more in placings(rest, sizes[1:], lacks[1:]))


@pytest.mark.parametrize(
    ("game", "left", "seed"), [(Tarot, 8, 1), (Fourfold, 9, 2), (Fourfold, 12, 5)]
)
def test_an_ending_is_sampled_at_the_frequencies_of_a_full_enumeration(game, left, seed):
    view = with_cards_left(game(), left, seed).view(0)
    others, lacks = range(1, game.players), [set() for _ in range(game.players)]
    unseen = game.pack - view.hand - view.facts.turned
    for trick in view.tricks:
        unseen -= trick.cards
        for seat, card in zip(trick.seats[1:], trick.cards[1:], strict=True):
            lacks[seat] |= {trick.suit} - {card.suit}
    ways = Counter(placings(list(unseen), view.hand_sizes[1:], lacks[1:]))
    rng, draws = Random(0), 400
    drawn = Counter(tuple(map(view.sample(rng).hand, others)) for _ in range(draws))
    assert len(ways) > 4
    assert set(drawn) <= set(ways)
    expected = {way: draws * count / ways.total() for way, count in ways.items()}
    misfit = sum((drawn[way] - mean) ** 2 / mean for way, mean in expected.items())
    # Chi-squared, within three standard deviations of its mean.
    assert misfit < len(ways) - 1 + 3 * (2 * len(ways) - 2) ** 0.5


def test_a_deal_is_fitted_to_four_copies_of_a_card():
    state = state_after(Fourfold(), "name G", *["play AS"] * 3, "play AS", hands={1: "W W"})
    assert str(state.tricks[0].cards[0].name) == "ace of bells"
    assert state.history[0][1].hands[0] + state.history[0][1].hands[1] >= FOURFOLD & "AS AS W W"
    with pytest.raises(trickengine.IllegalActionError):
        state_after(Fourfold(), "name G", *["play AS"] * 5)


def test_a_fifth_copy_cannot_be_dealt():
    error = Fourfold().new_game().why_not("deal W W W W W")
    assert (error.code, str(error)) == ("invalid_deal", "W is dealt 5 times.")


def test_a_position_is_typed_in_the_games_own_cards():
    view = view_after(Fourfold(), "name G", hand="AS AS AS OS AG W W", seen="US")
    assert str(view.hand) == "OS AS AS AS AG W W"
    assert [str(each) for each in view.legal_actions()][-2:] == ["play W S", "play W G"]
    assert view.suit_of("AS").plural == "bells"


def test_a_refusal_names_the_games_own_suit():
    state = state_after(Fourfold(), "name G", "play AS", hands={1: "OS AG"})
    assert str(state.why_not("play AG")).startswith("The lead calls for bells, and you must")


class TestWhatAnAuthorMayForget:
    def test_the_pack_of_a_ranking(self):
        class Forgetful(Tarot):
            def ranking(self, trump):
                return Ranking()

        with pytest.raises(ValueError, match="gives it to each Ranking, as pack="):
            with_cards_left(Forgetful(), 4)

    def test_the_pack_of_a_duty(self):
        class Banning(Tricks):
            def lead_ban(self):
                return Duty("KH", "must_lead_king", "Lead the king of hearts.")

        state = with_cards_left(Tarot(), 78)
        with pytest.raises(trickengine.NotationError, match="'KH' is from another pack"):
            Banning(Ranking(pack=TAROT)).start(state.current_phase.table, 0)

    def test_the_limit_on_a_pack_of_standard_cards(self):
        class Triple(Tarot):
            pass

        Triple.pack = pack() + pack() + pack()
        with pytest.raises(TypeError, match=r"Triple\.pack has 156 cards, but a pack has at most"):
            Triple().new_game()

    def test_that_options_choose_among_the_cards_of_one_pack(self):
        @attrs.frozen(kw_only=True)
        class Either(trickengine.get_game("hearts")):
            is_tarot: bool = False

            @property
            def pack(self):
                return TAROT if self.is_tarot else pack()

        with pytest.raises(TypeError, match="the cards of one define_pack under all options"):
            Either(is_tarot=True).new_game()
