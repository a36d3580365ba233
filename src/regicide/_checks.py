"""Checks of the arguments that callers pass. Every layer uses this one set."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from numbers import Integral
from random import SystemRandom
from typing import Any, SupportsIndex, TypeVar

from regicide._errors import InvalidSetup

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

MAX_PLAYERS = 4
MAX_HAND = 10
MAX_SEED_LENGTH = 1000


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def check_type(name: str, value: object, kind: type[T], hint: str = "") -> T:
    """`hint` tells where such a value comes from."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "aeiou" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}" + (hint and f" ({hint})"), value)
    return value


def check_callable(name: str, value: F, wanted: str = "a function") -> F:
    if not callable(value):
        raise wrong_type(name, wanted, value)
    return value


def is_int(value: object) -> bool:
    """NumPy's integers count as ints. A bool does not, because `seat=True` is a mistake."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def plain_int(value: SupportsIndex) -> int:
    """Make a NumPy integer a plain one. Anything else is left for a later check to refuse."""
    return int(value) if is_int(value) else value  # type: ignore[return-value]


def check_int(name: str, value: SupportsIndex) -> int:
    """Return the value as a plain int. No argument needs more than 64 bits."""
    if not is_int(value):
        raise wrong_type(name, "an int", value)
    number = int(value)
    if number.bit_length() > 64:
        raise InvalidSetup(f"{name} must not be such a long number")
    return number


def check_range(name: str, value: SupportsIndex, low: int, high: int | None = None) -> int:
    """Return the value as a plain int, if it is from `low` to `high`. `None` is no upper limit."""
    if type(value) is int and high is not None and low <= value <= high:
        return value
    number = check_int(name, value)
    if high is None and number < low:
        raise InvalidSetup(f"{name} must be at least {low}, not {number}")
    if high is not None and not low <= number <= high:
        allowed = low if low == high else f"from {low} to {high:,}"
        raise InvalidSetup(f"{name} must be {allowed}, not {number}")
    return number


def check_players(players: SupportsIndex) -> int:
    return check_range("players", players, 1, MAX_PLAYERS)


def bounded(name: str, items: Iterable[T], most: int = 100_000) -> Sequence[T]:
    """The items as a sequence. An iterator may be endless, so it is read only up to a limit."""
    if isinstance(items, (list, tuple)):
        return items
    found = list(islice(items, most + 1))
    if len(found) > most:
        raise InvalidSetup(f"{name} may have at most {most:,} items")
    return found


def seed_text(seed: SupportsIndex | str | None) -> str:
    """A seed as the text that a state keeps. `None` gets a seed that nobody can guess.

    The text is normalized (NFC), because some keyboards write "ñ" as one character, some as two.
    """
    if seed is None:
        return SystemRandom().randbytes(16).hex()
    if not isinstance(seed, str) and not is_int(seed):
        raise wrong_type("seed", "an int, a str or None", seed)
    # Normalizing a huge text is slow, and Python refuses to write out a huge int. So both are
    # measured first. One character of the result comes from at most four characters or four bits.
    size = len(seed) if isinstance(seed, str) else int(seed).bit_length()
    is_huge = size > 4 * MAX_SEED_LENGTH
    if is_huge or len(text := unicodedata.normalize("NFC", str(seed))) > MAX_SEED_LENGTH:
        raise InvalidSetup(f"a seed may have at most {MAX_SEED_LENGTH} characters")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InvalidSetup("a seed must be valid Unicode text") from None
    return text
