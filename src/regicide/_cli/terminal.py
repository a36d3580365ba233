"""All input and output, in the user's language. Someone's own text always stays text."""

import locale
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.table import Table
from rich.text import Text

import regicide as rg
from regicide._languages import Speaker, find
from regicide._languages.letters import fold

# Control characters, line separators, the marks that turn text around, and undecodable bytes.
_UNSAFE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# A line may break after a space, or beside a Chinese or Japanese character. But punctuation stays
# with its word, even across the space that French puts between them.
_WIDE = "[\u3001-\u9fff\uff01-\uff60]"
_BREAK = re.compile(
    rf"(?:(?<= )(?<!« )|(?:(?<={_WIDE})|(?={_WIDE}))(?<![ '(（“「《])(?!'))"
    r"(?![ \xa0?!:;%»),.，。、：；！？）”」》…])"
)


class CommandError(Exception):
    """A bad option or file. Its message is one line for the user."""


@dataclass
class _Wrapped:
    """Text that breaks only where `_BREAK` allows. Rich knows of spaces alone."""

    text: Text

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return self.text.__rich_measure__(console, options)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in self.text.split(allow_blank=True):
            starts, allowed = [0], [found.start() for found in _BREAK.finditer(line.plain)]
            for start, end in pairwise([*allowed, len(line)]):
                if start and cell_len(line.plain[starts[-1] : end].rstrip()) > options.max_width:
                    starts.append(start)
            yield from line.divide(starts[1:])


class Terminal:
    def __init__(self, lang: str | None = None) -> None:
        self.lang = lang or language_of_locale()
        self.console = Console(markup=False, highlight=False, emoji=False)
        if self.console.width < 20:  # Rich obeys COLUMNS=0, and then shows nothing
            self.console.size = (80, 25)
        self.interactive = sys.stdin.isatty()

    @property
    def speaker(self) -> Speaker:
        return Speaker(find(self.lang))

    def word(self, key: str, /, **facts: object) -> str:
        return self.speaker.say(f"command.{key}", **facts)

    def error(self, key: str, /, **facts: object) -> CommandError:
        return CommandError(self.word(key, **facts))

    def cause(self, error: Exception) -> str:
        """What went wrong, in the user's language if there are words for it."""
        if isinstance(error, rg.RegicideError):
            cause = rg.describe(error, lang=self.lang)
            lacks_variant = isinstance(error, rg.FormatError) and error.missing_variant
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
        self.console.print(_Wrapped(self.text(*parts, style=style)))

    def show_whole(self, line: str) -> None:
        """Show a line that may be copied. It is never broken to fit the width."""
        self.console.print(self.text(line), soft_wrap=True)

    def show_rows(self, rows: Sequence[Sequence[str | Text]], numbers: bool = False) -> None:
        """Show a table with no borders. Its first column is bold. `numbers` are in the others."""
        if not rows:
            return
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="bold", overflow="fold")
        for _ in rows[0][1:]:
            grid.add_column(overflow="fold", justify="right" if numbers else "left")
        for row in rows:
            grid.add_row(*(_Wrapped(self.text(cell)) for cell in row))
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
    word = " ".join(fold(typed[:100]).split())
    return word.strip("\ufeff'\"/:.!?¡¿。 ") or word


def language_of_locale() -> str:
    """Choose as gettext does, or from the system's setting on Windows. The default is English."""
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if setting.partition(".")[0] not in ("C", "POSIX"):  # these two turn all translation off
        setting = os.environ.get("LANGUAGE") or setting
    if not setting:
        # Windows gives a tag like "es-419", on which `getlocale` raises, or a name like
        # "Spanish_Spain.1252", whose first word `normalize` turns into a tag.
        name = locale.setlocale(locale.LC_CTYPE)
        word = name.partition("_")[0].replace(" (Simplified)", "-s")
        setting = f"{name}:{locale.normalize(word)}"
    return (*rg.languages(setting), "en")[0]


def escaped(text: str) -> str:
    """Write the characters that a terminal would obey as Python's escapes. Lines stay lines."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def shell_word(text: str) -> str:
    """The text as one argument for the user's shell, or "..." if a copy might not be the same."""
    if "\n" in text or _UNSAFE.search(text):
        return "..."
    if sys.platform != "win32":
        return shlex.quote(text)
    # Both cmd and PowerShell take double quotes, but each treats some of these specially in them.
    if re.search('[$`"“”„]|%.*%', text):
        return "..."
    return text if re.fullmatch(r"[\w-][\w./:-]*", text) else f'"{text}"'


def command_line(*words: str) -> str:
    return " ".join(["regicide", *map(shell_word, words)])


def file_word(path: str) -> str:
    """A path in a form that is not taken for an option, or for a home folder."""
    return f"./{path}" if path.startswith(("~", "-")) else path


def expanded(path: str) -> str:
    """Expand "~/", which Windows' shells leave alone, and which others leave in "--save=~/x".

    A path stays a string, because `pathlib` would drop the slash that ends "saves/".
    """
    return os.path.expanduser(path) if re.match(r"~[^/\\]*[/\\]", path) else path
