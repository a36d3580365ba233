"""Many games, in chunks, on any executor. Only counts are kept, so their order does not matter."""

import os
import pickle
import threading
import time
import traceback
import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager
from queue import Empty, SimpleQueue
from typing import NamedTuple, SupportsIndex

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
from regicide.bots._report import Report

# Long enough to outweigh the cost of sending a chunk, and short enough not to keep Ctrl-C waiting.
_CHUNK_SECONDS = 0.2

# In containers, the workers on different machines often have the same process id.
_PROCESS = int.from_bytes(os.urandom(8))
# Each chunk that is waiting holds a copy of the bot, so only enough are sent to keep the workers
# busy. An executor does not tell how many workers it has, so they are counted as they answer.
_CHUNKS_AT_FIRST = max(16, os.cpu_count() or 1)
_CHUNKS_PER_WORKER = 3
_MOST_WORKERS = 1024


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
    seed = _check_seed(seed, games)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise wrong_type("executor", "an Executor or None", executor)
    if progress is not None:
        check_callable("progress", progress, "a function or None")

    run = _Run(bots, rules, seed, max_moves, _search.prepare_games(bots, rules, games, max_moves))
    total = Report((0,) * (_search.enemy_count(rules) + 1), 0)
    with closing(_here(run, games) if executor is None else _spread(run, games, executor)) as parts:
        for part in parts:
            counts = zip(total.defeated, part.defeated, strict=True)
            total = Report(tuple(map(sum, counts)), total.unfinished + part.unfinished)
            if progress is not None:
                progress(total.games)
    return total


def _check_seed(seed: SupportsIndex | str, games: int) -> str:
    if seed is None:
        raise wrong_type("seed", "an int or a str", seed)
    text = seed_text(seed)
    if len(f"{text}/{games - 1}") > MAX_SEED_LENGTH:
        raise rg.InvalidSetup(
            'the seed is too long for so many games: game n has the seed "SEED/n", and a seed may'
            f" have at most {MAX_SEED_LENGTH} characters"
        )
    return text


class _Chunk(NamedTuple):
    """The result of some games in a row."""

    report: Report
    seconds: float
    worker: tuple[int, int]

    def next_size(self) -> int:
        """How many games the next chunk should have. It grows in steps, since games vary."""
        games = self.report.games
        return max(1, min(int(games * _CHUNK_SECONDS / max(self.seconds, 1e-6)), 64 * games))


@attrs.frozen
class _Run:
    """All that a worker needs to play any of a simulation's games."""

    bots: tuple[Bot, ...]
    rules: rg.Rules
    seed: str
    max_moves: int
    seconds: float
    """What `_search.prepare_games` returned. It decides whether workers use compiled code."""

    def play_chunk(self, first: int, count: int) -> _Chunk:
        series = _search.GameSeries(self.bots, self.rules, self.max_moves, self.seconds)
        began = time.perf_counter()
        defeated, unfinished = [0] * (_search.enemy_count(self.rules) + 1), 0
        for number in range(first, first + count):
            enemies, is_over = self._play(series, f"{self.seed}/{number}")
            defeated[enemies] += 1
            unfinished += not is_over
        worker = _PROCESS + os.getpid(), threading.get_ident()
        return _Chunk(Report(tuple(defeated), unfinished), time.perf_counter() - began, worker)

    def _play(self, series: _search.GameSeries, seed: str) -> _search.End:
        try:
            return series.play_deal(seed)
        except _search.BotFailure as error:
            failure = self._failure(seed, error.move, error.__cause__ or error)
        # Raised out here, it has no link to the bot's own error, which might not pickle.
        raise failure

    def _failure(self, seed: str, move: int, error: BaseException) -> rg.RegicideError:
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
        return failure


def _here(run: _Run, games: int) -> Generator[Report, None, None]:
    done, size = 0, 1
    while done < games:
        chunk = run.play_chunk(done, min(size, games - done))
        done, size = done + chunk.report.games, chunk.next_size()
        yield chunk.report


def _spread(run: _Run, games: int, executor: Executor) -> Generator[Report, None, None]:
    """Yield the report of each chunk as it ends. Closing the generator cancels the others."""
    finished: SimpleQueue[Future[_Chunk]] = SimpleQueue()
    pending: set[Future[_Chunk]] = set()
    workers: set[object] = set()
    name, sent, size = uuid.uuid4().hex, 0, 1
    try:
        while sent < games or pending:
            room = max(_CHUNKS_AT_FIRST, _CHUNKS_PER_WORKER * len(workers))
            while sent < games and len(pending) < room:
                count = min(size, (games - sent) // room or 1)  # the last chunks are smaller
                with _explained(executor):
                    future = executor.submit(_play_chunk, run, sent, count, name)
                pending.add(future)
                future.add_done_callback(finished.put)
                sent += count
            try:  # on Windows, Ctrl-C cannot break a wait that has no time limit
                future = finished.get(timeout=_CHUNK_SECONDS)
            except Empty:
                continue
            pending.remove(future)
            with _explained(executor):
                chunk = future.result()
            if len(workers) < _MOST_WORKERS:
                workers.add(chunk.worker)
            size = chunk.next_size()
            yield chunk.report
    finally:
        for future in pending:
            future.cancel()


def _play_chunk(run: _Run, first: int, count: int, name: str) -> _Chunk:
    """`name` differs in each simulation. Dask would otherwise share the tasks of two equal ones."""
    chunk = run.play_chunk(first, count)
    keep_programs()
    return chunk


@contextmanager
def _explained(executor: Executor) -> Iterator[None]:
    """Say that the executor is at fault, which its own errors often do not."""
    try:
        yield
    except (rg.RegicideError, BrokenExecutor):
        raise
    except (pickle.PickleError, AttributeError, ImportError, TypeError) as error:
        error.add_note(
            "On an executor, the bot and the variants must pickle, and the workers must find"
            " their modules."
        )
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise BrokenExecutor(
            f"The executor ({type(executor).__name__}) did not finish the simulation. It may have"
            f" been shut down, or have lost its workers or its cluster. It raised {cause}"
        ) from error
