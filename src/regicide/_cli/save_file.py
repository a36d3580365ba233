"""Saving a game as it is played, without ever losing what another program saved."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

from filelock import SoftFileLock

import regicide as rg
from regicide._cli.terminal import CommandError, Terminal, expanded

# A save takes a moment, so a lock that is held for longer belongs to a suspended program.
_LOCK_SECONDS = 5


class SaveFile:
    """Keeps a game in its file, if it has one, and knows which game was last saved there.

    With `read_only`, the game is only a part of what is in that file, so the file is left alone.
    """

    def __init__(
        self, terminal: Terminal, path: str | None, game: rg.Game, read_only: bool = False
    ) -> None:
        self.terminal = terminal
        self.path = None if read_only else path
        self.protected = path if read_only else None
        self.saved = None if self.path is None else game
        self.has_written = False
        self.warning = ""  # what the last save had to tell the user

    def claim(self, path: str, game: rg.Game) -> None:
        """Start saving to this path. It overwrites another game only if the user says yes."""
        terminal, path = self.terminal, expanded(path)
        if _is_same_file(path, self.protected):
            raise terminal.error("at_keeps_file", path=path)
        if _is_same_file(path, self.path):
            self.keep(game)
            return
        with _locked(path):
            if not _has_content(path):
                self._save(path, game)
                return
        question = terminal.word("ask_overwrite", path=path)
        if not (terminal.interactive and terminal.confirm(question)):
            raise terminal.error("would_overwrite", path=path)
        with _locked(path):
            self._save(path, game)

    def keep(self, game: rg.Game) -> None:
        """Save the game if it has changed. A failure is only reported, so that play can go on."""
        self.warning = ""
        if self.path is None or (game is self.saved and not self.has_written):
            return
        path = self.path
        try:
            with _locked(path):
                if self._taken_over(path, game):
                    stem, ending = os.path.splitext(path)
                    self._save(_free_name(stem, ending, first=2), game)
                    self.warning = self.terminal.word("file_changed", path=path, other=self.path)
                elif game is not self.saved or not _has_content(path):
                    self._save(path, game)
        except CommandError as error:
            self.warning = str(error)
        if self.warning:
            self.terminal.complain(self.warning)

    def ask_to_save(self, game: rg.Game) -> None:
        """Ask where to save a game that is not saved, until it is or the user says no."""
        terminal = self.terminal
        while game is not self.saved and terminal.confirm(terminal.word("offer_save")):
            default = _free_name("regicide", ".json", first=1)
            name = terminal.ask(terminal.word("ask_file", default=default)).strip().strip("'\"")
            try:
                self.claim(name or default, game)
            except CommandError as error:
                terminal.complain(str(error))

    def _taken_over(self, path: str, game: rg.Game) -> bool:
        """Whether this game and what is now in the file each need a file of their own."""
        if not _has_content(path):
            return False
        try:
            found = rg.load(path)
        except (OSError, rg.FormatError):
            return True
        if game is self.saved:  # we have nothing new, so another command may well have played on
            found = found.at(min(len(game.moves), len(found.moves)))
        return found not in (self.saved, game)

    def _save(self, path: str, game: rg.Game) -> None:
        try:
            rg.save(game, path)
        except (OSError, ValueError) as error:
            cause = self.terminal.cause(error)
            raise self.terminal.error("cannot_save", path=path, cause=cause) from None
        self.path, self.saved, self.has_written = path, game, True


def _is_same_file(path: str, other: str | None) -> bool:
    try:
        return other is not None and os.path.samefile(path, other)
    except (OSError, ValueError):
        return False


def _has_content(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _free_name(stem: str, ending: str, first: int) -> str:
    names = (f"{stem}-{number}{ending}" for number in count(first))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Keep other `regicide` commands from saving in this folder between our look and our save.

    Where the folder cannot be locked, the save goes ahead without it.
    """
    folder = os.path.dirname(os.path.realpath(path))
    with ExitStack() as stack:
        if os.path.isdir(folder):  # the lock would make a missing folder
            with suppress(OSError):  # a timeout is one too
                lock = os.path.join(folder, ".regicide.lock")
                stack.enter_context(SoftFileLock(lock, timeout=_LOCK_SECONDS))
        yield
