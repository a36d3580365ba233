"""Redraw the pictures of the docs that come from the library: `python tools/draw_pictures.py`."""

import random
from collections.abc import Iterator
from pathlib import Path

import regicide as rg
from regicide import svg
from regicide.bots import play_out
from regicide.svg import _art as art
from regicide.svg._art import GOLD, INK, INNER, MARGIN, PANEL, SOFT, WIDTH, felt
from regicide.svg._markup import Labels, box, document, placed, text

IMAGES = Path(__file__).parent.parent / "docs" / "images"
ROW = 76


def cards() -> str:
    return svg.cards("AD 7S 10C JC QH KS X1", height=112)


def table() -> str:
    state = rg.position(
        hands=["2C 5D 7H 9S 10C JD", "3H 4H 8C", "AC 6D 6H 8D JC"],
        enemy="QH",
        damage=14,
        spades=6,
        table=["AD 5S", "4C"],
        discard="3C 3D 7D 9H 10H JH JS",
        yielded=[False, False, True],
    )
    return svg.table(rg.observe(state, 0), names=["Ana", "Luis", "Inés"])


def review() -> str:
    from regicide import analysis
    from regicide.bots import casual_bot

    game = play_out(rg.new_game(players=2, seed=5), casual_bot, random.Random(0))
    return svg.chart(analysis.review(game))


def layers() -> str:
    """The worked example of docs/frontends/hiding.md."""
    state = rg.position(
        hands=["2H 3D 10C", "9C 9S"],
        enemy="JS",
        damage=18,
        tavern=["4C 5D 6S 7H"],
        discard="8D 10S",
        castle="JC",
        seed=1,
    )
    before = rg.apply(state, rg.Play("2H"))
    after = rg.apply(before, rg.Play("3D"))
    origins = ["Top: the enemy that was killed exactly", "What the Tavern held before"]
    origins.append("Bottom: the cards that Hearts healed")
    parts = [heading(38, "1. The Tavern's layers, after the 2 of Hearts")]
    for row, (layer, origin) in enumerate(zip(before.tavern, origins, strict=True)):
        parts.append(placed(MARGIN, 54 + ROW * row, *tray(layer), text(230, 41, origin, 16, INK)))

    top = 54 + ROW * len(origins) + 66
    parts.append(heading(top - 36, "2. The pools, after the 3 of Diamonds"))
    columns = {"In P1's hand": 290, "In P2's hand": 410, "In the Tavern": 530}
    parts += [text(MARGIN + x, top - 9, c, 15, SOFT, anchor="middle") for c, x in columns.items()]
    for row, pool in enumerate(after.pools):
        counts = [
            text(x, 44, str(count), 24, GOLD if count else SOFT, anchor="middle", bold=count > 0)
            for x, count in zip(columns.values(), (*pool.in_hands, pool.in_tavern), strict=True)
        ]
        parts.append(placed(MARGIN, top + ROW * row, *tray(pool.cards), *counts))
    height = top + ROW * len(after.pools) + 14
    return document(
        WIDTH, height, felt(height), *parts, title="Layers and pools", voice=Labels("en")
    )


def heading(y: float, words: str) -> str:
    return text(MARGIN, y, words, 19, INK, bold=True, serif=True, room=INNER)


def tray(shown: rg.CardSet) -> Iterator[str]:
    yield box(0, 0, INNER, 70, 10, fill=PANEL)
    for number, card in enumerate(shown):
        yield placed(5 + 47 * number, 5, art.face(card), scale=60 / art.CARD_HEIGHT)


if __name__ == "__main__":
    for draw in (cards, table, layers, review):
        (IMAGES / f"{draw.__name__}.svg").write_text(draw() + "\n", "utf-8")
