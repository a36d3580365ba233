"""A long job: its progress bar, the signals that stop it, and why it is slow."""

import logging
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

from regicide._cli.terminal import Terminal, escaped
from regicide._extras import install_lines
from regicide.bots import warm_up

# How long a job is timed for, and how long the rest of it must take to be worth a message.
_TIMED_SECONDS, _LONG_SECONDS = 2, 5
_COMPILE = (sys.executable, "-Pc", "import regicide.bots as b; raise SystemExit(not b.warm_up())")


class Compiler(logging.Handler):
    """Hears from the library's logger whether there is compiled code, and tells the user."""

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self.terminal = terminal
        self.reason: str | None = None  # why a job has run without compiled code
        self.told: set[str | None] = set()
        self.process: subprocess.Popen[bytes] | None = None
        logger = logging.getLogger("regicide.kernel")
        logger.handlers, logger.propagate = [self], False
        logger.setLevel(logging.INFO)

    def emit(self, record: logging.LogRecord) -> None:
        facts = vars(record)
        if facts.get("event") == "compiling":
            self.terminal.remark(self.terminal.word("compiling"))
        elif facts.get("event") == "broken":
            self.terminal.complain(record.getMessage())
        elif facts.get("event") == "interpreted":
            self.reason = facts["reason"]

    def explain_slow_job(self, words: str) -> None:
        """If there is no compiled code, say these words and the reason, but only once."""
        if self.reason and words not in self.told:
            self.told.add(words)
            self.terminal.remark(f"{words}\n{self._why_slow(self.reason)}")

    def explain_few_games(self) -> None:
        """`odds` and `why` never wait for a compile. It goes on in the background, if it can."""
        if warm_up(compile=False):
            return
        if (reason := self.reason or self._compile_in_background()) not in self.told:
            self.told |= {reason, None}
            self.terminal.show(self.terminal.word("few_games"), style="yellow")
            if reason:
                self.terminal.show_whole(self._why_slow(reason))

    def stop(self) -> None:
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def _compile_in_background(self) -> str | None:
        """Return how the compile stands. A script would be over too soon, so it gets none."""
        if not self.terminal.interactive:
            return None
        if self.process is None:
            null = subprocess.DEVNULL  # and a session of its own keeps Ctrl-C away from it
            self.process = subprocess.Popen(
                _COMPILE, stdin=null, stdout=null, stderr=null, start_new_session=True
            )
        return {None: "compiling", 1: "broken"}.get(self.process.poll())

    def _why_slow(self, reason: str) -> str:
        """Why there is no compiled code, and how to get it if that is possible."""
        words = self.terminal.word(f"slow_because.{reason}")
        packages = {"missing": "numba", "broken": "--upgrade numba"}.get(reason)
        return f"{words}\n{install_lines(packages, 'cli,fast')}" if packages else words


@contextmanager
def long_job(title: str, total: int, terminal: Terminal) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the amount done.

    If the job has no compiled code, its first moments are timed, to say how long the rest takes.
    """
    first: tuple[float, int] | None = None
    is_timed, compiler = False, Compiler(terminal)

    def update(done: int) -> None:
        nonlocal first, is_timed
        draw(done)
        first = first or (time.monotonic(), done)  # so that starting the workers is not timed
        seconds, amount = time.monotonic() - first[0], done - first[1]
        if not is_timed and amount and seconds >= _TIMED_SECONDS:
            is_timed = True
            if (rest := seconds / amount * (total - done)) > _LONG_SECONDS:
                compiler.explain_slow_job(estimate(rest, terminal))

    # Like Ctrl-C, `kill` and a closed terminal stop the workers, unless `nohup` ignores them.
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    with _progress_bar(title, total) as draw:
        yield update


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
