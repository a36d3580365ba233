"""The `[typed]` table of a language file: its keys, its patterns, and the mistakes it may have.

A *pattern* stands for a list of phrases. In `[i] (pass|skip) | play nothing`, `|` separates
alternatives, round brackets group them, and square brackets hold what may be left out. `{name}`
is any phrase of another kind, and `<name>` is a mark, which takes up no word.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from regicide._languages.messages import quote
from regicide._parsing.lexer import is_letters, split

MAX_PHRASES = 2000
MAX_WORDS = 20

Phrase: TypeAlias = tuple[str, ...]

LISTS = {"ranks": 14, "plurals": 14, "suits": 4, "colours": 2, "numbers": 20, "counts": 4}
"""The keys that have a pattern for each rank, suit or number, and how many they have at most."""

_SMALL_WORDS = "{the} {of} {and} {with} {i}"
_CHECKED = _SMALL_WORDS + " {amount} {enemy}"
PATTERNS = {
    **dict.fromkeys(["of", "the", "all", "everything", "and", "with", "then", "i"], ""),
    **dict.fromkeys(["do", "enemy", "me", "after", "ordinary", "not"], ""),
    "player": "{number}",
    "before": "{number} {&card}",
    "play": _CHECKED + " {&jester}",
    **dict.fromkeys(["discard", "yield"], _CHECKED),
    "use": _CHECKED + " <mostly_play> <mostly_discard>",
    "flip": _SMALL_WORDS + " {jester}",
    "detail": _CHECKED + " <play> <discard>",
    "how_many": "{total}",
    "next": _SMALL_WORDS + " {seat} {then}",
    "unclear": _SMALL_WORDS + " {enemy} {number} {place} <alone>",
}
"""The keys that have one pattern, and the placeholders and marks that each may use."""

_SYMBOL = re.compile(r"\{[^{}]*}|<\w+>|[][()|{}]|[^][()|{}<\s]+|<")
_CLOSERS = {"(": ")", "[": "]"}


def phrases(pattern: str) -> list[Phrase]:
    """Every phrase of a pattern. It raises `ValueError` with the cause if there is a mistake."""
    return _alternatives(iter(_SYMBOL.findall(pattern)), "") if pattern.strip() else []


def _alternatives(symbols: Iterator[str], closer: str) -> list[Phrase]:
    done: list[Phrase] = []
    growing: list[Phrase] = [()]
    for symbol in symbols:
        if symbol == closer:
            return done + growing
        if symbol in (")", "]", "{", "}"):
            raise ValueError(f"has a {symbol!r} that belongs to no pair of brackets")
        if symbol == "|":
            done, growing = done + growing, [()]
            continue
        if symbol in _CLOSERS:
            ends = _alternatives(symbols, _CLOSERS[symbol]) + [()] * (symbol == "[")
        else:
            ends = [(symbol,) if is_special(symbol) else _words(symbol)]
        if len(done) + len(growing) * len(ends) > MAX_PHRASES:
            raise ValueError(f"stands for more than {MAX_PHRASES:,} phrases")
        growing = [start + end for start in growing for end in ends]
        if len(growing[0]) > MAX_WORDS:
            raise ValueError(f"has a phrase of over {MAX_WORDS} words: put | between alternatives")
    if closer:
        raise ValueError(f"lacks a closing {closer!r}")
    return done + growing


def is_special(symbol: str) -> bool:
    """Whether it is a placeholder or a mark, and not a word."""
    return len(symbol) > 1 and symbol[0] in "{<"


@lru_cache(maxsize=4096)
def _words(text: str) -> Phrase:
    if text.isascii() and text.isalpha():
        return (text.lower(),)
    # The "x" stands for the placeholder before an ending such as "'s". Accents are kept.
    words = split("x" + text)[1:] if text[0] == "'" else split(text)
    return tuple(w.text.strip().lower() if is_letters(w.key) else w.key for w in words)


def mistakes(table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The key and the cause of each mistake in a `[typed]` table."""
    for key, value in table.items():
        if key in PATTERNS:
            yield from ((key, cause) for cause in _pattern_mistakes(value, PATTERNS[key].split()))
        elif key not in LISTS:
            yield key, f"there is no such key (the keys are {', '.join([*LISTS, *PATTERNS])})"
        elif not isinstance(value, list):
            yield key, "must be a list of texts, written in [ ]"
        elif len(value) > LISTS[key] or (len(value) < LISTS[key] and key in _WHOLE_LISTS):
            most = "" if key in _WHOLE_LISTS else "at most "
            yield key, f'must have {most}{LISTS[key]} entries, not {len(value)} (one may be "")'
        else:
            for place, pattern in enumerate(value, 1):
                yield from ((key, f"entry {place} {c}") for c in _pattern_mistakes(pattern, []))


# If one of these lacked an entry, each word after the gap would name the wrong card.
_WHOLE_LISTS = ("ranks", "plurals", "suits", "colours")


def _pattern_mistakes(pattern: object, allowed: list[str]) -> Iterator[str]:
    if not isinstance(pattern, str):
        yield 'must be text in quotes, like "one way | another way"'
        return
    try:
        found = phrases(pattern)
    except ValueError as mistake:
        yield str(mistake)
        return
    except RecursionError:
        yield "has too many brackets inside each other"
        return
    if re.search(r"\w[,，、]", pattern):
        yield "has a comma: put | between alternatives, and a space before a comma that is typed"
    for symbol in _SYMBOL.findall(pattern):
        if is_special(symbol) and symbol not in allowed:
            yield f"cannot use {quote(symbol)}: it takes {' '.join(allowed) or 'only words'}"
    if any(all(symbol.startswith(("<", "{&")) for symbol in phrase) for phrase in found):
        yield "has an alternative with no word that must be typed"
