"""`Rules`, its limits, the presets, and what cards are worth."""

from collections.abc import Callable, Sequence
from typing import Any, final

import attrs

from regicide._core.cards import BY_BYTE, DECK, Card, Rank, as_card
from regicide._core.errors import InvalidSetup, check_range, check_type, wrong_type

MAX_PLAYERS = 4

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
        return VALUES[self.companion_value][as_card(card)._index]


def worth(mask: int, rules: Rules) -> int:
    """The total value of these cards, looked up a byte at a time."""
    a, b, c, d, e, f, g = mask.to_bytes(7, "little")
    ta, tb, tc, td, te, tf, tg = _TOTALS[rules.companion_value]
    return ta[a] + tb[b] + tc[c] + td[d] + te[e] + tf[f] + tg[g]


def flips_for(players: int, rules: Rules) -> int:
    return rules.solo_flips if players == 1 else 0


RULEBOOK: Rules = Rules()
"""The game as published, and the default everywhere."""

SIMPLIFIED: Rules = Rules(companion_value=0, free_yield=True, solo_flips=0)
"""The game as short summaries teach it: Aces are worth 0, yielding is free, solo has no flips."""
