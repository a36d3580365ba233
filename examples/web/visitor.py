"""One page's socket: its limits, its requests, and keeping it up to date."""

import asyncio
import contextlib
import time
from collections.abc import Mapping
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

import regicide as rg
from coach import HINTS, REVIEWS
from frames import Frame, Teller, presence
from hall import Hall
from messages import INCOMING, MAX_MESSAGE_BYTES, GiveSeat, Hello, Incoming, Move, Why
from refusals import Refused, malformed
from tables import Table

MESSAGES_A_SECOND, BURST = 20, 40
TURNED_AWAY = 1008  # the closing code that tells a page not to try again


class Visitor:
    table: Table
    hello: Hello

    def __init__(self, socket: WebSocket, hall: Hall, timeout: float) -> None:
        self.socket, self.hall, self.timeout = socket, hall, timeout
        self.wake = asyncio.Event()  # set when the table changes, or a message arrives
        self.allowance, self.counted_at = float(BURST), time.monotonic()
        # What the page has been told so far.
        self.told_moves = 0
        self.told_seat: int | None = None
        self.told_changes: int | None = None
        self.told_presence: Frame | None = None

    @property
    def seat(self) -> int | None:
        """Where the page plays now. This changes when a seat is left, given away or taken back."""
        return self.table.seat_of(self.table.visitors[self.wake])

    async def serve(self, table_id: str) -> None:
        """Return when the page has left, has stopped reading, or has been turned away."""
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            try:
                await self.enter(table_id)
                try:
                    await self.converse()
                finally:
                    self.table.leave(self.wake)
            except Refused as refusal:
                await self.send(refusal.frame())
                await self.send_raw({"type": "websocket.close", "code": TURNED_AWAY})

    async def enter(self, table_id: str) -> None:
        hello = await self.parse(await asyncio.wait_for(self.socket.receive(), self.timeout))
        if not isinstance(hello, Hello):
            raise Refused("malformed")
        self.hello, self.table = hello, await self.hall.find(table_id)
        self.table.enter(self.wake, hello.token)

    async def converse(self) -> None:
        """Do one thing at a time, so that answers go out in the order of the requests."""
        while True:
            incoming = asyncio.create_task(self.socket.receive())
            incoming.add_done_callback(lambda _: self.wake.set())
            try:
                while not incoming.done():
                    await self.wait_for_news()
                    await self.catch_up()
            finally:
                incoming.cancel()
            await self.answer(incoming.result())

    async def wait_for_news(self) -> None:
        try:
            async with asyncio.timeout(self.timeout):
                await self.wake.wait()
        except TimeoutError:
            self.told_presence = None  # repeat it, so that the page knows the connection is alive
        self.wake.clear()

    async def catch_up(self) -> None:
        """Send what has changed. Nothing queues up for a slow page: its next frame holds more."""
        table = self.table
        if table.is_deleted:
            raise Refused("no_such_table")
        if (now := presence(table, self.seat)) != self.told_presence:
            self.told_presence = now
            await self.send(now | {"timeout": self.timeout})
        if table.changes != self.told_changes:
            if self.seat != self.told_seat:  # the log must be told again, as this seat saw it
                self.told_seat, self.told_moves = self.seat, 0
            teller = self.teller()
            frame = teller.table_frame(self.told_moves)
            self.told_changes, self.told_moves = table.changes, teller.at
            # Under a variant they can take a second. Otherwise a thread costs more than they do.
            is_slow = teller.legal and table.game.state.rules.variants
            frame["previews"] = (
                await asyncio.to_thread(teller.previews) if is_slow else teller.previews()
            )
            await self.send(frame)
            if len(frame["moves"]) > 1:  # a long history is costly, so give other tables a turn
                await asyncio.sleep(len(frame["moves"]) / 2000)

    async def answer(self, received: Mapping[str, Any]) -> None:
        """Answer one message with `refused`, or else with its result and then `done`."""
        try:
            await self.handle(await self.parse(received))
        except rg.IllegalAction as error:
            await self.send(Refused(error.reason, self.teller().say(error)).frame())
        except rg.RegicideError as error:  # an action or a card that could not be read
            await self.send(Refused("malformed", self.teller().say(error)).frame())
        except Refused as refusal:
            await self.send(refusal.frame())
        else:
            await self.catch_up()
            await self.send({"type": "done"})

    async def handle(self, message: Incoming) -> None:
        if isinstance(message, Hello):
            self.hello, self.told_moves, self.told_changes = message, 0, None
            return
        if self.seat is not None:  # a person sent this, so they are there
            self.table.stop_asking(self.seat)
        if isinstance(message, Move):
            action = rg.from_dict(message.action, rg.Action)
            await self.table.play(action, self.seat, message.expect)
        elif message.type == "review":
            if not self.table.game.state.is_over:  # a review tells what was in each hand
                raise Refused("not_over")
            REVIEWS.add(self.table.review, self.table.announce)
        elif self.seat is None:
            raise Refused("spectator")
        elif isinstance(message, Why):
            await self.send(self.teller().why(message))
        elif isinstance(message, GiveSeat):
            await self.table.give_away(message.seat, message.to, by=self.seat)
        elif message.type == "hint":
            job = self.table.hint
            await self.send(await asyncio.to_thread(self.teller().hint))
            if job is self.table.hint:  # no move was made meanwhile
                HINTS.add(job, self.table.announce)  # the reason follows in a `table` frame
        elif message.type == "rematch":
            await self.hall.start_rematch(self.table)

    async def parse(self, received: Mapping[str, Any]) -> Incoming:
        if received["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        now = time.monotonic()
        self.allowance = min(self.allowance + (now - self.counted_at) * MESSAGES_A_SECOND, BURST)
        self.counted_at = now
        if self.allowance < 1:
            await asyncio.sleep(0.1 / MESSAGES_A_SECOND)  # a flood must not starve other tables
            raise Refused("too_fast")
        self.allowance -= 1
        content = received.get("bytes") or (received.get("text") or "").encode()
        if len(content) > MAX_MESSAGE_BYTES:
            raise Refused("too_large")
        try:
            return INCOMING.validate_json(content)
        except ValidationError as error:
            raise malformed(error) from None

    def teller(self) -> Teller:
        return Teller(self.table, self.table.visitors[self.wake], self.hello.lang)

    async def send(self, frame: Frame) -> None:
        await self.send_raw({"type": "websocket.send", "text": to_json(frame).decode()})

    async def send_raw(self, message: dict[str, object]) -> None:
        """Raises `TimeoutError` if the page has stopped reading, so that it loses its place."""
        try:
            async with asyncio.timeout(self.timeout):
                await self.socket.send(message)
        except RuntimeError:  # the socket has closed
            raise WebSocketDisconnect from None
