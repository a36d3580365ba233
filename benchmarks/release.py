"""The bots' speed beside that of another checkout, such as one of release 1.2.0. It needs Numba.

    git worktree add ../old COMMIT && python -m benchmarks.release ../old

Each checkout plays in a process of its own. They take turns, and play the same seeds.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import regicide as rg
from regicide.bots import Bot, expert_bot, master_bot, simulate
from regicide.variants import Trait, Turn, Variant


class IdleReveal(Variant):
    name = "idle_reveal"

    def on_reveal(self, turn: Turn) -> None:
        """It does nothing."""


class IdlePlay(Variant):
    name = "idle_play"

    def on_play(self, turn: Turn, cards: rg.CardSet) -> None:
        """It does nothing."""


class CountEnemies(Variant):
    name = "count_enemies"

    def on_reveal(self, turn: Turn) -> None:
        turn.remember("enemies", turn.view.memory.get("enemies", 0) + 1)


class CountPlays(Variant):
    name = "count_plays"

    def on_play(self, turn: Turn, cards: rg.CardSet) -> None:
        turn.remember("plays", turn.view.memory.get("plays", 0) + 1)


# The bot, its variants, and the games of a round. Two players play each game.
WORKLOADS: dict[str, tuple[Bot, list[Variant], int]] = {
    "The expert, with an idle on_reveal": (expert_bot, [IdleReveal()], 4),
    "The expert, with an idle on_play": (expert_bot, [IdlePlay()], 4),
    "The expert, with Trait(armor=3)": (expert_bot, [Trait(armor=3)], 4),
    "The expert, with an on_reveal that counts": (expert_bot, [CountEnemies()], 3),
    "The expert, with an on_play that counts": (expert_bot, [CountPlays()], 2),
    "The master, with no variant": (master_bot, [], 1),
}


def work() -> None:
    """For each line of input, play a round and print its games a second of CPU time."""
    master_bot(rg.observe(rg.new_game(2), 0), random.Random())  # this loads the compiled code
    rules = {name: rg.Rules(variants=variants) for name, (_, variants, _) in WORKLOADS.items()}
    for line in sys.stdin:
        name, seed = line.strip().split("/")
        (bot, _, games), began = WORKLOADS[name], time.process_time()
        simulate(bot, games=games, players=2, rules=rules[name], seed=seed)
        print(games / (time.process_time() - began), flush=True)


def compare(other: Path, rounds: int) -> None:
    from benchmarks.harness import ratio  # the workers do not need its imports

    workers = [
        subprocess.Popen(
            [sys.executable, __file__, "--work"],
            env=os.environ | {"PYTHONPATH": str(checkout / "src")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for checkout in (Path(__file__).parent.parent, other)
    ]

    def rate(worker: "subprocess.Popen[str]", name: str, seed: int) -> float:
        assert worker.stdin
        assert worker.stdout
        print(f"{name}/{seed}", file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    for name in WORKLOADS:
        found = [[rate(worker, name, seed) for worker in workers] for seed in range(rounds + 1)]
        ours, theirs = map(list, zip(*found[1:], strict=True))  # the first round warms up
        means = [f"{statistics.harmonic_mean(rates):.1f}" for rates in (ours, theirs)]
        print(f"{name}: {ratio(ours, theirs)} times;", " against ".join(means), "games a second")
    for worker in workers:
        worker.communicate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", nargs="?", type=Path, help="the other checkout's folder")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--work", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.work:
        work()
    elif args.checkout and (args.checkout / "src" / "regicide").is_dir():
        compare(args.checkout, args.rounds)
    else:
        parser.error("give the folder of another checkout")
