"""A Regicide table in the browser, for 1 to 4 players, bots and spectators."""

import argparse
import sqlite3
import sys
from pathlib import Path

import uvicorn

from routes import make_app
from store import Store
from tables import Hall

LOOPBACK = ["127.0.0.1", "localhost", "::1"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    parser.add_argument("--data", type=Path, default=Path("regicide-data"), metavar="DIR")
    parser.add_argument("--bot-pause", type=float, default=0.9, metavar="SECONDS")
    args = parser.parse_args()
    if not 0 <= args.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    try:
        store = Store(args.data)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot keep games in {args.data}: {error}")
    app = make_app(Hall(store, args.bot_pause), LOOPBACK if args.host in LOOPBACK else None)
    uvicorn.run(app, host=args.host, port=args.port, access_log=False, ws_max_size=65_536)


if __name__ == "__main__":
    main()
