"""How many deals `solve` wins with its default effort, and in what CPU time."""

import argparse
import statistics
import time
from typing import NamedTuple

import regicide as rg
from regicide.analysis import solve


class Solved(NamedTuple):
    won: int
    gold: int
    seconds: list[float]


def solve_deals(deals: int, players: int, seed: str) -> Solved:
    ends, seconds = [], []
    for number in range(deals):
        state = rg.new_game(players, seed=f"{seed}/{number}")
        began = time.process_time()
        game = solve(state)
        seconds.append(time.process_time() - began)
        if game is not None and game.start == state:
            ends.append(game.state)
    gold = sum(end.medal is rg.Medal.GOLD for end in ends)
    return Solved(sum(end.won for end in ends), gold, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", default="solver")
    options = parser.parse_args()
    solve(rg.new_game(seed=0), effort=10_000)  # this is worth compiling for
    print("| Players | Won | With gold | Median time | Longest |")
    for players in (1, 2, 3, 4):
        won, gold, seconds = solve_deals(options.deals, players, options.seed)
        medals = f"{gold / options.deals:.1%}" if players == 1 else ""
        times = f"{1000 * statistics.median(seconds):.0f} ms | {1000 * max(seconds):.0f} ms"
        print(f"| {players} | {won / options.deals:.2%} | {medals} | {times} |", flush=True)


if __name__ == "__main__":
    main()
