"""Making public names show their public place in `help`, in signatures and in tracebacks."""

from collections.abc import Mapping
from types import FunctionType
from typing import Any


def publish(package: Mapping[str, Any]) -> None:
    """Let each function and class in a package's `__all__` say that it is from that package."""
    for value in map(package.get, package["__all__"]):
        if isinstance(value, type | FunctionType):
            for part in getattr(value, "__mro__", [value]):  # `help` shows base classes too
                if part.__module__.startswith("regicide.") and "._" in part.__module__:
                    part.__module__ = package["__name__"]
