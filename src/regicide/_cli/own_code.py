"""Importing the user's own Python files, for their bots, rules and variants."""

import hashlib
import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from regicide._cli.terminal import Terminal, expanded


@contextmanager
def refused_on_error(name: str, terminal: Terminal) -> Iterator[None]:
    """The user's code can raise anything."""
    try:
        yield
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise terminal.error("cannot_import", value=f"'{name}'", cause=cause) from None


def value_at(name: str) -> object:
    """The value that `file.py:NAME` or `module:NAME` stands for."""
    place, _, attribute = name.rpartition(":")
    return getattr(module_at(place), attribute)


def module_at(place: str) -> ModuleType:
    """A module by its dotted name or its path. A file runs once, however its path is written."""
    path = expanded(place.replace("\\", "/"))
    if os.getcwd() not in sys.path and not path.startswith("regicide."):
        sys.path.insert(0, os.getcwd())  # as with `python -m`, a module may be in this folder
    if "/" not in path and not path.endswith(".py"):
        return importlib.import_module(path)
    file = os.path.realpath(path.removesuffix(".py") + ".py")
    # A file under this folder is imported by name, so that its relative imports work.
    inside = file.removeprefix(os.path.join(os.path.realpath("."), "")).removesuffix(".py")
    if re.fullmatch(r"[\w-]+(/[\w-]+)*", inside := inside.replace(os.sep, "/")):
        top = inside.partition("/")[0]
        if _is_here(top):
            return importlib.import_module(inside.replace("/", "."))
    return _run_file(file)


def _is_here(name: str) -> bool:
    """Whether this name imports from the current folder. "random" does not, for example."""
    if (spec := importlib.util.find_spec(name)) is None:
        return False
    places = map(os.path.realpath, spec.submodule_search_locations or [spec.origin or ""])
    return not {os.path.realpath(name), os.path.realpath(f"{name}.py")}.isdisjoint(places)


def _run_file(file: str) -> ModuleType:
    # Each worker must give the module the same name, because pickled variants refer to it.
    name = f"_own_{hashlib.sha256(os.fsencode(file)).hexdigest()[:12]}"
    if name not in sys.modules:
        sys.path.insert(0, os.path.dirname(file))  # as a script, it may import its neighbours
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]
