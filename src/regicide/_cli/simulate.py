"""`regicide simulate`: finding the bot, minding the workers, and showing the report."""

import importlib
import multiprocessing
import os
import random
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, InvalidStateError, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial

from rich import progress
from rich.console import Console

import regicide as rg
from regicide._cli.terminal import Terminal
from regicide.bots import Bot, Report

_BUILT_IN = {"expert": "regicide.bots:expert_bot", "random": "regicide.bots:random_bot"}


def find_bot(name: str, terminal: Terminal) -> Bot:
    """The bot goes to the workers as its name, so that it need not pickle."""
    source = _BUILT_IN.get(name.lower(), name)
    if ":" not in source:
        raise terminal.refusal("bad_bot", value=repr(name))
    if source == name:  # as for `python -m`, a user's module may be in this folder
        sys.path.insert(0, os.getcwd())
    try:
        _import(source)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise terminal.refusal("cannot_import", value=repr(name), cause=cause) from None
    return partial(_call, source)


@cache
def _import(source: str) -> Bot:
    module, _, function = source.rpartition(":")
    module = module.removesuffix(".py").removeprefix("./").replace("/", ".")
    bot: Bot = getattr(importlib.import_module(module), function)
    if not callable(bot):
        raise TypeError(f"{function} is not a function")
    return bot


def _call(source: str, view: rg.View, rng: random.Random) -> rg.Action:
    return _import(source)(view, rng)


@contextmanager
def workers(count: int, terminal: Terminal) -> Iterator[Executor | None]:
    """A pool that is ended at once by an error or Ctrl-C, however slow the bot."""
    if count == 1:
        yield None
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.excepthook = _unless_cancelled
    # Forking is unsafe beside the progress bar's thread.
    context = multiprocessing.get_context("spawn")
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(count, context, partial(signal.signal, *ignore_ctrl_c))
    try:
        # Workers that start now inherit the ignoring, which covers them while they import too.
        handler = signal.signal(*ignore_ctrl_c)
        for _ in range(count):
            pool.submit(int)
        signal.signal(signal.SIGINT, handler)
        yield pool
    except BaseException as error:
        for child in multiprocessing.active_children():
            child.kill()
        if isinstance(error, BrokenExecutor):
            raise terminal.refusal("worker_died") from None
        raise
    finally:
        pool.shutdown()


def _unless_cancelled(failure: threading.ExceptHookArgs) -> None:
    """Before Python 3.12, a pool that loses a worker trips over its own cancelled futures."""
    if failure.exc_type is not InvalidStateError:
        threading.__excepthook__(failure)


@contextmanager
def progress_bar(games: int, terminal: Terminal) -> Iterator[Callable[[int], None] | None]:
    """It goes to standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    if not console.is_interactive:  # some releases of Rich print a line even for a disabled bar
        yield None
        return
    drawn = progress.RenderableColumn()  # Rich's own bar does not know of an ASCII locale
    columns = (
        progress.TextColumn("{task.description}"),
        drawn,
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task(terminal.word("simulating"), total=games)

        def update(done: int) -> None:
            drawn.renderable = terminal.bar(done / games, 24, "green")
            bar.update(task, completed=done)

        yield update


def as_data(report: Report) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "interval", "defeated", "mean_defeated", "unfinished")
    return {name: getattr(report, name) for name in names}


def show_report(report: Report, terminal: Terminal) -> None:
    rate, low, high = (f"{share:.1%}" for share in (report.win_rate, *report.interval))
    counts = {"wins": report.wins, "games": report.games}
    terminal.show(terminal.word("win_rate", rate=rate, low=low, high=high, **counts), style="bold")
    if report.unfinished:
        terminal.show(terminal.word("stopped_games", count=report.unfinished))
    terminal.show(terminal.word("mean_defeated", mean=f"{report.mean_defeated:.2f}"))
    for enemies, games in enumerate(report.defeated):
        bar = terminal.bar(games / max(report.defeated), 36, "green" if enemies == 12 else "red")
        terminal.show(f"{enemies:>3} ", bar, f" {games}")
