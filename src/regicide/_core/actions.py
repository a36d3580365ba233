"""The five actions and their notation. Any of them can be built, legal or not."""

from collections.abc import Callable
from typing import ClassVar, TypeAlias, final

import attrs

from regicide._checks import check_int
from regicide._core.cards import Card, Cards, CardSet, as_card, mask_of, set_of
from regicide._languages.messages import seat_label


@attrs.frozen(init=False, repr=False, match_args=False)
class _WithCards:
    __match_args__ = ("cards",)

    _mask: int = attrs.field(alias="cards")

    def __init__(self, cards: Cards) -> None:
        _set_mask(self, mask_of(cards))

    @property
    def cards(self) -> CardSet:
        """The cards that leave the hand."""
        return set_of(self._mask)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self.cards}')"


_set_mask: Callable[[_WithCards, int], None] = vars(_WithCards)["_mask"].__set__


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class Play(_WithCards):
    """Attack with one card, an Ace and one other card, or a combo. Notation: `play AD 7S`."""

    def __str__(self) -> str:
        return f"play {self.cards}".rstrip()


def _seat_number(seat: int) -> int:
    """Any seat may be named, legal or not."""
    return check_int("next_seat", seat)


@final
@attrs.frozen
class PlayJester:
    """Cancel the enemy's immunity, suffer nothing, and name who goes next: `play X1 P2`."""

    card: Card = attrs.field(converter=as_card)
    """`X1` or `X2`."""
    next_seat: int = attrs.field(converter=_seat_number)
    """Counted from 0. It may be the player's own seat."""

    @property
    def cards(self) -> CardSet:
        """The Jester, as a set. Added in 1.1."""
        return set_of(self._mask)

    @property
    def _mask(self) -> int:
        return self.card._bit

    def __str__(self) -> str:
        return f"play {self.card} {seat_label(self.next_seat)}"


class _WithoutCards:
    __slots__ = ()

    _mask: ClassVar[int] = 0

    @property
    def cards(self) -> CardSet:
        """Always empty, because this action names no card. Added in 1.1."""
        return set_of(0)


@final
@attrs.frozen
class Yield(_WithoutCards):
    """Play nothing, and go straight to suffering the attack. Notation: `yield`."""

    def __str__(self) -> str:
        return "yield"


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class Discard(_WithCards):
    """Pay for the enemy's attack, all at once. Notation: `discard 3H 7S`."""

    def __str__(self) -> str:
        return f"discard {self.cards}".rstrip()


@final
@attrs.frozen
class FlipJester(_WithoutCards):
    """Solo only: spend a Jester set aside to trade the hand for a full one. Notation: `flip`."""

    def __str__(self) -> str:
        return "flip"


Action: TypeAlias = Play | PlayJester | Yield | Discard | FlipJester
"""All that a player can do, as a union for `match`. `parse_action` reads `str(action)` back."""


def discards_of(masks: list[int]) -> list[Action]:
    """A payment for each mask. A hand can have hundreds, so this skips the slower constructor."""
    discards: list[Action] = []
    for mask in masks:
        discard = object.__new__(Discard)
        _set_mask(discard, mask)
        discards.append(discard)
    return discards
