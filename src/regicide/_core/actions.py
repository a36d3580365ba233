"""The six actions and their notation. Any of them can be built, legal or not."""

import re
from typing import Any, ClassVar, TypeAlias, final

import attrs

from regicide._checks import check_int, check_type
from regicide._core.cards import Card, Cards, CardSet, as_card, mask_of, set_of
from regicide._core.drafts import draft_class
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote, seat_label

# The one field, as `attrs.evolve` sees it, is `cards`. A mask is stored, which costs less to make.
_CARDS = {"cards": attrs.field(type=CardSet)}


@attrs.frozen(these=_CARDS, slots=False, init=False, eq=False, repr=False, match_args=False)
class _WithCards:
    __slots__ = ("__weakref__", "_mask")
    __match_args__ = ("cards",)

    _mask: int

    def __init__(self, cards: Cards) -> None:
        object.__setattr__(self, "_mask", mask_of(cards))

    @property
    def cards(self) -> CardSet:
        """The cards that leave the hand."""
        return set_of(self._mask)

    def __eq__(self, other: object) -> bool:
        return self._mask == other._mask if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return self._mask

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cards,)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self.cards}')"


@final
class Play(_WithCards):
    """Attack with one card, an Ace and one other card, or a combo. Notation: `play AD 7S`."""

    __slots__ = ()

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
class Discard(_WithCards):
    """Pay for the enemy's attack, all at once. Notation: `discard 3H 7S`."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"discard {self.cards}".rstrip()


@final
@attrs.frozen
class FlipJester(_WithoutCards):
    """Solo only: spend a Jester set aside to trade the hand for a full one. Notation: `flip`."""

    def __str__(self) -> str:
        return "flip"


NAME = re.compile("[a-z][a-z0-9_]{0,39}")
NAME_RULE = "1 to 40 small letters, digits or _"


def _offers_name(name: str) -> str:
    if not NAME.fullmatch(check_type("name", name, str)):
        raise InvalidSetup(f"a name has {NAME_RULE}, and starts with a letter: not {quote(name)}")
    return str(name)


def _card_set(cards: Cards) -> CardSet:
    return set_of(mask_of(cards))


def _any_seat(seat: int | None) -> int | None:
    return None if seat is None else check_int("seat", seat)


@final
@attrs.frozen(repr=False)
class Use:
    """Take what a variant offers, such as a spell. Notation: `do give 7S P2`. Added in 1.3.

    It is legal only while a variant's `offers` hook lists it. Everyone sees all of it.

    Raises:
        InvalidSetup: The name is not allowed.
    """

    name: str = attrs.field(converter=_offers_name)
    """1 to 40 small letters, digits or `_`, starting with a letter. Players see its label."""
    cards: CardSet = attrs.field(default=CardSet(), converter=_card_set)
    """The cards that it is about, if any. They need not be in the hand."""
    seat: int | None = attrs.field(default=None, converter=_any_seat)
    """The seat that it is about, if any."""

    @property
    def _mask(self) -> int:
        return self.cards._mask

    def __str__(self) -> str:
        seat = "" if self.seat is None else seat_label(self.seat)
        return " ".join(filter(None, ["do", self.name, str(self.cards), seat]))

    def __repr__(self) -> str:
        cards = f", '{self.cards}'" if self.cards else ""
        seat = "" if self.seat is None else f", seat={self.seat}"
        return f"Use('{self.name}'{cards}{seat})"


Action: TypeAlias = Play | PlayJester | Yield | Discard | FlipJester | Use
"""All that a player can do, as a union for `match`. `parse_action` reads `str(action)` back."""


def discards_of(masks: list[int]) -> list[Action]:
    """A payment for each mask. A hand can have hundreds, so this skips the slower constructor."""
    discards = []
    for mask in masks:
        draft = _Draft()
        draft._mask, draft.__class__ = mask, Discard
        discards.append(draft)
    return discards


_Draft = draft_class(Discard)
