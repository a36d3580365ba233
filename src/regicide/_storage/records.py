"""The shape of the JSON format. `schema.json` says the same.

States, views, games and trackers each have a record. A field that is added to a record must have a
default. Actions, events, rules and previews are stored through their own fields.
"""

import re
from typing import Any, TypeAlias, get_args

import attrs

from regicide._core.actions import Action, Use
from regicide._core.board import Medal, Outcome, Phase, Pool
from regicide._core.cards import Card, CardSet
from regicide._core.events import Event
from regicide._core.game import Game
from regicide._core.lookahead.preview import Preview
from regicide._core.rules import RULEBOOK, Rules
from regicide._core.state import State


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
    aside: dict[str, CardSet] = attrs.Factory(dict)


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
    rolls: int = 0
    gaps: tuple[int, ...] = ()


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
class Tell:
    """A tracker's `tell`."""

    cards: CardSet


@attrs.frozen
class CannotPay:
    """A tracker's `cannot_pay`."""


ReportRecord: TypeAlias = Tell | CannotPay | Action


@attrs.frozen
class TrackerRecord:
    format: int
    players: int
    seat: int | None
    rules: Rules
    first: int
    reports: tuple[ReportRecord, ...]
    checksum: int | None = None


# The "type" of each action, event and report: `PlayJester` has "play_jester".
TAGS: dict[type, str] = {
    kind: re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()
    for kind in get_args(ReportRecord | Event)
}

# The keys of format 1, for each of the library's classes that has gained a field since.
_FIRST_KEYS = {
    Preview: "value damage healed drawn shield blocked defeats exact to_discard",
    Rules: (
        "hand_limits jesters solo_flips enemy_health enemy_attack combo_limit companion_value"
        " draw_one_each free_yield overpay"
    ),
}


def later_fields(kind: Any) -> list[str]:
    """The fields of a class that were added after it was first stored. Each has a default.

    Such a key may be missing when it is read, and is written only when it is not the default.
    """
    if kind in _FIRST_KEYS:
        return [name for name in attrs.fields_dict(kind) if name not in _FIRST_KEYS[kind].split()]
    is_record = kind.__module__ == __name__  # there, only the later fields have defaults
    return [f.name for f in attrs.fields(kind) if is_record and f.default is not attrs.NOTHING]


def format_of_rules(rules: Rules) -> int:
    """The oldest format that can hold them, so that older releases read all that they can play."""
    if rules.variants:
        return 3
    return 2 if any(getattr(rules, n) != getattr(RULEBOOK, n) for n in later_fields(Rules)) else 1


def format_of(state: State) -> int:
    """A position, or a later fight of a campaign, may need a late format but have no variant."""
    rules, enemy = state.rules, state.enemy
    is_overfull = max(state.hand_sizes) > rules.hand_limits[state.players - 1]
    is_owed_by_offer = enemy and enemy._owed_change and not rules._hooks.users["owed"]
    if state._aside or state._rolls or state._gaps or is_overfull or is_owed_by_offer:
        return 4
    if state._memory or state._redeals or state._random_discards:
        return 3
    return format_of_rules(rules)


def format_of_game(game: Game) -> int:
    if any(isinstance(move.action, Use) for move in game.moves):
        return 4
    return max(map(format_of, game._states))
