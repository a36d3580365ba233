"""What variants add to a table, as rows of panels: the enemy's abilities, counters and piles."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regicide as rg
from regicide.svg import _art as art
from regicide.svg._felt import INK, INNER, LINE, MARGIN, PANEL, ROSE, SMALL
from regicide.svg._markup import Labels, box, placed, shortened, text, width_of, wrapped

_GAP, _PADDING, _LINE_HEIGHT, _MOST_LINES = 6, 8, 27, 3
_ROOM = INNER - 2 * _PADDING
_CARD_STEP = art.INDEX_WIDTH + 3


class Drawing(NamedTuple):
    """Markup whose top edge is at y = 0, and its size."""

    markup: str
    width: float
    height: float


def additions(view: rg.View, words: Labels) -> Drawing:
    """The abilities get room for any enemy, so only counters and piles change the table's size."""
    royals = [card for card in rg.DECK if rg.Rank.JACK <= card.rank <= rg.Rank.KING]
    by_enemy = {card: _in_rows(_abilities(card, words)) for card in royals}
    shown = by_enemy[view.enemy.card].markup if view.enemy else ""
    top = max(drawing.height for drawing in by_enemy.values())
    below = _in_rows(_counters_and_piles(view, words), top)
    return Drawing(shown + below.markup, INNER, below.height)


def _abilities(card: rg.Card, words: Labels) -> Iterator[Drawing]:
    for ability in words.abilities(card):
        for phrase in ability.split(words.say("list.semicolon")):
            yield _panel(phrase, ROSE)


def _counters_and_piles(view: rg.View, words: Labels) -> Iterator[Drawing]:
    for key, number in view.memory.items():
        if label := words.label(key):
            name = shortened(label, SMALL, 1.5 * _ROOM)  # so that the number is never cut off
            yield _panel(words("counter", name=name, number=number), LINE)
    for key, cards in view.aside.items():
        if label := words.label(key):
            yield _panel(label, LINE, cards)


def _panel(label: str, edge: str, cards: Iterable[rg.Card] = ()) -> Drawing:
    """A box with a few lines of text, and perhaps the indexes of some cards below them."""
    lines = wrapped(label, SMALL, _ROOM, bold=True)
    lines[_MOST_LINES - 1 :] = [" ".join(lines[_MOST_LINES - 1 :])]
    lines = [shortened(line, SMALL, _ROOM) for line in lines if line]
    indexes, in_a_row = [art.index(card) for card in cards], _ROOM // _CARD_STEP
    widths = [width_of(line, SMALL, bold=False) for line in lines]
    width = max([*widths, _CARD_STEP * min(len(indexes), in_a_row) - 3]) + 2 * _PADDING
    parts = [
        text(width / 2, 24 + _LINE_HEIGHT * row, line, SMALL, INK, anchor="middle")
        for row, line in enumerate(lines)
    ]
    height = top = _LINE_HEIGHT * len(lines) + 5
    for number, index in enumerate(indexes):
        row, column = divmod(number, in_a_row)
        parts.append(placed(_PADDING + _CARD_STEP * column, top + _LINE_HEIGHT * row, index))
        height = top + _LINE_HEIGHT * (row + 1) + 4
    frame = box(0, 0, width, height, 8, fill=PANEL, stroke=edge)
    return Drawing(frame + "".join(parts), width, height)


def _in_rows(panels: Iterable[Drawing], top: float = 0) -> Drawing:
    parts, x, bottom = [], 0.0, top
    for panel in panels:
        if x + panel.width > INNER:
            x, top = 0, bottom
        parts.append(placed(MARGIN + x, top + _GAP / 2, panel.markup))
        x, bottom = x + panel.width + _GAP, max(bottom, top + panel.height + _GAP)
    return Drawing("".join(parts), INNER, bottom)
