"""The middle of a table: the enemy, the Castle and the Tavern. Its top edge is at y = 0."""

from collections.abc import Iterator

import regicide as rg
from regicide.svg import _art as art
from regicide.svg._felt import BLOOD, GOLD, INK, LINE, MARGIN, PANEL, ROSE, SOFT, STEEL
from regicide.svg._markup import box, element, placed, text
from regicide.svg._words import Labels

HEIGHT = 168
# The enemy's numbers lie between its card and the piles.
_LEFT, _ROOM, _PILES = 158, 284, 460

_ROYALS = [card for card in rg.DECK if rg.Rank.JACK <= card.rank <= rg.Rank.KING]


def fight(view: rg.View, words: Labels) -> Iterator[str]:
    yield from _enemy(view.enemy, words) if view.enemy else _victory(view, words)
    yield _pile(_PILES, len(view.castle), words("castle"), art.BLUE_BACK)
    yield _pile(_PILES + 81, view.tavern_size, words("tavern"), art.RED_BACK)
    yield from _royals(view)


def _enemy(enemy: rg.Enemy, words: Labels) -> Iterator[str]:
    lang = words.code
    yield placed(MARGIN, 0, art.face(enemy.card), scale=HEIGHT / art.HEIGHT)
    name = rg.describe(enemy.card, lang=lang)
    yield text(_LEFT, 24, name, 24, INK, bold=True, serif=True, room=_ROOM)

    yield box(_LEFT, 38, _ROOM, 32, 8, fill=PANEL)
    yield box(_LEFT, 38, max(_ROOM * enemy.health / enemy.max_health, 6), 32, 8, fill=BLOOD)
    health = words("health", health=enemy.health, max_health=enemy.max_health)
    yield text(_LEFT + _ROOM / 2, 60, health, 17, INK, anchor="middle", bold=True)

    lowered = enemy.attack < enemy.base_attack
    note = words("attack_lowered", base=enemy.base_attack) if lowered else ""
    yield _figure(_LEFT, enemy.attack, ROSE, words("attack"), note)
    note = words("held_back", count=enemy.held_back) if enemy.held_back else ""
    yield _figure(_LEFT + _ROOM / 2 + 4, enemy.shield, STEEL, words("shield"), note)

    if enemy.immune and enemy.card.suit:
        immunity = words("immune", suit=rg.describe(enemy.card.suit, lang=lang))
        yield element("circle", cx=_LEFT + 12, cy=154, r=12, fill=art.PAPER)
        yield art.pip(enemy.card, _LEFT + 4, 146, 16)
        yield text(_LEFT + 32, 160, immunity, 17, INK, room=_ROOM - 32)
    else:
        yield text(_LEFT, 160, words("not_immune"), 17, SOFT, room=_ROOM)


def _figure(x: float, value: int, colour: str, label: str, note: str) -> str:
    """A large number with its label, and perhaps a note below them."""
    width, baseline = _ROOM / 2 - 4, 27 if note else 36
    parts = [
        box(0, 0, width, 54, 8, fill=PANEL),
        text(32, baseline + 1, str(value), 27, colour, anchor="middle", bold=True, room=50),
        text(62, baseline - 3, label, 16, INK, room=width - 66),
    ]
    if note:
        parts.append(text(width / 2, 46, note, 13, SOFT, anchor="middle", room=width - 10))
    return placed(x, 78, *parts)


def _victory(view: rg.View, words: Labels) -> Iterator[str]:
    metals = {rg.Medal.SILVER: "#cfd6dc", rg.Medal.BRONZE: "#cd8a52"}
    colour = metals.get(view.medal or rg.Medal.GOLD, GOLD)
    yield element("circle", cx=MARGIN + 60, cy=84, r=58, fill=PANEL, stroke=colour, stroke_width=4)
    yield art.crown(MARGIN + 22, 44, 76, colour)
    baseline = 86 if view.medal else 99
    yield text(_LEFT, baseline, words("victory"), 44, GOLD, bold=True, serif=True, room=_ROOM)
    if view.medal:
        yield text(_LEFT, 118, words(view.medal), 20, colour, room=_ROOM)


def _pile(x: float, count: int, label: str, colour: str) -> str:
    top = art.back(colour, crowned=False) if count else art.gap(SOFT)
    return placed(
        x,
        0,
        placed(15.5, 0, top, scale=0.48),
        text(39.5, 41, str(count), 21, INK, anchor="middle", bold=True),
        text(39.5, 84, label, 15, SOFT, anchor="middle", room=76),
    )


def _royals(view: rg.View) -> Iterator[str]:
    """The twelve enemies. Those in the Castle are bright, and the defeated have left a gap."""
    for number, card in enumerate(_ROYALS):
        row, column = divmod(number, 4)
        x, y = _PILES + 40.7 * column, 93 + 25.5 * row
        if card in view.castle:
            yield placed(x + 1, y + 0.5, art.index(card), scale=0.95)
        elif view.enemy and card == view.enemy.card:
            yield box(x + 2, y + 1.5, 34, 21, 3, fill=BLOOD, stroke=GOLD, stroke_width=2)
            yield art.crown(x + 11, y + 4, 16, GOLD)
        else:
            yield box(x + 1.5, y + 1, 35, 22, 4, fill=PANEL, stroke=LINE)
