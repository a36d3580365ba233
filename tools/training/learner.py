"""The network in floats, and how it learns.

Many features rise and fall together, and so do many units. Learning is far quicker with that taken
out. So each layer's gradient is multiplied by the inverse of its inputs' second moments on one
side, and by that of its errors' on the other. The method is known as K-FAC.
"""

import math
import random
from itertools import pairwise

import numpy as np

from regicide._kernel.ai import network as scales
from regicide._kernel.ai.features import NAMES
from tools.training.exact import Array, inverse, logistic, rounded

Weights = dict[str, list[list[int]]]

BATCH = 1024
# These keep the inverses from magnifying what hardly varies.
INPUT_DAMPING, ERROR_DAMPING = 0.003, 0.3
# How much of a running mean each new value makes up.
MOMENT_SHARE, SIZE_SHARE = 0.04, 0.02
# For each layer, what its biases are multiplied by to make integers.
_BIAS_SCALES = {
    "first": scales.FIRST_SCALE,
    "second": scales.SECOND_SCALE,
    "output": scales.SCORE_SCALE,
}


class Layer:
    """The last row of its weights holds the biases, for an input that is always 1."""

    def __init__(self, inputs: int, units: int, rng: random.Random) -> None:
        spread = math.sqrt(12 / inputs)
        rolls = [[rng.random() - 0.5 for _ in range(units)] for _ in range(inputs)]
        self.weights: Array = np.array([*rolls, [0.0] * units]) * spread
        self.input_moments: Array = np.zeros((inputs + 1, inputs + 1))
        self.error_moments: Array = np.zeros((units, units))
        self.step_size: Array = np.zeros(1)
        """The running mean of the square of a step, before it is scaled."""
        self._left, self._right = np.eye(inputs + 1), np.eye(units)

    def note(self, inputs: Array, errors: Array, share: float) -> None:
        self.input_moments += share * (inputs.T @ inputs / len(inputs) - self.input_moments)
        self.error_moments += share * (errors.T @ errors / len(errors) - self.error_moments)

    def invert(self) -> None:
        inputs, errors = self.input_moments, self.error_moments
        mean = math.fsum(errors.diagonal()) / len(errors) + 1e-30
        self._left = rounded(inverse(inputs + INPUT_DAMPING * np.eye(len(inputs))))
        self._right = rounded(inverse(errors / mean + ERROR_DAMPING * np.eye(len(errors))))

    def step(self, gradient: Array, rate: float, share: float) -> None:
        change = rounded(rounded(self._left @ gradient) @ self._right)
        square = math.fsum((change * gradient).sum(0)) / gradient.size  # the inner sums are exact
        self.step_size += share * (abs(square) + 1e-30 - self.step_size)
        self.weights -= change * (rate / math.sqrt(self.step_size[0]))
        np.clip(self.weights, -scales.MAX_WEIGHT, scales.MAX_WEIGHT, out=self.weights)


class Learner:
    """The three layers. It learns from one round of examples at a time."""

    def __init__(self, seed: int) -> None:
        rng, sizes = random.Random(seed), [len(NAMES), scales.FIRST_UNITS, scales.SECOND_UNITS, 1]
        self.layers = [Layer(inputs, units, rng) for inputs, units in pairwise(sizes)]
        self.layers[-1].weights *= 0.2
        self.layers[-1].weights[-1] = -1.5  # the first games get nowhere

    def arrays(self) -> list[Array]:
        """All that it must remember, if it goes on with a round that inverts."""
        return [
            array
            for layer in self.layers
            for array in (layer.weights, layer.input_moments, layer.error_moments, layer.step_size)
        ]

    def learn(self, inputs: Array, targets: Array, rate: float, number: int, inverts: bool) -> None:
        """Take a step down the cross-entropy for each batch of the examples of round `number`."""
        batches = -(-len(targets) // BATCH)
        for batch in range(batches):
            sides = self._inputs_and_errors(inputs[batch::batches], targets[batch::batches])
            for layer, (below, errors) in zip(self.layers, sides, strict=True):
                if batch == 0:
                    layer.note(below, errors, max(MOMENT_SHARE, 1 / (number + 1)))
                    if inverts:
                        layer.invert()
                share = max(SIZE_SHARE, 1 / (number + 1))
                layer.step(rounded(below.T @ errors), rate, share)

    def _inputs_and_errors(self, features: Array, targets: Array) -> list[tuple[Array, Array]]:
        """For each layer, both rounded."""
        inputs, sums = list[Array](), features
        for layer in self.layers:
            below = np.ones((len(sums), len(layer.weights)))
            np.maximum(sums, 0 if inputs else -math.inf, out=below[:, :-1])
            inputs.append(rounded(below))
            sums = inputs[-1] @ rounded(layer.weights)
        errors = [rounded(logistic(sums) - targets[:, None])]
        for layer, below in zip(self.layers[:0:-1], inputs[:0:-1], strict=True):
            back = errors[0] @ rounded(layer.weights[:-1].T)
            back *= below[:, :-1] > 0
            errors.insert(0, rounded(back))
        return list(zip(inputs, errors, strict=True))

    def in_integers(self) -> Weights:
        """The arguments of `build_network`."""
        return {
            name: np.rint(layer.weights * _row_scales(layer, name)).astype(np.int64).tolist()
            for name, layer in zip(_BIAS_SCALES, self.layers, strict=True)
        }

    def load(self, weights: Weights) -> None:
        for name, layer in zip(_BIAS_SCALES, self.layers, strict=True):
            layer.weights[:] = np.array(weights[name]) / _row_scales(layer, name)


def _row_scales(layer: Layer, name: str) -> Array:
    return np.array([[scales.WEIGHT_SCALE]] * (len(layer.weights) - 1) + [[_BIAS_SCALES[name]]])
