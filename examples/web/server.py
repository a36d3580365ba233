"""A Regicide table in the browser, for 1 to 4 players, bots and spectators."""

import argparse
import contextlib
import gc
import math
import sqlite3
import sys
from pathlib import Path

import uvicorn

from hall import Hall
from routes import make_app
from rules import EXAMPLES, read_rules
from store import Store
from timeouts import HTTP, Server

LOOPBACK = ["127.0.0.1", "localhost", "::1"]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--port", type=int, default=8000)
    add("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    add("--site", action="append", default=[], metavar="NAME", help="the site name of a proxy")
    add("--data", type=Path, default=Path("regicide-data"), metavar="DIR", help="where games go")
    add("--rules", type=Path, nargs="+", default=EXAMPLES, metavar="PATH", help="rules to offer")
    add("--bot-pause", type=float, default=0.9, metavar="SECONDS", help="before a bot's move")
    add("--timeout", type=float, default=10, metavar="SECONDS", help="for a silent browser")
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if not 0 < options.timeout <= 3600:
        parser.error("--timeout must be more than 0, and at most 3600")
    if any(mark in name for name in options.site for mark in ":/"):
        parser.error("--site takes only a name, such as cards.example.org")
    return options


def main() -> None:
    options = read_options()
    try:
        store = Store(options.data)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot keep games in {options.data}: {error}")
    hosts = [*LOOPBACK, *map(str.lower, options.site)] if options.host in LOOPBACK else None
    config = uvicorn.Config(
        make_app(Hall(store, options.bot_pause), read_rules(options.rules), hosts, options.timeout),
        host=options.host,
        port=options.port,
        access_log=False,
        http=HTTP,
        timeout_keep_alive=math.ceil(options.timeout),
        ws_max_size=65_536,
        ws_per_message_deflate=False,  # frames are small, and compressing them slows every table
        ws_ping_interval=options.timeout,
        ws_ping_timeout=options.timeout,
    )
    # Every table waits while Python looks for garbage. So look seldom, and not at the program.
    gc.freeze()
    gc.set_threshold(20_000)
    with contextlib.suppress(KeyboardInterrupt):
        Server(config).run()


if __name__ == "__main__":
    main()
