"""The shape of the JSON format: one record for each kind of object. `schema.json` says the same.

Actions, events, rules and previews are stored through their own fields: see `keys`.
A field that is added to a record must have a default.
"""

from typing import TypeAlias

import attrs

from regicide._core.actions import Action
from regicide._core.board import Medal, Outcome, Phase, Pool
from regicide._core.cards import Card, CardSet
from regicide._core.rules import Rules


@attrs.frozen
class CardsRecord:
    """A `Play` or a `Discard`."""

    cards: CardSet


@attrs.frozen
class EnemyRecord:
    card: Card
    max_health: int
    base_attack: int
    damage: int
    spades: int
    immune: bool
    health: int
    shield: int
    attack: int


@attrs.frozen(kw_only=True)
class BoardRecord:
    rules: Rules
    players: int
    turn: int
    phase: Phase
    enemy: EnemyRecord | None
    castle: CardSet
    defeated: int
    table: tuple[CardSet, ...]
    discard: CardSet
    hand_sizes: tuple[int, ...]
    tavern_size: int
    yielded: tuple[bool, ...]
    flips_left: int
    pools: tuple[Pool, ...]
    is_over: bool
    outcome: Outcome | None
    won: bool
    medal: Medal | None
    enemy_count: int = 12
    memory: dict[str, int] = attrs.Factory(dict)


@attrs.frozen
class ViewRecord(BoardRecord):
    seat: int | None
    hand: CardSet
    legal: tuple[Action, ...]
    guessed: bool = False


@attrs.frozen
class StateRecord(BoardRecord):
    format: int
    hands: tuple[CardSet, ...]
    tavern: tuple[CardSet, ...]
    seed: str | None
    heals: int
    redeals: int = 0
    random_discards: int = 0


@attrs.frozen
class MoveRecord:
    action: Action
    dealt: tuple[Card, ...] | None


@attrs.frozen
class GameRecord:
    format: int
    start: StateRecord
    moves: tuple[MoveRecord, ...]
    checksum: int | None = None


@attrs.frozen
class Told:
    """A tracker's `tell`."""

    cards: CardSet


@attrs.frozen
class CannotPay:
    """A tracker's `cannot_pay`."""


ReportRecord: TypeAlias = Told | CannotPay | Action


@attrs.frozen
class TrackerRecord:
    format: int
    players: int
    seat: int | None
    rules: Rules
    first: int
    reports: tuple[ReportRecord, ...]
    checksum: int | None = None
