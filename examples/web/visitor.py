"""One browser's socket: its limits, its requests, and keeping it up to date."""

import asyncio
import contextlib
import logging
import random
import sqlite3
import time

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

import regicide as rg
from messages import INCOMING, Hello, Move, Request, names_at, table_frame
from regicide.bots import expert_bot
from tables import Hall, Refused, Table

MAX_MESSAGE_BYTES = 2048
MESSAGES_A_SECOND, BURST = 20, 40
MAX_SPECTATORS, MAX_SOCKETS_A_SEAT = 30, 8
HELLO_SECONDS = 10
HISTORY = 40  # the moves that a newcomer's log begins with


class Visitor:
    table: Table

    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.seat: int | None = None
        self.lang = "en"
        self.told = 0
        self.behind = asyncio.Event()
        self.allowance, self.counted_at = float(BURST), time.monotonic()

    async def serve(self, hall: Hall, table_id: str) -> None:
        """Raises `Refused` if the visitor may not stay."""
        hello = await asyncio.wait_for(self.receive(), HELLO_SECONDS)
        if not isinstance(hello, Hello):
            raise Refused("malformed")
        self.table = await hall.find(table_id)
        self.seat = None if hello.token is None else self.table.seat_of(hello.token)
        # Counted by seat, so that spectators cannot crowd a player out.
        most = MAX_SPECTATORS if self.seat is None else MAX_SOCKETS_A_SEAT
        if list(self.table.listeners.values()).count(self.seat) >= most:
            raise Refused("too_many_visitors")
        self.table.listeners[self.behind] = self.seat
        writer = asyncio.create_task(self.keep_up_to_date())
        try:
            await self.handle(hello)
            self.table.wake_bots()  # they may have been cut off by a restart
            while True:
                await self.answer()
        finally:
            del self.table.listeners[self.behind]
            writer.cancel()

    async def keep_up_to_date(self) -> None:
        """Nothing queues up for a slow browser: its next frame just holds more moves."""
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # the socket has closed
            while await self.behind.wait():
                self.behind.clear()
                frame = table_frame(self.table, self.seat, self.lang, self.told)
                self.told = len(self.table.game.moves)
                await self.socket.send_json(frame)

    async def answer(self) -> None:
        try:
            await self.handle(await self.receive())
        except rg.IllegalAction as error:
            words = rg.describe(error, lang=self.lang, names=names_at(self.table))
            await refuse(self.socket, error.reason, words)
        except rg.FormatError as error:
            await refuse(self.socket, "malformed", str(error))
        except Refused as error:
            await refuse(self.socket, *error.args)
        except sqlite3.Error:
            logging.exception("A change could not be stored")
            await refuse(self.socket, "not_stored")

    async def receive(self) -> Hello | Move | Request:
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        now = time.monotonic()
        self.allowance = min(self.allowance + (now - self.counted_at) * MESSAGES_A_SECOND, BURST)
        self.counted_at = now
        if self.allowance < 1:
            await asyncio.sleep(0.1 / MESSAGES_A_SECOND)  # a flood must not starve other tables
            raise Refused("too_fast")
        self.allowance -= 1
        content = message.get("bytes") or (message.get("text") or "").encode()
        if len(content) > MAX_MESSAGE_BYTES:
            raise Refused("too_large")
        try:
            return INCOMING.validate_json(content)
        except ValidationError as error:
            raise malformed(error) from None

    async def handle(self, message: Hello | Move | Request) -> None:
        table = self.table
        if isinstance(message, Hello):
            self.lang, self.told = message.lang, max(len(table.game.moves) - HISTORY, 0)
            self.behind.set()
        elif isinstance(message, Move):
            await table.play(rg.from_dict(message.action, rg.Action), self.seat, message.expect)
        elif self.seat is None:
            raise Refused("spectator")
        elif message.type == "fill":
            await table.fill_with_bots()
        else:
            view = rg.observe(table.game.state, self.seat)
            if not rg.legal_actions(view):
                raise Refused("no_hint")
            action = expert_bot(view, random.Random())
            words = rg.describe(action, lang=self.lang, names=names_at(table))
            hint = {"action": rg.to_dict(action), "text": words, "at": len(table.game.moves)}
            await self.socket.send_json({"type": "hint", **hint})


def malformed(error: ValidationError) -> Refused:
    first = error.errors()[0]
    return Refused("malformed", ": ".join([*map(str, first["loc"]), first["msg"]])[:200])


async def refuse(socket: WebSocket, code: str, text: str | None = None) -> None:
    await socket.send_json({"type": "refused", "code": code, "text": text})
