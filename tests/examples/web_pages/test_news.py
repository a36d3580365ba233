"""Reasons, statistics, the review and variants on the page."""

import pytest
from playwright.sync_api import expect

import regicide as rg
from regicide.variants import Trait
from tests.examples.web import LAST_KING, RIGGED, Server
from tests.examples.web_pages.pages import Line, card, expect_text, private_link
from tests.examples.web_pages.test_layout import assert_fits

pytestmark = pytest.mark.slow
MARKUP = "<img src=x>"


@pytest.mark.long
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


@pytest.mark.long
def test_a_reason_that_favors_another_move_leaves_the_chosen_cards_alone(tmp_path, open_page):
    hasty = "import frames; frames.first_hint = lambda *_: rg.Play('2H')"
    with Server(tmp_path, prelude=RIGGED + hasty) as server:
        page = open_page(private_link(server, server.deal(LAST_KING)[0]), (360, 640))
        page.click("#hint")
        expect_text(page, "#preview", "The advice has changed")
        expect_text(page, "#preview", "Play the 10 of Clubs")
        chosen = page.locator("#hand [aria-pressed=true]")
        expect(chosen).to_have_attribute("data-card", "2H")
        page.click("#hint")
        expect(chosen).to_have_attribute("data-card", "10C")
        expect(page.locator("#preview")).not_to_contain_text("changed")


@pytest.mark.long
def test_a_hint_that_comes_late_leaves_the_chosen_cards_alone(server, sit):
    line = Line()
    page = sit(server.deal(LAST_KING)[0], prepare=line.prepare)
    line.up = False
    page.click("#hint")
    card(page, "2H").click()
    page.clock.fast_forward(6000)
    expect(page.locator("#notice .offline")).to_be_visible()
    line.up = True
    card(page, "10C").click()  # the answer to this follows the hint
    expect(page.locator("#notice .refusal")).to_be_visible()
    expect(page.locator("#hand [aria-pressed=true]")).to_have_attribute("data-card", "2H")


@pytest.mark.long
def test_a_review_that_failed_can_be_tried_again(tmp_path, open_page):
    fails_once = """
import coach
async def fail(*_, run=coach.to_process.run_sync, **options):
    coach.to_process.run_sync = run
    raise OSError
coach.to_process.run_sync = fail
"""
    with Server(tmp_path, prelude=RIGGED + fails_once) as server:
        ana, _ = server.deal(LAST_KING)
        server.play(ana, rg.Play("2H"))
        page = open_page(private_link(server, ana))
        page.click("#open-review")
        expect_text(page, "#review-status", "could not finish")
        page.click("#retry-review")
        expect_text(page, "#mistakes", "Move 1")
        expect(page.locator("#retry-review")).to_be_hidden()


def test_what_a_variant_does_in_each_turn_is_seen_on_a_phone(server, sit):
    rules = rg.Rules(variants=[Trait("JH", regenerate=2, rage=1)])
    start = rg.position(hands=["5S 10C 10H", "4S 9C"], enemy="JH", rules=rules, seed=0)
    ana, ben = server.deal(start)
    page = sit(ana, size=(360, 640))
    game = rg.Game(start)
    for place, *actions in [(ana, rg.Play("5S"), rg.Discard("10C")), (ben, rg.Play("4S"))]:
        server.play(place, *actions)
        for action in actions:
            game = game.play(action)
    changes = [e for move in game.moves for e in move.events if isinstance(e, rg.EnemyChanged)]
    assert len(changes) >= 2
    for change in changes:
        expect_text(page, "#side-effects", rg.describe(change))
    expect(page.locator("#side-effects")).to_be_in_viewport(ratio=1)
    assert_fits(page)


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
    expect(page.locator("#abilities li")).to_contain_text(list(first.abilities("fr")))
    expect_text(page, "#kept", f"{MARKUP} : 1")
    card(page, "KH").click()
    page.click("#confirm")
    expect_text(page, "#abilities", later.abilities("fr")[0])
    expect_text(page, "#side-effects", "2 de")
    page.keyboard.press("1")
    page.keyboard.press("2")
    expect_text(page, "#notice .refusal", "interdit")
    assert_fits(page)
