"""The `regicide` command. Like any frontend, it uses the public API alone."""

import importlib.util
import sys


def main() -> None:
    if not all(map(importlib.util.find_spec, ("typer", "rich"))):
        sys.exit('The regicide command needs Typer and Rich: run "pip install typer rich".')
    try:
        from regicide._cli.app import run

        sys.exit(run())
    except KeyboardInterrupt:  # before or after any command could catch it
        sys.exit(130)
