"""The cost of a whole game through `play_out` with the expert, before and after `warm_up`."""

import random
import statistics
import sys

import regicide as rg
from benchmarks.harness import random_play, rates, ratio
from regicide.bots import expert_bot, play_out, warm_up

ROUNDS = 11


def expert_games(rng: random.Random) -> list[rg.Game]:
    """Two games for each player count, deal included."""
    starts = [rg.new_game(number % 4 + 1, seed=rng.getrandbits(64)) for number in range(8)]
    return [play_out(start, expert_bot, rng) for start in starts]


def measure(title: str) -> list[rg.State]:
    """Print the cost of a game, and return the last states of the games that were timed."""
    ends: list[rg.State] = []

    def workload(rng: random.Random) -> int:
        games = expert_games(rng)
        ends.extend(game.state for game in games)
        return len(games)

    found = rates({"engine": random_play, "games": workload}, ROUNDS)
    millis = 1000 / statistics.harmonic_mean(found["games"])
    print(f"  {title}: {ratio(found['engine'], found['games'])}, mean {millis:.1f} ms")
    return ends


def main() -> None:
    print("A game of play_out with the expert, in steps of random play:")
    before = measure("before warm_up")
    if not warm_up():
        sys.exit("This needs Numba: pip install numba")
    if measure("after warm_up") != before:
        sys.exit("The games differ.")


if __name__ == "__main__":
    main()
