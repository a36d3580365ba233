"""Tables: who sits where, and moves that are stored before anyone hears of them."""

import asyncio
import hashlib
import logging
import random
import secrets
import sqlite3
from typing import TypedDict

import regicide as rg
from regicide.bots import expert_bot
from store import Store

MAX_TABLES = 1000
MAX_MOVES = 2000  # where yielding is free, a game need never end
IDLE_DAYS = 30


class Refused(Exception):
    """Its argument is a code, for which the page has words."""


class Seat(TypedDict):
    name: str
    bot: bool
    key: str
    """The hash of its owner's token, so that a copy of the database opens no seat."""


def _key(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _person(name: str) -> tuple[Seat, str]:
    token = secrets.token_urlsafe(24)
    return Seat(name=name, bot=False, key=_key(token)), token


def _bot(seat: int) -> Seat:
    return Seat(name=f"Bot {seat + 1}", bot=True, key="")


class Table:
    def __init__(self, hall: "Hall", id: str, invite: str, game: rg.Game, seats: list[Seat | None]):
        self.hall, self.id, self.invite, self.game, self.seats = hall, id, invite, game, seats
        self.listeners: dict[asyncio.Event, int | None] = {}  # each is set at a change; its seat
        self._lock = asyncio.Lock()  # held from checking a change until it is stored
        self._bots: asyncio.Task[None] | None = None

    def seat_of(self, token: str) -> int:
        for number, seat in enumerate(self.seats):
            if seat and secrets.compare_digest(seat["key"], _key(token)):
                return number
        raise Refused("bad_token")

    async def sit(self, invite: str, name: str) -> str:
        """Take the first free seat, and return the token that holds it."""
        if not secrets.compare_digest(_key(invite), _key(self.invite)):
            raise Refused("bad_invite")
        async with self._lock:
            if None not in self.seats:
                raise Refused("no_free_seat")
            seats = self.seats.copy()
            seats[self.seats.index(None)], token = _person(name)
            await self._reseat(seats)
        return token

    async def fill_with_bots(self) -> None:
        async with self._lock:
            await self._reseat([seat or _bot(number) for number, seat in enumerate(self.seats)])

    async def _reseat(self, seats: list[Seat | None]) -> None:
        await self.hall.store.set_seats(self.id, seats)
        self.seats = seats
        self._announce()

    async def play(self, action: rg.Action, seat: int | None, expect: int) -> None:
        """The library refuses a move out of turn, and by `expect` one that is sent twice."""
        async with self._lock:
            game = self.game.play(action, seat=seat, expect=expect)
            if expect >= MAX_MOVES:
                raise Refused("too_many_moves")
            await self.hall.store.add_move(self.id, expect, action)
            self.game = game
            self._announce()

    def _announce(self) -> None:
        for listener in self.listeners:
            listener.set()
        self.wake_bots()

    def wake_bots(self) -> None:
        if self._is_bots_turn() and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    def _is_bots_turn(self) -> bool:
        seat, state = self.seats[self.game.state.turn], self.game.state
        return bool(seat and seat["bot"] and not state.is_over and len(self.game.moves) < MAX_MOVES)

    async def _play_bots(self) -> None:
        while self._is_bots_turn() and self.id in self.hall.open:
            await asyncio.sleep(self.hall.bot_pause)
            state = self.game.state
            action = expert_bot(rg.observe(state, state.turn), random.Random())
            try:
                await self.play(action, state.turn, len(self.game.moves))
            except sqlite3.Error:
                logging.exception("A bot's move could not be stored; it will try again")
                await asyncio.sleep(5)


class Hall:
    """All the tables. One is read from the store when it is first asked for."""

    def __init__(self, store: Store, bot_pause: float) -> None:
        self.store, self.bot_pause = store, bot_pause
        self.open: dict[str, Table] = {}

    async def create(self, players: int, bots: int, rules: rg.Rules, name: str) -> tuple[str, str]:
        """Return the new table's id, and the token of its first seat."""
        for idle in await self.store.drop_idle(IDLE_DAYS):
            self.open.pop(idle, None)
        host, token = _person(name)
        seats = [host, *[_bot(n) if n >= players - bots else None for n in range(1, players)]]
        id, invite = secrets.token_urlsafe(12), secrets.token_urlsafe(12)
        start = rg.new_game(players, rules=rules)
        if not await self.store.add_table(id, invite, start, seats, MAX_TABLES):
            raise Refused("too_many_tables")
        return id, token

    async def find(self, id: str) -> Table:
        if id not in self.open:
            stored = await self.store.read_table(id)
            if stored is None:
                raise Refused("no_such_table")
            self.open.setdefault(id, Table(self, id, *stored))  # another may have read it meanwhile
        return self.open[id]
