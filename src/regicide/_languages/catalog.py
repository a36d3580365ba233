"""Which languages there are, and what each one holds."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any


class Language:
    """The contents of one language file. It hashes by identity, so it can be a cache's key."""

    def __init__(self, code: str, tables: Mapping[str, Any]) -> None:
        self.code = code
        self.grammar: Mapping[str, Any] = tables.get("grammar", {})
        self.typed: Mapping[str, Any] = tables.get("typed", {})
        """The words that a player may type. Only the parser knows what they mean."""
        others = {name: table for name, table in tables.items() if name not in ("grammar", "typed")}
        self.sentences: Mapping[str, str] = dict(flattened(others))
        """By their whole keys, such as `refusal.stale`."""


_added: dict[str, Language] = {}


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def add(language: Language) -> None:
    """The language takes the place of any other with the same code."""
    _added[_plain(language.code)] = language


def codes() -> list[str]:
    known = {code: code for code in _shipped_codes()}
    known |= {plain: language.code for plain, language in _added.items()}
    return [known[plain] for plain in sorted(known)]


def find(tag: str) -> Language | None:
    """The language nearest to a tag such as `es`, `es-MX` or `pt_BR.UTF-8`."""
    known = [*_shipped_codes(), *_added]
    parts = _plain(tag).split("-", 8)
    wanted = ["-".join(parts[:size]) for size in range(len(parts), 0, -1)]
    wanted += [code for code in known if code.partition("-")[0] == parts[0]]  # another region
    code = next((code for code in wanted if code in known), None)
    return None if code is None else _added.get(code) or shipped(code)


def _plain(tag: str) -> str:
    return re.split("[.@;]", tag, maxsplit=1)[0].strip().lower().replace("_", "-")


@cache
def shipped(code: str) -> Language:
    import tomllib
    from importlib import resources

    file = resources.files(__package__) / f"{code}.toml"
    return Language(code, tomllib.loads(file.read_text("utf-8")))


@cache
def _shipped_codes() -> list[str]:
    from importlib import resources

    names = [file.name for file in resources.files(__package__).iterdir()]
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))
