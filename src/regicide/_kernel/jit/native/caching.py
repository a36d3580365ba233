"""Compiling an entry point through Numba's cache, so that no fault of the cache can stop it."""

import logging
import shutil
from pathlib import Path
from typing import Any

import numba
from numba.core import event

from regicide._kernel.jit import cache
from regicide._kernel.jit.backend import Entry
from regicide._kernel.jit.native.primitives import OPTIONS

_log = logging.getLogger("regicide.kernel")


def load_or_compile(entry: Entry, twin: Entry, signature: tuple[Any, ...]) -> Any:
    """The compiled form of `twin`, which is `entry` as Numba sees it."""
    # If Numba falls back on a folder of its own choice, this name still keeps old code out.
    twin.__qualname__ = f"{entry.__name__}_{cache.key()}"
    folder = cache.folder() / cache.name_of(entry)
    dispatcher = _dispatcher(twin, folder) if cache.holds(entry) else None
    if dispatcher is not None and not _read(dispatcher, signature):
        cache.forget(entry)
        dispatcher = None
    if dispatcher is None:
        _log.info("Compiling %s", entry.__name__, extra={"event": "compiling"})
        try:
            with cache.one_at_a_time(entry) as has_folder:
                dispatcher = _dispatcher(twin, folder if has_folder else None)
                if not _compile(dispatcher, signature, folder):
                    dispatcher = _dispatcher(twin, None)
                    dispatcher.compile(signature)
                if any(folder.rglob("*.nbc")):
                    cache.mark_done(entry)
        finally:
            _log.info("Compiling has ended", extra={"event": "compiled"})
    cache.mark_used()
    dispatcher.disable_compile()
    return dispatcher


def _dispatcher(function: Entry, folder: Path | None) -> Any:
    """Numba reads its setting for the folder when a function is decorated, and not again."""
    config = numba.config
    config.reload_config()
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=folder is not None, nogil=True, **OPTIONS)(function)
    except RuntimeError:  # it found no folder that it can write
        return numba.njit(nogil=True, **OPTIONS)(function)
    finally:
        config.CACHE_DIR = usual


def _read(dispatcher: Any, signature: tuple[Any, ...]) -> bool:
    """Try to read the code without compiling. It may be damaged, or be for another processor."""

    class Refuse(event.Listener):  # type: ignore[misc]
        def on_start(self, happening: Any) -> None:
            if happening.data["dispatcher"] is dispatcher:
                raise LookupError("it is not in the cache")

        def on_end(self, happening: Any) -> None:
            pass

    try:
        with event.install_listener("numba:compile", Refuse()):
            dispatcher.compile(signature)
    except Exception:  # reading a damaged file can raise anything
        return False
    return True


def _compile(dispatcher: Any, signature: tuple[Any, ...], folder: Path) -> bool:
    """If the cache gets in the way, delete it and try once more. Return whether that worked."""
    for _ in range(2):
        try:
            dispatcher.compile(signature)
        except numba.core.errors.NumbaError:
            raise
        except Exception:
            shutil.rmtree(folder, ignore_errors=True)
        else:
            return True
    return False
