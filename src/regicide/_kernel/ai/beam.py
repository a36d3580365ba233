"""One step of a beam search through a deal whose seed is known.

The *beam* is a list of positions that are all the same number of moves into the game. A step
scores the moves of every position in the beam as the expert would. It then makes the best of all
those moves, with the cards that the seed really deals, until the next beam is full.
"""

import attrs

from regicide._kernel.ai.expert import LOSS, Workspace, rank_moves
from regicide._kernel.ai.network import Network
from regicide._kernel.bits import mix
from regicide._kernel.rules.position import OVER, WON, Position, Seed
from regicide._kernel.rules.turn import apply
from regicide._kernel.structs import copy, ints

# The most moves that are tried from one position.
BRANCHES = 32
# For each position that a beam can hold, the table of those seen has this many places.
PLACES = 2
# A position's second move loses this much of its score, its third twice as much, and so on.
# Otherwise the beam fills with the moves of a few positions, which then all fail for one reason.
_CROWDING = 0.6

# An *option* is a move of a position in the beam, as one integer that sorts by the move's score.
# Its low bits say which move of which position it is.
_INDEX_BITS = 32
_HIGHEST_SCORE, _STEPS_PER_POINT = 500.0, 1 << 20


@attrs.define
class Node:
    """A position in a beam."""

    position: Position = attrs.Factory(Position)
    moves: list[int] = ints(BRANCHES)
    """The best moves from here, once a step has scored them."""


def step(
    beam: list[Node],
    size: int,
    seed: Seed,
    network: Network,
    next_beam: list[Node],
    parents: list[int],
    moves: list[int],
    options: list[int],
    seen: list[int],
) -> tuple[int, bool]:
    """Fill `next_beam` from the first `size` nodes of `beam`. Lost positions are left out.

    For each new node, `parents` gets the place of the node that it came from, and `moves` gets
    the move. `options` and `seen` are room to work in: for each node that a beam can hold, they
    have `BRANCHES` and `PLACES` items.

    Return how many nodes were made, and whether the last of them is a win.
    """
    waiting = _list_options(beam, size, network, options)
    for place in range(waiting // 2, -1, -1):
        _sink(options, place, waiting)
    for place in range(len(seen)):
        seen[place] = 0
    made = 0
    while waiting and made < len(next_beam):
        parent, branch = divmod(options[0] % (1 << _INDEX_BITS), BRANCHES)
        waiting -= 1
        options[0] = options[waiting]
        _sink(options, 0, waiting)
        parents[made], moves[made] = parent, beam[parent].moves[branch]
        child = next_beam[made].position
        copy(beam[parent].position, child)
        apply(child, seed, moves[made])
        if child.outcome == WON:
            return made + 1, True
        if child.phase != OVER and _is_new(_fingerprint(child), seen):
            made += 1
    return made, False


def _list_options(beam: list[Node], size: int, network: Network, options: list[int]) -> int:
    """Fill `options` with the moves that do not lose at once, and return their number."""
    workspace, length = Workspace(), 0
    for parent in range(size):
        node = beam[parent]
        for branch in range(rank_moves(node.position, network, workspace, BRANCHES)):
            if workspace.scores[branch] > LOSS:
                score = workspace.scores[branch] - _CROWDING * branch
                node.moves[branch] = workspace.moves.items[branch]
                shortfall = _HIGHEST_SCORE - min(max(score, -_HIGHEST_SCORE), _HIGHEST_SCORE)
                rank = int(shortfall * _STEPS_PER_POINT)
                options[length] = rank << _INDEX_BITS | parent * BRANCHES + branch
                length += 1
    return length


def _sink(heap: list[int], place: int, length: int) -> None:
    """Move an item down a binary heap of `length` items, until none below it is lower."""
    while 2 * place + 1 < length:
        child = 2 * place + 1
        child += child + 1 < length and heap[child + 1] < heap[child]
        if heap[child] >= heap[place]:
            break
        heap[place], heap[child], place = heap[child], heap[place], child


def _fingerprint(position: Position) -> int:
    """A number above 0 that is the same for equal positions, and almost never for others."""
    mark = mix(position.table, position.discard)
    for seat in range(position.players):
        mark = mix(mark, position.hands[seat])
    for index in range(position.pool_count):
        mark = mix(mark, position.pools[index])
    mark = mix(mix(mix(mark, position.health), position.spades), position.heals)
    mark = mix(mix(mix(mark, position.turn), position.phase), position.yielded)
    return mix(mix(mix(mark, position.enemy), position.flips_left), int(position.immune)) | 1


def _is_new(fingerprint: int, seen: list[int]) -> bool:
    """Add the fingerprint to a hash table, unless it is there already."""
    place = (fingerprint >> 1) % len(seen)
    while seen[place] and seen[place] != fingerprint:
        place = (place + 1) % len(seen)
    is_new = not seen[place]
    seen[place] = fingerprint
    return is_new
