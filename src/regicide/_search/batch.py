"""The games of `vector_env`, behind methods that take and return NumPy arrays.

Compiled code checks no bounds, so every array that it writes is made here, at the right size.
This is the one job that needs NumPy, so the package does not import it.
"""

import copy
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import regicide as rg
from regicide._core.variant import refuse_variants, variants_in_play
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.rl import episodes as kernel
from regicide._kernel.rl.observation import OBSERVATION_SIZE
from regicide._search.bridge import can_deal, load_rules, load_state, network_for, to_move

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Shown = tuple[NDArray[np.float32], dict[str, Any]]

_NO_GAMES, _NO_SEEDS = np.zeros(0, np.int64), np.zeros(0, np.int8)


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
        self.everyone = np.arange(size, dtype=np.int64)
        limit = min(max_moves, 2**62)  # no game gets that far
        settings = kernel.Settings(load_rules(rules), players, limit, rewards_enemies)
        for number, action in enumerate(actions):
            settings.moves[number] = move = to_move(action)
            settings.numbers[kernel.key_of(move)] = number
        self._backend = choose_backend(kernel.step_episodes, kernel.show_episodes)
        self._episodes = self._backend.structs(kernel.Episode, size)
        self._settings = self._backend.struct(settings)

    def deal(self, which: Ints, seeds: list[int]) -> Shown:
        """Deal `new_game(seed=seeds[n])` to game `which[n]`, and show all the games."""
        if can_deal(self._rules):
            text = np.frombuffer(bytearray(b"%d " * len(which) % tuple(seeds)), np.int8)
            return self.show(self.everyone, which, text)
        for index, number in zip(which.tolist(), seeds, strict=True):
            position, seed = load_state(rg.new_game(self._players, seed=number, rules=self._rules))
            self._backend.write(position, self._episodes[index].position)
            self._backend.write(seed, self._episodes[index].seed)
        return self.show(self.everyone, which)

    def show(self, which: Ints, new: Ints = _NO_GAMES, seeds: NDArray[Any] = _NO_SEEDS) -> Shown:
        """An observation for each of these games, and an `info` that has zeros for the others."""
        observations = np.empty((len(which), OBSERVATION_SIZE), np.float32)
        masks = np.zeros((self._size, kernel.ACTION_COUNT), np.int8)
        defeated = np.zeros(self._size, np.int64)
        won, illegal = np.zeros(self._size, bool), np.zeros(self._size, bool)
        results = observations.ravel(), masks.ravel(), defeated, won, illegal
        self._call(kernel.show_episodes, new, seeds, which, *results)
        info = {"action_mask": masks, "won": won, "illegal_action": illegal}
        return observations, info | {"defeated": defeated.astype(int)}  # 32 bits on some Windows

    def step(self, actions: Ints) -> tuple[NDArray[np.float64], Flags, Flags]:
        """Take one action in each game. Return the rewards, `terminated` and `truncated`."""
        results = np.zeros(self._size), np.zeros(self._size, bool), np.zeros(self._size, bool)
        self._call(kernel.step_episodes, actions, *results)
        return results

    def expert_actions(self) -> Ints:
        """The number of the expert's next step in each game."""
        # The expert takes long to compile, so that waits until now. If it fails, the games go on
        # in a copy, which is interpreted.
        if self._backend.compiled and not choose_backend(kernel.advise_episodes).compiled:
            vars(self).update(vars(copy.copy(self)))
        numbers, network = np.zeros(self._size, np.int64), network_for(self._players, self._backend)
        shared = self._backend.share(numbers)
        self._backend.call(kernel.advise_episodes, self._episodes, self._settings, network, shared)
        return numbers

    def _call(self, entry: Callable[..., None], *arrays: NDArray[Any]) -> None:
        self._backend.call(entry, self._episodes, self._settings, *map(self._backend.share, arrays))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy holds plain structs, and chooses its own backend."""
        plain = [self._backend.read(kernel.Episode, episode) for episode in self._episodes]
        return Batch, self._arguments, plain

    def __setstate__(self, episodes: list[kernel.Episode]) -> None:
        for episode, target in zip(episodes, self._episodes, strict=True):
            self._backend.write(episode, target)
