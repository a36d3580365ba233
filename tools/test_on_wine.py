"""Run the tests of the library and the command under Windows Python, on Linux, through Wine.

    python tools/test_on_wine.py                       # all of them
    python tools/test_on_wine.py tests/cli -k resume   # or any arguments for pytest

It needs an x86-64 machine with `wine` (on Debian: `apt-get install wine wine64`) and `micromamba`.
The first run downloads conda-forge's Python for Windows and the packages below into the folder
given by --home. Later runs use them again. Numba is not among them, so the tests of compiled code
are skipped.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Wine 8 lacks some calls that Python 3.12 and newer compiled packages make, so these are pinned.
PYTHON = "3.11"
PACKAGES = [
    "attrs",
    "cattrs",
    "colorama",  # pip judges markers by this machine, so it misses what only Windows needs
    "filelock",
    "gymnasium",
    "hypothesis==6.135.*",
    "jsonschema==4.23.*",
    "numpy==1.26.*",
    "pettingzoo",
    "psutil",
    "pytest",
    "rich",
    "rpds-py==0.18.0",
    "tqdm",
    "typer==0.21.1",
]
# The tests of the pictures, the examples and the docs need a browser or a POSIX shell.
LEFT_OUT = {"examples", "release", "svg"}


def install(folder: Path) -> None:
    """Install Windows Python and the packages. None of this step runs under Wine."""
    shutil.rmtree(folder, ignore_errors=True)
    create = ["micromamba", "create", "-q", "-y", "-c", "conda-forge", "--platform", "win-64"]
    subprocess.run([*create, "-p", folder, f"python={PYTHON}"], check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-compile", "--upgrade"]
    windows = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    target = folder / "Lib" / "site-packages"
    subprocess.run([*pip, *windows, "--target", target, *PACKAGES], check=True)


def run_tests(home: Path, arguments: list[str]) -> int:
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "CI"))} | {
        "WINEPREFIX": str(home / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # do not offer to download .NET or a browser
        "PYTHONPATH": f"Z:{ROOT / 'src'}",  # Wine shows this machine's files as drive Z
        "PYTHONPYCACHEPREFIX": f"Z:{home / 'bytecode'}",
    }
    python = str(home / "python" / "python.exe")
    command = [
        "wine",
        python,
        "-m",
        "pytest",
        "-p",
        "tests.wine",
        "-p",
        "no:cacheprovider",
        *arguments,
    ]
    # Python starts under Wine only if each of its standard streams is a pipe or a file.
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    ) as wine:
        assert wine.stdin is not None
        assert wine.stdout is not None
        wine.stdin.close()
        for line in wine.stdout:
            print(line.decode("cp1252", "replace").rstrip(), flush=True)
    return wine.returncode


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--home", type=Path, default=Path.home() / ".cache" / "regicide-wine")
    options, arguments = parser.parse_known_args()
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        parser.error(f"install {' and '.join(missing)} first")
    home = options.home.resolve()
    installed, wanted = home / "installed.txt", " ".join([PYTHON, *PACKAGES])
    if not installed.exists() or installed.read_text() != wanted:
        install(home / "python")
        installed.write_text(wanted)
    if not any(argument.startswith("tests") for argument in arguments):
        folders = {path.parent.name for path in ROOT.glob("tests/*/test_*.py")} - LEFT_OUT
        arguments = [*(f"tests/{name}" for name in sorted(folders)), *arguments]
        arguments.append("--ignore=tests/bots/test_dask.py")  # a Dask cluster hangs under Wine
    return run_tests(home, arguments)


if __name__ == "__main__":
    sys.exit(main())
