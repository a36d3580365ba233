"""Who sits in a seat, and what they are called.

A person proves that a seat is theirs with a token, which is a random secret that their browser
keeps. The server stores only a hash of it, so a copy of the database gives nobody a seat.
"""

import hashlib
import secrets
import unicodedata
from typing import TypeAlias

from pydantic import BaseModel, Field


class Seat(BaseModel, frozen=True, strict=True):
    name: str
    bot: bool
    key: str = Field(pattern="^[0-9a-f]*$")
    """The hash of the owner's token. A bot has a key only while it plays for an absent person."""


Seats: TypeAlias = list[Seat | None]
"""A table's seats in order. `None` is a free seat."""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def person(name: str, token: str) -> Seat:
    return Seat(name=name, bot=False, key=digest(token))


def bot(number: int) -> Seat:
    return Seat(name=f"Bot {number + 1}", bot=True, key="")


def owned_by(seats: Seats, token: str | None) -> tuple[int, Seat] | None:
    """The seat that belongs to a token, with its number."""
    for number, seat in enumerate(seats):
        if seat and token is not None and secrets.compare_digest(seat.key, digest(token)):
            return number, seat
    return None


def names_of(seats: Seats) -> list[str]:
    """What to call each seat. Names that look the same get their seat's number added."""
    names = [seat.name if seat and seat.name else f"P{n}" for n, seat in enumerate(seats, 1)]
    looks = [unicodedata.normalize("NFKC", " ".join(name.split())).casefold() for name in names]
    return [
        f"{name} ({n + 1})" if looks.count(looks[n]) > 1 else name for n, name in enumerate(names)
    ]
