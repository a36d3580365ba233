"""The command's files: rules, and the game that is kept as it is played."""

import codecs
import os
import tomllib
from itertools import count, filterfalse
from pathlib import Path

import regicide as rg
from regicide._cli.terminal import Refusal, Terminal

_PRESETS = {"rulebook": rg.RULEBOOK, "simplified": rg.SIMPLIFIED}
_MAX_RULES_BYTES = 100_000


def read_rules(name: str, terminal: Terminal) -> rg.Rules:
    """A preset, or a TOML file with the fields that differ from the rulebook."""
    if name.lower() in _PRESETS:
        return _PRESETS[name.lower()]
    try:
        with open(os.path.expanduser(name), "rb") as file:
            content = file.read(_MAX_RULES_BYTES + 1)
        if len(content) > _MAX_RULES_BYTES:
            raise ValueError(terminal.word("rules_too_long", limit=_MAX_RULES_BYTES))
        if not (text := _decode(content)).strip():
            raise ValueError(terminal.word("empty_file"))
        fields = tomllib.loads(text)
        return rg.from_dict(fields["rules"] if list(fields) == ["rules"] else fields, rg.Rules)
    except FileNotFoundError:
        raise terminal.refusal("no_such_rules", path=repr(name)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise terminal.refusal("cannot_read", path=name, cause=_cause(error)) from None


def _decode(content: bytes) -> str:
    """Keys and values are ASCII, so an old encoding can only spoil comments."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in content[:2]:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    text = content.decode(encoding, "replace").replace("\xa0", " ").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_game(path: Path, terminal: Terminal) -> rg.Game:
    try:
        return rg.load(path)
    except (OSError, rg.FormatError) as error:
        raise terminal.refusal("cannot_read", path=path, cause=_cause(error)) from None


def _cause(error: Exception) -> str:
    return (isinstance(error, OSError) and error.strerror) or str(error)


class Keeper:
    """Keeps a game in its file, if it has one, and knows whether the file is up to date."""

    def __init__(self, terminal: Terminal, path: Path | None, saved: rg.Game | None) -> None:
        self.terminal = terminal
        self.path = path
        self.saved = saved

    def claim(self, path: Path, game: rg.Game) -> None:
        """Save to a file that is not yet this game's. Only a yes lets it overwrite anything."""
        terminal = self.terminal
        if os.path.isfile(path) and os.path.getsize(path):
            question = terminal.word("ask_overwrite", path=path)
            if not (terminal.interactive and terminal.confirm(question)):
                raise terminal.refusal("would_overwrite", path=path)
        self._save(path, game)

    def keep(self, game: rg.Game) -> None:
        """A failure is reported and no more, since the game itself is still here."""
        if self.path is not None and game is not self.saved:
            try:
                self._save(self.path, game)
            except Refusal as refusal:
                self.terminal.complain(str(refusal))

    def offer(self, game: rg.Game) -> None:
        terminal = self.terminal
        while game is not self.saved and terminal.confirm(terminal.word("offer_save")):
            default = next(filterfalse(os.path.exists, map("regicide-{}.json".format, count(1))))
            name = terminal.ask(terminal.word("ask_file", default=default)).strip().strip("'\"")
            try:
                self.claim(Path(os.path.expanduser(name or default)), game)
            except Refusal as refusal:
                terminal.complain(str(refusal))

    def _save(self, path: Path, game: rg.Game) -> None:
        try:
            rg.save(game, path)
        except (OSError, ValueError) as error:
            raise self.terminal.refusal("cannot_save", path=path, cause=_cause(error)) from None
        self.path, self.saved = path, game
