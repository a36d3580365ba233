"""Checks of the arguments that callers pass."""

from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Integral
from typing import TypeVar

from regicide._errors import InvalidSetup

T = TypeVar("T")


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def check_type(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "aeiou" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)
    return value


def is_int(value: object) -> bool:
    """NumPy's integers count as ints. A bool does not, because `seat=True` is a mistake."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def check_int(name: str, value: int) -> int:
    """Return the value as a plain int."""
    if not is_int(value):
        raise wrong_type(name, "an int", value)
    return int(value)


def check_range(name: str, value: int, low: int, high: int) -> int:
    """Return the value as a plain int, if it is from `low` to `high`."""
    if type(value) is not int:
        value = check_int(name, value)
    if not low <= value <= high:
        allowed = low if low == high else f"from {low} to {high}"
        shown = value if value.bit_length() <= 64 else "such a long number"
        raise InvalidSetup(f"{name} must be {allowed}, not {shown}")
    return value


def bounded(name: str, items: Iterable[T], most: int = 100_000) -> Sequence[T]:
    """The items as a sequence. An iterator may be endless, so it is read only up to a limit."""
    if isinstance(items, (list, tuple)):
        return items
    found = list(islice(items, most + 1))
    if len(found) > most:
        raise InvalidSetup(f"{name} may have at most {most:,} items")
    return found
