"""Where a game comes from: a file, a share code, or the options that describe a new deal."""

import os
import random
import re
from datetime import UTC, datetime
from typing import NamedTuple

import regicide as rg
from regicide._checks import seed_text
from regicide._cli.options.paths import expanded
from regicide._cli.options.rules import read_rules
from regicide._cli.terminal.console import Terminal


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
        seed, players = seed_text(today if self.daily else self.seed), self.players or 1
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
    # Text with a slash, or with an ending like ".json", is meant as a file, unless it is a link.
    if os.path.lexists(path) or (re.search(r"[/\\]|\.\w", source) and "://" not in source):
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


def before_move(game: rg.Game, number: int, terminal: Terminal) -> rg.Game:
    """The game for --at. The command counts moves from 1, as `replay` and `review` show them."""
    last = len(game.moves) + (not game.state.is_over)
    if number > last:
        raise terminal.refusal("bad_at", last=last, value=number)
    return game.at(number - 1)
