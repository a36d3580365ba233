"""The compiled bodies of the small primitives: making and copying structs, bits, and mixing.

An *intrinsic* writes machine instructions straight into the function that calls it. It is a
signature, and a function that writes those instructions.
"""

from array import array
from collections.abc import Callable
from functools import cache
from typing import Any

import attrs
import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable

from regicide._kernel import bits, structs
from regicide._kernel.bits import GOLDEN, MIX_1, MIX_2

ALIGNMENT = 64  # the network's weights are read a whole cache line at a time


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    """The NumPy record for a struct. Each field's type is that of its default value."""
    blank = kind()
    fields = [(name, _field_type(getattr(blank, name))) for name in structs.field_names(kind)]
    return np.dtype((np.record, np.dtype(fields, align=True)), align=True)


def _field_type(value: Any) -> Any:
    if attrs.has(type(value)):
        return dtype_of(value.__class__)
    if isinstance(value, list):
        return _field_type(value[0]), len(value)
    if isinstance(value, array | bytearray):
        return memoryview(value).format, len(value)
    return {bool: np.bool_, int: np.int64, float: np.float64}[type(value)]


def allow_struct(kind: Any) -> None:
    """Have `kind()` make a record of zeros, on the stack of the function that calls it."""
    record = numba.from_dtype(dtype_of(kind))
    type_callable(kind)(lambda _: lambda: record)

    def make(context: Any, builder: Any, *_: Any) -> Any:
        # Numba's `alloca_once` would clear the record in a way that takes LLVM half a minute.
        with builder.goto_entry_block():
            memory = builder.alloca(context.get_data_type(record))
        memory.align = ALIGNMENT
        cgutils.memset(builder, memory, context.get_constant(types.intp, record.size), 0)
        return memory

    lower_builtin(kind)(make)


def _write_copy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    size = context.get_constant(types.intp, signature.args[0].size)
    cgutils.raw_memmove(builder, args[1], args[0], size, 1)
    return context.get_dummy_value()


def _write_count(_: Any, builder: Any, __: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


def _write_bit_length(_: Any, builder: Any, __: Any, args: Any) -> Any:
    leading_zeros = builder.ctlz(args[0], cgutils.false_bit)  # false: the mask may be 0
    return builder.sub(leading_zeros.type(64), leading_zeros)


def _mix(seed_bits: int, number: int) -> Any:
    # Every number is made unsigned, because a signed and an unsigned integer together give a float.
    word = np.uint64(seed_bits) + np.uint64(number + 1) * np.uint64(GOLDEN)
    word = (word ^ word >> np.uint64(30)) * np.uint64(MIX_1)
    word = (word ^ word >> np.uint64(27)) * np.uint64(MIX_2)
    return np.int64((word ^ word >> np.uint64(31)) >> np.uint64(2))


BODIES: dict[Callable[..., Any], Callable[..., Any]] = {
    structs.copy: intrinsic(lambda _, source, target: (types.none(source, source), _write_copy)),
    bits.count: intrinsic(lambda _, mask: (types.int64(types.int64), _write_count)),
    bits.bit_length: intrinsic(lambda _, mask: (types.int64(types.int64), _write_bit_length)),
    bits.mix: _mix,
}
