"""Each `public_api*.txt` is a promise: it lists what one release added, and is never changed."""

import ast
import enum
import inspect
import pickle
import re
import sys
import tomllib
from pathlib import Path
from typing import get_args, get_type_hints

import attrs
import pytest

import regicide as rg
from regicide import analysis, bots, svg, testing, variants
from tests.helpers import ROOT, need_pettingzoo, run

typer = pytest.importorskip("typer")
envs = pytest.importorskip("regicide.envs")
app = pytest.importorskip("regicide._cli.app").app

HERE = Path(__file__).parent
MODULES = (rg, analysis, bots, envs, svg, testing, variants)
CONSTRUCTED = (
    "CardSet Rules Play PlayJester Yield Discard FlipJester RandomDealer ScriptedDealer Game"
    " Tracker ProgramBot Castle Mulligan Stronger Trait Use"
)
PROGRAMS = sorted(HERE.glob("user_program*.py"))
OPERATORS = "__iter__ __len__ __int__ __contains__ __or__ __and__ __sub__ __le__ __lt__ __call__"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature(
        [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    )
    text = str(bare).replace(repr(rg.RULEBOOK), "RULEBOOK")
    return re.sub(r"<function (\w+) at \w+>", r"\1", text)


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("regicide")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_") or name in OPERATORS.split())


def lines_for(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
        yield from (f"{name}.{key}" for key, v in vars(value).items() if isinstance(v, property))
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
    program = typer.main.get_command(app)
    yield from (f"$ regicide {parameter.opts[0]}" for parameter in program.params)
    for name, command in program.commands.items():
        yield from (f"$ regicide {name} {parameter.opts[0]}" for parameter in command.params)


def parameters_in(line):
    """The positional parameters in order, and the keyword-only ones, each with its default."""
    line = re.sub(r"<([\w.]+): '\w+'>", r"\1", line)  # a member of an enum
    found = ast.parse(f"def f{line[line.index('(') :]}: ...").body[0].args
    defaults = [None] * (len(found.args) - len(found.defaults)) + found.defaults
    return [
        [(name.arg, value and ast.unparse(value)) for name, value in zip(*pair, strict=True)]
        for pair in ((found.args, defaults), (found.kwonlyargs, found.kw_defaults))
    ]


def extends(new, old):
    """Whether a signature is an older one with more optional parameters."""
    if "(" not in old or not new.startswith(old[: old.index("(") + 1]):
        return False
    (positional, named), (old_positional, old_named) = parameters_in(new), parameters_in(old)
    added = positional[len(old_positional) :] + list(set(named) - set(old_named))
    kept = positional[: len(old_positional)] == old_positional and set(old_named) <= set(named)
    return kept and all(default for _, default in added)


def test_a_signature_may_gain_only_optional_parameters():
    assert extends("f(a, b=1, c=2, *, d=3, e=4)", "f(a, b=1, *, d=3)")
    for new in ("f(a, c=2, b=1)", "f(a, b=2)", "f(a, b=1, *, c)", "f(a, *, b=1)", "g(a, b=1)"):
        assert not extends(new, "f(a, b=1)")


def pinned_in(pattern):
    return {line for file in HERE.glob(pattern) for line in file.read_text("utf-8").splitlines()}


def test_the_public_names_and_signatures_are_as_released():
    pinned, found = pinned_in("public_api*.txt"), set(public_api())
    broken = [old for old in pinned - found if not any(extends(new, old) for new in found)]
    assert sorted(broken) == [], "this breaks users' programs"
    assert sorted(found - pinned) == [], "if these are to be public for ever, pin them"


def test_a_new_name_says_when_it_was_added():
    releases = {f"1.{minor}": f"public_api_1_{minor}.txt" for minor in (1, 2, 3)}
    for module in MODULES:
        for name in module.__all__:
            value, start = getattr(module, name), rf"{module.__name__}\.{name}\b"
            found = [
                version
                for version, file in {None: "public_api.txt", **releases}.items()
                if any(re.match(start, line) for line in pinned_in(file))
            ]
            if found[0] and (inspect.isfunction(value) or inspect.isclass(value)):
                assert f"Added in {found[0]}" in " ".join(value.__doc__.split()), name


def test_tools_can_read_the_source_and_the_types_of_everything():
    for module in MODULES:
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value) or inspect.isclass(value):
                assert re.search(rf"^(def|class) {name}\b", inspect.getsource(value), re.M)
                assert pickle.loads(pickle.dumps(value)) is value
                if inspect.isfunction(value) or module is not envs:  # Gymnasium's cannot be read
                    get_type_hints(value)
            if inspect.isclass(value):
                methods = [
                    getattr(value, member, None) for member in members(value) if member[0] != "_"
                ]
                for method in filter(inspect.isfunction, methods):
                    assert "return" in get_type_hints(method), method
            if inspect.isfunction(value):
                text = str(inspect.signature(value)).replace(repr(rg.RULEBOOK), "RULEBOOK")
                assert len(text) < 1000, name


def test_the_version_is_the_same_everywhere():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    latest = re.search("^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1]
    assert rg.__version__ == project["version"] == latest


def test_nothing_else_looks_public():
    for module in MODULES:
        names = {name for name in dir(module) if not inspect.ismodule(getattr(module, name))}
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
                        assert len((inspect.getdoc(part) or "").split()) >= 3, (name, part)


@pytest.mark.long
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_users_program_runs(program):
    need_pettingzoo()
    done = run(sys.executable, program)
    assert done.returncode == 0, done.stderr


def test_the_users_programs_use_every_name():
    text = "".join(program.read_text("utf-8") for program in PROGRAMS)
    used = set(re.findall(r"\b(?:rg|analysis|bots|envs|svg|testing|variants)\.(\w+)", text))
    assert {name for module in MODULES for name in module.__all__} - used == set()


def test_the_reference_has_every_name():
    text = "".join(page.read_text("utf-8") for page in (ROOT / "docs" / "reference").iterdir())
    listed = re.findall(r"^::: (.*)", text, re.M)
    assert sorted(listed) == sorted(f"{m.__name__}.{name}" for m in MODULES for name in m.__all__)
