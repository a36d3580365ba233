"""A verdict on each move of a game."""

from typing import final

import attrs

import regicide as rg
from regicide._kernel.jit.backend import Backend
from regicide.analysis._chances import top_actions
from regicide.analysis._checks import (
    MAX_GAMES,
    Progress,
    check_count,
    check_kind,
    check_progress,
    check_seed,
)
from regicide.analysis._playouts import Guesses, backend_to_play
from regicide.analysis._race import RIVALS, Race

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
        from regicide.svg._chart import chart

        return chart(
            [verdict.chance for verdict in self.moves],
            [verdict.best_chance for verdict in self.moves],
            [verdict.is_mistake for verdict in self.moves],
        )


def review(
    game: rg.Game, *, games: int = 200, seed: int | str = 0, progress: Progress | None = None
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

    Raises:
        InvalidSetup: `games` is out of range.
    """
    check_kind("game", game, rg.Game, "a state has no moves to review")
    games, seed = check_count("games", games, MAX_GAMES), check_seed(seed)
    progress = check_progress(progress)
    views = [rg.observe(game.at(number).state, move.seat) for number, move in enumerate(game.moves)]
    backend = backend_to_play(views, _USUAL_COST * games)
    verdicts = []
    for view, move in zip(views, game.moves, strict=True):
        verdicts.append(_judge(view, move.action, games, seed, backend))
        progress(len(verdicts))
    return Review(tuple(verdicts))


def _judge(view: rg.View, action: rg.Action, games: int, seed: str, backend: Backend) -> Verdict:
    race = Race(Guesses(view, seed, backend), action)
    best, games = race.run([a for a in top_actions(view, RIVALS) if a != action], games)
    chance, best_chance = race.chance(action, games), race.chance(best, games)
    return Verdict(view.turn, action, chance, best, best_chance, race.gap(best, games).is_mistake)
