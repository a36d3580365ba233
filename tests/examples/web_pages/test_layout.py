"""The page on small screens, with its longest texts."""

import itertools

import pytest
from playwright.sync_api import expect

import regicide as rg
from tests.examples.web_pages.pages import card, expect_moves, expect_text, tap

pytestmark = pytest.mark.slow

SIZES = [(320, 640), (360, 640), (900, 700), (1366, 650)]
LONG = "Maximiliano Wolfgang"
STARTS = {
    "solo": rg.position(hands=["AD 2C 2H 2S 5H 8D 10H KC"], enemy="QD", discard="3C 4C", seed=0),
    "four": rg.position(hands=["AD 5H 10S KC X1", "2C", "3C", "4C"], enemy="QS", spades=13, seed=0),
    "ten": rg.position(
        hands=["AD 2C 3C 4C 5H 6C 7C 8C 9C 10C"],
        enemy="QD",
        rules=rg.Rules(hand_limits=(10, 7, 6, 5)),
        seed=0,
    ),
}


def assert_fits(page):
    """Nothing sticks out sideways, no text is tiny, and no text near the hand is cut."""
    faults = page.evaluate("""() => [...document.querySelectorAll("body *")]
        .filter((element) => element.checkVisibility())
        .filter((element) => {
            const hasText = [...element.childNodes].some((node) => node.nodeValue?.trim());
            const isTiny = hasText && parseFloat(getComputedStyle(element).fontSize) < 12;
            const spills = element.matches("button:not(.card), dialog, .screen, #shared, header")
                && element.scrollWidth > element.clientWidth;
            const isCut = element.matches("#advice, #status, #hand, #last-turns")
                && element.scrollHeight > element.clientHeight + 1;
            return isTiny || spills || isCut;
        }).map((element) => element.outerHTML.slice(0, 100))""")
    assert faults == []
    assert page.locator("html").evaluate("root => root.scrollWidth === root.clientWidth")


def places(page):
    return page.eval_on_selector_all(
        "#actions button, #hand", "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )


@pytest.mark.parametrize(("start", "lang"), [("solo", "es"), ("four", "fr"), ("ten", "zh")])
@pytest.mark.long
def test_the_buttons_are_in_view_and_never_move(server, sit, start, lang):
    page = sit(server.deal(STARTS[start], names=[LONG] * 4)[0], locale=lang)

    def look_at_each_size():
        found = []
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page)
            found.append(places(page))
            assert max(place["bottom"] for place in found[-1]) <= height
        return found

    before = look_at_each_size()
    tap(page.locator("#hint"))
    expect_text(page, "#preview", {"es": "Pista", "fr": "Conseil", "zh": "提示"}[lang])
    assert look_at_each_size() == before
    page.keyboard.press("Escape")
    tap(card(page, "5H"))
    tap(page.locator("#confirm"))
    expect_moves(page, 1)
    assert look_at_each_size() == before


def test_a_long_preview_and_each_partners_turn_are_seen_on_a_phone(server, sit):
    hands = ["AD 9H", "2S 10H", "3S 9S", "4S 8S"]
    start = rg.position(hands=hands, enemy="QC", spades=5, discard="3C 4C", turn=1, seed=0)
    ana, *others = server.deal(start, names=[LONG] * 4)
    page = sit(ana, size=(360, 640), locale="es")
    before = places(page)
    for place, hand in zip(others, hands[1:], strict=True):
        played, paid = hand.split()
        server.play(place, rg.Play(played), rg.Discard(paid))
    expect(page.locator("#last-turns span")).to_contain_text(["2♠", "3♠", "4♠"])
    for name in ("AD", "9H"):
        tap(card(page, name))
    assert page.locator("#preview").bounding_box()["height"] > 4 * 13
    for part in page.locator("#last-turns li, #preview, #health").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert_fits(page)
    assert places(page) == before


@pytest.mark.long
def test_the_form_the_seats_and_the_dialogs_fit_320_pixels(server, open_page):
    page = open_page(server.url, (320, 640), locale="es")
    expect(page.locator("#form")).to_be_visible()
    assert_fits(page)
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    *_, place = server.deal(rg.new_game(4), names=[LONG] * 4)
    page.goto(f"{server.url}/#table={place['table']}&seat={place['token']}")
    expect(page.locator("#seats .number")).to_have_text(["1", "2", "3", "4"])
    expect(page.locator("#seats .own em")).to_be_in_viewport(ratio=1)
    seat, mark = (page.locator(part).bounding_box() for part in ("#seats .own", "#seats em"))
    assert mark["x"] + mark["width"] <= seat["x"] + seat["width"]
    for opener in ("#open-invite", "#open-help"):
        page.click(opener)
        assert_fits(page)
        expect(page.locator("dialog[open] .primary")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")


@pytest.mark.long
def test_long_names_keep_to_their_columns_in_the_statistics(server, sit):
    start = rg.position(hands=["KC", "2C", "3C", "4C"], enemy="KH", castle="", seed=0)
    host, *_ = server.deal(start, names=[LONG.replace(" ", str(n)) for n in range(4)])
    server.play(host, rg.Play("KC"))
    page = sit(host, size=(320, 640))
    names = page.locator("#statistics [scope=col] span")
    expect(names.last).to_be_in_viewport(ratio=1)
    boxes = [name.bounding_box() for name in names.all()]
    for left, right in itertools.pairwise(boxes):
        assert left["x"] + left["width"] + 4 <= right["x"]
    assert names.evaluate_all(
        "all => all.every(one => getComputedStyle(one).overflowX === 'hidden')"
    )
    assert_fits(page)
