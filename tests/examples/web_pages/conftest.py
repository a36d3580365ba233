"""One browser and one server for all the tests of the web example's page."""

import json
from pathlib import Path

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.chromium import chosen_browser
from tests.examples.web import NO_REASONS, RIGGED, VARIANTS, Server
from tests.examples.web_pages.pages import SITE, private_link

ARGUMENTS = ["--no-proxy-server", f"--host-resolver-rules=MAP {SITE} 127.0.0.1"]
# Without this, each new window spends more time on its hidden address bar than on the page.
ARGUMENTS += [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
]
PREFERENCES = {"network.dns.localDomains": SITE, "ui.prefersReducedMotion": 1}
# A notice goes after six seconds, which on a busy machine may be before a test has looked.
KEEP_NOTICES = """const later = setTimeout;
window.setTimeout = (what, ms, ...rest) => later(what, ms === 6000 ? 600_000 : ms, ...rest);"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with chosen_browser(ARGUMENTS, PREFERENCES) as running:
        yield running


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    rules = [VARIANTS, VARIANTS / "roguelike.py", Path(__file__).with_name("bazaar.py")]
    with Server(folder, "--site", SITE, "--rules", *rules, prelude=RIGGED + NO_REASONS) as running:
        yield running


@pytest.fixture
def open_page(browser):
    """Opens an address in a new browser profile, or in a new tab `beside` another page."""
    errors = []

    def open_page(url, size=(1280, 800), beside=None, prepare=None, **options):
        options = {"reduced_motion": "reduce", **options}
        options["viewport"] = {"width": size[0], "height": size[1]}
        page = (beside.context if beside else browser.new_context(**options)).new_page()
        page.heard = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: page.heard.append(json.loads(f)))
        )
        page.add_init_script(KEEP_NOTICES)
        if prepare:
            prepare(page)
        page.goto(url)  # it waits for the style sheets; with only some of them, hidden parts show
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    # Firefox counts it as the page's error when a server is down.
    assert [error for error in errors if "/socket" not in error.message] == []


@pytest.fixture
def sit(server, open_page):
    """Opens a seat by its private link, and waits for the table."""

    def sit(place, **options):
        page = open_page(private_link(server, place), **options)
        expect(page.locator("#game")).to_be_visible()
        return page

    return sit
