"""The rules that the form offers: the library's two, and those that `--rules` names."""

import importlib
import sys
import tomllib
from pathlib import Path

import regicide as rg

_VARIANTS = Path(__file__).resolve().parent.parent / "variants"
EXAMPLES = [path for path in (_VARIANTS, _VARIANTS / "roguelike.py") if path.exists()]


def read_rules(paths: list[Path]) -> dict[str, rg.Rules]:
    """Each path is a `.toml` file, a folder of such files, or a `.py` file that has `RULES`."""
    found = {"rulebook": rg.RULEBOOK, "simplified": rg.SIMPLIFIED}
    for path in paths:
        for file in sorted(path.glob("*.toml")) if path.is_dir() else [path]:
            try:
                found[file.stem] = _import(file) if file.suffix == ".py" else _read(file)
            except (OSError, ValueError) as error:
                raise SystemExit(f"Cannot read the rules in {file}: {error}") from None
    return found


def _read(file: Path) -> rg.Rules:
    return rg.from_dict(tomllib.loads(file.read_text("utf-8-sig")), rg.Rules)


def _import(file: Path) -> rg.Rules:
    """Import the file by its name, by which the coach's processes will find its variants too."""
    file = file.resolve(strict=True)
    sys.path.append(str(file.parent))
    module = importlib.import_module(file.stem)
    if getattr(module, "__file__", None) != str(file):
        raise ValueError(f"another module is called {file.stem}, so rename the file")
    if not isinstance(rules := getattr(module, "RULES", None), rg.Rules):
        raise ValueError("it needs a line such as RULES = rg.Rules(variants=[...])")
    return rules
