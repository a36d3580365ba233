"""Where a game comes from: a file, a share code, or the options that describe a new deal."""

import codecs
import os
import random
import re
import tomllib
from datetime import UTC, datetime
from typing import NamedTuple

import regicide as rg
from regicide._cli.terminal.console import Terminal

_PRESETS = {"rulebook": rg.RULEBOOK, "simplified": rg.SIMPLIFIED}
_MAX_RULES_BYTES = 100_000
# The TOML parser needs memory in proportion to the square of the dots in a key like "a.b.c".
_MAX_RULES_DOTS = 100


class Deal(NamedTuple):
    """The options that describe a new deal. Each is None if it was left out."""

    players: int | None
    seed: str | None
    daily: bool | None
    first: str | None
    rules: str | None

    def game(self, terminal: Terminal) -> rg.Game:
        if self.daily and self.seed is not None:
            raise terminal.refusal("seed_and_daily")
        rules = read_rules("rulebook" if self.rules is None else self.rules, terminal)
        today = datetime.now(UTC).date().isoformat()
        seed, players = rg.new_game(seed=today if self.daily else self.seed).seed, self.players or 1
        seats = {str(seat + 1): seat for seat in range(players)}
        # The seed chooses, so that the same options give the same game.
        seats["random"] = int(random.Random(seed).random() * players)
        seat = 0 if self.first is None else seats.get(self.first.strip().lower().removeprefix("p"))
        if seat is None:
            raise terminal.refusal("bad_first", players=players, value=repr(self.first))
        return rg.Game(rg.new_game(players, seed=seed, rules=rules, first=seat))

    def refuse_any(self, terminal: Terminal, key: str) -> None:
        """A saved game has settled all of these options, so none may be given with it."""
        for option, value in self._asdict().items():
            if value is not None:
                raise terminal.refusal(key, option=f"--{option}")


def read_game(source: str, terminal: Terminal) -> tuple[rg.Game, str | None]:
    """The game in a file or in a share code, and the file's path. An existing file wins."""
    path = expanded(source)
    # Text with a slash, or with an ending like ".json", can only be meant as a file.
    if os.path.lexists(path) or re.search(r"[/\\]|\.\w", source):
        try:
            return rg.load(path), path
        except (OSError, ValueError) as error:
            raise terminal.refusal("cannot_read", path=path, cause=terminal.cause(error)) from None
    try:
        return rg.from_code(source), None
    except rg.FormatError as error:
        shown = source if len(source) <= 40 else f"{source[:20]}..."
        cause = terminal.cause(error)
        raise terminal.refusal("no_file_or_code", value=repr(shown), cause=cause) from None


def read_rules(name: str, terminal: Terminal) -> rg.Rules:
    """A preset, or a TOML file with the fields that differ from the rulebook."""
    if name.lower() in _PRESETS:
        return _PRESETS[name.lower()]
    try:
        with open(expanded(name), "rb") as file:
            content = file.read(_MAX_RULES_BYTES + 1)
        if len(content) > _MAX_RULES_BYTES:
            raise ValueError(terminal.word("rules_too_long", limit=_MAX_RULES_BYTES))
        if not (text := _decode(content)).strip():
            raise ValueError(terminal.word("empty_file"))
        text = re.sub("#.*", "", text)  # no field is a string, so each "#" starts a comment
        if text.count(".") > _MAX_RULES_DOTS:
            raise ValueError(terminal.word("rules_too_deep", limit=_MAX_RULES_DOTS))
        fields = tomllib.loads(text)
        return rg.from_dict(fields["rules"] if list(fields) == ["rules"] else fields, rg.Rules)
    except FileNotFoundError:
        raise terminal.refusal("no_such_rules", path=repr(name)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise terminal.refusal("cannot_read", path=name, cause=terminal.cause(error)) from None


def _decode(content: bytes) -> str:
    """Keys and values are ASCII, so an old encoding can only spoil comments."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in content[:2]:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    text = content.decode(encoding, "replace").replace("\xa0", " ").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def expanded(path: str) -> str:
    """Expand "~/", which Windows' shells leave alone, and which others leave in "--save=~/x".

    A path stays a string, because `pathlib` would drop the slash that ends "saves/".
    """
    return os.path.expanduser(path) if re.match(r"~[^/\\]*[/\\]", path) else path
