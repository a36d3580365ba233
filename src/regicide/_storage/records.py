"""The shape of the JSON format. `schema.json` says the same.

States, views, games and trackers each have a record. A field that is added to a record must have a
default. Actions, events, rules and previews are stored through their own fields.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from regicide._core import actions, events
from regicide._core.actions import Action
from regicide._core.board import Medal, Outcome, Phase, Pool
from regicide._core.cards import Card, CardSet
from regicide._core.game import Game
from regicide._core.lookahead.preview import Preview
from regicide._core.rules import Rules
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


# Each action and event: its "type", and the keys that it had when it was first stored. They are
# written out so that renaming a class, or adding a field, cannot change the format by accident.
_TAGGED: Mapping[type, tuple[str, str]] = {
    actions.Play: ("play", "cards"),
    actions.PlayJester: ("play_jester", "card next_seat"),
    actions.Yield: ("yield", ""),
    actions.Discard: ("discard", "cards"),
    actions.FlipJester: ("flip_jester", ""),
    actions.Use: ("use", "name cards seat"),
    events.Played: ("played", "seat cards value"),
    events.JesterPlayed: ("jester_played", "seat card next_seat"),
    events.Yielded: ("yielded", "seat"),
    events.JesterFlipped: ("jester_flipped", "seat discarded"),
    events.Discarded: ("discarded", "seat cards"),
    events.PowerBlocked: ("power_blocked", "suit"),
    events.Healed: ("healed", "cards"),
    events.Drew: ("drew", "seat card"),
    events.Shielded: ("shielded", "amount attack"),
    events.Damaged: ("damaged", "amount health"),
    events.EnemyDefeated: ("enemy_defeated", "card exact"),
    events.EnemyRevealed: ("enemy_revealed", "card"),
    events.Attacked: ("attacked", "seat amount"),
    events.TurnStarted: ("turn_started", "seat"),
    events.GameEnded: ("game_ended", "outcome"),
    events.Triggered: ("triggered", "name"),
    events.CardsLost: ("cards_lost", "seat cards"),
    events.EnemyChanged: ("enemy_changed", "health attack"),
    events.Used: ("used", "seat use"),
    events.CardsMoved: ("cards_moved", "cards to seat"),
    events.CardShown: ("card_shown", "card"),
    events.DieRolled: ("die_rolled", "number sides"),
    Told: ("tell", "cards"),
    CannotPay: ("cannot_pay", ""),
}
TAGS: Mapping[type, str] = {kind: tag for kind, (tag, _) in _TAGGED.items()}

_KEYS: Mapping[type, str] = {
    **{kind: keys for kind, (_, keys) in _TAGGED.items()},
    Pool: "cards in_hands in_tavern",
    Preview: "value damage healed drawn shield blocked defeats exact to_discard",
    Rules: (
        "hand_limits jesters solo_flips enemy_health enemy_attack combo_limit companion_value"
        " draw_one_each free_yield overpay"
    ),
}


def later_fields(kind: Any) -> dict[str, object]:
    """The fields of a class that were added after it was first stored, each with its default.

    Such a key may be missing when it is read, and is written only when it is not the default.
    """
    fields = attrs.fields(kind)
    if kind in _KEYS:
        return {f.name: f.default for f in fields if f.name not in _KEYS[kind].split()}
    # A record belongs to the format itself, so only its later fields have defaults.
    return {f.name: f.default for f in fields if f.default is not attrs.NOTHING}


def format_of_rules(rules: Rules) -> int:
    """The oldest format that can hold them, so that older releases read all that they can play."""
    if rules.variants:
        return 3
    later = later_fields(Rules)
    return 1 if all(getattr(rules, name) == default for name, default in later.items()) else 2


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
    if any(isinstance(move.action, actions.Use) for move in game.moves):
        return 4
    return max(map(format_of, game._states))
