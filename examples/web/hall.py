"""All the tables. A table is in memory while it is used, and otherwise only in the store."""

import asyncio
import secrets
import time

import regicide as rg
from refusals import Refused
from seats import UNUSED, Seats, digest, with_bot
from store import Store
from tables import Table

MAX_TABLES = 1000
IDLE_DAYS = 30


class Hall:
    def __init__(self, store: Store, bot_pause: float, idle_seconds: float = 60) -> None:
        self.store, self.bot_pause, self.idle_seconds = store, bot_pause, idle_seconds
        self.open: dict[str, Table] = {}
        self._opening: dict[str, asyncio.Task[Table]] = {}

    async def create(self, players: int, bots: int, rules: rg.Rules, name: str) -> tuple[str, str]:
        """Return the new table's id, and the token of its first seat."""
        id, invite, token = (secrets.token_urlsafe(size) for size in (12, 12, 24))
        others = [with_bot(UNUSED, n) if n >= players - bots else UNUSED for n in range(1, players)]
        await self._add(id, invite, [UNUSED.taken_by(name, token), *others], rules)
        return id, token

    async def start_rematch(self, table: Table) -> None:
        """Deal a new game for the same seats, tokens and invitation. A table has one rematch."""
        async with table.lock:
            if not table.game.state.is_over:
                raise Refused("not_over")
            if table.rematch is None:
                await self.store.renew(table.id)  # or making a table could delete this one as idle
                seats = [seat.without_history() for seat in table.seats]
                await self._add(_rematch_id(table), table.invite, seats, table.game.state.rules)
                table.rematch = _rematch_id(table)
            table.announce()

    async def _add(self, id: str, invite: str, seats: Seats, rules: rg.Rules) -> None:
        for deleted in await self.store.drop_idle(IDLE_DAYS):
            if table := self.open.pop(deleted, None):
                table.is_deleted = True
                table.announce()
        start = rg.new_game(len(seats), rules=rules)
        await self.store.add_table(id, invite, start, seats, MAX_TABLES)

    async def find(self, id: str) -> Table:
        """The table with this id. All who ask while it is being read share that one reading."""
        if table := self.open.get(id):
            table.used_at = time.monotonic()
            return table
        if id not in self._opening:
            self._opening[id] = asyncio.create_task(self._read(id))
        return await asyncio.shield(self._opening[id])

    async def _read(self, id: str) -> Table:
        try:
            table = Table(id, await self.store.read_table(id), self.store, self.bot_pause)
            if table.game.state.is_over and await self.store.has_table(_rematch_id(table)):
                table.rematch = _rematch_id(table)
        finally:
            del self._opening[id]
        self.open[id] = table
        self._forget_when_idle(table)
        return table

    def _forget_when_idle(self, table: Table) -> None:
        if table.is_in_use() or time.monotonic() - table.used_at < self.idle_seconds:
            asyncio.get_running_loop().call_later(self.idle_seconds, self._forget_when_idle, table)
        elif self.open.get(table.id) is table:
            del self.open[table.id]


def _rematch_id(table: Table) -> str:
    """The id follows from the first table, so the link between the two needs no storing."""
    return digest(f"rematch {table.id} {table.invite}")[:24]
