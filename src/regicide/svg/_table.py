"""A picture of a whole table. From the top: the seats, the fight, the face-up cards, the hand."""

from collections.abc import Iterable, Iterator, Sequence

import regicide as rg
from regicide.svg import _art as art
from regicide.svg import _fight
from regicide.svg._felt import GOLD, INK, INNER, MARGIN, PANEL, ROSE, SOFT, WIDTH, cloth
from regicide.svg._markup import box, document, placed, shortened, text, width_of
from regicide.svg._words import Labels

_SEATS_TOP, _FIGHT_TOP, _PLAYED_TOP, _DISCARD_TOP, _STATUS, _HAND_TOP = 20, 88, 266, 362, 484, 500
_TRAY_HEIGHT, _PADDING = 70, 5
_OWN_HAND_HEIGHT, _OPEN_HAND_HEIGHT = 98, 70


def table(view: rg.View, *, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """A picture of the table as one seat, or a spectator, sees it. Added in 1.1.

    It is 640 pixels wide, and keeps one height for the whole game. It shows no more than the view
    holds, so it is safe to send to that player. A name that is too long is cut short.

    >>> from regicide import svg
    >>> view = rg.observe(rg.new_game(players=2, seed=7), seat=0)
    >>> "Le toca jugar a Ana." in svg.table(view, lang="es", names=["Ana", "Luis"])
    True

    Args:
        view: From `observe`. A state is refused, because it holds every hand.
        lang: The language of the labels, as in `describe`.
        names: What to call each seat, in place of `P1` to `P4`. A name is always shown as text.

    Raises:
        InvalidSetup: The language is not known.
    """
    if not isinstance(view, rg.View):
        kind = type(view).__name__
        raise TypeError(f"view must be a View, as from observe(state, seat), not {kind}")
    description = rg.describe(view, lang=lang, names=names)  # this checks `lang` and `names` too
    words = Labels(lang)
    hand = [] if view.seat is None else _hand(view.hand, _HAND_TOP, _OWN_HAND_HEIGHT, words)
    bottom = _STATUS if view.seat is None else _HAND_TOP + _OWN_HAND_HEIGHT
    return _picture(view, _names(view, names or ()), words, description, hand, bottom)


def open_table(state: rg.State) -> str:
    """The table with every hand face up."""
    if state.players == 1:
        return table(rg.observe(state, 0))
    view, words = rg.observe(state, None), Labels("en")
    names, description, hands = _names(view, ()), [rg.describe(view)], []
    for seat, (name, cards) in enumerate(zip(names, state.hands, strict=True)):
        top = _HAND_TOP + seat * (_OPEN_HAND_HEIGHT + 8)
        colour = GOLD if seat == view.turn and not view.is_over else SOFT
        hands.append(text(MARGIN, top + 41, name, 17, colour, bold=True))
        hands += _hand(cards, top, _OPEN_HAND_HEIGHT, words, left=MARGIN + 42)
        description.append(f"{name}: {rg.describe(cards)}.")
    return _picture(view, names, words, "\n".join(description), hands, top + _OPEN_HAND_HEIGHT)


def _picture(
    view: rg.View,
    names: list[str],
    words: Labels,
    description: str,
    hands: Iterable[str],
    bottom: int,
) -> str:
    status = _status(view, names, words)
    colour = ROSE if view.is_over and not view.won else GOLD
    discard_pile = words("discard_pile", count=len(view.discard))
    return document(
        WIDTH,
        bottom + MARGIN,
        cloth(bottom + MARGIN),
        placed(MARGIN, _SEATS_TOP, *_seats(view, names, words)),
        placed(0, _FIGHT_TOP, *_fight.fight(view, words)),
        placed(MARGIN, _PLAYED_TOP, *_tray(words("played"), [[*play] for play in view.table], 10)),
        placed(MARGIN, _DISCARD_TOP, *_tray(discard_pile, [[card] for card in view.discard], 3)),
        text(WIDTH / 2, _STATUS, status, 18, colour, anchor="middle", bold=True, room=INNER),
        *hands,
        title=f"{words('table')}. {status}",
        description=description,
        lang=words.code,
    )


def _names(view: rg.View, given: Sequence[str]) -> list[str]:
    """A name for each seat, on one line and without the characters that XML forbids."""
    names = []
    for seat in range(view.players):
        name = given[seat] if seat < len(given) else ""
        # The zero-width joiners are not printable, but emoji and some scripts need them.
        shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in name)
        names.append(" ".join(shown.split()) or f"P{seat + 1}")
    return names


def _status(view: rg.View, names: list[str], words: Labels) -> str:
    if view.outcome:
        return rg.describe(view.outcome, lang=words.code)
    name = shortened(names[view.turn], 18, 280)
    if view.enemy and view.phase is rg.Phase.DISCARD:
        return words("to_pay", name=name, owed=view.enemy.attack)
    return words("to_play", name=name)


def _seats(view: rg.View, names: list[str], words: Labels) -> Iterator[str]:
    has_flips = view.players == 1 and view.rules.solo_flips > 0
    step = (INNER + 8) / (view.players + has_flips)
    for seat, name in enumerate(names):
        yield placed(seat * step, 0, *_seat(view, seat, name, step - 8, words))
    if has_flips:
        jester = art.face(rg.DECK[-1]) if view.flips_left else art.gap(SOFT)
        flips = words("flips", count=view.flips_left)
        yield box(step, 0, step - 8, 54, 10, fill=PANEL)
        yield placed(step + 10, 6, jester, scale=0.3)
        yield text(step + 50, 33, flips, 16, INK, room=step - 68)


def _seat(view: rg.View, seat: int, name: str, width: float, words: Labels) -> Iterator[str]:
    is_acting = seat == view.turn and not view.is_over
    yield box(0, 0, width, 54, 10, fill=PANEL, stroke=GOLD if is_acting else "none", stroke_width=2)
    you = " " + words("you") if seat == view.seat and view.players > 1 else ""
    room = width - 18
    name = shortened(name, 13, room - width_of(you, 13))  # first smaller letters, then fewer
    yield text(10, 22, name + you, 16, INK, bold=True, room=room)
    size = view.hand_sizes[seat]
    for number in range(size):
        yield box(10.5 + 4 * number, 31, 11, 15, 2, fill=art.RED_BACK, stroke=art.GOLD)
    left = 23 + 4 * size if size else 10
    count = f"{size}, {words('yielded')}" if view.yielded[seat] else str(size)
    yield text(left, 44, count, 15, SOFT, room=width - left - 6)


def _tray(label: str, groups: list[list[rg.Card]], gap: float) -> Iterator[str]:
    """Face-up cards in groups, `gap` apart. If their faces do not fit, their indexes are shown."""
    yield text(2, 14, label, 15, SOFT)
    yield box(0, 21, INNER, _TRAY_HEIGHT, 10, fill=PANEL)
    room = _TRAY_HEIGHT - 2 * _PADDING
    draw, scale = art.face, room / art.HEIGHT
    places = _flow(groups, art.WIDTH * scale, gap)
    rows = 1
    while any(row >= rows for _, _, row in places):
        rows += 1
        draw, scale = art.index, min((room / rows - 2) / art.INDEX_HEIGHT, 1.15)
        places = _flow(groups, art.INDEX_WIDTH * scale, gap)
    for card, x, row in places:
        yield placed(_PADDING + x, 21 + _PADDING + row * (room + 2) / rows, draw(card), scale=scale)


def _flow(
    groups: list[list[rg.Card]], width: float, gap: float
) -> list[tuple[rg.Card, float, int]]:
    """Each card with its x and its row. A group is never split between rows."""
    places, x, row = [], 0.0, 0
    for group in groups:
        if x + (width + 1) * len(group) - 1 > INNER - 2 * _PADDING:
            x, row = 0, row + 1
        for card in group:
            places.append((card, x, row))
            x += width + 1
        x += gap - 1
    return places


def _hand(
    cards: rg.CardSet, top: float, height: float, words: Labels, left: float | None = None
) -> Iterator[str]:
    """A row of cards that starts at `left`, or else is centred."""
    if not cards:
        x, anchor = (WIDTH / 2, "middle") if left is None else (left, "start")
        yield text(x, top + height / 2 + 6, words("no_cards"), 16, SOFT, anchor=anchor)
        return
    scale = min(height / art.HEIGHT, ((INNER + 5) / len(cards) - 5) / art.WIDTH)
    step = art.WIDTH * scale + 5
    if left is None:
        left = (WIDTH + 5 - step * len(cards)) / 2
    for number, card in enumerate(cards):
        yield placed(left + step * number, top, art.face(card), scale=scale)
