"""The command's own words: one TOML file a language, beside this one."""

import locale
import os
import re
import tomllib
from functools import cache
from importlib import resources


def languages() -> list[str]:
    names = [file.name for file in resources.files(__name__).iterdir()]
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


@cache
def words_of(lang: str) -> dict[str, str]:
    return tomllib.loads((resources.files(__name__) / f"{lang}.toml").read_text("utf-8"))


def code_in(tag: str) -> str:
    return re.split("[-_.@]", tag.strip().lower())[0]


def language_of_locale() -> str:
    """As gettext chooses, but from the system's setting on Windows; else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, variables)), None)
    if setting is None:  # Windows has names like "Spanish_Spain", which `normalize` knows
        setting = locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    return next((code for code in map(code_in, setting.split(":")) if code in languages()), "en")
