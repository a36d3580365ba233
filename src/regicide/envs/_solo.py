"""The solo game as a Gymnasium environment."""

import dataclasses
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

import regicide as rg
from regicide.envs._episode import RENDER_MODES, Episode, HasEpisode, Options, Reward
from regicide.envs._numbers import ACTION_COUNT
from regicide.envs._observation import Observation, observation_space

_ID = "regicide/Solo-v0"


class SoloEnv(HasEpisode, gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: rg.Rules = rg.RULEBOOK,
        reward: Reward = "win",
        max_moves: int = 2000,
        render_mode: str | None = None,
    ) -> None:
        self._options = Options(1, rules, reward, max_moves, render_mode)
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self.observation_space = observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._current = Episode(self._options, seed, self.np_random)
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        # As in Gymnasium's own environments, a step past the end changes nothing.
        reward = 0.0 if episode.terminated or episode.truncated else episode.step(action)
        observation, info = self._report()
        return observation, reward, episode.terminated, episode.truncated, info

    def _report(self) -> tuple[Observation, dict[str, Any]]:
        episode = self._episode
        if self.render_mode == "human":
            episode.render()
        return episode.observation(0), {"action_mask": episode.mask(0), **episode.info()}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask as sb3-contrib asks for it."""
        return self._episode.mask(0).astype(bool)

    def render(self) -> Any:
        return self._episode.render()


gymnasium.register(_ID, entry_point=f"{__name__}:SoloEnv")


def solo_env(
    *,
    rules: rg.Rules = rg.RULEBOOK,
    reward: Reward = "win",
    max_moves: int = 2000,
    render_mode: str | None = None,
) -> SoloEnv:
    """`regicide/Solo-v0` without Gymnasium's wrappers. `gymnasium.make` takes the same options.

    The mask is `info["action_mask"]`, and `action_masks()` too. `view` is the player's `View`.

    Args:
        rules: A preset, or a variant. The spaces are the same for all.
        reward: `"win"` gives 1 for a win; `"enemies"` gives 1/12 for each enemy defeated.
        max_moves: The game is truncated after this many moves. A whole payment is one move.
        render_mode: `"ansi"` makes `render` return text, and `"human"` prints each step.
    """
    env = SoloEnv(rules=rules, reward=reward, max_moves=max_moves, render_mode=render_mode)
    options = {"rules": rules, "reward": reward, "max_moves": max_moves, "render_mode": render_mode}
    env.spec = dataclasses.replace(gymnasium.spec(_ID), kwargs=options)
    return env
