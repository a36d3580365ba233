"""The order of face-down cards: each card gets a key, and the lowest key comes first."""

import hashlib
import struct
from functools import lru_cache

import attrs

from regicide._kernel.bits import bit_length, lowest, mix
from regicide._kernel.rules.cards import DECK_SIZE
from regicide._kernel.rules.position import Position, Seed
from regicide._kernel.structs import ints

_KEYS = struct.Struct(f">{DECK_SIZE}Q")


@attrs.define
class Shuffle:
    """Some cards in order, and the keys that put them so."""

    cards: list[int] = ints(DECK_SIZE)
    keys: list[int] = ints(DECK_SIZE)
    """The key of each of `cards`."""
    seeded: list[int] = ints(DECK_SIZE)
    """The key that the seed gives to each card of the deck."""


def seeded_keys(seed: Seed, number: int, keys: list[int]) -> None:
    """The keys of the core's shuffle, each less 2**63 so that it fits a signed integer."""
    keys[:] = _keys_of(b"regicide/%d/%b" % (number, bytes(seed.text[: seed.length])))


@lru_cache(maxsize=64)
def _keys_of(message: bytes) -> list[int]:
    return [key - (1 << 63) for key in _KEYS.unpack(hashlib.shake_256(message).digest(_KEYS.size))]


def shuffle(position: Position, seed: Seed, cards: int, number: int, order: Shuffle) -> None:
    """Put the cards into `order`, by shuffle `number`: 0 at set-up, and n at the nth heal.

    In a guess too, a card's key does not depend on which other cards are there. So two lines of
    play from one guess tend to heal the same cards, and luck has less say in which is better.
    """
    if not position.is_guess:
        seeded_keys(seed, number, order.seeded)
    seed_bits = mix(position.seed_bits, number)
    size = 0
    while cards:
        card = lowest(cards)
        cards ^= card
        index = bit_length(card) - 1
        key = mix(seed_bits, index) if position.is_guess else order.seeded[index]
        place = size
        while place and order.keys[place - 1] > key:
            order.cards[place], order.keys[place] = order.cards[place - 1], order.keys[place - 1]
            place -= 1
        order.cards[place], order.keys[place] = card, key
        size += 1
