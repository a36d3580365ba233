"""Whose a seat is, who plays it now, and who played it before.

A person proves that a seat is theirs with a token, which is a random secret that their browser
keeps. The server stores only a hash of it, so a copy of the database gives nobody a seat.

A seat stays its owner's while it is free, and while a bot plays it. It changes owner only when
another person chooses it.
"""

import hashlib
import secrets
import unicodedata
from typing import Literal, Self, TypeAlias

from pydantic import BaseModel, Field

from refusals import Refused


class Seat(BaseModel, frozen=True, strict=True):
    name: str
    key: str = Field(pattern="^[0-9a-f]*$")
    """The hash of the owner's token. It is empty if no person has had this seat."""
    bot: bool
    free: bool = False
    earlier: tuple[tuple[int, str], ...] = ()
    """Who played here before, oldest first: the number of moves when they left, and their name."""

    def player(self, move: int | None = None) -> str:
        """Who plays here now, or who played here at that move."""
        for left_at, name in self.earlier:
            if move is not None and move < left_at:
                return name
        return f"{self.name} (bot)" if self.bot and self.key and self.name else self.name

    def is_owner_playing(self) -> bool:
        return not (self.bot or self.free)

    def given_to(self, to: Literal["owner", "bot", "nobody"]) -> Self:
        return self.model_copy(update={"bot": to == "bot", "free": to == "nobody"})

    def replacing(self, old: "Seat", moves: int) -> Self:
        """This seat with the history of `old`, whose place it takes after that many moves."""
        earlier, last_change = old.earlier, old.earlier[-1][0] if old.earlier else 0
        if old != UNUSED and old.player() != self.player() and moves > last_change:
            earlier += ((moves, old.player()),)
        return self.model_copy(update={"earlier": earlier})


Seats: TypeAlias = list[Seat]
Names: TypeAlias = tuple[str, ...]
UNUSED = Seat(name="", key="", bot=False, free=True)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def person(name: str, token: str) -> Seat:
    return Seat(name=name, key=digest(token), bot=False)


def with_bot(seat: Seat, number: int) -> Seat:
    return seat.given_to("bot") if seat.key else Seat(name=f"Bot {number + 1}", key="", bot=True)


def owned_by(seats: Seats, token: str | None) -> int | None:
    """The number of the seat that belongs to a token."""
    for number, seat in enumerate(seats):
        if token is not None and secrets.compare_digest(seat.key, digest(token)):
            return number
    return None


def choose_free(seats: Seats, wanted: int | Literal["new"] | None, name: str) -> int:
    """The seat for a newcomer. A new seat is a free one that has no owner.

    One who does not choose gets the seat that has their name, a new one, or the only free one.
    """
    free = [number for number, seat in enumerate(seats) if seat.free]
    new = [number for number in free if not seats[number].key]
    if not free:
        raise Refused("no_free_seat")
    if wanted is None:
        named = [number for number in free if name and _look(seats[number].name) == _look(name)]
        fitting = named or new[:1] or free
    else:
        fitting = new[:1] if wanted == "new" else [number for number in free if number == wanted]
    if len(fitting) != 1:
        raise Refused("choose_seat")
    return fitting[0]


def names_of(seats: Seats, move: int | None = None) -> Names:
    """What to call each seat, now or at a move. Names that look alike get their seat's number."""
    names = [seat.player(move) or f"P{n}" for n, seat in enumerate(seats, 1)]
    looks = [_look(name) for name in names]
    return tuple(
        f"{name} ({n + 1})" if looks.count(looks[n]) > 1 else name for n, name in enumerate(names)
    )


def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
