"""Comparing a typed word with a known one, in any script."""

import re
import unicodedata

# What typists leave out or cannot see. A Cyrillic "й" and the vowel marks of Asia are not in it.
ACCENT = re.compile(
    "(?<![а-џ])[\u0300-\u036f]|(?<=е)\u0308|[\u0301\u093c\ufe00-\ufe0f]"
    "|[\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670]"  # the points of Hebrew and Arabic
)


def fold(text: str) -> str:
    """Remove the differences of case and of accents."""
    if text.isascii():
        return text.lower()
    text = ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", "".join(map(_plain_letter, text)))


def _plain_letter(letter: str) -> str:
    """Unicode cannot take "ł", "đ" or "œ" apart, but their names say what they are made of."""
    found = re.match(r"LATIN SMALL \w+ (?:DOTLESS )?(\w|AE|OE)\b", unicodedata.name(letter, ""))
    return found[1].lower() if found else letter
