"""Finding a better move than the one that was played, in as few games as will do.

Theory of operation
-------------------

The move that was played gets all its games, because a review shows its chance. The expert's top
moves are its *rivals*. They play the same guesses, so the difference between two moves comes only
from the guesses that one of them wins and the other loses.

1. The rivals race in heats, and each heat doubles their games. A rival drops out when it has
   little hope of being better by `WORTH_TELLING`, or when too many others are ahead of it.
2. If one is left at the end and it is ahead, it is the best move.
3. While it is in doubt whether the gap is as large as `MISTAKE`, both moves get more games.

The move is a mistake if the gap is at least `MISTAKE` even after the noise is taken off.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import regicide as rg
from regicide._kernel.rules.position import ENEMIES
from regicide.analysis._playouts import Guesses

# The gap in the chance of winning that makes a move a mistake.
MISTAKE = 0.10
# A move that is better by less than this is not searched for.
WORTH_TELLING = 0.05
# How many of the expert's top moves are rivals.
RIVALS = 6

# For each heat: the share of `games` that has been played at its end, and how many rivals go on.
_HEATS = ((1 / 8, 3), (1 / 4, 2), (1 / 2, 1), (1, 1))
# A move in doubt gets at most this many times `games`.
_MOST_ROUNDS = 5
# In standard errors: the benefit of the doubt for a rival, and for the player.
_HOPE, _PROOF = 1.0, 1.645


class Gap(NamedTuple):
    """How much more often one move wins than another."""

    size: float
    error: float
    """The standard error of `size`."""

    @property
    def is_mistake(self) -> bool:
        return self.size - _PROOF * self.error >= MISTAKE

    @property
    def is_in_doubt(self) -> bool:
        return not self.is_mistake and self.size + _HOPE * self.error >= MISTAKE


class Race:
    """The moves of one view, with the games that each has played so far."""

    def __init__(self, guesses: Guesses, played: rg.Action) -> None:
        self._guesses = guesses
        self._played = played
        self._results: dict[rg.Action, list[bool]] = {}

    def run(self, rivals: Sequence[rg.Action], games: int) -> tuple[rg.Action, int]:
        """Return the best move, and the number of games on which to compare it."""
        if 1 - self.chance(self._played, games) < WORTH_TELLING:
            return self._played, games
        for share, places in _HEATS:
            rivals = self._heat(rivals, math.ceil(share * games))[:places]
        if not rivals:
            return self._played, games
        best, total = rivals[0], games
        while total < _MOST_ROUNDS * games and self.gap(best, total).is_in_doubt:
            total += games
        return best if self.gap(best, total).size > 0 else self._played, total

    def chance(self, action: rg.Action, games: int) -> float:
        return sum(self._wins(action, games)) / games

    def gap(self, action: rg.Action, games: int) -> Gap:
        """How much better the action is than the move that was played.

        This is Bonett and Price's estimate for paired results. It adds one game that only the
        first move wins and one that only the second wins, so a few games never look like proof.
        """
        pairs = list(zip(self._wins(action, games), self._wins(self._played, games), strict=True))
        gained = (pairs.count((True, False)) + 1) / (games + 2)
        lost = (pairs.count((False, True)) + 1) / (games + 2)
        size = gained - lost
        return Gap(size, math.sqrt((gained + lost - size * size) / (games + 2)))

    def _heat(self, rivals: Sequence[rg.Action], games: int) -> list[rg.Action]:
        """The rivals that still have hope, best first. Equals keep their order."""
        gaps = {rival: self.gap(rival, games) for rival in rivals}
        hopeful = [r for r, gap in gaps.items() if gap.size + _HOPE * gap.error >= WORTH_TELLING]
        return sorted(hopeful, key=lambda rival: -gaps[rival].size)

    def _wins(self, action: rg.Action, games: int) -> list[bool]:
        """Whether the action wins in each of the first guesses. No game is played twice."""
        wins = self._results.setdefault(action, [])
        ends = self._guesses.play(action, range(len(wins), games))
        wins += [defeated == ENEMIES for defeated, _ in ends]
        return wins[:games]
