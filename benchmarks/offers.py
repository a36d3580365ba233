"""How often the bots win solo games with the spells and the shop of examples/variants/spells.py.

In CPU time, `spells` and `shop` take about a minute each, and `master` over 20 minutes.
"""

import argparse
import importlib
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import regicide as rg
from benchmarks.strength import cell
from regicide.bots import Bot, Report, expert_bot, master_bot, simulate, warm_up

sys.path.append(str(Path(__file__).parent.parent / "examples" / "variants"))
SPELLS = importlib.import_module("spells")
RULES, SHOP_RULES = SPELLS.RULES, SPELLS.SHOP_RULES
LEAST_WITH_SPELLS = 0.75


def buys_nothing(view: rg.View, rng: random.Random) -> rg.Action:
    leave = rg.Use("leave_shop")
    return leave if leave in rg.legal_actions(view) else expert_bot(view, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="spells, shop or master; all by default")
    parser.add_argument("--games", type=int, default=200, help="with spells; the others play fewer")
    args = parser.parse_args()
    parts = args.parts or ["spells", "shop", "master"]
    if unknown := set(parts) - {"spells", "shop", "master"}:
        parser.error(f"there is no part called {min(unknown)}")

    def play(name: str, bot: Bot, rules: rg.Rules, games: int) -> Report:
        report = simulate(bot, games=games, players=1, rules=rules, seed="strength", executor=pool)
        print(f"{name}: {report.wins} of {games}, {cell(report)}", flush=True)
        return report

    warm_up()
    with ProcessPoolExecutor() as pool:
        if "spells" in parts:
            report = play("The expert with spells", expert_bot, RULES, args.games)
            if report.win_rate < LEAST_WITH_SPELLS:
                sys.exit(f"It must win at least {LEAST_WITH_SPELLS:.0%}.")
        if {"shop", "master"} & set(parts):
            games = max(args.games // 2, 1)
            least = play("An expert that buys nothing", buys_nothing, SHOP_RULES, games).win_rate
        for part, bot, share in [("shop", expert_bot, 2), ("master", master_bot, 25)]:
            if part in parts:
                name, games = f"{bot.__name__} with the shop", max(args.games // share, 1)
                if play(name, bot, SHOP_RULES, games).win_rate <= least:
                    sys.exit("A bot that buys must win more often.")


if __name__ == "__main__":
    main()
