"""Structs as NumPy records."""

from array import array
from functools import cache
from typing import Any, TypeVar

import attrs
import numpy as np

from regicide._kernel.structs import field_names

T = TypeVar("T")

# The network's weights are read a whole cache line at a time.
_ALIGNMENT = 64


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    """The record for a struct. Each field's type is that of its default value."""
    blank = kind()
    fields = [(name, _field_type(getattr(blank, name))) for name in field_names(kind)]
    return np.dtype((np.record, np.dtype(fields, align=True)), align=True)


def _field_type(value: Any) -> Any:
    if attrs.has(type(value)):
        return dtype_of(value.__class__)
    if isinstance(value, list):
        return _field_type(value[0]), len(value)
    if isinstance(value, array | bytearray):
        return memoryview(value).format, len(value)
    return {bool: np.bool_, int: np.int64, float: np.float64}[type(value)]


def blank_records(kind: Any, size: int) -> Any:
    dtype = dtype_of(kind)
    memory = np.zeros(size * dtype.itemsize + _ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % _ALIGNMENT
    return memory[start : start + size * dtype.itemsize].view(dtype)


def write(value: Any, record: Any) -> None:
    for name in record.dtype.names:
        field = getattr(value, name)
        if attrs.has(type(field)):
            write(field, record[name])
        else:
            record[name] = memoryview(field) if isinstance(field, bytearray) else field


def read(kind: type[T], record: Any) -> T:
    value = kind()
    for name in record.dtype.names:
        blank = getattr(value, name)
        if attrs.has(type(blank)):
            setattr(value, name, read(type(blank), record[name]))
        elif isinstance(blank, array):
            setattr(value, name, array(blank.typecode, record[name].tolist()))
        else:
            setattr(value, name, type(blank)(record[name].tolist()))
    return value
