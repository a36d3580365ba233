"""What the benchmarks share: the two yardsticks, and timing in interleaved rounds.

A *workload* does a fixed amount of work and returns how many steps that was. Rounds of the
workloads take turns, so that whatever else the machine does slows them alike.
"""

import random
import statistics
import time
from collections.abc import Callable, Mapping

import chess

import regicide as rg

Workload = Callable[[random.Random], int]


def chess_play(rng: random.Random) -> int:
    """Random play in python-chess: list the legal moves and push one, 200 plies a game."""
    steps = 0
    for _ in range(5):
        board = chess.Board()
        for _ in range(200):
            moves = list(board.legal_moves)
            if not moves:
                break
            board.push(rng.choice(moves))
            steps += 1
    return steps


def random_play(rng: random.Random, rules: rg.Rules = rg.RULEBOOK) -> int:
    """Whole random games, deal included, as many for each player count."""
    steps = 0
    for game in range(120):
        state = rg.new_game(game % 4 + 1, seed=rng.getrandbits(64), rules=rules)
        while not state.is_over:
            state = rg.apply(state, rng.choice(rg.legal_actions(state)))
            steps += 1
    return steps


def rates(workloads: Mapping[str, Workload], rounds: int = 101) -> dict[str, list[float]]:
    """Each workload's steps a second of CPU time in each round, after one round to warm up."""
    found: dict[str, list[float]] = {name: [] for name in workloads}
    for number in range(rounds + 1):
        for name, workload in workloads.items():
            rng = random.Random(number)
            began = time.process_time()
            steps = workload(rng)
            found[name].append(steps / (time.process_time() - began))
    return {name: values[1:] for name, values in found.items()}


def ratio(ours: list[float], theirs: list[float]) -> str:
    """The median of the rounds' ratios, and their range."""
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
