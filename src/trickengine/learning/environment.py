"""A game as a PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from trickengine.engine import Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.match.start import seed_text
from trickengine.engine.values.numbers import whole_number
from trickengine.learning.encoder import Encoder, positive
from trickengine.search.payoffs import gain

_RENDER_MODES = ("ansi", "human")


def env(
    rules: Rules,
    *,
    version: int = 1,
    history_rows: int | None = None,
    max_deals: int = 1000,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment, with the agents ``player_0``, ``player_1``... for the seats.

    An episode is a whole game, or one deal of a game that has no end of its own. It is truncated
    after ``max_deals``. ``version`` and ``history_rows`` go to the ``Encoder``.
    """
    encoder = Encoder(rules, version=version, history_rows=history_rows)
    return Environment(encoder, max_deals=max_deals, render_mode=render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """What ``env`` returns. ``encoder`` is its ``Encoder``, and ``game`` the present ``State``.

    An observation is a dictionary of ``observation`` and ``action_mask``. When a hand is scored,
    each agent's reward is its points less the mean of its rivals', negated if low scores win.
    """

    def __init__(
        self, encoder: Encoder, *, max_deals: int = 1000, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise TrickEngineError(f"render_mode is 'ansi' or 'human', not {quote(render_mode)}.")
        self.encoder = encoder
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{encoder.rules.name}_v{encoder.version}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(encoder.rules.players)]
        self._ids = len(encoder.actions) + encoder.rules.has_actions_out_of_turn
        self._max_deals = positive("max_deals", max_deals)
        self._low, self._high = encoder.bounds(self._max_deals)
        self.observation_spaces = {name: self._space() for name in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            name: spaces.Discrete(self._ids) for name in self.possible_agents
        }
        self._game: State | None = None
        self._seed: str | None = None
        self._episodes = self._deals = 0
        # The seats that have yet to be asked, in this state, whether they will act out of turn.
        self._to_ask: list[Any] = []

    @property
    def game(self) -> State:
        """The state of the game, with every secret. It can be saved, or shown to other bots."""
        if self._game is None:
            raise TrickEngineError("There is no game before the first reset().")
        return self._game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of an agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The ids of ``encoder.actions``, and one more to keep quiet if any are out of turn."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start ``rules.new_game(seed)``. Later resets without a seed follow from this one."""
        if seed is not None or self._seed is None:
            self._seed, self._episodes = seed_text(seed), 0
        text = f"{self._seed}/{self._episodes}" if self._episodes else self._seed
        self._episodes += 1
        self._deals = 0
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._game = self.encoder.rules.new_game(text)
        self._go_on(self._game)

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent knows, and what it may do."""
        if agent not in self.possible_agents:
            raise TrickEngineError(f"There is no agent {quote(agent)}.")
        view = self.game.view(self.possible_agents.index(agent))
        observation = self.encoder.observe(view).clip(self._low, self._high)
        mask = self.encoder.mask(view)
        if len(mask) < self._ids:
            may_keep_quiet = bool(view.out_of_turn) and view.seat not in view.waiting_for
            mask = np.append(mask, np.int8(may_keep_quiet))
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        """The selected agent takes the action of this id. An illegal one raises, to no effect."""
        game, agent, actions = self.game, self.agent_selection, self.encoder.actions
        if not self.agents:
            raise TrickEngineError("The episode is over. Call reset() to start another.")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number, seat = whole_number(action), self.possible_agents.index(agent)
        if number is None or not 0 <= number < self._ids:
            raise TrickEngineError(
                f"An action is an id from 0 to {self._ids - 1}, not {quote(action)}."
            )
        if number < len(actions):
            following = game.apply(actions[number], seat=seat)
        elif seat in game.waiting_for:
            raise TrickEngineError(f"The game waits for {agent}, which cannot keep quiet.")
        else:
            following = game
        self._cumulative_rewards[agent] = 0.0
        self._go_on(following)

    def _go_on(self, state: State) -> None:
        """Deal until a seat is to act or the episode is over, and reward what was scored."""
        rules = self.encoder.rules
        while state.turn is None and not state.is_over:
            if rules.is_open_ended and self._deals:
                state = state.apply("end")
            elif self._deals == self._max_deals:
                self.truncations = dict.fromkeys(self.agents, True)
                break
            else:
                state = state.deal()
                self._deals += 1
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if state.scores != self.game.scores:
            points = [new - old for new, old in zip(state.scores, self.game.scores, strict=True)]
            self.rewards = {name: gain(rules, s, points) for s, name in enumerate(self.agents)}
            self._accumulate_rewards()
        is_new, self._game = state is not self._game, state
        self._to_ask = [v.seat for v in state.views_out_of_turn()] if is_new else self._to_ask[1:]
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        elif state.turn is not None:
            self.agent_selection = self.agents[[*self._to_ask, state.turn][0]]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as text, with every hand. It is printed if ``render_mode`` is ``human``."""
        if self.render_mode != "human":
            return str(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _space(self) -> spaces.Space[Any]:
        observation = spaces.Box(self._low, self._high, dtype=np.float32)
        mask = spaces.Box(0, 1, (self._ids,), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})
