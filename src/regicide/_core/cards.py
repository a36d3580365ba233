"""Suits, ranks, cards, sets of cards and their notation.

Inside the core a set of cards is a *mask*: an int in which bit `i` stands for `DECK[i]`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, StrEnum, auto
from typing import Any, TypeAlias, TypeVar, final

import attrs

from regicide._checks import bounded, check_range, check_type, wrong_type
from regicide._core.drafts import filled
from regicide._core.notebook import picture
from regicide._errors import ParseError, translatable
from regicide._languages.messages import quote

S = TypeVar("S", int, bytes)


class Suit(StrEnum):
    """The four suits, in card order."""

    CLUBS = auto()
    """Double the play's damage."""
    DIAMONDS = auto()
    """Draw cards from the Tavern."""
    HEARTS = auto()
    """Put discarded cards under the Tavern."""
    SPADES = auto()
    """Lower the enemy's attack."""

    @property
    def symbol(self) -> str:
        """One of `♣ ♦ ♥ ♠`. Added in 1.1."""
        return _SYMBOLS[self]


_SYMBOLS = dict(zip(Suit, "♣♦♥♠", strict=True))


class Rank(IntEnum):
    """Ranks compare in game order. `Rules.value` gives what a card is worth."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    JESTER = 14


@final
@attrs.frozen(init=False, order=True, repr=False, match_args=False)
class Card:
    """One of the 54 cards, from `Card("7S")` or `DECK`. `str` gives `7S`, `10H`, `AD`, `X1`.

    Cards compare in *card order*: by rank, then by suit, with the two Jesters last.
    """

    _index: int
    _bit: int = attrs.field(eq=False)
    _text: str = attrs.field(eq=False)
    rank: Rank = attrs.field(eq=False)
    """`Rank.JESTER` for both Jesters."""
    suit: Suit | None = attrs.field(eq=False)
    """`None` for a Jester."""

    def __new__(cls, text: str = "", /, **changes: object) -> "Card":
        if changes:
            raise TypeError('a card cannot be changed: get another from DECK or Card.parse("7S")')
        return cls.parse(text)

    def __init__(self, text: str, /) -> None:
        """`Card("7S")` is short for `Card.parse("7S")`. Added in 1.3."""

    @staticmethod
    def parse(text: str) -> "Card":
        """Read one card, in upper or lower case, with a letter or a symbol for the suit.

        >>> rg.Card.parse("q♥")
        <Card QH>

        Raises:
            ParseError: The text is not exactly one card.
        """
        card = _BY_TEXT.get(check_type("a card's text", text, str).strip().upper().translate(_PIPS))
        if card is None:
            raise translatable(ParseError, "parse.not_a_card", text=quote(text))
        return card

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Card {self._text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card.parse, (self._text,)

    _repr_svg_ = picture


def _card(index: int) -> Card:
    rank = Rank(index // 4 + 1)
    suit = None if rank is Rank.JESTER else list(Suit)[index % 4]
    letter = ("A", *map(str, range(2, 11)), "J", "Q", "K", "X")[rank - 1]
    text = letter + (suit.name[0] if suit else str(index % 4 + 1))
    facts = {"index": index, "bit": 1 << index, "text": text, "rank": rank, "suit": suit}
    return filled(Card, facts)


DECK: tuple[Card, ...] = tuple(map(_card, range(54)))
"""All 54 cards in card order: `AC AD AH AS 2C` … `KS X1 X2`."""

_BY_TEXT = {card._text: card for card in DECK}
# Black and white suit symbols become letters. The invisible emoji selectors are dropped.
_PIPS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")

OF_RANK = {rank: sum(card._bit for card in DECK if card.rank is rank) for rank in Rank}
OF_SUIT = {suit: sum(card._bit for card in DECK if card.suit is suit) for suit in (*Suit, None)}
CLUBS, DIAMONDS, HEARTS, SPADES = (OF_SUIT[suit] for suit in Suit)
ACES = OF_RANK[Rank.ACE]
JESTERS = OF_RANK[Rank.JESTER]
ROYALS = OF_RANK[Rank.JACK] | OF_RANK[Rank.QUEEN] | OF_RANK[Rank.KING]


BITS = tuple(card._bit for card in DECK)
ALL_CARDS = sum(BITS)


def by_byte(items: Sequence[S], nothing: S) -> list[list[S]]:
    """Tables for adding up something that each card has, a byte of a mask at a time.

    A mask has seven bytes. `tables[n][value]` is the sum for the cards that this value of byte `n`
    stands for.
    """
    tables = []
    for start in range(0, len(DECK), 8):
        sums = [nothing]
        for item in items[start : start + 8]:
            sums += [total + item for total in sums]
        tables.append(sums)
    return tables


_A, _B, _C, _D, _E, _F, _G = by_byte([bytes([index]) for index in range(len(DECK))], b"")


def indexes_of(mask: int) -> bytes:
    """The positions in `DECK` of a mask's cards, in ascending order."""
    a, b, c, d, e, f, g = mask.to_bytes(7, "little")
    return b"".join((_A[a], _B[b], _C[c], _D[d], _E[e], _F[f], _G[g]))


def cards_of(mask: int) -> list[Card]:
    return [DECK[index] for index in indexes_of(mask)]


def suits_of(mask: int) -> frozenset[Suit]:
    return frozenset([suit for suit in _SYMBOLS if mask & OF_SUIT[suit]])


def lowest_card(mask: int) -> Card:
    return DECK[(mask & -mask).bit_length() - 1]


Cards: TypeAlias = str | Card | Iterable[Card | str]
"""Any way to name cards: text such as `"7S AD"`, one card, or an iterable. Added in 1.1."""


def as_card(card: Card | str) -> Card:
    if isinstance(card, Card):
        return card
    if isinstance(card, str):
        return Card.parse(card)
    raise wrong_type("a card", "a Card or its text", card)


def list_cards(cards: Cards) -> list[Card]:
    """The cards named, in the order named, repeats included."""
    return [as_card(card) for card in _items(cards)]


def mask_of(cards: Cards) -> int:
    if isinstance(cards, CardSet):
        return cards._mask
    if isinstance(cards, Card):
        return cards._bit
    mask = 0
    for item in _items(cards):
        card = as_card(item)
        if mask & card._bit and isinstance(item, str):
            raise translatable(ParseError, "parse.card_twice", card=card)
        mask |= card._bit
    return mask


def _items(cards: Cards) -> Iterable[Card | str]:
    if isinstance(cards, str):
        return cards.replace(",", " ").split()
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, (list, Iterable)):  # testing for a list first is much faster
        return bounded("cards", cards)
    raise wrong_type("cards", "text, a Card or an iterable of cards", cards)


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class CardSet:
    """An immutable set of cards that iterates in card order. `str` gives `AD 7S`.

    It supports `in`, `len`, `|`, `&`, `-` and the subset comparisons. These operators, like every
    function that takes a set, also take text (`"7S AD"`), one card or any iterable of cards.
    `==` is the exception: a set equals only another `CardSet`. So a set is both `<=` and `>=` its
    own text, but is not `==` to it.

    For bots and array code, `int(cards)` is a bit mask in which bit `i` stands for `DECK[i]`.

    >>> hand = rg.CardSet("7S AD") | "2C"
    >>> hand, "AD 7S" <= hand, hand == "AD 2C 7S"
    (CardSet('AD 2C 7S'), True, False)

    Raises:
        ParseError: The text holds something that is not a card, or names a card twice.
    """

    _mask: int

    def __init__(self, cards: Cards = ()) -> None:
        _set_mask(self, mask_of(cards))

    @staticmethod
    def from_mask(n: int) -> "CardSet":
        """The set whose bit mask is `n`: the inverse of `int(cards)`. Added in 1.1.

        Raises:
            InvalidSetup: `n` is negative, or has a bit that stands for no card.
        """
        return set_of(check_range("a mask", n, 0, ALL_CARDS))

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_of(self._mask))

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __int__(self) -> int:
        return self._mask

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card | str) and bool(self._mask & as_card(card)._bit)

    def __or__(self, other: Cards) -> "CardSet":
        return set_of(self._mask | mask_of(other))

    def __and__(self, other: Cards) -> "CardSet":
        return set_of(self._mask & mask_of(other))

    def __sub__(self, other: Cards) -> "CardSet":
        return set_of(self._mask & ~mask_of(other))

    def __rsub__(self, other: Cards) -> "CardSet":
        return set_of(mask_of(other) & ~self._mask)

    __ror__ = __or__
    __rand__ = __and__

    def __le__(self, other: Cards) -> bool:
        return not self._mask & ~mask_of(other)

    def __ge__(self, other: Cards) -> bool:
        return not mask_of(other) & ~self._mask

    def __lt__(self, other: Cards) -> bool:
        cards = CardSet(other)
        return self != cards and self <= cards

    def __gt__(self, other: Cards) -> bool:
        return CardSet(other) < self

    def __str__(self) -> str:
        return " ".join(card._text for card in self)

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    _repr_svg_ = picture


# Writing to the slot itself is the cheapest way to fill a frozen instance.
_set_mask: Callable[[CardSet, int], None] = vars(CardSet)["_mask"].__set__
_new = object.__new__


def set_of(mask: int) -> CardSet:
    cards = _new(CardSet)
    _set_mask(cards, mask)
    return cards
