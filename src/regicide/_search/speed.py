"""Choosing the speed of a job from how long it would take without compiled code."""

import math
from collections import defaultdict

from regicide._kernel.ai.beam import step
from regicide._kernel.ai.games import play_match
from regicide._kernel.ai.lines import play_lines
from regicide._kernel.ai.playout import play_guess
from regicide._kernel.ai.scoring import score_view
from regicide._kernel.jit.backend import LOAD_SECONDS, choose_backend, why_not_compiled
from regicide._kernel.jit.cache import Entry
from regicide._kernel.jit.interpreted import Backend

_ENTRIES = (score_view, play_match, play_guess, play_lines, step)
# What the jobs of this process would have cost without compiled code.
seconds_so_far = defaultdict[Entry, float](float)


def backend_for(entry: Entry, seconds: float = math.inf, limit: float = math.inf) -> Backend:
    """The backend for a job that would take about `seconds` interpreted.

    One short job is not worth compiling for, but a loop of them is. So their times add up. A job
    that must end within `limit` seconds never waits longer than that for compiled code.
    """
    if seconds < math.inf and not why_not_compiled():
        seconds_so_far[entry] += seconds
        seconds = seconds_so_far[entry]
    return choose_backend(entry, seconds=min(seconds, limit))


def warm_up(may_compile: bool) -> bool:
    """Load or compile every entry point but those of `vector_env`. Return whether that worked."""
    # A job that is just worth loading for is not worth compiling for.
    seconds = math.inf if may_compile else LOAD_SECONDS
    return choose_backend(*_ENTRIES, seconds=seconds).compiled
