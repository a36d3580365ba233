"""Small things that a player does on the page."""

import re

from playwright.sync_api import expect

from tests.examples.web import eventually

SITE = "cards.test"  # the browser is told that this name means loopback


def private_link(server, place):
    return f"{server.url}/#table={place['table']}&seat={place['token']}"


def invitation(server, host):
    return f"{server.url}/#table={host['table']}&invite={server.invite(host)}"


def card(page, name):
    return page.locator(f"#hand [data-card='{name}']")


def press(page, selector):
    """Click even a dimmed button, which Playwright would wait for."""
    page.locator(selector).click(force=True)


def tap(locator):
    """Click where the element is now. `click` may scroll to it, and in Firefox it always does."""
    expect(locator).to_be_in_viewport()
    box = locator.bounding_box()
    locator.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def give_seat(page, seat, to):
    """Answer yes to the question. The Players dialog stays open."""
    if not page.is_visible("#invite"):
        page.click("#open-invite")
    page.click(f"#give-{seat}-{to}")
    page.click("#yes")


def moves_on(page):
    return int(page.get_attribute("#game", "data-moves"))


def expect_moves(page, count):
    expect(page.locator("#game")).to_have_attribute("data-moves", str(count))


def expect_text(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text)
    expect(page.locator(selector)).to_be_visible()


def is_to_move(page):
    return page.evaluate("document.getElementById('hint').ariaDisabled === 'false'")


def follow_hint(page):
    before = moves_on(page)
    page.keyboard.press("h")
    expect(page.locator("#preview")).to_have_text(re.compile("^(Hint|Pista):"))
    page.keyboard.press("Enter")
    while page.evaluate("document.getElementById('question').open"):
        page.press("#answers :is(#yes, .primary:not(#cancel))", "Enter")
    page.wait_for_selector(f"#game:not([data-moves='{before}'])")


def play_to_the_end(*pages, after_each=lambda: None):
    def is_over():
        return pages[0].evaluate("!document.getElementById('open-ending').hidden")

    while not is_over():
        eventually(lambda: any(map(is_to_move, pages)) or is_over())
        for page in filter(is_to_move, pages):
            follow_hint(page)
            after_each()


class Line:
    """Stands between a page and the server, and can drop messages without closing anything."""

    def __init__(self):
        self.up = self.down = True
        self.sockets = 0

    def prepare(self, page):
        page.clock.install()
        page.route_web_socket(re.compile("/socket$"), self.connect)

    def connect(self, browser):
        self.sockets += 1
        server = browser.connect_to_server()
        browser.on_message(lambda message: self.up and server.send(message))
        server.on_message(lambda message: self.down and browser.send(message))
