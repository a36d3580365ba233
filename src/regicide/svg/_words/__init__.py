"""The labels in the pictures: one TOML file for each language, beside this one."""

import tomllib
from functools import cache
from importlib import resources

import regicide as rg


def words_for(lang: str) -> dict[str, str]:
    """The labels for a language tag such as `es-MX`. The key `code` gives the language itself."""
    rg.describe(rg.CardSet(), lang=lang)  # an unknown language gets the library's usual error
    return _read(rg.languages(lang)[0])


@cache
def _read(code: str) -> dict[str, str]:
    file = resources.files(__name__) / f"{code}.toml"
    return {"code": code, **tomllib.loads(file.read_text("utf-8"))}
