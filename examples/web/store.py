"""Tables and their moves in SQLite. When a call returns, what it wrote is on the disk."""

import asyncio
import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import regicide as rg

_SETUP = """
PRAGMA locking_mode = EXCLUSIVE;  -- a second server on this folder fails at once
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, invite TEXT, start TEXT, seats TEXT, made REAL
);
CREATE TABLE IF NOT EXISTS moves (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, action TEXT, made REAL,
    PRIMARY KEY (table_id, number)
);
PRAGMA user_version = 1;
"""


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds every hand
        path = folder / "tables.sqlite3"
        self._db = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        if self._db.execute("PRAGMA user_version").fetchone()[0] > 1:
            raise sqlite3.DatabaseError("a newer version of this server made it")
        self._db.executescript(_SETUP)
        # One thread does all the waiting for the disk, so that other tables play on.
        self._thread = ThreadPoolExecutor(1)

    async def _run(self, sql: str, *values: object) -> list[Any]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, lambda: list(self._db.execute(sql, values)))

    async def add_table(
        self, id: str, invite: str, start: rg.State, seats: object, most: int
    ) -> bool:
        """False if there are `most` tables already."""
        sql = "INSERT INTO tables SELECT ?, ?, ?, ?, ? WHERE (SELECT count(*) FROM tables) < ?"
        row = id, invite, json.dumps(rg.to_dict(start)), json.dumps(seats), time.time()
        return bool(await self._run(f"{sql} RETURNING id", *row, most))

    async def set_seats(self, id: str, seats: object) -> None:
        await self._run("UPDATE tables SET seats = ? WHERE id = ?", json.dumps(seats), id)

    async def add_move(self, id: str, number: int, action: rg.Action) -> None:
        row = id, number, json.dumps(rg.to_dict(action)), time.time()
        await self._run("INSERT INTO moves VALUES (?, ?, ?, ?)", *row)

    async def read_table(self, id: str) -> tuple[str, rg.Game, Any] | None:
        """A table's invitation, game and seats. The seed deals the same cards in the replay."""
        rows = await self._run("SELECT invite, start, seats FROM tables WHERE id = ?", id)
        if not rows:
            return None
        invite, start, seats = rows[0]
        game = rg.Game(rg.from_dict(json.loads(start), rg.State))
        sql = "SELECT action FROM moves WHERE table_id = ? ORDER BY number"
        for (action,) in await self._run(sql, id):
            game = game.play(rg.from_dict(json.loads(action), rg.Action))
        return invite, game, json.loads(seats)

    async def drop_idle(self, days: float) -> list[str]:
        """Delete the tables at which nobody has moved for so long, and return their ids."""
        sql = """DELETE FROM tables WHERE made < ?1 AND NOT EXISTS (
            SELECT 1 FROM moves WHERE table_id = tables.id AND moves.made >= ?1) RETURNING id"""
        return [id for (id,) in await self._run(sql, time.time() - days * 86_400)]
