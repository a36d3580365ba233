"""A whole game of Regicide at the console.

python examples/console.py [PLAYERS] [SEED] [RULES, such as variants.roguelike:RULES]
"""

import pkgutil
import sys

import regicide as rg
from regicide.variants import label_for


def choose(view: rg.View) -> rg.Action:
    """Ask until the player types a legal move."""
    offers = [action for action in rg.legal_actions(view) if isinstance(action, rg.Use)]
    if labels := dict.fromkeys(label_for(view.rules, use.name) for use in offers):
        print(f"On offer: {', '.join(labels)}")
    while True:
        text = input("Your move (? lists them): ")
        if text.strip() == "?":
            for action in rg.legal_actions(view):
                print(rg.describe(action, rules=view.rules))
            continue
        try:
            action = rg.parse_action(text, view)
            rg.check_action(view, action)  # an illegal move raises an error that says why
        except rg.RegicideError as error:
            print(rg.describe(error))
        else:
            return action


def play(players: str = "1", seed: str | None = None, rules: str = "regicide:RULEBOOK") -> None:
    game = rg.Game(rg.new_game(int(players), seed=seed, rules=pkgutil.resolve_name(rules)))
    while not game.state.is_over:
        view = rg.observe(game.state, game.state.turn)  # only what this player may see
        print(f"\n{rg.describe(view)}")
        game = game.play(choose(view))
        print(rg.describe(rg.redact(game.moves[-1].events, view.seat), rules=view.rules))
    print(f"Enemies defeated: {game.state.defeated}. Seed: {game.state.seed}")
    print(f"Share code: {rg.to_code(game)}")


if __name__ == "__main__":
    try:
        play(*sys.argv[1:4])
    except (ValueError, ImportError, AttributeError) as error:
        sys.exit(f"{error}\n{__doc__}")
    except (EOFError, KeyboardInterrupt):
        print()
