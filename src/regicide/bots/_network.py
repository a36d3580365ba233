"""The expert's value function in plain Python: one hidden layer of ReLU units, one output."""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib import resources


class Network:
    """`hidden` has a row of input weights a unit. The rest are as `tools/train_bot.py` saves."""

    def __init__(
        self, hidden: list[list[float]], biases: list[float], output: list[float], bias: float
    ) -> None:
        self._bias = bias
        self._units = [
            (tuple(row), unit_bias + math.hypot(*row) ** 2 / 2, weight)
            for row, unit_bias, weight in zip(hidden, biases, output, strict=True)
        ]

    def __call__(self, description: Sequence[float]) -> float:
        """A rating between 0 and 1."""
        # w·x = (|w|² + |x|² - |w - x|²) / 2, and `math.dist` is the one loop over two vectors
        # that Python 3.11 runs in C. That is several times faster than multiplying them out.
        inputs = tuple(map(float, description))
        half_square = math.hypot(*inputs) ** 2 / 2
        total = self._bias
        for row, offset, weight in self._units:
            distance = math.dist(row, inputs)
            activation = offset + half_square - distance * distance / 2
            if activation > 0:
                total += weight * activation
        return 0.5 + math.tanh(total / 2) / 2  # the logistic function, which cannot overflow so


@cache
def network_for(players: int) -> Network:
    path = resources.files("regicide.bots") / "weights" / f"{players}.json"
    return Network(**json.loads(path.read_text(encoding="utf-8")))
