"""The chance of winning from a view, and after each of its best moves."""

import regicide as rg
from regicide.analysis._checks import MAX_GAMES, check_count, check_kind, check_seed
from regicide.analysis._playouts import Guesses, backend_to_play, report_of, report_of_finished
from regicide.bots import Report, rate_actions


def win_chance(view: rg.View, *, games: int = 200, seed: int | str = 0) -> Report:
    """What are our chances now? The expert plays on for every seat, from many guessed deals.

    The answer is the report's `win_rate`, and its `interval` says how sure that is. It is the
    expert's chance: a weaker table wins less often, and a stronger one more. Equal arguments give
    an equal report. Added in 1.1.

    >>> from regicide.analysis import win_chance
    >>> state = rg.position(hands=["10C KH"], enemy="KS", damage=20, castle="")
    >>> win_chance(rg.observe(state, 0)).win_rate
    1.0

    Args:
        view: Any seat's view, or a spectator's. If its game is over, every game has that result.
        games: How many guesses at the hidden cards to play out: 1 to 1,000,000.
        seed: Chooses the guesses. It has nothing to do with the seed of the game.

    Raises:
        InvalidSetup: `games` is out of range.
    """
    check_kind("view", view, rg.View, "see observe")
    games, seed = check_count("games", games, MAX_GAMES), check_seed(seed)
    if view.is_over:
        return report_of_finished(view, games)
    guesses = Guesses(view, seed, backend_to_play([view], games))
    return report_of(guesses.play(None, range(games)))


def analyze(
    view: rg.View, *, moves: int = 5, games: int = 200, seed: int | str = 0
) -> tuple[tuple[rg.Action, Report], ...]:
    """Which move is best, and by how much? Each of the expert's top moves gets a report.

    Every move is played in the same guesses at the hidden cards, which are those of `win_chance`.
    The move that won most often comes first. Among equals, the one that defeated more enemies
    comes first, and then one that keeps a flip. Equal arguments give equal results. Added in 1.1.

    >>> from regicide.analysis import analyze
    >>> state = rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle="", flips_left=0)
    >>> [(str(action), report.win_rate) for action, report in analyze(rg.observe(state, 0))]
    [('play 10C', 1.0), ('play 3H', 0.0)]

    Args:
        view: The view of the seat to act. Any other view has no move, so the result is empty.
        moves: How many moves to try, from the top of `rate_actions`. There may be fewer.
        games: How many guesses to play out after each move: 1 to 1,000,000.
        seed: Chooses the guesses. It has nothing to do with the seed of the game.

    Raises:
        InvalidSetup: `moves` or `games` is out of range.
    """
    check_kind("view", view, rg.View, "see observe")
    moves, games = check_count("moves", moves), check_count("games", games, MAX_GAMES)
    seed = check_seed(seed)
    actions = top_actions(view, moves)
    if not actions:
        return ()
    guesses = Guesses(view, seed, backend_to_play([view], len(actions) * games))
    results = [(action, report_of(guesses.play(action, range(games)))) for action in actions]
    return tuple(sorted(results, key=lambda result: _rank(*result)))


def top_actions(view: rg.View, count: int) -> list[rg.Action]:
    """The moves that the expert likes most, best first."""
    return [action for action, _ in rate_actions(view)[:count]]


def _rank(action: rg.Action, report: Report) -> tuple[int, float, bool]:
    return -report.wins, -report.mean_defeated, isinstance(action, rg.FlipJester)
