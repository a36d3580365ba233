"""Checksums that show whether a variant's code still does what it did when the data was saved.

Saved data holds them, so what goes into one can never change. docs/format.md describes it.
"""

import binascii
import json
from collections.abc import Iterable

from regicide._core.cards import ROYALS, set_of
from regicide._core.enemy import enemy_of
from regicide._core.rules import Rules
from regicide._core.setup import new_game
from regicide._core.state import State


def game_checksum(states: Iterable[State]) -> int:
    """It covers every state, because two different games can end in the same one."""
    return _checksum(map(_facts, states))


def set_up_checksum(players: int, rules: Rules) -> int:
    """A tracker has no state, but it follows only those variants that change the set-up."""
    enemies = [enemy_of(card, rules) for card in set_of(ROYALS)]
    numbers = [[enemy.max_health, enemy.base_attack] for enemy in enemies]
    return _checksum([_facts(new_game(players, seed=0, rules=rules)), numbers])


def _facts(state: State) -> list[object]:
    e = state.enemy
    enemy = e and [str(e.card), e.health, e.base_attack, e.attack, e.spades, e.immune]
    cards = [state._hands, state._tavern, state._castle, state._table, state._discard]
    added_in_format_4 = [state._aside, state._rolls] if state._aside or state._rolls else []
    return [state.turn, state.phase, enemy, *cards, state._memory, *added_in_format_4]


def _checksum(lines: Iterable[object]) -> int:
    text = "".join(json.dumps(line, separators=(",", ":")) for line in lines)
    return binascii.crc32(text.encode())
