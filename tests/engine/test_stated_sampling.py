"""Samples keep to what was stated of the hands, at the frequencies of a full enumeration."""

import itertools
import random
from collections import Counter

import attrs
import pytest

from tests import own_packs
from tests.engine.test_sampling import assert_uniform, samples
from tests.engine.test_statements import belote, random_statement
from tests.games.hands import plays, then
from tests.testing import stating
from tests.testing.stating import declaring, run_of
from trickengine import CardSet, TrickEngineError, bots
from trickengine.cards import pack
from trickengine.engine import Deal, Statement
from trickengine.engine.hand.phase import table_of
from trickengine.fitting.sampling import constrained_deals, sampler
from trickengine.fitting.sampling.readings import Reading
from trickengine.games.euchre import Euchre
from trickengine.search.determinization import Determinizations
from trickengine.search.worlds import Worlds
from trickengine.testing import state_after

SEVEN = CardSet("TH JH QH KH AH KS AS")
DOUBLE = CardSet("QH KH KH AH AH KS AS")


@pytest.fixture(params=["left to chance", "counted"])
def either_way(request, monkeypatch):
    if request.param == "counted":
        monkeypatch.setattr(sampler, "_TRIAL_DRAWS", 0)


def placing(state):
    table = table_of(state.current_phase)
    return tuple((table.hand(seat), table.aside(seat)) for seat in range(table.players))


def deals_of(rules):
    """Each way to deal two cards to a seat, with the copies of a card as two cards."""
    cards = list(rules.pack)
    for order in itertools.permutations(range(len(cards))):
        pairs = [order[2 * seat : 2 * seat + 2] for seat in range(rules.players)]
        if all(first < second for first, second in pairs):
            hands = tuple(CardSet([cards[at] for at in pair]) for pair in pairs)
            yield Deal(hands, tuple(cards[at] for at in order[2 * rules.players :]))


def every_history(state, seat):
    """All games that the seat cannot tell from this one, with no help from the sampler."""
    view = state.view(seat)
    start = state.rules.new_game(dealer=view.dealer)
    games = [start.apply(deal) for deal in deals_of(state.rules)]
    for act in (event for event in view.seen if event.kind == "acted"):
        games = [
            game.apply(action)
            for game in games
            for action in game.legal_actions()
            if action.verb == act.verb and act.action in (None, action)
        ]
    return [game for game in games if game.view(seat) == view]


@pytest.mark.parametrize("cards", [SEVEN, DOUBLE])
def test_as_many_placings_are_counted_as_make_the_statements_true(cards):
    rng, counts = random.Random(2), set()
    deals = list(deals_of(declaring(None, pack=cards, size=2)))
    for _ in range(30):
        statement = random_statement(rng, cards)
        true_of = {hand: statement.is_true_of(hand) for hand in {deal.hands[0] for deal in deals}}
        fitting = [deal for deal in deals if true_of[deal.hands[0]] and true_of[deal.hands[2]]]
        if fitting:
            start = declaring(statement, pack=cards, size=2).new_game()
            view = then(start, fitting[0], "declare", "pass", "declare").view(None)
            assert Reading(view).stated_deals().total() == len(fitting)
            counts.add(len(fitting))
    assert len(counts) > 5


MARRIAGE_OR_ACES = Statement.all_of(CardSet("KH QH")) | Statement.all_of(CardSet("AH AS"))
AFTER_A_DECLARATION = {
    "play": (stating.Declares, plays("TH QH")),
    "an unseen exchange": (stating.GivesAndGetsBack, ["give KS", "give KH", "play TH"]),
    "a draw and a discard": (stating.DrawsAndDiscards, ["discard KH", "play TH"]),
}


@pytest.mark.parametrize("case", AFTER_A_DECLARATION)
def test_every_placing_that_fits_is_as_likely(case, either_way):
    base, actions = AFTER_A_DECLARATION[case]
    start = declaring(MARRIAGE_OR_ACES, base, pack=SEVEN, size=2).new_game()
    state = then(start, "deal TH JH / KH QH / KS AS / AH", "pass", "declare", "pass", *actions)
    seat = None if case == "play" else 0
    possible = {placing(game) for game in every_history(state, seat)}
    assert len(possible) > 5
    assert_uniform(list(map(placing, samples(state.view(seat), 20 * len(possible)))), possible)


def test_the_copies_of_a_double_pack_fall_as_in_a_shuffle(either_way):
    start = declaring(Statement.any_of(CardSet("KH")), pack=DOUBLE, size=2).new_game()
    state = then(start, "deal KH AH / KH QH / KS AS / AH", "declare", "pass", "pass", "play AH")
    ways = Counter(game.hand(1) for game in every_history(state, None))
    drawn = Counter(game.hand(1) for game in samples(state.view(None), 400))
    assert set(drawn) == set(ways)
    expected = {hand: 400 * count / ways.total() for hand, count in ways.items()}
    assert sum((drawn[hand] - e) ** 2 / e for hand, e in expected.items()) < 3 * len(ways)


def test_a_dealer_may_have_discarded_its_natural_trump_but_not_counted_the_up_card():
    rules = Euchre(natural_trump=True)
    actions = ["pass"] * 3 + ["order", "discard *"]
    state = state_after(rules, *actions, hands={0: "TH JH QH KH 9C"}, undealt="9H", dealer=3)
    drawn = samples(state.view(0), 60)
    assert all("AH" in sample.history[0][1].hands[3] for sample in drawn)
    assert {"AH" in sample.hand(3) for sample in drawn} == {True, False}
    worlds = Determinizations(state.view(0), random.Random(0))
    for world in itertools.islice(worlds, 10):
        assert "AH" in world.state.history[0][1].hands[3]


def test_search_plays_on_after_two_rare_declarations():
    run = run_of(7, pack(7))
    state = state_after(belote(run), "pass", "declare", "declare", "pass", "play *", "play *")
    state = then(state, state.legal_actions()[0])
    view, rng = state.view(3), random.Random(0)
    assert bots.search(seed=1, effort=1)(view) in view.legal_actions()
    assert bots.search(seed=1, effort=1)(state.previous.previous.previous.previous.view(3))
    worlds = Worlds(view)
    for world in (worlds.draw(rng) for _ in range(5)):
        assert all(map(run.is_true_of, world.state.history[0][1].hands[1:3]))


def test_a_statement_that_no_placing_meets_is_refused_at_once():
    state = state_after(stating.Declares(), "declare")
    view = state.view(1)
    lie = attrs.evolve(view.seen[-1], statement=Statement.any_of(view.hand))
    with pytest.raises(TrickEngineError, match="No placing"):
        attrs.evolve(view, seen=(*view.seen[:-1], lie)).sample(random.Random(0))


def test_statements_too_intricate_to_count_are_refused(monkeypatch):
    monkeypatch.setattr(constrained_deals, "_MOST_COUNTS", 1000)
    state = state_after(belote(run_of(6, pack(7))), "declare", "declare")
    with pytest.raises(TrickEngineError, match="too intricate"):
        state.view(None).sample(random.Random(0))


@pytest.mark.parametrize("cards", [own_packs.TAROT, own_packs.FOURFOLD], ids=["78", "fourfold"])
def test_a_rare_statement_on_a_pack_of_its_own(cards):
    some = CardSet(sorted(set(cards))[-4:])
    statement = Statement.all_of(some) & Statement.none_of(min(cards))
    state = state_after(declaring(statement, pack=cards, size=5), "declare", "pass")
    for sample in samples(state.view(1), 3):
        assert statement.is_true_of(sample.hand(0))
