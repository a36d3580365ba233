"""The chance of winning from a view, and after each of its best moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import regicide as rg
from regicide import _search
from regicide._checks import bounded, check_range, check_type, wrong_type
from regicide.analysis._playouts import Job, top_actions
from regicide.bots import Bot, Report, expert_bot, master_bot
from regicide.bots._simulate import report_of

# How many of the expert's top moves are tried, unless the caller says otherwise.
MOVES = 5


def win_chance(
    view: rg.View,
    *,
    games: int = 200,
    seed: int | str = 0,
    bot: Bot | Sequence[Bot] = expert_bot,
    seconds: float | None = None,
) -> Report:
    """What are our chances now? The expert plays on for every seat, from many guessed deals.

    The answer is the report's `win_rate`, and its `interval` says how sure that is. It is the
    expert's chance: a weaker table wins less often, and a stronger one more. A solo player who
    can force a win against the last enemy gets 100%. Equal arguments give an equal report.
    Added in 1.1.

    >>> from regicide.analysis import win_chance
    >>> state = rg.position(hands=["10C KH"], enemy="KS", damage=20, castle="")
    >>> win_chance(rg.observe(state, 0)).win_rate
    1.0

    Args:
        view: Any seat's view, or a spectator's. If its game is over, every game has that result.
        games: How many guesses at the hidden cards to play out: 1 to 1,000,000.
        seed: Chooses the guesses. It has nothing to do with the seed of the game.
        bot: The bot that plays on, or one for each seat. Only the expert and the master are
            given the forced wins, so any other bot gets its own chance. Added in 1.2.
        seconds: Stop after about this long, even if fewer than `games` have been played. At least
            one is played, and `Report.games` says how many. Results then vary. Added in 1.3.

    Raises:
        InvalidSetup: `games` or `seconds` is out of range.
    """
    check_type("view", view, rg.View, "see observe")
    job = Job(view.players, games, seed, bot, seconds)
    if view.is_over:
        return report_of(view.enemy_count, [(view.defeated, True)] * job.games)
    if job.bots[0] in (expert_bot, master_bot) and any(_search.judge_ending(view).values()):
        return report_of(view.enemy_count, [(view.enemy_count, True)] * job.games)
    ends = []
    for playout in job.guesser([view], 1).play(view, None, range(job.games)):
        ends.append((playout.defeated, playout.is_over))
        if job.deadline.has_passed:
            break
    return report_of(view.enemy_count, ends)


def analyze(
    view: rg.View,
    *,
    moves: int = MOVES,
    games: int = 200,
    seed: int | str = 0,
    actions: Iterable[rg.Action] | None = None,
    bot: Bot | Sequence[Bot] = expert_bot,
    seconds: float | None = None,
) -> tuple[tuple[rg.Action, Report], ...]:
    """Which move is best, and by how much? Each of the expert's top moves gets a report.

    Every move is played in the same guesses at the hidden cards, which are those of `win_chance`.
    The move that won most often comes first. Among equals, the one that defeated more enemies
    comes first, and then one that keeps a flip. A solo move that forces a win against the last
    enemy is always tried, wins every game and leads the list. Equal arguments give equal results.
    Added in 1.1.

    >>> from regicide.analysis import analyze
    >>> state = rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle="", flips_left=0)
    >>> [(str(action), report.win_rate) for action, report in analyze(rg.observe(state, 0))]
    [('play 10C', 1.0), ('play 3H', 0.0)]

    Args:
        view: The view of the seat to act. Any other view has no move, so the result is empty.
        moves: How many moves to try, from the top of `rate_actions`. There may be fewer.
        games: How many guesses to play out after each move: 1 to 1,000,000.
        seed: Chooses the guesses. It has nothing to do with the seed of the game.
        actions: Try all of these in place of the expert's top moves. Added in 1.2.
        bot: The bot that plays on, or one for each seat. Added in 1.2.
        seconds: Stop after about this long, even if fewer than `games` have been played. At least
            one is played, and `Report.games` says how many. Results then vary. Added in 1.3.

    Raises:
        IllegalAction: One of `actions` is not legal in this view.
        InvalidSetup: `moves`, `games` or `seconds` is out of range.
    """
    check_type("view", view, rg.View, "see observe")
    moves, job = check_range("moves", moves, 1), Job(view.players, games, seed, bot, seconds)
    if isinstance(actions, str) or not isinstance(actions, Iterable | None):
        raise wrong_type("actions", "a list of actions", actions)
    tried = top_actions(view)[:moves] if actions is None else bounded("actions", actions)
    for action in tried:
        rg.check_action(view, action)
    playouts, tried = job.playouts(view, tried), [*dict.fromkeys(tried)]
    return tuple(playouts.ranked(tried, playouts.play_until(job.deadline, tried, job.games)))
