"""The rules that --rules names: a preset, a TOML file, or a value in a Python file."""

import json
import os
import re
import tomllib
from typing import Any

import regicide as rg
from regicide._cli.options import own_code
from regicide._cli.options.paths import expanded
from regicide._cli.terminal.console import Terminal

_PRESETS = {"rulebook": rg.RULEBOOK, "simplified": rg.SIMPLIFIED}
_MAX_BYTES = 100_000
# The TOML parser needs memory in proportion to the square of the dots in a key like "a.b.c".
_MAX_DOTS = 100
_STRINGS_AND_COMMENTS = re.compile(r""""(\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*""")
_ODD_SPACES = re.compile("[\xa0\0-\b\v-\x1f\x7f]")


def read_rules(name: str, terminal: Terminal) -> rg.Rules:
    if name.lower() in _PRESETS:
        return _PRESETS[name.lower()]
    if file_of_rules(name):
        with own_code.refused_on_error(name, terminal):
            rules = own_code.value_at(name)
        if not isinstance(rules, rg.Rules):
            raise terminal.refusal("not_rules", value=f"'{name}'", kind=type(rules).__name__)
        return rules
    if name.lower().endswith(".py"):
        raise terminal.refusal("name_the_rules", path=name)
    try:
        with open(expanded(name), "rb") as file:
            fields = _parse(file.read(_MAX_BYTES + 1), terminal)
        return rg.from_dict(fields, rg.Rules)
    except FileNotFoundError:
        raise terminal.refusal("no_such_rules", path=repr(name)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise terminal.refusal("cannot_read", path=name, cause=terminal.cause(error)) from None


def file_of_rules(name: str | None) -> list[str]:
    """The Python file in a name like "my_rules.py:RULES". The list is empty for any other name."""
    place, _, attribute = (name or "").rpartition(":")
    return [place] if place and attribute.isidentifier() and not os.path.exists(name or "") else []


def _parse(content: bytes, terminal: Terminal) -> dict[str, Any]:
    """The fields that differ from the rulebook. They may stand in a table named "rules"."""
    if len(content) > _MAX_BYTES:
        raise ValueError(terminal.word("rules_too_long", limit=_MAX_BYTES))
    text = content.decode(json.detect_encoding(content), "replace")
    text = _ODD_SPACES.sub(" ", re.sub("\r\n?", "\n", text))
    if not text.strip():
        raise ValueError(terminal.word("empty_file"))
    if _STRINGS_AND_COMMENTS.sub("", text).count(".") > _MAX_DOTS:
        raise ValueError(terminal.word("rules_too_deep", limit=_MAX_DOTS))
    fields = tomllib.loads(text)
    table = fields.get("rules")
    if isinstance(table, dict) and table.keys().isdisjoint(fields):
        return {key: value for key, value in (fields | table).items() if key != "rules"}
    return fields
