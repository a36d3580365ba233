"""What the page says when the browser, the network or the server lets it down."""

import re

import pytest
from playwright.sync_api import expect

import regicide as rg
from tests.examples.web import NEW, Server
from tests.examples.web_pages.pages import Line, card, expect_moves, expect_text, give_seat

pytestmark = pytest.mark.long

BLOCK_SITE_DATA = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def test_with_site_data_blocked_the_game_works_and_outlasts_a_reload(server, open_page):
    page = open_page(server.url, prepare=lambda page: page.add_init_script(BLOCK_SITE_DATA))
    page.select_option("#lang", "es")
    page.click("#start")
    expect_text(page, "#notice", "bloquea los datos")
    expect(page.locator("#hand .card")).to_have_count(8)
    page.reload()
    expect(page.locator("#hand .card")).to_have_count(8)


def test_requests_that_fail_or_hang_get_words(server, open_page):
    def prepare(page):
        page.clock.install()
        page.route("**/api/cards", lambda route: route.fulfill(status=502, body="Bad Gateway"))

    page = open_page(server.url, prepare=prepare)
    expect_text(page, "#loading", "the server is not answering")
    page.unroute("**/api/cards")
    page.route("**/api/tables", lambda route: None, times=1)  # it is never answered
    page.click("#start")
    expect_text(page, "#form-status", "Asking the server")
    page.clock.fast_forward(11_000)
    expect_text(page, "#form-status", "The server does not answer")
    page.click("#start")
    expect(page.locator("#game")).to_be_visible()

    page.route("**/summary", lambda route: route.fulfill(status=500, json={"detail": "?"}))
    page.reload()
    expect_text(page, "#message", "The server does not answer")
    page.unroute("**/summary")
    page.click("#choices button")
    expect(page.locator("#hand .card")).to_have_count(8)


def test_a_silent_connection_is_reopened_and_no_request_is_dropped(server, sit):
    line = Line()
    [host] = server.deal(rg.position(hands=["2C 9H 10D", "3C"], enemy="JH", seed=0), names=["Ana"])
    page = sit(host, prepare=line.prepare)
    line.up = line.down = False
    page.clock.fast_forward(26_000)
    expect_text(page, "#notice", "The connection is lost")
    give_seat(page, 1, "bot")
    page.keyboard.press("Escape")
    expect_text(page, "#notice", "Your request will be sent")
    line.up = line.down = True
    page.clock.fast_forward(11_000)
    expect(page.locator("#seats b")).to_have_text(["Ana", "Bot 2"])
    expect(page.locator("#notice .offline")).to_be_hidden()

    # This move arrives, but its answer does not. The page sends it again, and it counts once.
    line.down = False
    card(page, "2C").click()
    page.click("#confirm")
    page.keyboard.press("Enter")
    expect_text(page, "#notice", re.compile("still on its way|will be sent"))
    page.clock.fast_forward(6000)
    line.down = True
    expect_moves(page, 1)
    card(page, "10D").click()
    page.click("#confirm")
    expect_text(page, "#log", "Ana discards the 10 of Diamonds.")
    assert line.sockets >= 3


def test_a_table_that_is_deleted_while_open(tmp_path, open_page):
    with Server(tmp_path, prelude="import hall; hall.IDLE_DAYS = 0") as server:
        page = open_page(server.url)
        page.click("#start")
        page.click("#open-invite")
        server.post("/api/tables", NEW)
        expect_text(page, "#message", "There is no such table")
        page.click("#message a")
        expect_text(page, "#lobby-title", "A new table")
