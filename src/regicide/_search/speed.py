"""Choosing the speed of a job from how long it would take without compiled code."""

import logging
import math
from collections import defaultdict

import attrs

from regicide._kernel.jit.backend import (
    LOAD_SECONDS,
    Backend,
    Entry,
    choose_backend,
    why_not_compiled,
)

_log = logging.getLogger("regicide.kernel")


@attrs.define
class _Process:
    """Whether `warm_up` has loaded the compiled code, and what the jobs so far have cost."""

    is_warm: bool = False
    seconds_so_far: defaultdict[Entry, float] = attrs.Factory(lambda: defaultdict(float))


process = _Process()


def backend_for(*entries: Entry, seconds: float = math.inf) -> Backend:
    """The backend for a job that would take about `seconds` interpreted.

    One short job is not worth compiling for, but a loop of them is. So their times add up.
    """
    if seconds < math.inf and not why_not_compiled():
        process.seconds_so_far[entries[0]] += seconds
        seconds = process.seconds_so_far[entries[0]]
    return choose_backend(*entries, seconds=seconds)


def announce_core(reason: str, seconds: float) -> None:
    """Log that a long job will play in the core. The reason is "variant" or "bot"."""
    if seconds >= LOAD_SECONDS:
        facts = {"event": "interpreted", "reason": reason, "seconds": seconds}
        _log.info("Running without compiled code (%s)", reason, extra=facts)
