"""How much faster `simulate` is on two processes than in this one, including their start-up."""

import time
from concurrent.futures import Executor, ProcessPoolExecutor

from benchmarks.harness import ratio
from regicide.bots import Report, expert_bot, simulate


def play(seed: int, executor: Executor | None) -> Report:
    return simulate(expert_bot, games=40_000, players=2, seed=seed, executor=executor)


def main() -> None:
    play(-1, None)  # this compiles the kernel, or loads it
    alone, together = [], []
    for seed in range(5):
        began = time.perf_counter()
        expected = play(seed, None)
        alone.append(time.perf_counter() - began)
        began = time.perf_counter()
        with ProcessPoolExecutor(2) as pool:
            found = play(seed, pool)
        together.append(time.perf_counter() - began)
        if found != expected:
            raise SystemExit("The two reports differ.")
    print(f"Two processes are {ratio(alone, together)} times as fast")


if __name__ == "__main__":
    main()
