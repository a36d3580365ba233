"""The game for 1 to 4 players as a PettingZoo environment."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped,unused-ignore]

from regicide.envs._episode import RENDER_MODES, Episode, HasEpisode, Options
from regicide.envs._numbers import ACTION_COUNT
from regicide.envs._observation import observation_space


class TableEnv(HasEpisode, AECEnv):  # type: ignore[misc,unused-ignore]
    metadata = {  # noqa: RUF012
        "name": "regicide_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        self._rng = np.random.default_rng()
        self.render_mode = options.render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(options.players)]
        self.action_spaces = {name: spaces.Discrete(ACTION_COUNT) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=observation_space(),
                action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._current = Episode(self._options, seed, self._rng)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.rewards: dict[str, float] = {}
        self.terminations: dict[str, bool] = {}
        self.truncations: dict[str, bool] = {}
        self.infos: dict[str, dict[str, Any]] = {}
        self._skip_agent_selection = None
        self._report(0.0)

    def observe(self, agent: str) -> dict[str, Any]:
        seat, episode = self.possible_agents.index(agent), self._episode
        return {"observation": episode.observation(seat), "action_mask": episode.mask(seat)}

    def step(self, action: SupportsIndex | None) -> None:
        episode = self._episode
        if not self.agents:
            raise gymnasium.error.ResetNeeded("every agent has left: call reset() for a new game")
        if episode.terminated or episode.truncated:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so its action is a number")
        else:
            reward = episode.step(action)
            self._cumulative_rewards[self.agent_selection] = 0.0
            self._report(reward)

    def _report(self, reward: float) -> None:
        episode = self._episode
        self.agent_selection: str = self.possible_agents[episode.view.turn]
        for agent in self.agents:
            self.rewards[agent] = reward
            self._cumulative_rewards[agent] += reward
            self.terminations[agent] = episode.terminated
            self.truncations[agent] = episode.truncated
            self.infos[agent] = episode.info()
        if self.render_mode == "human":
            episode.render()

    def render(self) -> str | None:
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""
