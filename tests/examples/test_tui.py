import asyncio
import importlib
import re

import pytest

import regicide as rg
from regicide.analysis import explain
from regicide.variants import Castle, Trait
from tests.cli.wizard import HUNDRED, SOLO_WIZARD
from tests.helpers import ROOT, expert_game

pytestmark = pytest.mark.slow


@pytest.fixture
def tui(monkeypatch):
    pytest.importorskip("textual")
    monkeypatch.syspath_prepend(ROOT / "examples" / "tui")
    return importlib.import_module("app")


def drive(app, player):
    async def session():
        async with app.run_test(size=(80, 24)) as pilot:
            await player(pilot)

    asyncio.run(session())


def status(app):
    return str(app.query_one("#status").render()).replace("\n", " ")


async def ask_for_hint(pilot):
    await pilot.press("h")
    await pilot.app.workers.wait_for_complete()


def listed(app):
    return [str(app.offers.get_option_at_index(n).prompt) for n in range(app.offers.option_count)]


def assert_fits(app):
    for widget in app.query("Static"):
        if widget.display:
            assert app.screen.region.contains_region(widget.region), widget


@pytest.mark.parametrize(
    ("players", "lang"), [(1, "en"), pytest.param(4, "zh", marks=pytest.mark.long)]
)
def test_a_whole_game_by_mouse_and_keyboard(tui, players, lang):
    game = expert_game(players, 3, rules=rg.Rules(variants=[Castle("JC QD KH"), Trait(rage=1)]))
    app = tui.RegicideApp(game.start, lang, bot_pause=0.001, hint_seconds=0)

    async def player(pilot):
        for number, move in enumerate(game.moves):
            while move.seat == 0 and len(app.game.moves) < number:
                await pilot.pause()
            if move.seat == 0 and number % 4 == 0 and isinstance(move.action, rg.Play | rg.Discard):
                for card in move.action.cards:
                    await pilot.click(f"#card{list(app.view.hand).index(card)}", offset=(3, 1))
                assert_fits(app)
                await pilot.click("#confirm")
            elif move.seat == 0:
                await ask_for_hint(pilot)
                await pilot.press("enter")
        while not app.game.state.is_over:
            await pilot.pause()
        assert app.game == game
        assert rg.describe(game.state.outcome, lang=lang) in status(app)
        await pilot.press("n")
        assert (app.game.moves, app.game.state.players) == ((), players)

    drive(app, player)


def test_selection_preview_jester_and_undo(tui):
    start = rg.position(hands=["AD 5C 5H 9S X1", "10C 10D", "10H", "10S"], enemy="JS", seed=0)
    app = tui.RegicideApp(start, "es", bot_pause=600)

    async def player(pilot):
        assert not any(card.has_class("barred") for card in app.query(".card")[:5])
        await pilot.press("2", "4")
        assert "mismo número" in status(app)
        await pilot.press("right", "right", "right", "space")
        assert app.selection.cards == rg.CardSet("5C 5H")
        assert [card.has_class("barred") for card in app.query(".card")[:5]] == [1, 0, 0, 1, 1]
        assert "Hace 20 de daño" in status(app)
        await pilot.press("escape", "5", "enter")
        assert "Quita la inmunidad" in status(app)
        assert_fits(app)
        await pilot.press("c", "h", "1", "enter")
        assert [move.action for move in app.game.moves] == [rg.PlayJester("X1", 2)]
        await pilot.press("u", "y")
        assert [move.action for move in app.game.moves] == [rg.Yield()]

    drive(app, player)


def test_a_payment_a_losing_move_and_the_share_code(tui):
    start = rg.position(hands=["2C 3H 4D 6D 9H"], enemy="JH", flips_left=0, tavern=[], seed=0)
    app = tui.RegicideApp(start)

    async def player(pilot):
        await pilot.press("u", "s", "1", "enter", "2")
        assert status(app) == "You are attacked. Discard 10 or more: 4 chosen."
        await pilot.press("3")
        assert status(app) == "Pays 10."
        assert not app.query_one("#status").has_class("warning")
        await pilot.press("enter", "1")
        assert status(app).endswith("Loses the game.")
        assert app.query_one("#status").has_class("warning")
        await pilot.press("enter")
        assert_fits(app)
        await pilot.press("s")

    drive(app, player)
    assert app.game.state.is_over
    assert rg.from_code(app.return_value) == app.game


def test_a_move_that_dooms_the_team_is_a_warning(tui):
    hands = ["10C 9H 8S 7H", "", "4H 8D 7D 10D", "5C 6H 3H 9C"]
    app = tui.RegicideApp(rg.position(hands=hands, enemy="JH", seed=0))
    preview = rg.preview(app.view, rg.Play("8S"))
    assert (preview.loses, preview.doomed) == (False, True)

    async def player(pilot):
        await pilot.press(str(list(map(str, app.view.hand)).index("8S") + 1))
        assert app.query_one("#status").has_class("warning")

    drive(app, player)


def test_traits_and_the_number_of_enemies_are_shown(tui):
    trait = Trait("JS", armor=2, no_combos=True)
    rules = rg.Rules(variants=[Castle("JS KH"), trait, Trait("KH", mill=3)])
    app = tui.RegicideApp(rg.new_game(seed=0, rules=rules))

    async def player(pilot):
        assert "Enemy 1 of 2 " in str(app.query_one("#top").render())
        assert str(app.query_one("#traits").render()) == trait.ability_of(app.view.enemy.card, "en")
        assert_fits(app)

    drive(app, player)


@pytest.mark.parametrize("lang", ["en", "es", "fr", "zh"])
def test_each_language_has_all_the_words_and_its_solo_buttons_fit(tui, lang):
    assert tui.WORDS[lang].keys() == tui.WORDS["en"].keys()
    assert not re.search("rendirse|comodín", " ".join(tui.WORDS[lang].values()).lower())
    app = tui.RegicideApp(rg.position(hands=["2C 10H"], enemy="JS", seed=0), lang)

    async def player(pilot):
        await pilot.press("1", "enter", "1")
        assert rg.describe(rg.FlipJester(), lang=lang) in str(app.query_one("#flip").render())
        assert_fits(app)

    drive(app, player)


def test_a_hundred_offers_and_ten_cards_fit_and_can_be_played(tui):
    app = tui.RegicideApp(HUNDRED, bot_pause=600)

    async def player(pilot):
        assert listed(app) == ["Give … (135)", "Stash … (10)", "[b]Fire ball"]
        assert_fits(app)
        await pilot.press("up")
        assert status(app) == "[b]Fire ball Deals 10 damage."
        await pilot.press("enter", "down", "down", "enter")
        assert listed(app)[:2] == ["Stash 2♣", "Stash 2♥"]
        await pilot.click("#offers", offset=(3, 1))
        await pilot.click("#confirm")
        assert str(app.query_one("#extras").render()) == "Charges 1   Stash 2♥"
        await pilot.press("u", "1", "0")
        assert listed(app) == [f"Give 2♣ 10♥ Bot {number}" for number in (2, 3, 4)]
        await pilot.press("up", "enter")

    drive(app, player)
    made = [move.action for move in app.game.moves]
    assert made == [rg.Use("zap_key"), rg.Use("give_key", "2C 10H", 3)]


@pytest.mark.parametrize(("players", "is_told"), [(1, False), (2, False), (3, True)])
def test_a_shield_that_a_jester_would_free_is_told_only_if_there_are_jesters(tui, players, is_told):
    state = rg.position(hands=["9S KH", "2C", "3C"][:players], enemy="JS")
    view = rg.observe(rg.apply(state, rg.Play("9S")), 0)
    assert ("+9 with a Jester" in tui.widgets.fight(view, 0, tui.WORDS["en"], "en")) == is_told


def test_a_hint_gives_its_reason_and_may_be_an_offer(tui):
    app = tui.RegicideApp(rg.apply(SOLO_WIZARD, rg.Use("zap_key")), hint_seconds=600)
    found = explain(app.view, tui.hint_for(app.view, 0).action)

    async def player(pilot):
        await ask_for_hint(pilot)
        assert status(app) == rg.describe(found, rules=app.view.rules)
        await pilot.press("enter")

    drive(app, player)
    assert app.game.state.won


@pytest.mark.parametrize("lang", ["fr", "zh"])
def test_lines_are_full_and_none_begins_with_punctuation(tui, lang):
    text = " ".join(rg.describe(rg.RULEBOOK, lang=lang, full=True).splitlines()[:12])
    text += "选择了“购买（宝石）”。" * 9 if lang == "zh" else " Tapez « oui » !" * 9
    for width in range(30, 50):
        lines = tui.widgets.wrapped(tui.Text(text), width).plain.splitlines()
        assert [line for line in lines if re.search("^[?!:;»，。、：；）”]|[«（“]$", line)] == []
        sizes = list(map(tui.cell_len, lines[:-1]))
        assert width - (20 if lang == "fr" else 9) <= min(sizes) <= max(sizes) <= width
