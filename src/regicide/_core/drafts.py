"""Making frozen values without the checks of their constructors, for code that knows better."""

from functools import cache
from typing import Any, TypeVar

import attrs

V = TypeVar("V", bound=attrs.AttrsInstance)


@cache
def draft_class(kind: type) -> Any:
    """A subclass whose values start empty and can be written to.

    The fastest way to make a frozen value is to fill a draft, and then set its `__class__`.
    """
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"{kind.__name__}Draft", (kind,), {"__slots__": (), **thawed})


def filled(kind: type[V], fields: dict[str, Any], rest: V | None = None) -> V:
    """A value with these fields, which it takes out of the dict. `rest` has the other fields."""
    draft: Any = object.__new__(draft_class(kind))
    for name, alias in _names(kind):
        setattr(draft, name, fields.pop(alias) if alias in fields else getattr(rest, name))
    assert not fields, fields
    draft.__class__ = kind
    return draft  # type: ignore[no-any-return]


def replace(value: V, **changes: Any) -> V:
    """Like `attrs.evolve`, but with no checks. Sets of cards are masks."""
    return filled(type(value), changes, value)


@cache
def _names(kind: Any) -> list[tuple[str, str]]:
    return [(field.name, field.alias) for field in attrs.fields(kind)]
