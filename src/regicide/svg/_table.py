"""A picture of a whole table. From the top: the seats, the fight, the face-up cards, the hand."""

from collections.abc import Iterable, Iterator, Sequence

import regicide as rg
from regicide._checks import check_type
from regicide.svg import _art as art
from regicide.svg import _cards
from regicide.svg._art import GOLD, INK, INNER, LINE, MARGIN, PANEL, ROSE, SMALL, SOFT, WIDTH, felt
from regicide.svg._fight import fight, variant_panels
from regicide.svg._markup import Labels, box, document, placed, shortened, text, width_of, wrapped

_SEATS_TOP, _FIGHT_TOP, _PLAYED_TOP, _DISCARD_TOP = 12, 80, 256, 346
_STATUS, _HAND_TOP = 484, 500
_SEAT_HEIGHT, _PLAYED_HEIGHT, _DISCARD_HEIGHT, _PADDING = 60, 60, 72, 4
_OWN_HAND_HEIGHT, _OPEN_HAND_HEIGHT = 98, 70
_Groups = Sequence[rg.CardSet]


def table(view: rg.View, *, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """A picture of the table as one seat, or a spectator, sees it. Added in 1.1.

    It is 640 pixels wide. Its height changes during a game only to make room for a variant's
    counters and piles. It shows no more than the view holds, so it is safe to send to that player.
    A name that is too long is cut short. If the view is `guessed`, the discard pile lies face down.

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
    check_type("view", view, rg.View, "see observe")
    description = rg.describe(view, lang=lang, names=names)
    words = Labels(lang, names, view.rules)
    hand = [] if view.seat is None else _hand(view.hand, _HAND_TOP, _OWN_HAND_HEIGHT, words)
    bottom = _STATUS if view.seat is None else _HAND_TOP + _OWN_HAND_HEIGHT
    return _picture(view, words, description, hand, bottom)


def notebook_picture(value: rg.Card | rg.CardSet | rg.View | rg.State | rg.Game) -> str:
    """What the `_repr_svg_` of each of these values returns."""
    if isinstance(value, rg.Card | rg.CardSet):
        return _cards.cards(value, height=_OWN_HAND_HEIGHT)
    if isinstance(value, rg.View):
        return table(value)
    return _open_table(value.state if isinstance(value, rg.Game) else value)


def _open_table(state: rg.State) -> str:
    """The table with every hand face up."""
    if state.players == 1:
        return table(rg.observe(state, 0))
    view, words = rg.observe(state, None), Labels("en", rules=state.rules)
    description, hands = [rg.describe(view)], []
    for seat, cards in enumerate(state.hands):
        name, top = words.seat(seat), _HAND_TOP + seat * (_OPEN_HAND_HEIGHT + 8)
        colour = GOLD if seat == view.turn and not view.is_over else SOFT
        hands.append(text(MARGIN, top + 43, name, SMALL, colour, bold=True))
        hands += _hand(cards, top, _OPEN_HAND_HEIGHT, words, left=MARGIN + 42)
        description.append(f"{name}: {rg.describe(cards)}.")
    return _picture(view, words, "\n".join(description), hands, top + _OPEN_HAND_HEIGHT)


def _picture(
    view: rg.View, words: Labels, description: str, hands: Iterable[str], bottom: int
) -> str:
    names = [" ".join(words.seat(seat).split()) for seat in range(view.players)]
    status = _status(view, names, words)
    panels, room = variant_panels(view, words)
    status_lines = _status_lines(status, ROSE if view.is_over and not view.won else GOLD)
    return document(
        WIDTH,
        bottom + room + MARGIN,
        felt(bottom + room + MARGIN),
        placed(MARGIN, _SEATS_TOP, *_seats(view, names, words)),
        placed(0, _FIGHT_TOP, *fight(view, words)),
        placed(0, _PLAYED_TOP, panels),
        placed(0, room, *_face_up(view, words), *status_lines, *hands),
        title=words("title", status=status),
        description=description,
        voice=words,
    )


def _status(view: rg.View, names: list[str], words: Labels) -> str:
    if view.outcome:
        return rg.describe(view.outcome, lang=words.code)
    name = shortened(names[view.turn], SMALL, 300)
    if view.enemy and view.phase is rg.Phase.DISCARD:
        return words("to_pay", name=name, owed=view.enemy.attack)
    return words("to_play", name=name)


def _status_lines(status: str, colour: str) -> Iterator[str]:
    """One large line, or else two smaller ones."""
    first, *rest = wrapped(status, SMALL, INNER, bold=True)
    size, lines = (SMALL, [first, status[len(first) :].strip()]) if rest else (28, [first])
    for row, line in enumerate(lines):
        y = _STATUS + 23 * row - 14 * bool(rest)
        yield text(WIDTH / 2, y, line, size, colour, anchor="middle", bold=True, room=INNER)


def _seats(view: rg.View, names: list[str], words: Labels) -> Iterator[str]:
    has_flips = view.players == 1 and view.rules.solo_flips > 0
    step = 232 if has_flips else (INNER + 6) / view.players
    for seat, name in enumerate(names):
        yield placed(seat * step, 0, *_seat(view, seat, name, step - 6, words))
    if has_flips:
        jester = art.face(rg.DECK[-1]) if view.flips_left else art.gap(SOFT)
        flips = words("flips", count=view.flips_left)
        yield box(step, 0, INNER - step, _SEAT_HEIGHT, 10, fill=PANEL)
        yield placed(step + 8, 6, jester, scale=0.34)
        yield text(step + 50, 38, flips, SMALL, INK, room=INNER - step - 54)


def _seat(view: rg.View, seat: int, name: str, width: float, words: Labels) -> Iterator[str]:
    is_acting = seat == view.turn and not view.is_over
    is_own = seat == view.seat and view.players > 1
    edge = GOLD if is_acting else LINE if is_own else "none"
    yield box(0, 0, width, _SEAT_HEIGHT, 10, fill=PANEL, stroke=edge, stroke_width=3)
    room = width - 12
    if is_own and width_of(marked := words("you", name=name), SMALL) <= room:
        name = marked
    yield text(8, 25, shortened(name, SMALL, room), SMALL, INK, bold=True)
    size = view.hand_sizes[seat]
    count = words("yielded", count=size) if view.yielded[seat] else str(size)
    # A fan of cards stands before their number, as far as there is room.
    fan = max(min(size, int(room - width_of(count, SMALL, bold=False) - 14) // 4), 0)
    for number in range(fan):
        yield box(8.5 + 4 * number, 34, 12, 17, 2, fill=art.RED_BACK, stroke=art.GILT)
    left = 22 + 4 * fan if fan else 8
    yield text(left, 51, count, SMALL, SOFT, room=width - left - 2)


def _face_up(view: rg.View, words: Labels) -> Iterator[str]:
    yield placed(MARGIN, _PLAYED_TOP, *_tray(words("played"), view.table, 10, _PLAYED_HEIGHT))
    if view.enemy:
        count = words("enemy_number", number=view.defeated + 1, count=view.enemy_count)
        yield text(WIDTH - MARGIN, _PLAYED_TOP + 21, count, SMALL, INK, anchor="end", room=240)
    label = words("discard_pile", count=len(view.discard))
    discards = [] if view.guessed else [rg.CardSet(card) for card in view.discard]
    yield placed(MARGIN, _DISCARD_TOP, *_tray(label, discards, 3, _DISCARD_HEIGHT))
    if view.guessed and view.discard:  # only the number is known, so the pile lies face down
        scale = (_DISCARD_HEIGHT - 2 * _PADDING) / art.CARD_HEIGHT
        yield placed(MARGIN + _PADDING, _DISCARD_TOP + 28 + _PADDING, art.back(), scale=scale)


def _tray(label: str, groups: _Groups, gap: float, height: float) -> Iterator[str]:
    """Face-up cards in groups, `gap` apart. If their faces do not fit, their indexes are shown."""
    yield text(2, 21, label, SMALL, SOFT, room=350)
    yield box(0, 28, INNER, height, 10, fill=PANEL)
    room = height - 2 * _PADDING
    draw, scale = art.face, room / art.CARD_HEIGHT
    places, rows = _flow(groups, art.CARD_WIDTH * scale, gap), 1
    while any(row >= rows for _, _, row in places):
        rows += 1
        draw, scale = art.index, min((room / rows - 2) / art.INDEX_HEIGHT, 1.15)
        places = _flow(groups, art.INDEX_WIDTH * scale, gap)
    for card, x, row in places:
        yield placed(_PADDING + x, 28 + _PADDING + row * (room + 2) / rows, draw(card), scale=scale)


def _flow(groups: _Groups, width: float, gap: float) -> list[tuple[rg.Card, float, int]]:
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
        yield text(x, top + height / 2 + 6, words("no_cards"), SMALL, SOFT, anchor=anchor)
        return
    scale = min(height / art.CARD_HEIGHT, ((INNER + 5) / len(cards) - 5) / art.CARD_WIDTH)
    step = art.CARD_WIDTH * scale + 5
    if left is None:
        left = (WIDTH + 5 - step * len(cards)) / 2
    for number, card in enumerate(cards):
        yield placed(left + step * number, top, art.face(card), scale=scale)
