"""Starting a game, coming back to it, and going on when someone is missing."""

import re

from playwright.sync_api import expect

import regicide as rg
from tests.examples.web import NEW, ask, eventually, first_move, hear, visit
from tests.examples.web_pages.pages import SITE, card, expect_moves, expect_text

LAST_KING = rg.position(hands=["KC", "2C"], enemy="KH", castle="", seed=0)


def invitation(server, host):
    return f"{server.url}/#table={host['table']}&invite={server.invite(host)}"


def finished_table(server):
    host, _ = server.deal(LAST_KING)
    with visit(server, **host) as socket:
        ask(socket, first_move(hear(socket)))
    return host


def test_the_start_page_lists_the_unfinished_games_of_a_browser_that_ran_1_0_0(server, open_page):
    unfinished, over = server.post("/api/tables", NEW), finished_table(server)
    stored = {f"token {place['table']}": place["token"] for place in (unfinished, over)}
    stored |= {"token gone": "x", "missing gone": "0", "token lately-gone": "x"}
    page = open_page(
        server.url,
        prepare=lambda page: page.add_init_script(f"Object.assign(localStorage, {stored})"),
    )
    expect(page.locator("#game-list li")).to_have_text([re.compile("Ana, Free seat.*your turn")])
    eventually(
        lambda: page.evaluate("!localStorage['token gone'] && localStorage['missing lately-gone']")
    )
    assert page.evaluate("localStorage['token lately-gone']") == "x"
    page.click("#game-list a")
    expect(page.locator("#hand .card")).to_have_count(7)


def test_a_lost_reply_and_a_second_tab_give_the_same_seat(server, sit, open_page):
    host = server.post("/api/tables", NEW | {"players": 3})
    ana, ben = sit(host), open_page(invitation(server, host))
    tab = open_page(invitation(server, host), beside=ben)
    expect_text(tab, "#lobby-title", "You are invited to Ana's table")
    ben.route("**/seats", lambda route: (route.fetch(), route.abort()), times=1)
    ben.fill("[name=name]", "Ben")
    ben.click("#start")
    expect_text(ben, "#form-status", "The server does not answer")
    expect_text(ana, "#invite #notice", "Ben is at the table.")
    for page in (tab, ben):
        page.click("#start")
        expect(page.locator("#seats .own b")).to_have_text("Ben")
    expect(ana.locator("#seats b")).to_have_text(["Ana", "Ben", "Free seat"])


def test_an_invitation_says_what_is_wrong_and_the_message_stays(server, open_page):
    full, _ = server.deal(rg.new_game(2))
    page = open_page(server.url, prepare=lambda page: page.clock.install())
    for address, message in [
        (f"{server.url}/#table=none&invite=x", "There is no such table"),
        (invitation(server, finished_table(server)), "The game at Ana's table is over"),
        (invitation(server, full)[:-1], "invitation to Ana's table is not valid"),
        (invitation(server, full), "Ana's table is full"),
    ]:
        expect(page.locator("#loading")).to_be_hidden()
        page.goto(address)
        expect_text(page, "#message", message)
    page.clock.fast_forward(60_000)
    page.select_option("#lang", "es")
    expect_text(page, "#message", "La mesa de Ana está llena")
    page.click("#go-on")
    expect_text(page, "#spectator", "Estás mirando. Para jugar, pide a un jugador que libere")


def test_a_friend_who_changed_browser_gets_the_seat_again(server, sit, open_page):
    host, old = server.deal(rg.new_game(2, seed=1))
    ana, before = sit(host), sit(old)
    expect(ana.locator("#seats .connected")).to_have_count(2)
    address = before.url
    before.goto("about:blank")
    expect_text(ana, "#notice", "Ben is no longer connected.")
    expect_text(ana, "#seats li:nth-child(2)", "away")

    ben = open_page(invitation(server, host))
    ben.click("#go-on")
    ana.click("#open-invite")
    expect_text(ana, "#watching", "1 person is watching.")
    ana.click("#give-1-nobody")
    ben.click("#sit")
    ben.click("#start")
    expect(ben.locator("#hand .card")).to_have_count(7)
    before.goto(address)
    expect_text(before, "#spectator", "You no longer have a seat here.")


def test_a_bot_plays_for_an_absent_host_who_then_comes_back(server, sit):
    host, guest = server.deal(rg.new_game(2, seed=1))
    ben = sit(guest)
    expect_text(ben, "#status", "Ana is away.")
    expect_text(ben, "#held-up", "you can give that seat to a bot")
    ben.click("#open-invite")
    ben.click("#give-0-bot")
    expect_text(ben, "#status", "Your turn")
    ana = sit(host)
    expect_text(ana, "#spectator", "your seat was given to a bot")
    ana.click("#sit")
    expect(ana.locator("#seats .own .connected b")).to_have_text("Ana")


def test_a_private_link_is_copied_over_plain_http_and_takes_no_other_seat_away(server, open_page):
    host, guest = server.deal(rg.new_game(2, seed=1))
    link = f"http://{SITE}:{server.port}/#table={host['table']}"
    ana = open_page(f"{link}&seat={host['token']}")
    ana.click("#open-invite")
    assert ana.evaluate("[location.href, isSecureContext]") == [link, False]
    ana.click("#private summary")
    ana.click("[data-copies=private-link]")
    expect_text(ana, "#notice", "Copied.")

    tab = open_page(link.partition("#")[0], beside=ana)
    tab.evaluate("document.querySelector('[name=name]').removeAttribute('maxlength')")
    tab.click("[name=name]")
    tab.press("[name=name]", "ControlOrMeta+v")
    expect(tab.locator("[name=name]")).to_have_value(f"{link}&seat={host['token']}")
    tab.goto(f"{link}&seat={guest['token']}")
    expect(tab.locator("#seats .own b")).to_have_text("Ben")
    tab.goto(f"{link}&seat=mistyped")
    expect_text(tab, "#notice", "does not hold a seat")
    expect(tab.locator("#seats .own b")).to_have_text("Ana")


def test_the_others_can_follow_a_rematch(server, sit, open_page):
    host, guest = server.deal(LAST_KING)
    ana, ben = sit(host), sit(guest)
    watcher = open_page(ana.url)
    assert ana.input_value("#share-code") == ""
    card(ana, "KC").click()
    ana.click("#confirm")
    expect_text(ana, "#ending", "12 of 12")
    expect(watcher.locator("#ending")).to_be_visible()
    expect(watcher.locator("#rematch")).to_be_hidden()
    ana.click("#rematch")
    expect_text(watcher, "#rematch", "Go to the rematch")
    watcher.click("#rematch")
    ben.goto(server.url)  # Ben missed it, and finds it on the start page
    ben.click("#game-list a")
    for page, name in ((ana, ["Ana"]), (ben, ["Ben"]), (watcher, [])):
        expect_moves(page, 0)
        expect(page.locator("#seats .own b")).to_have_text(name)
    assert ana.url == ben.url == watcher.url
    assert host["table"] not in ana.url
