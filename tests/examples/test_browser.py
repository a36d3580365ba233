"""examples/browser, gathered by its own command and played in Chromium.

Pyodide takes seconds to start, so one test does all that needs it.
"""

import json
import random
import re
import shutil
import sys

from playwright.sync_api import expect

import regicide as rg
from regicide.analysis import win_chance
from regicide.bots import expert_bot
from tests.chromium import chromium
from tests.examples.browser import serve
from tests.helpers import ROOT, lacking, run

GATHER = ROOT / "examples/browser/gather.py"
SEEDS = [7, "año", 2**127 - 1]
DEALS = f"""
import json, regicide as rg
json.dumps([rg.to_dict(rg.new_game(players, seed=s)) for s in {SEEDS!r} for players in (1, 4)])
"""
CHANCE = """
from regicide.analysis import win_chance
str(win_chance(rg.observe(rg.new_game(seed=7), 0), games=3).defeated)
"""


def game_on(page):
    return rg.from_code(page.evaluate("location.hash")[1:])


def hand_on(page):
    return rg.CardSet(page.eval_on_selector_all("#hand button", "all => all.map((b) => b.id)"))


def open_link(page, game):
    page.evaluate(
        """(code) => new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = code;
        })""",
        game if isinstance(game, str) else rg.to_code(game),
    )


def pick_cards_by_hand(page):
    start = rg.position(hands=["2C 2D 9S 10H"], enemy="JH", tavern=[], seed=1)
    open_link(page, start)
    page.click("[id='2C']")
    expect(page.locator("[id='9S']")).to_be_disabled()
    page.press("[id='2D']", "Space")
    assert page.evaluate("document.activeElement.id") == "2D"
    assert page.text_content("#said") == rg.describe(rg.preview(start, rg.Play("2C 2D")), lang="es")
    page.dblclick("#play")  # the second click lands on the button that flips a Jester
    assert game_on(page) == rg.Game(start).play(rg.Play("2C 2D"))
    page.click("[id='9S']")
    assert (page.text_content("#said"), page.inner_text("#actions")) == ("9 / 10", "")


def follow_hints_to_the_end(page):
    game = rg.Game(rg.new_game(seed="año"))
    open_link(page, game)
    while not game.state.is_over:
        page.evaluate("hint.click(), actions.firstChild.click()")
        game = game.play(expert_bot(rg.observe(game.state, 0), random.Random(0)))
        assert (game_on(page), hand_on(page)) == (game, game.state.hands[0])
    assert rg.describe(game.state.outcome, lang="es") in page.text_content("#table")
    expect(page.locator("#hint")).to_be_hidden()
    return game


def test_the_gathered_folder_is_a_whole_game(tmp_path):
    if not shutil.which("npm"):
        lacking("npm is not on the PATH; install Node.js")
    done = run(sys.executable, GATHER, tmp_path / "a game")
    assert done.returncode == 0, done.stderr
    docs = (ROOT / "docs/javascript.md").read_text("utf-8")
    [recipe] = re.findall(r'```html title="deal.html"\n(.*?)```', docs, re.S)

    errors, fetched = [], []
    with serve(tmp_path) as host, chromium() as browser:
        page = browser.new_page(locale="es-MX")
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(host + "a game/")
        page.wait_for_selector("#hand button")
        assert hand_on(page) == game_on(page).state.hands[0]

        pick_cards_by_hand(page)
        game = follow_hints_to_the_end(page)

        page.click("#fresh")
        assert game_on(page).moves == ()
        page.go_back()
        page.reload()
        page.click("#share")
        assert page.text_content("#said").endswith(f"{host}a%20game/#{rg.to_code(game)}")
        assert hand_on(page) == game.state.hands[0]

        open_link(page, rg.to_code(game)[:-3])
        assert "código" in page.text_content("#said")
        assert hand_on(page) == game.state.hands[0]

        # The docs' recipe, with one more line to hand its Python to this test.
        shared = recipe.replace("</script>", "window.python = python;</script>")
        (tmp_path / "a game/deal.html").write_text(shared, "utf-8")
        page.goto(host + "a game/deal.html")
        page.wait_for_selector("svg")
        assert page.title() == str(rg.new_game(2, seed=7).enemy.card)
        dealt = json.loads(page.evaluate("(code) => python.runPython(code)", DEALS))
        assert dealt == [rg.to_dict(rg.new_game(n, seed=s)) for s in SEEDS for n in (1, 4)]
        here = win_chance(rg.observe(rg.new_game(seed=7), 0), games=3)
        assert page.evaluate("(code) => python.runPython(code)", CHANCE) == str(here.defeated)
        assert page.evaluate("python.runPython('lambda value: value is None')(null)") is False
    assert errors == []
    assert [url for url in fetched if not url.startswith(host)] == []


def test_gathering_names_what_is_wrong_and_overwrites_no_other_page(tmp_path):
    done = run(sys.executable, GATHER, tmp_path / "new", env={"PATH": str(tmp_path)})
    assert (done.returncode, "npm was not found" in done.stderr) == (1, True)
    (tmp_path / "index.html").write_text("mine")
    assert "already has an index.html" in run(sys.executable, GATHER, tmp_path).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("index.html", "mine")
    ]
