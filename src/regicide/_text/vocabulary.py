"""The words that a language offers for typing a move."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from regicide._core.cards import Rank, Suit


class Vocabulary(NamedTuple):
    """The words that may be typed, beyond the notation. Each string lists words, in any case.

    Accents make no difference. A word listed under two ranks or suits may mean either.
    """

    play: str
    discard: str
    yield_: str
    flip: str
    ranks: Mapping[Rank, str]
    suits: Mapping[Suit, str]
    seat_numbers: Sequence[str]
    """Words for 1 to 4 that name no rank."""
    player: str
    """What may come before a seat's number."""
    myself: str
    of: str
    """What joins a rank to its suit."""
    fillers: str
    """Words that change nothing. Those that are a rank too, like "a", are weighed in context."""
