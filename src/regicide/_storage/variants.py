"""A variant as JSON data: its name and its fields.

The class is found among those that the program has defined, so the data can run nothing else.
A field's annotation says what its data means: `"7S"` is a card in a `Card` field, and text in a
`str` field. Where the annotation does not say, the value is labelled, as in `{"card": "7S"}`.
"""

import difflib
import inspect
import math
import sys
import typing
from contextlib import suppress
from enum import Enum, StrEnum
from functools import lru_cache
from numbers import Real
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, NewType, Union, get_args, get_origin

import attrs

from regicide._checks import is_int
from regicide._core.cards import Card, CardSet, Suit
from regicide._core.rules import Rules
from regicide._core.variant import Variant, checked_variants, defined_variants
from regicide._errors import FormatError, InvalidSetup, translatable
from regicide._languages.messages import quote
from regicide._storage import strict

_LABELS: dict[str, type] = {"card": Card, "cards": CardSet, "suit": Suit}
_MAX_NESTING = 8  # with the game around it, a field then stays within the format's depth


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
    if name not in (defined := defined_variants()):
        raise _missing(name, list(defined))
    return _build(defined[name], fields)


def _missing(name: str, known: list[str]) -> FormatError:
    facts, key = {"variant": quote(name, 100)}, "stored.unknown_variant"
    if nearest := difflib.get_close_matches(name[:100].lower(), known, 1, cutoff=0.75):
        facts["nearest"], key = quote(nearest[0], 100), "stored.misspelt_variant"
    error = translatable(FormatError, key, **facts)
    error.missing_variant = name
    return error


def _fields(kind: type) -> "dict[str, tuple[attrs.Attribute[Any], Any]]":
    """For each argument of the constructor, its field and its annotation."""
    return {f.alias: (f, _annotation(kind, f.name)) for f in attrs.fields(kind) if f.init}


@lru_cache
def _annotation(kind: type, name: str) -> Any:
    """Each field is looked at alone, so one that cannot be understood leaves the others checked.

    The class's module may lack a name: it imports it only for type checkers, or it is a script
    that this worker never ran. The name is then looked for in `typing` and in the library.
    """
    library = sys.modules["regicide"]
    names = vars(typing) | vars(library) | {"rg": library, "regicide": library, "typing": typing}
    try:
        owner = next(base for base in kind.__mro__ if name in inspect.get_annotations(base))
        names |= {**vars(owner), **getattr(sys.modules.get(owner.__module__), "__dict__", {})}
        alone = type("Field", (), {"__annotations__": {name: inspect.get_annotations(owner)[name]}})
        return typing.get_type_hints(alone, names)[name]
    except Exception:  # an annotation is any expression, and it may never have been run
        return object


def _build(kind: type[Variant], data: dict[str, Any]) -> Variant:
    fields, values = _fields(kind), {}
    required = [key for key, (field, _) in fields.items() if field.default is attrs.NOTHING]
    for key in data:
        if key not in fields and key in attrs.fields_dict(Rules):
            raise ValueError(
                f"{key!r} is a key of the rules, not of this variant:"
                " in a rules file, move it above the first [[variants]]"
            )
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
    options, errors = _options(hint), []
    # Text that could be a card stays text, because only the card can be labelled.
    for option in sorted(options, key=lambda option: option in _LABELS.values()):
        try:
            return _read_as(data, option)
        except ValueError as error:
            if option is not NoneType or len(options) == 1:
                errors.append(error)
    raise errors[0]


def _options(hint: Any) -> list[Any]:
    """The types that an annotation allows. It may be a union, or another name for a type."""
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if origin in (Union, UnionType):
        return [option for member in arguments for option in _options(member)]
    if origin in (Annotated, Final):
        return _options(arguments[0])
    if type(origin).__name__ == "TypeAliasType":  # from a `type` statement, in Python 3.12 or later
        with suppress(NameError):  # its value is worked out only now
            given = dict(zip(origin.__type_params__, arguments, strict=False))
            free = tuple(given.get(p, Any) for p in getattr(origin.__value__, "__parameters__", ()))
            return _options(origin.__value__[free] if free else origin.__value__)
    return _options(hint.__supertype__) if isinstance(hint, NewType) else [hint]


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
    elif isinstance(data, float) and not math.isfinite(data):
        raise ValueError("a number must be finite")
    elif data is None or isinstance(data, bool | str | float):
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
