"""Running the command: in this process, which is quick, or as a program of its own."""

import io
import logging
import os
import re
import shlex
import signal
import sys
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from unittest import mock

import pytest

import regicide as rg
from regicide._cli.app import run
from regicide._languages import catalog
from tests.helpers import environment

PROGRAM = (sys.executable, "-m", "regicide._cli")
# Two wins on the seed 12. They are codes, so that they stay the same when the bots change.
SOLO = rg.from_code("R1KSNU4LLGIiFoYO5bRTQeokLwdW1xK9C5oZre1y87zqzXl1SRxvk")
PAIR = rg.from_code("R1AEfunHlz7riA80bXzORJdNrpPFtyXR2lplkvhlVr61PHEoPitN3IyvEB")
posix_only = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX signals or devices")


class Done(NamedTuple):
    status: int
    out: str
    err: str


class _Typist(io.TextIOBase):
    """Standard input. An item that is a function is called between the lines around it."""

    def __init__(self, typed, is_terminal):
        self.typed, self.is_terminal = iter(typed), is_terminal

    def isatty(self):
        return self.is_terminal

    def readline(self):
        for item in self.typed:
            if not callable(item):
                return f"{item}\n"
            item()
        return ""


@contextmanager
def _process_as_it_was():
    """The command takes the library's logger and some signals for the rest of its process."""
    logger = logging.getLogger("regicide.kernel")
    with ExitStack() as stack:
        stack.callback(logger.setLevel, logger.level)
        stack.enter_context(mock.patch.multiple(logger, handlers=[], propagate=True))
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP"):
                stack.callback(signal.signal, number, signal.getsignal(number))
        yield


def regicide(*arguments, typed=(), keyboard=False, encoding="utf-8", **env):
    """With `keyboard`, the command believes that a person is typing. It never gets colours."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, newline="\n") for _ in range(2))
    streams = {"stdin": _Typist(typed, keyboard), "stdout": out, "stderr": err}
    defaults = {"COLUMNS": "200", "REGICIDE_COMPILE": "0"}
    variables = {k: v for k, v in environment(defaults | env).items() if v is not None}
    with (
        mock.patch.multiple(sys, argv=["regicide", *map(str, arguments)], path=sys.path[:]),
        mock.patch.multiple(sys, **streams),
        mock.patch.dict(os.environ, variables, clear=True),
        mock.patch.dict(catalog._added),
        _process_as_it_was(),
    ):
        status = run()
    return Done(status, *(stream.buffer.getvalue().decode() for stream in (out, err)))


def output(*arguments, **options):
    """What a command prints, when it must succeed without a complaint."""
    done = regicide(*arguments, **options)
    assert (done.status, done.err) == (0, "")
    return done.out


def play(*arguments, **options):
    return output("play", *arguments, **options)


def actions(game, seats=range(4)):
    return [move.action for move in game.moves if move.seat in seats]


def copied_command(text):
    """The arguments of the last `regicide` command in the text, as this system's shell reads it."""
    line = re.findall(r"(?:: |：)regicide (.*)", text)[-1].rstrip("\r")
    if os.name == "posix":
        return shlex.split(line)
    return [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line)]


def resume(game, *options, **more):
    return play("--resume", rg.to_code(game), *options, **more)


def code_in(shown):
    """The game in the last share code of a text."""
    return rg.from_code(re.findall(r"R[123][0-9A-Za-z]{8,}", shown)[-1])
