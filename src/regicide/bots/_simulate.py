"""Many games, in chunks, on any executor. Only counts are kept, so their order does not matter."""

import math
import os
import pickle
import threading
import time
import traceback
import uuid
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import NamedTuple, SupportsIndex, final

import attrs

import regicide as rg
from regicide import _search
from regicide._checks import (
    MAX_SEED_LENGTH,
    check_callable,
    check_players,
    check_range,
    check_type,
    seed_text,
    wrong_type,
)
from regicide.bots._basic import Bot, seat_bots
from regicide.bots._program import keep_programs

_Z_95 = 1.959963984540054
# Long enough to outweigh the cost of sending a chunk, and short enough not to keep Ctrl-C waiting.
_CHUNK_SECONDS = 0.2
# In containers, the workers on different machines often have the same process id.
_PROCESS = int.from_bytes(os.urandom(8))
# Each chunk that is waiting holds a copy of the bot, so only enough are sent to keep the workers
# busy. An executor does not tell how many workers it has, so they are counted as they answer.
_CHUNKS_AT_FIRST = max(16, os.cpu_count() or 1)
_CHUNKS_PER_WORKER = 3
_MOST_WORKERS = 1024


@final
@attrs.frozen
class Report:
    """The results of many games: how they ended, the win rate, and how precise that is."""

    defeated: tuple[int, ...]
    """How many games ended with 0, 1, … enemies defeated: `enemy_count + 1` counts, usually 13."""
    unfinished: int
    """How many games were stopped at `max_moves`. The other figures count them as not won."""

    @property
    def games(self) -> int:
        """How many games were played, including the unfinished ones."""
        return sum(self.defeated)

    @property
    def wins(self) -> int:
        """The games in which all the enemies fell."""
        return self.defeated[-1]

    @property
    def win_rate(self) -> float:
        """The share of the games that were won, from 0 to 1."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate, low end first."""
        centre = self.wins + _Z_95**2 / 2
        spread = _Z_95 * math.sqrt(self.wins * (1 - self.win_rate) + _Z_95**2 / 4)
        scale = self.games + _Z_95**2
        # At 0% and 100% the end is set exactly, or rounding could leave the rate outside.
        low = (centre - spread) / scale if self.wins else 0.0
        return low, (centre + spread) / scale if self.wins < self.games else 1.0

    def difference_interval(self, other: "Report") -> tuple[float, float]:
        """The 95% interval of `self.win_rate - other.win_rate`, low end first.

        If it does not contain 0, the two win rates probably do differ. It is Newcombe's interval,
        which treats the reports as independent, so it is a little wide if they share their deals.
        Added in 1.1.

        >>> from regicide.bots import Report
        >>> easy, hard = (Report((100 - wins, *[0] * 11, wins), 0) for wins in (70, 50))
        >>> [round(end, 2) for end in easy.difference_interval(hard)]
        [0.06, 0.33]
        """
        check_type("other", other, Report)
        (low, high), (other_low, other_high) = self.interval, other.interval
        rate, other_rate = self.win_rate, other.win_rate
        below = math.sqrt((rate - low) ** 2 + (other_high - other_rate) ** 2)
        above = math.sqrt((high - rate) ** 2 + (other_rate - other_low) ** 2)
        return rate - other_rate - below, rate - other_rate + above

    @property
    def mean_defeated(self) -> float:
        """The mean number of enemies defeated in a game. It can compare bots that never win."""
        return sum(enemies * count for enemies, count in enumerate(self.defeated)) / self.games


def simulate(
    bot: Bot | Sequence[Bot],
    *,
    games: SupportsIndex,
    players: SupportsIndex,
    rules: rg.Rules = rg.RULEBOOK,
    seed: SupportsIndex | str = 0,
    max_moves: SupportsIndex = 2000,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Measure a bot by playing many games. Equal arguments give an equal report, on any executor.

    If Numba is installed and the run is long enough to gain from it, the library's own bots play
    in compiled code. The report is the same either way.

    >>> from regicide.bots import random_bot, simulate
    >>> report = simulate(random_bot, games=100, players=2)
    >>> report.games, report.wins
    (100, 0)

    Args:
        bot: One bot for all the seats, or a list with one for each seat. To run in other
            processes, it must pickle.
        games: How many games to play. Memory does not grow with it.
        players: 1 to 4.
        rules: A preset, or a house rule whose difficulty you want to know. To run in other
            processes, its variants must pickle.
        seed: Game `n`, counted from 0, has the seed `f"{seed}/{n}"`, both for its cards and for
            the bots' generator. So two bots that are measured with one seed get the same deals.
        max_moves: A game that has not ended after this many moves is stopped.
        executor: Where to play. If it is left out, the games are played in this thread. It is
            not shut down for you.
        progress: Called in this thread, now and then, with the number of games done so far.

    Raises:
        InvalidSetup: A number is out of range, or the last game's seed would be too long.
        RegicideError: A bot or a variant raised an error, or a bot chose an illegal action. The
            message names the seed and the move.
        concurrent.futures.BrokenExecutor: The executor was shut down, or lost its workers.
    """
    bots, rules = seat_bots(bot, check_players(players)), check_type("rules", rules, rg.Rules)
    games, max_moves = check_range("games", games, 1), check_range("max_moves", max_moves, 0)
    if seed is None:
        raise wrong_type("seed", "an int or a str", seed)
    seed = seed_text(seed)
    if len(f"{seed}/{games - 1}") > MAX_SEED_LENGTH:
        raise rg.InvalidSetup(
            'the seed is too long for so many games: game n has the seed "SEED/n", and a seed may'
            f" have at most {MAX_SEED_LENGTH} characters"
        )
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise wrong_type("executor", "an Executor or None", executor)
    if progress is not None:
        check_callable("progress", progress, "a function or None")

    run = _Run(bots, rules, seed, max_moves, _search.prepare_games(bots, rules, games, max_moves))
    total = report_of(_search.enemy_count(rules), ())
    with closing(_here(run, games) if executor is None else _spread(run, games, executor)) as parts:
        for part in parts:
            counts = zip(total.defeated, part.defeated, strict=True)
            total = Report(tuple(map(sum, counts)), total.unfinished + part.unfinished)
            if progress is not None:
                progress(total.games)
    return total


def report_of(enemy_count: int, ends: Iterable[_search.End]) -> Report:
    defeated, unfinished = [0] * (enemy_count + 1), 0
    for enemies, is_over in ends:
        defeated[enemies] += 1
        unfinished += not is_over
    return Report(tuple(defeated), unfinished)


class _Chunk(NamedTuple):
    """The result of some games in a row, and how many games the next chunk should have."""

    report: Report
    next_size: int
    worker: tuple[int, int]


@attrs.frozen
class _Run:
    """All that a worker needs to play any of a simulation's games."""

    bots: tuple[Bot, ...]
    rules: rg.Rules
    seed: str
    max_moves: int
    seconds: float
    """What `_search.prepare_games` returned. It decides whether workers use compiled code."""
    name: uuid.UUID = attrs.Factory(uuid.uuid4)
    """Dask would otherwise share the tasks of two equal simulations."""

    def play_chunk(self, first: int, count: int) -> _Chunk:
        series = _search.GameSeries(self.bots, self.rules, self.max_moves, self.seconds)
        began = time.perf_counter()
        ends = (self._play(series, f"{self.seed}/{n}") for n in range(first, first + count))
        report = report_of(_search.enemy_count(self.rules), ends)
        # The chunks grow in steps, since games vary.
        growth = min(_CHUNK_SECONDS / max(time.perf_counter() - began, 1e-6), 64)
        worker = _PROCESS + os.getpid(), threading.get_ident()
        return _Chunk(report, int(count * growth) or 1, worker)

    def _play(self, series: _search.GameSeries, seed: str) -> _search.End:
        try:
            return series.play_deal(seed)
        except _search.BotFailure as failed:
            move, error = failed.move, failed.__cause__ or failed
        # Raised out here, the failure has no link to the bot's own error, which might not pickle.
        rules = "" if self.rules == rg.RULEBOOK else ", rules=rules"
        cause, newline, more = str(error).partition("\n")
        who = "rules" if self.rules.variants and isinstance(error, rg.InvalidSetup) else "bot"
        failure = rg.RegicideError(
            f"The {who} failed at move {move} of the game with seed {seed!r}:"
            f" {type(error).__name__}: {cause.rstrip('.')}. To see it again:"
            f" play_out(new_game({len(self.bots)}, seed={seed!r}{rules}), bot,"
            f" random.Random({seed!r})){newline}{more}"
        )
        failure.add_note("".join(traceback.format_exception(error)))
        del error  # its traceback leads back here, and that cycle would keep a bot's program alive
        raise failure


def _here(run: _Run, games: int) -> Generator[Report, None, None]:
    done, size = 0, 1
    while done < games:
        report, size, _ = run.play_chunk(done, min(size, games - done))
        done += report.games
        yield report


def _spread(run: _Run, games: int, executor: Executor) -> Generator[Report, None, None]:
    """Yield the report of each chunk as it ends. Closing the generator cancels the others."""
    finished: SimpleQueue[Future[_Chunk]] = SimpleQueue()
    pending: set[Future[_Chunk]] = set()
    workers: set[object] = set()
    sent, size = 0, 1
    try:
        while sent < games or pending:
            room = max(_CHUNKS_AT_FIRST, _CHUNKS_PER_WORKER * len(workers))
            while sent < games and len(pending) < room:
                count = min(size, (games - sent) // room or 1)  # the last chunks are smaller
                pending.add(future := executor.submit(_play_on_worker, run, sent, count))
                future.add_done_callback(finished.put)
                sent += count
            try:  # on Windows, Ctrl-C cannot break a wait that has no time limit
                pending.remove(future := finished.get(timeout=_CHUNK_SECONDS))
            except Empty:
                continue
            report, size, worker = future.result()
            if len(workers) < _MOST_WORKERS:
                workers.add(worker)
            yield report
    except (rg.RegicideError, BrokenExecutor):
        raise
    except (pickle.PickleError, AttributeError, ImportError, TypeError) as error:
        error.add_note(
            "On an executor, the bot and the variants must pickle, and the workers must find"
            " their modules."
        )
        raise
    except Exception as error:  # an executor's own errors often do not say that it is at fault
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise BrokenExecutor(
            f"The executor ({type(executor).__name__}) did not finish the simulation. It may have"
            f" been shut down, or have lost its workers or its cluster. It raised {cause}"
        ) from error
    finally:
        for future in pending:
            future.cancel()


def _play_on_worker(run: _Run, first: int, count: int) -> _Chunk:
    chunk = run.play_chunk(first, count)
    keep_programs()
    return chunk
