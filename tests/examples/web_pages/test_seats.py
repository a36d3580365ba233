"""Starting a game, coming back to it, and going on when someone is missing."""

import re
import time

import pytest
from playwright.sync_api import expect

import regicide as rg
from tests.chromium import IS_FIREFOX
from tests.examples.web import NEW, eventually
from tests.examples.web_pages.pages import (
    SITE,
    Line,
    card,
    expect_moves,
    expect_text,
    give_seat,
    invitation,
    private_link,
)

pytestmark = pytest.mark.slow

LAST_KING = rg.position(hands=["KC", "2C"], enemy="KH", castle="", seed=0)
PRESS_REMATCH_AT = """(moment) => void setTimeout(
    () => document.getElementById("rematch").click(), moment - Date.now())"""


def finished_table(server):
    host, _ = server.deal(LAST_KING)
    server.play(host, rg.Play("KC"))
    return host


@pytest.mark.long
def test_the_start_page_lists_and_forgets_the_games_that_a_browser_stored_long_ago(
    server, open_page
):
    unfinished, over = server.post("/api/tables", NEW), finished_table(server)
    stored = {f"token {place['table']}": place["token"] for place in (unfinished, over)}
    stored |= {"token gone": "x", "missing gone": "0", "token lately-gone": "x"}
    page = open_page(f"{server.url}/api/languages")
    page.evaluate(f"Object.assign(localStorage, {stored})")
    page.goto(server.url)
    newest_first = [r"Ana \(you\), Ben.*\d:\d\d.*is won", r"Free seat.*\d:\d\d.*your turn"]
    expect(page.locator("#game-list a")).to_have_text(
        [re.compile(each, re.S) for each in newest_first]
    )
    eventually(
        lambda: page.evaluate("!localStorage['token gone'] && localStorage['missing lately-gone']")
    )
    assert page.evaluate("localStorage['token lately-gone']") == "x"
    page.locator("#game-list button").first.click()
    page.click("#yes")
    page.reload()
    expect(page.locator("#game-list a")).to_have_text([re.compile("Free seat")])
    assert over["token"] not in page.evaluate("Object.values(localStorage)")
    page.click("#game-list a")
    expect(page.locator("#hand .card")).to_have_count(7)


@pytest.mark.long
@pytest.mark.skipif(IS_FIREFOX, reason="there, `route.fetch` does not get this request through")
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


@pytest.mark.long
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
    page.click("#choices button")
    expect_text(page, "#spectator", "Estás mirando. Para jugar, pide a un jugador que libere")


@pytest.mark.long
def test_a_friend_who_changed_browser_gets_the_seat_again(server, sit, open_page):
    host, old = server.deal(rg.new_game(2, seed=1))
    ana, before = sit(host), sit(old)
    expect(ana.locator("#seats .connected")).to_have_count(2)
    address = before.url
    before.goto("about:blank")
    expect_text(ana, "#notice", "Ben is no longer connected.")
    expect_text(ana, "#seats li:nth-child(2)", "away")

    ben = open_page(invitation(server, host))
    ben.click("#choices button")
    ana.click("#open-invite")
    expect_text(ana, "#watching", "1 person is watching.")
    ana.click("#give-1-nobody")
    expect_text(ana, "#question", "Open Ben's seat")
    assert server.names(host["table"]) == ["Ana", "Ben"]
    ana.click("#yes")
    expect_text(ana, "#people", "was Ben's")
    ben.click("#sit")
    ben.fill("[name=name]", "Ben")
    ben.get_by_label("Seat 2: free, was Ben's").check()
    ben.click("#start")
    expect(ben.locator("#hand .card")).to_have_count(7)
    before.goto(address)
    expect_text(before, "#spectator", "You no longer have a seat here.")

    give_seat(ben, 1, "nobody")
    expect_text(ben, "#spectator", "Your seat is free")
    before.goto(invitation(server, host))
    before.fill("[name=name]", "Ben")
    before.get_by_label("Seat 2").check()
    before.click("#start")
    expect(before.locator("#hand .card")).to_have_count(7)
    assert server.summary(**old)["own"] is None  # a copy of the lost token opens no hand


@pytest.mark.long
def test_a_bot_plays_for_an_absent_host_who_then_comes_back(server, sit):
    host, guest = server.deal(rg.new_game(2, seed=1))
    ben = sit(guest)
    expect_text(ben, "#status", "Ana is away.")
    expect_text(ben, "#held-up", "you can give that seat to a bot")
    give_seat(ben, 0, "bot")
    expect_text(ben, "#status", "Your turn")
    ana = sit(host)
    expect_text(ana, "#spectator", "A bot is playing for you")
    ana.click("#sit")
    expect(ana.locator("#seats .own .connected b")).to_have_text("Ana")


@pytest.mark.long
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
    choices = ["Seat 1: Ana", "Seat 2: Ben", "I am someone else"]
    expect(tab.locator("#choices button")).to_have_text(choices)


@pytest.mark.long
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
    expect(ben.locator("#seats .absent")).to_have_count(1)
    expect_text(ben, "#notice", "A rematch has been dealt.")
    expect(ben.locator("#notice")).not_to_contain_text("no longer connected")
    expect_text(watcher, "#rematch", "Go to the rematch")
    watcher.click("#rematch")
    ben.goto(server.url)  # Ben missed it, and finds it on the start page
    expect(ben.locator("#game-list a")).to_have_count(2)
    ben.locator("#game-list a").first.click()
    for page, name in ((ana, ["Ana"]), (ben, ["Ben"]), (watcher, [])):
        expect_moves(page, 0)
        expect(page.locator("#seats .own b")).to_have_text(name)
    assert ana.url == ben.url == watcher.url.removesuffix("&watch=")
    assert host["table"] not in ana.url


@pytest.mark.long
def test_with_two_seats_open_a_player_returns_to_their_own_and_a_stranger_chooses(
    server, sit, open_page
):
    ana, _, cy = server.deal(rg.new_game(3, seed=1))
    page = sit(cy)
    page.goto("about:blank")
    for seat in (1, 2):
        server.give(ana, seat, "nobody")
    stranger = open_page(invitation(server, ana))
    seats = ["Seat 1: Ana", "Seat 2: free, was Ben's", "Seat 3: free, was Cy's"]
    expect(stranger.locator("#seat-choices li")).to_have_text(seats)
    assert not stranger.evaluate("document.getElementById('form').checkValidity()")
    stranger.get_by_label(seats[2]).check()

    page.goto(invitation(server, ana))
    expect(page.locator("#seats .own .who")).to_have_text("3Cyyou")
    stranger.click("#start")
    stranger.click("#yes")
    expect_text(stranger, "#form-status", "just taken that seat")
    expect(stranger.locator("#seat-choices input")).to_have_count(1)


@pytest.mark.long
def test_a_second_device_is_told_how_to_move_and_takes_no_seat_unasked(server, open_page):
    ana = server.post("/api/tables", NEW | {"players": 3})
    server.join(ana, "Ben")
    phone = open_page(invitation(server, ana), (360, 640))
    expect(phone.locator("#seat-choices li")).to_contain_text(["Ana", "Ben", "free"])
    expect_text(phone, "#join-table", "Play on another device")
    phone.fill("[name=name]", "ben")
    phone.click("#start")
    expect_text(phone, "#question", "Ben already has a seat here.")
    phone.keyboard.press("Enter")
    expect(phone.locator("#start")).to_be_enabled()
    assert server.names(ana["table"]) == ["Ana", "Ben", None]


@pytest.mark.long
def test_a_player_leaves_a_seat_and_sits_down_again(server, sit):
    ana = server.post("/api/tables", NEW | {"players": 2})
    page = sit(ana)
    expect(page.locator("#invite")).to_be_visible()
    give_seat(page, 0, "nobody")
    page.keyboard.press("Escape")
    expect_text(page, "#spectator", "Your seat is free")
    expect_text(page, "#status", "Waiting for 2 more players")
    expect(page.locator("#hand .card")).to_have_count(0)
    page.click("#sit")
    expect(page.locator("#hand .card")).to_have_count(7)


@pytest.mark.long
def test_a_browser_with_two_seats_never_opens_the_wrong_hand(server, sit, open_page):
    host, guest = server.deal(LAST_KING)
    ana = sit(host)
    ben = sit(guest, beside=ana)
    watcher = open_page(ana.input_value("#watch-link"), beside=ana)
    expect_text(watcher, "#spectator", "You are watching")
    server.play(host, rg.Play("KC"))
    for page, name in ((ben, "Ben"), (ana, "Ana")):  # the guest goes first
        page.click("#rematch")
        expect_moves(page, 0)
        expect(page.locator("#seats .own b")).to_have_text(name)
    watcher.click("#rematch")
    expect_moves(watcher, 0)
    expect(watcher.locator("#hand .card")).to_have_count(0)
    watcher.goto(ana.url)
    watcher.get_by_role("button", name="Seat 1: Ana").click()
    expect(watcher.locator("#seats .own b")).to_have_text("Ana")


@pytest.mark.long
def test_the_end_names_who_played_and_offers_no_invitation(server, open_page):
    ana, ben = server.deal(rg.position(hands=["2C", "3C"], enemy="JH", seed=0))
    server.play(ana, rg.Play("2C"))
    server.give(ben, 0, "nobody")
    cy = server.join(ben, "Cy", seat=0)
    server.give(cy, 1, "nobody")
    page = open_page(private_link(server, cy))
    expect_text(page, "#cause", "Ana could not pay 10.")
    expect(page.locator("#statistics [scope=col]")).to_have_text(["Ana", "Ben"])
    page.keyboard.press("Escape")
    page.click("#open-invite")
    expect(page.locator("#watch-link")).to_be_visible()
    expect(page.locator("#seat-link")).to_be_hidden()


def expect_seat(page, name, cards):
    expect(page.locator("#seats .own b")).to_have_text(name)
    expect(page.locator("#hand .card")).to_have_count(cards)


@pytest.mark.long
def test_two_who_press_rematch_at_once_each_get_a_hand(server, sit):
    host, guest = server.deal(LAST_KING)
    server.play(host, rg.Play("KC"))
    pages = {"Ana": sit(host), "Ben": sit(guest)}
    for page in pages.values():
        expect(page.locator("#rematch")).to_be_visible()
    moment = 1000 * (time.time() + 2)
    for page in pages.values():
        page.evaluate(PRESS_REMATCH_AT, moment)
    for name, page in pages.items():
        expect_seat(page, name, 7)


@pytest.mark.long
def test_one_who_presses_rematch_while_cut_off_gets_a_hand(server, sit):
    host, guest = server.deal(LAST_KING)
    server.play(host, rg.Play("KC"))
    line = Line()
    ana, ben = sit(host), sit(guest, prepare=line.prepare)
    expect(ben.locator("#rematch")).to_be_visible()
    line.up = line.down = False
    ana.click("#rematch")
    expect_seat(ana, "Ana", 7)
    ben.click("#rematch")
    ben.clock.fast_forward(6000)
    expect_text(ben, "#notice", "Your request will be sent")
    line.up = line.down = True
    expect_seat(ben, "Ben", 7)


@pytest.mark.long
def test_the_first_invitation_leads_to_the_rematch(server, sit, open_page):
    host, guest = server.deal(LAST_KING)
    link = invitation(server, host)
    ben = sit(guest)
    ben.goto("about:blank")
    server.play(host, rg.Play("KC"))
    ana = sit(host)
    ana.click("#rematch")
    expect_seat(ana, "Ana", 7)
    give_seat(ana, 1, "nobody")
    expect_text(ana, "#people", "was Ben's")
    expect_text(open_page(link), "#seat-choices", "free, was Ben's")
    ben.goto(link)
    expect_seat(ben, "Ben", 7)


@pytest.mark.long
def test_a_friends_seat_is_taken_only_after_a_question_and_can_be_given_back(server, open_page):
    ana, _, _ = server.deal(rg.new_game(3, seed=1))
    for seat in (1, 2):
        server.give(ana, seat, "nobody")
    cy = open_page(invitation(server, ana), (360, 640))
    cy.fill("[name=name]", "Cy")
    cy.get_by_label("was Ben's").check()
    cy.click("#start")
    expect_text(cy, "#question", "This is Ben's seat.")
    assert server.names(ana["table"]) == ["Ana", None, None]
    cy.click("#yes")
    cy.click("#open-invite")
    cy.click("#give-1-nobody")
    expect_text(cy, "#question", "The seat goes back to Ben.")
    cy.click("#yes")
    cy.keyboard.press("Escape")
    cy.click("#sit")
    expect(cy.locator("#seat-choices li")).to_contain_text(["Ana", "was Ben's", "was Cy's"])
    cy.get_by_label("was Cy's").check()
    cy.click("#start")
    expect(cy.locator("#seats .own .who")).to_have_text("3Cyyou")


@pytest.mark.long
def test_a_tap_keeps_a_seat_that_another_player_wants_to_open(server, sit):
    host, guest = server.deal(rg.new_game(2, seed=1))
    ana, ben = sit(host), sit(guest)
    expect(ben.locator("#seats .connected")).to_have_count(2)
    ben.click("#open-invite")
    ben.click("#give-0-nobody")
    expect_text(ben, "#question", "answers within 30 seconds")
    ben.click("#yes")
    expect_text(ben, "#people", "asked to answer")
    expect_text(ana, "#notice", "Are you there?")
    ana.click("#enemy")
    expect(ana.locator("#notice .question")).to_be_hidden()
    expect_text(ben, "#notice", "Ana is at the table.")


@pytest.mark.long
def test_a_spectator_is_told_only_what_is_true_of_their_seat(server, sit, open_page):
    host, guest = server.deal(rg.new_game(2, seed=1))
    ben = sit(guest)
    give_seat(ben, 1, "nobody")
    expect_text(ben, "#spectator", "Your seat is free")
    server.give(server.join(host, "Eve", seat=1), 1, "bot")
    expect_text(ben, "#seats", "Eve (bot)")
    expect_text(ben, "#spectator", "You no longer have a seat here.")

    stranger = open_page(private_link(server, host)[:-5])
    expect_text(stranger, "#notice", "does not hold a seat")
    expect_text(stranger, "#spectator", "You are watching. To play")


@pytest.mark.long
def test_a_browser_that_knows_only_a_friends_seat_offers_a_way_to_ones_own(server, sit, open_page):
    host, guest = server.deal(rg.new_game(2, seed=1))
    ana = sit(host)
    ben = sit(guest, beside=ana)
    ben.goto("about:blank")
    server.give(host, 1, "nobody")
    server.give(server.join(host, "Ben", seat=1), 1, "nobody")  # he played on his phone
    ben.goto(invitation(server, host))
    ben.get_by_role("button", name="I am someone else").click()
    ben.fill("[name=name]", "Ben")
    ben.get_by_label("was Ben's").check()
    ben.click("#start")
    expect_seat(ben, "Ben", 7)
    ana.reload()
    expect_seat(ana, "Ana", 7)
