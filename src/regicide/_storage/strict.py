"""Reading one JSON value strictly. cattrs alone would take `"12"` for 12, and 1 for true."""

import difflib
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from regicide._checks import is_int
from regicide._core.cards import Card, CardSet
from regicide._errors import FormatError
from regicide._languages.messages import quote

_MAX_INTEGER = 2**53 - 1  # JavaScript loses the digits of any greater one
_JSON_NAMES = {
    dict: "an object",
    list: "an array",
    tuple: "an array",
    str: "a string",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    type(None): "null",
}


def expect(value: Any, kind: type) -> Any:
    if not isinstance(value, (list, tuple) if kind is list else kind) or (
        kind is int and isinstance(value, bool)
    ):
        raise mismatch(kind, value)
    return value


def mismatch(kind: type, value: object) -> ValueError:
    wanted, found = (_JSON_NAMES.get(each, each.__name__) for each in (kind, type(value)))
    return ValueError(f"expected {wanted}, found {found}")


def unknown(what: str, word: str, known: Sequence[str]) -> ValueError:
    advice = f"the known ones are {', '.join(known)}" if known else "there are none"
    if nearest := difflib.get_close_matches(word[:40].strip().lower(), known, 1):
        advice = f"the nearest known one is {nearest[0]!r}"
    return ValueError(f"unknown {what} {quote(word)}; {advice}")


def check_keys(value: Any, known: Sequence[str], required: Sequence[str]) -> None:
    for key in expect(value, dict):
        if key not in known:
            raise unknown("key", expect(key, str), known)
    for name in required:
        if name not in value:
            raise ValueError(f"the key {name!r} is missing")


def read_integer(value: Any) -> int:
    if is_int(value) or (isinstance(value, float) and value.is_integer()):  # in JSON, 2.0 is 2
        value = int(value)
    number = int(expect(value, int))
    if abs(number) > _MAX_INTEGER:
        raise ValueError("the number is too large")
    return number


def write_integer(number: int) -> int:
    if abs(number) > _MAX_INTEGER:
        raise FormatError(f"a number in JSON data may be at most {_MAX_INTEGER:,}")
    return number


def read_member(value: object, kind: type[StrEnum]) -> StrEnum:
    known = [member.value for member in kind]
    if expect(value, str) not in known:
        raise unknown(kind.__name__.lower(), str(value), known)
    return kind(str(value))


def read_card(value: object) -> Card:
    return Card.parse(expect(value, str))


def read_cards(value: object) -> CardSet:
    return CardSet([expect(card, str) for card in expect(value, list)])


def write_cards(cards: CardSet) -> list[str]:
    return [str(card) for card in cards]
