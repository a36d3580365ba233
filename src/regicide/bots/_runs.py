"""The games of one simulation, played in chunks."""

import os
import threading
import time
import traceback
from typing import NamedTuple

import attrs

import regicide as rg
from regicide import _search
from regicide.bots._basic import Bot
from regicide.bots._report import Report

# Long enough to outweigh the cost of sending a chunk, and short enough not to keep Ctrl-C waiting.
CHUNK_SECONDS = 0.2

# In containers, the workers on different machines often have the same process id.
_PROCESS = int.from_bytes(os.urandom(8))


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
    seconds: float
    """What `_search.prepare_games` returned. It decides whether workers use compiled code."""

    def play_chunk(self, first: int, count: int) -> Chunk:
        player = _search.Player(self.bots, self.rules, self.max_moves, self.seconds)
        began = time.perf_counter()
        defeated, unfinished = [0] * (_search.enemy_count(self.rules) + 1), 0
        for number in range(first, first + count):
            enemies, is_over = self._play(player, f"{self.seed}/{number}")
            defeated[enemies] += 1
            unfinished += not is_over
        worker = _PROCESS + os.getpid(), threading.get_ident()
        return Chunk(Report(tuple(defeated), unfinished), time.perf_counter() - began, worker)

    def _play(self, player: _search.Player, seed: str) -> _search.End:
        try:
            return player.play_deal(seed)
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
