"""The `regicide` command. Like any frontend, it uses the public API alone."""

import importlib.util
import sys


def main() -> None:
    if not all(map(importlib.util.find_spec, ("typer", "rich", "filelock"))):
        sys.exit('The regicide command needs the cli extra: run "pip install typer rich filelock".')
    from regicide._cli.run import run

    sys.exit(run())
