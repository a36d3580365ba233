"""Counting the bits of an integer, and mixing them to make random numbers."""

from collections.abc import Callable

# These are the methods themselves, because a function around them would triple their cost.
count: Callable[[int], int] = int.bit_count
bit_length: Callable[[int], int] = int.bit_length

# The constants of SplitMix64.
GOLDEN, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_WORD = (1 << 64) - 1


def lowest(mask: int) -> int:
    """The lowest bit of a mask, or 0 if it is empty."""
    return mask & -mask


def highest(mask: int) -> int:
    """The highest bit of a mask that is not empty."""
    return 1 << (bit_length(mask) - 1)


def mix(seed_bits: int, number: int) -> int:
    """Random number `number` of the series that `seed_bits` names. It is from 0 to 2**62 - 1.

    The result can name a series of its own, so chance needs no state that changes.
    """
    word = (seed_bits + (number + 1) * GOLDEN) & _WORD
    word = ((word ^ word >> 30) * MIX_1) & _WORD
    word = ((word ^ word >> 27) * MIX_2) & _WORD
    return (word ^ word >> 31) >> 2


def scale_to(limit: int, random: int) -> int:
    """Turn a result of `mix` into a number in `range(limit)`. The limit is at most 2**20."""
    return (random >> 20) * limit >> 42


def seed_bits_of(roll: float) -> int:
    """All 53 bits of a result of `random.random()`."""
    return int(roll * 9007199254740992.0)
