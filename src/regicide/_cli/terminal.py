"""The one way in and out: words in the user's language, as text that any terminal can show."""

import codecs
import contextlib
import io
import locale
import os
import sys
import unicodedata

from rich.console import Console
from rich.table import Table
from rich.text import Text

from regicide._cli.words import code_in, language_of_locale, languages, words_of


class Refusal(Exception):
    """A bad option or file, in one line for the user."""


class Terminal:
    def __init__(self, lang: str | None = None) -> None:
        self.lang = language_of_locale()
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
                stream.reconfigure(errors="replace")
        self.ascii = _only_ascii()
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        if lang is not None:
            if code_in(lang) not in languages():
                raise self.refusal("bad_lang", choices=", ".join(languages()), value=repr(lang))
            self.lang = code_in(lang)

    def word(self, key: str, /, **facts: object) -> str:
        return words_of(self.lang)[key].format_map(facts)

    def refusal(self, key: str, /, **facts: object) -> Refusal:
        return Refusal(self.word(key, **facts))

    def means(self, typed: str, key: str) -> bool:
        """Whether the user typed one of a key's words, in their language or in English."""
        return command_in(typed) in f"{self.word(key)} {words_of('en')[key]}".split()

    def plain(self, text: str) -> str:
        """Text with nothing that a terminal would obey, and nothing that this one lacks."""
        text = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
        if self.ascii:
            return _unaccented(text).translate(_INVERTED).encode("ascii", "replace").decode()
        return text

    def text(self, *parts: str | Text, style: str = "") -> Text:
        return Text.assemble(
            *[self.plain(p) if isinstance(p, str) else p for p in parts], style=style
        )

    def show(self, *parts: str | Text, style: str = "") -> None:
        self.console.print(self.text(*parts, style=style))

    def show_whole(self, line: str) -> None:
        """A line that may be copied, so it is never broken to fit."""
        self.console.print(self.text(line), soft_wrap=True)

    def show_rows(self, rows: list[tuple[str | Text, str]]) -> None:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="bold", overflow="fold")
        grid.add_column(overflow="fold")
        for row in rows:
            grid.add_row(*map(self.text, row))
        self.console.print(grid)

    def heading(self, title: str) -> None:
        line = "-" if self.ascii else "─"
        rest = line * (min(self.console.width, 60) - len(title) - 4)
        self.show(
            "\n", Text(line * 2, "dim"), self.text(f" {title} ", style="bold"), Text(rest, "dim")
        )

    def bar(self, part: float, width: int, style: str) -> Text:
        """A bar that is never empty for a part above 0."""
        full = max(round(part * width), part > 0)
        filled, empty = "#." if self.ascii else "█░"
        return Text.assemble((filled * full, style), (empty * (width - full), "dim"))

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of input."""
        if sys.stdin is None:
            raise EOFError
        if self.interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (it gives `input` its line editing)
        typed = input(self.plain(prompt))
        if not self.interactive:  # so that a transcript reads as a session does
            self.show(typed.strip()[:80])
        return typed

    def confirm(self, prompt: str) -> bool:
        while True:
            typed = self.ask(prompt)
            if self.means(typed, "yes") or self.means(typed, "no"):
                return self.means(typed, "yes")

    def clear(self) -> None:
        """Take all off the screen, the scrollback too, before someone else looks at it."""
        if self.console.is_dumb_terminal:
            self.console.line(self.console.height)
        elif self.console.is_terminal:
            self.console.clear()
            if not self.console.legacy_windows:
                print("\x1b[3J", end="", flush=True)

    def complain(self, message: str) -> None:
        print(self.plain(f"regicide: {' '.join(message.split())}"), file=sys.stderr)


_INVERTED = str.maketrans("", "", "¡¿")


def command_in(typed: str) -> str:
    """A typed command without its case, accents and the punctuation round it."""
    word = _unaccented(typed[:100]).casefold().strip()
    return word.strip("\ufeff'\"/:.!?¡¿ ") or word


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _only_ascii() -> bool:
    # Python writes UTF-8 under the C locale, whatever the terminal can show.
    if codecs.lookup(locale.getencoding()).name == "ascii" or os.environ.get("TERM") == "vt100":
        return True
    try:
        "♠█─ñ".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return True
    return False
