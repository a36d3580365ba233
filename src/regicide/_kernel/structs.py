"""The fields that a struct can have besides numbers, and how structs are copied."""

from array import array
from functools import cache
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def ints(size: int) -> list[int]:
    """A field with this many integers, all 0 at first."""
    return attrs.Factory(([0] * size).copy)


def floats(size: int) -> list[float]:
    """A field with this many floats, all 0 at first."""
    return attrs.Factory(([0.0] * size).copy)


def packed_ints(code: str, size: int) -> "array[int]":
    """A field with this many integers of 16 bits ("h") or of 32 bits ("i")."""
    return attrs.Factory(lambda: array(code, [0]) * size)


def field_names(kind: type[Any]) -> tuple[str, ...]:
    """A struct's fields. Those that begin with an underscore exist only when interpreted."""
    return tuple(field.name for field in attrs.fields(kind) if not field.name.startswith("_"))


def copy(source: T, target: T) -> None:
    """Make `target` equal to `source`. They share nothing afterwards."""
    numbers, arrays, structs = _fields_by_kind(type(source))  # type: ignore[arg-type]
    for name in numbers:
        setattr(target, name, getattr(source, name))
    for name in arrays:
        getattr(target, name)[:] = getattr(source, name)
    for name in structs:
        copy(getattr(source, name), getattr(target, name))


@cache
def _fields_by_kind(kind: type[Any]) -> tuple[list[str], list[str], list[str]]:
    blank = kind()
    values = {name: getattr(blank, name) for name in field_names(kind)}
    numbers = [name for name, value in values.items() if isinstance(value, int | float)]
    structs = [name for name, value in values.items() if attrs.has(type(value))]
    return numbers, [name for name in values if name not in numbers + structs], structs
