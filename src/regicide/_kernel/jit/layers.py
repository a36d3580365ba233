"""The compiled body of the network's `evaluate`, written with vectors that LLVM fits to the CPU."""

from array import array
from typing import Any

import attrs
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from regicide._kernel.ai.features import NAMES, Features
from regicide._kernel.ai.network import (
    DROPPED_BITS,
    FIRST_UNITS,
    INPUT_SCALE,
    INPUTS,
    KEPT_BITS,
    SCORE_SCALE,
    SECOND_UNITS,
    Network,
)
from regicide._kernel.structs import packed_ints

_FEATURES = len(NAMES)
_WIDTH = 16  # the units in one vector
_SHORT, _INT = ir.IntType(16), ir.IntType(32)
_SUMS, _PAIRS = ir.VectorType(_INT, _WIDTH), ir.VectorType(_SHORT, 2 * _WIDTH)


@attrs.define
class Layers:
    inputs: "array[int]" = packed_ints("h", INPUTS)
    first_sums: "array[int]" = packed_ints("i", FIRST_UNITS)
    first_units: "array[int]" = packed_ints("h", FIRST_UNITS)
    second_sums: "array[int]" = packed_ints("i", SECOND_UNITS)


def evaluate(network: Network, features: Features) -> float:
    layers = Layers()
    for index in range(_FEATURES):
        scaled: Any = np.int32(np.floor(feature_at(features, index) * INPUT_SCALE))
        layers.inputs[index] = scaled
    sum_units(network.first, network.first_biases, layers.inputs, layers.first_sums)
    for unit in range(FIRST_UNITS):
        layers.first_units[unit] = max(layers.first_sums[unit], 0) >> DROPPED_BITS & KEPT_BITS
    sum_units(network.second, network.second_biases, layers.first_units, layers.second_sums)
    total = network.bias
    for unit in range(SECOND_UNITS):
        total += max(layers.second_sums[unit], 0) * network.output[unit]
    return total / SCORE_SCALE


def _write_load(_: Any, builder: Any, __: Any, args: Any) -> Any:
    """Every field of `Features` holds floats, so its record can be read as one array."""
    start = builder.bitcast(args[0], ir.DoubleType().as_pointer())
    return builder.load(builder.gep(start, [args[1]]))


def _write_sums(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """units = biases + inputs × weights, taking two inputs at a time."""
    weights, biases, inputs, units = (
        builder.bitcast(context.make_array(kind)(context, builder, arg).data, item.as_pointer())
        for kind, arg, item in zip(signature.args, args, (_PAIRS, _SUMS, _INT, _SUMS), strict=True)
    )
    input_count, unit_count = (kind.shape[0] for kind in signature.args[2:])
    blocks = range(unit_count // _WIDTH)
    sums = [
        cgutils.alloca_once_value(builder, builder.load(cgutils.gep(builder, biases, n), align=4))
        for n in blocks
    ]
    with cgutils.for_range(builder, _INT(input_count // 2)) as loop:
        pair = builder.load(builder.gep(inputs, [loop.index]), align=2)
        single = builder.insert_element(_SUMS(None), pair, _INT(0))
        pairs = builder.bitcast(builder.shuffle_vector(single, single, _SUMS(None)), _PAIRS)
        row = builder.gep(weights, [builder.mul(loop.index, _INT(len(blocks)))])
        for n in blocks:
            block = builder.load(cgutils.gep(builder, row, n), align=2)
            products = _multiply_pairs(builder, block, pairs)
            builder.store(builder.add(builder.load(sums[n]), products), sums[n])
    for n in blocks:
        builder.store(builder.load(sums[n]), cgutils.gep(builder, units, n), align=4)
    return context.get_dummy_value()


def _multiply_pairs(builder: Any, left: Any, right: Any) -> Any:
    """Multiply two vectors, and add each two neighbours. Most CPUs do it in one instruction."""
    wide = ir.VectorType(_INT, 2 * _WIDTH)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    even, odd = (
        builder.shuffle_vector(products, products, _SUMS(list(range(start, 2 * _WIDTH, 2))))
        for start in (0, 1)
    )
    return builder.add(even, odd)


feature_at = intrinsic(lambda _, record, index: (types.float64(record, types.int64), _write_load))
sum_units = intrinsic(lambda _, w, b, inputs, units: (types.none(w, b, inputs, units), _write_sums))
