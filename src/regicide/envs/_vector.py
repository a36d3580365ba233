"""Many games at once, as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import regicide as rg
from regicide._checks import check_range, wrong_type
from regicide._search.batch import Batch, Flags, Ints
from regicide.envs import _episode as shared
from regicide.envs._decision import ACTION_COUNT, WHOLE_ACTIONS, unboxed
from regicide.envs._episode import RESET_FIRST, Reward, deal_seed, read_seed
from regicide.envs._observation import Observation, observation_space

# A game takes about 20 kB with its share of the spaces and of one step's arrays.
MAX_ENVS = 65_536

Info = dict[str, Any]
Seeds = SupportsIndex | Sequence[SupportsIndex | None] | None


class BatchEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """The Gymnasium environment that `vector_env` returns. Added in 1.2.

    It gives what `SyncVectorEnv` would for `solo_env` with same-step autoreset.
    """

    autoreset_mode = AutoresetMode.SAME_STEP  # TorchRL reads this, and not the metadata
    metadata = {"autoreset_mode": autoreset_mode, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: SupportsIndex,
        *,
        players: SupportsIndex = 1,
        rules: rg.Rules = rg.RULEBOOK,
        reward: Reward = "win",
        max_moves: SupportsIndex = 2000,
    ) -> None:
        self.num_envs = num_envs = check_range("num_envs", unboxed(num_envs), 1, MAX_ENVS)
        options = shared.read_options(players, rules, reward, max_moves)
        self._batch = Batch(num_envs, *options, WHOLE_ACTIONS)
        self.single_action_space = Discrete(ACTION_COUNT)
        self.single_observation_space = observation_space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._rngs: dict[int, np.random.Generator] = {}  # each game's own, as in `solo_env`
        # This is false during a call too, so games that Ctrl-C left half done are never played on.
        self._is_ready = False

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Deal `new_game(seed=seed + i)` to game `i`. A list gives each game its own seed.

        With `options={"reset_mask": flags}`, only the games that are flagged are dealt again.
        """
        if options and "state" in options:
            raise rg.InvalidSetup("vector_env cannot start from a state: use solo_env or aec_env")
        seeds, which = self._check_seeds(seed), self._check_reset_mask(options)
        self._is_ready = False
        super().reset(seed=None if _is_list(seed) else seeds[0])
        deals = []
        for index in which.tolist():
            if seeds[index] is not None or index not in self._rngs:
                self._rngs[index] = np.random.default_rng(deal_seed(seeds[index], self.np_random))
            deals.append(deal_seed(seeds[index], self._rngs[index]))
        return self._deal(which, deals)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Take one action in each game. A game that ends is replaced by a new one at once."""
        numbers = self._check_actions(actions)
        if not self._is_ready:
            raise ResetNeeded(RESET_FIRST)
        self._is_ready = False
        rewards, terminated, truncated = self._batch.step(numbers)
        has_ended = terminated | truncated
        ended = self._batch.everyone[has_ended]
        final = self._final_info(ended, has_ended) if len(ended) else {}
        seeds = [deal_seed(None, self._rngs[index]) for index in ended.tolist()]
        observations, info = self._deal(ended, seeds)
        return observations, rewards, terminated, truncated, final | info

    def expert_actions(self) -> NDArray[np.int64]:
        """The expert's next action number in each game, ready for `step`.

        These are the `action_numbers` of `expert_bot`'s move. If cards have been chosen that the
        expert would not pay with, it goes on to the best payment that holds them.
        """
        if not self._is_ready:
            raise ResetNeeded(RESET_FIRST)
        return self._batch.expert_actions()

    def _deal(self, which: Ints, seeds: list[int]) -> tuple[Observation, Info]:
        observations, info = self._batch.deal(which, seeds)
        self._is_ready = True
        return observations, _flagged(info, np.ones(self.num_envs, bool))

    def _final_info(self, ended: Ints, has_ended: Flags) -> Info:
        """How the games ended, under the keys that Gymnasium gives this."""
        rows, info = self._batch.show(ended)
        observations = np.empty(self.num_envs, object)
        for row, index in enumerate(ended.tolist()):
            observations[index] = rows[row]
        final = {"final_obs": observations, "final_info": _flagged(info, has_ended)}
        return _flagged(final, has_ended)

    def _check_actions(self, actions: Any) -> Ints:
        """Return the actions in a new array. If one is refused, no game takes a step."""
        if hasattr(actions, "__array__"):
            actions = np.asarray(actions)
        self._check_one_each("actions", actions)
        if isinstance(actions, np.ndarray) and actions.dtype.kind in "iu":
            numbers: Ints = actions.astype(np.int64)
            unsigned = numbers.view(np.uint64)  # a negative number is huge in this view
            if unsigned[unsigned.argmax()] < ACTION_COUNT:  # `argmax` is quicker than `max`
                return numbers
        return np.array([shared.read_action(action) for action in actions], np.int64)

    def _check_seeds(self, seed: Any) -> Sequence[int | None]:
        if _is_list(seed):
            self._check_one_each("a list of seeds", seed)
            return [read_seed(each) for each in seed]
        if (first := read_seed(seed)) is None:
            return [None] * self.num_envs
        read_seed(first + self.num_envs - 1)
        return range(first, first + self.num_envs)

    def _check_reset_mask(self, options: Info | None) -> Ints:
        """Return the numbers of the games to deal."""
        if not options or "reset_mask" not in options:
            return self._batch.everyone
        self._check_one_each("reset_mask", options["reset_mask"])
        flags = np.asarray(options["reset_mask"])
        if flags.dtype != bool or flags.ndim != 1:
            raise TypeError("reset_mask must hold one bool for each game")
        if not (self._is_ready or flags.all()):
            raise ResetNeeded("call reset() for all the games before you reset some of them")
        return flags.nonzero()[0].astype(np.int64)

    def _check_one_each(self, name: str, items: Any) -> None:
        if not _is_list(items):
            raise wrong_type(name, "an array or a list", items)
        shape = getattr(items, "shape", None) or (len(items),)
        if shape != (self.num_envs,):
            raise rg.InvalidSetup(f"{name} must have the shape ({self.num_envs},), not {shape}")


def _is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def _flagged(info: Info, has_value: Flags) -> Info:
    """Gymnasium pairs each key with `_key`, which tells the games that have a value for it."""
    return info | {"_" + key: has_value.copy() for key in info}


def vector_env(
    num_envs: SupportsIndex,
    *,
    players: SupportsIndex = 1,
    rules: rg.Rules = rg.RULEBOOK,
    reward: Reward = "win",
    max_moves: SupportsIndex = 2000,
) -> BatchEnv:
    """Many games that take one step in each call, as a Gymnasium `VectorEnv`. Added in 1.1.

    One policy acts for whichever seat is to act. `reset(seed=s)` deals `new_game(seed=s + i)` to
    game `i`. A game that ends is replaced in the same step, so `info["action_mask"]` is never
    empty. `info["final_obs"]` and `info["final_info"]` then tell how it ended.

    It runs compiled if Numba is installed. The results are the same without, but far slower.

    >>> from regicide.envs import vector_env
    >>> envs = vector_env(8, players=2)
    >>> observations, info = envs.reset(seed=0)
    >>> actions = info["action_mask"].argmax(axis=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(actions)
    >>> observations.shape
    (8, 623)

    Args:
        num_envs: The number of games, from 1 to 65,536.
        players: The number of seats in each game, from 1 to 4.
        rules: A preset or house rules. The spaces are the same under any rules.
        reward: `"win"` gives 1 for a win; `"enemies"` gives 1/12 for each enemy defeated.
        max_moves: A game is truncated after this many moves. A whole payment is one move.

    Raises:
        InvalidSetup: A variant acts during play. Those that change only the set-up are followed.
    """
    return BatchEnv(num_envs, players=players, rules=rules, reward=reward, max_moves=max_moves)
