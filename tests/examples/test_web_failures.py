"""The server with a damaged database, with clients that stall, and on other systems."""

import asyncio
import contextlib
import gc
import importlib
import json
import math
import os
import socket
import sqlite3
import sys
import time
import types
import urllib.request
import weakref
from pathlib import Path

import pytest

import regicide as rg
from tests.examples.web import (
    EXAMPLE,
    LAST_KING,
    NEW,
    RIGGED,
    Server,
    eventually,
    hear,
    long_game,
    visit,
)

pytestmark = pytest.mark.slow
WebSocketException = pytest.importorskip("websockets").WebSocketException

GAME = long_game(2)
SEATS = [{"name": "Ana", "bot": False, "key": "0"}, None]
DAMAGE = [
    "DELETE FROM moves WHERE table_id = ? AND number = 0",
    "UPDATE moves SET number = number + 1000 WHERE table_id = ? AND number > 3",
    "UPDATE moves SET action = '{' WHERE table_id = ? AND number = 2",
    "UPDATE moves SET action = NULL WHERE table_id = ? AND number = 2",
    """UPDATE moves SET action = '{"type": "flip_jester"}' WHERE table_id = ? AND number = 2""",
    "UPDATE tables SET start = '{}' WHERE id = ?",
    "UPDATE tables SET start = CAST(x'ff' AS TEXT) WHERE id = ?",
    "UPDATE tables SET start = printf('%.100000c', '[') WHERE id = ?",
    "UPDATE tables SET invite = NULL WHERE id = ?",
    "UPDATE tables SET seats = NULL WHERE id = ?",
    "UPDATE tables SET seats = '[null]' WHERE id = ?",
    "UPDATE tables SET seats = '[{}, 3]' WHERE id = ?",
    """UPDATE tables SET seats = replace(seats, '"0"', '"ñ"') WHERE id = ?""",
]
AS_ON_WINDOWS = """
import mimetypes
for ending in (".html", ".js", ".css", ".svg"):
    mimetypes.add_type("text/plain", ending)
"""
# Bots, hints, and the previews of a table of three never come to an end.
NEVER_DONE = """
import frames, tables, time
def stuck(*_):
    print("stuck", file=sys.stderr, flush=True)
    time.sleep(600)
tables.expert_bot = frames.first_hint = stuck
def preview(view, action, real=rg.preview):
    return stuck() if view.players == 3 else real(view, action)
rg.preview = preview
"""


@pytest.fixture
def example(monkeypatch):
    """Imports the example's modules, whose plain names must not outlast the test."""
    monkeypatch.syspath_prepend(EXAMPLE)
    yield importlib.import_module
    for name, module in list(sys.modules.items()):
        if Path(getattr(module, "__file__", None) or ".").parent == EXAMPLE:
            del sys.modules[name]


def add_game(db, table, made=None):
    made = time.time() if made is None else made
    row = table, "invite", json.dumps(rg.to_dict(GAME.start)), json.dumps(SEATS), made
    db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", row)
    for number, move in enumerate(GAME.moves[:-1]):
        row = table, number, json.dumps(rg.to_dict(move.action)), made
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", row)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web"), prelude=AS_ON_WINDOWS) as running:
        running.kill()
        with running.database() as db:
            db.execute("BEGIN")
            add_game(db, "sound")
            add_game(db, "old", made=0)
            for number, sql in enumerate(DAMAGE):
                add_game(db, str(number))
                assert db.execute(sql, [str(number)]).rowcount
            db.execute("COMMIT")
        running.start()
        yield running


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web"), "--timeout", "1") as running:
        yield running


@pytest.mark.parametrize("number", range(len(DAMAGE)))
def test_a_damaged_table_is_refused_alone(server, number):
    assert server.summary(number)["code"] == "damaged"
    with visit(server, number) as page:
        assert hear(page)["code"] == "damaged"
    assert f"Table '{number}' is damaged" in server.log.read_text()
    with visit(server, "sound") as page:
        assert len(hear(page)["moves"]) == len(GAME.moves) - 1 > 40


def test_a_table_that_is_deleted_tells_its_open_pages(server):
    with visit(server, "old") as page:
        hear(page)
        server.post("/api/tables", NEW)
        assert hear(page)["code"] == "no_such_table"


def test_files_have_their_types_whatever_the_system_says(server):
    wanted = {"": "text/html", "main.js": "text/javascript", "page.css": "text/css"}
    for path, expected in (wanted | {"icon.svg": "image/svg+xml"}).items():
        with urllib.request.urlopen(f"{server.url}/{path}") as response:
            assert response.headers.get_content_type() == expected
            assert response.headers["X-Content-Type-Options"] == "nosniff"


def half_a_post(server):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    head = "POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n"
    connection.sendall(head.encode() + b'{"name"')
    return connection


def test_a_post_that_stalls_times_out_and_one_that_is_cut_off_is_quiet(impatient):
    def is_timed_out():
        with contextlib.suppress(ConnectionError), half_a_post(impatient) as stalled:
            return stalled.recv(100).startswith(b"HTTP/1.1 408")

    half_a_post(impatient).close()
    eventually(is_timed_out)  # on a busy machine, a try may time out before its headers are read
    assert "Traceback" not in impatient.log.read_text()


def test_a_post_that_stalls_in_its_headers_is_closed(impatient):
    with socket.create_connection(("127.0.0.1", impatient.port), timeout=60) as stalled:
        stalled.sendall(b"POST /api/tables HTTP/1.1\r\nHost: loc")
        assert stalled.recv(1) == b""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot ask a process to stop gently")
def test_a_post_that_stalls_does_not_hold_up_shutdown(tmp_path):
    with Server(tmp_path, "--timeout", "3600") as server, half_a_post(server):
        server.summary("none")  # by its answer, the server has seen the stalled request too
        server.process.terminate()
        server.process.wait(60)
    assert "Application shutdown complete" in server.log.read_text()


def test_a_quiet_table_still_sends_signs_of_life(impatient):
    def hears_two():
        with contextlib.suppress(OSError, WebSocketException):
            host = impatient.post("/api/tables", NEW)
            if "token" in host:
                with visit(impatient, **host) as page:
                    return hear(page, "presence") == hear(page, "presence")
        return False

    eventually(hears_two)  # on a busy machine, the short timeout may end a try


def test_a_socket_that_never_reads_loses_its_place(example, tmp_path):
    class Deaf:
        """A socket whose buffers are full. It says hello, and then nothing."""

        hellos = [json.dumps({"type": "hello", "token": None, "lang": "en"})]  # noqa: RUF012

        async def receive(self):
            if not self.hellos:
                await asyncio.Future()
            return {"type": "websocket.receive", "text": self.hellos.pop()}

        async def send(self, _):
            places.append(len(hall.open[table].visitors))
            await asyncio.Future()

    async def visit_once():
        nonlocal table
        table, _ = await hall.create(1, 0, rg.RULEBOOK, "Ana")
        await asyncio.wait_for(example("visitor").Visitor(Deaf(), hall, 0.05).serve(table), 60)

    hall, table, places = example("hall").Hall(example("store").Store(tmp_path), 0), None, []
    asyncio.run(visit_once())
    assert (places, hall.open[table].visitors) == ([1], {})


def test_thirty_visitors_share_one_replay_and_an_idle_table_leaves_memory(example, tmp_path):
    store = example("store").Store(tmp_path)
    add_game(store._db, "stored")
    hall, replays, replay = example("hall").Hall(store, 0, idle_seconds=0.01), [], store._replay
    store._replay = lambda id: replays.append(id) or replay(id)
    clock = example("hall").time = types.SimpleNamespace(monotonic=lambda: 0)

    async def come_and_go():
        table, *others = await asyncio.gather(*[hall.find("stored") for _ in range(30)])
        assert replays == ["stored"]
        assert all(other is table for other in others)
        table.enter(wake := asyncio.Event(), None)
        clock.monotonic = lambda: math.inf  # from now on, only a visitor keeps the table open
        await asyncio.sleep(0.05)
        assert hall.open == {"stored": table}
        table.leave(wake)
        return weakref.ref(table)

    async def main():
        table = await come_and_go()
        async with asyncio.timeout(60):
            while hall.open:
                await asyncio.sleep(0.01)
        await asyncio.sleep(0)
        gc.collect()
        assert table() is None
        assert (await hall.find("stored")).game == GAME.undo()

    asyncio.run(main())


def test_a_move_that_cannot_be_stored_is_refused_and_not_made(example, tmp_path):
    store = example("store").Store(tmp_path)
    add_game(store._db, "stored")
    store._db.execute("PRAGMA query_only = ON")

    async def main():
        table, last = await example("hall").Hall(store, 0).find("stored"), GAME.moves[-1]
        with pytest.raises(example("refusals").Refused, match="not_stored"):
            await table.play(last.action, last.seat, len(GAME.moves) - 1)
        assert table.game == GAME.undo()

    asyncio.run(main())


def test_sqlite_is_new_enough_and_writes_through_the_drives_cache(example, tmp_path, monkeypatch):
    assert example("store").Store(tmp_path)._db.execute("PRAGMA fullfsync").fetchone() == (1,)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sys, "argv", ["server.py", "--data", str(tmp_path / "new")])
    with pytest.raises(SystemExit, match=r"needs SQLite 3\.35 or later, and this Python has 3\.34"):
        example("server").main()
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("web_plain.py", "", "RULES = "),
        ("json.py", "", "rename the file"),
        ("absent.py", None, "No such file|cannot find"),
    ],
)
def test_a_python_file_that_gives_no_rules_is_named(example, tmp_path, name, text, advice):
    if text is not None:
        (tmp_path / name).write_text(text)
    with pytest.raises(SystemExit, match=f"{name}: .*({advice})"):
        example("rules").read_rules([tmp_path / name])


def test_a_hint_gives_way_only_to_a_move_that_is_clearly_better(example):
    coach, poor = example("coach"), rg.Play("2H")
    coach.first_hint = lambda view: poor
    assert coach.explain_hint(rg.Game(LAST_KING)).action == rg.Play("10C")
    both_win = rg.position(hands=["2H 10C"], enemy="KS", damage=39, castle="", seed=0)
    assert coach.explain_hint(rg.Game(both_win)).action == poor


def test_a_hint_leaves_the_queue_when_its_position_has_passed(example, tmp_path):
    coach, begun = example("coach"), []

    async def never_ends(_, work, game, **options):
        begun.append(len(game.moves))
        await asyncio.Future()

    async def main():
        hall = example("hall").Hall(store := example("store").Store(tmp_path), 0)
        await store.add_table("t", "invite", GAME.start, [example("seats").UNUSED] * 2, 1)
        table = await hall.find("t")
        for number, move in enumerate(GAME.moves[: 2 * coach.MAX_JOBS]):
            coach.HINTS.add(table.hint, table.announce)  # a full queue would refuse this
            await table.play(move.action, move.seat, number)

    coach.to_process = types.SimpleNamespace(run_sync=never_ends)
    asyncio.run(main())
    assert begun == [0]


def test_a_slow_bot_hint_or_preview_holds_up_no_other_table(tmp_path):
    with Server(tmp_path, prelude=RIGGED + NEVER_DONE) as server:
        bots_turn = rg.position(hands=["2C", "3C"], enemy="JH", turn=1, seed=0)
        with_variant = rg.new_game(3, rules=rg.Rules(variants=[rg.variants.Mulligan()]))
        with (
            visit(server, **server.deal(bots_turn, bots=1)[0]),
            visit(server, **server.deal(with_variant, names=["Ana"])[0]),
            visit(server, **server.deal(rg.new_game(1))[0]) as hinted,
        ):
            hinted.send(json.dumps({"type": "hint"}))
            eventually(lambda: server.log.read_text().count("stuck") == 3)
            [other] = server.deal(rg.position(hands=["2C 10H"], enemy="JH", seed=0))
            assert len(server.play(other, rg.Play("2C"))["moves"]) == 1


def test_a_rematch_keeps_a_game_that_ended_long_ago(example, tmp_path):
    store = example("store").Store(tmp_path)
    add_game(store._db, "old", made=0)

    async def main():
        hall, last = example("hall").Hall(store, 0), GAME.moves[-1]
        table = await hall.find("old")
        await table.play(last.action, last.seat, len(GAME.moves) - 1)
        store._db.execute("UPDATE moves SET made = 0")
        await hall.start_rematch(table)
        await hall.create(1, 0, rg.RULEBOOK, "Ana")  # this deletes the idle tables
        assert (await store.read_table("old")).game == GAME

    asyncio.run(main())
