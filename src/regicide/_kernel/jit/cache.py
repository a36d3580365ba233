"""The folder in which compiled code is kept between runs. Nothing here imports Numba.

Numba checks only the file of the function that it caches. It would go on running old code after a
change to a function in another file. So the folder is named by a hash of all the kernel's source.
"""

import hashlib
import importlib.util
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

_SOURCE = Path(__file__).parents[1]
_KEEP_SECONDS = 30 * 24 * 3600


def numba_path() -> str | None:
    """Where Numba is installed, if it is."""
    try:
        spec = importlib.util.find_spec("numba")
    except (ImportError, ValueError):
        return None
    return spec.origin if spec else None


@cache
def key() -> str:
    """A hash of all that the compiled code depends on."""
    digest = hashlib.sha256(f"{sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    paths = sorted(_SOURCE.rglob("*.py"))
    for path in [*paths, Path(numba_path() or "")]:
        with suppress(OSError):
            digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    with suppress(OSError):  # another release of Numba is another file
        digest.update(b"%d" % Path(numba_path() or "").stat().st_mtime_ns)
    return digest.hexdigest()[:16]


def folder() -> Path:
    """Under `NUMBA_CACHE_DIR` if that is set, and otherwise in the user's cache folder."""
    if sys.platform == "win32":
        usual = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        usual = "~/Library/Caches"
    else:
        usual = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    base = os.path.expanduser(os.environ.get("NUMBA_CACHE_DIR") or usual)
    if base.startswith("~"):  # this user has no home, so there is nowhere to write
        base = os.devnull
    return Path(base).absolute() / "regicide" / f"kernel-{key()}"


def holds(entry: Callable[..., Any]) -> bool:
    """Whether this entry point has been compiled before."""
    return os.path.exists(_file(entry, "done"))


def forget(entry: Callable[..., Any]) -> None:
    with suppress(OSError):
        _file(entry, "done").unlink()


def mark_done(entry: Callable[..., Any]) -> None:
    """Record that an entry point is in the cache, and delete the caches that nobody uses."""
    with suppress(OSError):
        _file(entry, "done").touch()
        for other in folder().parent.glob("kernel-*"):
            if other.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(other, ignore_errors=True)


def mark_used() -> None:
    with suppress(OSError):
        os.utime(folder())


@contextmanager
def one_at_a_time(entry: Callable[..., Any]) -> Iterator[bool]:
    """Wait until no other process compiles this entry point. Yield whether the folder is usable.

    The system lets go of the lock when its process ends, however that happens.
    """
    with ExitStack() as stack:
        try:
            folder().mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(_file(entry, "lock").open("ab"))
        except OSError:
            file = None
        while file and not holds(entry) and _is_taken(file):
            time.sleep(0.1)
        yield file is not None


def _is_taken(file: IO[bytes]) -> bool:
    """Try to lock the file, and return whether another process has locked it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return True
    except OSError:  # this file system has no locks
        pass
    return False


def name_of(entry: Callable[..., Any]) -> str:
    return f"{entry.__module__}.{entry.__name__}"


def _file(entry: Callable[..., Any], suffix: str) -> Path:
    return folder() / f"{name_of(entry)}.{suffix}"
