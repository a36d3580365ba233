"""Reasons, statistics, the review and variants on the page."""

import pytest
from playwright.sync_api import expect

import regicide as rg
from regicide.variants import Trait
from tests.examples.web import LAST_KING, RIGGED, Server
from tests.examples.web_pages.pages import card, expect_text, private_link
from tests.examples.web_pages.test_layout import assert_fits

pytestmark = pytest.mark.slow
MARKUP = "<img src=x>"


def test_a_hint_says_why_and_the_review_shows_the_mistake(tmp_path, open_page):
    with Server(tmp_path, prelude=RIGGED) as server:
        ana, _ = server.deal(LAST_KING, names=[MARKUP, "Ben"])
        page = open_page(private_link(server, ana), (360, 640))
        page.click("#hint")
        expect_text(page, "#preview", "loses for certain")
        expect(card(page, "10C")).to_have_attribute("aria-pressed", "true")
        assert_fits(page)

        server.play(ana, rg.Play("2H"))
        expect(page.locator("#statistics tr").nth(1).locator("> *")).to_have_text(
            ["Damage", "2", "0"]
        )
        assert_fits(page)
        page.click("#open-review")
        expect_text(page, "#mistakes", f"Move 1, {MARKUP}: Play the 2 of Hearts")
        expect_text(page, "#mistakes", "Play the 10 of Clubs instead.")
        expect(page.locator("#chart")).to_have_js_property("naturalWidth", 640)
        assert_fits(page)
        page.click("#close-review")
        expect(page.locator("#rematch")).to_be_in_viewport(ratio=1)
        assert page.locator("img[src=x]").count() == 0


def test_the_form_offers_the_rules_files_and_says_what_they_change(server, open_page):
    page = open_page(server.url)
    page.select_option("[name=rules]", label="Easier")
    expect_text(page, "#differences", "You fight only")
    for _ in ("on the form", "at the table"):
        page.click("#open-help")
        expect_text(page, "#help", "You fight only")
        page.keyboard.press("Escape")
        if page.is_visible("#start"):
            page.click("#start")
            expect(page.locator("#progress li")).to_have_count(6)


def test_traits_are_shown_as_text_and_a_lost_card_is_announced(server, sit):
    first, later = Trait("JH", armor=2), Trait("QS", discard=1, no_combos=True)
    start = rg.position(
        hands=["2D 2S 2H KH"],
        enemy="JH",
        damage=5,
        castle="QS",
        rules=rg.Rules(variants=[first, later]),
        memory={MARKUP: 1},
        seed=0,
    )
    page = sit(server.deal(start)[0], size=(360, 640), locale="fr")
    expect(page.locator("#traits li")).to_have_text([*first.abilities("fr"), f"{MARKUP}: 1"])
    card(page, "KH").click()
    page.click("#confirm")
    expect(page.locator("#traits li")).to_contain_text(list(later.abilities("fr")))
    expect_text(page, "#notice", "Vous avez dû défausser 2")
    page.keyboard.press("1")
    page.keyboard.press("2")
    expect_text(page, "#notice .refusal", "interdit")
    assert_fits(page)
