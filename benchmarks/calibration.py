"""Whether `win_chance` is calibrated: positions that it gives p% should be won p% of the time.

Each position comes from a deal of its own. `win_chance` sees one view of it, chosen at random from
the seats and the spectator. Then the expert plays on with the real cards.
"""

import argparse
import math
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import regicide as rg
from regicide.analysis import win_chance
from regicide.bots import Report, casual_bot, expert_bot, play_out

PLOT = Path(__file__).parent.parent / "docs" / "images" / "calibration.png"


class Forecast(NamedTuple):
    chance: float
    won: bool


class Band(NamedTuple):
    """Forecasts of about the same chance."""

    given: float
    """Their mean."""
    outcome: Report


def forecast(number: int, seed: str, games: int = 200) -> Forecast | None:
    """Let the casual bot make some moves, which leads to chances of every size, and forecast.

    The number of moves is chosen first, and the result is `None` if the game ends before then.
    Choosing among the moves of a finished game would favour short games, and so bad hidden cards.
    """
    rng = random.Random(f"{seed}/{number}")
    rules = rg.SIMPLIFIED if number % 3 == 0 else rg.RULEBOOK
    start = rg.new_game(number % 4 + 1, seed=f"{seed}/{number}", rules=rules)
    state = play_out(start, casual_bot, rng, max_moves=rng.randrange(70)).state
    if state.is_over:
        return None
    view = rg.observe(state, rng.choice([*range(state.players), None]))
    chance = win_chance(view, games=games, seed=number).win_rate
    return Forecast(chance, play_out(state, expert_bot, rng).state.won)


def bands(found: Sequence[Forecast], count: int) -> Iterator[Band]:
    """The forecasts in `count` bands of equal width, without the empty ones."""
    for band in range(count):
        inside = [one for one in found if min(int(one.chance * count), count - 1) == band]
        if inside:
            wins = sum(one.won for one in inside)
            outcome = Report((len(inside) - wins, *[0] * 11, wins), 0)
            yield Band(math.fsum(one.chance for one in inside) / len(inside), outcome)


def plot(found: Sequence[Band]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.6, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 100], [0, 100], color="#9aa5a1", linestyle="--", label="A perfect forecast")
    won = [100 * band.outcome.win_rate for band in found]
    errors = [
        [
            abs(100 * band.outcome.interval[end] - rate)
            for band, rate in zip(found, won, strict=True)
        ]
        for end in (0, 1)
    ]
    label = f"{sum(band.outcome.games for band in found):,} positions, with 95% intervals"
    given = [100 * band.given for band in found]
    axes.errorbar(given, won, errors, fmt="o", color="#17703d", capsize=3, label=label)
    axes.set(xlabel="The chance that win_chance gave, %", ylabel="Then won by the expert, %")
    axes.set(xlim=(0, 100), ylim=(0, 100), aspect="equal")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left")
    figure.savefig(PLOT, dpi=110, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--seed", default="calibration")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        made = pool.map(partial(forecast, seed=options.seed), range(options.deals), chunksize=20)
        forecasts = [one for one in made if one is not None]
    found = list(bands(forecasts, 10))
    print("| Positions | Given | Won | 95% interval |")
    for given, outcome in found:
        low, high = outcome.interval
        print(
            f"| {outcome.games} | {given:.1%} | {outcome.win_rate:.1%} | {low:.1%} to {high:.1%} |"
        )
    miss = sum(abs(given - outcome.win_rate) * outcome.games for given, outcome in found)
    print(f"The mean distance between given and won is {100 * miss / len(forecasts):.1f} points.")
    plot(found)


if __name__ == "__main__":
    main()
