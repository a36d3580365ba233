"""The master: the expert, with a search. It runs compiled whenever it can."""

import random

import regicide as rg
from regicide._kernel.ai.games import MASTER, Match, play_match
from regicide._kernel.bridge import load_view, to_action
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.rules.position import MAX_PLAYERS
from regicide.bots._basic import check_turn


def master_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Choose among the expert's best moves by trying them on guesses at the hidden cards.

    It is the library's strongest bot. It sees only the view, keeps nothing between calls, and
    takes one `rng.random()` for each decision. Of solo moves that win equally often, it prefers
    one that keeps its flips. It plays legally under any `Rules`.

    With Numba installed, a decision takes a few milliseconds, after a wait to load or compile the
    kernel on the first call. Without Numba it makes the same moves, about 100 times more slowly.
    Added in 1.1.

    >>> import random
    >>> from regicide.bots import master_bot
    >>> state = rg.position(hands=["2H 10C KD"], enemy="KS", damage=20, castle="")
    >>> master_bot(rg.observe(state, 0), random.Random(0))
    Play('10C')

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    position = load_view(check_turn(view))
    roll = rng.random()
    # A match of one move uses the same compiled code as `simulate`, so nothing is compiled twice.
    backend = choose_backend(play_match)
    match = backend.struct(Match(position, bots=[MASTER] * MAX_PLAYERS, max_moves=1))
    backend.call(play_match, match, backend.network(view.players), backend.floats([roll]), False)
    return to_action(match.last_move)
