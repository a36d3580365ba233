"""The cards, and the green felt that tables and charts are drawn on.

Ranks are drawn as lines, so a card looks the same whatever fonts there are. A picture brings its
own felt, so it looks the same on a light page and a dark one.
"""

from functools import cache

import regicide as rg
from regicide.svg._markup import box, element, path, placed

CARD_WIDTH, CARD_HEIGHT, INDEX_WIDTH, INDEX_HEIGHT = 100, 140, 38, 24
WIDTH, MARGIN = 640, 20
INNER = WIDTH - 2 * MARGIN
# The smallest letters. They are 12 pixels high when a phone shows the picture 360 pixels wide.
SMALL = 22

FELT, PANEL, LINE, INK, SOFT = "#174539", "#10332b", "#4c7468", "#f3eedf", "#b5c7bf"
GOLD, BLOOD, ROSE, STEEL = "#e9c46a", "#bd352a", "#ff9d8f", "#8ec5e8"
PAPER, GILT, RED_BACK, BLUE_BACK = "#fcf8ec", "#dba62e", "#6e2230", "#28346b"
_SKIN, _EDGE = "#f1d2ad", "#8d8672"
_OWN = ""  # stands for the colour of the card's suit

_INKS = {
    rg.Suit.CLUBS: "#17703d",
    rg.Suit.DIAMONDS: "#1760b8",
    rg.Suit.HEARTS: "#c0281f",
    rg.Suit.SPADES: "#1d2129",
    None: "#7a33a8",
}


def _disc(x: float, y: float, r: float) -> str:
    return f"M{x - r:g} {y}a{r} {r} 0 0 1 {2 * r} 0a{r} {r} 0 0 1 {-2 * r} 0z"


# Pips and figures are drawn in a square of 100 by 100.
_STEM = "M47 60h6q1 26 14 36H33q13-10 14-36z"
_PIPS = {
    rg.Suit.CLUBS: (
        _disc(50, 26, 22) + _disc(26, 58, 22) + _disc(74, 58, 22) + _disc(50, 52, 12) + _STEM
    ),
    rg.Suit.DIAMONDS: "M50 2Q66 30 88 50Q66 70 50 98Q34 70 12 50Q34 30 50 2z",
    rg.Suit.HEARTS: "M50 94C30 72 5 56 5 32C5 4 42 0 50 28C58 0 95 4 95 32C95 56 70 72 50 94z",
    rg.Suit.SPADES: (
        "M50 2C68 26 93 38 93 59C93 82 60 84 50 62C40 84 7 82 7 59C7 38 32 26 50 2z" + _STEM
    ),
    None: "M50 4 62 36 96 38 69 59 78 93 50 74 22 93 31 59 4 38 38 36z",
}
_EYES = _disc(43, 48, 2.2) + _disc(57, 48, 2.2)
_FACE = [
    ("M8 100Q10 74 38 70h24Q90 74 92 100z", _OWN),
    ("M38 70 50 92 62 70z", GILT),
    ("M33 34h34v20a17 19 0 0 1-34 0z", _SKIN),
    (_EYES + "M38 41l9 2v2l-9-2zM62 41l-9 2v2l9-2zM45 61h10v2H45z", "#33261c"),
]
_FIGURES = {
    rg.Rank.JACK: [
        *_FACE,
        ("M52 24Q62 0 88 6Q78 24 52 26z", GILT),
        ("M27 39Q28 16 50 16T73 39z", _OWN),
    ],
    rg.Rank.QUEEN: [
        ("M30 34h40l8 42H22z", "#6b4226"),
        *_FACE,
        ("M31 37 26 18l14 9 10-16 10 16 14-9-5 19z", GILT),
        (_disc(26, 16, 3) + _disc(50, 9, 3) + _disc(74, 16, 3), GILT),
    ],
    rg.Rank.KING: [
        *_FACE,
        ("M33 54q8 6 17 1q9 5 17-1q2 22-17 32q-19-10-17-32z", "#b9b6ae"),
        ("M30 38 25 8l13 13 12-19 12 19 13-13-5 30z", GILT),
        (_disc(50, 28, 4), _OWN),
    ],
    rg.Rank.JESTER: [
        *_FACE,
        ("M31 38Q26 24 10 30Q18 8 42 24Q42 8 50 4Q58 8 58 24Q82 8 90 30Q74 24 69 38z", _OWN),
        (_disc(10, 33, 4) + _disc(50, 5, 4) + _disc(90, 33, 4), GILT),
    ],
}
_CROWN = "M14 68 5 22l25 21L50 10l20 33 25-21-9 46zM14 75h72v11H14z"

# The pen strokes of each rank, from the Ace up. They are 24 high, and centred on x = 8.
_STROKES = [
    "M0 24 8 0l8 24M2.8 17h10.4M-2 24h5M13 24h5",
    "M1 5.5C2-2 15-2 15 6.5C15 13 3 16 1 24h14.5",
    "M1.5 3.5C5-2 14.5-.5 14.5 5.7Q14.5 11.3 7 11.3Q15.5 11.3 15.5 17.5C15.5 25 4 26 .5 20.5",
    "M12 24V0L0 17h17",
    "M14 0H3.2L2 11C7 7 15.5 9 15.5 16.3C15.5 25 4.5 26 .8 20.8",
    "M13.5 1.5C6-3 .8 4 .8 14v2.5a7.3 7.5 0 0 0 14.6 0a7.3 7.3 0 0 0-14.6 0",
    "M.5 3V0h15Q7.5 11 6 24",
    "M8 11a6.3 5.5 0 0 1 0-11a6.3 5.5 0 0 1 0 11a7.4 6.5 0 0 0 0 13a7.4 6.5 0 0 0 0-13",
    "M2.5 22.5C10 27 15.2 20 15.2 10V7.5a7.3 7.5 0 0 0-14.6 0a7.3 7.3 0 0 0 14.6 0",
    "M-6 3.5-1.5 0v24M14 0C4.7 0 4.7 24 14 24S23.3 0 14 0z",
    "M7 0h9M12 0v17C12 26 1 26 .5 18.5",
    "M8 0C-4.5 0-4.5 24 8 24S20.5 0 8 0zM9 17.5Q12 26.5 18 27",
    "M2 0v24M-.5 0h5M-.5 24h5M15 0 2 14M6.5 10 16 24M13 0h4M14 24h4",
    "M1 0 15 24M15 0 1 24M-1 0h4.5M12.5 0H17M-1 24h4.5M12.5 24H17",
]
_RANKS = dict(zip(rg.Rank, _STROKES, strict=True))


def felt(height: float) -> str:
    return box(1, 1, WIDTH - 2, height - 2, 16, fill=FELT, stroke=LINE, stroke_width=2)


def _rank(card: rg.Card, x: float, y: float, scale: float) -> str:
    pen = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    strokes = path(_RANKS[card.rank], "none", stroke=_INKS[card.suit], stroke_width=4.6, **pen)
    return placed(x, y, strokes, scale=scale)


def pip(card: rg.Card, x: float, y: float, size: float) -> str:
    return placed(x, y, path(_PIPS[card.suit], _INKS[card.suit]), scale=size / 100)


def _inset(margin: float, radius: float, **paint: str | float) -> str:
    """A box that lies this far inside a card's edge."""
    return box(margin, margin, CARD_WIDTH - 2 * margin, CARD_HEIGHT - 2 * margin, radius, **paint)


_BLANK = _inset(0.75, 10, fill=PAPER, stroke=_EDGE, stroke_width=1.5)


@cache
def face(card: rg.Card) -> str:
    if card.rank in _FIGURES:
        shapes = [path(outline, fill or _INKS[card.suit]) for outline, fill in _FIGURES[card.rank]]
        middle = placed(3, 44.5, *shapes, scale=0.94)
    else:
        middle = pip(card, 21, 51, 58)
    left = 18 if card.rank is rg.Rank.TEN else 13
    return _BLANK + middle + _rank(card, left, 12, 1.1) + pip(card, 61, 9, 31)


def back(colour: str = RED_BACK, *, crowned: bool = True) -> str:
    diamonds = "".join(
        f"M{x} {y}l5 7.5-5 7.5-5-7.5z" for x in range(20, 81, 15) for y in range(16, 110, 23)
    )
    drawing = _BLANK + _inset(5, 6.5, fill=colour) + path(diamonds, "#fff", fill_opacity=0.1)
    drawing += _inset(10, 3.5, fill="none", stroke=GILT, stroke_width=1.5)
    seal = element("circle", cx=50, cy=70, r=27, fill=colour, stroke=GILT, stroke_width=2)
    return drawing + seal + crown(32, 51, 36) if crowned else drawing


def gap(colour: str = _EDGE) -> str:
    """The outline of a place where there is no card."""
    return _inset(1, 10, fill="none", stroke_width=2, stroke=colour, stroke_dasharray="7 6")


def crown(x: float, y: float, size: float, colour: str = GILT) -> str:
    return placed(x, y, path(_CROWN, colour), scale=size / 100)


@cache
def index(card: rg.Card) -> str:
    """Only a card's rank and suit, side by side, for places too small for its face."""
    paper = box(0, 0, INDEX_WIDTH, INDEX_HEIGHT, 4, fill=PAPER)
    return paper + _rank(card, 6.5, 5.5, 0.54) + pip(card, 20.5, 4, 16)
