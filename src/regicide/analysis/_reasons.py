"""The causes for which one move can be better than another, and measuring them in games.

A measured cause is a reason if the better move does better in it, by enough to matter and by far
more than the luck of the sample. `_facts` finds the causes that are certain.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple, final

import attrs

import regicide as rg
from regicide import _search

MOST_POINTS = 3
# How many standard errors a difference must have, and how many games after each move.
_LEAST_ERRORS, _LEAST_GAMES = 2.5, 20


class Cause(StrEnum):
    """What a `Point` measures. Later releases may add members. Added in 1.2.

    Shares and means cover the time until this enemy and the next have fallen. The members from
    `EXACT_NOW` on were added in 1.3. They tell what the move itself is certain to do.
    """

    FORCED_WIN = auto()
    """1 if the move forces a win within four plays, and otherwise 0. Solo games only."""
    EARLY_LOSS = auto()
    """The share of games that are lost in that time."""
    EXACT_KILL = auto()
    """The share in which this enemy is defeated exactly."""
    NO_DIAMOND = auto()
    """The share in which, at some moment, no hand holds a Diamond."""
    EMPTY_TAVERN = auto()
    """The share in which, at some moment, the Tavern is empty."""
    FLIP = auto()
    """The share in which a Jester is flipped."""
    CARDS_PAID = auto()
    """The mean number of cards that are paid to this enemy."""
    CARDS_LEFT = auto()
    """The mean number of cards in all hands when this enemy falls, in the games where it does."""
    WORTH_LEFT = auto()
    """The mean worth of those cards. It is told only if no cause above differs by much."""
    TAVERN_LEFT = auto()
    """The mean size of the Tavern when the next enemy falls, in the games where it does.

    It too is told only if no cause above differs by much.
    """
    EXACT_NOW = auto()
    """1 if the move defeats the enemy exactly, and otherwise 0."""
    DEFEATS = auto()
    """1 if it defeats the enemy, and otherwise 0."""
    DAMAGE = auto()
    """The damage that it deals, if neither move defeats the enemy."""
    DRAWS = auto()
    """How many cards all the seats draw."""
    HEALS = auto()
    """How many cards go under the Tavern."""
    OWED = auto()
    """What the player must pay straight afterwards."""
    ENDS_IMMUNITY = auto()
    """1 if it ends the enemy's immunity, and otherwise 0."""
    NEXT_HAND = auto()
    """How many cards the player who is named with a Jester holds."""
    KEEPS_SUIT = auto()
    """1 if it keeps a suit in the hand, and 0 if it spends the last card of that suit."""
    SAVES = auto()
    """1 if it saves a Jester or a variant's offer for later, and 0 if it spends that."""
    CARDS_SPENT = auto()
    """How many cards it plays or pays."""
    WORTH_SPENT = auto()
    """What those cards are worth."""


@final
@attrs.frozen
class Point:
    """One reason why a move is better than another. Added in 1.2."""

    cause: Cause
    """What was measured."""
    value: float
    """Its value after the explanation's `action`."""
    versus_value: float
    """Its value after the explanation's `versus`."""


def swapped(point: Point) -> Point:
    return Point(point.cause, point.versus_value, point.value)


class _Scale(NamedTuple):
    unit: float
    """A difference of one unit is as telling in every cause. If it is below 0, less is better."""
    subject: str
    """Only one reason is told on each subject."""
    enemies_to_come: int = 0
    """The cause matters only if the Castle still holds this many."""


_MAIN = {
    Cause.EARLY_LOSS: _Scale(-0.3, "losing"),
    Cause.EXACT_KILL: _Scale(0.5, "killing", 1),
    Cause.NO_DIAMOND: _Scale(-0.25, "drawing"),
    Cause.EMPTY_TAVERN: _Scale(-0.45, "tavern"),
    Cause.FLIP: _Scale(-0.45, "flipping"),
    Cause.CARDS_PAID: _Scale(-3.5, "hands"),
    Cause.CARDS_LEFT: _Scale(3.5, "hands", 1),
}
_LESSER = {Cause.WORTH_LEFT: _Scale(40, "hands", 1), Cause.TAVERN_LEFT: _Scale(8, "tavern", 2)}
_CERTAIN = {
    Cause.EXACT_NOW: _Scale(0.2, "killing", 1),
    Cause.DEFEATS: _Scale(0.24, "killing"),
    Cause.DAMAGE: _Scale(20, "killing"),
    Cause.DRAWS: _Scale(2.5, "drawing"),
    Cause.HEALS: _Scale(6, "tavern"),
    Cause.OWED: _Scale(-6, "paying"),
    Cause.ENDS_IMMUNITY: _Scale(0.5, "immunity"),
    Cause.NEXT_HAND: _Scale(2, "naming"),
    Cause.KEEPS_SUIT: _Scale(3, "drawing"),
    Cause.SAVES: _Scale(0.4, "flipping"),
    Cause.CARDS_SPENT: _Scale(-2, "hands"),
    Cause.WORTH_SPENT: _Scale(-15, "hands"),
}
SCALES = _MAIN | _LESSER | _CERTAIN | {Cause.FORCED_WIN: _Scale(0.1, "losing")}
# In units: a large difference, and a small one. Small ones are told only if there is no other.
LARGE, _SMALL = 0.3, 0.1
SHARES = _MAIN.keys() - {Cause.CARDS_PAID, Cause.CARDS_LEFT}
# The causes that are measured when so many enemies have fallen, in the games that get that far.
_AFTER_FALLS = {Cause.CARDS_LEFT: 1, Cause.WORTH_LEFT: 1, Cause.TAVERN_LEFT: 2}


def measure(
    cause: Cause, view: rg.View, playouts: Iterable[_search.Playout]
) -> tuple[float, float]:
    """The mean of a cause, and its standard error. Too few games give an infinite error."""
    needed = view.defeated + _AFTER_FALLS.get(cause, 0)
    counts = Counter(getattr(one, cause) for one in playouts if one.defeated >= needed)
    size = counts.total()
    mean = sum(value * n for value, n in counts.items()) / max(size, 1)
    squares = sum((value - mean) ** 2 * n for value, n in counts.items())
    # One made-up game that differs by 1 keeps a few equal games from looking like proof.
    return mean, math.sqrt((squares + 1) / (size + 1) / size) if size >= _LEAST_GAMES else math.inf


def measured_points(
    view: rg.View, better: Sequence[_search.Playout], worse: Sequence[_search.Playout]
) -> list[Point]:
    """The reasons that the games give for the better move, the most important first."""
    points = []
    for cause in _MAIN | _LESSER:
        (good, error), (bad, other_error) = (measure(cause, view, one) for one in (better, worse))
        if abs(good - bad) >= _LEAST_ERRORS * math.hypot(error, other_error):
            points.append(Point(cause, good, bad))
    for causes, least in ((_MAIN, LARGE), (_MAIN | _LESSER, _SMALL)):
        large = [point for point in points if point.cause in causes and weight_of(point) >= least]
        if told := most_telling(view, large):
            return told
    return []


def most_telling(view: rg.View, points: Iterable[Point]) -> list[Point]:
    """The most important points in which `value` is the better one, at most one on a subject."""
    told: dict[str, Point] = {}
    for point in sorted(points, key=weight_of, reverse=True):
        scale = SCALES[point.cause]
        least = _SMALL if told else 0
        if weight_of(point) > least and len(view.castle) >= scale.enemies_to_come:
            told.setdefault(scale.subject, point)
    return list(told.values())[:MOST_POINTS]


def weight_of(point: Point) -> float:
    """A point's importance, in units. What happens in every game after a move counts twice."""
    times = 2 if point.cause in SHARES and 1 in (point.value, point.versus_value) else 1
    return times * (point.value - point.versus_value) / SCALES[point.cause].unit
