"""One decision by one of the library's bots."""

import enum
import random
from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

import regicide as rg
from regicide._kernel.ai import games
from regicide._kernel.ai.expert import (
    Workspace,
    casual_move,
    expert_move,
    rank_moves,
    rating,
    score_move,
)
from regicide._kernel.ai.games import Match, play_match
from regicide._kernel.bits import seed_bits_of
from regicide._kernel.bridge import load_view, network_for, to_action, to_move
from regicide._kernel.jobs.speed import backend_for, process
from regicide._kernel.rules.moves import MAX_MOVES
from regicide._kernel.rules.position import MAX_PLAYERS

Bot: TypeAlias = Callable[[rg.View, random.Random], rg.Action]
B = TypeVar("B", bound=Bot)


class Level(enum.IntEnum):
    """Which of the library's bots is meant. The kernel knows each by this number."""

    RANDOM = games.RANDOM
    CASUAL = games.CASUAL
    EXPERT = games.EXPERT
    MASTER = games.MASTER


_BUILT_IN: list[tuple[Bot, Level]] = []


def built_in(level: Level) -> Callable[[B], B]:
    """Mark a function as the library's bot of this level, which the kernel may stand in for."""

    def mark(bot: B) -> B:
        _BUILT_IN.append((bot, level))
        return bot

    return mark


def levels_of(bots: Sequence[Bot]) -> list[Level] | None:
    """The level of each bot, or `None` if any of them is not the library's."""
    found = [level for bot in bots for known, level in _BUILT_IN if bot is known]
    return found if len(found) == len(bots) else None


def choose(level: Level, view: rg.View, roll: float = 0.0) -> rg.Action:
    """The action of the casual bot, the expert or the master, in a view that has a move to make.

    `roll` is a result of `random.random()`. The expert does not read it.
    """
    position = load_view(view)
    if level is Level.MASTER or process.is_warm:
        # A match of one move uses the compiled code of `simulate`, so nothing is compiled twice.
        backend = backend_for(play_match)
        match = backend.struct(Match(position, bots=[level] * MAX_PLAYERS, max_moves=1))
        network = backend.network(view.players)
        backend.call(play_match, match, network, backend.floats([roll]), False)
        return to_action(match.last_move)
    network = network_for(view.players)
    if level is Level.CASUAL:
        return to_action(casual_move(position, network, Workspace(), seed_bits_of(roll)))
    return to_action(expert_move(position, network, Workspace()))


def rate(view: rg.View) -> tuple[tuple[rg.Action, float], ...]:
    """Each legal action with the expert's rating, the best first."""
    actions = {to_move(action): action for action in rg.legal_actions(view)}
    if not actions:
        return ()
    position, network, workspace = load_view(view), network_for(view.players), Workspace()
    ranked = rank_moves(position, network, workspace, MAX_MOVES)
    scores = dict(zip(workspace.moves.items[:ranked], workspace.scores, strict=False))
    # A move that the expert does not consider never comes out above the one that it would make.
    for move in actions:
        if move not in scores:
            scores[move] = min(score_move(position, network, workspace, move), workspace.scores[0])
    best_first = sorted(scores, key=lambda move: -scores[move])
    return tuple((actions[move], rating(scores[move])) for move in best_first)
