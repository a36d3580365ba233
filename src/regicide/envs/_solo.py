"""The solo game as a Gymnasium environment."""

import dataclasses
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

import regicide as rg
from regicide.envs import _episode as shared
from regicide.envs._decision import ACTION_COUNT
from regicide.envs._episode import RENDER_MODES, Episode, OneGameEnv, Reward
from regicide.envs._observation import Observation, observation_space

_ID = "regicide/Solo-v0"


class _JsonSpec(EnvSpec):
    """A spec that can be written as JSON, although its options hold `Rules` or NumPy's integers."""

    def to_json(self) -> str:
        options = {name: _for_json(value) for name, value in self.kwargs.items()}
        return EnvSpec.to_json(dataclasses.replace(self, kwargs=options))


def _for_json(value: object) -> object:
    if isinstance(value, rg.Rules):
        return rg.to_dict(value)
    return int(value) if isinstance(value, np.integer) else value


class SoloEnv(OneGameEnv, gymnasium.Env[Observation, SupportsIndex]):
    """The Gymnasium environment that `solo_env` returns. Added in 1.1, for type hints."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    _spec: EnvSpec | None = None

    def __init__(
        self,
        *,
        rules: rg.Rules = rg.RULEBOOK,
        reward: Reward = "win",
        max_moves: SupportsIndex = 2000,
        render_mode: str | None = None,
    ) -> None:
        self._options = shared.read_options(1, rules, reward, max_moves)
        self.render_mode = shared.read_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self.observation_space = observation_space()

    @property
    def spec(self) -> EnvSpec | None:
        """How Gymnasium can make this environment again."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        # `gymnasium.make` sets this too, with the options just as its caller gave them.
        if spec and any(_for_json(value) is not value for value in spec.kwargs.values()):
            fields = [field.name for field in dataclasses.fields(spec) if field.init]
            spec = _JsonSpec(**{name: getattr(spec, name) for name in fields})
        self._spec = spec

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal `new_game(seed=seed)`. The seed also decides the deals of later resets.

        With `options={"state": state}`, start from that state, under its own rules and seed.
        """
        seed, start = shared.read_seed(seed), shared.read_start(options, 1)
        super().reset(seed=seed)
        self._current = Episode(self._options, shared.deal_seed(seed, self.np_random), start)
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take one action. After the end of the episode, a step changes nothing."""
        episode = self._episode
        reward = 0.0 if episode.terminated or episode.truncated else episode.step(action)
        observation, info = self._report()
        return observation, reward, episode.terminated, episode.truncated, info

    def _report(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = self._episode.arrays(0)
        return observation, {"action_mask": mask, **self._episode.info()}

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask, in the form that sb3-contrib asks for."""
        return self._episode.arrays(0)[1].astype(bool)


gymnasium.register(_ID, entry_point=f"{__name__}:SoloEnv")


def solo_env(
    *,
    rules: rg.Rules = rg.RULEBOOK,
    reward: Reward = "win",
    max_moves: SupportsIndex = 2000,
    render_mode: str | None = None,
) -> SoloEnv:
    """The solo game for Gymnasium. It is `regicide/Solo-v0` without Gymnasium's wrappers.

    `gymnasium.make` takes the same options. The action mask is in `info["action_mask"]`, and
    `env.action_masks()` returns it too. `env.view` is the player's `View`.

    >>> from regicide.envs import solo_env
    >>> env = solo_env()
    >>> observation, info = env.reset(seed=7)
    >>> env.view.hand == rg.new_game(seed=7).hands[0]
    True
    >>> observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())

    Args:
        rules: A preset or house rules. The spaces are the same under any rules.
        reward: `"win"` gives 1 for a win; `"enemies"` gives 1/12 for each enemy defeated.
        max_moves: The game is truncated after this many moves. A whole payment is one move.
        render_mode: `"ansi"` makes `render` return text, and `"human"` prints each step.
            Any other mode is ignored, with a warning.
    """
    shared.read_render_mode(render_mode, warn=True)
    env = SoloEnv(rules=rules, reward=reward, max_moves=max_moves, render_mode=render_mode)
    options = {"rules": rules, "reward": reward, "max_moves": max_moves, "render_mode": render_mode}
    env.spec = dataclasses.replace(gymnasium.spec(_ID), kwargs=options)
    return env
