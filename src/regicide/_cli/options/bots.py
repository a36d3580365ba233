"""Finding the bot that --bot names: a built-in one, or a function in the user's own file."""

import importlib
import importlib.util
import os
import random
import re
import sys
from functools import cache, partial
from types import ModuleType

import regicide as rg
from regicide import bots
from regicide._cli.options.sources import expanded
from regicide._cli.terminal.console import Terminal

PARTNERS = ("expert", "master", "casual")
BUILT_IN = (*PARTNERS, "random")


def find_partner(name: str, terminal: Terminal) -> bots.Bot:
    if name.lower() not in PARTNERS:
        raise terminal.refusal("bad_partner", choices=", ".join(PARTNERS), value=repr(name))
    return find_bot(name, terminal)


def find_bot(name: str, terminal: Terminal) -> bots.Bot:
    """A built-in bot is returned as it is, because `simulate` can only compile the real one.

    The user's bot goes to the workers as its name, so it does not have to pickle.
    """
    if name.lower() in BUILT_IN:
        built_in: bots.Bot = getattr(bots, f"{name.lower()}_bot")
        return built_in
    if ":" not in name:
        raise terminal.refusal("bad_bot", choices=", ".join(BUILT_IN), value=repr(name))
    is_ours = name.startswith("regicide.bots:")
    if not is_ours:
        sys.path.insert(0, os.getcwd())  # as with `python -m`, the module may be in this folder
    try:
        bot = _import(name)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise terminal.refusal("cannot_import", value=f"'{name}'", cause=cause) from None
    return bot if is_ours else partial(_call, name)


def _call(name: str, view: rg.View, rng: random.Random) -> rg.Action:
    return _import(name)(view, rng)


@cache
def _import(name: str) -> bots.Bot:
    place, _, function = name.rpartition(":")
    bot: bots.Bot = getattr(_module_at(place), function)
    if not callable(bot):
        raise TypeError(f"{function} is not a function")
    return bot


def _module_at(place: str) -> ModuleType:
    """A module by its dotted name, or by its path with either kind of slash."""
    path = expanded(place.replace("\\", "/")).removesuffix(".py").removeprefix("./")
    # A file under this folder is imported by name, so that its relative imports work.
    if re.fullmatch(r"[\w-]+(/[\w-]+)*|[\w-]+(\.[\w-]+)*", path):
        return importlib.import_module(path.replace("/", "."))
    file = os.path.abspath(f"{path}.py")
    sys.path.insert(0, os.path.dirname(file))  # as for a script, which may import its neighbours
    spec = importlib.util.spec_from_file_location("_users_bot", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
