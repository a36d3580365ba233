"""`public_api.txt` is a promise. A release may add lines to it, but never change or drop one."""

import enum
import inspect
import re
import runpy
from pathlib import Path
from typing import get_args

import attrs
import typer

import regicide as rg
from regicide import bots, envs, testing
from regicide._cli.app import app
from tests.helpers import ROOT, need_pettingzoo

HERE = Path(__file__).parent
MODULES = (rg, bots, envs, testing)
CONSTRUCTED = (
    "CardSet Rules Play PlayJester Yield Discard FlipJester RandomDealer ScriptedDealer Game"
)
OPERATORS = "__iter__ __len__ __int__ __contains__ __or__ __and__ __sub__ __le__ __lt__ __call__"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature(
        [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    )
    return str(bare).replace(repr(rg.RULEBOOK), "RULEBOOK")


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("regicide")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_") or name in OPERATORS.split())


def lines_for(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif inspect.isclass(value):
        yield name + (signature(value) if value.__name__ in CONSTRUCTED.split() else "")
        if issubclass(value, Exception):
            yield f"{name} is a {value.__base__.__name__}"
        if value in get_args(rg.Action) + get_args(rg.Event):
            yield from (
                f"{name} matches {n}: {field}" for n, field in enumerate(value.__match_args__)
            )
        for member in members(value):
            method = getattr(value, member, None)
            yield f"{name}.{member}" + (signature(method) if inspect.isfunction(method) else "")
    elif inspect.isfunction(value):
        yield name + signature(value)
    elif value is envs.OBSERVATION_SLICES:
        yield from (f"{name}[{key!r}] = {where.start}:{where.stop}" for key, where in value.items())
    else:
        yield name


def public_api():
    for module in MODULES:
        for name in sorted(module.__all__):
            yield from lines_for(f"{module.__name__}.{name}", getattr(module, name))
    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"$ regicide {name} {parameter.opts[0]}" for parameter in command.params)


def test_the_public_names_and_signatures_are_as_released():
    pinned, found = set((HERE / "public_api.txt").read_text().splitlines()), set(public_api())
    assert sorted(pinned - found) == [], "this breaks users' programs"
    assert sorted(found - pinned) == [], "if these are to be public for ever, add them to the file"


def test_nothing_else_looks_public():
    for module in (rg, bots, envs):
        names = {name for name, value in vars(module).items() if not inspect.ismodule(value)}
        assert {name for name in names if not name.startswith("_")} == set(module.__all__)


def test_every_public_function_and_class_has_a_docstring_that_says_something():
    for module in MODULES:
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value) or inspect.isclass(value):
                parts = (
                    [getattr(value, member, None) for member in members(value)]
                    if attrs.has(value)
                    else []
                )
                parts = [p for p in parts if isinstance(p, property) or inspect.isfunction(p)]
                for part in (value, *parts):
                    if not getattr(part, "__name__", "").startswith("__"):
                        assert len((part.__doc__ or "").split()) >= 3, (name, part)


def test_the_users_program_runs_and_uses_every_name():
    need_pettingzoo()
    runpy.run_path(str(HERE / "user_program.py"))
    used = set(
        re.findall(r"\b(?:rg|bots|envs|testing)\.(\w+)", (HERE / "user_program.py").read_text())
    )
    assert {name for module in MODULES for name in module.__all__} - used == set()


def test_the_reference_has_every_name():
    listed = re.findall(r"^::: (.*)", (ROOT / "docs" / "reference.md").read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(f"{m.__name__}.{name}" for m in MODULES for name in m.__all__)
