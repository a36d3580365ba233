"""The expert's network: one hidden layer of ReLU units and one output, all in integers.

Integers add up to the same total in any order, so every machine gets the same score.
"""

import struct
from array import array
from collections.abc import Sequence
from itertools import compress
from operator import mul, ne

import attrs

from regicide._kernel.ai.features import NAMES, Features, as_vector

UNITS = 96
# Compiled code takes the inputs two at a time, so there is an even number of them.
INPUTS = len(NAMES) + len(NAMES) % 2
# Each kind of number is multiplied by its scale, and rounded.
INPUT_SCALE, HIDDEN_SCALE, OUTPUT_SCALE = 1024, 4096, 16384
UNIT_SCALE = INPUT_SCALE * HIDDEN_SCALE
SCORE_SCALE = UNIT_SCALE * OUTPUT_SCALE
# A hidden weight, scaled, must fit in 16 bits.
MAX_WEIGHT = 7.9


# Interpreted, the units' sums lie side by side in one big integer, in *lanes* of 32 bits. One
# multiplication then serves all the units. Each lane starts at its middle, so that none borrows.
_LANES = struct.Struct(f"<{UNITS}i")
_MIDDLES = sum(1 << 32 * unit + 31 for unit in range(UNITS))


@attrs.define(eq=False)
class Network:
    """The weights, laid out for both speeds. Make one with `build_network`."""

    hidden: "array[int]" = attrs.Factory(lambda: array("h", bytes(2 * INPUTS * UNITS)))
    """For each pair of inputs, for each unit, the weights of those two inputs."""
    biases: "array[int]" = attrs.Factory(lambda: array("i", bytes(4 * UNITS)))
    output: "array[int]" = attrs.Factory(lambda: array("i", bytes(4 * UNITS)))
    bias: int = 0
    _rows: Sequence[int] = ()
    """For each input, its weights in lanes."""
    _last: tuple[Sequence[float], int] = ((), 0)
    """The latest inputs and their sums. They are replaced together, so threads can share them."""


def build_network(
    hidden: Sequence[Sequence[int]], biases: Sequence[int], output: Sequence[int], bias: int
) -> Network:
    """`hidden` has a row for each feature, with a weight for each unit. All are scaled already."""
    network = Network(biases=array("i", biases), output=array("i", output), bias=bias)
    for index, row in enumerate(hidden):
        start = index // 2 * 2 * UNITS
        network.hidden[start + index % 2 : start + 2 * UNITS : 2] = array("h", row)
    network._rows = [_in_lanes(row) for row in hidden]
    network._last = ([0.0] * len(NAMES), _in_lanes(biases) + _MIDDLES)
    return network


def _in_lanes(numbers: Sequence[int]) -> int:
    return (int.from_bytes(_LANES.pack(*numbers), "little") ^ _MIDDLES) - _MIDDLES


def evaluate(network: Network, features: Features) -> float:
    """The network's score for a move. The logistic function turns it into a rating."""
    # Most features are the same as for the move before, so only the changes are added.
    inputs, rows = as_vector(features), network._rows
    before, sums = network._last
    for index in compress(range(len(inputs)), map(ne, inputs, before)):
        change = round(inputs[index] * INPUT_SCALE) - round(before[index] * INPUT_SCALE)
        sums += change * rows[index]
    network._last = (inputs, sums)

    # A lane's top bit is set if its sum is not negative. The other lanes are cleared: that is ReLU.
    active = sums & _MIDDLES
    units = _LANES.unpack((sums & (active - (active >> 31))).to_bytes(_LANES.size, "little"))
    total: int = sum(map(mul, compress(units, units), compress(network.output, units)))
    return (total + network.bias) / SCORE_SCALE
