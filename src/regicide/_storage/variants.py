"""A variant as JSON data: its name and its fields.

The class is found among those that the program has defined, so the data can run nothing else.
A field's annotation says what its data means: `"7S"` is a card in a `Card` field, and text in a
`str` field. Where the annotation does not say, the value is labelled, as in `{"card": "7S"}`.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, StrEnum
from functools import lru_cache
from numbers import Real
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from regicide._checks import is_int
from regicide._core.cards import Card, CardSet, Suit
from regicide._core.variant import Variant, checked_variants, variant_class
from regicide._errors import FormatError, InvalidSetup, translatable
from regicide._languages.messages import quote
from regicide._storage import strict

_LABELS: dict[str, type] = {"card": Card, "cards": CardSet, "suit": Suit}
_MAX_NESTING = 8  # with the game around it, a field then stays within the format's depth
_annotations: Callable[[type], dict[str, Any]] = lru_cache(get_type_hints)


def write_variant(variant: Variant) -> dict[str, Any]:
    """Every field is written, so a saved game does not change when a default does."""
    kind, data = type(variant), {}
    try:
        for key, (field, hint) in _fields(kind).items():
            value = getattr(variant, field.name)
            data[key] = _write(value, labelled=True)
            with suppress(ValueError):
                plain = _write(value, labelled=False)
                if _write(_read(plain, hint), labelled=True) == data[key]:
                    data[key] = plain
        if "name" in data:
            raise ValueError("no field may be called 'name'")
        if _build(kind, data) != variant:
            raise ValueError("its fields would not come back as they are")
    except ValueError as error:
        raise FormatError(f"the variant {quote(variant.name)} cannot be saved: {error}") from None
    return {"name": str(variant.name), **data}


def read_variant(data: Any) -> Variant:
    """A field that is left out takes its default."""
    if "name" not in strict.expect(data, dict):
        raise ValueError("the key 'name' is missing")
    fields = dict(data)
    name = strict.expect(fields.pop("name"), str)
    if (kind := variant_class(name)) is None:
        raise translatable(FormatError, "stored.unknown_variant", variant=quote(name, 100))
    return _build(kind, fields)


def _fields(kind: type[Variant]) -> "dict[str, tuple[attrs.Attribute[Any], Any]]":
    """For each argument of the constructor, its field and its annotation."""
    try:
        hints = _annotations(kind)
    except NameError:  # an annotation names something that is imported only for type checkers
        hints = {}
    return {f.alias: (f, hints.get(f.name, object)) for f in attrs.fields(kind) if f.init}


def _build(kind: type[Variant], data: dict[str, Any]) -> Variant:
    fields, values = _fields(kind), {}
    required = [key for key, (field, _) in fields.items() if field.default is attrs.NOTHING]
    strict.check_keys(data, list(fields), required)
    for key, item in data.items():
        try:
            values[key] = _read(item, fields[key][1])
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    try:
        return checked_variants([kind(**values)])[0]
    except InvalidSetup:
        raise
    except Exception as error:  # the class's own checks may raise anything
        reason = quote(str(error), 200)[1:-1]
        raise ValueError(f"the variant {quote(kind.name)} refuses its fields ({reason})") from None


def _write(value: Any, *, labelled: bool, depth: int = 0) -> Any:
    for label, kind in _LABELS.items():
        if isinstance(value, kind):
            plain = strict.write_cards(value) if isinstance(value, CardSet) else str(value)
            return {label: plain} if labelled else plain
    if isinstance(value, tuple):
        if depth == _MAX_NESTING:
            raise ValueError(f"tuples may be nested at most {_MAX_NESTING} levels deep")
        return [_write(item, labelled=labelled, depth=depth + 1) for item in value]
    if isinstance(value, Enum):
        value = value.value
    if value is None or isinstance(value, bool | str):
        return value
    if is_int(value):
        return strict.write_integer(int(value))
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    raise ValueError(
        "a field must be a finite number, a bool, text, None, a card, a CardSet, a suit"
        f" or a tuple of those, not {quote(repr(value))[1:-1]}"
    )


def _read(data: Any, hint: Any) -> Any:
    """The data as the first of the annotation's types that it fits."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    errors = []
    # Text that could be a card stays text, because only the card can be labelled.
    for option in sorted(options, key=lambda option: option in _LABELS.values()):
        try:
            return _read_as(data, option)
        except ValueError as error:
            if option is not NoneType or len(options) == 1:
                errors.append(error)
    raise errors[0]


def _read_as(data: Any, hint: Any) -> Any:
    kind, arguments = get_origin(hint) or hint, get_args(hint)
    if kind is Literal:
        if (value := _read(data, object)) not in arguments:
            raise ValueError(f"expected one of {', '.join(map(repr, arguments))}")
        return arguments[arguments.index(value)]
    if kind is Any or not isinstance(kind, type):
        kind, arguments = object, ()
    if isinstance(data, dict):
        if len(data) != 1 or (label := next(iter(data))) not in _LABELS:
            raise ValueError("an object here must have one key: 'card', 'cards' or 'suit'")
        value = _read_as(data[label], _LABELS[label])
    elif kind is Card:
        value = strict.read_card(data)
    elif kind is CardSet:  # people who write a rules file give several cards as one text
        value = CardSet(data) if isinstance(data, str) else strict.read_cards(data)
    elif issubclass(kind, StrEnum):
        value = strict.read_member(data, kind)
    elif issubclass(kind, Enum):
        value = kind(_read(data, object))
    elif isinstance(data, list | tuple) and issubclass(tuple, kind):
        value = _read_items(data, kind, arguments)
    elif kind is int or is_int(data):
        value = strict.read_integer(data)
    elif data is None or isinstance(data, bool | str) or _is_finite(data):
        value = data
    else:
        raise strict.mismatch(str if kind is object else kind, data)
    if not isinstance(value, kind) and not (kind is float and is_int(value)):
        raise strict.mismatch(kind, value)
    return value


def _read_items(data: Any, kind: type, hints: tuple[Any, ...]) -> tuple[Any, ...]:
    if kind is not tuple or not hints or hints[-1] is ...:
        hints = (hints[0] if hints else object,) * len(data)
    if len(data) != len(hints):
        raise ValueError(f"expected {len(hints)} items, found {len(data)}")
    return tuple(map(_read, data, hints))


def _is_finite(data: object) -> bool:
    if isinstance(data, float) and not math.isfinite(data):
        raise ValueError("a number must be finite")
    return isinstance(data, float)
