"""A Hypothesis state machine that plays any game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, ClassVar

from hypothesis import Phase, reject, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from trickengine.engine import Action, Rules, State
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.match.state import redo
from trickengine.testing.examples.example_states import checked
from trickengine.testing.generators.random_play import Player
from trickengine.testing.generators.replays import Entry, actions_for, first_state, take
from trickengine.testing.shrinking.cuts import Cut
from trickengine.testing.shrinking.shorter_games import Shortener
from trickengine.testing.strategies import variants
from trickengine.testing.strategies.dice import DICE, SEEDS
from trickengine.testing.strategies.requests import report

# Hypothesis stops after 50 steps by default, which is less than one hand of many games.
_STEPS = 150
_variants = lru_cache(maxsize=4)(variants)


class _Chooser:
    """Random play, with a new temper for each hand."""

    def __init__(self, seed: int) -> None:
        self._player = Player(seed)

    def move(self, state: State, byte: int | None = None) -> Entry | None:
        """A legal action or a deal, unless the game is over."""
        if state.turn is not None:
            return self._player.move(state, byte)
        if state.is_over:
            return None
        self._player = Player(self._player.rng.random())
        return None, self._player.deal(state)


class _Play:
    """What was drawn for a run: the seed of its play, and the parts that shrinking has cut."""

    def __init__(self, seed: int, cuts: frozenset[Cut]) -> None:
        self.seed = seed
        self.cuts = cuts

    def __repr__(self) -> str:
        return "<the actions below>"


class _ShownAction:
    """The next action, which Hypothesis prints as the argument of ``act``."""

    def __init__(self, entry: Entry | None, *, names_the_seat: bool) -> None:
        self.entry = entry
        self._names_the_seat = names_the_seat

    def __repr__(self) -> str:
        if self.entry is None:
            return "None"
        seat, action = self.entry
        return repr((seat, str(action)) if self._names_the_seat else str(action))


@st.composite
def _plays(draw: st.DrawFn) -> _Play:
    dice, cuts = draw(DICE)
    return _Play(dice.seed, cuts)


@st.composite
def _next_moves(draw: st.DrawFn) -> _ShownAction:
    machine = draw(st.runner())
    entry = machine._next_entry()  # noqa: SLF001
    is_named = entry is not None and entry[0] is not None and machine.state.needs_seat(entry[1])
    return _ShownAction(entry, names_the_seat=is_named)


@lru_cache(maxsize=4)
def _whole_run(drawn: State, seed: int) -> tuple[Shortener, Entry | None]:
    """The game of a run with no cuts, and the action on which that game crashes, if it does."""
    chooser, state, entry = _Chooser(seed), drawn, None
    with suppress(Exception):
        while state.step < drawn.step + _STEPS and (entry := chooser.move(state)) is not None:
            state, entry = take(state, *entry), None
    return Shortener(state, first_state(drawn), range(drawn.step + 1)), entry


def _plan(drawn: State, play: _Play) -> Iterator[Entry]:
    """The actions that are left of a run once its cuts are made."""
    shortener, crash = _whole_run(drawn, play.seed)
    state = None
    # A game's own fault is to be met in a step, where it is reported with the game so far.
    with suppress(Exception):
        state = shortener.without(play.cuts)
    if state is None or state.history[: drawn.step] != drawn.history:
        reject()
    entries = list(state.history[drawn.step :])
    if crash is not None and crash[1] in actions_for(state, state.turn):
        entries.append((state.turn, crash[1]))
    return iter(entries)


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
        source = _variants(game) if isinstance(game, type) else game
        drawn = data.draw(source) if isinstance(source, st.SearchStrategy) else source
        if not isinstance(drawn, State):
            rules = checked(drawn)
            drawn = rules.new_game(seed, (-1 - turns) % rules.players)
        play = data.draw(_plays())
        self._chooser = _Chooser(play.seed)
        self._plan = _plan(drawn, play) if play.cuts else None
        self.state = self._latest = first_state(drawn)
        self.on_start()
        for seat, action in drawn.history:
            self._apply(seat, action)

    @rule(choice=_next_moves())
    def act(self, choice: object) -> None:
        """Take an action, which a report gives as text or as ``(seat, text)``.

        A number from 0 to 255 deals, or picks a legal action. Nothing happens once the game is
        over.
        """
        entry: Entry | None
        if isinstance(choice, _ShownAction):
            entry = choice.entry
        elif isinstance(choice, int):
            self._plan = None
            entry = self._chooser.move(self.state, choice)
        elif choice is None:
            entry = None
        else:
            seat, text = choice if isinstance(choice, tuple) else (None, choice)
            self._plan = None
            entry = redo(self.state, seat, text).last_action
        if entry is not None:
            self._apply(*entry)

    def teardown(self) -> None:
        """Report the game. An override should call this too."""
        if hasattr(self, "state"):
            report(self.state)

    def _next_entry(self) -> Entry | None:
        # A rule of the subclass may have taken the game elsewhere.
        if self._plan is None or self.state is not self._latest:
            self._plan = None
            return self._chooser.move(self.state)
        return next(self._plan, None)

    def _apply(self, seat: int | None, action: Action) -> None:
        self.state = self._latest = take(self.state, seat, action)
        self.on_action(seat, action)
