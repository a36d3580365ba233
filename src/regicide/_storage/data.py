"""`to_dict` and `from_dict`: which kinds there are, and the way in and out for each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, get_args, overload

from regicide._core.actions import Action
from regicide._core.errors import FormatError, wrong_type
from regicide._core.events import Event
from regicide._core.game import Game
from regicide._core.preview import Preview
from regicide._core.rules import RULEBOOK, Rules
from regicide._core.state import State
from regicide._core.view import View
from regicide._storage.limits import check_format, check_size

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Storable: TypeAlias = Rules | Action | Event | Preview | View | State | Game
T = TypeVar("T", bound=Storable)

_KINDS = "Rules, Action, Event, Preview, View, State or Game"


@overload
def to_dict(value: Storable) -> dict[str, Any]: ...
@overload
def to_dict(value: Sequence[Storable]) -> list[dict[str, Any]]: ...
def to_dict(value: Storable | Sequence[Storable]) -> Any:
    """Plain JSON data for a value, or a list of it for a sequence of values.

    Keys are attribute names. Actions and events have a `"type"`, a view also has `"legal"`, and a
    state or a game has `"format"`. The package's `schema.json` describes it all.

    Raises:
        FormatError: A game has more than 10,000 moves, so that it could not be read back.
    """
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [_one_to_dict(item) for item in value]
    return _one_to_dict(value)


def _one_to_dict(value: object) -> Any:
    from regicide._storage import convert, restore

    if not isinstance(value, Storable):
        raise wrong_type("value", f"a {_KINDS}, or a sequence of them", value)
    match value:
        case Game():
            value = restore.game_record(value)
        case State():
            value = restore.state_record(value)
        case View():
            value = restore.view_record(value)
    return convert.converter.unstructure(value)


@overload
def from_dict(data: object, kind: type[T]) -> T: ...
@overload
def from_dict(data: object, kind: "TypeForm[T]") -> T: ...
def from_dict(data: object, kind: Any) -> Any:
    """Read back what `to_dict` wrote. The data may come from anywhere: all of it is checked.

    Args:
        data: Parsed JSON. For `Rules` alone keys may be left out, and take the rulebook's value.
        kind: `Rules`, `Action`, `Event`, `Preview`, `View`, `State` or `Game`; or one class of
            action or event, to accept no other. A game is replayed, move by move.

    Raises:
        FormatError: The data is no such value. The message says where it goes wrong.
    """
    from regicide._storage import convert, records, restore

    if kind not in (Action, Event, *get_args(Storable)):
        raise TypeError(f"kind must be {_KINDS}, not {kind!r}")
    if kind in (State, Game):
        check_format(data)
    check_size(data)
    with restore.located(""):
        if kind is Game:
            if isinstance(data, dict) and "hands" in data:
                raise FormatError("this is a saved state, not a game: read it with from_dict")
            return restore.restore_game(convert.structure(data, records.GameRecord))
        if kind is State:
            return restore.restore_state(convert.structure(data, records.StateRecord))
        if kind is View:
            return restore.restore_view(convert.structure(data, records.ViewRecord))
        if kind is Rules and isinstance(data, dict):
            data = {**to_dict(RULEBOOK), **data}
        value = convert.structure(data, kind)
        if isinstance(value, Event | Preview):
            restore.check_numbers(value)
        return value
