import itertools

import pytest

import regicide as rg
from regicide import svg
from tests.svg.pictures import pixels, size_of, title_of

np = pytest.importorskip("numpy")


def ink(picture):
    """Where a picture is dark, as a printer with only black ink and no fonts would show it."""
    return np.asarray(pixels(picture, background="#fff", skip_system_fonts=True).convert("L")) < 150


def test_each_card_has_its_name_as_its_title():
    for card, lang in itertools.product(rg.DECK, ["en", "es-MX"]):
        assert title_of(svg.card(card, lang=lang)) == rg.describe(card, lang=lang)
    assert title_of(svg.card(None)) == "A face-down card"
    assert svg.card(" 10♥") == svg.card(rg.Card.parse("10H"))


@pytest.mark.slow
def test_at_60_pixels_cards_differ_without_colour_or_fonts():
    inks = {card: ink(svg.card(card, height=60)) for card in [*rg.DECK[:53], None]}
    for one, other in itertools.combinations(inks, 2):
        assert (inks[one] != inks[other]).sum() >= 10, (one, other)


@pytest.mark.parametrize("page", ["#fff", "#000"])
@pytest.mark.slow
def test_a_card_stands_out_from_a_light_or_a_dark_page(page):
    for card in ("7S", None):
        row = np.asarray(pixels(svg.card(card), background=page).convert("L"))[70, :3]
        assert np.abs(row.astype(int) - (255 if page == "#fff" else 0)).max() > 90


@pytest.mark.slow
def test_the_height_is_that_of_each_card():
    assert size_of(svg.card("7S")) == (100, 140)
    assert pixels(svg.card(None, height=np.int64(70))).size == (50, 70)
    assert size_of(svg.cards("AD 7S", height=70)) == (104, 70)
    assert size_of(svg.cards(rg.DECK, height=70)) == (644, 366)
    assert size_of(svg.cards("")) == (100, 140)


def test_cards_are_drawn_in_card_order_however_they_are_given():
    picture = svg.cards("7S AD")
    assert picture == svg.cards(iter(["AD", rg.Card.parse("7S")])) == svg.cards(rg.CardSet("AD 7S"))
    assert (ink(picture)[:, :100] == ink(svg.card("AD"))).all()
    assert (ink(picture)[:, 108:] == ink(svg.card("7S"))).all()
    assert title_of(svg.cards([], lang="es")) == "ninguna carta"


@pytest.mark.parametrize("draw", [svg.card, svg.cards])
@pytest.mark.parametrize(
    ("card", "options", "error", "cause"),
    [
        ("11S", {}, rg.ParseError, "11S"),
        (7, {}, TypeError, "not int"),
        ("7S", {"height": 0}, rg.InvalidSetup, "height"),
        ("7S", {"height": 10**5000}, rg.InvalidSetup, "height"),
        ("7S", {"height": True}, TypeError, "height"),
        ("7S", {"height": '1" onload="'}, TypeError, "height"),
        ("7S", {"lang": "xx"}, rg.InvalidSetup, "lang"),
    ],
)
def test_bad_arguments_are_named(draw, card, options, error, cause):
    with pytest.raises(error, match=cause):
        draw(card, **options)
