"""Which language the system asks for."""

import locale
import os

import regicide as rg


def language_of_locale() -> str:
    """Choose as gettext does, or from the system's setting on Windows. The default is English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, variables)), None)
    if setting is None:
        # Windows gives a tag like "es-419", on which `getlocale` raises, or a name like
        # "Spanish_Spain.1252", whose first word `normalize` turns into a tag.
        name = locale.setlocale(locale.LC_CTYPE)
        word = name.partition("_")[0].replace(" (Simplified)", "-s")
        setting = f"{name}:{locale.normalize(word)}"
    return (*rg.languages(setting), "en")[0]
