"""All input and output: words in the user's language, as text that this terminal can show."""

import codecs
import locale
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.table import Table
from rich.text import Text

import regicide as rg
from regicide._cli.terminal import letters
from regicide._cli.words import language_of_locale, words_of


class Refusal(Exception):
    """A bad option or file. Its message is one line for the user."""


class Terminal:
    """The command's own words are fitted to the terminal, so "año" may become "ano".

    The user's text, such as a seed or a file name, is never changed in that way, because it may
    be copied into another command.
    """

    def __init__(self) -> None:
        self.lang = language_of_locale()
        # What the output can carry, and the smaller set that the screen is sure to show.
        self.encoding = sys.stdout.encoding or "utf-8"
        self.charset = "ascii" if _shows_only_ascii() else self.encoding
        _forget_impossible_sizes()
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.interactive = sys.stdin.isatty()

    def speak(self, tag: str | None) -> "Terminal":
        """Use the language of --lang, if that option was given."""
        if tag is not None:
            if not (known := rg.languages(tag)):
                raise self.refusal("bad_lang", choices=", ".join(rg.languages()), value=repr(tag))
            self.lang = known[0]
        return self

    def word(self, key: str, /, **facts: object) -> str:
        return self.fit(words_of(self.lang)[key]).format_map(facts)

    def refusal(self, key: str, /, **facts: object) -> Refusal:
        return Refusal(self.word(key, **facts))

    def cause(self, error: Exception) -> str:
        """What went wrong, in the user's language if there are words for it."""
        if isinstance(error, rg.RegicideError):
            return rg.describe(error, lang=self.lang)
        return (isinstance(error, OSError) and error.strerror) or str(error)

    def means(self, typed: str, key: str) -> bool:
        """Whether the user typed one of a key's words, in their language or in English."""
        return command_in(typed) in f"{self.word(key)} {words_of('en')[key]}".split()

    def has(self, characters: str) -> bool:
        return letters.has(self.charset, characters)

    def fit(self, words: str) -> str:
        return letters.approximated(words, self.charset)

    def can_copy(self, text: str) -> bool:
        return letters.can_be_copied(text, self.encoding)

    def plain(self, text: str) -> str:
        """The text, with nothing in it that a terminal would obey."""
        return letters.escaped(text, self.encoding)

    def text(self, *parts: str | Text, style: str = "") -> Text:
        return Text.assemble(
            *[self.plain(p) if isinstance(p, str) else p for p in parts], style=style
        )

    def show(self, *parts: str | Text, style: str = "") -> None:
        self.console.print(self.text(*parts, style=style))

    def show_whole(self, line: str) -> None:
        """Show a line that may be copied. It is never broken to fit the width."""
        self.console.print(self.text(line), soft_wrap=True)

    def show_rows(self, rows: Sequence[Sequence[str | Text]]) -> None:
        """Show a table with no borders. Its first column is bold, and only its last one wraps."""
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="bold", overflow="fold")
        for _ in rows[0][1:]:
            grid.add_column(overflow="fold")
        for row in rows:
            grid.add_row(*map(self.text, row))
        self.console.print(grid)

    def heading(self, title: str) -> None:
        line = "─" if self.has("─") else "-"
        rest = line * (min(self.console.width, 60) - len(title) - 4)
        self.show(
            "\n", Text(line * 2, "dim"), self.text(f" {title} ", style="bold"), Text(rest, "dim")
        )

    def bar(self, part: float, width: int, style: str) -> Text:
        """A bar that is filled to a part from 0 to 1. Any part above 0 fills at least one cell."""
        full = max(round(part * width), part > 0)
        filled, empty = "█░" if self.has("█░") else "#."
        return Text.assemble((filled * full, style), (empty * (width - full), "dim"))

    def ask(self, prompt: str) -> str:
        """Read a line. At the end of the input it raises EOFError."""
        if self.interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (it gives `input` its line editing)
            return input(self.plain(prompt))
        typed = _as_written(input(self.plain(prompt)))
        self.show(self.fit(typed.strip()[:80]))  # so that a transcript reads like a session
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
        self.remark("regicide: " + re.sub(r"\n\s*", " ", message))

    def remark(self, line: str) -> None:
        """Write to standard error. If that fails, there is nowhere left to report it."""
        with suppress(OSError):
            print(self.plain(line), file=sys.stderr, flush=True)


def command_in(typed: str) -> str:
    """A typed command in lower case, without accents or the punctuation around it."""
    word = letters.unaccented(typed[:100]).casefold().strip()
    return word.strip("\ufeff'\"/:.!?¡¿ ") or word


def _as_written(line: str) -> str:
    """A script is in UTF-8 or in Windows' old encoding, whatever encoding this system expects."""
    encoding = sys.stdin.encoding or "utf-8"
    for guess in ("utf-8-sig", encoding, "cp1252"):
        with suppress(UnicodeError):
            return line.encode(encoding, "surrogateescape").decode(guess)
    return line


def _shows_only_ascii() -> bool:
    """Under the C locale Python writes UTF-8, although the terminal may not be able to show it."""
    with suppress(LookupError):
        if codecs.lookup(locale.getencoding()).name == "ascii":
            return True
    return os.environ.get("TERM") == "vt100"


def _forget_impossible_sizes() -> None:
    """Rich obeys COLUMNS=0, and then shows nothing."""
    for name, least in (("COLUMNS", 20), ("LINES", 5)):
        size = os.environ.get(name, "")
        if not re.fullmatch("[0-9]{1,5}", size) or int(size) < least:
            os.environ.pop(name, None)
