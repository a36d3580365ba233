"""The expert, its hints, and the two bots that are built on it."""

import random

import regicide as rg
from regicide import _search
from regicide.bots._basic import check_turn, check_view


@_search.built_in(_search.Level.EXPERT)
def expert_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Choose the action that `rate_actions` puts first.

    It keeps nothing between calls, and does not use `rng`. It adapts its play to the `Rules`,
    sees what their variants do to each move, and uses what they offer.

    >>> import random
    >>> from regicide.bots import expert_bot
    >>> state = rg.position(hands=["2H 10C KD"], enemy="KS", damage=20, castle="")
    >>> expert_bot(rg.observe(state, 0), random.Random())
    Play('10C')

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    return _search.choose(check_turn(view))


@_search.built_in(_search.Level.CASUAL)
def casual_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Play like the expert, but with mistakes: random noise is added to the score of each move.

    It wins about half its games under `RULEBOOK`. So it can show a difference between two deals or
    two rules, where the expert would nearly always win both. It is not a model of how people
    play. Each call takes one `rng.random()`. Added in 1.1.

    >>> from regicide.bots import casual_bot, simulate
    >>> 0 < simulate(casual_bot, games=8, players=2).wins < 8
    True

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    return _search.choose(check_turn(view), rng.random())


@_search.built_in(_search.Level.MASTER)
def master_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """Choose among the expert's best moves by trying them on guesses at the hidden cards.

    It is the library's strongest bot. It sees only the view, keeps nothing between calls, and
    takes one `rng.random()` for each decision. Of solo moves that win equally often, it prefers
    one that keeps its flips. It plays legally under any `Rules`.

    With Numba installed, a decision takes a few milliseconds, after a wait to load or compile the
    kernel on the first call. Without Numba it makes the same moves, but far more slowly. It is also
    slower under a variant that acts in play. Added in 1.1.

    >>> import random
    >>> from regicide.bots import master_bot
    >>> state = rg.position(hands=["2H 10C KD"], enemy="KS", damage=20, castle="")
    >>> master_bot(rg.observe(state, 0), random.Random(0))
    Play('10C')

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    return _search.master_action(check_turn(view), rng.random())


def rate_actions(view: rg.View) -> tuple[tuple[rg.Action, float], ...]:
    """Give each legal action the expert's rating, from 0 to 1, with the best action first.

    A rating estimates how the game will end if experts play on. A win counts as 1, and a loss as
    up to 0.6, by how far the game got. So it is not a win probability.

    Two kinds of move are not estimated. One that is certain to win at once gets exactly 1. One
    that loses at once gets exactly 0, as do most that must lose before another card is played.

    The result is empty if the view's seat has no move to make.

    >>> from regicide.bots import rate_actions
    >>> state = rg.position(hands=["2H 10C KD"], enemy="KS", damage=20, castle="")
    >>> rate_actions(rg.observe(state, 0))[0]
    (Play('10C'), 1.0)
    """
    return _search.rate(check_view(view))
