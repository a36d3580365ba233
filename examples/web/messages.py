"""What a browser may send, and all that it is sent. No secret leaves by any other way."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

import regicide as rg
from tables import Table

STATIC = Path(__file__).with_name("static")
LANGUAGES = sorted(path.stem for path in STATIC.glob("words/*.js"))
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Message):
    name: Name
    players: int = Field(ge=1, le=4)
    bots: int = Field(ge=0, le=3)
    rules: Literal["rulebook", "simplified"]


class Join(Message):
    name: Name
    invite: str


class Hello(Message):
    """The first message on a socket, and again to change language. No token: a spectator."""

    type: Literal["hello"]
    token: str | None
    lang: str = Field(pattern=f"^({'|'.join(LANGUAGES)})$")


class Move(Message):
    type: Literal["move"]
    action: dict[str, Any]
    expect: int = Field(ge=0, le=1_000_000)


class Request(Message):
    type: Literal["hint", "fill"]


INCOMING: TypeAdapter[Hello | Move | Request] = TypeAdapter(
    Annotated[Hello | Move | Request, Field(discriminator="type")]
)


def names_at(table: Table) -> list[str]:
    return [seat["name"] if seat else "" for seat in table.seats]


def table_frame(table: Table, seat: int | None, lang: str, since: int) -> dict[str, Any]:
    """The table as one seat may see it, with the moves from number `since` on."""
    view, names = rg.observe(table.game.state, seat), names_at(table)

    def say(value: rg.Event | rg.Card | rg.Preview | rg.Rules | rg.Outcome | rg.Medal) -> str:
        return rg.describe(value, lang=lang, names=names)

    def option(action: rg.Action) -> dict[str, Any] | None:
        if isinstance(action, rg.Discard):
            return None  # a payment has nothing to preview
        seen = rg.preview(view, action)
        return {**rg.to_dict(seen), "text": say(seen)}

    shown = [*view.hand, *view.discard, *(card for play in view.table for card in play)]
    shown += [view.enemy.card] if view.enemy else []
    return {
        "type": "table",
        "view": rg.to_dict(view),
        "previews": [option(action) for action in rg.legal_actions(view)],
        "cards": {
            str(card): {"name": say(card), "value": view.rules.value(card)} for card in shown
        },
        "seats": [seat and {"name": seat["name"], "bot": seat["bot"]} for seat in table.seats],
        "invite": None if seat is None else table.invite,
        "since": since,
        "moves": [
            [{**rg.to_dict(event), "text": say(event)} for event in rg.redact(move.events, seat)]
            for move in table.game.moves[since:]
        ],
        "rules": say(view.rules),
        "ending": [say(value) for value in (view.outcome, view.medal) if value],
    }
