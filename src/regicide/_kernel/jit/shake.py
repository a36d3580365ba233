"""The compiled body of `seeded_keys`: SHAKE-256 (FIPS 202), since Numba has no hashlib."""

from typing import Any

import attrs
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from regicide._kernel.rules.cards import DECK_SIZE
from regicide._kernel.rules.position import Seed
from regicide._kernel.structs import ints

_RATE = 136  # the bytes that go in, or come out, between two permutations
_PREFIX = np.frombuffer(b"regicide/", np.uint8)
_SLASH, _ZERO = ord("/"), ord("0")
_SIGN = -(1 << 63)
_WORD = ir.IntType(64)


@attrs.define
class Sponge:
    lanes: list[int] = ints(25)
    filled: int = 0


def seeded_keys(seed: Seed, number: int, keys: list[int]) -> None:
    sponge = Sponge()
    for index in range(len(_PREFIX)):
        _absorb(sponge, _PREFIX[index])
    power = 1
    while power <= number // 10:
        power *= 10
    while power:
        _absorb(sponge, _ZERO + number // power % 10)
        power //= 10
    _absorb(sponge, _SLASH)
    for index in range(seed.length):
        _absorb(sponge, seed.text[index])
    _add_byte(sponge, sponge.filled, 0x1F)
    _add_byte(sponge, _RATE - 1, 0x80)
    for index in range(DECK_SIZE):
        lane = index % (_RATE // 8)
        if lane == 0:
            _permute(sponge)
        keys[index] = swap_bytes(sponge.lanes[lane]) ^ _SIGN


def _absorb(sponge: Sponge, byte: Any) -> None:
    _add_byte(sponge, sponge.filled, np.int64(byte))
    sponge.filled += 1
    if sponge.filled == _RATE:
        _permute(sponge)
        sponge.filled = 0


def _add_byte(sponge: Sponge, place: int, byte: Any) -> None:
    sponge.lanes[place >> 3] ^= byte << 8 * (place & 7)


def _permute(sponge: Sponge) -> None:
    for number in range(len(_ROUND_CONSTANTS)):
        keccak_round(sponge)
        sponge.lanes[0] ^= _ROUND_CONSTANTS[number]


def _round_constants() -> Any:
    constants, register = [0] * 24, 1
    for number in range(24):
        for bit in range(7):
            constants[number] |= (register & 1) << (1 << bit) - 1
            register = (register << 1 ^ (register >> 7) * 0x71) % 256
    return np.array(constants, np.uint64).view(np.int64)


def _write_round(context: Any, builder: Any, _: Any, args: Any) -> Any:
    """The steps theta, rho, pi and chi. These loops run while compiling, so the code has none."""

    def rotate(word: Any, bits: int) -> Any:
        return builder.or_(builder.shl(word, _WORD(bits)), builder.lshr(word, _WORD(64 - bits)))

    start = builder.bitcast(args[0], _WORD.as_pointer())
    places = {(x, y): cgutils.gep(builder, start, x + 5 * y) for x in range(5) for y in range(5)}
    lanes = {place: builder.load(pointer) for place, pointer in places.items()}

    parity = [lanes[x, 0] for x in range(5)]
    for x, y in lanes:
        parity[x] = builder.xor(parity[x], lanes[x, y]) if y else parity[x]
    change = [builder.xor(parity[x - 1], rotate(parity[(x + 1) % 5], 1)) for x in range(5)]
    lanes = {(x, y): builder.xor(lane, change[x]) for (x, y), lane in lanes.items()}

    moved, x, y = {(0, 0): lanes[0, 0]}, 1, 0
    for step in range(1, 25):
        moved[y, (2 * x + 3 * y) % 5] = rotate(lanes[x, y], step * (step + 1) // 2 % 64)
        x, y = y, (2 * x + 3 * y) % 5

    for (x, y), pointer in places.items():
        others = builder.and_(builder.not_(moved[(x + 1) % 5, y]), moved[(x + 2) % 5, y])
        builder.store(builder.xor(moved[x, y], others), pointer)
    return context.get_dummy_value()


def _write_swap(_: Any, builder: Any, __: Any, args: Any) -> Any:
    return builder.bswap(args[0])


_ROUND_CONSTANTS = _round_constants()
keccak_round = intrinsic(lambda _, sponge: (types.none(sponge), _write_round))
swap_bytes = intrinsic(lambda _, word: (types.int64(types.int64), _write_swap))
