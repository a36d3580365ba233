"""The chart of a review: the chance of winning with each move, with the mistakes marked."""

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from regicide._checks import wrong_type
from regicide.svg._art import GOLD, INK, INNER, LINE, MARGIN, PANEL, ROSE, SMALL, SOFT, WIDTH, felt
from regicide.svg._markup import Labels, box, document, element, number, path, text, width_of

if TYPE_CHECKING:
    from regicide.analysis import Review
else:
    Review = Any  # the analysis stands on a higher layer

_HEIGHT = 336
_LEFT, _RIGHT, _TOP, _BOTTOM = 98, WIDTH - MARGIN - 12, 86, 252
_MOST_TICKS = 8


def chart(review: Review, *, lang: str = "en") -> str:
    """A chart of the chance of winning with each move, with the mistakes marked. Added in 1.2.

    It is 640 by 336 pixels, and counts moves from 1.

    Args:
        review: From `analysis.review`.
        lang: The language of the labels, as in `describe`.

    Raises:
        InvalidSetup: The language is not known.
    """
    words = Labels(lang)
    words.table = "chart"
    moves = getattr(review, "moves", None)
    if not isinstance(moves, Sequence) or not all(hasattr(move, "chance") for move in moves):
        raise wrong_type("review", "a Review, as from analysis.review(game)", review)
    chances = [verdict.chance for verdict in moves]
    errors = [(n, v.chance, v.best_chance) for n, v in enumerate(moves, 1) if v.is_mistake]
    told = [
        words("mistake", move=move, chance=_percent(chance, words), best=_percent(best, words))
        for move, chance, best in errors
    ]
    if chances:
        first, last = _percent(chances[0], words), _percent(chances[-1], words)
        told.insert(0, words("summary", first=first, last=last, move=len(chances)))
    return document(
        WIDTH,
        _HEIGHT,
        felt(_HEIGHT),
        text(MARGIN, 37, words("heading"), 26, INK, bold=True, serif=True, room=INNER),
        *_legend(len(errors), words),
        *_axes(len(chances), words),
        *_curve(chances),
        *_marks(errors, len(chances)),
        title=words("title"),
        description=words.paragraph(told) or words("empty"),
        voice=words,
    )


def _percent(chance: float, words: Labels) -> str:
    return words("percent", number=round(100 * chance))


def _x(move: int, count: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * ((move - 1) / (count - 1) if count > 1 else 0.5)


def _y(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance


def _legend(mistakes: int, words: Labels) -> Iterator[str]:
    y = _HEIGHT - 16
    if not mistakes:
        yield text(MARGIN, y, words("no_mistakes"), SMALL, SOFT, room=210)
        return
    yield _dot(MARGIN + 6, y - 7)
    yield text(MARGIN + 20, y, words("mistakes", count=mistakes), SMALL, SOFT, room=170)
    yield _ring(MARGIN + 206, y - 7)
    yield text(MARGIN + 220, y, words("best"), SMALL, SOFT, room=240)


def _axes(count: int, words: Labels) -> Iterator[str]:
    yield box(_LEFT - 12, _TOP - 35, _RIGHT - _LEFT + 24, _BOTTOM - _TOP + 45, 10, fill=PANEL)
    for chance in (0, 0.25, 0.5, 0.75, 1):
        yield path(f"M{_LEFT} {_y(chance)}H{_RIGHT}", "none", stroke=LINE, stroke_opacity=0.6)
        label = _percent(chance, words)
        yield text(_LEFT - 16, _y(chance) + 7.5, label, SMALL, SOFT, anchor="end", room=76)
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if count <= step * _MOST_TICKS)
    for move in sorted({1, *range(step, count + 1, step)}) if count else ():
        yield text(_x(move, count), _BOTTOM + 34, str(move), SMALL, SOFT, anchor="middle")
    label, room = (words("move"), 110) if count else (words("empty"), 380)
    yield text(WIDTH - MARGIN, _HEIGHT - 16, label, SMALL, SOFT, anchor="end", room=room)


def _curve(chances: Sequence[float]) -> Iterator[str]:
    count = len(chances)
    if count == 1:
        yield element("circle", cx=_x(1, 1), cy=_y(chances[0]), r=4, fill=GOLD)
    elif count:
        points = [(_x(move, count), _y(chance)) for move, chance in enumerate(chances, 1)]
        line = "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)
        yield path(f"{line}V{_BOTTOM}H{_LEFT}z", GOLD, fill_opacity=0.14)
        yield path(line, "none", stroke=GOLD, stroke_width=2.5, stroke_linejoin="round")


def _marks(errors: list[tuple[int, float, float]], count: int) -> Iterator[str]:
    """Each mistake hangs below the best move's chance. Its number is above, if there is room."""
    taken = 0.0
    for move, chance, best in errors:
        x, low, high = _x(move, count), _y(chance), _y(best)
        half = width_of(str(move), SMALL) / 2 + 1
        if x - half > taken:
            taken = x + half
            yield text(x, _TOP - 11, str(move), SMALL, ROSE, anchor="middle", bold=True)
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
