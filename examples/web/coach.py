"""The slow work: the reason for a hint, and the review of a game.

It is done in other processes, at a low priority, so it holds up no table. However many people ask,
one hint and one review are worked on at a time, and only a few more may wait.
"""

import asyncio
import logging
import os
import random
import sys
from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from anyio import to_process

import regicide as rg
from refusals import Refused
from regicide.analysis import Explanation, Review, explain, review
from regicide.bots import expert_bot

T = TypeVar("T")

MAX_JOBS = 10  # of each kind
MAX_SECONDS = 600  # the first job may have to compile the library's kernel
HINT_SECONDS, REVIEW_SECONDS = 3, 90


def first_hint(view: rg.View) -> rg.Action:
    """The expert's move, which needs no waiting. It is the same each time, and in each process."""
    return expert_bot(view, random.Random(0))


class Job(Generic[T]):
    """One question about one moment of a game. It is worked on again only if it has failed."""

    def __init__(self, work: Callable[[rg.Game], T], game: rg.Game) -> None:
        self.work, self.game = work, game
        self.state: Literal["unasked", "waiting", "done", "failed"] = "unasked"
        self.answer: T | None = None
        self.in_queue: asyncio.Task[None] | None = None

    def drop(self) -> None:
        """Give up the job's place in the queue. Work that has begun goes on to its end.

        Stopping it would end its process, which may be compiling for all the later jobs.
        """
        if self.in_queue:
            self.in_queue.cancel()


class Queue:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, job: Job[T], announce: Callable[[], None]) -> None:
        if job.state in ("waiting", "done"):
            return
        if len(self._tasks) >= MAX_JOBS:
            raise Refused("coach_busy")
        job.state, job.in_queue = "waiting", asyncio.create_task(self._do(job, announce))
        self._tasks.add(job.in_queue)
        job.in_queue.add_done_callback(self._tasks.remove)
        announce()

    async def _do(self, job: Job[T], announce: Callable[[], None]) -> None:
        async with self._turn:
            job.in_queue = None
            try:
                async with asyncio.timeout(MAX_SECONDS):  # this ends the process too
                    job.answer = await to_process.run_sync(
                        _gently, job.work, job.game, cancellable=True
                    )
                job.state = "done"
            except Exception as error:
                logging.error("%s failed: %r", job.work.__name__, error)
                job.state = "failed"
        announce()


HINTS, REVIEWS = Queue(), Queue()


# What follows runs in the other processes.


def _gently(work: Callable[[rg.Game], T], game: rg.Game) -> T:
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, 0, max(10, os.nice(0)))
    return work(game)


def explain_hint(game: rg.Game) -> Explanation:
    """The reason for the first hint, or for another move if that proves to be clearly better."""
    view = rg.observe(game.state, game.state.turn)
    found = explain(view, first_hint(view), seconds=HINT_SECONDS)
    if found.versus and not found.is_close and (found.versus_chance or 0) > found.chance:
        return explain(view, found.versus, versus=found.action, seconds=HINT_SECONDS)
    return found


def review_game(game: rg.Game) -> Review:
    return review(game, seconds=REVIEW_SECONDS)
