"""Chromium, for the tests that need a real browser."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.helpers import lacking

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium(*arguments):
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        lacking("Chromium is not on the PATH; install it, or name it in $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *arguments])
