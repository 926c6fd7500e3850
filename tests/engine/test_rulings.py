"""Claims, awards, misdeals, a dealer out of turn, and forfeits."""

import pickle
import random

import pytest

import trickengine
from tests.games.hands import then
from trickengine import NotationError, View
from trickengine.engine import Award, Claim, Forfeit, Misdeal, NextDealer, Ruled
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.testing import state_after

BIDDING = Euchre().new_game(seed=1, dealer=3).deal()
PLAYING = state_after(Euchre(), "order", "discard *", "play *")
BETWEEN = BIDDING.apply(Misdeal())


@pytest.mark.parametrize(
    ("claim", "scores"),
    [
        (Claim(0), (2, 0, 2, 0)),
        (Claim(2, 3), (1, 0, 1, 0)),
        (Claim(0, 2), (0, 2, 0, 2)),
        (Claim(1, 0), (2, 0, 2, 0)),
        (Claim(3), (0, 2, 0, 2)),
    ],
    ids=str,
)
def test_a_claim_is_scored_by_the_rules_of_the_hand(claim, scores):
    state = PLAYING.apply(claim)
    assert (state.scores, state.hands_scored) == (scores, 1)
    assert {trick.reason for trick in state.tricks} == {"claimed"}


def test_a_claim_of_every_trick_shoots_the_moon():
    assert state_after(Hearts(), hands_scored=3).apply(Claim(2)).scores == (26, 26, 0, 26)


def test_an_award_ends_a_hand_and_between_hands_only_adds_points():
    state = PLAYING.apply(Award([0, 2, 0, 2]))
    assert (state.scores, state.hands_scored, state.results[0].outcome) == (
        (0, 2, 0, 2),
        1,
        "awarded",
    )
    state = state.apply(Award([10, 0, 10, 0]))
    assert (state.hands_scored, state.results[0].scores, state.winners) == (1, (0, 2, 0, 2), (0, 2))


def test_after_a_misdeal_the_same_dealer_deals_other_cards():
    assert (BETWEEN.dealer, BETWEEN.hands_scored, BETWEEN.results[0].thrown_in) == (3, 0, True)
    assert BETWEEN.deal().hand(0) != BIDDING.hand(0)


def test_a_ruling_before_the_first_deal_leaves_the_seeds_deals_as_they_are():
    state = BIDDING.previous.apply(NextDealer(1)).deal()
    assert (state.dealer, state.hand(0), state.results) == (1, BIDDING.hand(0), ())


def test_the_side_that_forfeits_cannot_win():
    assert Euchre().new_game(scores=[9, 0, 9, 0]).deal().apply(Forfeit(2)).winners == (1, 3)
    assert Hearts().new_game(scores=[0, 9, 5, 5]).apply(Forfeit(0)).winners == (2, 3)


@pytest.mark.parametrize(
    ("state", "ruling", "code"),
    [
        (BIDDING, Claim(0), "wrong_phase"),
        (BIDDING, NextDealer(0), "wrong_phase"),
        (BETWEEN, Misdeal(), "wrong_phase"),
        (PLAYING, Claim(4), "invalid_ruling"),
        (PLAYING, Claim(0, 6), "cannot_claim"),
        (PLAYING, Claim(0, -1), "cannot_claim"),
        (state_after(Euchre(), "order alone", "discard *"), Claim(2), "cannot_claim"),
        (state_after(Hearts(), hands_scored=3), Claim(0, 3), "cannot_claim"),
        (PLAYING, Award([1, 0]), "invalid_ruling"),
        (PLAYING, Award([1, 0, 0, 0]), "invalid_ruling"),
        (PLAYING, Forfeit(-1), "invalid_ruling"),
        (PLAYING, Forfeit("north"), "bad_notation"),
        (PLAYING, Award([0.5] * 4), "bad_notation"),
        (PLAYING.apply(Forfeit(0)), Award([0] * 4), "game_over"),
    ],
    ids=lambda value: str(value)[:20] if not hasattr(value, "step") else "",
)
def test_a_ruling_that_makes_no_sense_is_refused(state, ruling, code):
    with pytest.raises(trickengine.TrickEngineError) as refused:
        state.apply(ruling)
    assert refused.value.code == state.why_not(ruling).code == code


@pytest.mark.parametrize("ruling", [Claim(1), Award([1] * 4), Misdeal(), Forfeit(1)], ids=str)
def test_neither_text_nor_a_seat_can_make_a_ruling(ruling):
    assert PLAYING.why_not(ruling) is None
    assert isinstance(PLAYING.why_not(str(ruling)), NotationError)
    assert PLAYING.why_not(ruling, seat=PLAYING.turn).code == "not_a_seats_action"


@pytest.mark.parametrize("rules", [Euchre(target=None), Hearts(target=None), Napoleon()], ids=repr)
def test_logs_pickles_undo_views_and_samples_carry_rulings(rules):
    rng, state, made = random.Random(0), rules.new_game(0), set()
    for _ in range(250):
        seat = rng.randrange(rules.players)
        award = Award([seat] * rules.players)
        ruling = rng.choice(
            [Claim(seat)] * 9 + [Claim(seat, 1), award, Misdeal(), NextDealer(seat)]
        )
        if rng.random() > 0.3 or state.why_not(ruling):
            state = then(
                state,
                state.legal_actions()[0]
                if state.turn is None
                else rng.choice(state.legal_actions()),
            )
            continue
        before, state = state, state.apply(ruling)
        made.add(type(ruling))
        view = state.view(seat)
        assert Ruled(ruling) in view.seen
        assert View.from_dict(view.to_dict()) == view.sample(rng).view(seat) == view
        assert state.deal().previous.previous.view(seat) == before.view(seat)
    assert made >= {Claim, Award, Misdeal}
    state = state.apply(Forfeit(0))
    for copy in (trickengine.loads(trickengine.dumps(state)), pickle.loads(pickle.dumps(state))):
        assert (copy, copy.results, copy.winners) == (state, state.results, state.winners)


def test_a_long_run_of_rulings_is_freed_without_a_crash():
    state = BETWEEN
    for _ in range(30_000):
        state = state.apply(NextDealer(1))
    assert state.deal().dealer == 1
