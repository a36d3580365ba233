"""Estimating how long a job will take, to choose between the kernel's two speeds."""

from collections import defaultdict

import regicide as rg
from regicide._kernel.jit.backend import Backend, Entry, choose_backend, why_not_compiled
from regicide._kernel.rules.position import ENEMIES

# About how long the interpreted expert takes to defeat one enemy.
_SECONDS_PER_ENEMY = 0.003

# For each entry point, the estimates of all the jobs that this process has started.
_seconds_so_far: defaultdict[Entry, float] = defaultdict(float)


def seconds_to_finish(board: rg.View | rg.State) -> float:
    """About how long one game from here takes without compiled code."""
    return _SECONDS_PER_ENEMY * (ENEMIES - board.defeated)


def backend_for(entry: Entry, seconds: float) -> Backend:
    """One short job is not worth compiling for, but a loop of them is. So their times add up."""
    _seconds_so_far[entry] += seconds
    return choose_backend(entry, seconds=seconds if why_not_compiled() else _seconds_so_far[entry])
