"""How often the bots win solo games with the spells and the shop of examples/variants/spells.py.

In CPU time, `spells` takes about two minutes, `shop` one, and `master` half an hour.
"""

import argparse
import importlib
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import regicide as rg
from benchmarks.strength import cell
from regicide.bots import Bot, Report, expert_bot, master_bot, simulate, warm_up

sys.path.append(str(Path(__file__).parent.parent / "examples" / "variants"))
SPELLS = importlib.import_module("spells")
RULES, SHOP_RULES = SPELLS.RULES, SPELLS.SHOP_RULES
LEAST_WITH_SPELLS = 0.75


def buys_nothing(bot: Bot, view: rg.View, rng: random.Random) -> rg.Action:
    leave = rg.Use("leave_shop")
    return leave if leave in rg.legal_actions(view) else bot(view, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="spells, shop or master; all by default")
    parser.add_argument("--games", type=int, default=200, help="the master plays a tenth of them")
    args = parser.parse_args()
    parts = args.parts or ["spells", "shop", "master"]
    if unknown := set(parts) - {"spells", "shop", "master"}:
        parser.error(f"there is no part called {min(unknown)}")

    def play(name: str, bot: Bot, rules: rg.Rules, games: int) -> Report:
        report = simulate(bot, games=games, players=1, rules=rules, seed="strength", executor=pool)
        print(f"{name}: {report.wins} of {games}, {cell(report)}", flush=True)
        return report

    with ProcessPoolExecutor(initializer=warm_up) as pool:
        if "spells" in parts:
            report = play("The expert with spells", expert_bot, RULES, args.games)
            if report.win_rate < LEAST_WITH_SPELLS:
                sys.exit(f"It must win at least {LEAST_WITH_SPELLS:.0%}.")
        for part, bot, games in [
            ("shop", expert_bot, args.games),
            ("master", master_bot, max(args.games // 10, 1)),
        ]:
            if part in parts:
                buyer = play(f"{bot.__name__} with the shop", bot, SHOP_RULES, games)
                miser = play("If it buys nothing", partial(buys_nothing, bot), SHOP_RULES, games)
                if buyer.wins <= miser.wins:
                    sys.exit("Buying must win more games.")


if __name__ == "__main__":
    main()
