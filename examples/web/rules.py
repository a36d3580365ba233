"""The rules that the form offers: the library's two, and each rules file in a folder."""

import tomllib
from pathlib import Path

import regicide as rg

EXAMPLES = Path(__file__).resolve().parent.parent / "variants"


def read_rules(folder: Path) -> dict[str, rg.Rules]:
    found = {"rulebook": rg.RULEBOOK, "simplified": rg.SIMPLIFIED}
    for path in sorted(folder.glob("*.toml")):
        try:
            found[path.stem] = rg.from_dict(tomllib.loads(path.read_text("utf-8-sig")), rg.Rules)
        except (OSError, ValueError) as error:
            raise SystemExit(f"Cannot read the rules in {path}: {error}") from None
    return found
