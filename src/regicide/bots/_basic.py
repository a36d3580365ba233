"""What a bot is, the simplest one, and a game played by bots."""

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

import regicide as rg

Bot: TypeAlias = Callable[[rg.View, random.Random], rg.Action]
"""Any function from the acting seat's view, and a generator for its own chance, to an action."""


def check_view(view: rg.View) -> rg.View:
    if not isinstance(view, rg.View):
        raise TypeError(f"view must be a View (see observe), not {type(view).__name__}")
    return view


def actions_for(view: rg.View) -> tuple[rg.Action, ...]:
    if actions := rg.legal_actions(check_view(view)):
        return actions
    why = "the game is over" if view.is_over else f"it is P{view.turn + 1}'s turn"
    raise rg.InvalidSetup(f"this view has no move to make: {why}")


def random_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Any legal action, all equally likely: the baseline, which dies by about the third enemy.

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    actions = actions_for(view)
    # Of a generator's methods, only `random` gives the same numbers in every Python version.
    return actions[min(int(rng.random() * len(actions)), len(actions) - 1)]


def play_out(
    state: rg.State, bot: Bot | Sequence[Bot], rng: random.Random, *, max_moves: int = 2000
) -> rg.Game:
    """Let bots play on from a state, each seeing only its own view.

    Args:
        state: Where to start.
        bot: One for all seats, or one a seat.
        rng: Passed to the bots. The cards come from the state's seed.
        max_moves: Where to stop a game that has not ended, as can happen under `free_yield`.

    Raises:
        IllegalAction: A bot chose one.
    """
    game = rg.Game(state)
    bots = seat_bots(bot, state.players)
    for _ in range(check_count("max_moves", max_moves, least=0)):
        if game.state.is_over:
            break
        game = game.play(decide(game.state, bots, rng))
    return game


def decide(state: rg.State, bots: Sequence[Bot], rng: random.Random) -> rg.Action:
    return bots[state.turn](rg.observe(state, state.turn), rng)


def seat_bots(bot: Bot | Sequence[Bot], players: int) -> tuple[Bot, ...]:
    bots = tuple(bot) if isinstance(bot, Sequence) else (bot,) * players
    if not all(map(callable, bots)):
        raise TypeError("bot must be a function of a view and a generator, or a list of them")
    if len(bots) != players:
        raise rg.InvalidSetup(f"give one bot, or one a seat: {players}, not {len(bots)}")
    return bots


def check_count(name: str, count: int, least: int) -> int:
    if not isinstance(count, int) or isinstance(count, bool):
        raise TypeError(f"{name} must be an int, not {type(count).__name__}")
    if count < least:
        raise rg.InvalidSetup(f"{name} must be at least {least}, not {count}")
    return count
