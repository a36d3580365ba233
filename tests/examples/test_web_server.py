"""The web example's routes, its limits and its stored games."""

import contextlib
import json
import shutil
import time
from pathlib import Path

import pytest

import regicide as rg
from tests.examples.web import NEW, Server, ask, first_move, hear, visit
from tests.helpers import run

pytestmark = pytest.mark.slow
websockets = pytest.importorskip("websockets")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


def test_a_seat_takes_its_token_and_an_invitation_takes_a_seat(server):
    made = server.post("/api/tables", NEW)
    with visit(server, **made) as host, visit(server, made["table"]) as watcher:
        frame = hear(host)
        watched = hear(watcher)
        assert (watched["invite"], watched["view"]["hand"]) == (None, [])
        assert ask(watcher, first_move(frame))["code"] == "not_your_turn"
        assert ask(watcher, {"type": "hint"})["code"] == "spectator"
        assert server.join(made, "Eve", invite="ñ")["code"] == "bad_invite"
        guest = server.join(made, "Ben")
        assert hear(host)["names"] == ["Ana", "Ben"]
        assert server.join(made, "Cy")["code"] == "no_free_seat"
    with visit(server, **guest) as ben:
        assert hear(ben)["view"]["seat"] == 1
        assert ask(ben, {"type": "hint"})["code"] == "no_hint"
    with visit(server, made["table"], "") as stranger:
        assert hear(stranger)["view"]["hand"] == []
    with visit(server, "none") as stranger:
        assert hear(stranger)["code"] == "no_such_table"


def test_another_sites_page_is_kept_out(server):
    made = server.post("/api/tables", NEW)
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert server.post("/api/tables", NEW, Origin=origin)["code"] == "foreign"
        with (
            pytest.raises(websockets.InvalidStatus, match="403"),
            visit(server, **made, origin=origin),
        ):
            pass
    rebound = {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}
    assert server.post("/api/tables", NEW, **rebound)["code"] == "foreign"
    with visit(server, **made, origin=server.url) as own:
        assert hear(own)["type"] == "table"


def test_bad_requests_are_refused(server):
    for change in (
        {"players": 5},
        {"bots": 2},
        {"name": "x" * 21},
        {"rules": {}},
        {"rules": "../easier"},
        {"name": "\ud800"},
    ):
        assert server.post("/api/tables", NEW | change)["code"] == "malformed"
    assert server.post("/api/tables", b"\xff")["code"] == "malformed"
    assert server.post("/api/tables", b" " * 5000)["code"] == "too_large"


def test_bad_messages_are_refused_and_disturb_nobody(server):
    tables = [server.post("/api/tables", NEW) for _ in range(2)]
    with visit(server, **tables[0]) as rude, visit(server, **tables[1]) as calm:
        move, calm_move = first_move(hear(rude)), first_move(hear(calm))
        for message in [
            "",
            "{",
            "[" * 2000,
            b"\xff",
            {"type": "x"},
            move | {"expect": "0"},
            move | {"action": {}},
        ]:
            assert ask(rude, message)["code"] == "malformed"
        assert ask(rude, "x" * 3000)["code"] == "too_large"
        assert ask(rude, move | {"action": {"type": "flip_jester"}})["text"].startswith(
            "Only a solo"
        )
        for _ in range(200):
            rude.send("{}")
        assert ask(calm, calm_move)["type"] == "table"
        assert "too_fast" in {hear(rude)["code"] for _ in range(200)}
        time.sleep(0.2)
        assert ask(rude, move)["type"] == "table"
        with pytest.raises(websockets.ConnectionClosed, match="1009"):
            ask(rude, "x" * 100_000)
        assert ask(calm, calm_move)["code"] == "stale"


def test_spectators_cannot_crowd_a_player_out(server):
    made = server.post("/api/tables", NEW)
    with contextlib.ExitStack() as stack:
        frames = [hear(stack.enter_context(visit(server, made["table"]))) for _ in range(31)]
        assert [frame.get("code") for frame in frames] == [None] * 30 + ["too_many_visitors"]
        assert hear(stack.enter_context(visit(server, **made)))["view"]["seat"] == 0


@pytest.mark.long
def test_a_kill_loses_no_move_and_repeats_none(tmp_path):
    with Server(tmp_path) as server:
        made = server.post("/api/tables", NEW | {"players": 1})
        with visit(server, **made) as socket:
            first = first_move(hear(socket))
            second = first_move(ask(socket, first))  # acknowledged
            socket.send(json.dumps(second))  # may or may not have arrived
            server.kill()
        server.start()
        with visit(server, **made) as socket:
            assert len(hear(socket)["moves"]) in (1, 2)
            assert ask(socket, first)["code"] == "stale"
            ask(socket, second)
            assert ask(socket, second)["code"] == "stale"
        assert "locked" in run(*server.command).stderr  # a second server on the same data
    moves = server.stored_game(made["table"]).moves
    assert rg.to_dict([move.action for move in moves]) == [first["action"], second["action"]]


def test_a_database_of_version_1_still_opens_with_its_seats_and_moves(tmp_path):
    shutil.copy(Path(__file__).parent / "web_data1" / "tables.sqlite3", tmp_path)
    table = "CzqGVugxGx9EIBki"
    with Server(tmp_path) as server:
        with visit(server, table, "c9xjLpbcTzevVSFeDb-wqcpA9lzrdCb4") as host:
            frame = hear(host)
        assert (frame["view"]["hand"], len(frame["moves"])) == (["2S", "7S", "10D"], 2)
        assert server.names(table) == ["Begoña", "Ben", None, "Bot 4"]
        assert frame["seats"] == ["person", "person", "free", "bot"]
        with visit(server, table, "IdQdlHhkW8YJnVqAjprBWJatPbO_xtFq") as ben:
            assert ask(ben, first_move(hear(ben)))["since"] == 2
        late = {"name": "Cy", "invite": "mbwL8rOGrnYK_m4a", "token": "t" * 32}
        cy = server.post(f"/api/tables/{table}/seats", late)
        server.kill()
        with server.database() as db:
            assert db.execute("PRAGMA user_version").fetchone() == (2,)
        server.start()
        assert server.names(table) == ["Begoña", "Ben", "Cy", "Bot 4"]
        assert len(server.play(cy)["moves"]) >= 3


def test_a_database_of_version_2_still_opens_with_its_owners_and_earlier_players(tmp_path):
    kept = Path(__file__).parent / "web_data2"
    shutil.copy(kept / "tables.sqlite3", tmp_path)
    ana, ben, di = json.loads((kept / "places.json").read_text())
    with Server(tmp_path) as server:
        frame = server.play(di)
        assert frame["view"]["rules"]["variants"][0]["name"] == "mulligan"
        assert (frame["owners"], frame["seats"][1]) == (["Di", "Ben"], "free")
        assert [move["name"] for move in frame["moves"]] == ["Ana", "Ana"]
        assert [server.summary(**place)["own"] for place in (ana, ben, di)] == [None, 1, 0]


def test_a_database_of_a_newer_version_is_refused_and_left_as_it_is(tmp_path):
    server = Server(tmp_path)
    with server.database() as db:
        db.execute("PRAGMA user_version = 3")
    before = (tmp_path / "tables.sqlite3").read_bytes()
    assert "a newer version of this server made it" in run(*server.command).stderr
    assert (tmp_path / "tables.sqlite3").read_bytes() == before


def test_tables_are_limited_and_idle_ones_are_cleared_away(tmp_path):
    with Server(tmp_path) as server:
        server.kill()
        with server.database() as db:
            rows = [(str(number), time.time() if number else 0) for number in range(1000)]
            db.executescript("PRAGMA synchronous = OFF")
            db.executemany("INSERT INTO tables (id, made) VALUES (?, ?)", rows)
        server.start()
        assert "token" in server.post("/api/tables", NEW)
        assert server.post("/api/tables", NEW)["code"] == "too_many_tables"
