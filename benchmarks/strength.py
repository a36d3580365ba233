"""The bots' win rates, as the tables and the plot of docs/bots.md.

Neither training nor tuning has used these seeds. In CPU time, `master` takes about 40 minutes,
`traits` about six, and each other part about a minute.
"""

import argparse
import sys
import tomllib
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

import regicide as rg
from regicide.bots import Bot, Report, casual_bot, expert_bot, master_bot, random_bot, simulate
from regicide.variants import Castle, Stronger, Trait

PLOT = Path(__file__).parent.parent / "docs" / "images" / "enemies-defeated.png"
TRAITS = Path(__file__).parent.parent / "examples" / "variants" / "traits.toml"
PARTS = ("bots", "rules", "armor", "master", "traits")
PLAYERS = (1, 2, 3, 4)
PRESETS = [*((players, rg.RULEBOOK) for players in PLAYERS), (1, rg.SIMPLIFIED)]
# For each house rule, the least that the expert must win, in %, for some of the player counts.
Table = dict[str, tuple[rg.Rules, dict[int, int]]]
HOUSE_RULES: Table = {
    "`RULEBOOK`": (rg.RULEBOOK, {2: 92, 4: 93}),
    "Hands one smaller": (rg.Rules(hand_limits=(7, 6, 5, 4)), {2: 61, 4: 10}),
    "Health +10": (rg.Rules(enemy_health=(30, 40, 50)), {2: 81, 4: 93}),
    "Attack +5": (rg.Rules(enemy_attack=(15, 20, 25)), {2: 58, 4: 19}),
    "No combos or Ace pairs": (rg.Rules(combo_limit=0, companion_limit=0), {2: 36, 4: 28}),
    "No yields, Jesters or flips": (rg.Rules(no_yield=True, jesters=(0,) * 4, solo_flips=0), {}),
    "Only Kings, with health +20": (
        rg.Rules(variants=[Castle("KC KD KH KS"), Stronger(health=20)]),
        {},
    ),
}
ARMOR: Table = {"`Trait(armor=3)`": (rg.Rules(variants=[Trait(armor=3)]), {1: 30, 3: 85})}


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


def play(bot: Bot, players: int, rules: rg.Rules, games: int, pool: Executor) -> Report:
    return simulate(bot, games=games, players=players, rules=rules, seed="strength", executor=pool)


def presets(bot: Bot, games: int, pool: Executor) -> list[Report]:
    """Print one row of the first table: 1 to 4 players, and then solo under `SIMPLIFIED`."""
    reports = [play(bot, players, rules, games, pool) for players, rules in PRESETS]
    print(f"| `{bot.__name__}` |", *(f"{cell(report)} |" for report in reports), flush=True)
    return reports


def house_rules(table: Table, games: int, pool: Executor) -> list[str]:
    """Print the expert's rows, and return the cells that are below their floors."""
    low = []
    for name, (rules, floors) in table.items():
        wins = {n: 100 * play(expert_bot, n, rules, games, pool).win_rate for n in PLAYERS}
        print(f"| {name} |", *(f"{rate:.1f} |" for rate in wins.values()), flush=True)
        low += [
            f"{name} with {n}: under {floor}%" for n, floor in floors.items() if wins[n] < floor
        ]
    return low


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--games", type=int, default=2000, help="for most cells")
    args = parser.parse_args()
    parts, games, low = args.parts or PARTS, args.games, []
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    with ProcessPoolExecutor() as pool:
        if "bots" in parts:
            expert, _, chance = (
                presets(b, games, pool) for b in (expert_bot, casual_bot, random_bot)
            )
            plot(expert[:4], chance[:4])
        if "rules" in parts:
            low += house_rules(HOUSE_RULES, games, pool)
        if "armor" in parts:
            low += house_rules(ARMOR, max(games // 10, 1), pool)
        if "master" in parts:
            presets(master_bot, games, pool)
        if "traits" in parts:
            rules = rg.from_dict(tomllib.loads(TRAITS.read_text("utf-8")), rg.Rules)
            for bot in (expert_bot, master_bot):
                report = play(bot, 2, rules, max(games // 100, 1), pool)
                print(f"Two of {bot.__name__} under traits.toml: {report.wins}, {cell(report)}")
    sys.exit("\n".join(low) or None)


if __name__ == "__main__":
    main()
