"""`Rules`, its limits, the presets, and what cards are worth."""

from collections.abc import Callable, Sequence
from typing import Any, final

import attrs

from regicide._core.cards import Card, as_card, cards_of
from regicide._core.errors import InvalidSetup, check_range, check_type, wrong_type

MAX_PLAYERS = 4

# What a card is worth, by `companion_value` and then by rank.
VALUES = tuple((0, ace, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 15, 20, 0) for ace in (0, 1))

_Validator = Callable[[object, "attrs.Attribute[Any]", Any], None]


def _tuple(numbers: Sequence[int]) -> tuple[int, ...]:
    """Make a sequence hashable, and leave all else to the validator, which knows the name."""
    is_numbers = isinstance(numbers, Sequence) and not isinstance(numbers, str | bytes)
    return tuple(numbers) if is_numbers else numbers  # type: ignore[return-value]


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
            raise InvalidSetup(f"{field.name} must be {wanted}, not {len(values)}")
        for value in values:
            check_range(f"each of {field.name}", value, low, high)

    return check


def _flag(_: object, field: "attrs.Attribute[bool]", value: bool) -> None:
    check_type(field.name, value, bool)


@final
@attrs.frozen(kw_only=True)
class Rules:
    """The numbers and switches of a game. Each default is the published rulebook's.

    Raises:
        InvalidSetup: A field is outside its limits.
    """

    hand_limits: tuple[int, ...] = attrs.field(
        default=(8, 7, 6, 5), converter=_tuple, validator=_numbers(4, "1 to 4 players", 1, 10)
    )
    """The most cards a hand may hold with 1, 2, 3 and 4 players: 1 to 10 each."""
    jesters: tuple[int, ...] = attrs.field(
        default=(0, 0, 1, 2), converter=_tuple, validator=_numbers(4, "1 to 4 players", 0, 2)
    )
    """The Jesters shuffled into the Tavern with 1, 2, 3 and 4 players: 0 to 2 each."""
    solo_flips: int = attrs.field(default=2, validator=_number(0, 9))
    """How often a solo player may trade the hand for a new one: 0 to 9."""
    enemy_health: tuple[int, ...] = attrs.field(
        default=(20, 30, 40), converter=_tuple, validator=_numbers(3, "Jack, Queen, King", 1, 999)
    )
    """The health of a Jack, a Queen and a King: 1 to 999 each."""
    enemy_attack: tuple[int, ...] = attrs.field(
        default=(10, 15, 20), converter=_tuple, validator=_numbers(3, "Jack, Queen, King", 0, 999)
    )
    """The attack of a Jack, a Queen and a King: 0 to 999 each. Their value in hand is fixed."""
    combo_limit: int = attrs.field(default=10, validator=_number(0, 40))
    """The highest total of cards of one number played together: 0 to 40."""
    companion_value: int = attrs.field(default=1, validator=_number(0, 1))
    """What an Ace is worth, played or discarded: 0 or 1."""
    draw_one_each: bool = attrs.field(default=False, validator=_flag)
    """Diamonds give each player with room one card, whatever the play is worth."""
    free_yield: bool = attrs.field(default=False, validator=_flag)
    """A player may always yield. A game can then go on for ever."""
    overpay: bool = attrs.field(default=False, validator=_flag)
    """Any set that covers the attack pays it, however much it has to spare."""

    def value(self, card: Card | str) -> int:
        """What the card adds to a play's attack value, or to a payment."""
        return VALUES[self.companion_value][as_card(card).rank]


def worth(mask: int, rules: Rules) -> int:
    """The total value of these cards."""
    values = VALUES[rules.companion_value]
    total = 0
    for card in cards_of(mask):
        total += values[card.rank]
    return total


def flips_for(players: int, rules: Rules) -> int:
    return rules.solo_flips if players == 1 else 0


RULEBOOK: Rules = Rules()
"""The game as published, and the default everywhere."""

SIMPLIFIED: Rules = Rules(companion_value=0, free_yield=True, solo_flips=0)
"""The game as short summaries teach it: Aces are worth 0, yielding is free, solo has no flips."""
