"""The type tags and keys of format 1, for the values that are stored through their own fields.

They are written out here so that renaming a class, or adding a field, cannot change the format by
accident. A field that is not listed was added later. It must have a default: its key may be missing
when it is read, and is written only when the value differs from that default.
"""

from collections.abc import Mapping
from typing import Any

import attrs

from regicide._core import actions, events
from regicide._core.board import Pool
from regicide._core.enemy import Enemy
from regicide._core.preview import Preview
from regicide._core.rules import Rules

# Each action and event: its "type", and its other keys.
_TAGGED: Mapping[type, tuple[str, str]] = {
    actions.Play: ("play", "cards"),
    actions.PlayJester: ("play_jester", "card next_seat"),
    actions.Yield: ("yield", ""),
    actions.Discard: ("discard", "cards"),
    actions.FlipJester: ("flip_jester", ""),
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
}
TAGS: Mapping[type, str] = {kind: tag for kind, (tag, _) in _TAGGED.items()}

_KEYS: Mapping[type, str] = {
    **{kind: keys for kind, (_, keys) in _TAGGED.items()},
    Enemy: "card max_health base_attack damage spades immune health shield attack",
    Pool: "cards in_hands in_tavern",
    Preview: "value damage healed drawn shield blocked defeats exact to_discard",
    Rules: (
        "hand_limits jesters solo_flips enemy_health enemy_attack combo_limit companion_value"
        " draw_one_each free_yield overpay"
    ),
}


def later_fields(kind: Any) -> dict[str, object]:
    """The fields of a class that format 1 did not have, each with its default."""
    fields = attrs.fields(kind)
    if kind in _KEYS:
        return {f.name: f.default for f in fields if f.name not in _KEYS[kind].split()}
    # A record belongs to the format itself, so only its later fields have defaults.
    return {f.name: f.default for f in fields if f.default is not attrs.NOTHING}


def format_for(rules: Rules) -> int:
    """A game that uses no later rule is still format 1, so that release 1.0.0 can read it."""
    later = later_fields(Rules)
    return 1 if all(getattr(rules, name) == default for name, default in later.items()) else 2
