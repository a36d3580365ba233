"""Gather the page, Pyodide and the library into a folder that any static host can serve.

It needs npm and pip, and the network while it runs. The page then fetches nothing from elsewhere.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PYODIDE = "pyodide@314.0.8"
PAGE = ["index.html", "main.js", "start.js", "words.js", "game.py"]
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
RUNTIME += ["pyodide-lock.json", "package.json"]  # the last names Pyodide's licence and source


def gather(folder: Path, npm: str) -> None:
    """Everything is fetched first, so that a failed download leaves the folder as it was."""
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        (site / "pyodide").mkdir(parents=True)
        run(npm, "pack", PYODIDE, "--loglevel=error", cwd=scratch)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for name in RUNTIME:
                file = package.extractfile(f"package/{name}")
                assert file is not None
                # Some hosts do not know that .mjs is JavaScript, and browsers then refuse it.
                (site / "pyodide" / name.replace(".mjs", ".js")).write_bytes(file.read())
        # The library comes from this clone. It and its dependencies are pure Python.
        run(sys.executable, "-m", "pip", "wheel", "-q", "-w", site / "wheels", HERE.parent.parent)
        wheels = sorted(f"wheels/{wheel.name}" for wheel in (site / "wheels").iterdir())
        (site / "wheels.json").write_text(json.dumps(wheels), "utf-8")
        for name in PAGE:
            shutil.copyfile(HERE / name, site / name)
        shutil.copytree(site, folder, dirs_exist_ok=True)


def run(*command: str | Path, cwd: str | None = None) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, or one that this command made")
    folder = parser.parse_args().folder
    if (folder / "index.html").exists() and not (folder / "wheels.json").exists():
        sys.exit(f"{folder} already has an index.html of its own. Name another folder.")
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("npm was not found. It comes with Node.js, and is needed to fetch Pyodide.")
    try:
        gather(folder, npm)
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"The files could not be gathered: {error}")
    print(f'Done. To play, run: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


if __name__ == "__main__":
    main()
