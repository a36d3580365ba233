"""The chart of a review: the chance of winning with each move, with the mistakes marked."""

import itertools
from collections.abc import Iterator, Sequence

from regicide.svg._felt import GOLD, INK, LINE, MARGIN, PANEL, ROSE, SOFT, WIDTH, cloth
from regicide.svg._markup import box, document, element, number, path, text, width_of

_HEIGHT = 336
_LEFT, _RIGHT, _TOP, _BOTTOM = 74, WIDTH - MARGIN - 12, 82, 268
_MOST_TICKS = 10


def chart(chances: Sequence[float], best_chances: Sequence[float], mistakes: Sequence[bool]) -> str:
    """Each sequence has one item for each move. The chart counts moves from 1."""
    count = len(chances)
    moves = enumerate(zip(chances, best_chances, mistakes, strict=True), 1)
    errors = [(move, chance, best) for move, (chance, best, is_mistake) in moves if is_mistake]
    told = [
        f"Move {move} is a mistake: {chance:.0%}, where the best move gives {best:.0%}."
        for move, chance, best in errors
    ]
    if count:
        told.insert(0, f"It starts at {chances[0]:.0%}, and is {chances[-1]:.0%} at move {count}.")
    return document(
        WIDTH,
        _HEIGHT,
        cloth(_HEIGHT),
        text(MARGIN, 38, "Chance of winning", 20, INK, bold=True, serif=True),
        *_legend(len(errors)),
        *_axes(count),
        *_curve(chances),
        *_marks(errors, count),
        title="The chance of winning, move by move",
        description=" ".join(told) or "No move has been made.",
        lang="en",
    )


def _x(move: int, count: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * ((move - 1) / (count - 1) if count > 1 else 0.5)


def _y(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance


def _legend(mistakes: int) -> Iterator[str]:
    if not mistakes:
        yield text(WIDTH - MARGIN, 37, "No mistakes", 14, SOFT, anchor="end")
        return
    yield _dot(370, 32)
    yield text(382, 37, f"{mistakes} mistake{'s' * (mistakes > 1)}", 14, SOFT, room=106)
    yield _ring(510, 32)
    yield text(522, 37, "the best move", 14, SOFT, room=100)


def _axes(count: int) -> Iterator[str]:
    yield box(_LEFT - 12, _TOP - 28, _RIGHT - _LEFT + 24, _BOTTOM - _TOP + 40, 10, fill=PANEL)
    for chance in (0, 0.25, 0.5, 0.75, 1):
        yield path(f"M{_LEFT} {_y(chance)}H{_RIGHT}", "none", stroke=LINE, stroke_opacity=0.6)
        yield text(_LEFT - 17, _y(chance) + 4.5, f"{chance:.0%}", 13, SOFT, anchor="end")
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if count <= step * _MOST_TICKS)
    for move in sorted({1, *range(step, count + 1, step)}) if count else ():
        yield text(_x(move, count), _BOTTOM + 30, str(move), 13, SOFT, anchor="middle")
    label = "Move" if count else "No move has been made."
    yield text((_LEFT + _RIGHT) / 2, _BOTTOM + 52, label, 14, SOFT, anchor="middle")


def _curve(chances: Sequence[float]) -> Iterator[str]:
    count = len(chances)
    if count == 1:
        yield element("circle", cx=_x(1, 1), cy=_y(chances[0]), r=4, fill=GOLD)
    elif count:
        line = "M" + "L".join(
            f"{number(_x(move, count))} {number(_y(chance))}"
            for move, chance in enumerate(chances, 1)
        )
        yield path(f"{line}V{_BOTTOM}H{_LEFT}z", GOLD, fill_opacity=0.14)
        yield path(line, "none", stroke=GOLD, stroke_width=2.5, stroke_linejoin="round")


def _marks(errors: list[tuple[int, float, float]], count: int) -> Iterator[str]:
    """Each mistake hangs below the best move's chance. Its number is above, if there is room."""
    taken = 0.0
    for move, chance, best in errors:
        x, low, high = _x(move, count), _y(chance), _y(best)
        half = width_of(str(move), 13) / 2 + 1
        if x - half > taken:
            taken = x + half
            yield text(x, _TOP - 11, str(move), 13, ROSE, anchor="middle", bold=True)
            yield _upright(x, _TOP - 7, high, stroke_dasharray="2 4", stroke_opacity=0.7)
        yield _upright(x, high, low, stroke_width=2)
        yield _ring(x, high)
        yield _dot(x, low)


def _upright(x: float, top: float, bottom: float, **pen: str | float) -> str:
    return path(f"M{number(x)} {number(top)}V{number(bottom)}", "none", stroke=ROSE, **pen)


def _dot(x: float, y: float) -> str:
    return element("circle", cx=x, cy=y, r=6, fill=ROSE, stroke=PANEL, stroke_width=1.5)


def _ring(x: float, y: float) -> str:
    return element("circle", cx=x, cy=y, r=4, fill=PANEL, stroke=INK, stroke_width=2)
