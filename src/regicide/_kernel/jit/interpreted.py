"""What a job may ask of a backend, and how the interpreted one answers."""

from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar

from regicide._kernel.structs import copy

T = TypeVar("T")
P = ParamSpec("P")


class Backend:
    """The interpreted kernel. The compiled one has the same methods, and uses NumPy's values."""

    compiled = False

    def call(self, entry: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an entry point. Its structs and arrays must have been made by this backend."""
        return entry(*args, **kwargs)

    def struct(self, value: T) -> T:
        """A copy of a struct, to pass to entry points."""
        made = self.structs(type(value), 1)[0]
        self.write(value, made)
        return made

    def structs(self, kind: type[T], size: int) -> list[T]:
        """An array of blank structs."""
        return [kind() for _ in range(size)]

    def write(self, value: T, target: T) -> None:
        """Copy a plain struct into one of this backend's."""
        copy(value, target)

    def read(self, kind: type[T], source: T) -> T:
        """A plain copy of one of this backend's structs, with Python's own numbers in it."""
        return self.struct(source)

    def ints(self, values: Iterable[int]) -> list[int]:
        return list(values)

    def floats(self, values: Iterable[float]) -> list[float]:
        return list(values)

    def listed(self, array: list[T]) -> list[T]:
        """One of this backend's arrays, as a list of Python's own numbers."""
        return array

    def share(self, array: Any) -> Any:
        """A contiguous NumPy array, in the form in which an entry point can read and write it."""
        return memoryview(array)


INTERPRETED = Backend()
