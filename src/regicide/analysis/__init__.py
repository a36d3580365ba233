"""Answers to a player's questions: our chances, our mistakes, and why another move was better.

It needs no extra. With Numba installed it gives the same answers, far sooner. Added in 1.1.
"""

from regicide.analysis._chances import analyze, win_chance
from regicide.analysis._explain import explain
from regicide.analysis._explanation import Explanation
from regicide.analysis._open_hands import difficulty, forced_wins, solve
from regicide.analysis._reasons import Cause, Point
from regicide.analysis._review import Review, Verdict, review
from regicide.analysis._stats import SeatStats, stats

__all__ = [
    "Cause",
    "Explanation",
    "Point",
    "Review",
    "SeatStats",
    "Verdict",
    "analyze",
    "difficulty",
    "explain",
    "forced_wins",
    "review",
    "solve",
    "stats",
    "win_chance",
]
