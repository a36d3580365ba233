"""Keeping someone's own text as text: on the screen, and in a command that they will copy."""

import re
import shlex
import sys
import unicodedata

# Control characters, line separators, the marks that turn text around, and undecodable bytes.
_UNSAFE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escaped(text: str) -> str:
    """Write the characters that a terminal would obey as Python's escapes. Lines stay lines."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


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
