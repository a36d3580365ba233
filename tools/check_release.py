"""Build the wheel and the sdist, and try them as a new user would, outside the checkout.

It installs the wheel, the sdist and the git URL of the last commit into empty virtual environments,
with and without the `fast` extra, and runs the users' programs from each. It checks the types of
those programs, freezes a game with PyInstaller, and runs the quick tests with every dependency at
the oldest release that `pyproject.toml` allows. It needs the `dev` extra.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, cycle
from pathlib import Path

import attrs

ROOT = Path(__file__).resolve().parent.parent
UV = (sys.executable, "-m", "uv")
BASE_INSTALL = {"regicide", "attrs", "cattrs", "typing-extensions"}
USER_PROGRAMS = sorted(ROOT.glob("tests/release/user_program*.py"))
# Actions and events have been added, so these lines of the first user's program no longer pass.
ALLOWED_TYPE_ERRORS = {("user_program.py", f"assert_never({name})") for name in ("action", "event")}
GAME = ROOT / "tests/release/whole_game.py"
# Older releases of Gymnasium and Typer fail these, and the quick tests leave them out.
FLOOR_TESTS = ("tests/envs", "tests/cli", "-k", "(records and interpreted) or version_and_help")


class Failure(Exception):
    """A check has failed. The others still run."""


def run(*command: str | Path, cwd: Path, typed: str = "", allowed: int = 0) -> str:
    """What a command prints. `allowed` is one more exit status that is no failure."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, input=typed, capture_output=True, encoding="utf-8"
    )
    if done.returncode not in (0, allowed):
        raise Failure(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


@attrs.frozen
class Environment:
    """A folder with a virtual environment and the programs to try in it."""

    folder: Path

    @classmethod
    def create(cls, python: str, parent: Path) -> "Environment":
        folder = Path(tempfile.mkdtemp(dir=parent)).resolve()
        run(python, "-m", "venv", "--without-pip", "venv", cwd=folder)
        shutil.copy(GAME, folder / "game.py")
        for program in USER_PROGRAMS:
            shutil.copy(program, folder)
        return cls(folder)

    @property
    def python(self) -> Path:
        return self.folder / "venv" / "bin" / "python"

    def pip(self, *arguments: str) -> str:
        return run(*UV, "pip", *arguments, "--python", self.python, cwd=self.folder)

    def run(self, *arguments: str) -> str:
        return run(self.python, *arguments, cwd=self.folder)


def check_source(python: str, source: str, parent: Path) -> str:
    """Install from a source, in which `{}` stands for the extras, and return what it computes."""
    place = Environment.create(python, parent)
    place.pip("install", source.format(""))
    names = {package["name"] for package in json.loads(place.pip("list", "--format=json"))}
    if extra := names - BASE_INSTALL:
        raise Failure(f"The base install also brings {', '.join(sorted(extra))}.")
    result = place.run("game.py", "base")
    place.pip("install", source.format("[rl,testing]"))
    for program in USER_PROGRAMS:
        place.run(program.name)
    place.pip("install", source.format("[fast]"))
    if place.run("game.py", "fast") != result:
        raise Failure(
            f"With {source.format('[fast]')} the results are not the same as without Numba."
        )
    return result


def check_frozen(python: str, wheel: Path, parent: Path) -> str:
    """PyInstaller is given no options about the library, so it has to find the hook."""
    place = Environment.create(python, parent)
    place.pip("install", str(wheel), "pyinstaller")
    place.run("-m", "PyInstaller", "game.py")
    shutil.rmtree(place.folder / "venv")
    return run(place.folder / "dist" / "game" / "game", "base", cwd=place.folder)


def check_types(python: str, wheel: Path, parent: Path) -> str:
    place = Environment.create(python, parent)
    place.pip("install", f"{wheel}[rl,testing]")
    names = [program.name for program in USER_PROGRAMS]
    check = partial(run, sys.executable, "-m", cwd=place.folder, allowed=1)
    mypy = check("mypy", "--strict", "--output=json", "--python-executable", place.python, *names)
    pyright = check("pyright", "--outputjson", "--pythonpath", place.python, *names)
    found = [("mypy", json.loads(line)) for line in mypy.splitlines()]
    for note in json.loads(pyright)["generalDiagnostics"]:
        found.append(("pyright", note | {"line": note["range"]["start"]["line"] + 1}))
    errors, blind = [], {"mypy", "pyright"}
    for checker, note in found:
        path = place.folder / note["file"]
        code = path.read_text("utf-8").splitlines()[note["line"] - 1].strip()
        if (path.name, code) in ALLOWED_TYPE_ERRORS:
            blind.discard(checker)
        elif note["severity"] == "error":
            errors.append(f"{checker}: {path.name}:{note['line']}: {note['message']}")
    errors += [f"{checker} misses the known error, so it sees no types" for checker in blind]
    if errors:
        raise Failure("\n".join(errors))
    return f"{len(names)} programs pass mypy and pyright"


def check_floors(python: str, wheel: Path, parent: Path) -> str:
    """Run the quick tests and the game with the oldest release of each dependency."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = [group for name, group in project["optional-dependencies"].items() if name != "dev"]
    # "numba>=0.61" becomes "numba==0.61.*". So two floors for one package must be the same.
    floors = {
        re.sub(r">=([\d.]+)", r"==\1.*", requirement, count=1)
        for requirement in chain(project["dependencies"], *groups)
    }
    place = Environment.create(python, parent)
    place.pip("install", "--resolution=lowest-direct", str(wheel), *floors)
    for chosen in (("-m", "not slow"), FLOOR_TESTS):
        run(place.python, "-m", "pytest", "-q", *chosen, cwd=ROOT)
    return place.run("game.py", "fast")


def check_readme(parent: Path) -> str:
    """Its first command, in a fresh clone and with no environment made for it, starts a game."""
    run("git", "clone", ROOT, "clone", cwd=parent)
    command = re.findall(r"```sh\n(.*)", (ROOT / "README.md").read_text("utf-8"))[0]
    if "P1> hint" not in run("sh", "-c", command, cwd=parent / "clone", typed="hint\n"):
        raise Failure(f"{command} did not start a game.")
    return "a game starts"


def report(name: str, check: Callable[[], str]) -> str | None:
    """Print a check's result, and return it. It is `None` if the check fails."""
    began, result = time.monotonic(), None
    try:
        text = result = check()
    except Failure as failure:
        text = f"FAILED\n{failure}"
    print(f"{name} ({time.monotonic() - began:.0f} s): {text}", flush=True)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=["python3.11", "python3.13"])
    pythons = parser.parse_args().pythons
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        scratch, oldest = Path(folder), pythons[0]
        run(*UV, "build", "--python", sys.executable, "--out-dir", scratch / "dist", cwd=ROOT)
        [wheel], [sdist] = scratch.glob("dist/*.whl"), scratch.glob("dist/*.tar.gz")
        sources = {
            "The wheel": f"{wheel}{{}}",
            "The sdist": f"{sdist}{{}}",
            "The git URL": f"regicide{{}} @ git+{ROOT.as_uri()}",
        }
        games = {"The oldest dependencies": partial(check_floors, oldest, wheel, scratch)}
        for (name, source), python in zip(sources.items(), cycle(pythons)):
            games[f"{name} on {python}"] = partial(check_source, python, source, scratch)
        games["A frozen game"] = partial(check_frozen, oldest, wheel, scratch)
        checks = {
            **games,
            "Types": partial(check_types, oldest, wheel, scratch),
            "The README's first command": partial(check_readme, scratch),
        }
        results = dict(zip(checks, pool.map(report, checks, checks.values()), strict=True))
        if failed := [name for name, result in results.items() if result is None]:
            sys.exit(f"Failed: {'; '.join(failed)}")
        if len({results[name] for name in games}) > 1:
            sys.exit("The installs do not all give the same results.")
        shutil.copytree(scratch / "dist", ROOT / "dist", dirs_exist_ok=True)


if __name__ == "__main__":
    main()
