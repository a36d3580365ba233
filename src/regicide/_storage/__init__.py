"""JSON data, files and share codes: the six public functions."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, get_args, overload

from regicide._checks import check_type, wrong_type
from regicide._core.actions import Action
from regicide._core.events import Event
from regicide._core.game import Game
from regicide._core.lookahead.preview import Preview
from regicide._core.rules import Rules
from regicide._core.state import State
from regicide._core.view import View
from regicide._storage.atomic import write_atomically
from regicide._storage.codes import read_code, write_code
from regicide._storage.json_text import game_json, parse_json, read_json_file
from regicide._storage.restore import read_data, write_data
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
    is_sequence = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    items: Any = value if is_sequence else [value]
    for item in items:
        if not isinstance(item, Storable):
            raise wrong_type("value", f"a {_KINDS}, or a sequence of them", item)
    return list(map(write_data, items)) if is_sequence else write_data(value)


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
    if kind not in (Action, Event, *get_args(Storable)):
        raise TypeError(f"kind must be {_KINDS}, not {kind!r}")
    return read_data(data, kind)


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game as JSON, with one move on each line. The file holds the seed and every hand.

    Saving is atomic: after a crash or a full disk, the path holds either the earlier file or the
    new one. A file that is replaced keeps its mode and its owner, as far as the system allows.

    >>> game = rg.Game(rg.new_game(seed=7))
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "evening.json")
    ...     rg.save(game, path)
    ...     rg.load(path) == game
    True

    Raises:
        FormatError: The game is past a limit of the format, so `load` would refuse the file.
        OSError: The file cannot be written, or the path names a folder, as `"saves/"` does.
    """
    content = game_json(to_dict(check_type("game", game, Game))).encode()
    from_dict(parse_json(content)["start"], State)  # the moves were checked as they were made
    write_atomically(os.fsdecode(path), content)


def load(path: str | os.PathLike[str]) -> Game:
    """Read a saved game and replay it. The file may be UTF-8, UTF-16 or UTF-32, in any layout.

    Raises:
        FormatError: The file is damaged, too large, or of a newer format. The message says where.
            Or it uses a variant that the program has not defined, or whose code has changed.
        OSError: The file cannot be read.
    """
    return from_dict(read_json_file(os.fspath(path)), Game)


def to_code(value: Game | State) -> str:
    """A game or a position as one word of ASCII letters and digits. Added in 1.1.

    The code holds the seed and every hand, so keep it secret while the game goes on.

    >>> state = rg.new_game(players=2, seed=7)
    >>> rg.from_code(rg.to_code(state)).start == state
    True

    Raises:
        FormatError: The game has more than 10,000 moves, or a variant that cannot be saved.
    """
    if not isinstance(value, Game | State):
        raise wrong_type("value", "a Game or a State", value)
    return write_code(Game(value) if isinstance(value, State) else value)


def from_code(text: str) -> Game:
    """Open a share code. A position comes back as a game with no moves. Added in 1.1.

    The code may stand in other text, such as a chat message or a link, and may be broken by
    spaces or line breaks. Capital and small letters differ.

    >>> game = rg.from_code("R13XlQTKYw2qic2S")
    >>> game.start.seed, len(game.moves)
    ('7', 2)

    Raises:
        FormatError: The code is damaged, or the text has several codes or over 50,000 characters.
            Or it uses a variant that the program has not defined, or whose code has changed.
    """
    return read_code(check_type("text", text, str))
