"""Why one move is better than another."""

from collections.abc import Sequence
from typing import final

import attrs

import regicide as rg
from regicide._checks import check_range, check_type
from regicide._text import Voice
from regicide.analysis._chances import MOVES
from regicide.analysis._playouts import (
    MAX_GAMES,
    Choice,
    check_legal,
    choice_among,
    seed_of,
    top_actions,
)
from regicide.analysis._race import gap
from regicide.analysis._reasons import MOST_POINTS, Cause, Point, find_points, measure
from regicide.analysis._sentences import sentences
from regicide.bots import Bot, expert_bot
from regicide.bots._basic import seat_bots


@final
@attrs.frozen
class Explanation:
    """Two moves, and why one of them is better. `describe` puts it into words. Added in 1.2."""

    action: rg.Action
    """The move that was asked about."""
    chance: float
    """The chance of winning with `action`, from 0 to 1."""
    versus: rg.Action | None
    """The move that it is compared with, or `None` if there is no other."""
    versus_chance: float | None
    """The chance of winning with `versus`, or `None` if there is no other move."""
    points: tuple[Point, ...]
    """Why the better of the two is better: at most three reasons, the most telling first.

    There are none if the moves are about as good as each other, or if no reason was found.
    """
    # With the view, the sentences can name the enemy and tell what is certain.
    _view: rg.View | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def _describe(self, voice: Voice) -> str:
        return voice.paragraph(dict.fromkeys(sentences(self, self._view, voice)))


def explain(
    view: rg.View,
    action: rg.Action,
    *,
    versus: rg.Action | None = None,
    games: int = 200,
    seed: int | str = 0,
    bot: Bot | Sequence[Bot] = expert_bot,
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
        versus: The move to compare it with. By default, the best other move that `analyze` finds.
        games: How many guesses to play out after each move: 1 to 1,000,000.
        seed: Chooses the guesses. It has nothing to do with the seed of the game.
        bot: The bot that plays on, or one for each seat.

    Raises:
        IllegalAction: `action` or `versus` is not legal in this view.
        InvalidSetup: `games` is out of range.
    """
    check_type("view", view, rg.View, "see observe")
    games, seed = check_range("games", games, 1, MAX_GAMES), seed_of(seed)
    bots, action = seat_bots(bot, view.players), check_legal(view, action)
    if versus is None:
        others = [other for other in top_actions(view, MOVES) if other != action]
    else:
        others = [check_legal(view, versus)]
    choice = choice_among(view, [action, *others], bots, seed, games)
    if not others:
        return Explanation(action, choice.chance(action, games), None, None, (), view=view)
    (best, _), *_ = choice.ranked(others, games)
    return compare(choice, action, best, games)


def compare(choice: Choice, action: rg.Action, versus: rg.Action, games: int) -> Explanation:
    chance, versus_chance = choice.chance(action, games), choice.chance(versus, games)
    if chance >= versus_chance:
        points = _points(choice, action, versus, games)
    else:
        found = _points(choice, versus, action, games)
        points = [Point(point.cause, point.versus_value, point.value) for point in found]
    return Explanation(action, chance, versus, versus_chance, tuple(points), view=choice.view)


def _points(choice: Choice, better: rg.Action, worse: rg.Action, games: int) -> list[Point]:
    if choice.forces(better):  # no game was played after it, since a bot might miss the win
        lost = 1 - choice.chance(worse, games)
        if lost and choice.forces(worse) is False:
            return [Point(Cause.FORCED_WIN, 1.0, 0.0)]
        is_clear = gap(choice, better, worse, games).is_clear
        return [Point(Cause.EARLY_LOSS, 0.0, lost)] if is_clear else []
    view, found = choice.view, []
    if gap(choice, better, worse, games).is_clear:
        found = find_points(view, choice.playouts(better, games), choice.playouts(worse, games))
    # A certain loss needs no proof from the games, and nothing is more telling.
    if choice.chance(better, games) and rg.preview(view, worse).doomed:
        risk = measure(Cause.EARLY_LOSS, view, choice.playouts(better, games)).mean
        others = [point for point in found if point.cause is not Cause.EARLY_LOSS]
        return [Point(Cause.EARLY_LOSS, risk, 1.0), *others][:MOST_POINTS]
    return found
