"""examples/browser, gathered by its own command and played in Chromium.

Pyodide takes seconds to start, so most tests share one page, and open their games in it by link.
"""

import inspect
import json
import random
import re
import shutil
import sys

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

import regicide as rg
from regicide.analysis import win_chance
from regicide.bots import expert_bot
from regicide.variants import Castle, Mulligan, Stronger, Trait
from tests.chromium import chosen_browser
from tests.examples.browser import serve
from tests.helpers import ROOT, lacking, run

pytestmark = pytest.mark.long

GATHER = ROOT / "examples/browser/gather.py"
PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
START = rg.Game(rg.position(hands=["2C 2D 3H 4H 5S 9S 10H"], enemy="JH", seed=1))
PLAYED = START.play(rg.Play("2C"))
PAID = PLAYED.play(rg.Discard("10H"))
VARIANTS = rg.Rules(
    variants=[
        Mulligan(),
        Castle("JH QS KD"),
        Stronger("KD", health=5),
        Trait(armor=1, rage=1, no_combos=True),
    ]
)
SEEDS = [7, "año", 2**127 - 1]
DEALS = f"""
import json, regicide as rg
json.dumps([rg.to_dict(rg.new_game(players, seed=s)) for s in {SEEDS!r} for players in (1, 4)])
"""
CHANCE = """
from regicide.analysis import win_chance
str(win_chance(rg.observe(rg.new_game(seed=7), 0), games=3).defeated)
"""


class Spells(rg.variants.Variant):
    name = "browser_spells"

    def label_for(self, key, lang="en"):
        return "<b>Feu" if (key, lang) == ("fire", "fr") else None

    def offers(self, view):
        return [rg.Use("fire"), *(rg.Use("fire", card) for card in view.hand)]

    def on_use(self, turn, use):
        turn.hurt(1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("npm"):
        lacking("npm is not on the PATH; install Node.js")
    folder = tmp_path_factory.mktemp("host") / "a game"
    done = run(sys.executable, GATHER, folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with serve(folder.parent) as host:
        yield host + "a%20game/"


@pytest.fixture(scope="module")
def browser():
    with chosen_browser() as browser:
        yield browser


def new_page(browser, locale="es-MX"):
    page = browser.new_page(locale=locale, has_touch=True, viewport=PHONE)
    page.set_default_timeout(120_000)
    return page


@pytest.fixture(scope="module")
def shared_page(browser, site):
    page, errors, fetched = new_page(browser), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(site)
    page.wait_for_selector("#hand button")
    assert hand_on(page) == game_on(page).state.hands[0]
    assert sum(url.endswith(".wasm") for url in fetched) == 1
    yield page
    assert errors == []
    assert [url for url in fetched if not url.startswith(site)] == []


@pytest.fixture
def page(shared_page):
    shared_page.set_viewport_size(PHONE)
    shared_page.mouse.click(1, 1)  # so that no tap is the second half of an earlier test's
    return shared_page


@pytest.fixture
def own_page(browser):
    page = new_page(browser, "fr-CA")
    yield page
    page.close()


def spanish(thing, **options):
    return rg.describe(thing, lang="es", **options)


def game_on(page):
    return rg.from_code(page.evaluate("location.hash")[1:])


def hand_on(page):
    return rg.CardSet(page.eval_on_selector_all("#hand button", "all => all.map((b) => b.id)"))


def open_link(page, game):
    page.evaluate(
        """(code) => new Promise((done) => {
          history.replaceState(null, "", "#other");
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = code;
        })""",
        game if isinstance(game, str) else rg.to_code(game),
    )


def press(page, *ids):
    """Press buttons from the keyboard, where no press counts as half of a double tap."""
    for name in ids:
        page.press(f"[id='{name}']", "Space")


def answer(page, number=0):
    page.locator("#answers button").nth(number).press("Space")


def point_in(page, selector, across=0.5, down=0.5):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] * down}


def double_tap(page, selector):
    tap_twice(page, *[point_in(page, selector)] * 2)


def tap_twice(page, first, second, apart=0.2):
    """Two taps, so many seconds apart on the page's clock however busy this machine is."""
    tools, now = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000
    for time, point in ((now, first), (now + apart, second)):
        for kind in ("mousePressed", "mouseReleased"):
            # Each has a count of 1, as from a phone that does not count taps.
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": time}
            tools.send("Input.dispatchMouseEvent", event | point)


def hold_enter(page, selector):
    page.focus(selector)
    for _ in range(6):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")


def places(page):
    return page.eval_on_selector_all(
        "#menu button, #moves button, #table, #hand, #said",
        "all => all.map((each) => each.getBoundingClientRect().toJSON())",
    )


def test_picking_shows_a_preview_and_a_dimmed_card_says_why(page):
    open_link(page, START)
    page.tap("[id='2C']")
    expect(page.locator("[id='9S']")).to_be_disabled()
    page.tap("[id='9S']", force=True)
    assert page.text_content("#said") == spanish(rg.select(START.state, "2C").refusal("9S"))
    press(page, "2D")
    assert page.evaluate("document.activeElement.id") == "2D"
    assert page.text_content("#said") == spanish(rg.preview(START.state, rg.Play("2C 2D")))
    press(page, "move", "9S")
    assert game_on(page) == START.play(rg.Play("2C 2D"))
    assert page.text_content("#said") == "Estas cartas pagan 9, y debes 10."
    assert (page.text_content("#move"), page.is_disabled("#move")) == ("Descartar", True)


@pytest.mark.parametrize("twice", [double_tap, hold_enter])
def test_a_double_tap_or_a_held_enter_counts_once(page, twice):
    open_link(page, START)
    press(page, "2C")
    twice(page, "#move")
    assert game_on(page) == PLAYED
    for button in ("#other", "#fresh"):
        twice(page, button)
        assert game_on(page) == PLAYED
        page.click("#cancel")
    open_link(page, PAID)
    twice(page, "#undo")
    assert (game_on(page), hand_on(page)) == (PLAYED, PLAYED.state.hands[0])
    press(page, "other")
    assert spanish(rg.preview(PLAYED.state, rg.FlipJester())) in page.inner_text("#asked")
    twice(page, "#answers button")
    assert game_on(page) == PLAYED.play(rg.FlipJester())
    expect(page.locator("#question")).to_be_hidden()


def test_quick_taps_on_neighbouring_cards_pick_both(page):
    open_link(page, START)
    tap_twice(page, point_in(page, "[id='2C']", across=0.9), point_in(page, "[id='2D']", 0.1))
    assert page.locator("#hand [aria-pressed='true']").count() == 2


def test_a_second_tap_at_the_foot_of_a_lifted_card_puts_it_back(page):
    open_link(page, START)
    foot = point_in(page, "[id='10H']", down=0.97)
    tap_twice(page, foot, foot, apart=0.6)
    assert page.locator("#hand [aria-pressed='true']").count() == 0
    assert game_on(page) == START


def test_a_finger_that_misses_a_card_or_the_hint_does_not_hit_play(page):
    open_link(page, START)
    hand, hint, play = (page.locator(name).bounding_box() for name in ("#hand", "#hint", "#move"))
    assert play["y"] - (hand["y"] + hand["height"]) >= 20
    assert play["x"] - (hint["x"] + hint["width"]) >= 44


def test_redo_brings_back_each_move_until_another_is_made(page):
    open_link(page, PAID)
    assert page.is_disabled("#redo")
    press(page, "undo", "undo", "9S", "redo")
    assert game_on(page) == PLAYED
    press(page, "redo")
    assert (game_on(page), page.is_disabled("#redo")) == (PAID, True)
    press(page, "undo", "undo", "2D", "move")
    assert page.is_disabled("#redo")
    press(page, "undo")
    open_link(page, PAID)
    assert page.is_disabled("#redo")


def test_the_rules_are_those_of_the_open_game_and_fit_the_window(page):
    open_link(page, rg.Game(rg.new_game(seed=1, rules=rg.SIMPLIFIED)))
    press(page, "cancel", "rules")
    assert page.text_content("#asked") == spanish(rg.SIMPLIFIED, full=True)
    expect(page.locator("#cancel")).to_be_in_viewport(ratio=1)
    assert page.evaluate("asked.scrollTop") == 0


def test_a_link_that_opens_on_a_payment_asks_for_the_payment(page):
    open_link(page, rg.Game(PLAYED.state))
    assert page.text_content("#said") == "Elige cartas que sumen 10 o más para descartarlas."


def test_a_hint_picks_its_cards_at_once_and_then_says_why(page):
    state = rg.position(hands=["10C 3H 4S"], enemy="KS", damage=20, castle="", flips_left=0)
    open_link(page, rg.Game(state))
    first = page.evaluate("hint.click(), [said.textContent, move.disabled]")
    assert first == ["Jugar el 10 de tréboles…", False]
    expect(page.locator("#said")).to_contain_text("gana", timeout=60_000)
    assert page.get_attribute("[id='10C']", "aria-pressed") == "true"


def test_a_long_message_scrolls_in_its_box_and_covers_nothing(page):
    open_link(page, START)
    before = places(page)
    page.evaluate("said.textContent = 'Un très long conseil. '.repeat(60)")
    assert places(page) == before
    assert page.evaluate("said.scrollHeight > said.clientHeight")


def test_a_move_made_before_the_reason_comes_is_not_followed_by_a_hint(page):
    open_link(page, START)
    page.evaluate("hint.click(), move.click(), new Promise((done) => setTimeout(done, 300))")
    assert len(game_on(page).moves) == 1
    assert page.locator("#hand [aria-pressed='true']").count() == 0


def test_a_doomed_move_is_asked_about_and_can_be_taken_back(page):
    start, move = rg.Game(rg.position(hands=["8C 3H"], enemy="JH", flips_left=0)), rg.Play("8C")
    open_link(page, start)
    assert (page.is_disabled("#undo"), page.is_disabled("#other")) == (True, True)
    press(page, "8C", "move")
    assert spanish(rg.preview(start.state, move)) in page.inner_text("#asked")
    page.keyboard.press("Enter")  # cancels
    assert (game_on(page), page.is_visible("#question")) == (start, False)
    press(page, "move")
    answer(page)
    assert game_on(page).state.outcome is rg.Outcome.OVERWHELMED
    press(page, "undo")
    assert game_on(page) == start


def test_a_new_game_is_asked_about_and_back_returns_to_the_old_one(page):
    open_link(page, PLAYED)
    press(page, "fresh", "cancel")
    assert game_on(page) == PLAYED
    press(page, "fresh")
    answer(page)
    assert game_on(page).moves == ()
    press(page, "other")
    page.go_back()
    expect(page.locator("#question")).to_be_hidden()  # it was about the new game
    assert (game_on(page), hand_on(page)) == (PLAYED, PLAYED.state.hands[0])


def test_a_link_to_a_game_of_three_offers_the_yield_and_each_next_player(page):
    start = rg.Game(rg.position(hands=["X1 2C", "10H 9S", "10D"], enemy="JH", seed=1))
    open_link(page, start)
    press(page, "X1", "move")
    answer(page, 1)
    press(page, "other")
    answer(page)
    assert game_on(page) == start.play(rg.PlayJester("X1", 1)).play(rg.Yield())


def test_a_link_from_an_earlier_release_opens(page):
    open_link(page, "R13XlQTKYw2qic2S")
    game = game_on(page)
    assert (game.start.seed, len(game.moves)) == ("7", 2)
    assert hand_on(page) == game.state.hands[game.state.turn]


def test_a_link_that_was_broken_by_spaces_opens(page):
    code = rg.to_code(PAID)
    open_link(page, f" {code[:9]} {code[9:]}")
    assert (page.is_visible("#question"), hand_on(page)) == (False, PAID.state.hands[0])


@pytest.mark.parametrize("code", [rg.to_code(PAID)[:-3], "<b>%"])
def test_a_damaged_link_says_so_and_the_open_game_stays(page, code):
    open_link(page, PLAYED)
    open_link(page, code)
    said = page.locator("#asked")
    expect(said).to_be_visible()
    assert re.match(r"No se puede abrir este enlace .*código.* Sigues en", said.inner_text())
    assert (game_on(page), hand_on(page)) == (PLAYED, PLAYED.state.hands[0])


def test_share_says_that_it_copied_the_link_or_else_shows_it(page, site):
    open_link(page, PAID)
    link = f"{site}#{rg.to_code(PAID)}"
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "share")
    expect(page.locator("#said")).to_have_text("Se copió el enlace de esta partida.")
    assert page.evaluate("navigator.clipboard.readText()") == link
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    press(page, "share")
    expect(page.locator("#said")).to_have_text(f"Copia este enlace y envíalo: {link}")


@pytest.mark.parametrize(
    ("window", "rules"),
    [(PHONE, VARIANTS), pytest.param(LAPTOP, rg.RULEBOOK, marks=pytest.mark.long)],
    ids=["phone", "laptop"],
)
def test_hints_play_a_whole_game_and_nothing_moves_or_leaves_the_window(page, window, rules):
    page.set_viewport_size(window)
    game = rg.Game(rg.new_game(seed="año", rules=rules))
    open_link(page, game)
    if rules.variants:
        assert page.inner_text("#asked").splitlines()[1:] == [
            variant.describe("es") for variant in rules.variants
        ]
        press(page, "cancel")
    first = places(page)
    assert all(box["bottom"] <= window["height"] for box in first)
    assert all(box["right"] <= window["width"] for box in first)
    # tests/svg/test_layout.py holds the picture's letters readable at about this size.
    assert page.locator("#table svg > rect").first.bounding_box()["width"] >= 340
    while not game.state.is_over:
        move = expert_bot(rg.observe(game.state, 0), random.Random(0))
        button = "move" if move.cards else "other"
        page.evaluate(
            f"hint.click(), {button}.click(), question.open && answers.firstChild.click()"
        )
        game = game.play(move)
        assert (game_on(page), hand_on(page)) == (game, game.state.hands[0])
        for event in game.moves[-1].events:
            if isinstance(event, rg.Damaged | rg.EnemyChanged | rg.GameEnded):
                assert spanish(event) in page.text_content("#said")
        assert "P1" not in page.text_content("#game")
        assert places(page) == first
        if window is LAPTOP:  # on a phone, a very long message scrolls in its own box
            assert page.evaluate("said.scrollHeight == said.clientHeight")
    assert spanish(game.state.outcome) in page.text_content("#table")
    expect(page.locator("#hint")).to_be_disabled()


@pytest.mark.parametrize(
    ("file", "status"),
    [
        pytest.param("main.js", None, marks=pytest.mark.long),
        pytest.param("game.py", 404, marks=pytest.mark.long),
        ("pyodide.asm.wasm", None),
        pytest.param("python_stdlib.zip", 503, marks=pytest.mark.long),
        ("regicide-*.whl", 404),
    ],
)
def test_a_failed_download_is_said_in_words(own_page, site, file, status):
    own_page.route(f"**/{file}", lambda to: to.fulfill(status=status) if status else to.abort())
    own_page.goto(site)
    own_page.wait_for_selector("#reload")
    assert own_page.inner_text("body").split("\n\n") == [
        "Le jeu n'a pas pu être téléchargé. Vérifiez votre connexion et rechargez la page.",
        "Recharger",
    ]


def test_a_download_that_never_ends_offers_a_reload(own_page, site):
    waiting = []
    own_page.clock.install()
    own_page.route("**/game.py", lambda route: waiting.append(route))
    with own_page.expect_request("**/game.py"):
        own_page.goto(site)
    own_page.clock.fast_forward(30_000)
    assert "Le chargement est long" in own_page.inner_text("body")
    assert own_page.is_visible("#reload")
    for route in waiting:
        route.abort()


def test_every_language_of_the_library_has_all_the_words_of_the_page():
    source = (GATHER.parent / "words.js").read_text("utf-8")
    tables = re.findall(r"^  (\w+): \{\n(.*?)^  \}", source, re.S | re.M)
    keys = {lang: re.findall(r'(\w+): ["(]', table) for lang, table in tables}
    assert "reload" in keys["en"]
    assert keys == dict.fromkeys(["en", "es", "fr", "zh"], keys["en"])


def test_reload_mends_a_failed_download_and_a_damaged_link_offers_a_new_game(own_page, site):
    own_page.route("**/wheels.json", lambda route: route.abort(), times=1)
    own_page.goto(f"{site}#{rg.to_code(PAID)[:-3]}")
    own_page.click("#reload")
    own_page.wait_for_selector("#fresh")
    assert "Ce lien ne peut pas être ouvert" in own_page.inner_text("#said")
    press(own_page, "fresh")
    assert hand_on(own_page) == game_on(own_page).state.hands[0]


def test_a_variant_that_game_py_defines_has_its_offers_played_by_label(own_page, folder, site):
    page, source = own_page, (folder / "game.py").read_text("utf-8")
    page.route("**/game.py", lambda to: to.fulfill(body=source + inspect.getsource(Spells)))
    start = rg.Game(rg.position(hands=["2C 9S"], enemy="JH", rules=rg.Rules(variants=[Spells()])))
    page.goto(f"{site}#{rg.to_code(start)}")
    page.wait_for_selector("#cancel")  # the house rules are told once Python has started
    press(page, "cancel", "other")
    assert page.locator("#answers button").all_inner_texts() == ["Retourner un Joker", "<b>Feu"]
    answer(page, 1)
    assert game_on(page) == start.play(rg.Use("fire"))
    press(page, "9S", "move")
    answer(page, 1)
    assert game_on(page).moves[-1].action == rg.Use("fire", "9S")


def test_the_docs_page_deals_and_simulates_as_the_library_does_here(own_page, folder, site):
    page, docs = own_page, (ROOT / "docs/javascript.md").read_text("utf-8")
    [recipe] = re.findall(r'```html title="deal.html"\n(.*?)```', docs, re.S)
    # One more line hands its Python to this test.
    shared = recipe.replace("</script>", "window.python = python;</script>")
    (folder / "deal.html").write_text(shared, "utf-8")
    page.goto(site + "deal.html")
    page.wait_for_selector("svg")
    assert page.title() == str(rg.new_game(2, seed=7).enemy.card)
    dealt = json.loads(page.evaluate("(code) => python.runPython(code)", DEALS))
    assert dealt == [rg.to_dict(rg.new_game(n, seed=s)) for s in SEEDS for n in (1, 4)]
    here = win_chance(rg.observe(rg.new_game(seed=7), 0), games=3)
    assert page.evaluate("(code) => python.runPython(code)", CHANCE) == str(here.defeated)
    assert page.evaluate("python.runPython('lambda value: value is None')(null)") is False


def test_gathering_names_what_is_wrong_and_overwrites_no_other_page(tmp_path):
    done = run(sys.executable, GATHER, tmp_path / "new", env={"PATH": str(tmp_path)})
    assert (done.returncode, "npm was not found" in done.stderr) == (1, True)
    (tmp_path / "index.html").write_text("mine")
    assert "already has an index.html" in run(sys.executable, GATHER, tmp_path).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("index.html", "mine")
    ]
