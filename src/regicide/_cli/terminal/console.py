"""All input and output, in the user's language."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

import regicide as rg
from regicide._cli.terminal.language import language_of_locale
from regicide._cli.terminal.quoting import escaped, unaccented
from regicide._languages import Speaker, find


class Refusal(Exception):
    """A bad option or file. Its message is one line for the user."""


class Terminal:
    def __init__(self, lang: str | None = None) -> None:
        self.lang = lang or language_of_locale()
        _forget_impossible_sizes()
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.interactive = sys.stdin.isatty()

    @property
    def speaker(self) -> Speaker:
        return Speaker(find(self.lang))

    def word(self, key: str, /, **facts: object) -> str:
        return self.speaker.say(f"command.{key}", **facts)

    def refusal(self, key: str, /, **facts: object) -> Refusal:
        return Refusal(self.word(key, **facts))

    def cause(self, error: Exception) -> str:
        """What went wrong, in the user's language if there are words for it."""
        if isinstance(error, rg.RegicideError):
            cause = rg.describe(error, lang=self.lang)
            lacks_variant = re.search("the variant '.*' is missing", str(error))
            return self.word("needs_variants", cause=cause) if lacks_variant else cause
        return (isinstance(error, OSError) and error.strerror) or str(error)

    def spellings(self, name: str) -> list[str]:
        """The ways to type a command or an answer: in the user's language, and then in English."""
        lists = (self.word(f"type.{name}"), Speaker().say(f"command.type.{name}"))
        return [word.strip() for words in lists for word in re.split("[,，、]", words) if word]

    def means(self, typed: str, name: str) -> bool:
        return command_in(typed) in map(command_in, self.spellings(name))

    def text(self, *parts: str | Text, style: str = "") -> Text:
        """The parts joined, with nothing in them that a terminal would obey."""
        return Text.assemble(*[escaped(p) if isinstance(p, str) else p for p in parts], style=style)

    def show(self, *parts: str | Text, style: str = "") -> None:
        self.console.print(self.text(*parts, style=style))

    def show_whole(self, line: str) -> None:
        """Show a line that may be copied. It is never broken to fit the width."""
        self.console.print(self.text(line), soft_wrap=True)

    def show_rows(self, rows: Sequence[Sequence[str | Text]], numbers: bool = False) -> None:
        """Show a table with no borders. Its first column is bold. `numbers` are in the others."""
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="bold", overflow="fold")
        for _ in rows[0][1:]:
            grid.add_column(overflow="fold", justify="right" if numbers else "left")
        for row in rows:
            grid.add_row(*map(self.text, row))
        self.console.print(grid)

    def heading(self, title: str) -> None:
        rest = "─" * (min(self.console.width, 60) - cell_len(title) - 4)
        self.show("\n", Text("──", "dim"), self.text(f" {title} ", style="bold"), Text(rest, "dim"))

    def ask(self, prompt: str) -> str:
        """Read a line. At the end of the input it raises EOFError."""
        if self.interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (it gives `input` its line editing)
            return input(escaped(prompt))
        typed = input(escaped(prompt))
        self.show(typed.strip()[:80])  # so that a transcript reads like a game at a keyboard
        return typed

    def confirm(self, prompt: str) -> bool:
        while True:
            typed = self.ask(prompt)
            if self.means(typed, "yes") or self.means(typed, "no"):
                return self.means(typed, "yes")

    def clear(self) -> None:
        """Clear the screen and its scrollback, before someone else looks at it."""
        if not self.console.is_terminal:
            return
        if self.console.is_dumb_terminal:
            self.console.line(self.console.height)
        elif self.console.legacy_windows:  # there Rich only moves the cursor, and erases nothing
            if subprocess.call("cls", shell=True) != 0:
                self.console.line(self.console.height)
        else:
            self.console.clear()
            print("\x1b[3J", end="", flush=True)

    def complain(self, message: str) -> None:
        self.remark("regicide: " + message.replace("\n", "\n  "))

    def remark(self, line: str) -> None:
        """Write to standard error. If that fails, there is nowhere left to report it."""
        with suppress(OSError):
            print(escaped(line), file=sys.stderr, flush=True)


def bar(part: float, width: int, style: str) -> Text:
    """A bar that is filled to a part from 0 to 1. Any part above 0 fills at least one cell."""
    full = max(round(part * width), part > 0)
    return Text.assemble(("█" * full, style), ("░" * (width - full), "dim"))


def command_in(typed: str) -> str:
    """A typed command in lower case, without accents or the punctuation around it."""
    word = " ".join(unaccented(typed[:100]).casefold().split())
    return word.strip("\ufeff'\"/:.!?¡¿。 ") or word


def _forget_impossible_sizes() -> None:
    """Rich obeys COLUMNS=0, and then shows nothing."""
    for name, least in (("COLUMNS", 20), ("LINES", 5)):
        size = os.environ.get(name, "")
        if not re.fullmatch("[0-9]{1,5}", size) or int(size) < least:
            os.environ.pop(name, None)
