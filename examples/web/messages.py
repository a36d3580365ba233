"""Everything that a browser may send. Anything else is refused as `malformed`."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

STATIC = Path(__file__).with_name("static")
LANGUAGES = sorted(path.stem for path in STATIC.glob("words/*.js"))
MAX_MESSAGE_BYTES = 2048

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


# The bodies of POST requests


class NewTable(Message):
    name: Name
    players: int = Field(ge=1, le=4)
    bots: int = Field(ge=0, le=3)
    rules: Literal["rulebook", "simplified"]


class Join(Message):
    """Take a seat. A browser that chooses its own `token` can safely send this twice."""

    name: Name
    invite: str
    token: str | None = Field(default=None, min_length=32)


class Look(Message):
    """Ask about a table, and about what this token and this invitation are worth there."""

    token: str | None = None
    invite: str = ""


# The messages on a socket


class Hello(Message):
    """The first message. It is sent again to change language. A spectator has no token."""

    type: Literal["hello"]
    token: str | None
    lang: str = Field(pattern=f"^({'|'.join(LANGUAGES)})$")
    version: Literal[1, 2] = 1
    """Version 2 also gets `presence` and `done` frames, which an older page would not expect."""


class Move(Message):
    type: Literal["move"]
    action: dict[str, Any]
    expect: int = Field(ge=0, le=1_000_000)
    """How many moves the sender has seen."""


class Why(Message):
    """Ask why `card` cannot join the `chosen` cards."""

    type: Literal["why"]
    chosen: list[str]
    card: str


class GiveSeat(Message):
    type: Literal["give_seat"]
    seat: int = Field(ge=0, le=3)
    to: Literal["bot", "nobody"]


class Request(Message):
    type: Literal["hint", "fill", "rematch"]


Incoming: TypeAlias = Hello | Move | Why | GiveSeat | Request
INCOMING: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])
