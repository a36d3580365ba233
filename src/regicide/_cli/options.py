"""The options that commands share, and reading them as a language, rules, a game or bots."""

import json
import os
import random
import re
import shlex
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, cast

from typer import Argument, Context, Option

import regicide as rg
from regicide import bots
from regicide._checks import seed_text
from regicide._cli import own_code
from regicide._cli.terminal import Terminal, expanded

_PRESETS = {"rulebook": rg.RULEBOOK, "simplified": rg.SIMPLIFIED}
_MAX_BYTES = 100_000
# The TOML parser needs memory in proportion to the square of the dots in a key like "a.b.c".
_MAX_DOTS = 100
_STRINGS_AND_COMMENTS = re.compile(r""""(\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*""")
_ODD_SPACES = re.compile("[\xa0\0-\b\v-\x1f\x7f]")
BUILT_IN = ("expert", "master", "casual", "random")
MAX_GAMES = 1_000_000
RULES = Option(
    metavar="NAME|FILE", help="rulebook (the default), simplified, a TOML file, or file.py[:NAME]."
)
SOURCE = Argument(metavar="FILE|CODE", help="A saved game, or a share code.", show_default=False)

Rules = Annotated[str | None, RULES]
Lang = Annotated[
    str | None,
    Option(
        metavar="CODE|FILE", help="en, es, fr, zh, or a TOML file. The default is the system's."
    ),
]
Variants = Annotated[
    list[str] | None,
    Option(metavar="FILE", help="A Python file that defines the game's own variants."),
]
Bots = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="expert (the default), master, casual, random, or file.py:function."
        " Give one bot for all the seats, or one for each.",
    ),
]
Programs = Annotated[
    list[str] | None, Option(metavar="COMMAND", help='A bot in any language: "node bot.js".')
]
Timeout = Annotated[
    float, Option(min=0.1, metavar="SECONDS", help="How long a --program may take for one answer.")
]
At = Annotated[int | None, Option(min=1, metavar="N", help="Start just before move N of the game.")]
Json = Annotated[bool, Option("--json", help="Print the answer as JSON.")]
Players = Annotated[int | None, Option(min=1, max=4, help="The default is 1.")]
Seed = Annotated[str | None, Option(help="Any text. The same seed gives the same deal.")]
Daily = Annotated[bool, Option("--daily", help="Use today's date in UTC as the seed.")]
First = Annotated[str | None, Option(metavar="N|random", help="Who begins, counting from 1.")]


def start(context: Context, lang: str | None, variants: list[str] | None) -> Terminal:
    """Obey the options that every command has."""
    terminal: Terminal = context.obj
    if lang is not None:
        terminal.lang = read_language(lang, terminal)
    for place in variants or ():
        with own_code.refused_on_error(place, terminal):
            own_code.module_at(place)
    return terminal


def to_repeat(lang: str | None, variants: list[str]) -> list[str]:
    """Those options, for a command that we suggest."""
    words = [word for file in dict.fromkeys(variants) for word in ("--variants", file)]
    return words if lang is None else [*words, "--lang", lang]


def read_language(name: str, terminal: Terminal) -> str:
    """Return the code of the language."""
    if name.lower().endswith(".toml"):
        try:
            return rg.add_language(expanded(name))
        except OSError as error:
            raise terminal.error("cannot_read", path=name, cause=terminal.cause(error)) from None
    if not (known := rg.languages(name)):
        raise terminal.error("bad_lang", choices=", ".join(rg.languages()), value=repr(name))
    return known[0]


def read_rules(name: str, terminal: Terminal) -> rg.Rules:
    if name.lower() in _PRESETS:
        return _PRESETS[name.lower()]
    if places := file_of_rules(name):
        with own_code.refused_on_error(name, terminal):
            rules = own_code.value_at(f"{name}:RULES" if places == [name] else name)
        if not isinstance(rules, rg.Rules):
            raise terminal.error("not_rules", value=f"'{name}'", kind=type(rules).__name__)
        return rules
    try:
        with open(expanded(name), "rb") as file:
            fields = _parse(file.read(_MAX_BYTES + 1), terminal)
        return rg.from_dict(fields, rg.Rules)
    except FileNotFoundError:
        raise terminal.error("no_such_rules", path=repr(name)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise terminal.error("cannot_read", path=name, cause=terminal.cause(error)) from None


def file_of_rules(name: str | None) -> list[str]:
    """The Python file in a name like "mine.py" or "mine.py:HARD". Any other name has none."""
    if name and name.endswith(".py"):
        return [name]
    place, _, attribute = (name or "").rpartition(":")
    return [place] if place and attribute.isidentifier() and not os.path.exists(name or "") else []


def _parse(content: bytes, terminal: Terminal) -> dict[str, Any]:
    """The fields that differ from the rulebook. They may stand in a table named "rules"."""
    if len(content) > _MAX_BYTES:
        raise ValueError(terminal.word("rules_too_long", limit=_MAX_BYTES))
    text = content.decode(json.detect_encoding(content), "replace")
    text = _ODD_SPACES.sub(" ", re.sub("\r\n?", "\n", text))
    if not text.strip():
        raise ValueError(terminal.word("empty_file"))
    syntax = _STRINGS_AND_COMMENTS.sub("", text)
    if syntax.count(".") > _MAX_DOTS:
        raise ValueError(terminal.word("rules_too_deep", limit=_MAX_DOTS))

    def refuse(pattern: str, searched: str, key: str) -> None:
        if found := re.search(pattern, searched):
            raise ValueError(terminal.word(key, line=searched.count("\n", 0, found.start()) + 1))

    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        refuse("\ufffd", syntax, "rules_not_utf8")
        refuse("[“”„‘’«»]", syntax, "rules_curly_quotes")
        raise
    if "\ufffd" in repr(fields):  # a letter that did not decode is harmless only in a comment
        refuse("(?m)^[^#\n]*\ufffd", text, "rules_not_utf8")
        refuse("\ufffd", text, "rules_not_utf8")
    table = fields.get("rules")
    if isinstance(table, dict) and table.keys().isdisjoint(fields):
        fields = {key: value for key, value in (fields | table).items() if key != "rules"}
    if isinstance(fields.get("variants"), dict):
        raise ValueError(terminal.word("rules_single_brackets"))
    return fields


class DealOptions(NamedTuple):
    """The options that describe a new deal. Each is None if it was left out."""

    players: int | None
    seed: str | None
    daily: bool | None
    first: str | None
    rules: str | None

    def game(
        self, source: str | None, at: int | None, conflict: str, terminal: Terminal
    ) -> tuple[rg.Game, str | None]:
        """A new deal, or else the game in `source` with its file's path.

        A saved game already sets all of these options. `conflict` is the sentence that says so.
        """
        if source is not None:
            for option, value in self._asdict().items():
                if value is not None:
                    raise terminal.error(conflict, option=f"--{option}")
            return read_game(source, terminal)
        if at is not None:
            raise terminal.error("at_needs_game")
        if self.daily and self.seed is not None:
            raise terminal.error("seed_and_daily")
        rules = read_rules("rulebook" if self.rules is None else self.rules, terminal)
        today = datetime.now(UTC).date().isoformat()
        seed, players = seed_text(today if self.daily else self.seed), self.players or 1
        seats = {str(seat + 1): seat for seat in range(players)}
        # The seed chooses, so that the same options give the same game.
        seats["random"] = int(random.Random(seed).random() * players)
        seat = 0 if self.first is None else seats.get(self.first.strip().lower().removeprefix("p"))
        if seat is None:
            raise terminal.error("bad_first", players=players, value=repr(self.first))
        return rg.Game(rg.new_game(players, seed=seed, rules=rules, first=seat)), None


def read_game(source: str, terminal: Terminal) -> tuple[rg.Game, str | None]:
    """The game in a file or in a share code, and the file's path. An existing file wins."""
    path = expanded(source)
    # Text with a slash, or with an ending like ".json", is meant as a file, unless it is a link.
    if os.path.lexists(path) or (re.search(r"[/\\]|\.\w", source) and "://" not in source):
        try:
            return rg.load(path), path
        except (OSError, ValueError) as error:
            raise terminal.error("cannot_read", path=path, cause=terminal.cause(error)) from None
    try:
        return rg.from_code(source), None
    except rg.FormatError as error:
        shown = source if len(source) <= 40 else f"{source[:20]}..."
        cause = terminal.cause(error)
        raise terminal.error("no_file_or_code", value=repr(shown), cause=cause) from None


def before_move(game: rg.Game, number: int, terminal: Terminal) -> rg.Game:
    """The game for --at. The command counts moves from 1, as `replay` and `review` show them."""
    last = len(game.moves) + (not game.state.is_over)
    if number > last:
        raise terminal.error("bad_at", last=last, value=number)
    return game.at(number - 1)


class BotOption(NamedTuple):
    flag: str  # "--bot" or "--program"
    value: str


def in_typed_order(names: Sequence[str] | None, programs: Sequence[str] | None) -> list[BotOption]:
    """The order gives the seats. Typer keeps it within each option, but not between the two."""
    values = {"--bot": iter(names or ()), "--program": iter(programs or ())}
    flags = [word.partition("=")[0] for word in sys.argv]
    given = [(flag, next(values[flag], None)) for flag in flags if flag in values]
    return [BotOption(flag, value) for flag, value in given if value is not None]


@contextmanager
def seated(
    given: Sequence[BotOption], seats: int, timeout: float, terminal: Terminal
) -> Iterator[list[bots.Bot]]:
    """A bot for each seat. One bot takes them all. Programs end when the block does."""
    with ExitStack() as stack:
        found = [
            find_bot(value, terminal)
            if flag == "--bot"
            else stack.enter_context(bots.ProgramBot(_words_of(value, terminal), timeout=timeout))
            for flag, value in given or [BotOption("--bot", "expert")]
        ]
        if len(found) not in (1, seats):
            raise terminal.error("bots_and_seats", bots=len(found), seats=seats)
        yield found * seats if len(found) == 1 else found


def find_bot(name: str, terminal: Terminal) -> bots.Bot:
    """A built-in bot is returned as it is, because `simulate` can only compile the real one.

    The user's bot goes to the workers as its name, so it does not have to pickle.
    """
    if name.lower() in BUILT_IN:
        return cast(bots.Bot, getattr(bots, f"{name.lower()}_bot"))
    if ":" not in name:
        key = "bot_not_bots" if name.isdigit() else "bad_bot"
        raise terminal.error(key, choices=", ".join(BUILT_IN), value=repr(name))
    with own_code.refused_on_error(name, terminal):
        bot = _import(name)
    return bot if name.startswith("regicide.bots:") else partial(_call, name)


def _call(name: str, view: rg.View, rng: random.Random) -> rg.Action:
    return _import(name)(view, rng)


@cache
def _import(name: str) -> bots.Bot:
    if not callable(bot := own_code.value_at(name)):
        raise TypeError(f"{name.rpartition(':')[2]} is not a function")
    return bot


def _words_of(command: str, terminal: Terminal) -> list[str]:
    """Split as a shell does, but run none. On Windows, a backslash is a part of a path."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        words = []
    if not words:
        raise terminal.error("bad_program", value=repr(command))
    return [expanded(word) for word in words]
