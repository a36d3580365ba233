"""The bots that --bot and --program name: ours, the user's functions, and other programs."""

import random
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import NamedTuple

import regicide as rg
from regicide import bots
from regicide._cli.options import own_code
from regicide._cli.options.paths import expanded
from regicide._cli.terminal.console import Terminal

BUILT_IN = ("expert", "master", "casual", "random")


class BotOption(NamedTuple):
    flag: str  # "--bot" or "--program"
    value: str


def in_typed_order(names: Sequence[str] | None, programs: Sequence[str] | None) -> list[BotOption]:
    """The order gives the seats. Typer keeps it within each option, but not between the two."""
    values = {"--bot": iter(names or ()), "--program": iter(programs or ())}
    flags = [word.partition("=")[0] for word in sys.argv]
    given = [(flag, next(values[flag], None)) for flag in flags if flag in values]
    return [BotOption(flag, value) for flag, value in given if value is not None]


@contextmanager
def seated(given: Sequence[BotOption], seats: int, terminal: Terminal) -> Iterator[list[bots.Bot]]:
    """A bot for each seat. One bot takes them all. Programs end when the block does."""
    with ExitStack() as stack:
        found = [
            find_bot(value, terminal)
            if flag == "--bot"
            else stack.enter_context(bots.ProgramBot(_words_of(value, terminal)))
            for flag, value in given or [BotOption("--bot", "expert")]
        ]
        if len(found) not in (1, seats):
            raise terminal.refusal("bots_and_seats", bots=len(found), seats=seats)
        yield found * seats if len(found) == 1 else found


def find_bot(name: str, terminal: Terminal) -> bots.Bot:
    """A built-in bot is returned as it is, because `simulate` can only compile the real one.

    The user's bot goes to the workers as its name, so it does not have to pickle.
    """
    if name.lower() in BUILT_IN:
        built_in: bots.Bot = getattr(bots, f"{name.lower()}_bot")
        return built_in
    if ":" not in name:
        key = "bot_not_bots" if name.isdigit() else "bad_bot"
        raise terminal.refusal(key, choices=", ".join(BUILT_IN), value=repr(name))
    with own_code.refused_on_error(name, terminal):
        bot = _import(name)
    return bot if name.startswith("regicide.bots:") else partial(_call, name)


def _call(name: str, view: rg.View, rng: random.Random) -> rg.Action:
    return _import(name)(view, rng)


@cache
def _import(name: str) -> bots.Bot:
    if not callable(bot := own_code.value_at(name)):
        raise TypeError(f"{name.rpartition(':')[2]} is not a function")
    return bot


def _words_of(command: str, terminal: Terminal) -> list[str]:
    """Split as a shell does, but run none. On Windows, a backslash is a part of a path."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        words = []
    if not words:
        raise terminal.refusal("bad_program", value=repr(command))
    return [expanded(word) for word in words]
