"""Paths as people type them."""

import os
import re


def expanded(path: str) -> str:
    """Expand "~/", which Windows' shells leave alone, and which others leave in "--save=~/x".

    A path stays a string, because `pathlib` would drop the slash that ends "saves/".
    """
    return os.path.expanduser(path) if re.match(r"~[^/\\]*[/\\]", path) else path
