"""True statements about a hand: what they mean, and how the fitter and the laws keep to them."""

import itertools
import pickle
import random

import pytest

from tests.games.hands import plays
from tests.testing import stating
from tests.testing.stating import PACK, Declare, Declares, declaring, run_of
from trickengine import Card, CardSet, IllegalActionError, View
from trickengine.cards import pack
from trickengine.engine import Deal, Discard, Pass, Play, Stated, Statement
from trickengine.fitting import Cue, MisfitError, Variation, fit, places_for
from trickengine.games.euchre import Euchre
from trickengine.testing import BrokenLawError, check_game, state_after

HEARTS, ACES = PACK.of_suit("H"), PACK.of_rank("A")
any_of, all_of, none_of = Statement.any_of, Statement.all_of, Statement.none_of


def hearts(hand):
    return len(hand & HEARTS)


@pytest.mark.parametrize(
    ("statement", "means"),
    [
        (any_of(HEARTS) & none_of(Card("AH")), lambda hand: hearts(hand) and "AH" not in hand),
        (all_of(CardSet("KH QH")) | all_of(ACES), lambda h: CardSet("KH QH") <= h or h >= ACES),
        (Statement(HEARTS, at_least=1, at_most=2), lambda hand: hearts(hand) in (1, 2)),
        (none_of(any_of(ACES), all_of(Card("9S"))), lambda h: not h & ACES and "9S" not in h),
        (any_of(), lambda hand: False),
        (all_of(), lambda hand: True),
    ],
)
def test_a_statement_and_its_opposite_mean_what_they_say(statement, means):
    for hand in map(CardSet, itertools.combinations(PACK, 3)):
        assert statement.is_true_of(hand) == bool(means(hand)) != (~statement).is_true_of(hand)


def test_every_copy_counts():
    assert not all_of(CardSet("KH QH")).is_true_of(CardSet("KH KH"))
    assert not all_of(CardSet("KH KH")).is_true_of(CardSet("KH QH"))
    assert Statement(Card("KH"), at_least=2).is_true_of(CardSet("KH KH"))


def test_slips_in_writing_a_statement_are_named():
    with pytest.raises(TypeError, match="Join statements with &"):
        _ = any_of(HEARTS) and any_of(ACES)
    with pytest.raises(TypeError, match="not of 'KH'"):
        any_of("KH")
    with pytest.raises(ValueError, match="neither cards nor at_most"):
        Statement(HEARTS, parts=(any_of(ACES),))


def test_all_see_a_statement_and_a_false_one_is_refused():
    state = state_after(Declares(), hands={0: "9H TH AS", 1: "9S JS KH"})
    with pytest.raises(ValueError, match="about seat 1's hand is false"):
        state.current_phase.table.state(1, run_of(2))
    view = state.apply("declare").view(None)
    assert view.seen[-1] == Stated(0, run_of(2))
    assert pickle.loads(pickle.dumps(view.seen)) == view.seen
    view = state_after(Euchre(natural_trump=True, stick_the_dealer=True), *["pass"] * 7, "call *")
    assert View.from_dict(view.view(0).to_dict()) == view.view(0)


def random_statement(rng, cards, depth=2):
    if depth and rng.random() < 0.6:
        parts = [random_statement(rng, cards, depth - 1) for _ in range(2)]
        return rng.choice([any_of, all_of, none_of])(parts)
    some, low = CardSet(set(rng.sample(list(cards), rng.randint(1, 4)))), rng.randint(0, 2)
    return Statement(some, at_least=low, at_most=rng.choice([None, low, low + 1]))


SMALL_PACKS = [CardSet("JH QH KH AH KS AS"), CardSet("KH KH AH AH KS AS")]


@pytest.mark.parametrize("cards", SMALL_PACKS)
def test_a_deal_is_fitted_just_when_there_is_one_and_its_forced_cards_are_forced(cards):
    rng, found = random.Random(1), set()
    deals = {Deal((CardSet(o[:2]), CardSet(o[2:4])), o[4:]) for o in itertools.permutations(cards)}
    for _ in range(25):
        rules = declaring(random_statement(rng, cards), pack=cards, players=2, size=2)
        script = [Declare(), Declare(), Play(rng.choice(list(cards)))]
        fitting = [
            deal
            for deal in deals
            if all(map(rules.statement.is_true_of, deal.hands)) and script[2].card in deal.hands[0]
        ]
        found.add(bool(fitting))
        try:
            fitted = fit(rules.new_game(), [Cue(action) for action in script])
        except MisfitError:
            assert not fitting
            continue
        hands = fitted.lines[0].deal.hands
        assert hands in [deal.hands for deal in fitting]
        sure = [hands[0], hands[1]]
        for deal in fitting:
            sure = [sure[0] & deal.hands[0], sure[1] & deal.hands[1]]
        assert fitted.forced == sure[0] + sure[1]
    assert found == {True, False}


def belote(statement):
    return declaring(statement, pack=pack(7), players=4, size=8)


def test_rare_declarations_are_fitted():
    state = state_after(belote(run_of(7, pack(7))), "declare", "pass", "declare", "declare")
    for seat in (0, 2, 3):
        assert max(len(state.hand(seat).of_suit(suit)) for suit in "CDHS") >= 7


def test_a_statement_is_of_the_hand_before_a_hidden_exchange():
    rules = declaring(all_of(ACES), stating.GivesAndGetsBack)
    script = [Pass(), Declare(), Pass(), "give", "give"]
    script += map(Play, map(Card, ["9S", "TS", "AS"]))
    fitted = fit(rules.new_game(), [Cue(action) for action in script])
    assert fitted.lines[0].deal.hands[1] >= ACES
    assert fitted.forced >= ACES


def test_an_alternative_line_may_declare():
    start = declaring(all_of(ACES)).new_game()
    lines = [Variation(0, [Cue(Declare())]), Variation(1, [Cue(Pass()), Cue(Pass())])]
    assert fit(start, [Cue(Pass())], lines).lines[0].deal.hands[0] >= ACES
    with pytest.raises(MisfitError):
        fit(start, [Cue(Pass()), Cue(Declare())], lines)


def test_a_deal_is_found_that_stands_and_one_that_is_thrown_in():
    start = stating.ThrowsInWithNoSpade().new_game()
    played = fit(start, [Cue(Pass())]).lines[0]
    assert all(hand.of_suit("S") for hand in played.deal.hands)
    places = places_for(start, [[HEARTS] * 3])
    assert fit(start, [], places=places).lines[0].state.results[0].thrown_in


def test_a_discard_that_a_duty_forbids_shows_that_the_seat_had_nothing_else():
    rules = declaring(any_of(), stating.KeepsItsSpades, size=5, players=2)
    script = [Cue(Pass()), Cue(Pass()), Cue(Discard(Card("9S")))]
    places = places_for(rules.new_game(), [[CardSet("AS")]])
    assert fit(rules.new_game(), script, places=places).forced == PACK.of_suit("S")


def test_five_cards_of_other_suits_contradict_a_natural_trump():
    start = Euchre(natural_trump=True).new_game(dealer=3)
    tricks = plays("AS 9S TS", "KS QS JS", "AC 9C TC", "KC QC JC", "AD")
    cues = [Cue(start.rules.parse_action(text)) for text in ("order alone", *tricks)]
    cues.insert(1, Cue("discard"))
    with pytest.raises(IllegalActionError, match="seat 0 had no hand for its 'order alone'"):
        fit(start, cues, places=places_for(start, undealt=[CardSet("9H")]))


@pytest.mark.parametrize(
    "game",
    [Declares, stating.GivesAndGetsBack, stating.ThrowsInWithNoSpade, stating.KeepsItsSpades],
)
def test_a_game_that_states_what_its_rules_ask_keeps_every_law(game):
    check_game(game(), effort=1)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (stating.StatesTooLittle, "must say all that the action asks"),
        (stating.KeepsQuietAboutWhatItNeeds, "does not say what it needs"),
        (stating.StatesTooMuch, "hand is false"),
    ],
)
def test_a_statement_that_is_not_the_rule_is_caught(game, reason):
    with pytest.raises(BrokenLawError, match=reason):
        check_game(game(), effort=20)


def test_saying_nothing_must_tell_nothing():
    with pytest.raises(BrokenLawError, match="secrets_are_kept"):
        check_game(stating.TellsBySilence(), effort=5)
