"""Whose a seat is, who plays it now, and who played it before.

A person proves that a seat is theirs with a token, which is a random secret that their browser
keeps. The server stores only a hash of it, so a copy of the database gives nobody a seat.

A seat stays its owner's while it is free, and while a bot plays it. It changes owner only when
another person chooses it. That may be a mistake, so until a move has been made in the seat, freeing
it gives it back.
"""

import hashlib
import re
import secrets
import unicodedata
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, Field

from refusals import Refused

BOT_WORDS = {"zh": "机器人"}  # the other languages say "bot"
# Line breaks and other controls, and the marks that change the direction of the text after them
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
PlainName = Annotated[str, AfterValidator(lambda name: " ".join(_CONTROLS.sub(" ", name).split()))]


class Seat(BaseModel, frozen=True, strict=True):
    name: PlainName
    key: str = Field(pattern="^[0-9a-f]*$")
    """The hash of the owner's token. It is empty if no person has had this seat."""
    bot: bool
    free: bool = False
    earlier: tuple[tuple[int, PlainName], ...] = ()
    """Who played here before, oldest first: the number of moves when they left, and their name."""
    taken_from: "Seat | None" = None
    """The seat as it was before its owner chose it, if it was another's and has not moved since."""

    def player(self, move: int | None = None) -> str:
        """Who plays here now, or who played here at that move."""
        for left_at, name in self.earlier:
            if move is not None and move < left_at:
                return name
        return f"{self.name} (bot)" if self.bot and self.key and self.name else self.name

    def is_owner_playing(self) -> bool:
        return not (self.bot or self.free)

    def given_to(self, to: Literal["owner", "bot", "nobody"]) -> "Seat":
        if to == "nobody" and self.taken_from:
            return self.taken_from
        return self.model_copy(update={"bot": to == "bot", "free": to == "nobody"})

    def taken_by(self, name: str, token: str) -> "Seat":
        """A guest who gives the owner's name counts as that owner on a new device."""
        seat = Seat(name=name, key=digest(token), bot=False)
        is_anothers = self.key and _look(self.name) != _look(seat.name)
        return seat.model_copy(update={"taken_from": self}) if is_anothers else seat

    def replacing(self, old: "Seat", moves: int) -> Self:
        """This seat with the history of `old`, whose place it takes after that many moves."""
        earlier, last_change = old.earlier, old.earlier[-1][0] if old.earlier else 0
        if old != UNUSED and old.player() != self.player() and moves > last_change:
            earlier += ((moves, old.player()),)
        return self.model_copy(update={"earlier": earlier})

    def without_history(self) -> Self:
        return self.model_copy(update={"earlier": (), "taken_from": None})


Seats: TypeAlias = list[Seat]
Names: TypeAlias = tuple[str, ...]
UNUSED = Seat(name="", key="", bot=False, free=True)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def with_bot(seat: Seat, number: int) -> Seat:
    return seat.given_to("bot") if seat.key else Seat(name=f"Bot {number + 1}", key="", bot=True)


def owned_by(seats: Seats, token: str | None) -> int | None:
    """The number of the seat that belongs to a token."""
    if token is None:
        return None
    key = digest(token)
    return next((n for n, seat in enumerate(seats) if secrets.compare_digest(seat.key, key)), None)


def choose_free(seats: Seats, wanted: int | Literal["new"]) -> int:
    """The seat for a newcomer. A new seat is a free one that has no owner."""
    if not any(seat.free for seat in seats):
        raise Refused("no_free_seat")
    for number, seat in enumerate(seats):
        if seat.free and (number == wanted or (wanted == "new" and not seat.key)):
            return number
    raise Refused("choose_seat")


def names_of(seats: Seats, lang: str, move: int | None = None) -> Names:
    """What to call each seat, now or at a move. Names that look alike get their seat's number."""
    names = [_translate(seat.player(move), lang) or f"P{n}" for n, seat in enumerate(seats, 1)]
    looks = [_look(name) for name in names]
    return tuple(
        f"{name} ({n + 1})" if looks.count(looks[n]) > 1 else name for n, name in enumerate(names)
    )


def _translate(name: str, lang: str) -> str:
    """Bots are stored in English, as in "Bot 3" and "Ana (bot)"."""
    return re.sub(r"^Bot(?= \d$)|(?<= \()bot(?=\)$)", lambda m: BOT_WORDS.get(lang, m[0]), name)


def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
