import pytest
from hypothesis import settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from tests.testing.plugins import Tiny
from trickengine import TrickEngineError
from trickengine.engine import Deal, Give, Play
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.testing import GameMachine, states


def run(machine, examples):
    run_state_machine_as_test(
        machine, settings=settings(machine.TestCase.settings, max_examples=examples)
    )


def test_another_implementation_is_kept_in_step_through_whole_hands():
    scored = []

    class CountsCards(GameMachine):
        game = Hearts()

        def on_start(self):
            self.played = [0] * 4

        def on_action(self, seat, action):
            if isinstance(action, Deal):
                self.on_start()
            elif not isinstance(action, Give):
                self.played[seat] += 1

        @invariant()
        def hands_empty_as_cards_are_played(self):
            scored.append(self.state.hands_scored)
            if self.state.phase == "playing":
                assert self.state.hand_sizes == tuple(13 - count for count in self.played)

    run(CountsCards, 3)
    assert max(scored) >= 1


def test_a_class_plays_its_variants_and_a_finished_game_rests():
    ends = set()

    class Finishes(GameMachine):
        game = Tiny

        @invariant()
        def note_the_end(self):
            if self.state.is_over:
                ends.add(self.state.rules.hands)

    # Half the variants are the default, and many others outlast the machine's steps.
    run(Finishes, 50)
    assert len(ends) > 1


def test_a_difference_is_shrunk_and_printed_as_python():
    runs = []

    class ForgetsTheLeftBower(GameMachine):
        game = states(Euchre(), undealt="9H", actions=["order", "discard 9H", "play JD"])

        def on_start(self):
            runs.append(self)

        def on_action(self, seat, action):
            if isinstance(action, Play) and len(self.state.trick.cards) == 1:
                assert self.state.trick.suit == action.card.suit

    with pytest.raises(AssertionError) as caught:
        run(ForgetsTheLeftBower, 3)
    assert caught.value.__notes__[-1].splitlines()[6:] == [
        '    "order",',
        '    "discard 9H",',
        "    # Hearts are trump.",
        '    "play JD",  # trick 1: seat 0 leads, seat 1 to play',
        ")",
    ]
    assert len(runs) < 50


def test_a_failure_is_shrunk_to_the_fewest_options_and_actions():
    failed = []

    class KnowsNoJoker(GameMachine):
        game = Euchre

        def on_action(self, seat, action):
            if isinstance(action, Play) and self.state.rules.joker:
                failed.append(self.state)
                raise AssertionError

    with pytest.raises(AssertionError) as caught:
        run(KnowsNoJoker, 50)
    printed = {}
    exec(caught.value.__notes__[-1], printed)
    # No card can be led sooner than after a deal, an order, and a discard or a pass.
    assert (printed["state"].rules, printed["state"].step) == (Euchre(joker=True), 4)
    assert failed[0].rules != Euchre(joker=True)


def test_a_machine_without_a_game_says_so():
    class Idle(GameMachine):
        pass

    with pytest.raises(TrickEngineError, match="Idle must set 'game'"):
        run(Idle, 1)
