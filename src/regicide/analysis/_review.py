"""A verdict on each move of a game, from as few games as possible.

The move that was played gets all its games, because a review shows its chance. The expert's top
moves are its *rivals*. They play the same guesses, so the difference between two moves comes only
from the guesses that one of them wins and the other loses.

1. The rivals race in heats, and each heat doubles their games. A rival drops out when it has
   little hope of being better by `WORTH_TELLING`, or when too many others are ahead of it.
2. If one is left at the end and it is ahead, it is the best move.
3. While it is in doubt whether the gap is as large as `MISTAKE`, both moves get more games.
"""

import math
from collections.abc import Callable, Sequence
from typing import cast, final

import attrs

import regicide as rg
from regicide._checks import check_type
from regicide.analysis._explain import compare
from regicide.analysis._explanation import Explanation
from regicide.analysis._playouts import WORTH_TELLING, Deadline, Job, Playouts, top_actions
from regicide.bots import Bot, expert_bot, rate_actions

# The gap in the chance of winning that makes a move a mistake.
MISTAKE = 0.10
# The gap must be this many standard errors above `MISTAKE`, and this many above 0. The second test
# matters when there are few games: one of a review's hundreds of rivals would then be lucky.
_ERRORS_ABOVE_MISTAKE, _ERRORS_ABOVE_ZERO = 1.645, 4.0
# How many of the expert's top moves are rivals.
_RIVALS = 6
# For each heat: the share of `games` that has been played at its end, and how many rivals go on.
_HEATS = ((1 / 8, 3), (1 / 4, 2), (1 / 2, 1), (1, 1))
# A move in doubt gets at most this many times `games`.
_MOST_ROUNDS = 5
# With its rivals, a move costs about this many times `games`.
_USUAL_COST = 2.0


@final
@attrs.frozen
class Verdict:
    """What `review` found for one move, from what its player could see then. Added in 1.1."""

    seat: int
    """Who moved."""
    action: rg.Action
    """What they chose."""
    chance: float
    """The chance of winning with `action`, from 0 to 1, if the expert plays on from there."""
    best: rg.Action
    """The best move that was found. It is `action` itself if no other did better."""
    best_chance: float
    """The chance of winning with `best`. It is never less than `chance`."""
    is_mistake: bool
    """Whether `best` is at least 10 points better, even allowing for the luck of the sample."""
    view: rg.View = attrs.field(default=cast(rg.View, None), eq=False, repr=False)
    """What the player saw before the move. Verdicts are compared without it. Added in 1.2."""
    explanation: Explanation | None = None
    """Why `best` is better, if the move is a mistake, and otherwise `None`. Added in 1.2."""
    games: int = 0
    """How many games each of the two chances comes from. Added in 1.3."""


@final
@attrs.frozen(repr=False)
class Review:
    """What `review` found. In a notebook it shows as a chart of the chances. Added in 1.1."""

    moves: tuple[Verdict, ...]
    """One verdict for each move of the game, in the order of `game.moves`."""

    def __repr__(self) -> str:
        mistakes = sum(verdict.is_mistake for verdict in self.moves)
        return f"<Review moves={len(self.moves)} mistakes={mistakes}>"

    def _repr_svg_(self) -> str:
        from regicide.svg import chart

        return chart(self)


def review(
    game: rg.Game,
    *,
    games: int = 200,
    seed: int | str = 0,
    progress: Callable[[int], object] | None = None,
    bot: Bot | Sequence[Bot] = expert_bot,
    seconds: float | None = None,
) -> Review:
    """Where did we go wrong? Each move is compared with the expert's top moves, as in `analyze`.

    A move is judged from its player's view before the move, never from the cards that then came.
    Equal arguments give an equal review. Added in 1.1.

    >>> from regicide.analysis import review
    >>> state = rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle="", flips_left=0)
    >>> (verdict,) = review(rg.Game(state).play(rg.Play("3H"))).moves
    >>> verdict.is_mistake, verdict.chance, str(verdict.best), verdict.best_chance
    (True, 0.0, 'play 10C', 1.0)

    Args:
        game: Any game, finished or not, dealt by a seed or by a dealer.
        games: How many guesses at the hidden cards each chance comes from: 1 to 1,000,000.
            A move that may be a mistake gets up to five times as many.
        seed: Chooses the guesses. It has nothing to do with the seed of the game.
        progress: Called after each move with the number of moves reviewed so far.
        bot: The bot that plays on, or one for each seat. Added in 1.2.
        seconds: End the whole review after about this long. Each move gets at least one game, and
            `Verdict.games` says how many. With fewer games, fewer mistakes are found. Results
            then vary. Added in 1.3.

    Raises:
        InvalidSetup: `games` or `seconds` is out of range.
    """
    check_type("game", game, rg.Game, "a state has no moves to review")
    job = Job(game.start.players, games, seed, bot, seconds, progress)
    actions = [move.action for move in game.moves]
    views = [rg.observe(game.at(number).state, move.seat) for number, move in enumerate(game.moves)]
    guesser = job.guesser(views, _USUAL_COST)
    needs, verdicts = list(map(_time_needed, views, actions)), []
    for number, (view, action) in enumerate(zip(views, actions, strict=True)):
        share = needs[number] / sum(needs[number:])
        verdicts.append(_judge(Playouts(guesser, view), action, job.games, job.deadline, share))
        job.progress(len(verdicts))
    return Review(tuple(verdicts))


def _time_needed(view: rg.View, action: rg.Action) -> float:
    """A move's weight when time is shared out.

    Early moves have longer games. A move that the expert dislikes is more likely to be a mistake,
    and gets up to five times as long.
    """
    ratings = dict(rate_actions(view))
    dislike = min((max(ratings.values()) - ratings[action]) / MISTAKE, 1)
    return (view.enemy_count - view.defeated) * (1 + 4 * dislike)


def _judge(
    playouts: Playouts, action: rg.Action, games: int, deadline: Deadline, share: float
) -> Verdict:
    """The move should take `share` of the time that is left, or twice that if it is in doubt."""
    view, latest, most = playouts.view, deadline.after_share(2 * share), _MOST_ROUNDS * games
    step = games = playouts.play_until(deadline.after_share(share / 3), [action], games)
    best = _race(playouts, action, games, latest)
    while games < most and _is_in_doubt(playouts, best, action, games) and not latest.has_passed:
        games = playouts.play_until(latest, [best, action], min(games + step, most))
    if playouts.gap(best, action, games)[0] <= 0:
        best = action
    chance, best_chance = playouts.chance(action, games), playouts.chance(best, games)
    is_mistake = _is_mistake(playouts, best, action, games)
    why = compare(playouts, action, best, games) if is_mistake else None
    return Verdict(view.turn, action, chance, best, best_chance, is_mistake, view, why, games)


def _race(playouts: Playouts, played: rg.Action, games: int, deadline: Deadline) -> rg.Action:
    """The rival that is left after the last heat, or else the move that was played."""
    rivals = [action for action in top_actions(playouts.view)[:_RIVALS] if action != played]
    if forced := [rival for rival in rivals if playouts.forces(rival)]:
        return forced[0]  # no move can do better
    if deadline.has_passed or 1 - playouts.chance(played, games) < WORTH_TELLING:
        return played
    for share, places in _HEATS:
        gaps = {rival: playouts.gap(rival, played, math.ceil(share * games)) for rival in rivals}
        rivals = [rival for rival, gap in gaps.items() if sum(gap) >= WORTH_TELLING]
        rivals = sorted(rivals, key=lambda rival: -gaps[rival][0])[:places]
    return rivals[0] if rivals else played


def _is_mistake(playouts: Playouts, best: rg.Action, played: rg.Action, games: int) -> bool:
    size, error = playouts.gap(best, played, games)
    return size - _ERRORS_ABOVE_MISTAKE * error >= MISTAKE and (
        size >= _ERRORS_ABOVE_ZERO * error or playouts.is_surely_better(best, played, games)
    )


def _is_in_doubt(playouts: Playouts, best: rg.Action, played: rg.Action, games: int) -> bool:
    may_be_mistake = best != played and sum(playouts.gap(best, played, games)) >= MISTAKE
    return may_be_mistake and not _is_mistake(playouts, best, played, games)
