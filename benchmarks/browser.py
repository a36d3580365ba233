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

from playwright.sync_api import Page, sync_playwright

GATHER = Path(__file__).parent.parent / "examples/browser/gather.py"
ROUNDS = 5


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


def visit(page: Page, url: str) -> dict[str, float]:
    """The seconds of a first visit. CPU time is that of the page's thread, which runs Python."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_time() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

    page.goto(url)
    page.wait_for_selector("#hand button", timeout=120_000)
    seconds = {"Start-up, by the clock": page.evaluate("performance.now()") / 1000}
    seconds["Start-up, CPU time"] = cpu_time()
    for name in ("The first hint, CPU time", "A later hint, CPU time"):
        began = cpu_time()
        page.evaluate("hint.click()")
        page.wait_for_function("!said.textContent.endsWith('…')")  # until the reason has come
        seconds[name] = cpu_time() - began
    page.close()
    return seconds


def print_times(url: str) -> None:
    with sync_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=program)
        visits = [visit(browser.new_page(), url) for _ in range(ROUNDS)]
    for name in visits[0]:
        found = [seconds[name] for seconds in visits]
        print(f"{name}: {statistics.median(found):.2f} s ({min(found):.2f} to {max(found):.2f})")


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
