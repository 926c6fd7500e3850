"""Actions out of turn, and sides that are public in part."""

import pickle
import random
from collections import Counter

import pytest

from tests.testing.plugins import Take
from tests.testing.powers import Seal
from tests.testing.speaking import Doubling, Kontra, Retour
from trickengine import IllegalActionError, TrickEngineError, View, bots
from trickengine.analysis import advise
from trickengine.engine import Acted, HandOver, Play, Prompt, Refusal
from trickengine.primitives import Choice
from trickengine.testing import as_python, check_game, check_state, state_after

# Seat 0 takes, and seat 2 is its partner.
DEAL = "deal JC QC KC AC / JD QD KD AD / JH JS QS AS / QH KH AH KS"
DISCARDS = ["discard JC", "discard JD", "discard JH", "discard QH"]


def after(*steps, rules=Doubling()):  # noqa: B008
    state = rules.new_game(1, dealer=3)
    for step in (DEAL, "take 1", *steps):
        state = state.apply(step) if isinstance(step, str) else state.apply(step[1], seat=step[0])
    return state


def test_only_the_seat_s_own_view_lists_it():
    state = after(*DISCARDS)
    assert [state.view(seat).out_of_turn for seat in (0, 1, 2, 3, None)] == [
        *[(), (Kontra(),)] * 2,
        (),
    ]
    assert state.view(3).legal_actions() == (Kontra(),)
    assert state.view(3).prompt == Prompt("out_of_turn", "You may say 'kontra'")
    assert Kontra() not in state.legal_actions()
    assert state.waiting_for == state.view(3).waiting_for == (0,)


def test_the_seat_on_turn_may_say_it_too_and_is_still_asked_for_its_card():
    state = after(*DISCARDS, "play AC")
    assert state.view(1).legal_actions() == (*state.legal_actions(), Kontra())
    assert state.view(1).prompt == Prompt("follow", "Play a card")
    said = state.apply("kontra", seat=1)
    assert (said.turn, said.legal_actions(), said.trick) == (1, state.legal_actions(), state.trick)


@pytest.mark.parametrize("moment", range(6))
def test_the_phase_goes_on_and_the_hand_counts_double(moment):
    steps = [*DISCARDS, "play AC", "play QD", "play JS", "play KH"]
    state = after(*steps[:moment], (3, "kontra"), *steps[moment:])
    while state.turn is not None:
        state = state.apply(state.legal_actions()[0])
    assert state.scores == (2, -2, 2, -2)


@pytest.mark.parametrize(
    ("steps", "action", "seat", "code"),
    [
        ([], "kontra", 2, "wrong_side"),
        ([], "kontra", 0, "wrong_side"),
        ([], "retour", 2, "not_now"),
        ([(1, "kontra")], "kontra", 3, "not_now"),
        ([*DISCARDS, "play AC", "play QD"], "kontra", 3, "not_now"),
        ([], "kontra", ..., "not_allowed"),
        ([], "kontra", None, "not_your_turn"),
        ([], "kontra", 4, "not_your_turn"),
        ([], "discard QH", 3, "not_your_turn"),
        ([], "nonsense", 3, "not_your_turn"),
    ],
)
def test_a_refusal_names_the_rule(steps, action, seat, code):
    state = after(*steps)
    assert state.why_not(action, seat=seat).code == code
    with pytest.raises(IllegalActionError):
        state.apply(action, seat=seat)


def test_nothing_is_said_between_hands():
    assert Doubling().new_game(1).why_not("kontra", seat=1).code == "not_your_turn"


def test_history_events_and_previous_have_it():
    before = after(*DISCARDS, "play AC")
    state = before.apply("kontra", seat=3)
    assert state.last_action == (3, Kontra())
    assert state.events_for(None) == (Acted(3, "kontra", Kontra()),)
    assert state.previous == state.take_back(3) == before
    while state.turn is not None:
        state = state.apply(state.legal_actions()[0])
    assert state.deal().previous == state == pickle.loads(pickle.dumps(state))


def test_each_speaker_shows_its_side():
    assert after().partial_sides == ((0,),)
    state = after((3, "kontra"), (2, "retour"))
    assert state.view(None).partial_sides == state.partial_sides == ((0, 2), (3,))
    assert state.sides is None
    table = state.current_phase.table.reveal_side(1)
    assert (table.sides_are_public, table.partial_sides) == (True, ())


def test_no_side_is_revealed_that_is_not_there():
    with pytest.raises(ValueError, match="before with_sides"):
        after().previous.current_phase.table.reveal_side(0)
    with pytest.raises(ValueError, match="no seat 4"):
        after().current_phase.table.reveal_side(4)


def test_a_view_s_json_has_the_new_keys_only_when_they_say_something():
    view = after((3, "kontra")).view(2)
    data = view.to_dict()
    assert data["out_of_turn"] == data["legal_actions"] == [Retour().to_dict()]
    assert data["partial_sides"] == [[0], [3]]
    assert View.from_dict(data, Doubling) == view
    assert not {"out_of_turn", "partial_sides"} & set(after().previous.view(2).to_dict())
    with pytest.raises(TrickEngineError, match="legal_actions lacks"):
        View.from_dict({**data, "legal_actions": []}, Doubling)
    with pytest.raises(TrickEngineError, match="sides are public"):
        View.from_dict({**data, "sides": [[0, 2], [1, 3]]}, Doubling)


def test_a_sample_replays_it_and_so_gives_the_speaker_no_ace():
    view, rng = after((3, "kontra")).view(0), random.Random(0)
    samples = [view.sample(rng) for _ in range(40)]
    assert all(sample.last_action == (3, Kontra()) for sample in samples)
    holders = Counter(s for sample in samples for s in range(4) if "AS" in sample.hand(s))
    assert set(holders) == {1, 2}


def test_a_sample_makes_up_one_that_was_sealed():
    class Whispering(Doubling):
        adds = (Seal,)

        def actions_out_of_turn(self, table, seat):
            return [] if table.facts.doubles else [Seal(1), Seal(2)]

    view = after((3, "seal 2"), rules=Whispering()).view(0)
    assert view.seen[-1] == Acted(3, "seal", None)
    assert {view.sample(random.Random(seed)).action for seed in range(8)} == {Seal(1), Seal(2)}


def test_a_choice_works_out_again_what_is_legal():
    class Stakes(Choice):
        __slots__ = ("least",)

        def __init__(self, table, seat):
            self.least = 1
            super().__init__(table, seat, [Take(1), Take(2)])

        def forbids(self, action):
            stake = self.least + self.table.facts.doubles
            return None if action == Take(stake) else Refusal("wrong_stake", "Not that.")

    class Staking(Doubling):
        def taken(self, table, seat, action):
            return Stakes(table, seat)

    state = after(rules=Staking())
    assert state.apply("kontra", seat=3).legal_actions() == (Take(2),)
    assert state.legal_actions() == (Take(1),)


def test_it_may_end_the_hand_but_start_no_other_phase():
    class ThrowsIn(Doubling):
        def after_out_of_turn(self, table, seat, action):
            return HandOver(table, None) if seat == 1 else self.discarded(table)

    state = after(rules=ThrowsIn())
    assert state.apply("kontra", seat=1).results[-1].thrown_in
    with pytest.raises(TypeError, match="must return a table or HandOver"):
        state.apply("kontra", seat=3)


def test_a_card_cannot_be_played_out_of_turn():
    class CutsIn(Doubling):
        def actions_out_of_turn(self, table, seat):
            return [Play("AS")]

    with pytest.raises(TypeError, match="cannot be played out of turn"):
        after(rules=CutsIn()).view(0)


@pytest.mark.parametrize("seed", range(4))
def test_a_deal_is_fitted_to_what_was_said(seed):
    script = ["take 1", (1, "kontra"), (3, "retour"), *["discard *"] * 4, "play AC"]
    state = state_after(Doubling(), *script, seed=seed)
    assert "AS" in state.history[0][1].hands[3]
    assert '(1, "kontra")' in as_python(state)


def test_a_script_may_leave_the_speaker_open_only_by_a_pattern():
    assert state_after(Doubling(), "take 1", ..., "kontra *").facts.doubles == 1
    with pytest.raises(IllegalActionError, match="needs its seat"):
        state_after(Doubling(), "take 1", "kontra")


def test_bots_are_offered_it_and_may_keep_quiet():
    asked = []

    def bot(view):
        if view.seat in view.waiting_for:
            return view.legal_actions()[0]
        asked.append(view.seat)
        return view.out_of_turn[0] if view.seat == 3 else None

    end = bots.play_out(after(), bot, hands=1)
    assert asked[:3] == [1, 3, 2]
    assert end.history[2] == (3, Kontra())


def test_the_basic_bot_keeps_quiet_unless_the_game_says_when():
    class Plain(Doubling):
        def basic_bot(self):
            return lambda view: view.sample(random.Random(0)).legal_actions()[-1]

    class Bold(Plain):
        def basic_out_of_turn(self, view):
            return view.out_of_turn[0]

    assert bots.basic()(after(rules=Plain()).view(3)) is None
    assert bots.basic()(after("discard JC", rules=Plain()).view(1)).verb == "discard"
    assert bots.basic()(after(rules=Bold()).view(3)) == Kontra()
    assert bots.search(0)(after(rules=Bold()).view(3)) == Kontra()


def test_the_search_doubles_only_what_it_cannot_lose():
    state = after(*DISCARDS)
    assert bots.search(0)(state.view(3)) is None
    # Seat 0 leads, and no card beats its clubs.
    assert bots.search(0)(state.apply("kontra", seat=3).view(0)) == Retour()


def test_advice_is_on_the_choice_in_turn():
    state = after(*DISCARDS, "play AC")
    advice = advise(state.view(1), effort=1, seed=0)
    assert {each.action for each in advice} == set(state.legal_actions())
    with pytest.raises(TrickEngineError, match="seat 3 is not to act"):
        advise(state.view(3))


def test_the_game_keeps_every_law():
    check_game(Doubling, effort=2)
    check_state(after(*DISCARDS, (3, "kontra"), "play AC"))
