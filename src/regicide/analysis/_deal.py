"""Questions about one deal, whose seed is known: can it be won, and how hard is it?"""

import random
from collections.abc import Iterator
from contextlib import suppress

import attrs

import regicide as rg
from regicide._kernel.ai.beam import BRANCHES, PLACES, Node, step
from regicide._kernel.ai.games import CASUAL, Match, play_match
from regicide._kernel.ai.playout import MAX_GAME_MOVES
from regicide._kernel.bridge import load_state, to_action
from regicide._kernel.jit.backend import Backend
from regicide._kernel.rules.position import MAX_PLAYERS, Position, Seed
from regicide.analysis._checks import (
    MAX_GAMES,
    Progress,
    check_count,
    check_kind,
    check_progress,
    check_seed,
)
from regicide.analysis._playouts import End, report_of, report_of_finished
from regicide.analysis._speed import backend_for, seconds_to_finish
from regicide.bots import Report

MAX_EFFORT = 10_000
# Each search is this many times as wide as the one before it.
_WIDENING = 4
# How many decisions of the casual bot one call to the kernel may make.
_ROLLS = 128

# For each node of one beam: the node that it came from, and the move.
_Step = tuple[list[int], list[int]]


def solve(state: rg.State, *, effort: int = 128) -> rg.Game | None:
    """Could this deal have been won? The search knows the seed, and so it knows every card.

    It returns a won game that starts at `state`. For a solo game, that has the best medal that it
    finds. `None` means that it found no win, which is no proof that there is none. Equal
    arguments give an equal result. Added in 1.1.

    >>> from regicide.analysis import solve
    >>> state = rg.position(hands=["10S 10C 10H"], enemy="KD", damage=10, castle="", seed=1)
    >>> game = solve(state)
    >>> [str(move.action) for move in game.moves], game.state.medal
    (['play 10S', 'discard 10H', 'play 10C'], <Medal.GOLD: 'gold'>)

    Args:
        state: Where to start. For the deal of a game, pass `game.start`.
        effort: How hard to search: 1 to 10,000. Small searches are tried first, so more effort
            takes more time only on the deals that need it.

    Raises:
        InvalidSetup: `effort` is out of range, or the game is not over and has no seed.
    """
    _check_deal(state)
    effort = check_count("effort", effort, MAX_EFFORT)
    if state.is_over:
        return rg.Game(state) if state.won else None
    backend = backend_for(step, effort * seconds_to_finish(state))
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


def difficulty(
    state: rg.State, *, games: int = 200, seed: int | str = 0, progress: Progress | None = None
) -> Report:
    """Is this deal easy or hard? `casual_bot` plays it many times, with new mistakes each time.

    The higher the report's `win_rate`, the easier the deal. The bot is not a model of people, so
    use the rate to compare deals. Equal arguments give an equal report. Added in 1.1.

    >>> from regicide.analysis import difficulty
    >>> difficulty(rg.position(hands=["10C"], enemy="KS", damage=20, castle="")).win_rate
    1.0

    Args:
        state: Where to start. If its game is over, every game has that result.
        games: How many times to play it: 1 to 1,000,000.
        seed: Chooses the bot's mistakes. Game `n`, from 0, is
            `play_out(state, casual_bot, random.Random(f"{seed}/{n}"))`.
        progress: Called after each game with the number of games done so far.

    Raises:
        InvalidSetup: `games` is out of range, or the game is not over and has no seed.
    """
    _check_deal(state)
    games, seed = check_count("games", games, MAX_GAMES), check_seed(seed)
    progress = check_progress(progress)
    if state.is_over:
        progress(games)
        return report_of_finished(state, games)
    return report_of(_casual_games(state, games, seed, progress))


def _check_deal(state: rg.State) -> None:
    check_kind("state", state, rg.State, "such as game.start")
    if state.seed is None and not state.is_over:
        raise rg.InvalidSetup(
            "this state has no seed, so the order of its cards is not known:"
            " win_chance and review work without one"
        )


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
    seed, network = backend.struct(seed), backend.network(start.players)
    options, seen = backend.ints([0] * BRANCHES * width), backend.ints([0] * PLACES * width)
    steps: list[_Step] = []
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


def _trace_back(steps: list[_Step], node: int) -> list[int]:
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


def _casual_games(state: rg.State, games: int, seed: str, progress: Progress) -> Iterator[End]:
    backend = backend_for(play_match, games * seconds_to_finish(state))
    position, deal = load_state(state)
    start = Match(position, deal, bots=[CASUAL] * MAX_PLAYERS, max_moves=MAX_GAME_MOVES)
    match, network = backend.struct(start), backend.network(state.players)
    for number in range(games):
        backend.write(start, match)
        rng, needs_rolls = random.Random(f"{seed}/{number}"), True
        while needs_rolls:
            rolls = backend.floats([rng.random() for _ in range(_ROLLS)])
            needs_rolls, is_over, defeated = backend.call(play_match, match, network, rolls, False)
        yield defeated, is_over
        progress(number + 1)
