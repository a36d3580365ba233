"""`save` and `load`: a game as a file that a person can read, and that a crash cannot damage."""

import os
from typing import Any

from regicide._checks import check_type
from regicide._core.game import Game
from regicide._errors import FormatError
from regicide._languages.messages import quote
from regicide._storage.atomic import write_atomically
from regicide._storage.data import from_dict, to_dict
from regicide._storage.limits import MAX_BYTES, too_deep


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game as JSON, with one move on each line. The file holds the seed and every hand.

    Saving is atomic: after a crash or a full disk, the path holds either the earlier file or the
    new one. A file that is replaced keeps its mode and its owner, as far as the system allows.

    >>> game = rg.Game(rg.new_game(seed=7))
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "evening.json")
    ...     rg.save(game, path)
    ...     rg.load(path) == game
    True

    Raises:
        FormatError: The game is past a limit of the format, so `load` would refuse the file.
        OSError: The file cannot be written, or the path names a folder, as `"saves/"` does.
    """
    content = _layout(to_dict(check_type("game", game, Game))).encode()
    document = _parse(content)
    from_dict({**document, "moves": []}, Game)  # the moves were checked as they were made
    write_atomically(os.fsdecode(path), content)


def load(path: str | os.PathLike[str]) -> Game:
    """Read a saved game and replay it. The file may be UTF-8, UTF-16 or UTF-32, in any layout.

    Raises:
        FormatError: The file is damaged, too large, or of a newer format. The message says where.
        OSError: The file cannot be read.
    """
    content = bytearray()
    with open(os.fspath(path), "rb") as file:
        # Read in blocks: one call of `read(MAX_BYTES)` would allocate that much for any file.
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
    """Refuse a repeated key. Left alone, the parser would silently keep only its last value."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"the key {quote(key)} is given twice in one object")
        found[key] = value
    return found
