import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import regicide as rg
from tests.examples.web import Server
from tests.helpers import lacking

NAME = "<img src=x>{0}"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        lacking("Chromium is not on the PATH; install it, or name it in $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def open_page(browser):
    errors = []

    def open_page(url, **options):
        page = browser.new_context(
            reduced_motion=options.pop("motion", "reduce"), **options
        ).new_page()
        page.heard = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: page.heard.append(json.loads(f)))
        )
        page.goto(url)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert errors == []


def moves_on(page):
    return int(page.get_attribute("#game", "data-moves"))


def follow_hint(page, by_keyboard=False):
    before = moves_on(page)
    page.keyboard.press("h") if by_keyboard else page.dispatch_event("#hint", "click")
    page.wait_for_selector("#actions .primary:enabled", state="attached")
    page.press("#actions .primary", "Enter")
    page.wait_for_selector(f"#game:not([data-moves='{before}'])")


def assert_knows_no_more_than(seat, frames, game):
    """Each frame is rebuilt from what the seat may know, or searched for what it may not."""
    assert len(frames) > 3
    for frame in frames:
        assert game.start.seed not in json.dumps(frame)
        if frame["type"] == "hint":
            view = rg.observe(game.at(frame["at"]).state, seat)
            assert frame["action"] in rg.to_dict(view)["legal"]
        elif frame["type"] == "table":
            now = game.at(frame["since"] + len(frame["moves"]))
            view = rg.observe(now.state, seat)
            assert frame.pop("view") == rg.to_dict(view)
            for told, move in zip(frame.pop("moves"), now.moves[frame["since"] :], strict=True):
                for data, event in zip(told, rg.redact(move.events, seat), strict=True):
                    names = [entry["name"] if entry else "" for entry in frame["seats"]]
                    assert data.pop("text") in [
                        rg.describe(event, lang=x, names=names) for x in ("en", "es")
                    ]
                    assert data == rg.to_dict(event)
            hidden = rg.CardSet(card for pool in view.pools for card in pool.cards) - view.hand
            assert not hidden & frame.pop("cards")
            assert len(frame.pop("previews")) == len(rg.legal_actions(view))
            assert frame.keys() == {"type", "seats", "invite", "since", "rules", "ending"}
            assert all(entry is None or entry.keys() == {"name", "bot"} for entry in frame["seats"])


def test_two_browsers_and_a_bot_play_to_the_end_through_a_reload_and_a_restart(server, open_page):
    ana = open_page(server.url)
    ana.fill("[name=name]", NAME)
    ana.select_option("[name=players]", "3")
    ana.select_option("[name=bots]", "1")
    ana.click("#start")
    expect(ana.locator("#invite")).to_be_visible()
    watcher = open_page(ana.input_value("#watch-link"))
    ben = open_page(
        ana.input_value("#seat-link"), locale="es-ES", viewport={"width": 360, "height": 700}
    )
    ana.keyboard.press("Escape")
    ben.fill("[name=name]", "Ben")
    ben.dblclick("#start")
    expect(ben.locator("#seats b")).to_have_text([NAME, "Ben (tú)", "Bot 3"])
    assert ben.evaluate("document.documentElement.scrollWidth") == 360

    turns = 0
    while not ana.locator("#ending").is_visible():
        for page in (ana, ben):
            if page.locator("#hint").count():
                follow_hint(page, by_keyboard=page is ana)
                turns += 1
                if turns == 2:
                    ben.reload()
                if turns == 4:
                    server.kill()
                    for other in (ana, ben):
                        expect(other.locator("#notice")).to_be_visible()
                    server.start()
                    for other in (ana, ben):
                        expect(other.locator("#notice")).to_be_hidden()

    for page in (ben, watcher):
        expect(page.locator("#ending")).to_be_visible()
    server.kill()
    game = server.stored_game(ana.url.partition("=")[2])
    assert game.state.is_over
    assert ben.inner_text("#outcome") == rg.describe(game.state.outcome, lang="es")
    assert NAME in watcher.inner_text("#log")
    assert watcher.locator("main img").count() == 0
    for seat, page in ((0, ana), (1, ben), (None, watcher)):
        assert moves_on(page) == len(game.moves)
        assert_knows_no_more_than(seat, page.heard, game)


def test_choosing_cards_a_double_click_and_a_move_made_offline(server, open_page):
    made = server.post("/api/tables", {"name": "", "players": 1, "bots": 0, "rules": "rulebook"})
    server.kill()
    start = rg.position(hands=["AD 5C 5H 9S 10H"], enemy="QH", seed=0)
    with server.database() as db:
        db.execute("UPDATE tables SET start = ?", [json.dumps(rg.to_dict(start))])
    server.start()
    page = open_page(server.url, motion="no-preference")
    page.evaluate(
        "([key, token]) => localStorage.setItem(key, token)",
        [f"token {made['table']}", made["token"]],
    )
    page.goto(f"{server.url}/?again#table={made['table']}")

    page.get_by_role("button", name="5 of Clubs").click()
    expect(page.locator("#hand .dim .rank")).to_have_text(["9", "10"])
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(page.locator("#preview")).to_have_text(
        "Deals 20 damage. Immunity stops Hearts. Leaves 15 to pay."
    )
    page.keyboard.press("Enter")
    expect(page.locator("#health")).to_have_text("Health 10 / 30")
    page.dblclick("#flip_jester", delay=100)
    expect(page.locator("#hand .card")).to_have_count(8)

    page.click("#hint")
    expect(page.locator("#actions .primary")).to_be_enabled()
    server.kill()
    page.click("#actions .primary")
    server.start()
    expect(page.locator("#game")).to_have_attribute("data-moves", "3")
    page.select_option("#lang", "es")
    expect(page.locator("#log li")).to_contain_text(
        ["primera Jota", "P1 juega", "voltea", "descarta"]
    )
    page.click("#open-help")
    expect(page.locator("#help")).to_contain_text("límite de mano")
    server.kill()
    kinds = [type(move.action) for move in server.stored_game(made["table"]).moves]
    assert kinds == [rg.Play, rg.FlipJester, rg.Discard]


def test_each_language_has_all_the_words(server, open_page):
    script = """async (lang) => {
        const keys = (words) => Object.entries(words).map(([key, value]) =>
            [key, typeof value === "object" ? keys(value) : typeof value]);
        return keys((await import(`./words/${lang}.js`)).default);
    }"""
    page = open_page(server.url)
    assert page.evaluate(script, "en") == page.evaluate(script, "es")
