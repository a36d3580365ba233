"""The compiled backend. It finds all that an entry point calls, and hands that to Numba."""

import inspect
import logging
import pickle
from array import array
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Annotated, Any, cast, get_args, get_origin, get_type_hints

import attrs
import llvmlite
import numba
import numpy as np
import numpy.ma  # or else the first call imports it, and no fork waits for a call
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import overload

from regicide._kernel.ai import network
from regicide._kernel.jit import cache, layers, shake
from regicide._kernel.jit.cache import Entry
from regicide._kernel.jit.interpreted import Backend, P, T
from regicide._kernel.jit.primitives import ALIGNMENT, BODIES, allow_struct, dtype_of
from regicide._kernel.rules import shuffle

_BODIES = BODIES | {shuffle.seeded_keys: shake.seeded_keys, network.evaluate: layers.evaluate}
# Kernel code never allocates or divides by zero, so Numba need not look out for either.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_NUMBERS = {bool: numba.boolean, int: numba.int64, float: numba.float64}
_log = logging.getLogger("regicide.kernel")


class Compiled(Backend):
    """Its structs are NumPy records, and its arrays are NumPy arrays."""

    compiled = True

    def __init__(self) -> None:
        self._entries: dict[Entry, Entry] = {}
        self._forms: dict[Entry, Entry] = {}

    def load(self, entry: Entry, may_compile: bool) -> bool:
        """Read an entry point from the cache, or compile it. Return whether it is ready."""
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(self._twin(entry))
        context = dispatcher.targetctx
        cpu = context.codegen().magic_tuple()
        target = repr((numba.__version__, llvmlite.__version__, numba.config.BOUNDSCHECK, cpu))
        # `_rebuild` and `_reduce` are what Numba's own cache calls.
        if code := cache.read(entry, target):
            with global_compiler_lock:
                context.refresh()
                dispatcher.add_overload(CompileResult._rebuild(context, *pickle.loads(code)))
        elif not may_compile:
            return False
        else:
            hints = get_type_hints(entry, include_extras=True)
            kinds = tuple(_numba_type(hints[name]) for name in inspect.signature(entry).parameters)
            _log.info("Compiling %s", entry.__name__, extra={"event": "compiling"})
            try:
                dispatcher.compile(kinds)
                cache.write(entry, target, serialize.dumps(dispatcher.overloads[kinds]._reduce()))
            finally:
                _log.info("Compiling has ended", extra={"event": "compiled"})
        dispatcher.disable_compile()
        self._entries[entry] = dispatcher
        return True

    def _twin(self, function: Entry) -> Entry:
        """A copy of a function that calls the compiled forms of the functions that it names."""
        names = dict(function.__globals__)
        for name in function.__code__.co_names:
            if callable(value := names.get(name)):
                if value not in self._forms:
                    self._forms[value] = self._compiled_form(value)
                names[name] = self._forms[value]
        return FunctionType(function.__code__, names)

    def _compiled_form(self, value: Entry) -> Entry:
        if isinstance(value, type) and attrs.has(value):
            allow_struct(value)
            return value
        body: Any = _BODIES.get(value, value)
        if not (inspect.isfunction(body) or hasattr(body, "cache_clear")):
            return cast(Entry, body)
        # A wrapper such as `lru_cache` only speeds up interpreted code, so it is left off.
        twin, options = self._twin(inspect.unwrap(body)), _OPTIONS | {"no_cfunc_wrapper": True}
        overload(twin, jit_options=options, strict=False)(lambda *_: twin)
        return twin

    def call(self, entry: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return cast(T, self._entries[entry](*args, **kwargs))

    def structs(self, kind: Any, size: int) -> list[Any]:
        dtype = dtype_of(kind)
        memory = np.zeros(size * dtype.itemsize + ALIGNMENT, np.uint8)
        start = -memory.ctypes.data % ALIGNMENT
        return cast("list[Any]", memory[start : start + size * dtype.itemsize].view(dtype))

    def write(self, value: Any, target: Any) -> None:
        for name in target.dtype.names:
            field = getattr(value, name)
            if attrs.has(type(field)):
                self.write(field, target[name])
            else:
                target[name] = memoryview(field) if isinstance(field, bytearray) else field

    def read(self, kind: type[T], source: Any) -> T:
        value = kind()
        for name in source.dtype.names:
            blank = getattr(value, name)
            if attrs.has(type(blank)):
                setattr(value, name, self.read(type(blank), source[name]))
            elif isinstance(blank, array):
                setattr(value, name, array(blank.typecode, source[name].tolist()))
            else:
                setattr(value, name, type(blank)(source[name].tolist()))
        return value

    def ints(self, values: Iterable[int]) -> list[int]:
        return cast("list[int]", np.fromiter(values, np.int64))

    def floats(self, values: Iterable[float]) -> list[float]:
        return cast("list[float]", np.fromiter(values, np.float64))

    def listed(self, array: Any) -> list[Any]:
        return cast("list[Any]", array.tolist())

    def share(self, array: Any) -> Any:
        return array


def _numba_type(hint: Any) -> Any:
    """A number, a struct, a `list` of either, or `Annotated[..., "float32", dimensions]`."""
    if get_origin(hint) is Annotated:
        _, dtype, *dimensions = get_args(hint)
        return numba.types.Array(numba.from_dtype(np.dtype(dtype)), *dimensions or [1], "C")
    if get_origin(hint) is list:
        return numba.types.Array(_numba_type(get_args(hint)[0]), 1, "C")
    return _NUMBERS.get(hint) or numba.from_dtype(dtype_of(hint))


COMPILED = Compiled()
