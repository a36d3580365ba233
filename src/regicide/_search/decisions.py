"""One decision by one of the library's bots."""

import enum
import random
from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

import regicide as rg
from regicide._kernel.ai import games
from regicide._kernel.ai.expert import noise, rating
from regicide._kernel.bits import seed_bits_of
from regicide._search.offers import score_actions

Bot: TypeAlias = Callable[[rg.View, random.Random], rg.Action]
B = TypeVar("B", bound=Bot)


class Level(enum.IntEnum):
    """Which of the library's bots is meant. The kernel knows all but the master by this number."""

    RANDOM = games.RANDOM
    CASUAL = games.CASUAL
    EXPERT = games.EXPERT
    MASTER = enum.auto()


_BUILT_IN: list[tuple[Bot, Level]] = []


def built_in(level: Level) -> Callable[[B], B]:
    """Mark a function as the library's bot of this level, which the kernel may stand in for."""

    def mark(bot: B) -> B:
        _BUILT_IN.append((bot, level))
        return bot

    return mark


def levels_of(bots: Sequence[Bot]) -> list[Level] | None:
    """The level of each bot, or `None` if any of them is not the library's."""
    found = [level for bot in bots for known, level in _BUILT_IN if bot is known]
    return found if len(found) == len(bots) else None


def choose(view: rg.View, roll: float | None = None) -> rg.Action:
    """The expert's action, in a view that has a move to make.

    With `roll`, a result of `random.random()`, it is the casual bot's action.
    """
    if len(actions := rg.legal_actions(view)) == 1:
        return actions[0]
    scores = score_actions(view, actions, only_best=roll is None)
    if roll is not None:
        # The noise is dealt out in the kernel's order, which has the highest payment first.
        # Offers get none, or one of a hundred useless ones would nearly always come first.
        payments = [action for action in reversed(scores) if isinstance(action, rg.Discard)]
        moves = [action for action in scores if not isinstance(action, rg.Use)]
        for index, action in enumerate(dict.fromkeys([*payments, *moves])):
            scores[action] += noise(games.CASUAL_NOISE[view.players - 1], seed_bits_of(roll), index)
    return max(scores, key=scores.__getitem__)


def rate(view: rg.View) -> tuple[tuple[rg.Action, float], ...]:
    """Each legal action with the expert's rating, the best first."""
    if not (actions := rg.legal_actions(view)):
        return ()
    scores = score_actions(view, actions, every=True)
    return tuple((a, rating(scores[a])) for a in sorted(scores, key=lambda a: -scores[a]))
