"""Many games, in chunks, on any executor. Only counts are kept, so their order cannot matter."""

import random
import time
import traceback
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import NamedTuple

import attrs

import regicide as rg
from regicide.bots._basic import Bot, check_count, decide, seat_bots
from regicide.bots._report import Report

# Long enough to outweigh sending it, and short enough that Ctrl-C is not kept waiting.
_CHUNK_SECONDS = 0.2
# An executor does not tell how many workers it has. This many chunks keep a large one busy.
_IN_FLIGHT = 512
_NO_GAMES = Report((0,) * 13, 0)


class _Chunk(NamedTuple):
    report: Report
    seconds: float


@attrs.frozen
class _Run:
    bots: tuple[Bot, ...]
    rules: rg.Rules
    seed: str
    max_moves: int

    def play_chunk(self, first: int, count: int) -> _Chunk:
        began = time.perf_counter()
        defeated, unfinished = list(_NO_GAMES.defeated), 0
        for number in range(first, first + count):
            state = self.play(f"{self.seed}/{number}")
            defeated[state.defeated] += 1
            unfinished += not state.is_over
        return _Chunk(Report(tuple(defeated), unfinished), time.perf_counter() - began)

    def play(self, seed: str) -> rg.State:
        state = rg.new_game(len(self.bots), seed=seed, rules=self.rules)
        rng = random.Random(seed)
        for move in range(1, self.max_moves + 1):
            if state.is_over:
                break
            try:
                state = rg.apply(state, decide(state, self.bots, rng))
            except Exception as error:
                failure = self.failure(seed, move, error)
            else:
                continue
            raise failure  # out here it holds no link to the bot's own error, which may not pickle
        return state

    def failure(self, seed: str, move: int, error: Exception) -> rg.RegicideError:
        rules = "" if self.rules == rg.RULEBOOK else ", rules=rules"
        failure = rg.RegicideError(
            f"The bot failed at move {move} of the game with seed {seed!r}:"
            f" {type(error).__name__}: {str(error).rstrip('.')}. To see it again:"
            f" play_out(new_game({len(self.bots)}, seed={seed!r}{rules}), bot,"
            f" random.Random({seed!r}))"
        )
        failure.add_note("".join(traceback.format_exception(error)))
        return failure


def simulate(
    bot: Bot | Sequence[Bot],
    *,
    games: int,
    players: int,
    rules: rg.Rules = rg.RULEBOOK,
    seed: int | str = 0,
    max_moves: int = 2000,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Measure a bot. Equal arguments give an equal report, on any executor.

    Args:
        bot: One for all seats, or one a seat. For other processes it must pickle.
        games: How many to play. Memory does not grow with it.
        players: 1 to 4.
        rules: A preset, or a house rule whose difficulty you want to know.
        seed: Game `n`, from 0, has the seed `f"{seed}/{n}"`, for its cards and for the bot's
            generator. So two bots measured with one seed are dealt the same games.
        max_moves: Where to stop a game that has not ended.
        executor: Where to play; left out, in this thread. It is yours to shut down.
        progress: Called in this thread, now and then, with the number of games done so far.

    Raises:
        RegicideError: A bot raised, or chose an illegal action. It names the seed and the move.
    """
    if seed is None:
        raise TypeError("seed must be an int or a str, not None")
    checked = rg.new_game(players, seed=seed, rules=rules)
    check_count("games", games, least=1)
    check_count("max_moves", max_moves, least=0)
    run = _Run(seat_bots(bot, players), rules, str(checked.seed), max_moves)
    total = _NO_GAMES
    with closing(_here(run, games) if executor is None else _spread(run, games, executor)) as parts:
        for part in parts:
            counts = zip(total.defeated, part.defeated, strict=True)
            total = Report(tuple(map(sum, counts)), total.unfinished + part.unfinished)
            if progress is not None:
                progress(total.games)
    return total


def _next_size(last: _Chunk) -> int:
    """Size a chunk by the last one's speed, and grow it slowly, since games differ in length."""
    games = last.report.games
    return max(1, min(int(games * _CHUNK_SECONDS / max(last.seconds, 1e-6)), 64 * games))


def _here(run: _Run, games: int) -> Generator[Report, None, None]:
    done, size = 0, 1
    while done < games:
        chunk = run.play_chunk(done, min(size, games - done))
        done, size = done + chunk.report.games, _next_size(chunk)
        yield chunk.report


def _spread(run: _Run, games: int, executor: Executor) -> Generator[Report, None, None]:
    finished: SimpleQueue[Future[_Chunk]] = SimpleQueue()
    pending: set[Future[_Chunk]] = set()
    sent, size = 0, 1
    try:
        while sent < games or pending:
            while sent < games and len(pending) < _IN_FLIGHT:
                count = min(size, games - sent)
                future = executor.submit(run.play_chunk, sent, count)
                pending.add(future)
                future.add_done_callback(finished.put)
                sent += count
            try:  # on Windows, Ctrl-C cannot break a wait that has no end
                future = finished.get(timeout=_CHUNK_SECONDS)
            except Empty:
                continue
            pending.remove(future)
            chunk = future.result()
            size = _next_size(chunk)
            yield chunk.report
    finally:
        for future in pending:
            future.cancel()
