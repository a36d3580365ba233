"""The type tags and first keys of the values that are stored through their own fields.

They are written out here so that renaming a class, or adding a field, cannot change the format by
accident. A field that is not listed was added later. It must have a default: its key may be missing
when it is read, and is written only when the value differs from that default.
"""

from collections.abc import Mapping
from typing import Any

import attrs

from regicide._core import actions, events
from regicide._core.board import Pool
from regicide._core.lookahead.preview import Preview
from regicide._core.rules import Rules
from regicide._core.state import State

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
    Pool: "cards in_hands in_tavern",
    Preview: "value damage healed drawn shield blocked defeats exact to_discard",
    Rules: (
        "hand_limits jesters solo_flips enemy_health enemy_attack combo_limit companion_value"
        " draw_one_each free_yield overpay"
    ),
}


def later_fields(kind: Any) -> dict[str, object]:
    """The fields of a class that were added after it was first stored, each with its default."""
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
    """A position may have a memory but no variant. Only format 3 has room for that too."""
    if state._memory or state._redeals or state._random_discards:
        return 3
    return format_of_rules(state.rules)
