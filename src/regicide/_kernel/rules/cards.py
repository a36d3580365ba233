"""Sets of cards as masks, and what cards are worth. Bit `i` of a mask stands for `DECK[i]`."""

from functools import lru_cache

from regicide._kernel.bits import bit_length, count, highest, lowest

DECK_SIZE = 54
CLUBS = sum(1 << 4 * rank for rank in range(13))
DIAMONDS, HEARTS, SPADES = CLUBS << 1, CLUBS << 2, CLUBS << 3
ACES = 0b1111
FIRST_ROYAL = 40
ACES_TO_TENS = (1 << FIRST_ROYAL) - 1
ROYALS = 0xFFF << FIRST_ROYAL
FIRST_JESTER = 1 << 52
JESTERS = 3 * FIRST_JESTER
JACK = 11

# By rank, from the 2 to the King. What an Ace is worth depends on the rules.
_VALUES = dict(enumerate([2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 15, 20], start=2))
# The cards whose value has each binary digit.
_ONES, _TWOS, _FOURS, _EIGHTS, _SIXTEENS = (
    sum(ACES << 4 * (rank - 1) for rank, value in _VALUES.items() if value & digit)
    for digit in (1, 2, 4, 8, 16)
)


@lru_cache(maxsize=8192)  # compiled code skips the cache
def worth(cards: int, ace: int) -> int:
    """The total value of the cards, where an Ace is worth `ace`."""
    return (
        ace * count(cards & ACES)
        + count(cards & _ONES)
        + 2 * count(cards & _TWOS)
        + 4 * count(cards & _FOURS)
        + 8 * count(cards & _EIGHTS)
        + 16 * count(cards & _SIXTEENS)
    )


def worth_at_least(value: int) -> int:
    """The cards that alone are worth this much or more, if an Ace is worth 1."""
    rank = value if value <= 10 else JACK + 1 if value <= 15 else JACK + 2
    return 0 if value > 20 else (ACES_TO_TENS | ROYALS) & -1 << 4 * max(rank - 1, 0)


def cheapest(cards: int) -> int:
    """The card that is worth the least."""
    return lowest(cards & JESTERS if cards & JESTERS else cards)


def dearest(cards: int) -> int:
    """The card that is worth the most. There must be one."""
    return highest(cards & ~JESTERS if cards & ~JESTERS else cards)


def rank_of(cards: int) -> int:
    """The rank of the highest card, from 1 for an Ace to 14 for a Jester."""
    return (bit_length(cards) + 3) >> 2


def of_rank(rank: int) -> int:
    """The four cards of a rank."""
    return ACES << 4 * (rank - 1)


def suit_of(card: int) -> int:
    """The thirteen cards of this card's suit. The card is not a Jester."""
    return CLUBS << ((bit_length(card) - 1) & 3)
