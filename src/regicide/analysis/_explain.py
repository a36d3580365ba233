"""Why one move is better than another."""

from collections import Counter
from collections.abc import Sequence

import regicide as rg
from regicide._checks import check_range, check_type
from regicide.analysis._chances import MOVES
from regicide.analysis._explanation import Explanation
from regicide.analysis._playouts import (
    MAX_GAMES,
    Deadline,
    Playouts,
    check_legal,
    playouts_for,
    seed_of,
    top_actions,
)
from regicide.analysis._reasons import MOST_POINTS, Cause, Point, find_points, measure
from regicide.bots import Bot, expert_bot
from regicide.bots._basic import seat_bots


def explain(
    view: rg.View,
    action: rg.Action,
    *,
    versus: rg.Action | None = None,
    games: int = 200,
    seed: int | str = 0,
    bot: Bot | Sequence[Bot] = expert_bot,
    seconds: float | None = None,
) -> Explanation:
    """Why is this move better or worse than another? Both are played on, as in `analyze`.

    Each reason is certain, or is measured in the same games as the chances. It uses only the
    view. Equal arguments give an equal explanation. Added in 1.2.

    >>> from regicide.analysis import explain
    >>> state = rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle="", flips_left=0)
    >>> found = explain(rg.observe(state, 0), rg.Play("3H"))
    >>> found.chance, found.versus, found.versus_chance
    (0.0, Play('10C'), 1.0)
    >>> rg.describe(found)
    'Play the 10 of Clubs instead. That wins at once. Your move loses for certain.'

    Args:
        view: The view of the seat to act.
        action: The move to judge.
        versus: The move to compare it with. By default, that is the best of the expert's top
            moves if it is clearly better, and otherwise one that a person might make in its place.
        games: How many guesses to play out after each move: 1 to 1,000,000.
        seed: Chooses the guesses. It has nothing to do with the seed of the game.
        bot: The bot that plays on, or one for each seat.
        seconds: Stop after about this long, even if fewer than `games` have been played. At least
            one is played, and `Explanation.games` says how many. Results then vary. Added in 1.3.

    Raises:
        IllegalAction: `action` or `versus` is not legal in this view.
        InvalidSetup: `games` or `seconds` is out of range.
    """
    check_type("view", view, rg.View, "see observe")
    games, seed = check_range("games", games, 1, MAX_GAMES), seed_of(seed)
    bots, action = seat_bots(bot, view.players), check_legal(view, action)
    deadline = Deadline(seconds)
    rivals = _rivals(view, action) if versus is None else [check_legal(view, versus)]
    playouts = playouts_for(view, [action, *rivals], bots, seed, games, seconds)
    if len(rivals) > 1:
        played = playouts.play_until(deadline.after_share(1 / 3), [action, *rivals], games)
        rivals = [_choose_rival(playouts, action, rivals, played)]
    games = playouts.play_until(deadline, [action, *rivals], games)
    if not rivals:
        chance = playouts.chance(action, games)
        return Explanation(action, chance, None, None, (), False, games, view=view)
    return compare(playouts, action, rivals[0], games)


def _rivals(view: rg.View, action: rg.Action) -> list[rg.Action]:
    """The expert's top moves, without those that only repeat the action or a better move."""
    moves = [action]
    for other in top_actions(view):
        if len(moves) < MOVES and not any(_repeats(other, move) for move in moves):
            moves.append(other)
    return moves[1:]


def _repeats(action: rg.Action, other: rg.Action) -> bool:
    """Whether it is the other move, perhaps with the other Jester or with a card to spare."""
    if isinstance(action, rg.PlayJester) and isinstance(other, rg.PlayJester):
        return action.next_seat == other.next_seat
    if isinstance(action, rg.Discard) and isinstance(other, rg.Discard):
        faces, other_faces = (Counter((c.rank, c.suit) for c in a.cards) for a in (action, other))
        return faces >= other_faces
    return action == other


def _choose_rival(
    playouts: Playouts, action: rg.Action, rivals: Sequence[rg.Action], games: int
) -> rg.Action:
    """The best rival if it is clearly better, or else the first one that gives a reason."""
    (best, _), *_ = playouts.ranked(rivals, games)
    if _is_better(playouts, best, action, games):
        return best
    return next((r for r in rivals if compare(playouts, action, r, games).points), rivals[0])


def compare(playouts: Playouts, action: rg.Action, versus: rg.Action, games: int) -> Explanation:
    chance, versus_chance = playouts.chance(action, games), playouts.chance(versus, games)
    if _is_better(playouts, versus, action, games):
        found = _points(playouts, versus, action, games, is_close := False)
        points = [Point(point.cause, point.versus_value, point.value) for point in found]
    else:
        is_close = not _is_better(playouts, action, versus, games)
        points = _points(playouts, action, versus, games, is_close)
    return Explanation(
        action, chance, versus, versus_chance, tuple(points), is_close, games, view=playouts.view
    )


def _is_better(playouts: Playouts, action: rg.Action, other: rg.Action, games: int) -> bool:
    is_clear = playouts.gap(action, other, games).is_clear
    return is_clear or playouts.is_surely_better(action, other, games)


def _points(
    playouts: Playouts, better: rg.Action, worse: rg.Action, games: int, is_close: bool
) -> list[Point]:
    if is_close:
        return []
    if playouts.forces(better):  # no game was played after it, since a bot might miss the win
        if playouts.forces(worse) is False:
            return [Point(Cause.FORCED_WIN, 1.0, 0.0)]
        return [Point(Cause.EARLY_LOSS, 0.0, 1 - playouts.chance(worse, games))]
    view = playouts.view
    found = find_points(view, playouts.after(better, games), playouts.after(worse, games))
    # A certain loss needs no proof from the games, and nothing is more telling.
    if rg.preview(view, worse).doomed:
        risk = measure(Cause.EARLY_LOSS, view, playouts.after(better, games)).mean
        others = [point for point in found if point.cause is not Cause.EARLY_LOSS]
        return [Point(Cause.EARLY_LOSS, risk, 1.0), *others][:MOST_POINTS]
    return found
