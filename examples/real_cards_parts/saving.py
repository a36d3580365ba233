"""The file that lets a stopped game go on. It holds the set-up and the entries, as JSON."""

import itertools
import json
import os
from pathlib import Path
from typing import Any

import regicide as rg

from .entries import entry_from
from .history import MOST_ENTRIES, History
from .setup import RULES, USES, WORDS, BadInput, Setup

FORMAT = 1
FOLDER = Path("regicide-data")
MOST_BYTES = 1_000_000


def new_path() -> Path:
    """A name that no earlier game has, so that starting a game never overwrites a stopped one."""
    paths = (FOLDER / f"real-cards-{number}.json" for number in itertools.count(1))
    return next(path for path in paths if not os.path.exists(path))


def latest_path() -> Path:
    paths = list(FOLDER.glob("real-cards-*.json"))
    if not paths:
        raise BadInput("nothing_saved", folder=FOLDER)
    return max(paths, key=lambda path: (path.stat().st_mtime_ns, len(path.name), path.name))


def save(history: History, path: Path) -> None:
    """Write a draft and then rename it, so that a crash leaves the earlier file whole."""
    setup = history.now.setup
    data = {
        "format": FORMAT,
        "use": setup.use,
        "names": setup.names,
        "seat": setup.seat,
        "rules": setup.preset,
        "lang": setup.lang,
        "entries": [str(entry) for entry in history.entries],
    }
    path = Path(os.path.realpath(path))  # a symbolic link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(json.dumps(data, indent=2, ensure_ascii=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load(path: Path, lang: str | None = None) -> History:
    """Replay a saved game. It goes on in `lang`, or else in the language that it was saved in."""
    data = _read_json(path)
    expected = {
        "format": lambda value: type(value) is int and value == FORMAT,
        "use": lambda value: value in USES,
        "names": _is_list_of_text,
        "seat": lambda value: value is None or type(value) is int,
        "rules": lambda value: value in list(RULES),
        "lang": lambda value: value in list(WORDS),
        "entries": _is_list_of_text,
    }
    for key, is_right in expected.items():
        if not isinstance(data, dict) or key not in data or not is_right(data[key]):
            raise BadInput("bad_key", path=path, name=key)
    if len(data["entries"]) > MOST_ENTRIES:
        raise BadInput("too_long", limit=MOST_ENTRIES)
    names = tuple(data["names"])
    setup = Setup(data["use"], names, data["seat"], data["rules"], lang or data["lang"])
    history = History.start(setup)
    for number, line in enumerate(data["entries"], 1):
        try:
            history = history.add(entry_from(line))
        except (BadInput, rg.RegicideError) as error:
            raise BadInput("bad_entry", path=path, number=number) from error
    return history


def _read_json(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise BadInput("too_large", path=path, limit=MOST_BYTES)
        return json.loads(content)  # from bytes, it also reads UTF-16 and a byte-order mark
    except OSError as error:
        raise BadInput("cannot_open", path=path, why=error.strerror) from None
    except UnicodeDecodeError:
        raise BadInput("not_unicode", path=path) from None
    except (ValueError, RecursionError) as error:
        raise BadInput("not_json", path=path, line=getattr(error, "lineno", 1)) from None


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
