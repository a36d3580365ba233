"""Many games in the kernel, behind methods that take and return NumPy arrays.

Compiled code checks no bounds, so every array that it writes is made here, at the right size.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regicide._kernel.bridge import load_rules, to_move
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.rl.batch import deal_episodes, show_episodes, step_episodes
from regicide._kernel.rl.episode import Episode, Settings, key_of
from regicide.envs._checks import Options
from regicide.envs._numbers import ACTION_COUNT, WHOLE_ACTIONS, Mask
from regicide.envs._observation import OBSERVATION_SIZE, Observation

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Results(NamedTuple):
    """What a step did in each game."""

    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags
    won: Flags
    illegal: Flags


class Batch:
    """The games of one vector environment. Each must be dealt before it is shown."""

    def __init__(self, size: int, options: Options) -> None:
        self._size, self._options = size, options
        self._backend = choose_backend(deal_episodes, step_episodes, show_episodes)
        self._episodes = self._backend.structs(Episode, size)
        self._settings = self._backend.struct(_settings(options))

    def deal(self, which: Ints, seeds: list[int]) -> None:
        """Deal `new_game(seed=seeds[n])` to game `which[n]`. The seeds have been checked."""
        text = np.frombuffer(bytearray(b"%d " * len(which) % tuple(seeds)), np.int8)
        self._backend.call(deal_episodes, self._episodes, self._settings, *self._share(which, text))

    def step(self, actions: Ints) -> Results:
        """Take one action in each game."""
        flags = np.zeros((4, self._size), bool)
        results = Results(np.zeros(self._size), flags[0], flags[1], flags[2], flags[3])
        arrays = self._share(actions, *results)
        self._backend.call(step_episodes, self._episodes, self._settings, *arrays)
        return results

    def show(self, which: Ints) -> tuple[Observation, Mask, Ints]:
        """The observations, the masks and the numbers of enemies defeated, in new arrays."""
        observations = np.empty((len(which), OBSERVATION_SIZE), np.float32)
        masks = np.zeros((len(which), ACTION_COUNT), np.int8)
        defeated = np.zeros(len(which), np.int64)
        arrays = self._share(which, observations.ravel(), masks.ravel(), defeated)
        self._backend.call(show_episodes, self._episodes, *arrays)
        return observations, masks, defeated

    def _share(self, *arrays: NDArray[Any]) -> list[Any]:
        return list(map(self._backend.share, arrays))

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds plain structs, so it opens with or without Numba."""
        episodes = [self._backend.read(Episode, episode) for episode in self._episodes]
        return Batch, (self._size, self._options), episodes

    def __setstate__(self, episodes: list[Episode]) -> None:
        for episode, target in zip(episodes, self._episodes, strict=True):
            self._backend.write(episode, target)


def _settings(options: Options) -> Settings:
    settings = Settings(
        rules=load_rules(options.rules),
        players=options.players,
        max_moves=min(options.max_moves, 2**62),  # no game gets this far
        rewards_enemies=options.reward == "enemies",
    )
    for number, action in enumerate(WHOLE_ACTIONS):
        settings.moves[number] = move = to_move(action)
        settings.numbers[key_of(move)] = number
    return settings
