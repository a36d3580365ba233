"""The observation of the seat to act, as `regicide.envs` defines it.

This repeats that package's `observation_of`, and lockstep tests hold the two together. Each
function writes from the index `at` on, and returns the index after its own slices. The array is
not cleared beforehand, which would cost time, so every number must be written.
"""

import struct
from functools import wraps
from typing import Annotated, TypeAlias

from regicide._kernel.bits import count
from regicide._kernel.rules.cards import DECK_SIZE, worth
from regicide._kernel.rules.position import (
    ENEMIES,
    MAX_PLAYERS,
    PAYING,
    Position,
    attack,
    defeated,
    full_attack,
    held_back,
    next_seat,
    pool_of,
)

OBSERVATION_SIZE = 623
# The highest health or attack that the space holds. Only a variant can go beyond it.
_MOST = 1000

Floats: TypeAlias = Annotated[list[float], "float32"]

_FLOATS_OF_BYTE = [struct.pack("8f", *[byte >> bit & 1 for bit in range(8)]) for byte in range(256)]


def write_observation(position: Position, chosen: int, out: Floats, at: int) -> int:
    hand = position.hands[position.turn]
    for cards in (hand, chosen, position.enemy, position.castle, position.table, position.discard):
        at = _write_cards(cards, out, at)
    at = _write_card_counting(position, out, at)
    at = _write_seats(position, out, at)
    return _write_numbers(position, chosen, out, at)


def _write_each_card(cards: int, out: Floats, at: int) -> int:
    """A loop of fixed length over a slice compiles to a few vector instructions."""
    plane = out[at : at + DECK_SIZE]
    for index in range(DECK_SIZE):
        plane[index] = 1.0 if cards & 1 << index else 0.0
    return at + DECK_SIZE


@wraps(_write_each_card)  # compiled code runs the wrapped function instead
def _write_cards(cards: int, out: Floats, at: int) -> int:
    """Interpreted, it is far quicker to copy the floats from a table, eight at a time."""
    floats = b"".join([_FLOATS_OF_BYTE[byte] for byte in cards.to_bytes(7, "little")])
    out[at : at + DECK_SIZE] = memoryview(floats).cast("f")[:DECK_SIZE]
    return at + DECK_SIZE


def _write_card_counting(position: Position, out: Floats, at: int) -> int:
    """The slices `next_draw`, `in_tavern` and `in_partners`."""
    unseen, seat = ~position.hands[position.turn], position.turn
    top = position.tavern_order[count(position.tavern) - 1] if position.tavern else 0
    at = _write_cards(pool_of(position, top) & unseen, out, at)
    at = _write_cards(_pools_with(position, position.tavern) & unseen, out, at)
    for place in range(1, MAX_PLAYERS):
        seat = next_seat(position, seat)
        cards = _pools_with(position, position.hands[seat]) if place < position.players else 0
        at = _write_cards(cards & unseen, out, at)
    return at


def _pools_with(position: Position, cards: int) -> int:
    """All the cards that share a pool with one of these."""
    found = 0
    for index in range(position.pool_count):
        if position.pools[index] & cards:
            found |= position.pools[index]
    return found


def _write_seats(position: Position, out: Floats, at: int) -> int:
    """The slices `seat`, `turn`, `seated` and `yielded`."""
    seat = position.turn
    for place in range(MAX_PLAYERS):
        is_seated = place < position.players
        out[at + place] = place == position.turn
        out[at + MAX_PLAYERS + place] = place == 0
        out[at + 2 * MAX_PLAYERS + place] = is_seated
        out[at + 3 * MAX_PLAYERS + place] = is_seated & position.yielded >> seat
        seat = next_seat(position, seat)
    return at + 4 * MAX_PLAYERS


def _write_numbers(position: Position, chosen: int, out: Floats, at: int) -> int:
    """The slices from `immune` on."""
    owed = freed = 0
    if position.enemy:
        owed = attack(position)
        freed = min(held_back(position), full_attack(position, position.enemy))
    is_paying = position.phase == PAYING
    out[at] = position.immune
    out[at + 1] = is_paying
    out[at + 2] = min(position.health, _MOST) / 40
    out[at + 3] = min(owed, _MOST) / 20
    out[at + 4] = min(freed, _MOST) / 20
    unpaid = max(owed - worth(chosen, position.rules.companion_value), 0)
    out[at + 5] = is_paying * min(unpaid, _MOST) / 20
    out[at + 6] = defeated(position) / ENEMIES
    out[at + 7] = count(position.tavern) / DECK_SIZE
    out[at + 8] = position.flips_left / 2
    seat = position.turn
    for place in range(MAX_PLAYERS):
        out[at + 9 + place] = count(position.hands[seat]) / 10 if place < position.players else 0.0
        seat = next_seat(position, seat)
    return at + 9 + MAX_PLAYERS
