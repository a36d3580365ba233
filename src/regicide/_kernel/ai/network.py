"""The expert's network: two hidden layers of ReLU units and one output, all in integers.

Integers add up to the same total in any order, so every machine gets the same score.
"""

import struct
from array import array
from collections.abc import Sequence
from itertools import compress
from math import floor
from operator import mul, ne

import attrs

from regicide._kernel.ai.features import NAMES, Features, as_vector
from regicide._kernel.structs import packed_ints

# The units of each hidden layer. Compiled code takes them 16 at a time.
FIRST_UNITS, SECOND_UNITS = 96, 32
# Compiled code takes the inputs two at a time, so there is an even number of them.
INPUTS = len(NAMES) + len(NAMES) % 2
# Each kind of number is multiplied by its scale, and rounded.
INPUT_SCALE, WEIGHT_SCALE = 1024, 4096
# A weight, scaled, must fit in 16 bits.
MAX_WEIGHT = 7.9
# So must a unit of the first layer. It keeps 15 bits of its sum, after the lowest are dropped.
DROPPED_BITS, KEPT_BITS = 14, 0x7FFF
FIRST_SCALE = INPUT_SCALE * WEIGHT_SCALE
SECOND_SCALE = (FIRST_SCALE >> DROPPED_BITS) * WEIGHT_SCALE
SCORE_SCALE = SECOND_SCALE * WEIGHT_SCALE


class _Lanes:
    """Interpreted, a layer's sums lie side by side in one big integer, in *lanes* of 32 bits.

    One multiplication then serves all the units. Each lane starts at its middle, so that none
    borrows from the next.
    """

    def __init__(self, units: int) -> None:
        self._format = struct.Struct(f"<{units}i")
        self.ones = sum(1 << 32 * unit for unit in range(units))
        self.middles = self.ones << 31

    def pack(self, numbers: Sequence[int]) -> int:
        packed = int.from_bytes(self._format.pack(*numbers), "little")
        return (packed ^ self.middles) - self.middles

    def relu(self, sums: int) -> int:
        """A lane's top bit is set if its sum is not negative. The other lanes are cleared."""
        active = sums & self.middles
        return sums & (active - (active >> 31))

    def unpack(self, lanes: int) -> tuple[int, ...]:
        return self._format.unpack(lanes.to_bytes(self._format.size, "little"))


_FIRST, _SECOND = _Lanes(FIRST_UNITS), _Lanes(SECOND_UNITS)
_KEPT = _FIRST.ones * KEPT_BITS


@attrs.define(eq=False)
class Network:
    """The weights, laid out for both speeds. Make one with `build_network`."""

    first: "array[int]" = packed_ints("h", INPUTS * FIRST_UNITS)
    """For each pair of inputs, for each unit, the weights of those two inputs. So is `second`."""
    second: "array[int]" = packed_ints("h", FIRST_UNITS * SECOND_UNITS)
    first_biases: "array[int]" = packed_ints("i", FIRST_UNITS)
    second_biases: "array[int]" = packed_ints("i", SECOND_UNITS)
    output: "array[int]" = packed_ints("i", SECOND_UNITS)
    bias: int = 0
    _first_rows: Sequence[int] = ()
    """For each input, its weights in lanes. The last row has the biases."""
    _second_rows: Sequence[int] = ()
    _last: tuple[Sequence[float], int] = ((), 0)
    """The latest inputs and their sums. They are replaced together, so threads can share them."""


def build_network(
    first: Sequence[Sequence[int]], second: Sequence[Sequence[int]], output: Sequence[Sequence[int]]
) -> Network:
    """A layer has a row for each input and then a row of biases, and a column for each unit.

    All the numbers are scaled already.
    """
    network = Network(
        first_biases=array("i", first[-1]),
        second_biases=array("i", second[-1]),
        output=array("i", [row[0] for row in output[:-1]]),
        bias=output[-1][0],
    )
    for rows, pairs in ((first, network.first), (second, network.second)):
        for index, row in enumerate(rows[:-1]):
            start = index // 2 * 2 * len(row)
            pairs[start + index % 2 : start + 2 * len(row) : 2] = array("h", row)
    network._first_rows = [_FIRST.pack(row) for row in first]
    network._second_rows = [_SECOND.pack(row) for row in second]
    network._last = ([0.0] * len(NAMES), network._first_rows[-1] + _FIRST.middles)
    return network


def evaluate(network: Network, features: Features) -> float:
    """The network's score for a move. The logistic function turns it into a rating."""
    # Most features are the same as for the move before, so only the changes are added.
    inputs, rows = as_vector(features), network._first_rows
    before, sums = network._last
    for index in compress(range(len(inputs)), map(ne, inputs, before)):
        change = floor(inputs[index] * INPUT_SCALE) - floor(before[index] * INPUT_SCALE)
        sums += change * rows[index]
    network._last = (inputs, sums)

    units, rows = _FIRST.unpack(_FIRST.relu(sums) >> DROPPED_BITS & _KEPT), network._second_rows
    sums = sum(map(mul, compress(units, units), compress(rows, units)), rows[-1] + _SECOND.middles)
    total: int = sum(map(mul, _SECOND.unpack(_SECOND.relu(sums)), network.output), network.bias)
    return total / SCORE_SCALE
