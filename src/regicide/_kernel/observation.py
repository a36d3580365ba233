"""The observation of the seat to act, as `regicide.envs` defines it.

This repeats `Encoding` of that package, and lockstep tests hold the two together. Each function
writes at the index `at` of an array of zeros, and returns the index after its own slices.
"""

from typing import Annotated, TypeAlias

from regicide._kernel.bits import count
from regicide._kernel.cards import DECK_SIZE, worth
from regicide._kernel.position import (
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

Floats: TypeAlias = Annotated[list[float], "float32"]


def write_observation(position: Position, chosen: int, out: Floats, at: int) -> int:
    at = _write_cards(position.hands[position.turn], out, at)
    at = _write_cards(chosen, out, at)
    at = _write_cards(position.enemy, out, at)
    at = _write_cards(position.castle, out, at)
    at = _write_cards(position.table, out, at)
    at = _write_cards(position.discard, out, at)
    at = _write_card_counting(position, out, at)
    at = _write_seats(position, out, at)
    at = _write_enemy(position, chosen, out, at)
    return _write_counts(position, out, at)


def _write_cards(cards: int, out: Floats, at: int) -> int:
    if cards:
        # A loop of fixed length over a slice compiles to a few vector instructions.
        plane = out[at : at + DECK_SIZE]
        for index in range(DECK_SIZE):
            plane[index] = 1.0 if cards & 1 << index else 0.0
    return at + DECK_SIZE


def _write_card_counting(position: Position, out: Floats, at: int) -> int:
    """The slices `next_draw`, `in_tavern` and `in_partners`."""
    unseen, seat = ~position.hands[position.turn], position.turn
    top = position.tavern_order[count(position.tavern) - 1] if position.tavern else 0
    at = _write_cards(pool_of(position, top) & unseen, out, at)
    at = _write_cards(_pools_with(position, position.tavern) & unseen, out, at)
    for step in range(position.players - 1):
        seat = next_seat(position, seat)
        cards = _pools_with(position, position.hands[seat]) & unseen
        _write_cards(cards, out, at + step * DECK_SIZE)
    return at + (MAX_PLAYERS - 1) * DECK_SIZE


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
    out[at + seat] = 1.0
    out[at + MAX_PLAYERS] = 1.0
    for place in range(position.players):
        out[at + 2 * MAX_PLAYERS + place] = 1.0
        out[at + 3 * MAX_PLAYERS + place] = position.yielded >> seat & 1
        seat = next_seat(position, seat)
    return at + 4 * MAX_PLAYERS


def _write_enemy(position: Position, chosen: int, out: Floats, at: int) -> int:
    """The slices `immune`, `paying`, `health`, `attack`, `held_back` and `unpaid`."""
    if position.enemy:
        out[at] = 1.0 if position.immune else 0.0
        out[at + 2] = position.health / 40
        out[at + 3] = attack(position) / 20
        out[at + 4] = min(held_back(position), full_attack(position, position.enemy)) / 20
    if position.phase == PAYING:
        out[at + 1] = 1.0
        out[at + 5] = max(attack(position) - worth(chosen, position.rules.companion_value), 0) / 20
    return at + 6


def _write_counts(position: Position, out: Floats, at: int) -> int:
    """The slices `defeated`, `tavern_size`, `flips_left` and `hand_sizes`."""
    out[at] = defeated(position) / ENEMIES
    out[at + 1] = count(position.tavern) / DECK_SIZE
    out[at + 2] = position.flips_left / 2
    seat = position.turn
    for place in range(position.players):
        out[at + 3 + place] = count(position.hands[seat]) / 10
        seat = next_seat(position, seat)
    return at + 3 + MAX_PLAYERS
