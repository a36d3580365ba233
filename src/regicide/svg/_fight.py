"""The middle of a table: the enemy, the Castle and the Tavern. Its top edge is at y = 0."""

from collections.abc import Iterator

import regicide as rg
from regicide.svg import _art as art
from regicide.svg._felt import BLOOD, GOLD, INK, LINE, MARGIN, PANEL, ROSE, SMALL, SOFT, STEEL
from regicide.svg._markup import Labels, box, element, placed, text

# The enemy's numbers lie between its card and the piles.
_LEFT, _ROOM, _PILES = 150, 298, 460


def fight(view: rg.View, words: Labels) -> Iterator[str]:
    yield from _enemy(view.enemy, words) if view.enemy else _victory(view, words)
    yield _pile(0, view.tavern_size, words("tavern"), art.RED_BACK)
    yield _pile(47, len(view.castle), words("castle"), art.BLUE_BACK)
    yield from _royals(view)


def _enemy(enemy: rg.Enemy, words: Labels) -> Iterator[str]:
    yield placed(MARGIN, 2, art.face(enemy.card), scale=1.2)
    name = words.word(enemy.card, "name")
    yield text(_LEFT, 25, name, 26, INK, bold=True, serif=True, room=_ROOM)

    yield box(_LEFT, 36, _ROOM, 32, 8, fill=PANEL)
    yield box(_LEFT, 36, max(_ROOM * enemy.health / enemy.max_health, 6), 32, 8, fill=BLOOD)
    health = words("health", health=enemy.health, max_health=enemy.max_health)
    yield text(_LEFT + _ROOM / 2, 60, health, SMALL, INK, anchor="middle", bold=True, room=_ROOM)

    lowered = enemy.attack < enemy.base_attack
    note = words("attack_lowered", base=enemy.base_attack) if lowered else ""
    yield _figure(_LEFT, enemy.attack, ROSE, words("attack"), note)
    note = words("held_back", count=enemy.held_back) if enemy.held_back else ""
    yield _figure(_LEFT + _ROOM / 2 + 2, enemy.shield, STEEL, words("shield"), note)

    if enemy.immune and enemy.card.suit:
        immunity = words("immune", suit=enemy.card.suit)
        yield element("circle", cx=_LEFT + 13, cy=157, r=13, fill=art.PAPER)
        yield art.pip(enemy.card, _LEFT + 4, 148, 18)
        yield text(_LEFT + 33, 165, immunity, SMALL, INK, room=_ROOM - 33)
    else:
        yield text(_LEFT, 165, words("not_immune"), SMALL, SOFT, room=_ROOM)


def _figure(x: float, value: int, colour: str, label: str, note: str) -> str:
    """A large number with its label, and perhaps a note below them."""
    width, baseline = _ROOM / 2 - 2, 28 if note else 41
    parts = [
        box(0, 0, width, 64, 8, fill=PANEL),
        text(26, baseline + 1, str(value), 30, colour, anchor="middle", bold=True, room=47),
        text(52, baseline - 1, label, SMALL, INK, room=width - 53),
    ]
    if note:
        parts.append(text(width / 2, 55, note, SMALL, SOFT, anchor="middle", room=width))
    return placed(x, 74, *parts)


def _victory(view: rg.View, words: Labels) -> Iterator[str]:
    metals = {rg.Medal.SILVER: "#cfd6dc", rg.Medal.BRONZE: "#cd8a52"}
    colour = metals.get(view.medal or rg.Medal.GOLD, GOLD)
    yield element("circle", cx=MARGIN + 60, cy=84, r=58, fill=PANEL, stroke=colour, stroke_width=4)
    yield art.crown(MARGIN + 22, 44, 76, colour)
    baseline = 84 if view.medal else 99
    yield text(_LEFT + 8, baseline, words("victory"), 44, GOLD, bold=True, serif=True, room=_ROOM)
    if view.medal:
        yield text(_LEFT + 8, 122, words(view.medal), 26, colour, room=_ROOM)


def _pile(y: float, count: int, label: str, colour: str) -> str:
    top = art.back(colour, crowned=False) if count else art.gap(SOFT)
    return placed(
        _PILES,
        y,
        element("g", top, transform="translate(0 42) rotate(-90) scale(0.4)"),  # on its side
        text(28, 30, str(count), 24, INK, anchor="middle", bold=True),
        text(63, 30, label, SMALL, SOFT, room=108),
    )


def _royals(view: rg.View) -> Iterator[str]:
    """This game's enemies: a gap for each that is defeated, a crown for this one, then the rest."""
    waiting = list(view.castle)
    first_waiting = view.enemy_count - len(waiting)
    for number in range(view.enemy_count):
        row, column = divmod(number, 4)
        x, y = _PILES + 40.7 * column, 96 + 25.5 * row
        if number >= first_waiting:
            yield placed(x + 1, y + 0.5, art.index(waiting[number - first_waiting]), scale=0.95)
        elif number == view.defeated:
            yield box(x + 2, y + 1.5, 34, 21, 3, fill=BLOOD, stroke=GOLD, stroke_width=2)
            yield art.crown(x + 11, y + 4, 16, GOLD)
        else:
            yield box(x + 1.5, y + 1, 35, 22, 4, fill=PANEL, stroke=LINE)
