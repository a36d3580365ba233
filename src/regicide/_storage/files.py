"""`save` and `load`: a game as a file that a person can read, and that a crash cannot damage."""

import os

from regicide._checks import check_type
from regicide._core.game import Game
from regicide._core.state import State
from regicide._storage.atomic import write_atomically
from regicide._storage.data import from_dict, to_dict
from regicide._storage.limits import MAX_BYTES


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
    from regicide._storage.json_text import game_json, parse_json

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
    from regicide._storage.json_text import parse_json

    content = bytearray()
    with open(os.fspath(path), "rb") as file:
        # Read in blocks: one call of `read(MAX_BYTES)` would allocate that much for any file.
        while len(content) <= MAX_BYTES and (block := file.read(65_536)):
            content += block
    return from_dict(parse_json(bytes(content)), Game)
