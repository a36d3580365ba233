"""The command's own words. Each language has one TOML file, beside this one."""

import locale
import os
import tomllib
from functools import cache
from importlib import resources

import regicide as rg


@cache
def words_of(lang: str) -> dict[str, str]:
    """A language that the library has, and the command does not have yet, gets English words."""
    file = resources.files(__name__) / f"{lang}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else words_of("en")


def language_of_locale() -> str:
    """Choose as gettext does, or from the system's setting on Windows. The default is English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, variables)), None)
    if setting is None:
        # Windows gives a tag like "es-419", on which `getlocale` raises, or a name like
        # "Spanish_Spain.1252", whose first word `normalize` turns into a tag.
        name = locale.setlocale(locale.LC_CTYPE)
        setting = f"{name}:{locale.normalize(name.partition('_')[0])}"
    return (*rg.languages(setting), "en")[0]
