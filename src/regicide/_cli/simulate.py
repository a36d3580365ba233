"""`regicide simulate`: many games by a bot, the processes that play them, and the report."""

import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, InvalidStateError, ProcessPoolExecutor
from contextlib import contextmanager

import regicide as rg
from regicide import bots
from regicide._cli.own_code import module_at
from regicide._cli.terminal import Terminal, bar
from regicide._cli.waiting import long_job

_MOST_ON_WINDOWS = 61  # Python refuses a larger pool there


def simulate(
    team: Sequence[bots.Bot],
    rule_sets: list[rg.Rules],
    *,
    games: int,
    seed: str,
    processes: int,
    files: Sequence[str],
    terminal: Terminal,
) -> list[bots.Report]:
    """A report for each set of rules. Each plays the same seeds. `files` define the variants."""
    reports: list[bots.Report] = []
    with (
        long_job(terminal.word("simulating"), games * len(rule_sets), terminal) as update,
        workers(processes, files, terminal) as executor,
    ):
        for rules in rule_sets:
            report = bots.simulate(
                team,
                games=games,
                players=len(team),
                rules=rules,
                seed=seed,
                executor=executor,
                progress=lambda done: update(games * len(reports) + done),
            )
            reports.append(report)
    return reports


def as_data(report: bots.Report) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "interval", "defeated", "mean_defeated", "unfinished")
    return {name: getattr(report, name) for name in names}


def print_json(report: bots.Report, other: bots.Report | None = None) -> None:
    data = as_data(report)
    if other is not None:
        data["against"] = as_data(other)
        data["difference"] = report.win_rate - other.win_rate
        data["difference_interval"] = report.difference_interval(other)
    print(json.dumps(data))


def show_report(report: bots.Report, terminal: Terminal) -> None:
    _show_summary(report, terminal)
    for enemies, games in enumerate(report.defeated):
        colour = "green" if enemies == len(report.defeated) - 1 else "red"
        terminal.show(f"{enemies:>3} ", bar(games / max(report.defeated), 36, colour), f" {games}")


def show_comparison(names: list[str], reports: list[bots.Report], terminal: Terminal) -> None:
    for name, report in zip(names, reports, strict=True):
        terminal.heading(name)
        _show_summary(report, terminal)
    report, other = reports
    low, high = report.difference_interval(other)
    points = [f"{100 * share:+.1f}" for share in (report.win_rate - other.win_rate, low, high)]
    facts = dict(zip(("points", "low", "high"), points, strict=True))
    terminal.show("\n", terminal.word("difference", **facts), style="bold")
    verdict = "easier" if low > 0 else "harder" if high < 0 else "no_clear_difference"
    terminal.show(terminal.word(verdict, rules=names[0], other=names[1]))


def _show_summary(report: bots.Report, terminal: Terminal) -> None:
    rate, low, high = (f"{share:.1%}" for share in (report.win_rate, *report.interval))
    counts = {"wins": report.wins, "games": report.games}
    terminal.show(terminal.word("win_rate", rate=rate, low=low, high=high, **counts), style="bold")
    if report.unfinished:
        terminal.show(terminal.word("stopped_games", count=report.unfinished))
    terminal.show(terminal.word("mean_defeated", mean=f"{report.mean_defeated:.2f}"))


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
            raise terminal.error("worker_died") from None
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
