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
from regicide._kernel.ai.network import INPUT_SCALE, INPUTS, SCORE_SCALE, UNITS, Network

_FEATURES = len(NAMES)
_WIDTH = 16  # the units in one vector
_SHORT, _INT = ir.IntType(16), ir.IntType(32)
_SUMS, _PAIRS = ir.VectorType(_INT, _WIDTH), ir.VectorType(_SHORT, 2 * _WIDTH)


@attrs.define
class Layers:
    units: "array[int]" = attrs.Factory(lambda: array("i", [0] * UNITS))
    inputs: "array[int]" = attrs.Factory(lambda: array("h", [0] * INPUTS))


def evaluate(network: Network, features: Features) -> float:
    layers = Layers()
    for index in range(_FEATURES):
        scaled: Any = np.int32(np.rint(feature_at(features, index) * INPUT_SCALE))
        layers.inputs[index] = scaled
    sum_units(network.hidden, network.biases, layers.inputs, layers.units)
    total = network.bias
    for unit in range(UNITS):
        total += max(layers.units[unit], 0) * network.output[unit]
    return total / SCORE_SCALE


def _feature_at(_: Any, features: Any, index: Any) -> Any:
    """Every field of `Features` holds floats, so its record can be read as one array."""

    def write(_: Any, builder: Any, __: Any, args: Any) -> Any:
        start = builder.bitcast(args[0], ir.DoubleType().as_pointer())
        return builder.load(builder.gep(start, [args[1]]))

    return types.float64(features, types.int64), write


def _sum_units(_: Any, hidden: Any, biases: Any, inputs: Any, units: Any) -> Any:
    return types.none(hidden, biases, inputs, units), _write_sums


def _write_sums(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """units = biases + inputs × hidden, taking two inputs at a time."""
    hidden, biases, inputs, units = (
        builder.bitcast(context.make_array(kind)(context, builder, arg).data, item.as_pointer())
        for kind, arg, item in zip(signature.args, args, (_PAIRS, _SUMS, _INT, _SUMS), strict=True)
    )
    blocks = range(UNITS // _WIDTH)
    sums = [
        cgutils.alloca_once_value(builder, builder.load(cgutils.gep(builder, biases, n), align=4))
        for n in blocks
    ]
    with cgutils.for_range(builder, _INT(INPUTS // 2)) as loop:
        pair = builder.load(builder.gep(inputs, [loop.index]), align=2)
        single = builder.insert_element(_SUMS(None), pair, _INT(0))
        pairs = builder.bitcast(builder.shuffle_vector(single, single, _SUMS(None)), _PAIRS)
        row = builder.gep(hidden, [builder.mul(loop.index, _INT(len(blocks)))])
        for n in blocks:
            weights = builder.load(cgutils.gep(builder, row, n), align=2)
            products = _multiply_pairs(builder, weights, pairs)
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


feature_at = intrinsic(_feature_at)
sum_units = intrinsic(_sum_units)
