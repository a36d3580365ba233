"""The enemy's traits, as labels in rows below the fight. Its top edge is at y = 0."""

from collections.abc import Iterator

import regicide as rg
from regicide.svg._felt import INK, INNER, MARGIN, PANEL, ROSE, SMALL
from regicide.svg._markup import box, text, width_of
from regicide.variants import Trait

_ROW, _GAP, _PADDING = 38, 6, 8


def traits(view: rg.View, lang: str) -> tuple[list[str], int]:
    """The drawing, and a height that is enough for any enemy, so that the table keeps its size."""
    abilities: dict[rg.Card, list[str]] = {}
    for variant in view.rules.variants:
        if isinstance(variant, Trait):
            phrases = variant.abilities(lang)
            for card in variant.enemies:
                abilities.setdefault(card, []).extend(phrases)
    places = {card: list(_flow(phrases)) for card, phrases in abilities.items()}
    height = max((y + _ROW for labels in places.values() for _, _, y, _ in labels), default=0)
    drawing = []
    for phrase, x, y, room in places.get(view.enemy.card, []) if view.enemy else []:
        drawing.append(box(x, y + 3, room + 2 * _PADDING, 32, 8, fill=PANEL, stroke=ROSE))
        middle = x + _PADDING + room / 2
        drawing.append(text(middle, y + 27, phrase, SMALL, INK, anchor="middle", room=room))
    return drawing, height


def _flow(phrases: list[str]) -> Iterator[tuple[str, float, int, float]]:
    """Each phrase with its label's x and y, and the room for its letters."""
    x, y = 0.0, 0
    for phrase in phrases:
        room = min(width_of(phrase, SMALL, bold=False), INNER - 2 * _PADDING)
        if x + room + 2 * _PADDING > INNER:
            x, y = 0, y + _ROW
        yield phrase, MARGIN + x, y, room
        x += room + 2 * _PADDING + _GAP
