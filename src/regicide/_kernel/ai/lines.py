"""What the master asks of a guess at the hidden cards: how well does each move do in it?

In a *line*, the move is made and the expert plays on for a few decisions. The line's value is the
mean of the expert's last ratings.
"""

from regicide._kernel.ai.expert import Workspace, rank_moves, rating, result
from regicide._kernel.ai.guess import guess
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import mix
from regicide._kernel.rules.moves import FLIP, kind_of
from regicide._kernel.rules.position import OVER, Position, Rules, Seed
from regicide._kernel.rules.setup import unpack_view
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import copy

# In a line the expert makes DEPTH decisions, and the ratings of the last RATED are averaged.
# That mean depends less on luck, and on the network's errors, than a single rating does.
DEPTH, RATED = 10, 6
# A solo game is worth this much more for each flip that is left, since that is a better medal.
_FLIP_BONUS = 0.001


def play_lines(
    rules: Rules,
    network: Network,
    view: list[int],
    moves: list[int],
    seed_bits: int,
    first: int,
    values: list[float],
) -> None:
    """Fill `values` with the value of each move in guess `first`, then in the next, and so on."""
    position, guessed, line, workspace = Position(), Position(), Position(), Workspace()
    unpack_view(rules, view, position)
    for number in range(len(values) // len(moves)):
        guess(position, position.turn, mix(seed_bits, first + number), guessed)
        for index in range(len(moves)):
            copy(guessed, line)
            values[number * len(moves) + index] = _play_on(line, moves[index], network, workspace)


def _play_on(line: Position, move: int, network: Network, workspace: Workspace) -> float:
    unused_seed, total = Seed(), 0.0
    for left in range(DEPTH, 0, -1):
        apply(line, unused_seed, move)
        if line.phase == OVER:
            total += times_counted(left, True) * result(line) * medal_factor(line.flips_left)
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


def medal_factor(flips_left: int) -> float:
    return 1 + _FLIP_BONUS * flips_left


def _value(position: Position, workspace: Workspace, index: int) -> float:
    """The rating of one of the workspace's moves, with the bonus for the flips that it leaves."""
    flips = position.flips_left - (kind_of(workspace.moves.items[index]) == FLIP)
    return rating(workspace.scores[index]) * medal_factor(flips)
