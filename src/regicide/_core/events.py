"""What happens during a move, and which part of it a seat may be told."""

from collections.abc import Iterable
from typing import Any, TypeAlias, final

import attrs

from regicide._checks import MAX_PLAYERS, bounded, check_range, wrong_type
from regicide._core.actions import Use
from regicide._core.board import Outcome
from regicide._core.cards import Card, CardSet, Suit


class _Event:
    """attrs would compile these methods for each kind of event, which slows `import regicide`."""

    __slots__ = ()

    def _fields(self: Any) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__match_args__}

    def __eq__(self, other: Any) -> bool:
        return self._fields() == other._fields() if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self).__name__, *self._fields().values()))

    def __repr__(self) -> str:
        fields = ", ".join([f"{name}={value!r}" for name, value in self._fields().items()])
        return f"{type(self).__name__}({fields})"


@final
@attrs.frozen(eq=False, repr=False)
class Played(_Event):
    """Cards went from a hand to the table. `value` is their attack value, before Clubs."""

    seat: int
    cards: CardSet
    value: int


@final
@attrs.frozen(eq=False, repr=False)
class JesterPlayed(_Event):
    """A Jester went to the table, and the enemy is no longer immune."""

    seat: int
    card: Card
    next_seat: int


@final
@attrs.frozen(eq=False, repr=False)
class Yielded(_Event):
    """A player chose to play nothing. `Attacked` follows."""

    seat: int


@final
@attrs.frozen(eq=False, repr=False)
class JesterFlipped(_Event):
    """A solo player's hand went to the discard pile. A `Drew` follows for each new card."""

    seat: int
    discarded: CardSet


@final
@attrs.frozen(eq=False, repr=False)
class Discarded(_Event):
    """Cards went from a hand to the discard pile, to pay for an attack."""

    seat: int
    cards: CardSet


@final
@attrs.frozen(eq=False, repr=False)
class PowerBlocked(_Event):
    """The play held this suit, but immunity or a variant stopped its power."""

    suit: Suit


@final
@attrs.frozen(eq=False, repr=False)
class Healed(_Event):
    """Hearts moved these cards from the discard pile to the bottom of the Tavern."""

    cards: CardSet


@final
@attrs.frozen(eq=False, repr=False)
class Drew(_Event):
    """One card went from the Tavern to a hand. `card` is `None` once redacted for another seat."""

    seat: int
    card: Card | None


@final
@attrs.frozen(eq=False, repr=False)
class Shielded(_Event):
    """The shield grew by `amount`, through Spades or a Jester. `attack` is what remains."""

    amount: int
    attack: int


@final
@attrs.frozen(eq=False, repr=False)
class Damaged(_Event):
    """A play or a variant dealt `amount`, overkill included, and left `health`, 0 or more."""

    amount: int
    health: int


@final
@attrs.frozen(eq=False, repr=False)
class EnemyDefeated(_Event):
    """The table was discarded. So was the enemy, unless `exact`: then it is the Tavern's top."""

    card: Card
    exact: bool


@final
@attrs.frozen(eq=False, repr=False)
class EnemyRevealed(_Event):
    """The next enemy was turned up: unhurt, immune and unshielded."""

    card: Card


@final
@attrs.frozen(eq=False, repr=False)
class Attacked(_Event):
    """Step 4 began, or an offer changed it: the seat owes `amount`. At 0, the turn passes."""

    seat: int
    amount: int


@final
@attrs.frozen(eq=False, repr=False)
class TurnStarted(_Event):
    """Step 1 began for this seat. It also follows a kill, but does not follow a flip."""

    seat: int


@final
@attrs.frozen(eq=False, repr=False)
class Triggered(_Event):
    """The variant with this name acted. The events of what it did follow. Added in 1.2."""

    name: str


@final
@attrs.frozen(eq=False, repr=False)
class CardsLost(_Event):
    """A variant discarded cards of a hand, or of the Tavern if `seat` is `None`. Added in 1.2."""

    seat: int | None
    cards: CardSet


@final
@attrs.frozen(eq=False, repr=False)
class EnemyChanged(_Event):
    """A variant changed the enemy. These are its `health` and its `attack` now. Added in 1.2."""

    health: int
    attack: int


@final
@attrs.frozen(eq=False, repr=False)
class Used(_Event):
    """A player took an offer. The events of what it did follow. Added in 1.3."""

    seat: int
    use: Use


@final
@attrs.frozen(eq=False, repr=False)
class CardsMoved(_Event):
    """A variant moved cards that everyone sees. Added in 1.3.

    `to` is `hand`, `discard`, the Tavern's `top` or `bottom`, or the name of a pile in `aside`.
    `seat` is the seat whose hand got them, and otherwise `None`.
    """

    cards: CardSet
    to: str
    seat: int | None


@final
@attrs.frozen(eq=False, repr=False)
class CardShown(_Event):
    """A variant showed a card of the Tavern to all. The top card comes first. Added in 1.3."""

    card: Card


@final
@attrs.frozen(eq=False, repr=False)
class DieRolled(_Event):
    """A variant rolled a die, and got a `number` from 1 to `sides`. Added in 1.3."""

    number: int
    sides: int


@final
@attrs.frozen(eq=False, repr=False)
class GameEnded(_Event):
    """Always the last event of the last move."""

    outcome: Outcome


Event: TypeAlias = (
    Played
    | JesterPlayed
    | Yielded
    | JesterFlipped
    | Discarded
    | PowerBlocked
    | Healed
    | Drew
    | Shielded
    | Damaged
    | EnemyDefeated
    | EnemyRevealed
    | Attacked
    | TurnStarted
    | GameEnded
    | Triggered
    | CardsLost
    | EnemyChanged
    | Used
    | CardsMoved
    | CardShown
    | DieRolled
)
"""One thing that happened in a move, as a union for `match`. Later releases may add members."""


def redact(events: "Iterable[Event]", seat: int | None) -> "tuple[Event, ...]":
    """The events as one seat, or a spectator (`None`), may see them: others' draws are hidden.

    >>> rg.redact([rg.Drew(1, rg.Card.parse("7S"))], seat=0)
    (Drew(seat=1, card=None),)

    Raises:
        InvalidSetup: The seat is not 0 to 3.
    """
    if seat is not None:
        check_range("seat", seat, 0, MAX_PLAYERS - 1)
    shown: list[Event] = []
    for event in bounded("events", events, 1_000_000):
        # A Move or a State that was passed by mistake would reveal its secrets.
        if not isinstance(event, Event):
            raise wrong_type("each event", "an Event", event)
        if isinstance(event, Drew) and event.seat != seat:
            event = Drew(event.seat, None)
        shown.append(event)
    return tuple(shown)
