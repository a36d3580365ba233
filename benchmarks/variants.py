"""What variants cost, and with the argument "wins", how often the expert wins the example files."""

import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import regicide as rg
from benchmarks.harness import random_play, rates, ratio
from regicide.bots import expert_bot, simulate
from regicide.variants import Trait

FILES = sorted((Path(__file__).parent.parent / "examples" / "variants").glob("*.toml"))
TRAITS = [
    Trait(armor=1),
    Trait(regenerate=1, rage=1),
    Trait(mill=1, discard=1),
    Trait(immune=rg.Suit.CLUBS),
    Trait(no_combos=True),
    Trait(armor=1, regenerate=1, rage=1, mill=1, discard=1, immune=rg.Suit.CLUBS, no_combos=True),
]


def costs() -> None:
    plays = {repr(t): partial(random_play, rules=rg.Rules(variants=[t])) for t in TRAITS}
    found = rates({"plain": random_play, **plays}, rounds=41)
    print("A step of random play, in steps with no variant:")
    for name in plays:
        print(f"  {name}: {ratio(found['plain'], found[name])}")


def wins(games: int = 500) -> None:
    print(f"The expert's wins in %, of {games:,} games, with 1 to 4 players:")
    with ProcessPoolExecutor() as pool:
        for file in FILES:
            rules = rg.from_dict(tomllib.loads(file.read_text("utf-8")), rg.Rules)
            play = partial(simulate, expert_bot, games=games, rules=rules, executor=pool)
            shares = [play(players=players).wins / games for players in (1, 2, 3, 4)]
            print(f"  {file.name}:", *[f"{100 * share:.0f}" for share in shares])


if __name__ == "__main__":
    wins() if sys.argv[1:] == ["wins"] else costs()
