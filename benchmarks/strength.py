"""The bots' win rates, as the table and the plot of the docs.

Neither training nor tuning has used these seeds. The master takes about half an hour of CPU time.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

import regicide as rg
from regicide.bots import Report, casual_bot, expert_bot, master_bot, random_bot, simulate

SEED = "strength"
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
    parser.add_argument("--games", type=int, default=2000, help="for each cell of the table")
    games = parser.parse_args().games
    rows = [*((players, rg.RULEBOOK) for players in (1, 2, 3, 4)), (1, rg.SIMPLIFIED)]
    experts, randoms = [], []
    with ProcessPoolExecutor() as pool:
        for players, rules in rows:
            master, expert, casual, chance = (
                simulate(bot, games=games, players=players, rules=rules, seed=SEED, executor=pool)
                for bot in (master_bot, expert_bot, casual_bot, random_bot)
            )
            name = f"{players}, `SIMPLIFIED`" if rules == rg.SIMPLIFIED else players
            means = f"{expert.mean_defeated:.1f} and {chance.mean_defeated:.1f}"
            print(
                f"| {name} | {cell(master)} | {cell(expert)} | {cell(casual)} | {means} |",
                flush=True,
            )
            experts.append(expert)
            randoms.append(chance)
    plot(experts[:4], randoms[:4])


if __name__ == "__main__":
    main()
