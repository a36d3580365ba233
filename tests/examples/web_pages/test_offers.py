"""A variant's offers, numbers and piles, on a phone."""

import pytest
from playwright.sync_api import expect

import regicide as rg
from examples.variants import roguelike
from tests.examples.web import MAGIC, a_spell_wins
from tests.examples.web_pages import bazaar
from tests.examples.web_pages.bazaar import MARKUP
from tests.examples.web_pages.pages import card, expect_moves, expect_text, press, tap
from tests.examples.web_pages.test_layout import assert_fits

pytestmark = pytest.mark.slow
PHONE = (360, 640)


NEAR_A_KILL = rg.position(
    hands=["AD 2C 2H 5S 5H 8D 10H 10C"],
    enemy="JC",
    damage=13,
    castle="QH",
    rules=MAGIC,
    memory={"own_fireball": 1, "own_barrier": 1, "own_blade": 1, "gems": 1},
    seed=0,
)


def choose(page, text):
    tap(page.locator("#open-offers"))
    tap(page.locator("#offer-list button", has_text=text))


def test_a_spell_opens_the_shop_and_the_table_stays_in_view(server, sit):
    page = sit(server.deal(NEAR_A_KILL)[0], size=PHONE)
    expect_text(page, "#preview", "Options: Fireball (10 damage)")
    choose(page, "Deals 10 damage. Defeats the enemy.")
    expect_text(page, "#status", "Choose one of the options.")
    expect_text(page, "#abilities", "Regains 4 health")
    for part in page.locator("#kept, #abilities, .pile, #open-offers, #hint").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert_fits(page)

    card(page, "10C").click()
    expect_text(page, "#notice", roguelike.Shop().describe())
    press(page, "#confirm")  # there is nothing else to do, so this opens the list too
    shop = rg.legal_actions(rg.apply(NEAR_A_KILL, rg.Use("fireball")))
    labels = [rg.describe(offer, rules=MAGIC) for offer in shop]
    expect(page.locator("#offer-list button")).to_have_text(labels)
    expect_text(page, "#offers", "Gems: 3")
    page.get_by_role("button", name="Buy Fireball").click()
    expect_text(page, "#kept", f"Gems: {3 - roguelike.PRICES['fireball']}")
    expect_text(page, "#status", "Your turn")


@pytest.mark.long
def test_a_hint_can_be_an_offer_and_a_partner_sees_its_label(server, sit):
    start = a_spell_wins(turn=0)
    host, guest = server.deal(start)
    ben, ana = sit(guest, size=PHONE, locale="es"), sit(host, size=PHONE)
    expect(ben.locator("#open-offers")).to_be_hidden()
    ana.click("#hint")
    expect_text(ana, "#preview", "Hint: Fireball (10 damage).")
    ana.click("#open-offers.primary")
    expect(ana.locator("#offer-list .primary")).to_be_focused()
    ana.keyboard.press("Enter")
    expect_text(ben, "#last-turns", "Bola de fuego (10 de daño)")
    expect(ana.locator("#ending")).to_be_visible()
    game = rg.from_code(ana.input_value("#share-code"))
    assert game == rg.Game(start).play(rg.Use("fireball"))


@pytest.mark.long
def test_over_a_hundred_offers_are_folded_and_narrowed_and_their_labels_stay_text(server, sit):
    hands = ["2C 3C 4D 5D 6H 7H 8S 9S", "2D", "2H", "2S"]
    start = rg.position(hands=hands, enemy="JH", rules=bazaar.RULES, seed=0)
    page = sit(server.deal(start, names=["Ana", MARKUP, "Cy", "Di"])[0], size=PHONE)
    page.click("#open-offers")
    groups = page.locator("#offer-list summary")
    expect(groups).to_have_text([f"{MARKUP} Send (108)", f"{MARKUP} Stash (8)"])
    expect(groups.last).to_be_in_viewport(ratio=1)
    groups.first.click()
    expect(page.locator("#offers form button")).to_be_in_viewport(ratio=1)
    assert_fits(page)
    page.keyboard.press("Escape")

    for name in ("4D", "9S"):  # these cannot be played together, but they can be sent
        card(page, name).click()
    page.click("#open-offers.primary")
    expect(page.locator("#offer-list button")).to_contain_text([MARKUP, "Cy", "Di"])
    page.locator("#offer-list button", has_text="Cy").click()
    expect_moves(page, 1)
    expect(page.locator("#seats .holds")).to_contain_text(["6", "1", "3", "1"])

    card(page, "6H").click()
    choose(page, "Stash")
    kept = [f"{MARKUP} Coins: 3", f"{MARKUP} Chest: 6♥\ufe0e"]
    expect(page.locator("#kept li")).to_have_text(kept)
    expect_text(page, "#abilities", f"{MARKUP} ability")
    page.click("#open-help")
    expect_text(page, "#help", f"{MARKUP} rule")
    assert page.locator("img[src=x]").count() == 0
    for key in ("key_", "key ", "secret", "web_", "web "):
        assert key not in page.inner_text("#game") + page.inner_text("#help-text")
