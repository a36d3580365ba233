"""A search bot to copy: guess the hidden cards, try each move on the guess, and play on.

Measure it from this folder: regicide simulate --bot monte_carlo_bot:monte_carlo_bot --games 20
"""

import random

import regicide as rg
from regicide.bots import random_bot, simulate

GUESSES = 12
PAYMENTS = 8
DEPTH = 40


def monte_carlo_bot(view: rg.View, rng: random.Random) -> rg.Action:
    actions = list(rg.legal_actions(view))
    if view.phase is rg.Phase.DISCARD:  # to save time, try only the payments with fewest cards
        actions = sorted(actions, key=lambda action: len(action.cards))[:PAYMENTS]
    if len(actions) == 1:
        return actions[0]
    # Every move is tried on the same guesses, so that luck does not decide between them.
    guesses = [rg.determinize(view, rng) for _ in range(GUESSES)]
    return max(actions, key=lambda a: sum(roll_out(rg.apply(guess, a), rng) for guess in guesses))


def roll_out(state: rg.State, rng: random.Random) -> float:
    """Play on at random. Count the enemies defeated, and a share for the one that is hurt."""
    for _ in range(DEPTH):
        if state.is_over:
            break
        state = rg.apply(state, rng.choice(rg.legal_actions(state)))
    return state.defeated + (state.enemy.damage / state.enemy.max_health if state.enemy else 1)


if __name__ == "__main__":
    for bot in (random_bot, monte_carlo_bot):
        report = simulate(bot, games=20, players=2)
        print(f"{bot.__name__}: {report.mean_defeated:.1f} enemies a game")
