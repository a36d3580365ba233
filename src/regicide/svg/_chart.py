"""The old way to draw a review."""

from collections.abc import Sequence
from types import SimpleNamespace

from regicide.svg import _review


def chart(chances: Sequence[float], best_chances: Sequence[float], mistakes: Sequence[bool]) -> str:
    moves = [
        SimpleNamespace(chance=chance, best_chance=best, is_mistake=mistake)
        for chance, best, mistake in zip(chances, best_chances, mistakes, strict=True)
    ]
    return _review.chart(SimpleNamespace(moves=moves))
