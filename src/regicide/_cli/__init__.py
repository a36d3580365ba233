"""The `regicide` command. Like any frontend, it uses the public API alone."""

import importlib.util
import sys
from collections.abc import Callable


def load() -> Callable[[], int]:
    """Import the command, and return the function that runs it and gives its exit status."""
    if not all(map(importlib.util.find_spec, ("typer", "rich"))):
        sys.exit('The regicide command needs Typer and Rich: run "pip install typer rich".')
    from regicide._cli.run import run

    return run


def main() -> None:
    """The entry point of a script installed by 1.0.0, which an editable install may still have."""
    sys.exit(load()())
