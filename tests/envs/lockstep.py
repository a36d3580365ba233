"""Plays `vector_env` beside Gymnasium's own vector of single environments, bit for bit."""

import random
from collections import Counter
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import regicide as rg
from regicide.envs import aec_env, solo_env, vector_env

both_speeds = pytest.mark.parametrize("speed", ["compiled", "interpreted"], indirect=True)

EXTREME_RULES = [
    rg.RULEBOOK,
    rg.SIMPLIFIED,
    # Long games with the most plays, payments, flips and Jesters.
    rg.Rules(
        hand_limits=(10,) * 4, jesters=(2,) * 4, solo_flips=9, combo_limit=40, overpay=True,
        enemy_health=(6, 9, 12), enemy_attack=(1, 3, 5),
    ),
    # The highest numbers, with flips left when the hand cannot pay.
    rg.Rules(enemy_health=(999,) * 3, enemy_attack=(999,) * 3, solo_flips=9, jesters=(2,) * 4),
    # Many heals and pools, and a Tavern that runs out.
    rg.Rules(
        hand_limits=(10,) * 4, enemy_health=(25, 1, 9), enemy_attack=(2, 0, 1), free_yield=True
    ),
    # Every play wins a fight.
    rg.Rules(hand_limits=(10,) * 4, enemy_health=(1,) * 3, enemy_attack=(0,) * 3),
    rg.Rules(hand_limits=(1,) * 4, enemy_attack=(0, 1, 2), combo_limit=0, draw_one_each=True),
    rg.Rules(no_yield=True, companion_limit=4, companion_value=0, enemy_attack=(3, 4, 5)),
]  # fmt: skip


class SeatToAct(gymnasium.Env):
    """`aec_env` as one agent who takes every turn."""

    def __init__(self, **options):
        self.table = aec_env(**options)
        self.action_space = self.table.action_space("player_0")
        self.observation_space = self.table.observation_space("player_0")["observation"]

    def reset(self, *, seed=None, options=None):
        self.table.reset(seed=seed)
        observation, *_, info = self.last()
        return observation, info

    def step(self, action):
        self.table.step(action)
        return self.last()

    def last(self):
        seen, _, terminated, truncated, info = self.table.last()
        reward = self.table.rewards[self.table.agent_selection]
        return (
            seen["observation"],
            reward,
            terminated,
            truncated,
            info | {"action_mask": seen["action_mask"]},
        )


def singles(num_envs, players=1, **options):
    make = solo_env if players == 1 else partial(SeatToAct, players=players)
    return SyncVectorEnv(
        [partial(make, **options)] * num_envs, autoreset_mode=AutoresetMode.SAME_STEP
    )


def bits(value):
    """A result in a form that is equal only if every type, shape and bit is."""
    if isinstance(value, dict):
        return {key: bits(item) for key, item in value.items()}
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, np.ndarray | tuple | list):
        return type(value), [bits(item) for item in value]
    return value


def random_actions(info, rng, slips=0.0):
    """Mostly actions that the masks allow. With the chance `slips`, any number of the space."""
    allowed = [mask.nonzero()[0].tolist() or [0] for mask in info["action_mask"]]
    return np.array(
        [rng.randrange(414) if rng.random() < slips else rng.choice(a) for a in allowed]
    )


def play_both(num_envs, steps, seed, slips=0.0, **options):
    """Return how many games ended in each way."""
    ours, theirs = vector_env(num_envs, **options), singles(num_envs, **options)
    rng, ends = random.Random(0), Counter()
    result = ours.reset(seed=seed)
    assert bits(result) == bits(theirs.reset(seed=seed))
    for _ in range(steps):
        actions = random_actions(result[-1], rng, slips)
        result = ours.step(actions)
        assert bits(result) == bits(theirs.step(actions))
        *_, terminated, truncated, info = result
        if "final_info" in info:
            won, illegal = info["final_info"]["won"], info["final_info"]["illegal_action"]
            lost = terminated & ~won & ~illegal
            ends.update(won=won.sum(), illegal=illegal.sum(), lost=lost.sum(), cut=truncated.sum())
    assert bits(ours.reset()) == bits(theirs.reset())
    return ends
