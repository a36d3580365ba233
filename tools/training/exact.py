"""Arithmetic on arrays that gives the same bits on every machine.

`+ - * /` and the square root have one right answer, which NumPy gives. A sum of many floats does
not: it depends on their order, which the BLAS library chooses to suit the processor. So before a
matrix product, both sides are rounded to so few bits that no sum needs any rounding.
"""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# A float has 53 bits. Two factors take 20 each, which leaves room for 2**13 terms in a sum.
BITS, MOST_TERMS = 20, 8192


def rounded(numbers: Array) -> Array:
    """The numbers as whole multiples of one power of two, and at most `2**BITS` times that."""
    largest = max(float(numbers.max()), -float(numbers.min()), 1e-100)
    # Adding a number this large pushes the unwanted bits out of the float.
    large = math.ldexp(1.5, math.frexp(largest)[1] - BITS + 52)
    numbers = numbers + large
    numbers -= large
    return numbers


def inverse(matrix: Array) -> Array:
    """The inverse of a positive definite matrix, by Gauss and Jordan's elimination."""
    matrix = matrix.copy()
    for index in range(len(matrix)):
        pivot, column = matrix[index, index], matrix[:, index].copy()
        matrix[:, index] = 0
        matrix[index, index] = 1
        row = matrix[index] / pivot
        matrix -= column[:, None] * row
        matrix[index] = row
    return matrix


def logistic(scores: Array) -> Array:
    """As the expert's `rating` does it, without `exp`."""
    small = np.clip(scores, -20, 20) / -1024
    power = 1 + small * (1 + small / 2 * (1 + small / 3 * (1 + small / 4)))
    for _ in range(10):
        power *= power
    return 1 / (1 + power)
