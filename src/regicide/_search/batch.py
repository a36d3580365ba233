"""The games of `vector_env`, behind methods that take and return NumPy arrays.

Compiled code checks no bounds, so every array that it writes is made here, at the right size.
This is the one job that needs NumPy, so the package does not import it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import regicide as rg
from regicide._core.variant import refuse_variants, variants_in_play
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.jit.interpreted import Backend
from regicide._kernel.rl.batch import advise_episodes, show_episodes, step_episodes
from regicide._kernel.rl.episode import ACTION_COUNT, Episode, Settings, key_of
from regicide._kernel.rl.observation import OBSERVATION_SIZE
from regicide._search.bridge import can_deal, load_rules, load_state, network_for, to_move

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

_NO_GAMES, _NO_SEEDS = np.zeros(0, np.int64), np.zeros(0, np.int8)


class Results(NamedTuple):
    """What a step did in each game."""

    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags
    won: Flags
    illegal: Flags


class Shown(NamedTuple):
    """What the seat to act sees in each game, in new arrays."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    defeated: Ints


class Batch:
    """The games of one vector environment. Each must be dealt before it is used.

    `actions` are those that take one step, in the order of their numbers.
    """

    def __init__(
        self,
        size: int,
        players: int,
        rules: rg.Rules,
        max_moves: int,
        rewards_enemies: bool,
        actions: Sequence[rg.Action],
    ) -> None:
        refuse_variants("vector_env, unlike solo_env and aec_env,", variants_in_play(rules))
        self._arguments = size, players, rules, max_moves, rewards_enemies, actions
        self._size, self._players, self._rules = size, players, rules
        self._everyone = np.arange(size, dtype=np.int64)
        # No game gets as far as 2**62 moves.
        settings = Settings(load_rules(rules), players, min(max_moves, 2**62), rewards_enemies)
        for number, action in enumerate(actions):
            settings.moves[number] = move = to_move(action)
            settings.numbers[key_of(move)] = number
        self._backend = choose_backend(step_episodes, show_episodes)
        self._episodes = self._backend.structs(Episode, size)
        self._settings = self._backend.struct(settings)

    def deal(self, which: Ints, seeds: list[int]) -> Shown:
        """Deal `new_game(seed=seeds[n])` to game `which[n]`, and show all the games."""
        if can_deal(self._rules):
            text = np.frombuffer(bytearray(b"%d " * len(which) % tuple(seeds)), np.int8)
            return self._show(which, text, self._everyone)
        for index, number in zip(which.tolist(), seeds, strict=True):
            position, seed = load_state(rg.new_game(self._players, seed=number, rules=self._rules))
            self._backend.write(position, self._episodes[index].position)
            self._backend.write(seed, self._episodes[index].seed)
        return self._show(which, _NO_SEEDS, self._everyone)

    def show(self, which: Ints) -> Shown:
        return self._show(_NO_GAMES, _NO_SEEDS, which)

    def step(self, actions: Ints) -> Results:
        """Take one action in each game."""
        flags = np.zeros((4, self._size), bool)
        results = Results(np.zeros(self._size), flags[0], flags[1], flags[2], flags[3])
        arrays = self._share(actions, *results)
        self._backend.call(step_episodes, self._episodes, self._settings, *arrays)
        return results

    def expert_actions(self) -> Ints:
        """The number of the expert's next step in each game."""
        if self._backend.compiled:  # the expert takes long to compile, so that waits until now
            self._move_to(choose_backend(advise_episodes))
        numbers, network = np.zeros(self._size, np.int64), network_for(self._players, self._backend)
        shared = self._backend.share(numbers)
        self._backend.call(advise_episodes, self._episodes, self._settings, network, shared)
        return numbers

    def _show(self, new: Ints, seeds: NDArray[np.int8], which: Ints) -> Shown:
        observations = np.empty((len(which), OBSERVATION_SIZE), np.float32)
        masks = np.zeros((len(which), ACTION_COUNT), np.int8)
        defeated = np.zeros(len(which), np.int64)
        arrays = self._share(new, seeds, which, observations.ravel(), masks.ravel(), defeated)
        self._backend.call(show_episodes, self._episodes, self._settings, *arrays)
        return Shown(observations, masks, defeated)

    def _share(self, *arrays: NDArray[Any]) -> list[Any]:
        return list(map(self._backend.share, arrays))

    def _move_to(self, backend: Backend) -> None:
        """Go on interpreted, if compiling has failed or been turned off since the games began."""
        if not backend.compiled:
            self._settings = self._backend.read(Settings, self._settings)
            self._episodes, self._backend = self._plain_episodes(), backend

    def _plain_episodes(self) -> list[Episode]:
        return [self._backend.read(Episode, episode) for episode in self._episodes]

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds plain structs, so it opens with or without Numba."""
        return Batch, self._arguments, self._plain_episodes()

    def __setstate__(self, episodes: list[Episode]) -> None:
        for episode, target in zip(episodes, self._episodes, strict=True):
            self._backend.write(episode, target)
