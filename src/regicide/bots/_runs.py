"""The games of one simulation, and the two ways to play them: in the core, or in the kernel."""

import os
import random
import threading
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple

import attrs

import regicide as rg
from regicide._kernel.ai import games as kernel
from regicide._kernel.bridge import load_rules
from regicide._kernel.jit.backend import INTERPRETED, Backend, choose_backend
from regicide._kernel.rules.position import Position
from regicide.bots._basic import Bot, decide, random_bot
from regicide.bots._expert import casual_bot, expert_bot
from regicide.bots._master import master_bot
from regicide.bots._report import Report

_KERNEL_BOTS = (
    (random_bot, kernel.RANDOM),
    (casual_bot, kernel.CASUAL),
    (expert_bot, kernel.EXPERT),
    (master_bot, kernel.MASTER),
)
# How many decisions by chance one call of the kernel may make. Ctrl-C waits for the call to end.
_ROLLS = 24
_MOST_MOVES = 1 << 62

# Long enough to outweigh the cost of sending a chunk, and short enough not to keep Ctrl-C waiting.
CHUNK_SECONDS = 0.2

# It plays the game of a seed, and returns whether it ended and how many enemies were defeated.
Player = Callable[[str], tuple[bool, int]]


class Chunk(NamedTuple):
    """The result of some games in a row."""

    report: Report
    seconds: float
    worker: tuple[int, int]

    def next_size(self) -> int:
        """How many games the next chunk should have. It grows in steps, since games vary."""
        games = self.report.games
        return max(1, min(int(games * CHUNK_SECONDS / max(self.seconds, 1e-6)), 64 * games))


@attrs.frozen
class Run:
    """All that a worker needs to play any of a simulation's games."""

    bots: tuple[Bot, ...]
    rules: rg.Rules
    seed: str
    max_moves: int
    seconds: float = 0.0
    """About how long the whole run would take interpreted. It decides whether workers compile."""

    def kernel_bots(self) -> list[int] | None:
        """The kernel's number for each seat's bot, or `None` if any bot is not the library's."""
        found = [number for bot in self.bots for known, number in _KERNEL_BOTS if bot is known]
        return found if len(found) == len(self.bots) else None

    def play_chunk(self, first: int, count: int) -> Chunk:
        play = self._player()
        began = time.perf_counter()
        defeated, unfinished = [0] * 13, 0
        for number in range(first, first + count):
            is_over, enemies = play(f"{self.seed}/{number}")
            defeated[enemies] += 1
            unfinished += not is_over
        seconds, worker = (
            time.perf_counter() - began,
            (_PROCESS + os.getpid(), threading.get_ident()),
        )
        return Chunk(Report(tuple(defeated), unfinished), seconds, worker)

    def _player(self) -> Player:
        if bots := self.kernel_bots():
            backend = choose_backend(kernel.play_match, seconds=self.seconds)
            # Interpreted, the core plays random games faster than the kernel does.
            if backend is not INTERPRETED or set(bots) != {kernel.RANDOM}:
                return KernelPlayer(backend, bots, self.rules, self.max_moves)
        return self._play_in_core

    def _play_in_core(self, seed: str) -> tuple[bool, int]:
        state = rg.new_game(len(self.bots), seed=seed, rules=self.rules)
        rng = random.Random(seed)
        for move in range(1, self.max_moves + 1):
            if state.is_over:
                break
            try:
                state = rg.apply(state, decide(state, self.bots, rng))
            except Exception as error:
                failure = self._failure(seed, move, error)
            else:
                continue
            # Raised out here, it has no link to the bot's own error, which might not pickle.
            raise failure
        return state.is_over, state.defeated

    def _failure(self, seed: str, move: int, error: Exception) -> rg.RegicideError:
        rules = "" if self.rules == rg.RULEBOOK else ", rules=rules"
        failure = rg.RegicideError(
            f"The bot failed at move {move} of the game with seed {seed!r}:"
            f" {type(error).__name__}: {str(error).rstrip('.')}. To see it again:"
            f" play_out(new_game({len(self.bots)}, seed={seed!r}{rules}), bot,"
            f" random.Random({seed!r}))"
        )
        failure.add_note("".join(traceback.format_exception(error)))
        return failure


# In containers, the workers on different machines often have the same process id.
_PROCESS = int.from_bytes(os.urandom(8))


class KernelPlayer:
    """Plays a seed's game in the kernel, with the moves that `play_out` would make."""

    def __init__(self, backend: Backend, bots: list[int], rules: rg.Rules, max_moves: int) -> None:
        match = kernel.Match(Position(load_rules(rules), len(bots)))
        match.bots[: len(bots)] = bots
        match.max_moves = min(max_moves, _MOST_MOVES)
        self.match = backend.struct(match)
        self._backend = backend
        self._network = backend.network(len(bots))
        self._seed = self.match.seed
        self._text = memoryview(self._seed.text)
        self._rolls = backend.floats([0.0] * _ROLLS * (set(bots) != {kernel.EXPERT}))

    def __call__(self, seed: str) -> tuple[bool, int]:
        encoded = seed.encode()
        self._text[: len(encoded)] = encoded
        self._seed.length = len(encoded)
        rng = random.Random(seed) if len(self._rolls) else None
        is_new = goes_on = True
        while goes_on:
            if rng:
                self._rolls[:] = [rng.random() for _ in range(_ROLLS)]
            goes_on, is_over, defeated = self._backend.call(
                kernel.play_match, self.match, self._network, self._rolls, is_new
            )
            is_new = False
        return is_over, defeated
