"""Pictures of one card, and of several side by side."""

import regicide as rg
from regicide._checks import check_range
from regicide.svg import _art as art
from regicide.svg._markup import Labels, document, placed

_MAX_HEIGHT = 10_000
_IN_A_ROW = 12
_GAP = 8


def card(card: rg.Card | str | None, *, height: int = 140, lang: str = "en") -> str:
    """A picture of one card. Added in 1.1.

    >>> from regicide import svg
    >>> "<title>Queen of Hearts</title>" in svg.card("QH", height=60)
    True

    Args:
        card: A card or its notation. `None` is the back of a card.
        height: In pixels, from 1 to 10,000. The width is five sevenths of it.
        lang: The language of the title, which screen readers say.

    Raises:
        ParseError: The text is not exactly one card.
        InvalidSetup: The height is outside its limits, or the language is not known.
    """
    scale, words = _scale(height), Labels(lang)
    if isinstance(card, str):
        card = rg.Card.parse(card)
    if card is None:
        drawing, title = art.back(), words("back")
    elif isinstance(card, rg.Card):
        drawing, title = art.face(card), rg.describe(card, lang=lang)
    else:
        raise TypeError(f"card must be a Card, its text or None, not {type(card).__name__}")
    return document(art.WIDTH, art.HEIGHT, drawing, title=title, voice=words, scale=scale)


def cards(cards: rg.Cards, *, height: int = 140, lang: str = "en") -> str:
    """A picture of cards side by side in card order, twelve to a row. Added in 1.1.

    >>> from regicide import svg
    >>> "<title>Ace of Diamonds and 7 of Spades</title>" in svg.cards("7S AD")
    True

    Args:
        cards: Anything that makes a `CardSet`. With no cards, the picture is an empty outline.
        height: The height of each card in pixels, from 1 to 10,000.
        lang: The language of the title, which screen readers say.

    Raises:
        ParseError: The text holds something that is not a card, or names a card twice.
        InvalidSetup: The height is outside its limits, or the language is not known.
    """
    scale, words, shown = _scale(height), Labels(lang), rg.CardSet(cards)
    drawings = [art.face(card) for card in shown] or [art.gap()]
    across, down = art.WIDTH + _GAP, art.HEIGHT + _GAP
    rows = [drawings[start : start + _IN_A_ROW] for start in range(0, len(drawings), _IN_A_ROW)]
    return document(
        across * len(rows[0]) - _GAP,
        down * len(rows) - _GAP,
        *(
            placed(across * x, down * y, drawing)
            for y, row in enumerate(rows)
            for x, drawing in enumerate(row)
        ),
        title=rg.describe(shown, lang=lang),
        voice=words,
        scale=scale,
    )


def _scale(height: int) -> float:
    return check_range("height", height, 1, _MAX_HEIGHT) / art.HEIGHT
