"""The middle of a table: the enemy, the Castle, the Tavern, and the panels that variants add."""

from collections.abc import Iterable, Iterator

import regicide as rg
from regicide.svg import _art as art
from regicide.svg._art import GOLD, INK, INNER, LINE, MARGIN, PANEL, ROSE, SMALL, SOFT
from regicide.svg._markup import Labels, box, element, placed, shortened, text, width_of, wrapped

# The enemy's numbers lie between its card and the piles.
_LEFT, _ROOM, _PILES = 150, 298, 460
_GAP, _PADDING, _LINE_HEIGHT, _MOST_LINES = 6, 8, 27, 3
_PANEL_ROOM, _CARD_STEP = INNER - 2 * _PADDING, art.INDEX_WIDTH + 3

_Panel = tuple[str, float, float]  # markup, width and height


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
    yield box(_LEFT, 36, max(_ROOM * enemy.health / enemy.max_health, 6), 32, 8, fill=art.BLOOD)
    health = words("health", health=enemy.health, max_health=enemy.max_health)
    yield text(_LEFT + _ROOM / 2, 60, health, SMALL, INK, anchor="middle", bold=True, room=_ROOM)

    lowered = enemy.attack < enemy.base_attack
    note = words("attack_lowered", base=enemy.base_attack) if lowered else ""
    yield _figure(_LEFT, enemy.attack, ROSE, words("attack"), note)
    note = words("held_back", count=enemy.held_back) if enemy.held_back else ""
    yield _figure(_LEFT + _ROOM / 2 + 2, enemy.shield, art.STEEL, words("shield"), note)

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
            yield box(x + 2, y + 1.5, 34, 21, 3, fill=art.BLOOD, stroke=GOLD, stroke_width=2)
            yield art.crown(x + 11, y + 4, 16, GOLD)
        else:
            yield box(x + 1.5, y + 1, 35, 22, 4, fill=PANEL, stroke=LINE)


def variant_panels(view: rg.View, words: Labels) -> tuple[str, float]:
    """Rows of the enemy's abilities, the counters and the piles, and the height of those rows.

    The abilities get room for any enemy, so only counters and piles change the table's size.
    """
    royals = [card for card in rg.DECK if rg.Rank.JACK <= card.rank <= rg.Rank.KING]
    by_enemy = {card: _in_rows(_abilities(card, words)) for card in royals}
    top = max(height for _, height in by_enemy.values())
    below, bottom = _in_rows(_counters_and_piles(view, words), top)
    return (by_enemy[view.enemy.card][0] if view.enemy else "") + below, bottom


def _abilities(card: rg.Card, words: Labels) -> Iterator[_Panel]:
    for ability in words.abilities(card):
        for phrase in ability.split(words.say("list.semicolon")):
            yield _panel(phrase, ROSE)


def _counters_and_piles(view: rg.View, words: Labels) -> Iterator[_Panel]:
    for label, number in words.labelled(view.memory):
        name = shortened(label, SMALL, 1.5 * _PANEL_ROOM)  # so that the number is never cut off
        yield _panel(words("counter", name=name, number=number), LINE)
    for label, cards in words.labelled(view.aside):
        yield _panel(label, LINE, cards)


def _panel(label: str, edge: str, cards: Iterable[rg.Card] = ()) -> _Panel:
    """A box with a few lines of text, and perhaps the indexes of some cards below them."""
    lines = wrapped(label, SMALL, _PANEL_ROOM, bold=True)
    lines[_MOST_LINES - 1 :] = [" ".join(lines[_MOST_LINES - 1 :])]
    lines = [shortened(line, SMALL, _PANEL_ROOM) for line in lines if line]
    indexes, in_a_row = [art.index(card) for card in cards], _PANEL_ROOM // _CARD_STEP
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
    return frame + "".join(parts), width, height


def _in_rows(panels: Iterable[_Panel], top: float = 0) -> tuple[str, float]:
    parts, x, bottom = [], 0.0, top
    for markup, width, height in panels:
        if x + width > INNER:
            x, top = 0, bottom
        parts.append(placed(MARGIN + x, top + _GAP / 2, markup))
        x, bottom = x + width + _GAP, max(bottom, top + height + _GAP)
    return "".join(parts), bottom
