"""`to_dict` and `from_dict`: which kinds there are, and the way in and out for each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, get_args, overload

from regicide._checks import wrong_type
from regicide._core.actions import Action
from regicide._core.events import Event
from regicide._core.game import Game
from regicide._core.lookahead.preview import Preview
from regicide._core.rules import RULEBOOK, Rules
from regicide._core.state import State
from regicide._core.view import View
from regicide._errors import FormatError
from regicide._storage.limits import check_format, check_size
from regicide._tracking.tracker import Tracker

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Storable: TypeAlias = Rules | Action | Event | Preview | View | State | Game | Tracker
T = TypeVar("T", bound=Storable)

_KINDS = "Rules, Action, Event, Preview, View, State, Game or Tracker"


@overload
def to_dict(value: Storable) -> dict[str, Any]: ...
@overload
def to_dict(value: Sequence[Storable]) -> list[dict[str, Any]]: ...
def to_dict(value: "Storable | Sequence[Storable]") -> Any:
    """Plain JSON data for a value, or a list of such data for a sequence of values.

    Keys are attribute names. Actions and events have a `"type"`, and a view also has `"legal"`.
    A state, a game and a tracker have `"format"`. The package's `schema.json` describes it all.

    >>> rg.to_dict(rg.Play("7S AD"))
    {'type': 'play', 'cards': ['AD', '7S']}

    Raises:
        FormatError: The value could not be read back, as with a game of over 10,000 moves, or
            a variant with a field that JSON cannot hold.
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
        case Tracker():
            value = restore.tracker_record(value)
    return convert.converter.unstructure(value)


@overload
def from_dict(data: object, kind: type[T]) -> T: ...
@overload
def from_dict(data: object, kind: "TypeForm[T]") -> T: ...
def from_dict(data: object, kind: Any) -> Any:
    """Read back what `to_dict` wrote. The data may come from anywhere: all of it is checked.

    >>> rg.from_dict({"type": "play", "cards": ["AD", "7S"]}, rg.Action)
    Play('AD 7S')

    Args:
        data: Parsed JSON. For `Rules` alone keys may be left out, and take the rulebook's value.
        kind: `Rules`, `Action`, `Event`, `Preview`, `View`, `State`, `Game` or `Tracker`. One
            class of action or event accepts only that class.
            A game is replayed, move by move.

    Raises:
        FormatError: The data is not a value of that kind. The message says where it goes wrong.
            Or it uses a variant that the program has not defined, or whose code has changed.
    """
    from regicide._storage import convert, records, restore

    if kind not in (Action, Event, *get_args(Storable)):
        raise TypeError(f"kind must be {_KINDS}, not {kind!r}")
    if kind in (State, Game, Tracker):
        check_format(data)
    check_size(data)
    with restore.located(""):
        if kind is Game:
            if isinstance(data, dict) and "hands" in data:
                raise FormatError("this is a saved state, not a game: read it with from_dict")
            return restore.restore_game(convert.structure(data, records.GameRecord))
        if kind is State:
            return restore.restore_state(convert.structure(data, records.StateRecord))
        if kind is Tracker:
            return restore.restore_tracker(convert.structure(data, records.TrackerRecord))
        if kind is View:
            return restore.restore_view(convert.structure(data, records.ViewRecord))
        if kind is Rules and isinstance(data, dict):
            data = {**to_dict(RULEBOOK), **data}
        value = convert.structure(data, kind)
        if isinstance(value, Event | Preview):
            restore.check_numbers(value)
        return value
