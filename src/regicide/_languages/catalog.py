"""Which languages there are, and what each one holds."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any


class Language:
    """A language file's entries, by whole keys such as `refusal.stale`. It hashes by identity."""

    def __init__(self, code: str, entries: Mapping[str, Any]) -> None:
        self.code, self.entries = code, entries
        self.sentences: Mapping[str, str] = {
            key: text for key, text in entries.items() if not key.startswith(("grammar.", "typed."))
        }

    def table(self, name: str) -> dict[str, Any]:
        return {k[len(name) + 1 :]: v for k, v in self.entries.items() if k.startswith(f"{name}.")}

    def plural_form(self, number: object) -> int:
        """Which form of a word goes with a number, counted from 0. The last form is -1."""
        rule = self.entries.get("grammar.plurals", [[1]])
        if not isinstance(rule, str):
            return next((form for form, counts in enumerate(rule) if number in counts), len(rule))
        if not isinstance(number, int | float) or number % 1:
            return -1
        return max(plural_rule(rule)(abs(int(number))), -1)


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
    return [_added[code].code if code in _added else code for code in sorted({*_files(), *_added})]


def find(tag: str) -> Language | None:
    """The language nearest to a tag such as `es`, `es-MX` or `pt_BR.UTF-8`."""
    for start in _starts(tag):
        # With no file for `pt`, one for any of its regions will do.
        if near := [code for code in (*_files(), *_added) if f"{code}-".startswith(f"{start}-")]:
            code = start if start in near else near[0]
            return inheriting(_added[code]) if code in _added else shipped(code)
    return None


def inheriting(language: Language) -> Language:
    """A regional language, such as `es-MX`, with all that it lacks taken from `es`."""
    for code in _starts(language.code)[1:]:
        if parent := _added.get(code) or (code in _files() and shipped(code)):
            language = _merged(language, parent)
    return language


@lru_cache(maxsize=64)
def _merged(own: Language, parent: Language) -> Language:
    return Language(own.code, {**parent.entries, **own.entries})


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

    return Language(code, dict(flattened(tomllib.loads(_files()[code].read_text("utf-8")))))


@cache
def _files() -> dict[str, Any]:
    from importlib import resources

    files = resources.files(__package__).iterdir()
    return {file.name.removesuffix(".toml"): file for file in files if file.name.endswith(".toml")}
