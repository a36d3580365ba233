"""Only this package calls the kernel. Each job takes and returns the library's own values.

A job chooses for itself where it runs: compiled, interpreted, or in the core when the kernel
cannot follow a bot or a variant. The result is the same wherever it runs.
"""

# mypy: implicit-reexport
# ruff: noqa: F401
from regicide._kernel.ai.playout import MAX_GAME_MOVES
from regicide._search.deals import solve
from regicide._search.decisions import Bot, Level, built_in, choose, levels_of, rate
from regicide._search.endings import PLAYS, forced_wins, judge_ending
from regicide._search.games import BotFailure, End, GameSeries, enemy_count, play_out, prepare_games
from regicide._search.guesses import Guesser, Playout
from regicide._search.master import master_action
from regicide._search.speed import warm_up
