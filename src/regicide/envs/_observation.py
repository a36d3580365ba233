"""A view as one vector, with seats counted from the observer's own."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import regicide as rg
from regicide.envs._numbers import CARD_INDEX

Observation = NDArray[np.float32]

_CARDS = len(rg.DECK)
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
    "health": (1, 25),
    "attack": (1, 50),
    "held_back": (1, 50),
    "immune": (1, 1),
    "paying": (1, 1),
    "unpaid": (1, 50),
    "defeated": (1, 1),
    "tavern_size": (1, 1),
    "flips_left": (1, 4.5),
    "seat": (4, 1),
    "turn": (4, 1),
    "seated": (4, 1),
    "hand_sizes": (4, 1),
    "yielded": (4, 1),
}
_ENDS = accumulate(size for size, _ in _LAYOUT.values())

OBSERVATION_SLICES: Mapping[str, slice] = MappingProxyType(
    {name: slice(end - _LAYOUT[name][0], end) for name, end in zip(_LAYOUT, _ENDS, strict=True)}
)
"""Where each named part is in an observation, as in `observation[OBSERVATION_SLICES["hand"]]`."""

_HIGHEST = np.concatenate([np.full(size, high, np.float32) for size, high in _LAYOUT.values()])
_CHOSEN, _UNPAID = OBSERVATION_SLICES["chosen"].start, OBSERVATION_SLICES["unpaid"].start
_CHANCES = slice(OBSERVATION_SLICES["next_draw"].start, OBSERVATION_SLICES["in_partners"].stop)
_NO_CARDS = rg.CardSet()
_ONE_HOT = [tuple(int(place == index) for place in range(4)) for index in range(4)]


def observation_space() -> spaces.Box:
    return spaces.Box(np.zeros_like(_HIGHEST), _HIGHEST, dtype=np.float32)


@lru_cache(maxsize=4096)
def _plane(cards: rg.CardSet | rg.Card) -> bytes:
    """A byte for each card of the deck."""
    plane = bytearray(_CARDS)
    for card in rg.CardSet(cards):
        plane[CARD_INDEX[card]] = 1
    return bytes(plane)


class Encoding:
    """One view's vector, which the steps of a payment share."""

    def __init__(self, view: rg.View) -> None:
        self._view = view
        table = _NO_CARDS
        for play in view.table:
            table |= play
        enemy = view.enemy.card if view.enemy else _NO_CARDS
        planes = map(_plane, (view.hand, _NO_CARDS, enemy, view.castle, table, view.discard))
        self._vector = vector = np.empty_like(_HIGHEST)
        vector[: _CHANCES.start] = np.frombuffer(b"".join(planes), np.uint8)
        vector[_CHANCES] = _chances(view)
        vector[_CHANCES.stop :] = _numbers(view)

    def observation(self, chosen: list[int]) -> Observation:
        """A new array each time, since learners keep what they are given."""
        vector = self._vector.copy()
        if chosen:
            assert self._view.enemy is not None
            unpaid = self._view.enemy.attack
            for index in chosen:
                vector[_CHOSEN + index] = 1
                unpaid -= self._view.rules.value(rg.DECK[index])
            vector[_UNPAID] = max(unpaid, 0) / 20
        return vector


def _chances(view: rg.View) -> Observation | float:
    """For each card, by counting: the chance that it is drawn next, in the Tavern, in each hand."""
    assert view.seat is not None
    hand, seat, absent = view.hand, view.seat, (0,) * (4 - view.players)
    planes, shares = [], []
    for number, pool in enumerate(view.pools):
        if unseen := pool.cards - hand:
            size, partners = len(unseen), pool.in_hands[seat + 1 :] + pool.in_hands[:seat] + absent
            is_top = number == 0 and pool.in_tavern > 0
            planes.append(_plane(unseen))
            shares.append([count / size for count in (is_top, pool.in_tavern, *partners)])
    if not planes:
        return 0
    members = np.frombuffer(b"".join(planes), np.uint8).reshape(-1, _CARDS)
    chances: Observation = np.array(shares, np.float32).T.dot(members).ravel()
    return chances


def _numbers(view: rg.View) -> list[float]:
    assert view.seat is not None
    enemy, seat, absent = view.enemy, view.seat, (0,) * (4 - view.players)
    paying = view.phase is rg.Phase.DISCARD
    fight = [0.0] * 6
    if enemy is not None:
        held_back = min(enemy.spades - enemy.shield, enemy.base_attack)
        attack = enemy.attack / 20
        fight = [enemy.health / 40, attack, held_back / 20, enemy.immune, paying, attack * paying]
    sizes = [size / 10 for size in view.hand_sizes]
    return [
        *fight,
        view.defeated / 12,
        view.tavern_size / _CARDS,
        view.flips_left / 2,
        *_ONE_HOT[seat],
        *_ONE_HOT[(view.turn - seat) % view.players],
        *((1,) * view.players + absent),
        *(*sizes[seat:], *sizes[:seat], *absent),
        *(*view.yielded[seat:], *view.yielded[:seat], *absent),
    ]
