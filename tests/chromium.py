"""Chromium, for the tests that need a real browser, and Firefox for a second opinion."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.helpers import lacking

IS_FIREFOX = os.environ.get("WEB_BROWSER") == "firefox"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Playwright's profile already turns off updates, telemetry and safe browsing. These do the rest.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def chosen_browser(arguments=(), preferences=None):
    """Chromium with its arguments, or with `WEB_BROWSER=firefox`, Firefox with its preferences."""
    return firefox(preferences or {}) if IS_FIREFOX else chromium(*arguments)


@contextmanager
def chromium(*arguments):
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        lacking("Chromium is not on the PATH; install it, or name it in $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *arguments])


@contextmanager
def firefox(preferences):
    """An ordinary Firefox, which Playwright drives through WebDriver BiDi.

    Firefox 153 works with Playwright 1.64. Playwright 1.66 sends it a command that it lacks.
    """
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        lacking("Firefox is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program,
            firefox_user_prefs=QUIET_FIREFOX | preferences,
            env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or it ignores the last one
        )
