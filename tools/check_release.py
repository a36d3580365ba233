"""Build the wheel and the sdist, and try them as a new user would, outside the checkout.

It installs the wheel, the sdist and the git URL of the last commit into empty virtual environments,
with and without the `fast` extra. From each it plays a game, reviews one and draws a picture.
It needs the `dev` extra.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIP = (sys.executable, "-m", "pip")
BASE_INSTALL = {"regicide", "attrs", "cattrs", "typing-extensions"}
PROGRAM = """
import random, sys
from importlib import resources
from xml.etree import ElementTree
import regicide as rg
from regicide import analysis, svg
from regicide.bots import expert_bot, play_out

assert rg.__file__.startswith(sys.prefix)
assert all((resources.files("regicide") / name).is_file() for name in ("py.typed", "schema.json"))
for players in (1, 2, 3, 4):
    game = play_out(rg.new_game(players, seed=1), expert_bot, random.Random())
    rg.save(game, "game.json")
    assert rg.load("game.json") == rg.from_code(rg.to_code(game)) == game and game.state.is_over
    print(game.state.outcome, len(game.moves), end=", ")
assert rg.describe(game.state.outcome, lang="es")

ending = play_out(game.at(len(game.moves) - 12).state, expert_bot, random.Random())
review = analysis.review(ending, games=200)
print("chances", *[f"{verdict.chance:.2f}" for verdict in review.moves[:3]])
for picture in (svg.table(rg.observe(game.state, 0), lang="es"), review._repr_svg_()):
    assert ElementTree.fromstring(picture).tag.endswith("svg")
assert ("numba" in sys.modules) == (sys.argv[1] == "fast")
"""


def run(*command: str | Path, cwd: Path, typed: str = "") -> str:
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, input=typed, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def new_environment(python: str, parent: Path) -> tuple[Path, Path]:
    """Its folder, and its interpreter."""
    folder = Path(tempfile.mkdtemp(dir=parent)).resolve()
    run(python, "-m", "venv", "--without-pip", "venv", cwd=folder)
    return folder, folder / "venv" / "bin" / "python"


def install(inside: Path, requirement: str, cwd: Path) -> None:
    run(*PIP, "--python", inside, "install", "--no-compile", requirement, cwd=cwd)


def check_install(python: str, source: str, fast: bool, parent: Path) -> str:
    """Install from a source, in which `{}` stands for the extras, and return what it computes."""
    folder, inside = new_environment(python, parent)
    install(inside, source.format("[fast]" if fast else ""), cwd=folder)
    listed = json.loads(run(*PIP, "--python", inside, "list", "--format=json", cwd=folder))
    names = {package["name"].lower().replace("_", "-") for package in listed}
    if not fast and (extra := names - BASE_INSTALL):
        sys.exit(f"The base install also brings {', '.join(sorted(extra))}.")
    return run(inside, "-c", PROGRAM, "fast" if fast else "base", cwd=folder).strip()


def check_types(python: str, wheel: Path, parent: Path) -> str:
    folder, inside = new_environment(python, parent)
    install(inside, f"{wheel}[rl,testing]", cwd=folder)
    programs = [shutil.copy(path, folder) for path in ROOT.glob("tests/release/user_program*.py")]
    options = ["--strict", "--python-executable", str(inside)]
    return "Users' programs: " + run(sys.executable, "-m", "mypy", *options, *programs, cwd=folder)


def check_readme(parent: Path) -> str:
    """Its first command, in a fresh clone and with no environment made for it, starts a game."""
    run("git", "clone", ROOT, "clone", cwd=parent)
    command = re.findall(r"```sh\n(.*)", (ROOT / "README.md").read_text("utf-8"))[0]
    if "P1> hint" not in run("sh", "-c", command, cwd=parent / "clone", typed="hint\n"):
        sys.exit(f"{command} did not start a game.")
    return f"{command}: a game starts"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=["python3.11", "python3.13"])
    pythons = parser.parse_args().pythons
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        scratch = Path(name)
        run(sys.executable, "-m", "build", "--outdir", scratch / "dist", cwd=ROOT)
        [wheel], [sdist] = scratch.glob("dist/*.whl"), scratch.glob("dist/*.tar.gz")
        # After a name, older releases of pip refuse a URL that has no host.
        url = ROOT.as_uri().replace("file://", "file://localhost", 1)
        sources = [f"{wheel}{{}}", f"{sdist}{{}}", f"regicide{{}} @ git+{url}"]
        # Every source is tried with and without the extra, and so is every Python.
        cases = [(source, fast) for fast in (True, False) for source in sources]
        installs = {
            f"{python}, {source.format('[fast]' if fast else '')}": pool.submit(
                check_install, python, source, fast, scratch
            )
            for python, (source, fast) in zip(cycle(pythons), cases)
        }
        for check in (
            pool.submit(check_types, pythons[0], wheel, scratch),
            pool.submit(check_readme, scratch),
        ):
            print(check.result().strip())
        for case, check in installs.items():
            print(f"{case}: {check.result()}")
        if len({check.result() for check in installs.values()}) > 1:
            sys.exit("The installs do not all give the same results.")
        shutil.copytree(scratch / "dist", ROOT / "dist", dirs_exist_ok=True)


if __name__ == "__main__":
    main()
