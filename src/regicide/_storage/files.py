"""`save` and `load`: a game as a file that a person can read, and that a crash cannot damage."""

import errno
import os
import secrets
import stat
from contextlib import suppress
from typing import Any

from regicide._core.errors import FormatError, check_type, quote
from regicide._core.game import Game
from regicide._storage.data import from_dict, to_dict
from regicide._storage.limits import MAX_BYTES, too_deep


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game as JSON, a move a line. The file holds the seed and every hand.

    It is atomic: after a crash or a full disk, the path holds the earlier file or the new one.

    Raises:
        FormatError: The game is past a limit of the format, so that `load` would refuse it.
        OSError: The file cannot be written.
    """
    content = _layout(to_dict(check_type("game", game, Game))).encode()
    document = _parse(content)
    from_dict({**document, "moves": []}, Game)  # the moves were checked as they were made
    _replace(os.fspath(path), content)


def load(path: str | os.PathLike[str]) -> Game:
    """Read a saved game and replay it. The file may be UTF-8, UTF-16 or UTF-32, in any layout.

    Raises:
        FormatError: The file is damaged, too large, or of a newer format. It says where.
        OSError: The file cannot be read.
    """
    content = bytearray()
    with open(os.fspath(path), "rb") as file:
        # In blocks, since one read of the limit would set all of it aside for the smallest file.
        while len(content) <= MAX_BYTES and (block := file.read(65_536)):
            content += block
    return from_dict(_parse(bytes(content)), Game)


def _layout(document: dict[str, Any]) -> str:
    import json

    start = ",\n".join(f'    "{key}": {json.dumps(v)}' for key, v in document["start"].items())
    moves = ",".join(f"\n    {json.dumps(move)}" for move in document["moves"])
    return (
        f'{{\n  "format": {document["format"]},\n'
        f'  "start": {{\n{start}\n  }},\n'
        f'  "moves": [{moves}\n  ]\n}}\n'
    )


def _parse(content: bytes) -> Any:
    import json

    if len(content) > MAX_BYTES:
        raise FormatError(f"a saved game may have at most {MAX_BYTES:,} bytes")
    try:
        text = content.decode(json.detect_encoding(content))
        if not text.strip():
            raise FormatError("the file is empty")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise FormatError(f"byte {error.start}: this is not UTF-8 or UTF-16 text") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cut_short = text.lstrip().startswith("{") and text.count("{") > text.count("}")
        what = "the file is cut short" if cut_short else f"this is not JSON ({error.msg})"
        raise FormatError(f"{place}: {what}") from None
    except RecursionError:
        raise too_deep() from None
    except FormatError:
        raise
    except ValueError:  # Python's own limit on digits
        raise FormatError("a number in the file is too large") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers keep the last of two equal keys, and so would lose the first in silence."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"the key {quote(key)} is given twice in one object")
        found[key] = value
    return found


def _replace(path: str, content: bytes) -> None:
    """Write a draft beside the file, get it onto the disk, and only then rename it over."""
    target = os.path.realpath(path)  # a symbolic link stays one
    if os.path.exists(target) and not os.path.isfile(target):
        raise OSError(f"{path!r} is not a regular file")
    if os.path.exists(target) and not os.access(target, os.W_OK):  # a rename would not mind
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".regicide-{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)
    with suppress(OSError):  # Windows cannot open a folder; the rename is atomic all the same
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
