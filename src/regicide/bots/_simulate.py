"""Many games, in chunks, on any executor. Only counts are kept, so their order does not matter."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import SupportsIndex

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
from regicide.bots._report import Report
from regicide.bots._runs import Run
from regicide.bots._spread import spread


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
    in compiled code, unless a variant acts during play. The report is the same either way.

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

    run = Run(bots, rules, seed, max_moves, _search.prepare_games(bots, rules, games, max_moves))
    total = Report((0,) * (_search.enemy_count(rules) + 1), 0)
    with closing(_here(run, games) if executor is None else spread(run, games, executor)) as parts:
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


def _here(run: Run, games: int) -> Generator[Report, None, None]:
    done, size = 0, 1
    while done < games:
        chunk = run.play_chunk(done, min(size, games - done))
        done, size = done + chunk.report.games, chunk.next_size()
        yield chunk.report
