"""Records to JSON data and back, with cattrs made strict, and its errors made readable."""

import difflib
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ClassValidationError, IterableValidationError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from regicide._checks import is_int
from regicide._core.actions import Action, Discard, Play
from regicide._core.cards import Card, CardSet
from regicide._core.events import Event
from regicide._errors import FormatError
from regicide._languages.messages import quote
from regicide._storage.keys import TAGS, later_fields
from regicide._storage.records import CannotPay, CardsRecord, ReportRecord, Told

Hook = Callable[[Any, Any], Any]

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
_TAGS = {**TAGS, Told: "tell", CannotPay: "cannot_pay"}

converter = cattrs.Converter(unstruct_collection_overrides={tuple: list})


def structure(data: object, kind: Any) -> Any:
    """`data` as a `kind`, or a `FormatError` for the first thing wrong with it."""
    try:
        return converter.structure(data, kind)
    except (ValueError, cattrs.BaseValidationError) as error:
        raise FormatError(_explain(error, [])) from None


def _explain(error: BaseException, path: list[str | int]) -> str:
    if isinstance(error, ClassValidationError | IterableValidationError):
        noted, others = error.group_exceptions()
        if not noted:
            return _explain(others[0], path)
        cause, note = noted[0]
        step: Any = note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index
        return _explain(cause, [*path, step])
    return f"{_place(path)}: {error}" if path else str(error)


def _place(path: list[str | int]) -> str:
    """Moves and reports count from 1, as people count them. Other arrays count from 0."""
    match path:
        case [("moves" | "reports") as name, int(index), *rest]:
            return f"{name.removesuffix('s')} {index + 1}" + (f": {_place(rest)}" if rest else "")
    steps = [f"[{step}]" if isinstance(step, int) else f".{step}" for step in path]
    return "".join(steps).lstrip(".")


def _expect(value: Any, kind: type) -> Any:
    """cattrs alone would take `"12"` for 12, 1 for true, and a string for an array."""
    if not isinstance(value, (list, tuple) if kind is list else kind) or (
        kind is int and isinstance(value, bool)
    ):
        found = _JSON_NAMES.get(type(value), type(value).__name__)
        raise ValueError(f"expected {_JSON_NAMES[kind]}, found {found}")
    return value


def _integer(value: Any, _: object) -> int:
    if is_int(value) or (isinstance(value, float) and value.is_integer()):  # in JSON, 2.0 is 2
        value = int(value)
    number = int(_expect(value, int))
    if abs(number) > _MAX_INTEGER:
        raise ValueError("the number is too large")
    return number


def _unknown(what: str, word: str, known: Sequence[str]) -> ValueError:
    nearest = difflib.get_close_matches(word[:40].strip().lower(), known, 1, cutoff=0)
    advice = f"; the nearest known one is {nearest[0]!r}" if nearest else ""
    return ValueError(f"unknown {what} {quote(word)}{advice}")


def _member(value: object, kind: type[StrEnum]) -> StrEnum:
    known = [member.value for member in kind]
    if _expect(value, str) not in known:
        raise _unknown(kind.__name__.lower(), str(value), known)
    return kind(str(value))


def _card_set(value: object, _: object) -> CardSet:
    return CardSet([_expect(card, str) for card in _expect(value, list)])


def _is_array(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _array(kind: Any) -> Hook:
    """Unlike cattrs' own, it stops at the first bad item: a document can have a million."""
    item_kind = get_args(kind)[0]
    read = converter.get_structure_hook(item_kind)

    def hook(value: object, _: object) -> tuple[Any, ...]:
        items = []
        for index, item in enumerate(_expect(value, list)):
            try:
                items.append(read(item, item_kind))
            except (ValueError, cattrs.BaseValidationError) as error:
                error.add_note(cattrs.IterableValidationNote("in an array", index, item_kind))
                raise IterableValidationError("in an array", [error], kind) from None
        return tuple(items)

    return hook


def _object(kind: Any) -> Hook:
    fields, optional = attrs.fields_dict(kind), later_fields(kind)
    build = make_dict_structure_fn(kind, converter)

    def hook(value: Any, _: object) -> Any:
        for key in _expect(value, dict):
            if key not in fields:
                raise _unknown("key", _expect(key, str), list(fields))
        for name in fields:
            if name not in value and name not in optional:
                raise ValueError(f"the key {name!r} is missing")
        return build(value, kind)

    return hook


def _object_writer(kind: Any) -> Callable[[Any], dict[str, Any]]:
    optional: dict[str, Any] = dict.fromkeys(later_fields(kind), override(omit_if_default=True))
    return make_dict_unstructure_fn(kind, converter, **optional)


def _write_integer(number: int) -> int:
    if abs(number) > _MAX_INTEGER:
        raise FormatError(f"a number in JSON data may be at most {_MAX_INTEGER:,}")
    return number


# For each class that has a "type", the reader of its other keys.
_readers: dict[str, Hook] = {}


def _tagged_reader(members: Sequence[type]) -> Hook:
    known = [_TAGS[member] for member in members]

    def read(value: Any, _: object) -> Any:
        if "type" not in _expect(value, dict):
            raise ValueError("the key 'type' is missing")
        fields = dict(value)
        tag = _expect(fields.pop("type"), str)
        if tag not in known:
            raise _unknown("type", tag, known)
        return _readers[tag](fields, None)

    return read


def _register_tagged(member: Any, tag: str) -> None:
    """A member of a union has its `"type"`, both when it stands alone and within the union."""
    if member in (Play, Discard):
        read_cards, write = _object(CardsRecord), _object_writer(CardsRecord)
        _readers[tag] = lambda value, _: member(read_cards(value, None).cards)
    else:
        _readers[tag], write = _object(member), _object_writer(member)
    converter.register_structure_hook(member, _tagged_reader([member]))
    converter.register_unstructure_hook(member, lambda value: {"type": tag, **write(value)})


converter.register_unstructure_hook_factory(attrs.has, _object_writer)
converter.register_structure_hook_factory(attrs.has, _object)
converter.register_structure_hook_factory(_is_array, _array)
converter.register_structure_hook(int, _integer)
converter.register_structure_hook(bool, _expect)
converter.register_structure_hook(str, _expect)
converter.register_structure_hook(StrEnum, _member)
converter.register_structure_hook(Card, lambda value, _: Card.parse(_expect(value, str)))
converter.register_structure_hook(CardSet, _card_set)
converter.register_unstructure_hook_func(lambda kind: kind is int, _write_integer)
converter.register_unstructure_hook(StrEnum, str)
converter.register_unstructure_hook(Card, str)
converter.register_unstructure_hook(CardSet, lambda cards: [str(card) for card in cards])
for _member_class, _tag in _TAGS.items():
    _register_tagged(_member_class, _tag)
for _union in (Action, Event, ReportRecord):
    converter.register_structure_hook(_union, _tagged_reader(get_args(_union)))
