"""The download size and start-up time of examples/browser. It needs npm and Chromium."""

import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

GATHER = Path(__file__).parent.parent / "examples/browser/gather.py"
ROUNDS = 5
TIME_A_HINT = """() => {
  const began = performance.now();
  hint.click();
  return performance.now() - began;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def print_sizes(folder: Path) -> None:
    files = [file for file in folder.rglob("*") if file.is_file()]
    parts = {"Pyodide": [file for file in files if file.parent.name == "pyodide"]}
    parts["The wheels"] = [file for file in files if file.suffix == ".whl"]
    for name, part in (parts | {"Everything": files}).items():
        contents = [file.read_bytes() for file in part]
        plain, packed = sum(map(len, contents)), sum(len(gzip.compress(c)) for c in contents)
        print(f"{name}: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")


def print_times(url: str) -> None:
    """Each round is a first visit, with an empty cache."""
    starts, hints = [], []
    with sync_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=program)
        for _ in range(ROUNDS):
            page = browser.new_page()
            page.goto(url)
            page.wait_for_selector("#hand button", timeout=120_000)
            starts.append(page.evaluate("performance.now()"))
            hints.append([page.evaluate(TIME_A_HINT) for _ in range(2)])
            page.close()
    first_hints, later_hints = zip(*hints, strict=True)
    times = {"Start-up": starts, "The first hint": first_hints, "A later hint": later_hints}
    for name, found in times.items():
        print(f"{name}: {statistics.median(found):.0f} ms ({min(found):.0f} to {max(found):.0f})")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, GATHER, folder], check=True, stdout=subprocess.DEVNULL)
        print_sizes(Path(folder))
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print_times(f"http://127.0.0.1:{server.server_port}/")
            server.shutdown()


if __name__ == "__main__":
    main()
