"""The `[typed]` table of a language file: its keys, and its patterns.

A *pattern* stands for a list of phrases. In `[i] (pass|skip) | play nothing`, `|` separates
alternatives, round brackets group them, and square brackets hold what may be left out. `{name}`
is any phrase of another kind, and `<name>` is a mark, which takes up no word.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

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

SYMBOL = re.compile(r"\{[^{}]*}|<\w+>|[][()|{}]|[^][()|{}<\s]+|<")


def phrases(pattern: str) -> list[Phrase]:
    """Every phrase of a pattern. It raises `ValueError` with the cause if there is a mistake."""
    return _alternatives(iter(SYMBOL.findall(pattern)), "") if pattern.strip() else []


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
        if symbol in ("(", "["):
            ends = _alternatives(symbols, ")" if symbol == "(" else "]") + [()] * (symbol == "[")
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
    # The "x" stands for the placeholder before an ending such as "'s". Accents are kept.
    words = split("x" + text)[1:] if text[0] == "'" else split(text)
    return tuple(w.text.strip().lower() if is_letters(w.key) else w.key for w in words)
