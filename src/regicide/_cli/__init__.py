"""The `regicide` command. Like any frontend, it uses the public API alone."""

import importlib.util
import sys

from regicide._extras import install_lines

_NEEDS = ("typer", "rich", "filelock")


def main() -> None:
    if not all(map(importlib.util.find_spec, _NEEDS)):
        lines = install_lines(" ".join(_NEEDS), "cli")
        sys.exit(f"The regicide command needs the 'cli' extra. Run one of these:\n{lines}")
    from regicide._cli.app import run

    sys.exit(run())
