"""The web example's server as a process of its own, on loopback."""

import contextlib
import itertools
import json
import os
import secrets
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest

import regicide as rg
from examples.variants import roguelike
from regicide.variants import Trait
from tests.helpers import ROOT, expert_game

pytest.importorskip("fastapi")
connect = pytest.importorskip("websockets.sync.client").connect

EXAMPLE, VARIANTS = ROOT / "examples" / "web", ROOT / "examples" / "variants"
NEW = {"name": "Ana", "players": 2, "bots": 0, "rules": "rulebook"}

# A prelude with which `Server.deal` can choose the cards of the next table.
RIGGED = """
import json, pathlib, regicide as rg
def new_game(*args, deal=rg.new_game, **options):
    path = pathlib.Path(sys.argv[sys.argv.index("--data") + 1], "next.json")
    if not path.exists():
        return deal(*args, **options)
    start = rg.from_dict(json.loads(path.read_text()), rg.State)
    path.unlink()
    return start
rg.new_game = new_game
"""
# A prelude for tests that take many hints and read no reason, which is slow to work out.
NO_REASONS = "import coach; coach.HINTS.add = lambda *_: None"
# Ana wins with the 10 of Clubs. With the 2 of Hearts she loses, since she cannot pay.
LAST_KING = rg.position(hands=["2H 10C", "2C"], enemy="KH", damage=20, castle="", seed=0)
# The roguelike's spells and shop, against enemies whose strength does not depend on its balance.
MAGIC = rg.Rules(variants=[roguelike.Magic(), roguelike.Shop(), Trait("QH", regenerate=4)])


def a_spell_wins(turn):
    """The last enemy falls to a Fireball, and any card loses."""
    last, spells = {"enemy": "KS", "damage": 33, "castle": ""}, {"own_fireball": 1}
    return rg.position(hands=["2H", "2C"], turn=turn, rules=MAGIC, memory=spells, seed=0, **last)


def long_game(players):
    """A game of over 45 moves, however the expert plays."""
    games = (expert_game(players, seed=seed) for seed in itertools.count(1))
    return next(game for game in games if len(game.moves) > 45)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(is_true):
    """Wait for something to become true. The limit is long, since the machine may be busy."""
    deadline = time.monotonic() + 60
    while not (result := is_true()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def is_listening(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Server:
    def __init__(self, folder, *options, prelude=None):
        """`prelude` is Python that runs in the server's process before it starts."""
        self.port = free_port()
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"
        self.log = folder / "server.log"
        program = [EXAMPLE / "server.py"]
        if prelude:
            path = f"import sys; sys.path.insert(0, {str(EXAMPLE)!r})"
            program = ["-c", f"{path}\n{prelude}\nimport server; server.main()"]
        self.command = [sys.executable, *program, "--port", str(self.port), "--data", folder]
        self.command += ["--bot-pause", "0.01", *options]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log.read_text()

    def start(self):
        with self.log.open("a") as log:
            interpreted = os.environ | {"REGICIDE_COMPILE": "0"}
            self.process = subprocess.Popen(self.command, stderr=log, env=interpreted)
        eventually(lambda: self.process.poll() is not None or is_listening(self.port))
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def post(self, path, body, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        try:
            response = urllib.request.urlopen(
                urllib.request.Request(self.url + path, data, headers)
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return json.load(response)

    def deal_next(self, start):
        """Make the next table begin at `start`. This needs the `RIGGED` prelude."""
        (self.folder / "next.json").write_text(json.dumps(rg.to_dict(start)))

    def deal(self, start, names=("Ana", "Ben", "Cy", "Di"), bots=0):
        """Make a table that begins at `start`, and seat the people."""
        self.deal_next(start)
        new = {"name": names[0], "players": start.players, "bots": bots}
        places = [self.post("/api/tables", NEW | new)]
        for name in names[1 : start.players - bots]:
            places.append(self.join(places[0], name))
        return places

    def invite(self, host):
        with visit(self, **host) as page:
            return hear(page)["invite"]

    def join(self, host, name, **more):
        guest = {"name": name, "invite": self.invite(host), "token": secrets.token_hex(), **more}
        return self.post(f"/api/tables/{host['table']}/seats", guest)

    def get(self, path):
        with urllib.request.urlopen(self.url + path) as response:
            return json.load(response)

    def play(self, place, *actions):
        """Make moves for one seat, and return the last frame."""
        with visit(self, **place) as page:
            frame = hear(page)
            for action in actions:
                move = {"type": "move", "action": rg.to_dict(action), "expect": count_moves(frame)}
                frame = ask(page, move)
                assert frame["type"] == "table", frame
        return frame

    def give(self, place, seat, to):
        """Give away one's own seat, or that of a player whose pages are closed or closing."""
        with visit(self, **place) as page:
            if seat != self.summary(**place)["own"]:
                while hear(page, "presence")["connected"][seat]:
                    pass
            assert give(page, seat, to) is None

    def names(self, table):
        """Who plays each seat, or None if it is free."""
        about = self.summary(table)
        pairs = zip(about["names"]["en"], about["seats"], strict=True)
        return [None if seat == "free" else name for name, seat in pairs]

    def summary(self, table, **question):
        return self.post(f"/api/tables/{table}/summary", question)

    def database(self):
        """Only while the server is down, since it holds the file."""
        return contextlib.closing(
            sqlite3.connect(self.folder / "tables.sqlite3", isolation_level=None)
        )

    def stored_game(self, table):
        with self.database() as db:
            [(start,)] = db.execute("SELECT start FROM tables WHERE id = ?", [table])
            game = rg.Game(rg.from_dict(json.loads(start), rg.State))
            sql = "SELECT number, action FROM moves WHERE table_id = ? ORDER BY number"
            for number, action in db.execute(sql, [table]):
                game = game.play(rg.from_dict(json.loads(action), rg.Action), expect=number)
        return game


@contextlib.contextmanager
def visit(server, table, token=None, **options):
    """An open socket that has said hello."""
    url = f"ws://127.0.0.1:{server.port}/api/tables/{table}/socket"
    hello = {"type": "hello", "token": token, "lang": "en"}
    with connect(url, proxy=None, **{"max_queue": None, **options}) as page:
        page.send(json.dumps(hello))
        yield page


def hear(page, *types):
    """The next frame that has one of these types. By default, any but `presence` and `done`."""
    while True:
        frame = json.loads(page.recv(timeout=60))
        if frame["type"] in (types or ("table", "hint", "why", "refused")):
            return frame


def ask(page, message, *types):
    page.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return hear(page, *types)


def give(page, seat, to):
    """The code of the refusal, or None if the seat was given."""
    return ask(page, {"type": "give_seat", "seat": seat, "to": to}, "done", "refused").get("code")


def count_moves(frame):
    return frame["since"] + len(frame["moves"])


def first_move(frame):
    return {"type": "move", "action": frame["view"]["legal"][0], "expect": count_moves(frame)}
