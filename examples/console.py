"""A whole game of Regicide at the console: python examples/console.py [PLAYERS] [SEED]"""

import sys

import regicide as rg


def choose(view: rg.View) -> rg.Action:
    """Ask until the player types a legal move."""
    while True:
        text = input("Your move (? lists them): ")
        if text.strip() == "?":
            print(", ".join(map(str, rg.legal_actions(view))))
            continue
        try:
            action = rg.parse_action(text, view)
            rg.preview(view, action)  # raises if it is illegal, with the numbers that say why
        except rg.RegicideError as error:
            print(error)
        else:
            return action


def play(players: str = "1", seed: str | None = None) -> None:
    state = rg.new_game(int(players), seed=seed)
    while not state.is_over:
        view = rg.observe(state, state.turn)  # only what this player may see
        print(f"\n{rg.describe(view)}")
        state, events = rg.apply_with_events(state, choose(view))
        for event in rg.redact(events, view.seat):
            print(" ", rg.describe(event))
    print(f"Enemies defeated: {state.defeated}. Seed: {state.seed}")


if __name__ == "__main__":
    try:
        play(*sys.argv[1:3])
    except ValueError as error:
        sys.exit(f"{error}\n{__doc__}")
    except (EOFError, KeyboardInterrupt):
        print()
