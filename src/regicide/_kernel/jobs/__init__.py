"""The one door to the kernel. Each job takes and returns the library's own values.

A job chooses for itself where it runs: compiled, interpreted, or in the core when the kernel
cannot follow a bot or a variant. The result is the same wherever it runs.
"""

from regicide._kernel.jobs.decisions import Bot, Level, built_in, choose, levels_of, rate
from regicide._kernel.jobs.games import BotFailure, End, Player, play_out, prepare_games
from regicide._kernel.jobs.warming import warm_up

__all__ = [
    "Bot",
    "BotFailure",
    "End",
    "Level",
    "Player",
    "built_in",
    "choose",
    "levels_of",
    "play_out",
    "prepare_games",
    "rate",
    "warm_up",
]
