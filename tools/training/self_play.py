"""The games that a network plays against itself, and the examples that they give."""

import random
from typing import Any

import attrs
import numpy as np

from regicide._kernel.ai.expert import (
    DOOMED,
    WIN,
    Workspace,
    add_noise,
    best_index,
    consider,
    rating,
    result,
    score_move,
    score_moves,
)
from regicide._kernel.ai.features import NAMES, Features, as_vector
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import mix, scale_to
from regicide._kernel.jit.backend import choose_backend
from regicide._kernel.rules.position import OVER, Position, Seed
from regicide._kernel.rules.setup import deal
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import copy, floats
from tools.training.exact import Array
from tools.training.house_rules import random_rules

LONGEST_GAME = 250


@attrs.define
class Method:
    """How the games of one round are played, and how their targets are made.

    A move's target is the best rating at the next decision, plus a share of how much better than
    its rating the next move turned out. That share is the λ of TD(λ). A low one learns faster in
    hard games, but grows too hopeful in easy ones. So the share rises with the rating.
    """

    noise: float = 0.0
    lowest_share: float = 0.0
    highest_share: float = 0.0


@attrs.define
class _Game:
    shares: list[float] = floats(LONGEST_GAME)


def play_games(
    tables: list[Position],
    network: Network,
    method: Method,
    seed_bits: int,
    games: int,
    examples: list[Features],
    targets: list[float],
) -> tuple[int, int]:
    """Kernel code: play each game at a random table, and record each move's features and target.

    Return how many moves were recorded, and how many games were won.
    """
    position, seed, made, wins = Position(), Seed(), 0, 0
    for game in range(games):
        series = mix(seed_bits, game)
        copy(tables[scale_to(len(tables), series)], position)
        # The first byte is not UTF-8, so no seed that a program can give deals these games.
        seed.length, seed.text[0] = 8, 0xFF
        for place in range(1, 8):
            seed.text[place] = series >> 8 * (place - 1) & 0xFF
        deal(position, seed, 0)
        made = _play(position, seed, network, method, series, examples, targets, made)
        wins += position.enemy == 0
    return made, wins


def _play(
    position: Position,
    seed: Seed,
    network: Network,
    method: Method,
    seed_bits: int,
    examples: list[Features],
    targets: list[float],
    start: int,
) -> int:
    workspace, game, made = Workspace(), _Game(), start
    while position.phase != OVER and made < start + LONGEST_GAME:
        consider(position, workspace)
        score_moves(position, network, workspace)
        best = workspace.scores[best_index(workspace, 0)]
        add_noise(workspace, method.noise, mix(seed_bits, made - start))
        move = workspace.moves.items[best_index(workspace, 0)]
        score = score_move(position, network, workspace, move)
        if DOOMED < score < WIN:
            # What the noise cost is added back, so that the targets are those of the best play.
            if made > start:
                hope, span = rating(best), method.highest_share - method.lowest_share
                share = game.shares[made - 1 - start] = method.lowest_share + span * hope * hope
                targets[made - 1] = hope - share * rating(score)
            copy(workspace.features, examples[made])
            made += 1
        apply(position, seed, move)
    ending = result(position)
    for index in range(made - 1, start - 1, -1):
        if index < made - 1:
            ending = targets[index] + game.shares[index - start] * ending
        targets[index] = ending
    return made


def random_tables(players: tuple[int, ...], count: int, seed: int) -> list[Position]:
    """Positions with random rules that wait for a deal. The player counts take turns."""
    rng = random.Random(seed)
    seats = [players[number % len(players)] for number in range(count)]
    return [Position(random_rules(size, rng), size) for size in seats]


class SelfPlay:
    """Plays rounds of at most `games` games, compiled if it can."""

    def __init__(self, tables: list[Position], games: int) -> None:
        self._backend = backend = choose_backend(play_games)
        self._tables = backend.structs(Position, len(tables))
        for table, target in zip(tables, self._tables, strict=True):
            backend.write(table, target)
        self._examples = backend.structs(Features, games * LONGEST_GAME)
        self._targets = backend.floats([0.0] * games * LONGEST_GAME)

    def play(
        self, network: Network, games: int, method: Method, seed_bits: int
    ) -> tuple[Array, Array, int]:
        """Return the features of the moves, their targets, and the number of wins."""
        backend = self._backend
        network = backend.struct(network) if backend.compiled else network
        arguments = (self._tables, network, backend.struct(method), seed_bits, games)
        made, wins = backend.call(play_games, *arguments, self._examples, self._targets)
        examples: Any = self._examples[:made]
        vectors = examples.view(float) if backend.compiled else list(map(as_vector, examples))
        inputs = np.asarray(vectors, float).reshape(made, len(NAMES))
        return inputs, np.asarray(self._targets[:made], float), wins
