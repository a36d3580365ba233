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
from regicide.analysis._playouts import Choice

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
    def is_clear(self) -> bool:
        """Whether the first move is better by enough to be worth telling why."""
        return self.size >= max(WORTH_TELLING, _PROOF * self.error)

    @property
    def is_in_doubt(self) -> bool:
        return not self.is_mistake and self.size + _HOPE * self.error >= MISTAKE


def gap(choice: Choice, action: rg.Action, other: rg.Action, games: int) -> Gap:
    """How much better the action is than the other.

    This is Bonett and Price's estimate for paired results. It adds one game that only the first
    move wins and one that only the second wins, so a few games never look like proof.
    """
    pairs = list(zip(choice.wins(action, games), choice.wins(other, games), strict=True))
    gained = (pairs.count((True, False)) + 1) / (games + 2)
    lost = (pairs.count((False, True)) + 1) / (games + 2)
    size = gained - lost
    return Gap(size, math.sqrt((gained + lost - size * size) / (games + 2)))


def race(
    choice: Choice, played: rg.Action, rivals: Sequence[rg.Action], games: int
) -> tuple[rg.Action, int]:
    """Return the best move, and the number of games on which to compare it."""
    if forced := [rival for rival in rivals if choice.forces(rival)]:
        rivals = forced[:1]  # no move can do better
    elif 1 - choice.chance(played, games) < WORTH_TELLING:
        return played, games
    else:
        for share, places in _HEATS:
            rivals = _heat(choice, played, rivals, math.ceil(share * games))[:places]
    if not rivals:
        return played, games
    best, total = rivals[0], games
    while total < _MOST_ROUNDS * games and gap(choice, best, played, total).is_in_doubt:
        total += games
    return best if gap(choice, best, played, total).size > 0 else played, total


def _heat(
    choice: Choice, played: rg.Action, rivals: Sequence[rg.Action], games: int
) -> list[rg.Action]:
    """The rivals that still have hope, best first. Equals keep their order."""
    gaps = {rival: gap(choice, rival, played, games) for rival in rivals}
    hopeful = [r for r, (size, error) in gaps.items() if size + _HOPE * error >= WORTH_TELLING]
    return sorted(hopeful, key=lambda rival: -gaps[rival].size)
