"""The game for 1 to 4 players as a PettingZoo environment."""

import sys
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

import regicide as rg
from regicide._extras import install_lines
from regicide.envs import _episode as shared
from regicide.envs._decision import ACTION_COUNT
from regicide.envs._episode import RENDER_MODES, RESET_FIRST, Episode, OneGameEnv, Reward
from regicide.envs._observation import observation_space

try:
    from pettingzoo import AECEnv  # type: ignore[import-untyped,unused-ignore]
except ModuleNotFoundError as error:
    if error.name != "pettingzoo":
        raise

    class AECEnv:  # type: ignore[no-redef]
        """A stand-in, so that `TableEnv` can be imported for a type hint without PettingZoo."""

        def __init__(self) -> None:
            lines = install_lines("pettingzoo", "cli,rl")
            advice = f"aec_env needs PettingZoo. Use one of:\n{lines}"
            if sys.version_info >= (3, 15):
                advice += "\nUp to its release 1.28, PettingZoo takes Python 3.14 or earlier."
            raise ModuleNotFoundError(advice, name="pettingzoo")


_ALL_LEFT = "every agent has left: call reset() for a new game"
# The attributes that PettingZoo's own methods read, and that do not exist before the first reset.
_SET_BY_RESET = frozenset(
    {"agents", "num_agents", "agent_selection", "rewards", "terminations", "truncations", "infos"}
)


class _NotSetYet(ResetNeeded, AttributeError):
    """It is an `AttributeError` too, so that `hasattr` works."""


class TableEnv(OneGameEnv, AECEnv):  # type: ignore[misc,unused-ignore]
    """The PettingZoo environment that `aec_env` returns. Added in 1.1, for type hints."""

    metadata = {  # noqa: RUF012
        "name": "regicide_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: SupportsIndex = 2,
        *,
        rules: rg.Rules = rg.RULEBOOK,
        reward: Reward = "win",
        max_moves: SupportsIndex = 2000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._options = options = shared.read_options(players, rules, reward, max_moves)
        self._rng = np.random.default_rng()
        self.render_mode = shared.read_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(options.players)]
        self.action_spaces = {name: spaces.Discrete(ACTION_COUNT) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=observation_space(),
                action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
            )
            for name in self.possible_agents
        }

    if not TYPE_CHECKING:  # a type checker would otherwise accept every attribute

        def __getattr__(self, name):
            if name in _SET_BY_RESET:
                raise _NotSetYet(RESET_FIRST)
            return object.__getattribute__(self, name)

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of `"observation"` and `"action_mask"`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """The 414 action numbers."""
        return self.action_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Deal `new_game(players, seed=seed)`. The seed also decides the deals of later resets.

        With `options={"state": state}`, start from that state, under its own rules and seed.
        """
        seed, start = shared.read_seed(seed), shared.read_start(options, self._options.players)
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._current = Episode(self._options, shared.deal_seed(seed, self._rng), start)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._report(0.0)

    def observe(self, agent: str) -> dict[str, Any]:
        """What this agent sees. Its mask is empty unless it is to act."""
        if agent not in self.possible_agents:
            raise rg.InvalidSetup(f"agent must be in {self.possible_agents}, not {agent!r:.40}")
        observation, mask = self._episode.arrays(self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The observation, reward, termination, truncation and info of the agent to act."""
        if not self.agents:
            raise ResetNeeded(_ALL_LEFT)
        return super().last(observe)  # type: ignore[no-any-return,unused-ignore]

    def step(self, action: SupportsIndex | None) -> None:
        """Act for `agent_selection`. When the episode has ended, each agent leaves with `None`."""
        episode = self._episode
        if not self.agents:
            raise ResetNeeded(_ALL_LEFT)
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
        self.rewards = dict.fromkeys(self.agents, reward)
        self.terminations = dict.fromkeys(self.agents, episode.terminated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self.infos = {agent: episode.info() for agent in self.agents}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants `close` wherever `render` is."""


def aec_env(
    players: SupportsIndex = 2,
    *,
    rules: rg.Rules = rg.RULEBOOK,
    reward: Reward = "win",
    max_moves: SupportsIndex = 2000,
    render_mode: str | None = None,
) -> TableEnv:
    """The game for 1 to 4 players, as a PettingZoo AEC environment.

    The agents are `player_0`, `player_1` and so on, and they all get the same reward. An
    observation is a dict with the keys `"observation"` and `"action_mask"`. `env.view` is the
    `View` of the seat to act. The other arguments are the same as for `solo_env`.

    >>> from regicide.envs import aec_env
    >>> env = aec_env(players=3)
    >>> env.reset(seed=7)
    >>> seen, reward, terminated, truncated, info = env.last()
    >>> env.step(seen["action_mask"].argmax())

    Raises:
        ModuleNotFoundError: PettingZoo is not installed.
    """
    shared.read_render_mode(render_mode, warn=True)
    return TableEnv(
        players, rules=rules, reward=reward, max_moves=max_moves, render_mode=render_mode
    )
