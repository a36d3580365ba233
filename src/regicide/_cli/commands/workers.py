"""The processes that `regicide simulate` plays in. None of them outlives the command."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, InvalidStateError, ProcessPoolExecutor
from contextlib import contextmanager

from regicide._cli.options.own_code import module_at
from regicide._cli.terminal.console import Terminal

_MOST_ON_WINDOWS = 61  # Python refuses a larger pool there


def worker_count(asked: int | None, games: int) -> int:
    """As many as were asked for, or else one for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(asked or cores or 1, games)
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


@contextmanager
def workers(count: int, files: Sequence[str], terminal: Terminal) -> Iterator[Executor | None]:
    """A pool that an error or Ctrl-C ends at once, however slow the bot is.

    Each worker first imports the `files`, which define the user's variants.
    """
    if count == 1:
        yield None
        return
    threading.excepthook = _unless_cancelled
    # If this process is killed, Python's helper process tidies up. It need not warn about that.
    filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker"]
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    # Forking is unsafe while the progress bar's thread runs.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker, (files,))
    try:
        # Workers that start now inherit this, so they ignore Ctrl-C even during their imports.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for _ in range(count):
            pool.submit(int)
        signal.signal(signal.SIGINT, handler)
        yield pool
    except BaseException as error:
        for child in multiprocessing.active_children():
            child.kill()
        if isinstance(error, BrokenExecutor) or isinstance(error.__cause__, BrokenExecutor):
            raise terminal.refusal("worker_died") from None
        raise
    finally:
        pool.shutdown()


def _start_worker(files: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for file in files:
        module_at(file)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each worker watches for that."""
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


def _unless_cancelled(failure: threading.ExceptHookArgs) -> None:
    """Before Python 3.12, a pool that loses a worker raises this error for each cancelled task."""
    if failure.exc_type is not InvalidStateError:
        threading.__excepthook__(failure)
