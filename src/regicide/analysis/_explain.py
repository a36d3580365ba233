"""Why one move is better than another."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, islice

import regicide as rg
from regicide import _search
from regicide._checks import check_type
from regicide.analysis import _reasons
from regicide.analysis._chances import MOVES
from regicide.analysis._explanation import Explanation
from regicide.analysis._facts import certain_points, preview, stopped_kill
from regicide.analysis._playouts import Job, Playouts, top_actions
from regicide.analysis._reasons import MOST_POINTS, Cause, Point, most_telling, swapped, weight_of
from regicide.bots import Bot, expert_bot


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
    job = Job(view.players, games, seed, bot, seconds)
    for move in [action] if versus is None else [action, versus]:
        rg.check_action(view, move)
    ranked = top_actions(view) if versus is None else []
    rivals = _rivals(view, action, ranked) if versus is None else [versus]
    playouts = job.playouts(view, [action, *rivals])
    if len(rivals) > 1:
        rivals = [_choose_rival(playouts, action, rivals, job, action == ranked[0])]
    games = playouts.play_until(job.deadline, [action, *rivals], job.games)
    if not rivals:
        chance = playouts.chance(action, games)
        return Explanation(action, chance, None, None, (), False, games, view=view)
    return compare(playouts, action, rivals[0], games)


def _rivals(view: rg.View, action: rg.Action, ranked: list[rg.Action]) -> list[rg.Action]:
    """The expert's top moves, without those that waste a card or only use the other Jester."""
    forces = _search.judge_ending(view).get
    payments = {move.cards for move in ranked if isinstance(move, rg.Discard)}
    moves: dict[object, rg.Action] = {getattr(action, "next_seat", action): action}
    # A kill that only a variant stops is the first thing that a person would try.
    for move in chain(islice((a for a in ranked if stopped_kill(view, a)), 1), ranked):
        is_wasteful = any(move.cards - rg.CardSet([card]) in payments for card in move.cards)
        if forces(move) or not (isinstance(move, rg.Discard) and is_wasteful):
            moves.setdefault(getattr(move, "next_seat", move), move)
    return [*moves.values()][1:MOVES]


def _choose_rival(
    playouts: Playouts, action: rg.Action, rivals: Sequence[rg.Action], job: Job, is_hint: bool
) -> rg.Action:
    """The best rival if it is clearly better, or else the first that gives a good reason."""
    view, (soon, latest) = playouts.view, map(job.deadline.after_share, (1 / 60, 1 / 3))
    playouts.wins(action, 1)
    if soon.has_passed:  # there is no time for enough games to choose by
        rivals = rivals if is_hint else rivals[:1]
        return max(rivals, key=lambda rival: _strength(certain_points(view, action, rival)))
    games = playouts.play_until(latest, [action, *rivals], job.games)
    (best, _), *_ = playouts.ranked(rivals, games)
    if playouts.is_better(best, action, games):
        return best
    return max(rivals, key=lambda rival: _strength(compare(playouts, action, rival, games).points))


def _strength(points: Sequence[Point]) -> float:
    return min(max(map(weight_of, points), default=0), _reasons.LARGE)


def compare(playouts: Playouts, action: rg.Action, versus: rg.Action, games: int) -> Explanation:
    chance, versus_chance = playouts.chance(action, games), playouts.chance(versus, games)
    is_worse = playouts.is_better(versus, action, games)
    is_close = not is_worse and not playouts.is_better(action, versus, games)
    better, worse = (versus, action) if is_worse else (action, versus)
    found = _points(playouts, better, worse, games, is_close)
    points = tuple(map(swapped, found) if is_worse else found)
    return Explanation(
        action, chance, versus, versus_chance, points, is_close, games, view=playouts.view
    )


def _points(
    playouts: Playouts, better: rg.Action, worse: rg.Action, games: int, is_close: bool
) -> list[Point]:
    """The better move's advantages. If the two are close, `better` is the one asked about."""
    view, certain = playouts.view, certain_points(playouts.view, better, worse)
    # No game is played after a forced win, since a bot might miss it.
    if playouts.forces(better) and playouts.forces(worse) is False:
        return [Point(Cause.FORCED_WIN, 1.0, 0.0)]
    if playouts.forces(better) or playouts.forces(worse):
        lost = 1 - playouts.chance(worse, games)
        return certain if is_close else [Point(Cause.EARLY_LOSS, 0.0, lost)]
    played = playouts.after(better, games)
    measured = _reasons.measured_points(view, played, playouts.after(worse, games))
    if is_close:
        return most_telling(view, certain + measured)
    if preview(view, worse).doomed:  # that needs no proof from the games, and it comes first
        risk = Point(Cause.EARLY_LOSS, sum(one.early_loss for one in played) / games, 1.0)
        return [risk, *(p for p in measured if p.cause is not Cause.EARLY_LOSS)][:MOST_POINTS]
    return measured or certain
