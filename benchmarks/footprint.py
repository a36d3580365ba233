"""What the library costs in memory, to import, and to load a long game."""

import gc
import random
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import regicide as rg
from benchmarks.harness import random_play, rates, ratio
from regicide.bots import expert_bot, play_out


def bytes_a_state() -> float:
    """Keep every state of the expert's games, and see what each adds to those before it."""
    games = [
        play_out(rg.new_game(n % 4 + 1, seed=n), expert_bot, random.Random()) for n in range(100)
    ]
    tracemalloc.start()
    kept = []
    for game in games:
        state = game.start
        for move in game.moves:
            kept.append(state := rg.apply(state, move.action))
    with_states, count = tracemalloc.get_traced_memory()[0], len(kept)
    kept.clear()
    gc.collect()
    freed = with_states - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return freed / count


def memory_over_a_million_moves() -> list[float]:
    """Megabytes held after each fifth of the run. The caches are bounded, and fill early."""
    rng, moves, held = random.Random(0), 0, list[float]()
    tracemalloc.start()
    while len(held) < 5:
        moves += random_play(rng)
        if moves >= 200_000 * (len(held) + 1):
            held.append(round(tracemalloc.get_traced_memory()[0] / 1e6, 2))
    tracemalloc.stop()
    return held


def import_seconds(module: str) -> float:
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    with_bytecode = [sys.executable, "-E", "-c", code]  # -E: whatever PYTHONDONTWRITEBYTECODE says
    return float(subprocess.check_output(with_bytecode))


def save_long_game(moves: int, path: Path) -> None:
    game = rg.Game(rg.new_game(2, seed=0, rules=rg.Rules(free_yield=True, enemy_attack=(0, 0, 0))))
    for _ in range(moves):
        game = game.play(rg.Yield())
    rg.save(game, path)


def load(path: Path, copies: int, rng: random.Random) -> int:
    """Rounds that hold as many moves at once give the garbage collector as much to do."""
    return len([rg.load(path) for _ in range(copies)])


def peak_to_load(path: Path) -> int:
    tracemalloc.start()
    rg.load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    print(f"MB held after each 200,000 moves: {memory_over_a_million_moves()}")
    print(f"A kept state: {bytes_a_state():.0f} bytes beyond its parent")
    pairs = [(import_seconds("regicide"), import_seconds("attrs")) for _ in range(31)][1:]
    ours, theirs = map(list, zip(*pairs, strict=True))
    millis = 1000 * statistics.median(ours)
    print(f"import regicide: {ratio(ours, theirs)} times import attrs, {millis:.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.json"), Path(folder, "long.json")
        save_long_game(1000, short)
        save_long_game(10_000, long)
        found = rates({"short": partial(load, short, 10), "long": partial(load, long, 1)}, 31)
        memory = peak_to_load(long) / peak_to_load(short)
        time = ratio(found["short"], found["long"])
        print(f"Loading 10,000 moves against 1,000: time {time}, peak memory {memory:.1f}")


if __name__ == "__main__":
    main()
