"""Which languages there are, and what each one holds."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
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

    def plural_form(self, number: object) -> int:
        """Which form of a word goes with a number, counted from 0. The last form is -1."""
        rule = self.grammar.get("plurals", [[1]])
        if not isinstance(rule, str):
            return next((form for form, counts in enumerate(rule) if number in counts), len(rule))
        if not isinstance(number, int | float) or number % 1:
            return -1
        try:
            return max(plural_rule(rule)(abs(int(number))), -1)
        except ZeroDivisionError:
            return -1


_added: dict[str, Language] = {}


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@lru_cache(maxsize=16)
def plural_rule(text: str) -> Callable[[int], int]:
    """Compile the expression of gettext's `Plural-Forms`, which may come with its whole line."""
    import gettext

    return gettext.c2py(" ".join(text.rpartition("plural=")[2].partition(";")[0].split()))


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
    for start in _starts(tag):
        # With no file for `pt`, one for any of its regions will do.
        if near := [code for code in known if f"{code}-".startswith(f"{start}-")]:
            code = start if start in near else near[0]
            return inheriting(_added[code]) if code in _added else shipped(code)
    return None


def inheriting(language: Language) -> Language:
    """A regional language, such as `es-MX`, with all that it lacks taken from `es`."""
    for code in _starts(language.code)[1:]:
        if parent := _added.get(code) or (code in _shipped_codes() and shipped(code)):
            language = _merged(language, parent)
    return language


@lru_cache(maxsize=64)
def _merged(own: Language, parent: Language) -> Language:
    tables = {"grammar": {**parent.grammar, **own.grammar}, "typed": {**parent.typed, **own.typed}}
    return Language(own.code, {**parent.sentences, **own.sentences, **tables})


def _starts(tag: str) -> list[str]:
    """The tag, and then ever shorter ones: `es-mx` and `es`."""
    parts = _plain(tag).split("-", 8)
    return ["-".join(parts[:size]) for size in range(len(parts), 0, -1)]


def _plain(tag: str) -> str:
    """One spelling for each tag. A Chinese region also stands for the script that it uses."""
    tag = re.split("[.@;]", tag, maxsplit=1)[0].strip().lower().replace("_", "-")
    tag = re.sub(r"^zh-(?=(tw|hk|mo)\b)", "zh-hant-", tag)
    return re.sub(r"^zh-(?=(cn|sg)\b)", "zh-hans-", tag)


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
