"""The folder in which compiled code is kept between runs. Nothing here imports Numba.

Numba's own cache does not serve. It misses a change to a function in another file, it is named by
paths and times, and it runs damaged machine code. Here each entry point has a folder that is named
by a hash of its source, and in it one file for each *target*: a processor and a release of Numba.
A file is replaced in one step and starts with a checksum, so processes need no lock.
"""

import hashlib
import importlib.util
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import regicide

Entry = Callable[..., Any]

_KERNEL = Path(__file__).parents[1]
_KEEP_SECONDS = 30 * 24 * 3600


def numba_path() -> str | None:
    """Where Numba is installed, if it is."""
    try:
        spec = importlib.util.find_spec("numba")
    except (ImportError, ValueError):
        return None
    return spec.origin if spec else None


def holds(entry: Entry) -> bool:
    """Whether this entry point has been compiled before, for any target."""
    with suppress(OSError):
        return any(_folder(entry).glob("*.bin"))
    return False


def read(entry: Entry, target: str) -> bytes | None:
    """The code that `write` stored, or `None` if it is missing or damaged."""
    with suppress(OSError):
        checksum, _, code = _file(entry, target).read_bytes().partition(b"\n")
        if checksum == _hash(code).encode():
            with suppress(OSError):  # a folder that is only for reading still serves
                os.utime(_folder(entry))
            return code
    return None


def write(entry: Entry, target: str, code: bytes) -> None:
    """Store the code if that is possible, and delete the code that nobody uses."""
    from regicide._storage.atomic import write_atomically  # that package loads cattrs

    with suppress(OSError):
        _folder(entry).mkdir(parents=True, exist_ok=True)
        write_atomically(str(_file(entry, target)), _hash(code).encode() + b"\n" + code)
        for other in _folder(entry).parent.glob("kernel-*"):
            if other.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(other, ignore_errors=True)


def _file(entry: Entry, target: str) -> Path:
    return _folder(entry) / f"{_hash(target.encode())}.bin"


def _folder(entry: Entry) -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    base = Path(os.path.expanduser(chosen) if chosen else _appdirs().user_cache_dir())
    if not chosen and not base.is_absolute():  # an empty or relative XDG_CACHE_HOME counts as unset
        base = Path(os.path.expanduser("~/.cache"))
        if not base.is_absolute():  # code must not be run from any current folder
            raise FileNotFoundError("this user has no cache folder")
    return base / "regicide" / f"kernel-{entry.__name__}-{_key(entry)}"


@cache
def _appdirs() -> Any:
    """Numba's copy of appdirs knows each system's cache folder. It is loaded without Numba."""
    spec: Any = importlib.util.spec_from_file_location("appdirs", _numba_file("misc/appdirs.py"))
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def _numba_file(name: str) -> Path:
    if (path := numba_path()) is None:
        raise FileNotFoundError("Numba is not installed")
    return Path(path).parent / name


@cache
def _key(entry: Entry) -> str:
    """A hash of all that the code depends on. The version serves where there is no source."""
    paths = sorted(_KERNEL.rglob("*.py"))
    paths.append(Path(entry.__globals__.get("__file__", "")))
    paths.append(_numba_file("_version.py"))
    facts = [regicide.__version__, sys.version_info, getattr(sys, "abiflags", ""), entry.__module__]
    facts += [_hash(path.read_bytes()) for path in paths if path.is_file()]
    return _hash(repr(facts).encode())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
