"""One decision by one of the library's bots."""

import enum
import random
from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

import regicide as rg
from regicide._core.variant import variants_in_play
from regicide._kernel.ai import games
from regicide._kernel.ai.expert import (
    CASUAL_NOISE,
    Workspace,
    casual_move,
    consider,
    expert_move,
    noise,
    rating,
    score_move,
)
from regicide._kernel.ai.games import Match, play_match
from regicide._kernel.bits import seed_bits_of
from regicide._kernel.bridge import load_view, network_for, to_action, to_move
from regicide._kernel.rules.position import MAX_PLAYERS
from regicide._search.real_turn import RealTurn
from regicide._search.speed import backend_for, process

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
    if variants_in_play(view.rules):
        return _choose_by_real_turn(level, view, roll)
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


def _choose_by_real_turn(level: Level, view: rg.View, roll: float) -> rg.Action:
    if len(actions := rg.legal_actions(view)) == 1:
        return actions[0]
    scores = RealTurn(view, actions).considered()
    if level is Level.CASUAL:
        deviation, seed_bits = CASUAL_NOISE[view.players - 1], seed_bits_of(roll)
        for index, action in enumerate(scores):
            scores[action] += noise(deviation, seed_bits, index)
    return max(scores, key=scores.__getitem__)


def rate(view: rg.View) -> tuple[tuple[rg.Action, float], ...]:
    """Each legal action with the expert's rating, the best first."""
    if not (actions := rg.legal_actions(view)):
        return ()
    scorer = (RealTurn if variants_in_play(view.rules) else _Foresight)(view, actions)
    scores = scorer.considered()
    best = max(scores.values())
    # A move that the expert does not consider never comes out above the one that it would make.
    scores |= {a: min(scorer.score(a), best) for a in actions if a not in scores}
    return tuple((a, rating(scores[a])) for a in sorted(scores, key=lambda a: -scores[a]))


class _Foresight:
    """Scores the legal actions of one view as the kernel does. It has the methods of `RealTurn`."""

    def __init__(self, view: rg.View, actions: Sequence[rg.Action]) -> None:
        self._position, self._network = load_view(view), network_for(view.players)
        self._actions, self._workspace = {to_move(a): a for a in actions}, Workspace()

    def considered(self) -> dict[rg.Action, float]:
        consider(self._position, self._workspace)
        moves = self._workspace.moves
        actions = [self._actions[move] for move in sorted(moves.items[: moves.length])]
        return {action: self.score(action) for action in actions}

    def score(self, action: rg.Action) -> float:
        return score_move(self._position, self._network, self._workspace, to_move(action))
