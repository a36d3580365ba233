"""Compiling an entry point, or rebuilding it from the code that an earlier run has kept."""

import logging
import pickle
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock

from regicide._kernel.jit import cache
from regicide._kernel.jit.cache import Entry
from regicide._kernel.jit.native.primitives import OPTIONS

_log = logging.getLogger("regicide.kernel")


def load_or_compile(entry: Entry, twin: Entry, signature: tuple[Any, ...]) -> Any:
    """The compiled form of `twin`, which is `entry` as Numba sees it."""
    dispatcher = numba.njit(nogil=True, **OPTIONS)(twin)
    context = dispatcher.targetctx
    processor = context.codegen().magic_tuple()
    target = repr((numba.__version__, llvmlite.__version__, numba.config.BOUNDSCHECK, processor))
    # `_rebuild` and `_reduce` are what Numba's own cache calls.
    if code := cache.read(entry, target):
        with global_compiler_lock:
            context.refresh()
            dispatcher.add_overload(CompileResult._rebuild(context, *pickle.loads(code)))
    else:
        _log.info("Compiling %s", entry.__name__, extra={"event": "compiling"})
        try:
            dispatcher.compile(signature)
            cache.write(entry, target, serialize.dumps(dispatcher.overloads[signature]._reduce()))
        finally:
            _log.info("Compiling has ended", extra={"event": "compiled"})
    dispatcher.disable_compile()
    return dispatcher
