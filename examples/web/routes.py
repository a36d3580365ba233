"""The server's addresses, and the guard that keeps other sites' pages out."""

import contextlib
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

import regicide as rg
from messages import LANGUAGES, STATIC, Join, Message, NewTable
from tables import Hall, Refused
from visitor import MAX_MESSAGE_BYTES, Visitor, malformed, refuse

M = TypeVar("M", bound=Message)

RULES = {"rulebook": rg.RULEBOOK, "simplified": rg.SIMPLIFIED}
STATUS = {"foreign": 403, "bad_invite": 403, "no_such_table": 404, "no_free_seat": 409}
STATUS |= {"too_large": 413, "too_many_tables": 503, "not_stored": 503}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def make_app(hall: Hall, hosts: list[str] | None) -> FastAPI:
    """`hosts` are the names that the server answers to; `None` allows any."""
    app = FastAPI(openapi_url=None)

    def is_foreign(connection: HTTPConnection) -> bool:
        """Browsers say which site a page is from, but let it open a socket to any other.

        Checking the host too stops a site that points its own name at this machine.
        """
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        try:
            if hosts is not None and urlsplit(f"//{host}").hostname not in hosts:
                return True
            return origin is not None and urlsplit(origin).netloc != host
        except ValueError:
            return True

    @app.middleware("http")
    async def guard(request: Request, route: Callable[[Request], Awaitable[Response]]) -> Response:
        try:
            response = refusal("foreign") if is_foreign(request) else await route(request)
        except Refused as error:
            response = refusal(*error.args)
        except sqlite3.Error:
            logging.exception("A change could not be stored")
            response = refusal("not_stored")
        response.headers.update(HEADERS)
        return response

    @app.get("/api/languages")
    async def languages() -> list[str]:
        return LANGUAGES

    @app.post("/api/tables")
    async def create(request: Request) -> dict[str, str]:
        new = await read(request, NewTable)
        if new.bots >= new.players:
            raise Refused("malformed", "bots: one seat must be left for you")
        id, token = await hall.create(new.players, new.bots, RULES[new.rules], new.name)
        return {"table": id, "token": token}

    @app.post("/api/tables/{id}/seats")
    async def join(id: str, request: Request) -> dict[str, str]:
        guest = await read(request, Join)
        table = await hall.find(id)
        return {"table": id, "token": await table.sit(guest.invite, guest.name)}

    @app.websocket("/api/tables/{id}/socket")
    async def visit(id: str, socket: WebSocket) -> None:
        if is_foreign(socket):
            await socket.close()  # before accepting, this answers 403
            return
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            try:
                await Visitor(socket).serve(hall, id)
            except Refused as error:
                await refuse(socket, *error.args)
                await socket.close(code=1008)

    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app


async def read(request: Request, kind: type[M]) -> M:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            raise Refused("too_large")
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        raise malformed(error) from None


def refusal(code: str, text: str | None = None) -> Response:
    return JSONResponse({"type": "refused", "code": code, "text": text}, STATUS.get(code, 400))
