"""Chromium measures every kind of picture, all on one page that has styles of its own."""

import pytest

import regicide as rg
from regicide import svg
from regicide.svg._table import notebook_picture as picture
from tests.svg.scenes import HEBREW, LONG_NAMES, SCENES, review_of

# For each picture: the text and cards that lie over one another, or reach past its edge.
FAULTS = """picture => {
  const cards = [...picture.querySelectorAll("g > rect[fill='#fcf8ec']")]
    .filter((paper) => !paper.parentNode.querySelector("rect[fill='none']"));  // not the piles
  const boxes = [...picture.querySelectorAll("text"), ...cards].map((node) => {
    const { left, right, top, bottom, height } = node.getBoundingClientRect();
    const spare = node.textContent ? height / 6 : 0;  // a line is higher than its letters
    const name = node.textContent || "a card";
    return { name, left, right, top: top + spare, bottom: bottom - spare };
  });
  const edge = picture.getBoundingClientRect();
  const isOut = (a) => a.left < edge.left || a.right > edge.right || a.bottom > edge.bottom;
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.flatMap((a, n) => [
    ...(isOut(a) ? [`${a.name} is outside`] : []),
    ...boxes.slice(0, n).filter((b) => meet(a, b)).map((b) => `${a.name} covers ${b.name}`),
  ]);
}"""


# The size of the letters of each text, in pixels of the screen.
SIZES = """picture => [...picture.querySelectorAll("text")].map(
  (node) => [node.textContent, parseFloat(getComputedStyle(node).fontSize) * node.getScreenCTM().d]
)"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def page():
    pytest.importorskip("playwright")
    from tests.chromium import chromium

    with chromium() as browser:
        yield browser.new_page()


def measured(page, pictures, start, script):
    page.set_content(start + "".join(pictures.values()))
    found = page.evaluate(f"[...document.querySelectorAll('svg')].map({script})")
    return dict(zip(pictures, found, strict=True))


def test_the_letters_are_eleven_pixels_high_or_more_on_a_phone(page):
    crowded = rg.position(hands=["2C", "3C", "4C", "5C"], enemy="QD", yielded=[False, *[True] * 3])
    states = [crowded, *(SCENES[name] for name in ("fight", "paying", "won", "lost", "traits"))]
    pictures = {
        (number, lang): svg.table(rg.observe(state, 0), lang=lang, names=LONG_NAMES)
        for number, state in enumerate(states)
        for lang in rg.languages()
    }
    found = measured(page, pictures, "<style>svg { width: 360px; height: auto }</style>", SIZES)
    sizes = [(size, text) for texts in found.values() for text, size in texts]
    assert 11 <= min(sizes)[0] < 13, min(sizes)


def test_a_right_to_left_sentence_starts_on_the_right_and_an_english_one_does_not(page):
    view = rg.observe(SCENES["fight"], 0)
    page.set_content(svg.table(view, lang=rg.add_language(HEBREW)))

    def x_of(sentence, letter):
        return page.locator("text", has_text=sentence).evaluate(
            "(node, letter) => node.getExtentOfChar(node.textContent.indexOf(letter)).x", letter
        )

    assert page.get_attribute("svg", "direction") == "rtl"
    assert x_of("P2, ", "P") > x_of("P2, ", "\u05ea") > x_of("P2, ", ".")
    assert x_of("Played against", "P") < x_of("Played against", "m")


def test_nothing_is_covered_or_cut_off(page):
    rg.add_language(HEBREW)
    pictures = {"deck": svg.cards(rg.DECK)}
    review = review_of([n % 7 / 8 for n in range(150)], [1] * 150, [True] * 150)
    for lang in rg.languages():
        pictures[f"chart, {lang}"] = svg.chart(review, lang=lang)
    for name, state in SCENES.items():
        pictures[f"{name}, open"] = picture(state)
        for lang in rg.languages():
            pictures[f"{name}, {lang}"] = svg.table(
                rg.observe(state, 0), lang=lang, names=LONG_NAMES
            )
    body = "<body dir=rtl style='font: italic bold 40px monospace; letter-spacing: 9px'>"
    assert measured(page, pictures, body, FAULTS) == {name: [] for name in pictures}
