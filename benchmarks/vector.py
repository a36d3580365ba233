"""The speed of `vector_env(256).step` on one core, as a ratio to python-chess's random play.

The actions are random legal ones. They are chosen beforehand, so that only the environment is
timed, with its new deals. The rows for the expert time `step(expert_actions())` instead.
Run it with REGICIDE_COMPILE=0 to measure it without Numba.
"""

import random
import statistics

import numpy as np

from benchmarks.harness import Workload, chess_play, rates, ratio
from regicide._kernel.jit.backend import why_not_compiled
from regicide.envs import vector_env

GAMES, ROUNDS = 256, 41


def vector_play(players: int, calls: int) -> Workload:
    """Each round makes this many calls, and goes on from where the last one stopped."""
    envs, rng, script = vector_env(GAMES, players=players), np.random.default_rng(0), []
    _, info = envs.reset(seed=0)
    for _ in range(calls * (ROUNDS + 1)):
        masks = info["action_mask"]
        script.append((masks * rng.integers(1, 2**15, masks.shape, np.int16)).argmax(axis=1))
        *_, info = envs.step(script[-1])
    envs.reset(seed=0)
    actions = iter(script)

    def workload(_: random.Random) -> int:
        for _call in range(calls):
            _results = envs.step(next(actions))  # kept until the next step, as a learner would
        return calls * GAMES

    return workload


def expert_play(players: int, calls: int) -> Workload:
    envs = vector_env(GAMES, players=players)
    envs.reset(seed=0)

    def workload(_: random.Random) -> int:
        for _call in range(calls):
            _results = envs.step(envs.expert_actions())
        return calls * GAMES

    return workload


def main() -> None:
    calls = 2 if why_not_compiled() else 100
    plays = {f"players={players}": vector_play(players, calls) for players in (1, 2, 3, 4)}
    for players in (1, 2, 3, 4):
        plays[f"players={players}, the expert"] = expert_play(players, max(calls // 10, 1))
    found = rates({"chess": chess_play, **plays}, ROUNDS)
    speed = f"interpreted (Numba is {why})" if (why := why_not_compiled()) else "compiled"
    chess = statistics.median(found["chess"])
    print(f"vector_env({GAMES}), {speed}, as a multiple of python-chess's {chess:,.0f} steps/s:")
    for name in plays:
        rate = statistics.median(found[name])
        print(f"  {name}: {ratio(found[name], found['chess'])}, {rate:,.0f} steps/s")


if __name__ == "__main__":
    main()
