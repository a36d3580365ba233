"""The page explains itself, and can be played from the keyboard."""

import re

import pytest
from playwright.sync_api import expect

import regicide as rg
from tests.examples.web import ask, hear, long_game, visit
from tests.examples.web_pages.pages import card, expect_moves, expect_text, press

pytestmark = pytest.mark.slow


def test_choosing_cards_and_why_a_card_cannot_join(server, sit):
    start = rg.position(hands=["AD 5C 5H 8D 8H"], enemy="QH", seed=0)
    page = sit(server.deal(start)[0], reduced_motion="no-preference")
    expect_text(
        page, "#preview", "Flip a Jester: " + rg.describe(rg.preview(start, rg.FlipJester()))
    )
    expect_text(page, "#preview", "your whole hand")
    expect_text(page, "#flip_jester", rg.describe(rg.FlipJester()))
    press(page, "#yield")
    expect_text(page, "#notice", "A solo player cannot yield.")
    press(page, "#confirm")
    expect_text(page, "#notice", "Choose a card first.")
    card(page, "8D").click()
    expect(page.locator("#hand .dim")).to_have_count(3)
    card(page, "8H").click()
    expect_text(page, "#notice", rg.describe(rg.select(start, "8D").refusal("8H")))

    page.keyboard.press("Escape")
    page.get_by_role("button", name="5 of Clubs").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")  # on a card that is not chosen, this only chooses it
    expect_text(page, "#preview", rg.describe(rg.preview(start, rg.Play("5C 5H"))))
    expect_moves(page, 0)
    page.keyboard.press("Enter")
    expect(page.locator("#health")).to_have_text("Health 10 / 30")
    card(page, "8H").click()
    expect_text(page, "#preview", "Chosen: 8 of 15.")
    page.dblclick("#flip_jester", delay=100)
    expect_text(page, "#question", "give up this hand")
    page.click("#cancel")
    expect_text(page, "#flip_jester", "(2)")
    page.click("#flip_jester")
    page.click("#yes")
    expect(page.locator("#hand .card")).to_have_count(8)
    expect_text(page, "#flip_jester", "(1)")


@pytest.mark.long
def test_a_losing_move_asks_first_unless_every_move_loses(server, sit):
    page = sit(server.deal(rg.position(hands=["2H 10S", "3C"], enemy="JH", seed=0))[0])
    page.keyboard.press("1")
    page.keyboard.press("Enter")  # the 10 can still pay
    expect_moves(page, 1)

    page = sit(
        server.deal(rg.position(hands=["2C 9H AD", "3C"], enemy="JH", seed=0))[0], beside=page
    )
    card(page, "9H").click()
    page.click("#confirm")
    expect_text(page, "#question", "certain to be lost")
    page.keyboard.press("Enter")  # the safe answer has the focus
    expect(page.locator("#question")).to_be_hidden()
    expect_moves(page, 0)
    page.click("#confirm")
    page.click("#yes")
    expect_text(page, "#ending", "Ana could not pay 10.")

    page = sit(server.deal(rg.position(hands=["2C", "3C"], enemy="JH", seed=0))[0], beside=page)
    page.click("#yield")
    expect_moves(page, 1)


@pytest.mark.long
def test_a_move_that_loses_only_later_asks_first_too(server, sit):
    start = rg.position(hands=["2S 10S"], enemy="JH", flips_left=0, seed=0)
    seen = rg.preview(start, rg.Play("2S"))
    assert (seen.loses, seen.doomed) == (False, True)  # the 10 pays, and then no card is left
    page = sit(server.deal(start)[0])
    card(page, "2S").click()
    expect(page.locator("#preview")).to_have_class("loses")
    page.click("#confirm")
    expect_text(page, "#question", "certain to be lost")


@pytest.mark.long
def test_a_partners_turn_a_barred_yield_and_a_held_back_shield(server, sit):
    hands, rules = ["5S 9C 10C 10D 10H", "2C 10S"], rg.Rules(jesters=(0, 1, 1, 2))
    start = rg.position(hands=hands, enemy="JS", spades=3, rules=rules, seed=0)
    host, guest = server.deal(start)
    ana, ben = sit(host), sit(guest, size=(360, 640))
    expect_text(ana, ".figures", "3held back")
    expect_text(ana, "#preview", "Yield: " + rg.describe(rg.preview(start, rg.Yield())))
    card(ben, "2C").click()
    expect_text(ben, "#notice", "It is Ana's turn.")
    ana.click("#yield")
    expect_moves(ana, 1)
    card(ana, "10C").click()
    ana.click("#confirm")
    expect_text(ben, "#last-turns", "Anayields, pays 10♣")
    expect(ben.locator("#last-turns")).to_be_in_viewport(ratio=1)
    press(ben, "#yield")
    expect_text(ben, "#notice", "You cannot yield")


@pytest.mark.long
def test_a_kill_is_shown_on_the_enemy_that_fell(server, sit):
    start = rg.position(hands=["5C 5D 9S"], enemy="JH", seed=0)
    page = sit(
        server.deal(start)[0], reduced_motion="no-preference", prepare=lambda p: p.clock.install()
    )
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 15)
    for key in ("1", "2", "Enter"):
        page.keyboard.press(key)
    expect_text(page, "#fallen-enemy", "−20")
    shown = page.eval_on_selector_all("#fallen .card", "all => all.map(one => one.dataset.card)")
    assert shown == ["JH", "5C", "5D"]
    assert page.locator("#enemy .blow").count() == 0
    page.clock.run_for(3000)
    expect(page.locator("#fallen")).to_be_hidden()


@pytest.mark.long
def test_the_log_has_the_whole_game_and_keeps_its_place(server, sit):
    game = long_game(1)
    [place] = server.deal(game.start)

    def play(numbers):
        for number in numbers:
            with visit(server, **place) as socket:  # a new socket each time, for the rate limit
                hear(socket)
                action = rg.to_dict(game.moves[number].action)
                assert "view" in ask(socket, {"type": "move", "action": action, "expect": number})

    play(range(42))
    page = sit(place)
    expect(page.locator("#log li")).to_have_count(43)
    play([42])
    expect(page.locator("#log li").nth(43)).to_be_in_viewport(ratio=0.9)
    page.evaluate("document.getElementById('log').scrollTop = 100")
    play([43])
    expect(page.locator("#log li")).to_have_count(45)
    assert page.evaluate("document.getElementById('log').scrollTop") == 100


@pytest.mark.long
def test_enter_after_a_dialog_plays_and_a_held_key_names_no_seat(server, sit):
    start = rg.position(hands=["10C X1", "2C 3C", "4C"], enemy="JH", seed=0)
    page = sit(server.deal(start)[0])
    card(page, "10C").click()
    for opener in ("#open-help", "#open-invite", "#discard"):
        page.click(opener)
        page.keyboard.press("Escape")
        expect(page.locator("#mine")).to_be_focused()
    page.click("#open-help")
    page.click("#help button")
    page.keyboard.press("Enter")
    expect_moves(page, 1)
    expect(page.locator("dialog[open]")).to_have_count(0)

    page.keyboard.press("1")
    for _ in range(5):
        page.keyboard.down("Enter")  # from the second on, these are repeats
    page.keyboard.up("Enter")
    expect(page.locator("#answers button")).to_have_text(["Ana (you)", "Ben", "Cy", "Cancel"])
    expect(page.locator("#question")).to_be_visible()
    page.click("#next-2")
    expect_text(page, "#status", "Cy is away.")


def test_changing_language_changes_every_text(server, sit):
    def texts():
        return set(page.evaluate("""() => [...document.querySelectorAll("body *:not(#loading *)")]
            .filter((element) => element.checkVisibility() || element.closest("#invite, #discards"))
            .flatMap((element) => [element.title, element.ariaLabel, element.alt,
                ...[...element.childNodes].map((node) => node.nodeValue)])
            .filter((text) => /[a-z]{2}/.test(text ?? ""))"""))  # fmt: skip

    host, _ = server.deal(rg.position(hands=["8D 8H 10C", "2C"], enemy="QS", table=["3S"], seed=0))
    page = sit(host)
    page.click("#hint")
    expect_text(page, "#preview", "Hint:")
    page.locator("#hand .card:not([aria-pressed=true])").first.click()
    expect(page.locator("#notice .refusal")).to_be_visible()
    english = texts()
    page.focus("#lang")
    page.select_option("#lang", "zh")
    expect_text(page, "#enemy-name", "黑桃Q")
    assert {text for text in texts() if text.isascii()} == {"Regicide", "Ana", "Ben"} < english
    page.keyboard.press("Escape")
    page.keyboard.press("1")  # the keys go to the game again, and not to the selector
    expect(card(page, "8D")).to_have_attribute("aria-pressed", "true")
    page.click("#open-help")
    manual = rg.describe(rg.RULEBOOK, lang="zh", full=True)
    expect(page.locator("#help-text p")).to_contain_text(manual.split("\n\n"))


def test_each_language_has_all_the_words_and_spanish_keeps_to_its_terms(server, open_page):
    script = """async (lang) => {
        const shape = (words) => Object.entries(words).map(([key, value]) =>
            [key, typeof value === "object" ? shape(value) : typeof value]);
        return shape((await import(`./words/${lang}.js`)).default);
    }"""
    page = open_page(server.url)
    expect_text(page, "#form", "Players, including bots")
    assert server.get("/api/languages") == sorted(rg.languages())
    for lang in rg.languages():
        assert page.evaluate(script, lang) == page.evaluate(script, "en")
    spanish = page.request.get(f"{server.url}/words/es.js").text()
    assert not re.search("rendir|rinde|recuper|comodín|otra mano", spanish, re.IGNORECASE)


@pytest.mark.parametrize(
    ("wanted", "lang"), [(["de-CH", "fr-CH", "en"], "fr"), (["zh-Hant-TW"], "zh"), (["fry"], "en")]
)
def test_the_language_is_the_first_of_the_browsers_list_that_the_page_has(
    server, open_page, wanted, lang
):
    script = f"Object.defineProperty(navigator, 'languages', {{ value: {wanted} }})"
    page = open_page(server.url, prepare=lambda page: page.add_init_script(script))
    expect(page.locator("#lang")).to_have_value(lang)
