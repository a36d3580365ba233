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
from typing import Annotated

from typer import Context, Option

from regicide import bots
from regicide._cli import options
from regicide._cli.own_code import module_at
from regicide._cli.terminal import Terminal, bar
from regicide._cli.waiting import long_job

_MOST_ON_WINDOWS = 61  # Python refuses a larger pool there


def simulate(
    context: Context,
    games: Annotated[int, Option(min=1, help="How many games to play.")] = 200,
    players: Annotated[
        int | None, Option(min=1, max=4, help="The default is 1, or the number of bots given.")
    ] = None,
    bot: options.Bots = None,
    program: options.Programs = None,
    timeout: options.Timeout = 10,
    rules: Annotated[str, options.RULES] = "rulebook",
    against: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Other rules to compare the win rate with.")
    ] = None,
    seed: Annotated[str, Option(help="Runs with the same seed get the same deals.")] = "0",
    workers: Annotated[
        int | None, Option(min=1, max=256, help="Processes. The default is one for each core.")
    ] = None,
    as_json: options.Json = False,
    variants: options.Variants = None,
    lang: options.Lang = None,
) -> None:
    """Measure a bot, or how hard a house rule is."""
    terminal = options.start(context, lang, variants)
    names = [rules] if against is None else [rules, against]
    rule_sets = [options.read_rules(name, terminal) for name in names]
    files = [*(variants or ()), *options.file_of_rules(rules), *options.file_of_rules(against)]
    given = options.in_typed_order(bot, program)
    reports: list[bots.Report] = []
    with (
        options.seated(given, players or len(given) or 1, timeout, terminal) as team,
        long_job(terminal.word("simulating"), games * len(names), terminal) as update,
        _pool(worker_count(workers, games), files, terminal) as executor,
    ):
        for rule_set in rule_sets:
            report = bots.simulate(
                team,
                games=games,
                players=len(team),
                rules=rule_set,
                seed=seed,
                executor=executor,
                progress=lambda done: update(games * len(reports) + done),
            )
            reports.append(report)
    if as_json:
        _print_json(*reports)
    elif against is None:
        _show_report(reports[0], terminal)
    else:
        _show_comparison(names, reports, terminal)


def as_data(report: bots.Report) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "interval", "defeated", "mean_defeated", "unfinished")
    return {name: getattr(report, name) for name in names}


def _print_json(report: bots.Report, other: bots.Report | None = None) -> None:
    data = as_data(report)
    if other is not None:
        data["against"] = as_data(other)
        data["difference"] = report.win_rate - other.win_rate
        data["difference_interval"] = report.difference_interval(other)
    print(json.dumps(data))


def _show_report(report: bots.Report, terminal: Terminal) -> None:
    _show_summary(report, terminal)
    for enemies, games in enumerate(report.defeated):
        colour = "green" if enemies == len(report.defeated) - 1 else "red"
        terminal.show(f"{enemies:>3} ", bar(games / max(report.defeated), 36, colour), f" {games}")


def _show_comparison(names: list[str], reports: list[bots.Report], terminal: Terminal) -> None:
    for name, report in zip(names, reports, strict=True):
        terminal.heading(name)
        _show_summary(report, terminal)
    report, other = reports
    low, high = report.difference_interval(other)
    shares = {"points": report.win_rate - other.win_rate, "low": low, "high": high}
    facts = {name: f"{100 * share:+.1f}" for name, share in shares.items()}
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
def _pool(count: int, files: Sequence[str], terminal: Terminal) -> Iterator[Executor | None]:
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
