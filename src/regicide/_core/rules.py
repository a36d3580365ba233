"""`Rules`, its limits, the presets, and what cards are worth."""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from itertools import islice
from typing import Any, final

import attrs

from regicide._checks import check_range, check_type, is_int, wrong_type
from regicide._core.cards import BY_BYTE, DECK, JESTERS, Cards, Rank, indexes_of, mask_of
from regicide._errors import InvalidSetup

# A sequence such as a `range` can be far too long to copy, so it is read only this far.
_MOST_READ = 100

_NOT_BY_NUMBER = {Rank.JACK: 10, Rank.QUEEN: 15, Rank.KING: 20, Rank.JESTER: 0}

# What a card is worth, by `companion_value` and then by its index in `DECK`.
VALUES = tuple(
    tuple({Rank.ACE: ace, **_NOT_BY_NUMBER}.get(card.rank, card.rank.value) for card in DECK)
    for ace in (0, 1)
)
_TOTALS = tuple(
    tuple([sum(map(values.__getitem__, indexes)) for indexes in table] for table in BY_BYTE)
    for values in VALUES
)

_Validator = Callable[[object, "attrs.Attribute[Any]", Any], None]


def _int(number: int) -> int:
    """Make a NumPy integer a plain one. Anything else is left for the validator to refuse."""
    return int(number) if is_int(number) else number


def _tuple(numbers: Sequence[int]) -> tuple[int, ...]:
    """Make a list or an array hashable. Anything else is left for the validator to refuse."""
    if isinstance(numbers, Collection) and not isinstance(numbers, str | bytes | Set | Mapping):
        return tuple(map(_int, islice(numbers, _MOST_READ)))
    return numbers  # type: ignore[return-value]


def _number(low: int, high: int) -> _Validator:
    def check(_: object, field: "attrs.Attribute[int]", value: int) -> None:
        check_range(field.name, value, low, high)

    return check


def _numbers(count: int, meaning: str, low: int, high: int) -> _Validator:
    def check(_: object, field: "attrs.Attribute[tuple[int, ...]]", values: object) -> None:
        wanted = f"{count} numbers, for {meaning}"
        if not isinstance(values, tuple):
            raise wrong_type(field.name, wanted, values)
        if len(values) != count:
            found = f"{_MOST_READ} or more" if len(values) == _MOST_READ else len(values)
            raise InvalidSetup(f"{field.name} must be {wanted}, not {found}")
        for value in values:
            check_range(f"each of {field.name}", value, low, high)

    return check


def _flag(_: object, field: "attrs.Attribute[bool]", value: bool) -> None:
    check_type(field.name, value, bool)


@final
@attrs.frozen(kw_only=True)
class Rules:
    """The numbers and switches of a game. Each default is the published rulebook's.

    >>> state = rg.new_game(players=2, seed=7, rules=rg.Rules(hand_limits=(8, 8, 8, 8)))
    >>> state.hand_sizes
    (8, 8)

    Raises:
        InvalidSetup: A field is outside its limits, or `no_yield` and `free_yield` are both on.
    """

    hand_limits: tuple[int, ...] = attrs.field(
        default=(8, 7, 6, 5), converter=_tuple, validator=_numbers(4, "1 to 4 players", 1, 10)
    )
    """The most cards a hand may hold with 1, 2, 3 and 4 players: 1 to 10 each."""
    jesters: tuple[int, ...] = attrs.field(
        default=(0, 0, 1, 2), converter=_tuple, validator=_numbers(4, "1 to 4 players", 0, 2)
    )
    """The Jesters shuffled into the Tavern with 1, 2, 3 and 4 players: 0 to 2 each."""
    solo_flips: int = attrs.field(default=2, converter=_int, validator=_number(0, 9))
    """How often a solo player may trade the hand for a new one: 0 to 9."""
    enemy_health: tuple[int, ...] = attrs.field(
        default=(20, 30, 40), converter=_tuple, validator=_numbers(3, "Jack, Queen, King", 1, 999)
    )
    """The health of a Jack, a Queen and a King: 1 to 999 each."""
    enemy_attack: tuple[int, ...] = attrs.field(
        default=(10, 15, 20), converter=_tuple, validator=_numbers(3, "Jack, Queen, King", 0, 999)
    )
    """The attack of a Jack, a Queen and a King: 0 to 999 each. It is not their value in hand."""
    combo_limit: int = attrs.field(default=10, converter=_int, validator=_number(0, 40))
    """The highest total of cards of one number played together: 0 to 40."""
    companion_value: int = attrs.field(default=1, converter=_int, validator=_number(0, 1))
    """What an Ace is worth, played or discarded: 0 or 1."""
    draw_one_each: bool = attrs.field(default=False, validator=_flag)
    """Diamonds give each player with room one card, whatever the play is worth."""
    free_yield: bool = attrs.field(default=False, validator=_flag)
    """A player may always yield. A game can then go on for ever."""
    overpay: bool = attrs.field(default=False, validator=_flag)
    """Any cards that cover the attack are a legal payment, even with cards to spare."""
    no_yield: bool = attrs.field(default=False, validator=_flag)
    """Nobody may ever yield. Added in 1.1."""
    companion_limit: int = attrs.field(default=13, converter=_int, validator=_number(0, 13))
    """The highest rank that an Ace may join, from 0 (no card) to 13 (a King). Added in 1.1."""

    def __attrs_post_init__(self) -> None:
        if self.no_yield and self.free_yield:
            raise InvalidSetup("no_yield cannot go with free_yield")

    def value(self, card: Cards) -> int:
        """What a card is worth in a play or in a payment. For several cards, their total.

        >>> rg.RULEBOOK.value("QH"), rg.RULEBOOK.value("AD 7S")
        (15, 8)
        """
        return worth(mask_of(card), self)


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


def flips_for(players: int, rules: Rules) -> int:
    return rules.solo_flips if players == 1 else 0


RULEBOOK: Rules = Rules()
"""The game as published, and the default everywhere."""

SIMPLIFIED: Rules = Rules(companion_value=0, free_yield=True, solo_flips=0)
"""The game as short summaries teach it: Aces are worth 0, yielding is free, solo has no flips."""
