import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from tests.testing.plugins import Tiny
from trickengine import TrickEngineError
from trickengine.engine import Deal, Give, Play
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.testing import GameMachine, states


def run(machine, examples, **more):
    run_state_machine_as_test(
        machine, settings=settings(machine.TestCase.settings, max_examples=examples, **more)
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
    met = set()

    class Finishes(GameMachine):
        game = Tiny

        @invariant()
        def note_the_game(self):
            met.add((self.state.rules.hands, self.state.is_over))

    run(Finishes, 20)
    assert len({hands for hands, _ in met}) > 1
    assert any(is_over for _, is_over in met)


def test_a_difference_is_printed_as_python():
    class ForgetsTheLeftBower(GameMachine):
        game = states(Euchre(), undealt="9H", actions=["order", "discard 9H", "play JD"])

        def on_action(self, seat, action):
            if isinstance(action, Play) and len(self.state.trick.cards) == 1:
                assert self.state.trick.suit == action.card.suit

    with pytest.raises(AssertionError) as caught:
        run(ForgetsTheLeftBower, 3, phases=[Phase.generate])
    assert '"order",\n    "discard 9H",\n    "play JD",\n)' in "\n".join(caught.value.__notes__)


def test_a_machine_without_a_game_says_so():
    class Idle(GameMachine):
        pass

    with pytest.raises(TrickEngineError, match="Idle must set 'game'"):
        run(Idle, 1)
