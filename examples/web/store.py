"""Tables and their moves in SQLite. When a call returns, what it wrote is on the disk."""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

import regicide as rg
from refusals import Refused
from seats import UNUSED, Seat, Seats

_SETUP = """
PRAGMA locking_mode = EXCLUSIVE;  -- a second server on this folder fails at once
PRAGMA fullfsync = ON;  -- without this, macOS may leave a write in the drive's cache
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
PRAGMA user_version = 2;
"""
_SEATS: TypeAdapter[Sequence[Seat | None]] = TypeAdapter(Sequence[Seat | None])


class Stored(NamedTuple):
    invite: str
    game: rg.Game
    seats: Seats
    played_at: float
    """When the last move was made, or else when the table was made."""


class Store:
    def __init__(self, folder: Path) -> None:
        if sqlite3.sqlite_version_info < (3, 35):  # the first version with RETURNING
            found = ".".join(map(str, sqlite3.sqlite_version_info))
            raise sqlite3.NotSupportedError(
                f"the server needs SQLite 3.35 or later, and this Python has {found}"
            )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # private, since it holds every hand
        path = folder / "tables.sqlite3"
        self._db = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        if self._db.execute("PRAGMA user_version").fetchone()[0] > 2:
            raise sqlite3.DatabaseError("a newer version of this server made it")
        self._db.executescript(_SETUP)
        # One thread does all the waiting for the disk, so that other tables can play on.
        self._thread = ThreadPoolExecutor(1)

    async def _run(self, sql: str, *values: object) -> list[Any]:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(
                self._thread, lambda: list(self._db.execute(sql, values))
            )
        except sqlite3.Error as error:
            logging.error("The database failed: %s", error)
            raise Refused("not_stored") from error

    async def add_table(
        self, id: str, invite: str, start: rg.State, seats: Seats, most: int
    ) -> None:
        """Store a new table, unless there are `most` tables already."""
        sql = "INSERT INTO tables SELECT ?, ?, ?, ?, ? WHERE (SELECT count(*) FROM tables) < ?"
        row = id, invite, json.dumps(rg.to_dict(start)), _SEATS.dump_json(seats).decode()
        if not await self._run(f"{sql} RETURNING id", *row, time.time(), most):
            raise Refused("too_many_tables")

    async def has_table(self, id: str) -> bool:
        return bool(await self._run("SELECT 1 FROM tables WHERE id = ?", id))

    async def renew(self, id: str) -> None:
        """Keep a table for as long as one that has just been made."""
        await self._run("UPDATE tables SET made = ? WHERE id = ?", time.time(), id)

    async def set_seats(self, id: str, seats: Seats) -> None:
        sql = "UPDATE tables SET seats = ? WHERE id = ?"
        await self._run(sql, _SEATS.dump_json(seats).decode(), id)

    async def add_move(self, id: str, number: int, action: rg.Action) -> None:
        row = id, number, json.dumps(rg.to_dict(action)), time.time()
        await self._run("INSERT INTO moves VALUES (?, ?, ?, ?)", *row)

    async def read_table(self, id: str) -> Stored:
        """Read a table and replay its moves. A damaged table is refused, and left as it is."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._replay, id)
        except (ValueError, TypeError, RecursionError, sqlite3.Error) as error:
            if isinstance(error, rg.FormatError) and error.missing_variant:
                logging.error("Table %r needs other --rules: %s", id, error)
                raise Refused("missing_rules") from error
            logging.error("Table %r is damaged: %s", id, error)
            raise Refused("damaged") from error

    def _replay(self, id: str) -> Stored:
        rows = self._db.execute("SELECT invite, start, seats, made FROM tables WHERE id = ?", [id])
        if (row := rows.fetchone()) is None:
            raise Refused("no_such_table")
        invite, played_at = row[0], row[3]
        # Version 1 of the database wrote a free seat as null. Nothing else needs migrating.
        seats = [seat or UNUSED for seat in _SEATS.validate_json(row[2])]
        game = rg.Game(rg.from_dict(json.loads(row[1]), rg.State))
        if not isinstance(invite, str) or not invite:
            raise ValueError("it has no invitation")
        if len(seats) != game.state.players:
            raise ValueError(f"it has {len(seats)} seats for {game.state.players} players")
        sql = "SELECT number, action, made FROM moves WHERE table_id = ? ORDER BY number"
        for number, action, made in self._db.execute(sql, [id]).fetchall():
            if number != len(game.moves):
                raise ValueError(f"move {len(game.moves)} is missing")
            # The start holds the seed, so each move deals the same cards as the first time.
            game, played_at = game.play(rg.from_dict(json.loads(action), rg.Action)), made
        return Stored(invite, game, seats, float(played_at))

    async def drop_idle(self, days: float) -> list[str]:
        """Delete the tables at which nobody has moved for that many days. Return their ids."""
        sql = """DELETE FROM tables WHERE made < ?1 AND NOT EXISTS (
            SELECT 1 FROM moves WHERE table_id = tables.id AND moves.made >= ?1) RETURNING id"""
        return [id for (id,) in await self._run(sql, time.time() - days * 86_400)]
