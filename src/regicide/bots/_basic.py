"""What a bot is, the simplest one, and a game played by bots."""

import random
from collections.abc import Callable, Sequence
from itertools import islice
from numbers import Integral
from typing import TypeAlias

import regicide as rg

Bot: TypeAlias = Callable[[rg.View, random.Random], rg.Action]
"""A function that chooses an action, given the acting seat's view and a random generator."""


def check_view(view: rg.View) -> rg.View:
    if not isinstance(view, rg.View):
        raise TypeError(f"view must be a View (see observe), not {type(view).__name__}")
    return view


def check_turn(view: rg.View) -> rg.View:
    """Refuse a view whose seat has no move to make."""
    if check_view(view).is_over or view.seat != view.turn:
        why = "the game is over" if view.is_over else f"it is P{view.turn + 1}'s turn"
        raise rg.InvalidSetup(f"this view has no move to make: {why}")
    return view


def random_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Choose any legal action, all with the same chance.

    It is the baseline for other bots, and usually loses by the third enemy.

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    actions = rg.legal_actions(check_turn(view))
    # `random` is the only method of a generator that gives the same numbers in every Python.
    return actions[min(int(rng.random() * len(actions)), len(actions) - 1)]


def play_out(
    state: rg.State, bot: Bot | Sequence[Bot], rng: random.Random, *, max_moves: int = 2000
) -> rg.Game:
    """Let bots play on from a state, each seeing only its own view.

    >>> import random
    >>> from regicide.bots import play_out, random_bot
    >>> play_out(rg.new_game(seed=1), random_bot, random.Random(0)).state.is_over
    True

    Args:
        state: Where to start.
        bot: One bot for all the seats, or a list with one for each seat.
        rng: The generator that the bots are given. The cards come from the state's seed.
        max_moves: Stop after this many moves. Under `free_yield` a game can go on for ever.

    Raises:
        IllegalAction: A bot chose an illegal action.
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
    # A sequence may be huge, so no more of it is read than could be right.
    bots = tuple(islice(bot, players + 1)) if isinstance(bot, Sequence) else (bot,) * players
    if not all(map(callable, bots)):
        raise TypeError("bot must be a function of a view and a generator, or a list of them")
    if isinstance(bot, Sequence) and len(bots) != players:
        raise rg.InvalidSetup(f"give one bot, or one for each seat: {players}, not {len(bot)}")
    return bots


def check_count(name: str, count: int, least: int) -> int:
    """Return the count as a plain int. NumPy's integers are taken, and a bool is not."""
    if not isinstance(count, Integral) or isinstance(count, bool):
        raise TypeError(f"{name} must be an int, not {type(count).__name__}")
    if count < least:
        shown = count if count > -(10**20) else "a huge negative number"
        raise rg.InvalidSetup(f"{name} must be at least {least}, not {shown}")
    return int(count)
