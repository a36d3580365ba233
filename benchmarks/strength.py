"""The expert's win rates, as the table and the plot of the docs.

Training deals from seeds that begin with "training/", so it has seen none of these games.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

import regicide as rg
from regicide.bots import Report, expert_bot, random_bot, simulate

PLOT = Path(__file__).parent.parent / "docs" / "images" / "enemies-defeated.png"


def plot(experts: list[Report], randoms: list[Report]) -> None:
    figure = Figure(figsize=(8, 4.6), layout="constrained")
    grid = figure.subplots(2, 2, sharex=True, sharey=True).flat
    for players, (axes, expert, chance) in enumerate(zip(grid, experts, randoms, strict=True), 1):
        for name, report, shift, colour in [
            ("random_bot", chance, -0.2, "#9aa5a1"),
            ("expert_bot", expert, 0.2, "#17703d"),
        ]:
            shares = [100 * count / report.games for count in report.defeated]
            axes.bar([n + shift for n in range(13)], shares, 0.4, label=name, color=colour)
        axes.set(title=f"{players} player{'s' * (players > 1)}", xticks=range(13), ylim=(0, 100))
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False, loc="upper center")
    figure.supxlabel("Enemies defeated (12 is a win)")
    figure.supylabel("% of games")
    figure.savefig(PLOT, dpi=110, metadata={"Software": None})


def cell(report: Report) -> str:
    low, high = report.interval
    return f"{report.win_rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    with ProcessPoolExecutor() as pool:
        experts, randoms, simplified = (
            [
                simulate(bot, games=count, players=n, rules=rules, executor=pool)
                for n in (1, 2, 3, 4)
            ]
            for bot, count, rules in [
                (expert_bot, games, rg.RULEBOOK),
                (random_bot, games, rg.RULEBOOK),
                (expert_bot, max(games // 10, 1), rg.SIMPLIFIED),
            ]
        )
    for players, (expert, chance, other) in enumerate(
        zip(experts, randoms, simplified, strict=True), 1
    ):
        means = f"{expert.mean_defeated:.1f} | {chance.mean_defeated:.1f}"
        print(f"| {players} | {cell(expert)} | {means} | {cell(other)} |")
    plot(experts, randoms)


if __name__ == "__main__":
    main()
