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
from regicide._kernel import jobs

MOST_POINTS = 3
# How many standard errors a difference must have.
_PROOF = 3.0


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
    least: float
    """The smallest difference that is told. It is negative if less is better."""
    unit: float
    """Differences of one unit are equally telling, whatever their cause."""


_SCALES = {
    Cause.EARLY_LOSS: _Scale(-0.05, 0.3),
    Cause.EXACT_KILL: _Scale(0.15, 0.5),
    Cause.NO_DIAMOND: _Scale(-0.1, 0.3),
    Cause.EMPTY_TAVERN: _Scale(-0.1, 0.5),
    Cause.FLIP: _Scale(-0.1, 0.5),
    Cause.CARDS_PAID: _Scale(-0.5, 3),
    Cause.CARDS_LEFT: _Scale(0.5, 3),
}


class Sample(NamedTuple):
    """One cause in the games after one move."""

    size: int
    mean: float
    variance: float


def measure(cause: Cause, view: rg.View, playouts: Iterable[jobs.Playout]) -> Sample:
    if cause is Cause.CARDS_LEFT:
        playouts = (playout for playout in playouts if playout.defeated > view.defeated)
    counts = Counter(getattr(playout, cause) for playout in playouts)
    size = counts.total()
    mean = sum(value * n for value, n in counts.items()) / max(size, 1)
    squares = sum((value - mean) ** 2 * n for value, n in counts.items())
    # One made-up game that differs by 1 keeps a few equal games from looking like proof.
    return Sample(size, mean, (squares + 1) / (size + 1))


def find_points(
    view: rg.View, better: Sequence[jobs.Playout], worse: Sequence[jobs.Playout]
) -> list[Point]:
    """The reasons for the better move, the most telling first. `value` is the better move's."""
    found = {}
    for cause, scale in _SCALES.items():
        good, bad = measure(cause, view, better), measure(cause, view, worse)
        if good.size and bad.size:
            difference = good.mean - bad.mean
            error = math.sqrt(good.variance / good.size + bad.variance / bad.size)
            if difference / scale.least >= 1 and abs(difference) >= _PROOF * error:
                found[Point(cause, good.mean, bad.mean)] = abs(difference) / scale.unit
    return sorted(found, key=lambda point: -found[point])[:MOST_POINTS]
