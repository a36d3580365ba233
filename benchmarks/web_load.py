"""Play many two-player tables at once on the web example, which is started here on loopback.

Each player thinks for 0.5 to 1.5 seconds and makes a random legal move. When a game ends, a new
table takes its place. A move is timed from when it is sent until the server has stored it and
sent the new table back. For comparison, a WebSocket ping is timed just before each move.

All tables share one thread of the server, so moves queue up when its time for a move nears a
second divided by the number of tables. That time is given too. It includes starting the server.
"""

import argparse
import asyncio
import json
import os
import random
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect


class Load:
    def __init__(self, port: int) -> None:
        self.address = f"127.0.0.1:{port}"
        self.moves: list[float] = []
        self.pings: list[float] = []

    async def post(self, path: str, body: dict[str, object]) -> Any:
        def send() -> Any:
            url = f"http://{self.address}/api/tables{path}"
            with urllib.request.urlopen(url, json.dumps(body).encode(), timeout=30) as response:
                return json.load(response)

        return await asyncio.to_thread(send)

    async def sit(self, seat: dict[str, str]) -> ClientConnection:
        player = await connect(f"ws://{self.address}/api/tables/{seat['table']}/socket", proxy=None)
        await player.send(json.dumps({"type": "hello", "lang": "en", "token": seat["token"]}))
        return player

    async def one_game(self, most: int, rng: random.Random) -> int:
        """Play until the end or for `most` moves, and return how many there were."""
        name = f"{rng.random():.8f}"  # as in life, two tables seldom have the same names
        new = {"name": name, "players": 2, "bots": 0, "rules": "rulebook"}
        made = await self.post("", new)
        host = await self.sit(made)
        invite = (await hear(host))["invite"]
        joining = {"name": "B", "invite": invite, "token": secrets.token_hex()}
        guest = await self.sit(await self.post(f"/{made['table']}/seats", joining))
        players = [host, guest]
        views = [(await hear(player))["view"] for player in players]
        number = 0
        while number < most and not views[0]["is_over"]:
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            turn = views[0]["turn"]
            self.pings.append(await (await players[turn].ping()))
            move = {"type": "move", "action": rng.choice(views[turn]["legal"]), "expect": number}
            began = time.perf_counter()
            await players[turn].send(json.dumps(move))
            views[turn] = (await hear(players[turn]))["view"]
            self.moves.append(time.perf_counter() - began)
            views[1 - turn] = (await hear(players[1 - turn]))["view"]
            number += 1
        await asyncio.gather(host.close(), guest.close())
        return number

    async def one_table(self, moves: int, rng: random.Random) -> None:
        await asyncio.sleep(rng.uniform(0, 2))
        while moves:
            moves -= await self.one_game(moves, rng)

    async def run(self, tables: int, moves: int) -> None:
        async with asyncio.timeout(300 + 10 * moves):
            await asyncio.gather(*[self.one_table(moves, random.Random(n)) for n in range(tables)])


async def hear(player: ClientConnection) -> Any:
    """The next `table` frame."""
    while (frame := json.loads(await player.recv()))["type"] != "table":
        if frame["type"] == "refused":
            raise RuntimeError(f"the server answered {frame}")
    return frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--moves", type=int, default=30, help="at each table")
    args = parser.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data, open(Path(data, "log"), "w") as log:
        program = Path(__file__).parent.parent / "examples" / "web" / "server.py"
        command = [sys.executable, str(program), "--port", str(port), "--data", data]
        server, load = subprocess.Popen(command, stderr=log), Load(port)
        try:
            while "running on" not in Path(log.name).read_text() and server.poll() is None:
                time.sleep(0.1)
            asyncio.run(load.run(args.tables, args.moves))
        finally:
            server.terminate()
            server.wait()
        errors = Path(log.name).read_text().count("Traceback")
    print(f"{args.tables} tables, {len(load.moves):,} moves, {errors} errors")
    seconds = os.times().children_user + os.times().children_system  # Windows gives 0
    print(f"The server's CPU time: {1000 * seconds / len(load.moves):.1f} ms for each move")
    for name, times in (("move", load.moves), ("ping", load.pings)):
        cuts = statistics.quantiles(times, n=100)
        print(
            f"A {name}: median {1000 * cuts[49]:.1f} ms, 99th percentile {1000 * cuts[98]:.1f} ms"
        )


if __name__ == "__main__":
    main()
