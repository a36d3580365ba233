"""Answers to a player's questions: our chances, our mistakes, and whether we could have won.

It needs no extra. With Numba installed it gives the same answers, far sooner. Added in 1.1.
"""

from regicide.analysis._chances import analyze, win_chance
from regicide.analysis._deal import difficulty, solve
from regicide.analysis._review import Review, Verdict, review

__all__ = ["Review", "Verdict", "analyze", "difficulty", "review", "solve", "win_chance"]
