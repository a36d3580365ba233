"""A long job: its progress bar, and the signals that stop it."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich import progress
from rich.console import Console

from regicide._cli.terminal.quoting import escaped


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
