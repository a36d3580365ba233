"""Telling the user why a job is slow: it is being compiled, or it runs without Numba.

The library reports both on the logger `regicide.kernel`, before a job does any work.
"""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager

from regicide._cli.terminal.console import Terminal

# A job that takes less than this many seconds is not worth a message.
_LONG = 5


class NotCompiled(Exception):
    """A job was about to run without compiled code. The message says how to get that code."""


class _Listener(logging.Handler):
    def __init__(self, terminal: Terminal, scale: float, must_compile: bool) -> None:
        super().__init__()
        self.terminal, self.scale, self.must_compile = terminal, scale, must_compile
        self.has_advised = False

    def emit(self, record: logging.LogRecord) -> None:
        terminal, facts = self.terminal, vars(record)
        if facts.get("event") == "compiling":
            terminal.remark(terminal.word("compiling"))
        elif facts.get("event") == "broken":
            terminal.complain(record.getMessage())
        elif facts.get("event") == "interpreted":
            advice = terminal.word(f"numba_{facts['reason']}")
            if self.must_compile:
                raise NotCompiled(advice)
            seconds = facts["seconds"] * self.scale
            if seconds >= _LONG and not self.has_advised:
                self.has_advised = True
                terminal.remark(f"{_estimate(seconds, terminal)}\n{advice}")


@contextmanager
def explained(terminal: Terminal, scale: float = 1, must_compile: bool = False) -> Iterator[None]:
    """Explain any long wait for the jobs in this block. An inner block replaces an outer one.

    Args:
        terminal: Where to explain it.
        scale: How many times as long the whole block takes as its first job does on one core.
        must_compile: Raise `NotCompiled` instead of starting a long job without compiled code.
    """
    logger = logging.getLogger("regicide.kernel")
    before = logger.handlers, logger.level, logger.propagate
    logger.handlers, logger.propagate = [_Listener(terminal, scale, must_compile)], False
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.handlers, level, logger.propagate = before
        logger.setLevel(level)


def _estimate(seconds: float, terminal: Terminal) -> str:
    if math.isinf(seconds):  # the master bot cannot know how many moves it will be asked for
        return terminal.word("slow_master")
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return terminal.word("slow", time=terminal.word(unit, count=round(seconds / length)))
    return terminal.word("slow", time=terminal.word("seconds", count=5 * round(seconds / 5)))
