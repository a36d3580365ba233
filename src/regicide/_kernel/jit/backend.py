"""Choosing the speed at which a job runs. Numba is imported only when it is worth the wait.

An *entry point* is a kernel function that Python calls. A job asks for a backend that can run its
entry points, makes their arguments with that backend, and calls them through it.

The logger `regicide.kernel` tells what happens. docs/kernel.md lists its records.
"""

import _thread
import logging
import math
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from regicide._kernel.jit import cache
from regicide._kernel.jit.cache import Entry
from regicide._kernel.jit.interpreted import INTERPRETED, Backend

# About how long it takes to import Numba and load an entry point, and to compile one.
LOAD_SECONDS, COMPILE_SECONDS = 0.8, 20.0

_log = logging.getLogger("regicide.kernel")


class _Loader:
    """What this process has compiled so far."""

    def __init__(self) -> None:
        self.backend = INTERPRETED
        self.ready: set[Entry] = set()
        self.is_broken = False

    def load(self, entry: Entry, may_compile: bool) -> None:
        if entry in self.ready or self.is_broken:  # another thread has tried meanwhile
            return
        try:
            from regicide._kernel.jit.compiled import COMPILED

            if not _is_off() and COMPILED.load(entry, may_compile):  # Numba has read its settings
                self.backend = COMPILED
                self.ready.add(entry)
        except Exception as error:  # a broken Numba can raise anything
            self.is_broken = True
            cause = f"{type(error).__name__}: {str(error).strip()}".splitlines()[0]
            message = "Numba does not work, so Regicide runs without it (%s)"
            _log.warning(message, cause, extra={"event": "broken"})
            _log.debug("The whole error:", exc_info=True, extra={"event": "traceback"})


@contextmanager
def _hearing_ctrl_c() -> Iterator[None]:
    """LLVM calls back into Python, which drops a Ctrl-C that lands there. So it is sent again."""
    usual = sys.unraisablehook

    def hook(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:
            threading.Timer(0.05, _thread.interrupt_main).start()
        else:
            usual(dropped)

    sys.unraisablehook = hook
    try:
        yield
    finally:
        sys.unraisablehook = usual


_loader = _Loader()
_lock = threading.RLock()
# A thread that loads or compiles holds locks of Python's imports, of Numba and of LLVM. In a child
# process nobody would release them. So a fork waits for that thread, and the child gets its code.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def choose_backend(*entries: Entry, seconds: float = math.inf) -> Backend:
    """The backend that will finish a job sooner, ready to run these entry points.

    `seconds` is about how long the job would take interpreted. Leave it out to get compiled code
    whenever that is possible.
    """
    if not _loader.ready.issuperset(entries):
        if seconds < LOAD_SECONDS:
            return INTERPRETED
        if not why_not_compiled():
            if seconds < _start_seconds(entries):
                return INTERPRETED
            with _lock, _hearing_ctrl_c():
                for entry in entries:
                    _loader.load(entry, may_compile=seconds >= COMPILE_SECONDS)
    if (reason := why_not_compiled()) and seconds >= LOAD_SECONDS:
        facts = {"event": "interpreted", "reason": reason, "seconds": seconds}
        _log.info("Running without compiled code (%s)", reason, extra=facts)
    return _loader.backend if not reason and _loader.ready.issuperset(entries) else INTERPRETED


def prepare(*entries: Entry, seconds: float) -> bool:
    """Compile now, if a job needs that, so that its workers only have to read the cache.

    Return whether the job will run compiled.
    """
    if not why_not_compiled() and _start_seconds(entries) <= min(seconds, LOAD_SECONDS):
        return True
    return choose_backend(*entries, seconds=seconds).compiled


def _start_seconds(entries: Sequence[Entry]) -> float:
    """About how long it would take to load or compile these entry points."""
    return LOAD_SECONDS if all(map(cache.holds, set(entries) - _loader.ready)) else COMPILE_SECONDS


def why_not_compiled() -> str | None:
    """Why compiled code cannot be used: "off", "missing" or "broken". It does not import Numba."""
    if _is_off():
        return "off"
    if _loader.is_broken:
        return "broken"
    return None if _loader.ready or cache.numba_path() else "missing"


def _is_off() -> bool:
    return (
        os.environ.get("REGICIDE_COMPILE", "").strip() == "0"
        or os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
        or bool(getattr(sys.modules.get("numba.core.config"), "DISABLE_JIT", False))
    )
