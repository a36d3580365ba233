"""A long job: why it is slow, its progress bar, and the signals that stop it."""

import logging
import math
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich import progress
from rich.console import Console

from regicide._cli.terminal import Terminal, escaped
from regicide._extras import install_lines

# A job that takes less than this many seconds is not worth a message.
_LONG = 5


class Listener(logging.Handler):
    def __init__(self, terminal: Terminal, scale: float) -> None:
        super().__init__()
        self.terminal, self.scale = terminal, scale
        self.reason: str | None = None  # why the last long job was not compiled
        self.worth_telling: float = _LONG

    def emit(self, record: logging.LogRecord) -> None:
        terminal, facts = self.terminal, vars(record)
        if facts.get("event") == "compiling":
            terminal.remark(terminal.word("compiling"))
        elif facts.get("event") == "broken":
            terminal.complain(record.getMessage())
        elif facts.get("event") == "interpreted":
            self.reason, seconds = facts["reason"], facts["seconds"] * self.scale
            if seconds > self.worth_telling:
                self.worth_telling = 2 * seconds  # a later job is told only if it is much longer
                terminal.remark(f"{estimate(seconds, terminal)}\n{why(facts['reason'], terminal)}")


@contextmanager
def explained(terminal: Terminal, scale: float = 1) -> Iterator[Listener]:
    """Explain any long wait for the jobs in this block. An inner block replaces an outer one.

    Args:
        terminal: Where to explain it.
        scale: How many times as long the whole block takes as its first job does on one core.
    """
    logger, listener = logging.getLogger("regicide.kernel"), Listener(terminal, scale)
    before = logger.handlers, logger.level, logger.propagate
    logger.handlers, logger.propagate = [listener], False
    logger.setLevel(logging.INFO)
    try:
        yield listener
    finally:
        logger.handlers, level, logger.propagate = before
        logger.setLevel(level)


def why(reason: str, terminal: Terminal) -> str:
    """Why there is no compiled code, and how to get it if that is possible."""
    words = terminal.word(f"slow_because.{reason}")
    packages = {"missing": "numba", "broken": "--upgrade numba"}.get(reason)
    return f"{words}\n{install_lines(packages, 'cli,fast')}" if packages else words


def estimate(seconds: float, terminal: Terminal) -> str:
    if math.isinf(seconds):  # the master bot cannot know how many moves it will be asked for
        return terminal.word("slow_master")
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return terminal.word("slow", time=terminal.word(unit, count=round(seconds / length)))
    return terminal.word("slow", time=terminal.word("seconds", count=5 * round(seconds / 5)))


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the amount done. The bar is drawn only on a terminal."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    with _stopped_like_ctrl_c():
        if not console.is_interactive:  # some releases of Rich print a line for a disabled bar
            yield lambda done: None
            return
        columns = (
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(24),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
        )
        with progress.Progress(*columns, console=console, transient=True) as bar:
            task = bar.add_task(escaped(title), total=total)
            yield lambda done: bar.update(task, completed=done)


@contextmanager
def _stopped_like_ctrl_c() -> Iterator[None]:
    """Let `kill` and a closed terminal stop the workers and bring back the cursor too."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number is not None and signal.getsignal(number) is signal.SIG_DFL:  # not in nohup
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield
