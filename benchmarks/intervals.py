"""How often `Report.difference_interval` contains the true difference of two win rates.

Runs on different seeds are independent, so their wins are binomial. The share is therefore worked
out exactly, over all the results that two runs can have, and nothing is sampled.
"""

import math
import statistics
from itertools import combinations_with_replacement

from regicide.bots import Report

RATES = (0, 0.005, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 0.995, 1)


def report_of(wins: int, games: int) -> Report:
    return Report((games - wins, *[0] * 11, wins), 0)


def results(rate: float, games: int) -> list[tuple[Report, float]]:
    """Each report that a run might give, with its chance. Those that are all but impossible go."""
    if rate in (0, 1):
        return [(report_of(int(rate * games), games), 1.0)]
    logs = [
        math.log(math.comb(games, n)) + n * math.log(rate) + (games - n) * math.log(1 - rate)
        for n in range(games + 1)
    ]
    return [(report_of(n, games), math.exp(log)) for n, log in enumerate(logs) if log > -14]


def coverage(first: float, second: float, games: int) -> float:
    total, others = 0.0, results(second, games)
    for report, chance in results(first, games):
        for other, other_chance in others:
            low, high = report.difference_interval(other)
            total += chance * other_chance * (low <= first - second <= high)
    return total


def main() -> None:
    pairs = list(combinations_with_replacement(RATES, 2))
    for games in (50, 200, 2000):
        found = {pair: coverage(*pair, games) for pair in pairs}
        worst = min(found, key=found.__getitem__)
        print(
            f"{games} games each: mean {statistics.fmean(found.values()):.1%} over {len(pairs)}"
            f" pairs of win rates, lowest {found[worst]:.1%} at {worst}"
        )


if __name__ == "__main__":
    main()
