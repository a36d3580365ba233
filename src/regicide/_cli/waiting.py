"""A long job: its progress bar, the signals that stop it, and why it is slow."""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich import progress
from rich.console import Console

from regicide._cli.terminal import Terminal, escaped
from regicide._extras import install_lines

# How long a job is timed for, and how long the rest of it must take to be worth a message.
_TIMED_SECONDS, _LONG_SECONDS = 2, 5


class CompilerLog(logging.Handler):
    """Tells of a compile or a broken Numba, and notes why a job runs without compiled code."""

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self.terminal = terminal
        self.reason: str | None = None

    def emit(self, record: logging.LogRecord) -> None:
        facts = vars(record)
        if facts.get("event") == "compiling":
            self.terminal.remark(self.terminal.word("compiling"))
        elif facts.get("event") == "broken":
            self.terminal.complain(record.getMessage())
        elif facts.get("event") == "interpreted":
            self.reason = facts["reason"]


@contextmanager
def compiler_log(terminal: Terminal) -> Iterator[CompilerLog]:
    """Listen to the library's logger during this block."""
    logger, log = logging.getLogger("regicide.kernel"), CompilerLog(terminal)
    before = logger.handlers, logger.level, logger.propagate
    logger.handlers, logger.propagate = [log], False
    logger.setLevel(logging.INFO)
    try:
        yield log
    finally:
        logger.handlers, level, logger.propagate = before
        logger.setLevel(level)


@contextmanager
def long_job(title: str, total: int, terminal: Terminal) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the amount done.

    If the job has no compiled code, its first moments are timed, to say how long the rest takes.
    """
    first: tuple[float, int] | None = None
    is_timed = False

    def update(done: int) -> None:
        nonlocal first, is_timed
        draw(done)
        first = first or (time.monotonic(), done)  # so that starting the workers is not timed
        seconds, amount = time.monotonic() - first[0], done - first[1]
        if log.reason and not is_timed and amount and seconds >= _TIMED_SECONDS:
            is_timed = True
            if (rest := seconds / amount * (total - done)) > _LONG_SECONDS:
                terminal.remark(f"{estimate(rest, terminal)}\n{why_slow(log.reason, terminal)}")

    with compiler_log(terminal) as log, _stopped_like_ctrl_c(), _progress_bar(title, total) as draw:
        yield update


def why_slow(reason: str, terminal: Terminal) -> str:
    """Why there is no compiled code, and how to get it if that is possible."""
    words = terminal.word(f"slow_because.{reason}")
    packages = {"missing": "numba", "broken": "--upgrade numba"}.get(reason)
    return f"{words}\n{install_lines(packages, 'cli,fast')}" if packages else words


def estimate(seconds: float, terminal: Terminal) -> str:
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return terminal.word("slow", time=terminal.word(unit, count=round(seconds / length)))
    return terminal.word("slow", time=terminal.word("seconds", count=5 * round(seconds / 5)))


@contextmanager
def _progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """The bar is drawn only on a terminal."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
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
