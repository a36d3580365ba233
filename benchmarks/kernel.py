"""The kernel's speed as ratios to the core's random play, its start-up, and its memory.

Each part but `calls` needs Numba. `memory` works only on Linux.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle

import regicide as rg
from benchmarks.harness import Workload, random_play, rates, ratio
from regicide._kernel.ai.games import play_match
from regicide._kernel.jit.backend import choose_backend
from regicide.bots import Bot, casual_bot, expert_bot, master_bot, play_out, random_bot, simulate
from regicide.variants import Trait

PLAYERS = (1, 2, 3, 4)
# This runs two equal simulations, and prints the time of the second. The time to start is the time
# of the whole process, minus the time of two such simulations.
START = """
import time
from regicide.bots import expert_bot, simulate
simulate(expert_bot, games=2000, players=2)
began = time.perf_counter()
simulate(expert_bot, games=2000, players=2)
print(time.perf_counter() - began)
"""


def games_of(
    bot: Bot, players: int, games: int, seed: int, rules: rg.Rules = rg.RULEBOOK
) -> list[rg.Game]:
    """The games that `simulate` plays for these arguments."""
    starts = [rg.new_game(players, seed=f"{seed}/{number}", rules=rules) for number in range(games)]
    return [play_out(start, bot, random.Random(start.seed)) for start in starts]


def simulated(bot: Bot, games: int, seeds: int) -> Workload:
    """A step is one decision of `simulate`. They are counted beforehand, with `play_out`."""
    decisions = {
        seed: sum(len(game.moves) for n in PLAYERS for game in games_of(bot, n, games, seed))
        for seed in range(seeds)
    }
    endless = cycle(decisions)

    def workload(_: random.Random) -> int:
        seed = next(endless)
        for players in PLAYERS:
            simulate(bot, games=games, players=players, seed=seed)
        return decisions[seed]

    return workload


def expert_calls(rules: rg.Rules) -> Workload:
    """A step is one call of `expert_bot`, which is interpreted unless `warm_up` was called."""
    games = [game for players in PLAYERS for game in games_of(expert_bot, players, 8, 0, rules)]
    states = [game.at(number).state for game in games for number in range(len(game.moves))]
    views = [rg.observe(state, state.turn) for state in states]

    def workload(rng: random.Random) -> int:
        for view in rng.sample(views, 80):
            expert_bot(view, rng)
        return 80

    return workload


def speed() -> None:
    workloads = {
        "A decision of random_bot in simulate": simulated(random_bot, 300, 1),
        "A decision of expert_bot in simulate": simulated(expert_bot, 40, 1),
        "A decision of casual_bot in simulate": simulated(casual_bot, 40, 1),
        "A decision of master_bot in simulate": simulated(master_bot, 1, 20),
    }
    found = rates({"engine": random_play, **workloads}, rounds=20)
    step = 1e6 / statistics.harmonic_mean(found["engine"])
    print(f"In steps of random play, each of which takes {step:.1f} µs:")
    for name in workloads:
        mean = 1e6 / statistics.harmonic_mean(found[name])
        median = ratio(found["engine"], found[name])
        print(f"  {name}: median {median}, mean {mean / step:.2f} or {mean:,.1f} µs")
    games_a_second()


def calls() -> None:
    """The expert on the base install, with no variant and with one that acts in play."""
    armor = rg.Rules(variants=[Trait(armor=3)])
    workloads = {"plain": expert_calls(rg.RULEBOOK), "armor": expert_calls(armor)}
    found = rates({"engine": random_play, **workloads}, rounds=31)
    print(
        f"A call of expert_bot, in steps of random play: {ratio(found['engine'], found['plain'])}"
    )
    print(f"Under Trait(armor=3), times that: {ratio(found['plain'], found['armor'])}")


def games_a_second() -> None:
    began = time.process_time()
    games = sum(simulate(expert_bot, games=5000, players=players).games for players in PLAYERS)
    print(f"The expert plays {games / (time.process_time() - began):,.0f} games a second")


def start_up() -> None:
    """How long a new process needs to start, first with an empty cache and then with a full one."""

    def seconds(cache: str) -> float:
        env, began = os.environ | {"NUMBA_CACHE_DIR": cache}, time.perf_counter()
        games = float(subprocess.check_output([sys.executable, "-c", START], env=env))
        return time.perf_counter() - began - 2 * games

    with tempfile.TemporaryDirectory() as folder:
        print(f"The first start, which compiles: {seconds(folder):.0f} s")
        low, _, median, _, high = sorted(seconds(folder) for _ in range(5))
        print(f"A later start: {median:.1f} s ({low:.1f} to {high:.1f})")


def memory() -> None:
    """The size of the whole process, since `tracemalloc` does not see compiled code."""
    found = []
    for seed in range(5):
        simulate(expert_bot, games=40_000, players=2, seed=seed)
        with open("/proc/self/statm", encoding="ascii") as file:
            found.append(int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6)
    print("The process after each 40,000 of 200,000 games:", *(f"{n:.1f} MB" for n in found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="calls, speed, start or memory; the first three by default"
    )
    for part in parser.parse_args().parts or ["calls", "speed", "start"]:
        if part != "calls" and not choose_backend(play_match).compiled:
            sys.exit("This needs Numba: pip install numba")
        {"calls": calls, "speed": speed, "start": start_up, "memory": memory}[part]()


if __name__ == "__main__":
    main()
