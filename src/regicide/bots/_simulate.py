"""Many games, in chunks, on any executor. Only counts are kept, so their order does not matter."""

import statistics
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing

import attrs

import regicide as rg
from regicide._kernel.ai import games as kernel
from regicide._kernel.jit.backend import INTERPRETED, LOAD_SECONDS, prepare, start_seconds
from regicide.bots._basic import Bot, check_count, seat_bots
from regicide.bots._report import Report
from regicide.bots._runs import KernelPlayer, Run
from regicide.bots._spread import spread

# About how long one move by each bot takes without compiled code.
_MOVE_SECONDS = {kernel.RANDOM: 3e-5, kernel.CASUAL: 4e-4, kernel.EXPERT: 4e-4, kernel.MASTER: 0.2}
_USUAL_MOVES = 70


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
        rules: A preset, or a house rule whose difficulty you want to know.
        seed: Game `n`, counted from 0, has the seed `f"{seed}/{n}"`, both for its cards and for
            the bots' generator. So two bots that are measured with one seed get the same deals.
        max_moves: A game that has not ended after this many moves is stopped.
        executor: Where to play. If it is left out, the games are played in this thread. It is
            not shut down for you.
        progress: Called in this thread, now and then, with the number of games done so far.

    Raises:
        InvalidSetup: A number is out of range, or the last game's seed would be too long.
        RegicideError: A bot raised an error, or chose an illegal action. The message names the
            seed and the move.
        concurrent.futures.BrokenExecutor: The executor was shut down, or lost its workers.
    """
    if seed is None:
        raise TypeError("seed must be an int or a str, not None")
    first = rg.new_game(players, seed=seed, rules=rules)
    games = check_count("games", games, least=1)
    max_moves = check_count("max_moves", max_moves, least=0)
    run = Run(seat_bots(bot, first.players), rules, str(first.seed), max_moves)
    _check_last_seed(run.seed, games)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be an Executor or None, not {type(executor).__name__}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function or None, not {type(progress).__name__}")

    if bots := run.kernel_bots():
        seconds = _interpreted_seconds(run, bots, games)
        if prepare(kernel.play_match, seconds=seconds):
            run = attrs.evolve(run, seconds=seconds)

    total = Report((0,) * 13, 0)
    with closing(_here(run, games) if executor is None else spread(run, games, executor)) as parts:
        for part in parts:
            counts = zip(total.defeated, part.defeated, strict=True)
            total = Report(tuple(map(sum, counts)), total.unfinished + part.unfinished)
            if progress is not None:
                progress(total.games)
    return total


def _check_last_seed(seed: str, games: int) -> None:
    try:  # Python refuses to write out a huge number, and 1,001 digits are too many already
        rg.new_game(seed=f"{seed}/{min(games - 1, 10**1000)}")
    except rg.InvalidSetup as error:
        raise rg.InvalidSetup(
            f'the seed is too long for so many games: game n has the seed "SEED/n", and {error}'
        ) from None


def _interpreted_seconds(run: Run, bots: list[int], games: int) -> float:
    """About how long the run would take without compiled code."""
    for_a_move = min(games, 10**12) * statistics.fmean(_MOVE_SECONDS[bot] for bot in bots)
    moves: float = min(run.max_moves, _USUAL_MOVES)
    # Bots and rules can make games far shorter than usual. Where that matters, two are tried.
    if for_a_move * moves >= LOAD_SECONDS and start_seconds(kernel.play_match):
        quick = [kernel.EXPERT if bot == kernel.MASTER else bot for bot in bots]
        player, moves = KernelPlayer(INTERPRETED, quick, run.rules, min(run.max_moves, 100)), 0
        for seed in ("a", "b"):
            player(seed)
            moves += player.match.moves / 2
    return for_a_move * moves


def _here(run: Run, games: int) -> Generator[Report, None, None]:
    done, size = 0, 1
    while done < games:
        chunk = run.play_chunk(done, min(size, games - done))
        done, size = done + chunk.report.games, chunk.next_size()
        yield chunk.report
