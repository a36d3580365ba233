"""Fitting text to an encoding: the nearest letters for our words, and the exact ones for a copy."""

import re
import shlex
import sys
import unicodedata

_STAND_INS = {"¡": "", "¿": "", "«": '"', "»": '"'}


def has(encoding: str, text: str) -> bool:
    """Whether the encoding has every character of the text."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def approximated(text: str, encoding: str) -> str:
    """Keep each character that the encoding has, and put the nearest one in place of any other."""
    if has(encoding, text):
        return text
    letters = unicodedata.normalize("NFC", text)
    nearest = (c if has(encoding, c) else _STAND_INS.get(c, unaccented(c)) for c in letters)
    return "".join(nearest).encode(encoding, "replace").decode(encoding)


def escaped(text: str, encoding: str) -> str:
    """Write control characters, and those that the encoding lacks, as Python's escapes."""
    text = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def can_be_copied(text: str, encoding: str) -> bool:
    """Whether someone who selects this text on the screen gets exactly this text."""
    return text.isprintable() and text == text.strip() != "" and has(encoding, text)


def shell_word(text: str) -> str | None:
    """The text as one argument for the user's shell, or None if no quoting is sure to work."""
    if sys.platform != "win32":
        return shlex.quote(text)
    # Both cmd and PowerShell take double quotes, but each treats some of these specially in them.
    if re.search('[$`"“”„]|%.*%', text):
        return None
    return text if re.fullmatch(r"\w[\w./:-]*", text) else f'"{text}"'
