"""What a bot is, the simplest one, and a game played by bots."""

import random
from collections.abc import Callable, Sequence
from typing import SupportsIndex, TypeAlias

import regicide as rg
from regicide import _search
from regicide._checks import check_callable, check_range, check_type

Bot: TypeAlias = Callable[[rg.View, random.Random], rg.Action]
"""A function that chooses an action, given the acting seat's view and a random generator."""


def check_view(view: rg.View) -> rg.View:
    return check_type("view", view, rg.View, "see observe")


def check_turn(view: rg.View) -> rg.View:
    """Refuse a view whose seat has no move to make."""
    if check_view(view).is_over or view.seat != view.turn:
        why = "the game is over" if view.is_over else f"it is P{view.turn + 1}'s turn"
        raise rg.InvalidSetup(f"this view has no move to make: {why}")
    return view


@_search.built_in(_search.Level.RANDOM)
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
    state: rg.State,
    bot: Bot | Sequence[Bot],
    rng: random.Random,
    *,
    max_moves: SupportsIndex = 2000,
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
    bots = seat_bots(bot, check_type("state", state, rg.State).players)
    return _search.play_out(state, bots, rng, check_range("max_moves", max_moves, 0))


def seat_bots(bot: Bot | Sequence[Bot], players: int) -> tuple[Bot, ...]:
    """One bot for each seat."""
    bots = bot if isinstance(bot, Sequence) and not isinstance(bot, str) else [bot] * players
    for each in bots:
        check_callable("bot", each, "a function of a view and a generator, or a list of them")
    if len(bots) != players:
        raise rg.InvalidSetup(f"give one bot, or one for each seat: {players}, not {len(bots)}")
    return tuple(bots)


def warm_up(*, compile: bool = True) -> bool:
    """Compile or load the kernel now, and return whether it is compiled.

    From then on, the library's bots and `play_out` use the compiled code too, and make the same
    moves. No bot and no analysis will wait for that code later. Without Numba, it does nothing and
    returns `False`. Added in 1.2.

    Args:
        compile: With `False`, it never compiles. It loads the code if that was compiled before,
            which takes about a second, and otherwise returns `False` at once.
    """
    return _search.warm_up(check_type("compile", compile, bool))
