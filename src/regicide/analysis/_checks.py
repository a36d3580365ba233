"""Checks of the arguments that the functions of the analysis share."""

from collections.abc import Callable
from numbers import Integral

import regicide as rg

MAX_GAMES = 1_000_000

Progress = Callable[[int], object]


def check_kind(name: str, value: object, kind: type, hint: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__} ({hint}), not {type(value).__name__}")


def check_count(name: str, count: int, most: int | None = None) -> int:
    """Return the count as a plain int, if it is from 1 to `most`."""
    if not isinstance(count, Integral) or isinstance(count, bool):
        raise TypeError(f"{name} must be an int, not {type(count).__name__}")
    count = int(count)
    if count < 1 or (most is not None and count > most):
        allowed = "at least 1" if most is None else f"from 1 to {most:,}"
        shown = count if count.bit_length() <= 64 else "such a long number"
        raise rg.InvalidSetup(f"{name} must be {allowed}, not {shown}")
    return count


def check_seed(seed: int | str) -> str:
    """Return the seed as a state would keep it."""
    if not isinstance(seed, str | Integral) or isinstance(seed, bool):
        raise TypeError(f"seed must be an int or a str, not {type(seed).__name__}")
    return str(rg.new_game(seed=seed).seed)


def check_progress(progress: Progress | None) -> Progress:
    """Return the function, or one that does nothing."""
    if progress is None:
        return lambda _: None
    if not callable(progress):
        raise TypeError(f"progress must be a function or None, not {type(progress).__name__}")
    return progress
