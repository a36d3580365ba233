"""The master's decision: try the expert's best few moves on guesses at the hidden cards.

In each guess it makes each move, lets the expert play on for a few decisions, and takes the
mean of the expert's last ratings. All the moves meet the same guesses, so that luck has little say
in which is better. A move is dropped as soon as it is unlikely to be better than the leader. So
most guesses are spent on the few decisions that are both close and important.
"""

import attrs

from regicide._kernel.ai.expert import DOOMED, WIN, Workspace, rank_moves, rating, result
from regicide._kernel.ai.guess import guess
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import mix
from regicide._kernel.rules.moves import FLIP, kind_of
from regicide._kernel.rules.position import OVER, Position, Seed
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import copy, floats, ints

# The most moves that are tried, and how far below the best a move's score may be.
CANDIDATES, MARGIN = 5, 0.7
# In each guess the expert makes DEPTH decisions, and the ratings of the last RATED are averaged.
# That mean depends less on luck, and on the network's errors, than a single rating does.
DEPTH, RATED = 10, 6
GUESSES_A_ROUND, MOST_GUESSES = 8, 96
# The expert's own rating of a move counts as much as this many guesses.
TRUST = 8
# A move is dropped unless one standard error would put it this far ahead of the leader: a fixed
# amount, and a share of the *risk*, which is how far the expert's best rating is below 1.
LEAST_GAIN, LEAST_GAIN_OF_RISK = 0.0003, 0.045
# The first guesses may all miss a rare disaster. So the standard error is widened, as if one guess
# had been worse by this many times the risk.
SURPRISE = 3
# A solo game is worth this much more for each flip that is left, since that is a better medal.
FLIP_BONUS = 0.001


@attrs.define
class Trial:
    """The moves that are being tried, and how each has done."""

    risk: float = 0.0
    length: int = 0
    moves: list[int] = ints(CANDIDATES)
    is_dropped: list[int] = ints(CANDIDATES)
    totals: list[float] = floats(CANDIDATES)
    guesses: int = 0
    values: list[float] = floats(CANDIDATES * MOST_GUESSES)
    """For each guess, the value of each move."""


def master_move(position: Position, network: Network, workspace: Workspace, seed_bits: int) -> int:
    """The master's move in a game that is not over. It uses only the acting seat's view."""
    trial = Trial()
    _choose_candidates(position, network, workspace, trial)
    leader, rivals = 0, trial.length - 1
    while rivals and trial.guesses < MOST_GUESSES:
        for _ in range(GUESSES_A_ROUND):
            _try_guess(position, network, workspace, trial, mix(seed_bits, trial.guesses))
        leader = find_leader(trial)
        rivals = drop_losers(trial, leader)
    return trial.moves[leader]


def _choose_candidates(
    position: Position, network: Network, workspace: Workspace, trial: Trial
) -> None:
    ranked = rank_moves(position, network, workspace, CANDIDATES)
    moves, scores = workspace.moves.items, workspace.scores
    # However much the expert likes a flip, the best ways to do without it are tried too.
    best = scores[1] if ranked > 1 and kind_of(moves[0]) == FLIP else scores[0]
    trial.risk = 1 - rating(scores[0])
    for index in range(1 if scores[0] == WIN else ranked):
        if index == 0 or (scores[index] >= best - MARGIN and scores[index] > DOOMED):
            trial.moves[index] = moves[index]
            trial.totals[index] = TRUST * _value(position, workspace, index)
            trial.length += 1


def _try_guess(
    position: Position, network: Network, workspace: Workspace, trial: Trial, seed_bits: int
) -> None:
    guessed, line = Position(), Position()
    guess(position, position.turn, seed_bits, guessed)
    for index in range(trial.length):
        if not trial.is_dropped[index]:
            copy(guessed, line)
            value = _play_on(line, trial.moves[index], network, workspace)
            trial.values[trial.guesses * CANDIDATES + index] = value
            trial.totals[index] += value
    trial.guesses += 1


def _play_on(line: Position, move: int, network: Network, workspace: Workspace) -> float:
    """Make the move, let the expert go on, and return the mean of its last values."""
    unused_seed, total = Seed(), 0.0
    for left in range(DEPTH, 0, -1):
        apply(line, unused_seed, move)
        if line.phase == OVER:
            total += times_counted(left, True) * result(line) * (1 + FLIP_BONUS * line.flips_left)
            break
        ranked = rank_moves(line, network, workspace, 2)
        move, value = workspace.moves.items[0], _value(line, workspace, 0)
        if kind_of(move) == FLIP and ranked > 1 and _value(line, workspace, 1) > value:
            move, value = workspace.moves.items[1], _value(line, workspace, 1)
        total += times_counted(left, False) * value
    return total / RATED


def times_counted(left: int, is_over: bool) -> int:
    """How often a value counts in the mean, when `left` decisions remain, this one included.

    The result of a game that has ended takes the place of all the values that were still to come.
    """
    if is_over:
        return min(left, RATED)
    return 1 if left <= RATED else 0


def _value(position: Position, workspace: Workspace, index: int) -> float:
    """The rating of one of the workspace's moves, with the bonus for the flips that it leaves."""
    flips = position.flips_left - (kind_of(workspace.moves.items[index]) == FLIP)
    return rating(workspace.scores[index]) * (1 + FLIP_BONUS * flips)


def find_leader(trial: Trial) -> int:
    leader = -1
    for index in range(trial.length):
        is_better = leader < 0 or trial.totals[index] > trial.totals[leader]
        if is_better and not trial.is_dropped[index]:
            leader = index
    return leader


def drop_losers(trial: Trial, leader: int) -> int:
    """Drop the moves that are not worth more guesses, and return how many rivals remain."""
    rivals, surprise = 0, SURPRISE * trial.risk / trial.guesses
    for index in range(trial.length):
        if index != leader and not trial.is_dropped[index]:
            gap = (trial.totals[leader] - trial.totals[index]) / (trial.guesses + TRUST)
            needed = gap + LEAST_GAIN + LEAST_GAIN_OF_RISK * trial.risk
            if needed * needed < _variance_of_gap(trial, leader, index) + surprise * surprise:
                rivals += 1
            else:
                trial.is_dropped[index] = 1
    return rivals


def _variance_of_gap(trial: Trial, first: int, second: int) -> float:
    """The square of the standard error of the mean difference between two moves."""
    total = squares = 0.0
    for start in range(0, trial.guesses * CANDIDATES, CANDIDATES):
        difference = trial.values[start + first] - trial.values[start + second]
        total += difference
        squares += difference * difference
    return (squares - total * total / trial.guesses) / (trial.guesses * (trial.guesses - 1))
