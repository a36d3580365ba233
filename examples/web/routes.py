"""The server's addresses."""

import asyncio
import mimetypes
from typing import TypeVar

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

import regicide as rg
from frames import summary
from guard import Guard
from hall import Hall
from messages import LANGUAGES, MAX_MESSAGE_BYTES, STATIC, Join, Look, Manual, Message, NewTable
from refusals import Refused, malformed
from regicide import svg
from visitor import Visitor

M = TypeVar("M", bound=Message)

STATUS = {"bad_invite": 403, "no_such_table": 404, "too_slow": 408, "too_large": 413}
STATUS |= {"no_free_seat": 409, "choose_seat": 409}
STATUS |= {"damaged": 500, "missing_rules": 503, "too_many_tables": 503, "not_stored": 503}
# Python takes these from the system, and Windows may say "text/plain". The page would be blank.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def make_app(
    hall: Hall, offered: dict[str, rg.Rules], hosts: list[str] | None, timeout: float
) -> FastAPI:
    """`timeout` is how many seconds the server waits for a browser that has gone silent."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, hosts=hosts)
    pictures = {str(card): svg.card(card) for card in rg.DECK}

    def rules_named(name: str) -> rg.Rules:
        if name not in offered:
            raise Refused("malformed", f"rules: they must be one of {', '.join(offered)}")
        return offered[name]

    @app.exception_handler(Refused)
    async def refuse(_: Request, refusal: Refused) -> Response:
        headers = {"Connection": "close"} if refusal.code == "too_slow" else None
        return JSONResponse(refusal.frame(), STATUS.get(refusal.code, 400), headers)

    @app.get("/api/languages")
    async def languages() -> list[str]:
        return LANGUAGES

    @app.get("/api/cards")
    async def cards() -> dict[str, str]:
        return pictures

    @app.get("/api/rules")
    async def choices() -> dict[str, dict[str, str]]:
        return {
            lang: {name: rg.describe(r, lang=lang, differences=True) for name, r in offered.items()}
            for lang in LANGUAGES
        }

    @app.post("/api/manual")
    async def manual(request: Request) -> dict[str, str]:
        asked = await read(request, Manual, timeout)
        table = await hall.find(asked.table) if asked.table else None
        rules = table.game.state.rules if table else rules_named(asked.rules)
        return {"text": rg.describe(rules, lang=asked.lang, full=True)}

    @app.post("/api/tables")
    async def create(request: Request) -> dict[str, str]:
        new = await read(request, NewTable, timeout)
        if new.bots >= new.players:
            raise Refused("malformed", "bots: one seat must be left for you")
        id, token = await hall.create(new.players, new.bots, rules_named(new.rules), new.name)
        return {"table": id, "token": token}

    @app.post("/api/tables/{id}/summary")  # a POST, to keep the token out of any log of addresses
    async def look(id: str, request: Request) -> dict[str, object]:
        question = await read(request, Look, timeout)
        return summary(await hall.find(id), question)

    @app.post("/api/tables/{id}/seats")
    async def join(id: str, request: Request) -> dict[str, str]:
        guest = await read(request, Join, timeout)
        await (await hall.find(id)).sit(guest)
        return {"table": id, "token": guest.token}

    @app.websocket("/api/tables/{id}/socket")
    async def visit(id: str, socket: WebSocket) -> None:
        await socket.accept()
        await Visitor(socket, hall, timeout).serve(id)

    for ending, media_type in TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app


async def read(request: Request, kind: type[M], timeout: float) -> M:
    body = b""
    try:
        async with asyncio.timeout(timeout):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_MESSAGE_BYTES:
                    raise Refused("too_large")
        return kind.model_validate_json(body)
    except (TimeoutError, ClientDisconnect):
        raise Refused("too_slow") from None
    except ValidationError as error:
        raise malformed(error) from None
