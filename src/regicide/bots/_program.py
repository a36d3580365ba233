"""A bot in any language: a program that reads a line of JSON, and answers with one."""

import json
import os
import random
import shlex
import threading
import uuid
import weakref
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, Self, final

import attrs

import regicide as rg
from regicide._checks import wrong_type
from regicide.bots._basic import check_turn
from regicide.bots._process import Fault, Process

# How long a worker keeps its programs for the next chunk of a simulation.
_KEEP_SECONDS = 0.3


class _Programs:
    """The programs of one bot that wait for a question. They end when this object is dropped."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.idle: list[Process] = []
        weakref.finalize(self, _end_all, self.idle)


# The copies of one bot that a worker is sent share their programs, which are found here.
_OF_COPIES: weakref.WeakValueDictionary[str, _Programs] = weakref.WeakValueDictionary()


@final
@attrs.frozen(init=False, match_args=False)
class ProgramBot:
    """A bot that is a program in any language. Added in 1.2.

    For each decision, the program reads one line of JSON from standard input:
    `{"view": …, "previews": […], "random": 0.42}`. There is one preview for each of the view's
    `legal` actions. It answers with one line of JSON: one of those actions, or its notation as a
    string, such as `"play 7S"`.

    The program starts at the first decision. It ends at `close`, at the end of a `with` block, or
    when the bot is dropped. The bot pickles, so each worker of an executor starts its own program.
    Threads that ask at the same time each get their own too.

    Args:
        command: The program and its arguments, such as `["node", "bot.js"]`. No shell is used.
        timeout: The most seconds for one answer. For the first answer, that includes the start.
    """

    command: tuple[str, ...]
    """The program and its arguments."""
    timeout: float
    """The most seconds for one answer."""
    _programs: _Programs = attrs.field(init=False, eq=False, repr=False)

    def __init__(self, command: Sequence[str | os.PathLike[str]], *, timeout: float = 10) -> None:
        if isinstance(command, str | bytes) or not isinstance(command, Sequence):
            raise wrong_type("command", 'a list of words, such as ["node", "bot.js"]', command)
        for word in command:
            if not isinstance(word, str | os.PathLike):
                raise wrong_type("each word of command", "a str or a path", word)
        if not command:
            raise rg.InvalidSetup("command must name a program, but it is empty")
        if not isinstance(timeout, Real) or isinstance(timeout, bool):
            raise wrong_type("timeout", "a number of seconds", timeout)
        if not timeout > 0:
            raise rg.InvalidSetup(f"timeout must be more than 0, not {timeout}")
        self.__attrs_init__(tuple(map(os.fspath, command)), float(timeout))
        object.__setattr__(self, "_programs", _Programs(uuid.uuid4().hex))

    def __call__(self, view: rg.View, rng: random.Random) -> rg.Action:
        """Ask the program. `"random"` is one `rng.random()`.

        Raises:
            InvalidSetup: The view's seat has no move to make.
            RegicideError: The program is missing, exits, hangs, uses the terminal, floods its
                output, or answers with nonsense or an illegal move. The message says which, and
                has the end of its standard error. The next call starts the program again.
        """
        question = _question(check_turn(view), rng)
        process = None
        try:
            process = _take(self._programs.idle) or Process(self.command)
            action = _read_action(process.ask(question, self.timeout), view)
        except BaseException as error:  # after Ctrl-C too, a late answer must never be read
            errors = process.end().strip() if process else ""
            if not isinstance(error, Fault):
                raise
            text = f"The program `{shlex.join(self.command)}` {error}."
            text += errors and f"\nThe end of what it wrote to standard error:\n{errors}"
            raise rg.RegicideError(_printable(text)) from None
        self._programs.idle.append(process)
        return action

    def close(self) -> None:
        """Close the program's input, give it a second to exit, and then kill it.

        The bot can still be used. Its next decision starts the program again.
        """
        _end_all(self._programs.idle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _copy, (self.command, self.timeout, self._programs.key)


def _copy(command: tuple[str, ...], timeout: float, key: str) -> ProgramBot:
    bot = ProgramBot(command, timeout=timeout)
    object.__setattr__(bot, "_programs", _OF_COPIES.setdefault(key, _Programs(key)))
    return bot


def keep_programs() -> None:
    """Keep the programs of this worker for a moment, so that its next chunk need not start them."""
    if running := [programs for programs in _OF_COPIES.values() if programs.idle]:
        timer = threading.Timer(_KEEP_SECONDS, running.clear)
        timer.daemon = False  # a worker that ends waits for it, and so for the programs to end
        timer.start()


def _take(idle: list[Process]) -> Process | None:
    """A forked process inherits its parent's programs, and must leave them alone."""
    with suppress(IndexError):
        while (process := idle.pop()).owner != os.getpid():
            pass
        return process
    return None


def _end_all(idle: list[Process]) -> None:
    while process := _take(idle):
        process.end()


def _question(view: rg.View, rng: random.Random) -> bytes:
    """`to_dict` leaves out some keys that have their default. A program is sent them all."""

    def with_defaults(value: rg.Rules | rg.Preview) -> dict[str, Any]:
        return attrs.asdict(value) | rg.to_dict(value)

    defaults = {"enemy_count": view.enemy_count, "memory": {}, "aside": {}, "guessed": False}
    seen = defaults | rg.to_dict(view) | {"rules": with_defaults(view.rules)}
    previews = [with_defaults(rg.preview(view, action)) for action in rg.legal_actions(view)]
    question = {"view": seen, "previews": previews, "random": rng.random()}
    return json.dumps(question, default=list).encode()  # a default may be an empty set


def _read_action(answer: bytes, view: rg.View) -> rg.Action:
    try:
        data = json.loads(answer)
        action = rg.parse_action(data) if isinstance(data, str) else rg.from_dict(data, rg.Action)
    except (ValueError, RecursionError) as error:
        why = str(error).rstrip(".") if isinstance(error, rg.RegicideError) else "that is not JSON"
        raise Fault(
            f"answered with nonsense: {answer[:100].decode(errors='replace')} ({why[:200]})."
            ' It must answer with one of the legal actions, or with a JSON string such as "play 7S"'
        ) from None
    try:
        rg.check_action(view, action)
    except rg.IllegalAction as error:
        raise Fault(f"chose an illegal move, {action}: {str(error).rstrip('.')}") from None
    return action


def _printable(text: str) -> str:
    """What a program wrote may go to a terminal, which must not take any of it as a command."""
    lines = text.expandtabs().splitlines()
    return "\n".join("".join(c if c.isprintable() else "\ufffd" for c in line) for line in lines)
