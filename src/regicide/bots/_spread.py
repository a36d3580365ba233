"""Sending the chunks of a simulation to an executor."""

import os
import pickle
import uuid
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from queue import Empty, SimpleQueue

import regicide as rg
from regicide.bots._program import keep_programs
from regicide.bots._report import Report
from regicide.bots._runs import CHUNK_SECONDS, Chunk, Run

# Each chunk that is waiting holds a copy of the bot, so only enough are sent to keep the workers
# busy. An executor does not tell how many workers it has, so they are counted as they answer.
_CHUNKS_AT_FIRST = max(16, os.cpu_count() or 1)
_CHUNKS_PER_WORKER = 3
_MOST_WORKERS = 1024


def spread(run: Run, games: int, executor: Executor) -> Generator[Report, None, None]:
    """Yield the report of each chunk as it ends. Closing the generator cancels the others."""
    finished: SimpleQueue[Future[Chunk]] = SimpleQueue()
    pending: set[Future[Chunk]] = set()
    workers: set[object] = set()
    name, sent, size = uuid.uuid4().hex, 0, 1
    try:
        while sent < games or pending:
            room = max(_CHUNKS_AT_FIRST, _CHUNKS_PER_WORKER * len(workers))
            while sent < games and len(pending) < room:
                count = min(size, (games - sent) // room or 1)  # the last chunks are smaller
                with _explained(executor):
                    future = executor.submit(play_chunk, run, sent, count, name)
                pending.add(future)
                future.add_done_callback(finished.put)
                sent += count
            try:  # on Windows, Ctrl-C cannot break a wait that has no time limit
                future = finished.get(timeout=CHUNK_SECONDS)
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


def play_chunk(run: Run, first: int, count: int, name: str) -> Chunk:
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
