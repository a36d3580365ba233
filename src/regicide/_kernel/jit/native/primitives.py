"""The compiled bodies of the small primitives: making and copying structs, bits, and mixing.

An *intrinsic* writes machine instructions straight into the function that calls it.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload, type_callable

from regicide._kernel import bits, structs
from regicide._kernel.bits import GOLDEN, MIX_1, MIX_2
from regicide._kernel.jit.native.records import dtype_of

# Kernel code never allocates or divides by zero, so Numba need not look out for either.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


def allow_function(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let compiled code call this function."""
    options = OPTIONS | {"no_cfunc_wrapper": True}
    overload(function, jit_options=options, strict=False)(lambda *_: function)
    return function


def allow_struct(kind: Any) -> None:
    """Have `kind()` make a record of zeros, on the stack of the function that calls it."""
    record = numba.from_dtype(dtype_of(kind))
    type_callable(kind)(lambda _: lambda: record)

    def make(context: Any, builder: Any, *_: Any) -> Any:
        # Numba's `alloca_once` would clear the record in a way that takes LLVM half a minute.
        with builder.goto_entry_block():
            memory = builder.alloca(context.get_data_type(record))
        memory.align = 64
        cgutils.memset(builder, memory, context.get_constant(types.intp, record.size), 0)
        return memory

    lower_builtin(kind)(make)


def _copy_record(_: Any, source: Any, target: Any) -> Any:
    def write(context: Any, builder: Any, _: Any, args: Any) -> Any:
        size = context.get_constant(types.intp, source.size)
        cgutils.raw_memmove(builder, args[1], args[0], size, 1)
        return context.get_dummy_value()

    return (types.none(source, target), write) if source == target else None


def _count_ones(_: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _count_leading_zeros(_: Any, mask: Any) -> Any:
    zero_is_allowed = ir.IntType(1)(0)
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctlz(
        args[0], zero_is_allowed
    )


copy_record = intrinsic(_copy_record)
count_ones = intrinsic(_count_ones)
count_leading_zeros = intrinsic(_count_leading_zeros)


def _copy(source: Any, target: Any) -> None:
    copy_record(source, target)


def _count(mask: int) -> Any:
    return count_ones(mask)


def _bit_length(mask: int) -> Any:
    return 64 - count_leading_zeros(mask)


def _mix(seed_bits: int, number: int) -> Any:
    # Every number is made unsigned, because a signed and an unsigned integer together give a float.
    word = np.uint64(seed_bits) + np.uint64(number + 1) * np.uint64(GOLDEN)
    word = (word ^ word >> np.uint64(30)) * np.uint64(MIX_1)
    word = (word ^ word >> np.uint64(27)) * np.uint64(MIX_2)
    return np.int64((word ^ word >> np.uint64(31)) >> np.uint64(2))


BODIES: dict[Callable[..., Any], Callable[..., Any]] = {
    structs.copy: _copy,
    bits.count: _count,
    bits.bit_length: _bit_length,
    bits.mix: _mix,
}
