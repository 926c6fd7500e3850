"""A Hypothesis state machine that plays any game."""

from __future__ import annotations

from typing import Any, ClassVar

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from trickengine.engine import Action, Rules, State
from trickengine.engine.errors import TrickEngineError
from trickengine.testing.examples.example_states import checked
from trickengine.testing.generators.random_play import Player
from trickengine.testing.generators.replays import first_state, take
from trickengine.testing.strategies import variants
from trickengine.testing.strategies.requests import SEEDS, report

# Hypothesis stops after 50 steps by default, which is less than one hand of many games.
_STEPS = 150


class GameMachine(RuleBasedStateMachine):
    """Plays ``game``, one action a step, and prints a failing game as Python.

    Subclass it, set ``game``, and add ``@invariant()`` methods that read ``self.state``. To keep
    another implementation in step, override ``on_start`` and ``on_action``. Run it as any
    Hypothesis machine, through its ``TestCase``.
    """

    game: ClassVar[Rules | type[Rules] | st.SearchStrategy[Rules | State]]
    """Rules; a game's class, for all its variants; or a strategy of rules or of states."""

    state: State
    """The game so far."""

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        case: Any = cls.TestCase
        # Explaining a failure replays it over a hundred times, ten times as often as shrinking
        # does, only to say which random numbers did not matter. The printed game says more.
        phases = [phase for phase in case.settings.phases if phase is not Phase.explain]
        case.settings = settings(case.settings, stateful_step_count=_STEPS, phases=phases)

    def on_start(self) -> None:
        """Called once, when ``self.state`` is the game before its first deal."""

    def on_action(self, seat: int | None, action: Any) -> None:
        """Called for every action, deals included, once it has been applied to ``self.state``.

        ``seat`` is the one that acted, as in ``history``.
        """

    @initialize(data=st.data(), seed=SEEDS, turns=st.integers(0, 59))
    def start(self, data: st.DataObject, seed: int, turns: int) -> None:
        """Draw the game. If that gives a state, go through its actions first."""
        game = getattr(type(self), "game", None)
        if game is None:
            raise TrickEngineError(f"{type(self).__name__} must set 'game' to the rules to play.")
        source = variants(game) if isinstance(game, type) else game
        drawn = data.draw(source) if isinstance(source, st.SearchStrategy) else source
        if not isinstance(drawn, State):
            rules = checked(drawn)
            drawn = rules.new_game(seed, (-1 - turns) % rules.players)
        self._player = Player(seed)
        self.state = first_state(drawn)
        self.on_start()
        for seat, action in drawn.history:
            self._apply(seat, action)

    @rule(choice=st.integers(0, 255))
    def act(self, choice: int) -> None:
        """Deal, or take a legal action. Nothing happens once the game is over."""
        if self.state.turn is not None:
            self._apply(*self._player.move(self.state, choice))
        elif not self.state.is_over:
            self._player = Player(self._player.rng.random())
            self._apply(None, self._player.deal(self.state))

    def teardown(self) -> None:
        """Report the game. An override should call this too."""
        if hasattr(self, "state"):
            report(self.state)

    def _apply(self, seat: int | None, action: Action) -> None:
        self.state = take(self.state, seat, action)
        self.on_action(seat, action)
