"""Pictures of one card, and of several side by side."""

import math

import regicide as rg
from regicide._checks import check_range, wrong_type
from regicide.svg import _art as art
from regicide.svg._art import CARD_HEIGHT, CARD_WIDTH
from regicide.svg._markup import Labels, document, placed

_IN_A_ROW, _GAP = 12, 8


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
    if not isinstance(card, rg.Card | None):
        raise wrong_type("card", "a Card, its text or None", card)
    drawing = art.face(card) if card else art.back()
    title = words.word(card, "name") if card else words("back")
    return document(CARD_WIDTH, CARD_HEIGHT, drawing, title=title, voice=words, scale=scale)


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
    columns, rows = min(len(drawings), _IN_A_ROW), math.ceil(len(drawings) / _IN_A_ROW)
    across, down = CARD_WIDTH + _GAP, CARD_HEIGHT + _GAP
    size = across * columns - _GAP, down * rows - _GAP
    parts = [placed(n % columns * across, n // columns * down, d) for n, d in enumerate(drawings)]
    return document(*size, *parts, title=words.word(shown, "name"), voice=words, scale=scale)


def _scale(height: int) -> float:
    return check_range("height", height, 1, 10_000) / CARD_HEIGHT
