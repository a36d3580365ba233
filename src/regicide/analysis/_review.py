"""A verdict on each move of a game."""

from collections.abc import Callable, Sequence
from typing import cast, final

import attrs

import regicide as rg
from regicide import _search
from regicide._checks import check_range, check_type
from regicide.analysis._explain import Explanation, compare
from regicide.analysis._playouts import MAX_GAMES, Choice, progress_of, seed_of, top_actions
from regicide.analysis._race import RIVALS, gap, race
from regicide.bots import Bot, expert_bot
from regicide.bots._basic import seat_bots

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

    Raises:
        InvalidSetup: `games` is out of range.
    """
    check_type("game", game, rg.Game, "a state has no moves to review")
    games, seed = check_range("games", games, 1, MAX_GAMES), seed_of(seed)
    tell, bots = progress_of(progress), seat_bots(bot, game.start.players)
    views = [rg.observe(game.at(number).state, move.seat) for number, move in enumerate(game.moves)]
    guesser = _search.Guesser(views, bots, seed, _USUAL_COST * games)
    verdicts = []
    for view, move in zip(views, game.moves, strict=True):
        verdicts.append(_judge(Choice(guesser, view), move.action, games))
        tell(len(verdicts))
    return Review(tuple(verdicts))


def _judge(choice: Choice, action: rg.Action, games: int) -> Verdict:
    view = choice.view
    best, games = race(choice, action, [a for a in top_actions(view, RIVALS) if a != action], games)
    chance, best_chance = choice.chance(action, games), choice.chance(best, games)
    is_mistake = gap(choice, best, action, games).is_mistake
    explanation = compare(choice, action, best, games) if is_mistake else None
    return Verdict(view.turn, action, chance, best, best_chance, is_mistake, view, explanation)
