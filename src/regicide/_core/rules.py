"""`Rules`, its limits, the presets, and what cards are worth."""

from collections.abc import Collection, Mapping, Sequence, Set
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, final

import attrs

from regicide._checks import MAX_HAND, check_range, check_type, plain_int, wrong_type
from regicide._core.cards import (
    ALL_CARDS,
    DECK,
    JESTERS,
    ROYALS,
    Cards,
    Rank,
    by_byte,
    indexes_of,
    mask_of,
)
from regicide._core.hooks import Hooks
from regicide._core.variant import Variant, checked_variants
from regicide._errors import InvalidSetup

# A sequence such as a `range` can be far too long to copy, so it is read only this far.
_MOST_READ = 100

_NOT_BY_NUMBER = {Rank.JACK: 10, Rank.QUEEN: 15, Rank.KING: 20, Rank.JESTER: 0}

# What a card is worth, by `companion_value` and then by its index in `DECK`.
VALUES = tuple(
    tuple({Rank.ACE: ace, **_NOT_BY_NUMBER}.get(card.rank, card.rank.value) for card in DECK)
    for ace in (0, 1)
)
_ACES_TO_TENS = ALL_CARDS & ~ROYALS & ~JESTERS
_TAVERNS = (_ACES_TO_TENS, _ACES_TO_TENS | mask_of("X1"), _ACES_TO_TENS | JESTERS)
_TOTALS = tuple(by_byte(values, 0) for values in VALUES)


class Limits(NamedTuple):
    """What a field of `Rules` may hold. A switch is a bool, and has the limits 0 and 1."""

    low: int
    high: int
    each: tuple[str, ...] = ()
    """For a tuple of numbers, what each one is for."""


_BY_PLAYERS = ("1", "2", "3", "4 players")
_BY_RANK = ("Jack", "Queen", "King")


def _limits(low: int, high: int, each: tuple[str, ...] = ()) -> dict[str, Limits]:
    return {"limits": Limits(low, high, each)}


def _tuple(numbers: Sequence[int]) -> tuple[int, ...]:
    """Make a list or an array hashable. Anything else is left for `_check` to refuse."""
    if isinstance(numbers, Collection) and not isinstance(numbers, str | bytes | Set | Mapping):
        return tuple(map(plain_int, islice(numbers, _MOST_READ)))
    return numbers  # type: ignore[return-value]


def _check(field: "attrs.Attribute[Any]", value: Any) -> None:
    low, high, each = LIMITS[field.name]
    if field.type is bool:
        check_type(field.name, value, bool)
    elif not each:
        check_range(field.name, value, low, high)
    else:
        wanted = f"{len(each)} numbers, for {', '.join(each)}"
        if not isinstance(value, tuple):
            raise wrong_type(field.name, wanted, value)
        if len(value) != len(each):
            found = f"{_MOST_READ} or more" if len(value) == _MOST_READ else len(value)
            raise InvalidSetup(f"{field.name} must be {wanted}, not {found}")
        for number in value:
            check_range(f"each of {field.name}", number, low, high)


class _WithHooks:
    """The hooks follow from the variants, so they are kept beside the fields and not among them."""

    __slots__ = ("_hooks",)

    _hooks: Hooks


@final
@attrs.frozen(kw_only=True)
class Rules(_WithHooks):
    """The numbers and switches of a game. Each default is the published rulebook's.

    >>> state = rg.new_game(players=2, seed=7, rules=rg.Rules(hand_limits=(8, 8, 8, 8)))
    >>> state.hand_sizes
    (8, 8)

    Raises:
        InvalidSetup: A field is outside its limits, or `no_yield` and `free_yield` are both on.
    """

    hand_limits: tuple[int, ...] = attrs.field(
        default=(8, 7, 6, 5), converter=_tuple, metadata=_limits(1, MAX_HAND, _BY_PLAYERS)
    )
    """The most cards a hand may hold with 1, 2, 3 and 4 players: 1 to 10 each."""
    jesters: tuple[int, ...] = attrs.field(
        default=(0, 0, 1, 2), converter=_tuple, metadata=_limits(0, 2, _BY_PLAYERS)
    )
    """The Jesters shuffled into the Tavern with 1, 2, 3 and 4 players: 0 to 2 each."""
    solo_flips: int = attrs.field(default=2, converter=plain_int, metadata=_limits(0, 9))
    """How often a solo player may trade the hand for a new one: 0 to 9."""
    enemy_health: tuple[int, ...] = attrs.field(
        default=(20, 30, 40), converter=_tuple, metadata=_limits(1, 999, _BY_RANK)
    )
    """The health of a Jack, a Queen and a King: 1 to 999 each."""
    enemy_attack: tuple[int, ...] = attrs.field(
        default=(10, 15, 20), converter=_tuple, metadata=_limits(0, 999, _BY_RANK)
    )
    """The attack of a Jack, a Queen and a King: 0 to 999 each. It is not their value in hand."""
    combo_limit: int = attrs.field(default=10, converter=plain_int, metadata=_limits(0, 40))
    """The highest total of cards of one number played together: 0 to 40."""
    companion_value: int = attrs.field(default=1, converter=plain_int, metadata=_limits(0, 1))
    """What an Ace is worth, played or discarded: 0 or 1."""
    draw_one_each: bool = attrs.field(default=False, metadata=_limits(0, 1))
    """Diamonds give each player with room one card, whatever the play is worth."""
    free_yield: bool = attrs.field(default=False, metadata=_limits(0, 1))
    """A player may always yield. A game can then go on for ever."""
    overpay: bool = attrs.field(default=False, metadata=_limits(0, 1))
    """Any cards that cover the attack are a legal payment, even with cards to spare."""
    no_yield: bool = attrs.field(default=False, metadata=_limits(0, 1))
    """Nobody may ever yield. Added in 1.1."""
    companion_limit: int = attrs.field(default=13, converter=plain_int, metadata=_limits(0, 13))
    """The highest rank that an Ace may join, from 0 (no card) to 13 (a King). Added in 1.1."""
    variants: tuple[Variant, ...] = attrs.field(default=(), converter=checked_variants)
    """House rules from `regicide.variants`, or your own. They act in this order. Added in 1.2."""

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Rules):
            if field.name in LIMITS:
                _check(field, getattr(self, field.name))
        if self.no_yield and self.free_yield:
            raise InvalidSetup("no_yield cannot go with free_yield")
        object.__setattr__(self, "_hooks", Hooks(self.variants) if self.variants else _NO_HOOKS)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **attrs.asdict(self, recurse=False)), ()

    def value(self, card: Cards) -> int:
        """What a card is worth in a play or in a payment. For several cards, their total.

        >>> rg.RULEBOOK.value("QH"), rg.RULEBOOK.value("AD 7S")
        (15, 8)
        """
        return worth(mask_of(card), self)


LIMITS: Mapping[str, Limits] = {
    field.name: field.metadata["limits"] for field in attrs.fields(Rules) if field.metadata
}
"""The limits of each field but `variants`."""

_NO_HOOKS = Hooks(())


def worth(mask: int, rules: Rules) -> int:
    """The total value of these cards. It is looked up in tables, one byte of the mask each."""
    if mask.bit_count() == 1:  # most plays are one card
        return VALUES[rules.companion_value][mask.bit_length() - 1]
    a, b, c, d, e, f, g = mask.to_bytes(7, "little")
    ta, tb, tc, td, te, tf, tg = _TOTALS[rules.companion_value]
    return ta[a] + tb[b] + tc[c] + td[d] + te[e] + tf[f] + tg[g]


def cheapest_first(mask: int) -> bytes:
    """The indexes of these cards by value. That is card order, but with the Jesters first."""
    return indexes_of(mask & JESTERS) + indexes_of(mask & ~JESTERS)


def tavern_cards(players: int, rules: Rules) -> int:
    """The cards that the Tavern has before the deal."""
    return rules._hooks.tavern(_TAVERNS[rules.jesters[players - 1]])


def flips_for(players: int, rules: Rules) -> int:
    return rules.solo_flips if players == 1 else 0


RULEBOOK: Rules = Rules()
"""The game as published, and the default everywhere."""

SIMPLIFIED: Rules = Rules(companion_value=0, free_yield=True, solo_flips=0)
"""The game as short summaries teach it: Aces are worth 0, yielding is free, solo has no flips."""
