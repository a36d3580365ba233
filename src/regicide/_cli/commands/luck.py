"""Finding the bad luck in a review: large falls in the chance of winning, with no mistake."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regicide.analysis import Verdict


class Fall(NamedTuple):
    """The chance was `before` with move `first`, and `after` once move `last` had been made."""

    first: int
    last: int
    before: float
    after: float


def bad_luck(verdicts: Sequence[Verdict], games: int, is_lost: bool) -> Iterator[Fall]:
    """Each fall goes from a high point to a low one. A mistake or a large rise ends it."""
    large = max(0.2, 2.5 / math.sqrt(games))  # chances from few games also fall by themselves
    # What a mistake costs is not luck, so a fall that ends at one ends at the better move.
    following = [v.best_chance if v.is_mistake else v.chance for v in verdicts[1:]]
    top, fall = 0, None
    for number, after in enumerate([*following, 0.0] if is_lost else following):
        if fall and (verdicts[number].is_mistake or verdicts[number].chance >= fall.after + large):
            yield fall
            top, fall = number, None
        if verdicts[number].is_mistake or verdicts[number].chance >= verdicts[top].chance:
            top = number
        if after <= (fall.after - 0.05 if fall else verdicts[top].chance - large):
            fall = Fall(top, number, verdicts[top].chance, after)
    if fall:
        yield fall
