"""Making the compiled code of the bots and the analysis ready before a job needs it."""

import math

from regicide._kernel.ai.beam import step
from regicide._kernel.ai.games import play_match
from regicide._kernel.ai.playout import play_guess
from regicide._kernel.jit.backend import LOAD_SECONDS, choose_backend
from regicide._search.speed import process

_ENTRIES = (play_match, play_guess, step)


def warm_up(may_compile: bool) -> bool:
    """Load or compile every entry point but those of `vector_env`. Return whether that worked."""
    # A job that is just worth loading for is not worth compiling for.
    seconds = math.inf if may_compile else LOAD_SECONDS
    process.is_warm = choose_backend(*_ENTRIES, seconds=seconds).compiled
    return process.is_warm
