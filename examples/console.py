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
            rg.check_action(view, action)  # an illegal move raises an error that says why
        except rg.RegicideError as error:
            print(rg.describe(error))
        else:
            return action


def play(players: str = "1", seed: str | None = None) -> None:
    game = rg.Game(rg.new_game(int(players), seed=seed))
    while not game.state.is_over:
        view = rg.observe(game.state, game.state.turn)  # only what this player may see
        print(f"\n{rg.describe(view)}")
        game = game.play(choose(view))
        print(rg.describe(rg.redact(game.moves[-1].events, view.seat)))
    print(f"Enemies defeated: {game.state.defeated}. Seed: {game.state.seed}")
    print(f"Share code: {rg.to_code(game)}")


if __name__ == "__main__":
    try:
        play(*sys.argv[1:3])
    except ValueError as error:
        sys.exit(f"{error}\n{__doc__}")
    except (EOFError, KeyboardInterrupt):
        print()
