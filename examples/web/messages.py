"""Everything that a browser may send. Anything else is refused as `malformed`."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

STATIC = Path(__file__).with_name("static")
LANGUAGES = sorted(path.stem for path in STATIC.glob("words/*.js"))
MAX_MESSAGE_BYTES = 2048

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20)]
Language = Annotated[str, StringConstraints(pattern=f"^({'|'.join(LANGUAGES)})$")]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


# The bodies of POST requests


class NewTable(Message):
    name: Name
    players: int = Field(ge=1, le=4)
    bots: int = Field(ge=0, le=3)
    rules: str


class Join(Message):
    """Take a seat. The browser makes up its own `token`, so it can safely send this twice."""

    token: str = Field(min_length=32)
    name: Name = ""
    invite: str = ""
    seat: int | Literal["new"] = "new"
    """A free seat's number, or "new" for any free seat that no person has had."""


class Look(Message):
    """Ask about a table, and about what this token and this invitation are worth there."""

    token: str | None = None
    invite: str = ""


class Manual(Message):
    """Ask how to play: at this table, or else under these rules."""

    lang: Language
    table: str | None = None
    rules: str = "rulebook"


# The messages on a socket


class Hello(Message):
    """The first message. It is sent again to change language. A stranger has no token."""

    type: Literal["hello"]
    token: str | None
    lang: Language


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
    type: Literal["hint", "here", "review", "rematch"]


Incoming: TypeAlias = Hello | Move | Why | GiveSeat | Request
INCOMING: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])
