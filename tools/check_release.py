"""Build the wheel and the sdist, and try them as a new user would, outside the checkout.

It installs the wheel, the sdist and the git URL of the last commit into empty virtual
environments of each Python given, and plays a game from each. It needs the `dev` extra.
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
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BASE_INSTALL = {"regicide", "attrs", "cattrs", "typing-extensions"}
GAME = """
import random, sys
from importlib import resources
import regicide as rg
from regicide.bots import expert_bot, play_out

assert rg.__file__.startswith(sys.prefix)
assert all((resources.files("regicide") / name).is_file() for name in ("py.typed", "schema.json"))
for players in (1, 2, 3, 4):
    game = play_out(rg.new_game(players, seed=1), expert_bot, random.Random())
    rg.save(game, "game.json")
    assert rg.load("game.json") == game and game.state.is_over
    print(game.state.outcome, end=" ")
assert rg.describe(game.state.outcome, lang="es")
"""


def run(*command: str | Path, cwd: Path, path: str = os.environ["PATH"], typed: str = "") -> str:
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | {"PATH": path}
    done = subprocess.run(
        command, cwd=cwd, env=environment, input=typed, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def new_environment(python: str, parent: Path) -> tuple[Path, Path]:
    """Its folder, and its interpreter."""
    folder = Path(tempfile.mkdtemp(dir=parent)).resolve()
    run(python, "-m", "venv", "venv", cwd=folder)
    return folder, folder / "venv" / "bin" / "python"


def check_install(python: str, source: str, parent: Path) -> str:
    folder, inside = new_environment(python, parent)
    run(inside, "-m", "pip", "install", source, cwd=folder)
    listed = json.loads(run(inside, "-m", "pip", "list", "--format=json", cwd=folder))
    names = {package["name"].lower().replace("_", "-") for package in listed}
    if extra := names - BASE_INSTALL - {"pip", "setuptools"}:
        sys.exit(f"The base install also brings {', '.join(sorted(extra))}.")
    return f"{python}, {source}: {run(inside, '-c', GAME, cwd=folder)}"


def check_types(python: str, wheel: Path, parent: Path) -> str:
    folder, inside = new_environment(python, parent)
    run(inside, "-m", "pip", "install", "--no-compile", f"{wheel}[rl,testing]", cwd=folder)
    program = shutil.copy(ROOT / "tests" / "release" / "user_program.py", folder)
    options = ["--strict", "--python-executable", str(inside)]
    return "A user's program: " + run(sys.executable, "-m", "mypy", *options, program, cwd=folder)


def check_readme(python: str, parent: Path) -> str:
    """Its first command, in a fresh clone, must start a game."""
    folder, inside = new_environment(python, parent)
    run("git", "clone", ROOT, "clone", cwd=folder)
    command = re.findall(r"```sh\n(.*)", (ROOT / "README.md").read_text("utf-8"))[0]
    path = f"{inside.parent}{os.pathsep}{os.environ['PATH']}"
    if "P1> hint" not in run("sh", "-c", command, cwd=folder / "clone", path=path, typed="hint\n"):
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
        sources = [str(wheel), str(sdist), f"regicide @ git+{url}"]
        checks = [pool.submit(check_types, pythons[0], wheel, scratch)]
        checks += [pool.submit(check_readme, pythons[0], scratch)]
        checks += [pool.submit(check_install, p, s, scratch) for p in pythons for s in sources]
        for check in checks:
            print(check.result().strip())
        shutil.copytree(scratch / "dist", ROOT / "dist", dirs_exist_ok=True)


if __name__ == "__main__":
    main()
