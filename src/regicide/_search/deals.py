"""Searching for a win in a deal whose seed is known."""

from collections.abc import Iterator
from contextlib import suppress

import attrs

import regicide as rg
from regicide._core.variant import refuse_variants, variants_in_play
from regicide._kernel.ai.beam import BRANCHES, PLACES, Node, step
from regicide._kernel.ai.playout import MAX_GAME_MOVES
from regicide._kernel.jit.interpreted import Backend
from regicide._kernel.rules.position import Position, Seed
from regicide._search.bridge import load_state, network_for, to_action
from regicide._search.decisions import Level
from regicide._search.guesses import seconds_to_finish
from regicide._search.speed import backend_for

# Each search is this many times as wide as the one before it.
_WIDENING = 4


def solve(state: rg.State, effort: int) -> rg.Game | None:
    """A won game from a state that has a seed and is not over, if a beam search finds one."""
    refuse_variants("solve", variants_in_play(state.rules))
    backend = backend_for(step, seconds=effort * seconds_to_finish([state], [Level.EXPERT]))
    position, seed = load_state(state)
    # Gold allows no flip and silver allows one. After that, more flips cost nothing.
    for flips in sorted({0, min(1, state.flips_left), state.flips_left}):
        start = attrs.evolve(position, flips_left=flips)
        for width in _widths(effort):
            moves, was_full = _search(start, seed, width, backend)
            if moves:
                return _replay(state, moves)
            if not was_full:  # a wider beam would hold the same positions
                break
    return None


def _widths(effort: int) -> Iterator[int]:
    """The widths of the beams to try. The default effort gives 2, 8, 32, 128 and 512."""
    width = 2
    while width < _WIDENING * effort:
        yield width
        width *= _WIDENING
    yield _WIDENING * effort


def _search(start: Position, seed: Seed, width: int, backend: Backend) -> tuple[list[int], bool]:
    """The moves of a win that a beam of this width finds, if any, and whether it was ever full."""
    beam, next_beam = backend.structs(Node, width), backend.structs(Node, width)
    backend.write(Node(position=start), beam[0])
    seed, network = backend.struct(seed), network_for(start.players, backend)
    options, seen = backend.ints([0] * BRANCHES * width), backend.ints([0] * PLACES * width)
    # For each node of each beam: the node that it came from, and the move.
    steps: list[tuple[list[int], list[int]]] = []
    size, was_full = 1, False
    while size and len(steps) < MAX_GAME_MOVES:
        parents, moves = backend.ints([0] * width), backend.ints([0] * width)
        size, has_won = backend.call(
            step, beam, size, seed, network, next_beam, parents, moves, options, seen
        )
        steps.append((parents, moves))
        was_full |= size == width
        if has_won:
            return _trace_back(steps, size - 1), was_full
        beam, next_beam = next_beam, beam
    return [], was_full


def _trace_back(steps: list[tuple[list[int], list[int]]], node: int) -> list[int]:
    """The moves that led to this node of the last beam."""
    line = []
    for parents, moves in reversed(steps):
        line.append(moves[node])
        node = parents[node]
    return line[::-1]


def _replay(state: rg.State, moves: list[int]) -> rg.Game:
    """Play the kernel's answer through the core, which has the last word on the rules."""
    game = rg.Game(state)
    with suppress(rg.IllegalAction):
        for move in moves:
            game = game.play(to_action(move))
        if game.state.won:
            return game
    raise RuntimeError("the rules refuse the win that was found: this is a bug in regicide")
