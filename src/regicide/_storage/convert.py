"""Records to JSON data and back, with cattrs made strict, and its errors made readable."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ClassValidationError, IterableValidationError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from regicide._core.actions import Action
from regicide._core.cards import Card, CardSet
from regicide._core.events import Event
from regicide._core.variant import MAX_VARIANTS, Variant
from regicide._errors import FormatError, message_of
from regicide._storage import strict
from regicide._storage.records import TAGS, ReportRecord, later_fields
from regicide._storage.variants import read_variant, write_variant

Hook = Callable[[Any, Any], Any]

converter = cattrs.Converter(unstruct_collection_overrides={tuple: list, frozenset: sorted})


def structure(data: object, kind: Any) -> Any:
    """`data` as a `kind`, or a `FormatError` for the first thing wrong with it."""
    try:
        return converter.structure(data, kind)
    except (ValueError, cattrs.BaseValidationError) as error:
        raise _explain(error, []) from None


def _explain(error: BaseException, path: list[str | int]) -> FormatError:
    if isinstance(error, ClassValidationError | IterableValidationError):
        noted, others = error.group_exceptions()
        if not noted:
            return _explain(others[0], path)
        cause, note = noted[0]
        step: Any = note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index
        return _explain(cause, [*path, step])
    if isinstance(error, FormatError) and message_of(error):  # a whole sentence, for a player
        return error
    return FormatError(f"{_place(path)}: {error}" if path else str(error))


def _place(path: list[str | int]) -> str:
    """Moves and reports count from 1, as people count them. Other arrays count from 0."""
    match path:
        case [("moves" | "reports") as name, int(index), *rest]:
            return f"{name.removesuffix('s')} {index + 1}" + (f": {_place(rest)}" if rest else "")
    steps = [f"[{step}]" if isinstance(step, int) else f".{step}" for step in path]
    return "".join(steps).lstrip(".")


def _is_generic(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


def _mapping(value: Any, kind: Any) -> dict[str, Any]:
    items, item_kind = strict.expect(value, dict).items(), get_args(kind)[1]
    return {strict.expect(key, str): converter.structure(item, item_kind) for key, item in items}


def _array(kind: Any) -> Hook:
    """Unlike cattrs' own, it stops at the first bad item: a document can have a million."""
    item_kind = get_args(kind)[0]
    read = converter.get_structure_hook(item_kind)

    def hook(value: Any, _: object) -> Any:
        if len(strict.expect(value, list)) > MAX_VARIANTS and item_kind is Variant:
            raise ValueError(f"it may have at most {MAX_VARIANTS} items")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(read(item, item_kind))
            except (ValueError, cattrs.BaseValidationError) as error:
                error.add_note(cattrs.IterableValidationNote("in an array", index, item_kind))
                raise IterableValidationError("in an array", [error], kind) from None
        return get_origin(kind)(items)

    return hook


def _object(kind: Any) -> Hook:
    fields, optional = list(attrs.fields_dict(kind)), later_fields(kind)
    required = [name for name in fields if name not in optional]
    build = make_dict_structure_fn(kind, converter)

    def hook(value: Any, _: object) -> Any:
        if kind in TAGS:
            _class_of(value, [kind])
        strict.check_keys(value, [*fields, "type"] if kind in TAGS else fields, required)
        return build(value, kind)

    return hook


def _object_writer(kind: Any) -> Callable[[Any], dict[str, Any]]:
    optional: dict[str, Any] = dict.fromkeys(later_fields(kind), override(omit_if_default=True))
    write = make_dict_unstructure_fn(kind, converter, **optional)
    return (lambda value: {"type": TAGS[kind], **write(value)}) if kind in TAGS else write


def _class_of(value: Any, kinds: Iterable[type]) -> type:
    """Which of these classes the data's "type" names."""
    known = {TAGS[kind]: kind for kind in kinds}
    if "type" not in strict.expect(value, dict):
        raise ValueError("the key 'type' is missing")
    if (tag := strict.expect(value["type"], str)) not in known:
        raise strict.unknown("type", tag, list(known))
    return known[tag]


def _member(value: Any, union: Any) -> Any:
    return converter.structure(value, _class_of(value, get_args(union)))


converter.register_unstructure_hook_factory(attrs.has, _object_writer)
converter.register_structure_hook_factory(attrs.has, _object)
converter.register_structure_hook_factory(_is_generic(tuple, frozenset), _array)
converter.register_structure_hook_func(_is_generic(dict), _mapping)
converter.register_structure_hook_func(lambda kind: kind in (Action, Event, ReportRecord), _member)
converter.register_structure_hook(int, lambda value, _: strict.read_integer(value))
converter.register_structure_hook(bool, strict.expect)
converter.register_structure_hook(str, strict.expect)
converter.register_structure_hook(StrEnum, strict.read_member)
converter.register_structure_hook(Card, lambda value, _: strict.read_card(value))
converter.register_structure_hook(CardSet, lambda value, _: strict.read_cards(value))
converter.register_structure_hook(Variant, lambda value, _: read_variant(value))
converter.register_unstructure_hook_func(lambda kind: kind is int, strict.write_integer)
converter.register_unstructure_hook(StrEnum, str)
converter.register_unstructure_hook(Card, str)
converter.register_unstructure_hook(CardSet, strict.write_cards)
converter.register_unstructure_hook(Variant, write_variant)
