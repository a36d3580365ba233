"""Replacing a file so that a crash leaves either the old content or the new, never a mixture."""

import errno
import os
import secrets
import stat
import sys
import time
from contextlib import suppress

# The pauses between tries at the rename, in seconds. They add up to about one second.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)


def write_atomically(path: str, content: bytes) -> None:
    """Write a draft beside the file, get it onto the disk, and only then rename it over."""
    if os.path.basename(path) in ("", os.curdir, os.pardir):  # `realpath` would drop this ending
        raise IsADirectoryError(errno.EISDIR, "This names a folder, not a regular file", path)
    target = os.path.realpath(path)  # a symbolic link stays a link
    if os.path.exists(target) and not os.path.isfile(target):
        raise OSError(f"{path!r} is not a regular file")
    if os.path.exists(target) and not os.access(target, os.W_OK):  # a rename does not check this
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".regicide-{secrets.token_hex(8)}.tmp")
    try:
        _write_draft(draft, content, os.stat(target) if os.path.exists(target) else None)
        _rename(draft, target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)
    with suppress(OSError):  # Windows cannot open a folder, but its rename is still atomic
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush_to_disk(descriptor)
        finally:
            os.close(descriptor)


def _write_draft(draft: str, content: bytes, old: os.stat_result | None) -> None:
    # The draft is created with the old mode, so a private file stays private if `chmod` fails.
    mode = 0o666 if old is None else old.st_mode & 0o777
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if old is not None:
            _copy_owner_and_mode(old, file.fileno())
        file.write(content)
        file.flush()
        _flush_to_disk(file.fileno())


def _copy_owner_and_mode(old: os.stat_result, descriptor: int) -> None:
    """Copy what the system allows. A USB stick or a network drive may refuse all of it."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(descriptor, -1, old.st_gid)  # any member of the group may do this
        with suppress(OSError):
            os.chown(descriptor, old.st_uid, -1)  # only root may give a file away
        with suppress(OSError):
            os.chmod(descriptor, stat.S_IMODE(old.st_mode))


def _flush_to_disk(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's own cache, and F_FULLFSYNC does not."""
    if sys.platform != "win32":
        with suppress(ImportError, OSError):  # a browser has no fcntl, and a drive may refuse it
            import fcntl

            if (full_sync := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
                fcntl.fcntl(descriptor, full_sync)
                return
    os.fsync(descriptor)


def _rename(draft: str, target: str) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        try:
            return os.replace(draft, target)
        except PermissionError:
            time.sleep(pause)
    return os.replace(draft, target)
