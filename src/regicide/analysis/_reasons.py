"""Finding why one move is better than another, by comparing the games that follow them.

Each cause is a number that is measured in every game. It is a reason if the better move does
better in it, by enough to matter and by far more than the luck of the sample.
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
# How many standard errors a difference must have.
_PROOF = 2.5


class Cause(StrEnum):
    """What a `Point` measures. Later releases may add members. Added in 1.2.

    Shares and means cover the time until this enemy and the next have fallen.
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
_ALL = _MAIN | {Cause.WORTH_LEFT: _Scale(40, "hands", 1), Cause.TAVERN_LEFT: _Scale(8, "tavern", 2)}
# The causes to try, and the least difference that is told, in units. The second try is made only
# if the first finds nothing.
_TRIES = ((_MAIN, 0.3), (_ALL, 0.1))
MEANS = (Cause.CARDS_PAID, Cause.CARDS_LEFT, Cause.WORTH_LEFT, Cause.TAVERN_LEFT)
# The causes that are measured when so many enemies have fallen, in the games that get that far.
_AFTER_FALLS = {Cause.CARDS_LEFT: 1, Cause.WORTH_LEFT: 1, Cause.TAVERN_LEFT: 2}


class Sample(NamedTuple):
    """One cause in the games after one move."""

    size: int
    mean: float
    variance: float


def measure(cause: Cause, view: rg.View, playouts: Iterable[_search.Playout]) -> Sample:
    needed = view.defeated + _AFTER_FALLS.get(cause, 0)
    counts = Counter(getattr(one, cause) for one in playouts if one.defeated >= needed)
    size = counts.total()
    mean = sum(value * n for value, n in counts.items()) / max(size, 1)
    squares = sum((value - mean) ** 2 * n for value, n in counts.items())
    # One made-up game that differs by 1 keeps a few equal games from looking like proof.
    return Sample(size, mean, (squares + 1) / (size + 1))


def find_points(
    view: rg.View, better: Sequence[_search.Playout], worse: Sequence[_search.Playout]
) -> list[Point]:
    """The reasons for the better move, the most telling first. `value` is the better move's."""
    points, units = dict[Cause, Point](), dict[Cause, float]()
    for cause, scale in _ALL.items():
        good, bad = measure(cause, view, better), measure(cause, view, worse)
        if good.size and bad.size and len(view.castle) >= scale.enemies_to_come:
            error = math.sqrt(good.variance / good.size + bad.variance / bad.size)
            if abs(good.mean - bad.mean) >= _PROOF * error:
                points[cause] = Point(cause, good.mean, bad.mean)
                # What happens in every game after one of the moves is twice as telling.
                weight = 2 if cause not in MEANS and 1 in (good.mean, bad.mean) else 1
                units[cause] = weight * (good.mean - bad.mean) / scale.unit
    told: dict[str, Point] = {}
    for scales, least in _TRIES:
        for cause in sorted(units, key=lambda cause: -units[cause]):
            if cause in scales and units[cause] >= least:
                told.setdefault(scales[cause].subject, points[cause])
        if told:
            break
    return list(told.values())[:MOST_POINTS]
