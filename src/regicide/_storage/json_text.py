"""JSON text, and the limits past which a document is refused unread."""

import json
from typing import Any

from regicide._errors import FormatError
from regicide._languages.messages import quote

MAX_BYTES = 5_000_000
# A tracker's reports are its moves, and the cards that it is told between them.
_MAX_ITEMS = {"moves": 10_000, "reports": 20_000}
_MAX_DEPTH = 16
_MAX_VALUES = 1_000_000  # the longest game has a small part of this
_TOO_DEEP = f"a document may be nested at most {_MAX_DEPTH} levels deep"


def check_count(key: str, count: int) -> None:
    if count > (most := _MAX_ITEMS[key]):
        raise FormatError(f"a saved game may have at most {most:,} {key}, not {count:,}")


def check_size(document: object) -> None:
    """Go through the data one level at a time. Data that contains itself is then just too deep."""
    for key in _MAX_ITEMS:
        if isinstance(document, dict) and isinstance(items := document.get(key), list | tuple):
            check_count(key, len(items))
    level, count = [document], 1
    for _ in range(_MAX_DEPTH):
        nested = [value for value in level if isinstance(value, dict | list | tuple)]
        count += sum(map(len, nested))
        if count > _MAX_VALUES:
            raise FormatError(f"a document may hold at most {_MAX_VALUES:,} values")
        level = [item for v in nested for item in (v.values() if isinstance(v, dict) else v)]
    if level:
        raise FormatError(_TOO_DEEP)


def game_json(document: dict[str, Any]) -> str:
    """One line for each key of the start, and one for each move."""
    start = ",\n".join(f'    "{key}": {json.dumps(v)}' for key, v in document["start"].items())
    moves = ",".join(f"\n    {json.dumps(move)}" for move in document["moves"])
    head = "".join(f'  "{k}": {document[k]},\n' for k in ("format", "checksum") if k in document)
    return f'{{\n{head}  "start": {{\n{start}\n  }},\n  "moves": [{moves}\n  ]\n}}\n'


def read_json_file(path: str) -> Any:
    content = b""
    with open(path, "rb") as file:
        # Read in blocks: one call of `read(MAX_BYTES)` would allocate that much for any file.
        while len(content) <= MAX_BYTES and (block := file.read(65_536)):
            content += block
    return parse_json(content)


def parse_json(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise FormatError(f"a saved game may have at most {MAX_BYTES:,} bytes")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise FormatError(f"byte {error.start}: this is not UTF-8 or UTF-16 text") from None
    except json.JSONDecodeError as error:
        if not (text := error.doc.strip()):
            raise FormatError("the file is empty") from None
        cut_short = text.startswith("{") and text.count("{") > text.count("}")
        what = "the file is cut short" if cut_short else f"this is not JSON ({error.msg})"
        raise FormatError(f"line {error.lineno}, column {error.colno}: {what}") from None
    except RecursionError:
        raise FormatError(_TOO_DEEP) from None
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
