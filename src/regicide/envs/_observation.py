"""A view as one vector of numbers. Seats are counted from the observer's own.

`_kernel/rl/observation.py` writes the same vector for `vector_env`, and tests compare the two.
That one needs a position of the kernel, and takes three times as long unless it is compiled.
"""

import struct
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from types import MappingProxyType
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import regicide as rg

Observation = NDArray[np.float32]

_CARDS = len(rg.DECK)
_BITS = {card: 1 << index for index, card in enumerate(rg.DECK)}
# Each slice's size and highest value. Trained policies depend on these, so they never change.
_LAYOUT = {
    "hand": (_CARDS, 1),
    "chosen": (_CARDS, 1),
    "enemy": (_CARDS, 1),
    "castle": (_CARDS, 1),
    "table": (_CARDS, 1),
    "discard": (_CARDS, 1),
    "next_draw": (_CARDS, 1),
    "in_tavern": (_CARDS, 1),
    "in_partners": (3 * _CARDS, 1),
    "seat": (4, 1),
    "turn": (4, 1),
    "seated": (4, 1),
    "yielded": (4, 1),
    "immune": (1, 1),
    "paying": (1, 1),
    "health": (1, 25),
    "attack": (1, 50),
    "held_back": (1, 50),
    "unpaid": (1, 50),
    "defeated": (1, 1),
    "tavern_size": (1, 1),
    "flips_left": (1, 4.5),
    "hand_sizes": (4, 1),
}
_ENDS = accumulate(size for size, _ in _LAYOUT.values())

OBSERVATION_SLICES: Mapping[str, slice] = MappingProxyType(
    {name: slice(end - _LAYOUT[name][0], end) for name, end in zip(_LAYOUT, _ENDS, strict=True)}
)
"""Where each named part is in an observation, as in `observation[OBSERVATION_SLICES["hand"]]`."""

_HIGHEST = np.concatenate([np.full(size, high, np.float32) for size, high in _LAYOUT.values()])
_CHOSEN, _FLAGS, _NUMBERS, _UNPAID = (
    OBSERVATION_SLICES[name].start for name in ("chosen", "seat", "health", "unpaid")
)
_SIZE, _BYTE, _FLOAT = len(_HIGHEST), np.dtype(np.uint8), np.dtype(np.float32)
_FLOATS = struct.Struct(f"{_SIZE - _NUMBERS}f")
# The highest health or attack that the space holds. Only a variant can go beyond it.
_MOST = 1000
_PAYING = rg.Phase.DISCARD


def observation_space() -> "spaces.Space[Any]":
    return spaces.Box(np.zeros_like(_HIGHEST), _HIGHEST, dtype=np.float32)


def observation_of(view: rg.View, seat: int) -> Observation:
    """What the view's seat sees, before it has chosen any card for a payment."""
    paying, immune = view.phase is _PAYING, view.enemy is not None and view.enemy.immune
    flags = _flags(seat, view.turn, view.yielded, immune, paying)
    packed = (_planes(view, seat) | flags).to_bytes(_SIZE // 8 + 1, "little")
    vector = np.unpackbits(np.frombuffer(packed, _BYTE), None, _SIZE, "little").astype(_FLOAT)
    _FLOATS.pack_into(vector.data, 4 * _NUMBERS, *_numbers(view, seat))
    return vector


def mark_chosen(vector: Observation, card_index: int, unpaid: int) -> None:
    vector[_CHOSEN + card_index], vector[_UNPAID] = 1, min(max(unpaid, 0), _MOST) / 20


def _planes(view: rg.View, seat: int) -> int:
    """The slices with one bit per card, as one integer. Card counting gives the last five."""
    hand, players = int(view.hand), view.players
    next_draw = in_tavern = 0
    in_partners = [0, 0, 0]
    for pool in view.pools:
        unseen = int(pool.cards) & ~hand
        if pool.in_tavern:
            next_draw = next_draw or unseen
            in_tavern |= unseen
        for step in range(1, players):
            if pool.in_hands[(seat + step) % players]:
                in_partners[step - 1] |= unseen
    enemy = _BITS[view.enemy.card] if view.enemy else 0
    shown = (hand, 0, enemy, int(view.castle), sum(map(int, view.table)), int(view.discard))
    planes = 0
    for plane in reversed((*shown, next_draw, in_tavern, *in_partners)):
        planes = planes << _CARDS | plane
    return planes


@cache
def _flags(seat: int, turn: int, yielded: tuple[bool, ...], immune: bool, paying: bool) -> int:
    """The other slices of 0s and 1s, as the bits that follow those of `_planes`."""
    players, places = len(yielded), range(4)
    flags = [place == seat for place in places]
    flags += [place == (turn - seat) % players for place in places]
    flags += [place < players for place in places]
    flags += [place < players and yielded[(seat + place) % players] for place in places]
    return sum(flag << index for index, flag in enumerate([*flags, immune, paying], _FLAGS))


def _numbers(view: rg.View, seat: int) -> list[float]:
    numbers = [0.0] * 4
    if enemy := view.enemy:
        attack = min(enemy.attack, _MOST)
        held_back = min(enemy.held_back, enemy.base_attack, _MOST)
        unpaid = attack if view.phase is _PAYING else 0
        numbers = [min(enemy.health, _MOST) / 40, attack / 20, held_back / 20, unpaid / 20]
    numbers += (view.defeated / 12, view.tavern_size / _CARDS, view.flips_left / 2)
    sizes = view.hand_sizes
    return numbers + [size / 10 for size in (*sizes[seat:], *sizes[:seat], 0, 0, 0)[:4]]
