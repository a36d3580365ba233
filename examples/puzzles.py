"""Find a "win in N" ending that has one solution, draw it, and check the player's answer."""

import argparse
import random
from pathlib import Path

import regicide as rg
from regicide import svg
from regicide.analysis import forced_wins


def find_puzzle(plays: int, rng: random.Random) -> tuple[rg.State, rg.Action]:
    """An ending in which only one first move is sure to win, and needs all of the plays."""
    while True:
        cards = rng.sample(rg.DECK[:40], 9)
        state = rg.position(
            hands=[cards[:7]], tavern=rg.CardSet(cards[7:]), castle="", flips_left=0,
            enemy=rng.choice(["KC", "KD", "KH", "KS"]), damage=rng.randrange(30),
        )  # fmt: skip
        wins = forced_wins(state, plays=plays)
        if len(wins) == 1 and wins[0][1] == plays:
            return state, wins[0][0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, choices=[2, 3, 4], default=3)
    parser.add_argument("--seed", help="the same seed gives the same puzzle")
    parser.add_argument("--picture", type=Path, default=Path("puzzle.svg"))
    options = parser.parse_args()
    state, solution = find_puzzle(options.plays, random.Random(options.seed))
    view = rg.observe(state, 0)
    options.picture.write_text(svg.table(view), encoding="utf-8")
    print(rg.describe(view), f"The picture is in {options.picture}.", sep="\n")
    print(f"The Tavern holds {view.pools[0].cards}, in an order that nobody knows.")
    while True:
        try:
            answer = rg.parse_action(input(f"Win in {options.plays} plays. First move: "), view)
            rg.apply(state, answer)  # an illegal move raises an error that says why
        except rg.RegicideError as error:
            print(error)
        except (EOFError, KeyboardInterrupt):
            return print(f"\nThe solution: {rg.describe(solution)}.")
        else:
            if answer == solution:
                return print("Right! That wins whatever you draw.")
            print("That is not sure to win in time. Try again, or press Ctrl-C to give up.")


if __name__ == "__main__":
    main()
