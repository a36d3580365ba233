"""Data as JSON text and back, with errors that say what is wrong with a text."""

import json
from typing import Any

from regicide._errors import FormatError
from regicide._languages.messages import quote
from regicide._storage.limits import MAX_BYTES, too_deep


def game_json(document: dict[str, Any]) -> str:
    """One line for each key of the start, and one for each move."""
    start = ",\n".join(f'    "{key}": {json.dumps(v)}' for key, v in document["start"].items())
    moves = ",".join(f"\n    {json.dumps(move)}" for move in document["moves"])
    head = "".join(f'  "{k}": {document[k]},\n' for k in ("format", "checksum") if k in document)
    return f'{{\n{head}  "start": {{\n{start}\n  }},\n  "moves": [{moves}\n  ]\n}}\n'


def read_json_file(path: str) -> Any:
    content = bytearray()
    with open(path, "rb") as file:
        # Read in blocks: one call of `read(MAX_BYTES)` would allocate that much for any file.
        while len(content) <= MAX_BYTES and (block := file.read(65_536)):
            content += block
    return parse_json(bytes(content))


def parse_json(content: bytes) -> Any:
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
