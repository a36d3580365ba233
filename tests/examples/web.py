"""The web example's server as a process of its own, on loopback."""

import contextlib
import json
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.error
import urllib.request

import regicide as rg
from tests.helpers import ROOT


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"
        self.log = folder / "server.log"
        self.command = [sys.executable, ROOT / "examples/web/server.py", "--port", str(self.port)]
        self.command += ["--data", folder, "--bot-pause", "0.01"]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log.read_text()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, stderr=log)
        for _ in range(600):
            assert self.process.poll() is None, self.log.read_text()
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.1)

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
