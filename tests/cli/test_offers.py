"""Games in which a variant offers the player an action."""

import json
import random
import re

import pytest
from rich.cells import cell_len

import regicide as rg
from regicide.bots import expert_bot
from tests.cli.running import actions, code_in, output, play, resume
from tests.cli.wizard import HUNDRED, SOLO_WIZARD, wizard_position
from tests.helpers import ROOT

ZAP = rg.Use("zap_key")


def test_a_hundred_offers_take_a_row_for_each_name():
    assert sum(isinstance(action, rg.Use) for action in rg.legal_actions(HUNDRED)) > 100
    shown = resume(HUNDRED, "--bots", 3, COLUMNS="60")
    rows = re.findall(r"^(#\w) +(\S+(?: \S+)?) +(.*?) *$", shown, re.M)
    assert [row[:2] for row in rows] == [("#a", "Give"), ("#b", "Stash"), ("#c", "[b]Fire ball")]
    assert (rows[0][2][:8], rows[2][2]) == ("135 ways", "Deals 10 damage.")
    assert max(cell_len(line) for line in shown.splitlines() if "Code" not in line) <= 60


@pytest.mark.parametrize(
    ("typed", "use"),
    [
        (["#c"], ZAP),
        (["＃ C"], ZAP),
        (["do zap_key"], ZAP),
        (["stash 5h"], rg.Use("stash_key", "5H")),
        (["#b", "#2"], rg.Use("stash_key", "2H")),
        (["stash", "#2"], rg.Use("stash_key", "2H")),
        (["5", "#c"], ZAP),
        (["give 2c 3c p3"], rg.Use("give_key", "2C 3C", 2)),
    ],
    ids=str,
)
def test_an_offer_is_picked_by_its_letter_or_typed_by_its_label(typed, use):
    assert actions(code_in(resume(HUNDRED, "--bots", 3, typed=typed))) == [use]


@pytest.mark.parametrize("lang", ["en", "es", "fr", "zh"])
def test_the_example_of_a_row_can_be_typed(lang):
    shown = resume(HUNDRED, "--bots", 3, "--lang", lang)
    example = re.search("#a .*['“](.*)['”]", shown)[1]
    game = code_in(resume(HUNDRED, "--bots", 3, "--lang", lang, typed=[example]))
    assert [use.name for use in actions(game)] == ["give_key"]


def test_an_offer_keeps_its_letter_when_another_is_gone():
    shown = resume(wizard_position(["5H"], damage=20), typed=["#a", "#a", "#b"])
    assert actions(code_in(shown)) == [rg.Use("stash_key", "5H"), ZAP]
    assert shown.count("no such choice") == 1


def test_a_letter_that_is_not_listed_makes_no_move():
    shown = resume(SOLO_WIZARD, typed=["#z", "#1"])
    assert (shown.count("no such choice"), code_in(shown).moves) == (2, ())


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_counters_and_piles_are_shown_by_labels_that_stay_text(lang):
    stash = "stash 5h" if lang == "en" else "藏牌 5h"
    typed = ["moves", stash, "#b", "log", "undo", "hint", "why #b", "odds", "rules"]
    shown = resume(SOLO_WIZARD, "--lang", lang, typed=typed)
    assert re.search(r"\n(Charges|充能) 2\n(Stash|藏牌)  5♥\n", shown)
    assert "_key" not in shown
    assert "secret" not in shown
    assert shown.replace("\n", "").isprintable()
    assert actions(code_in(shown)) == [rg.Use("stash_key", "5H")]


def test_a_player_who_cannot_pay_is_asked_only_for_an_offer():
    state = wizard_position(["2C 3C"], damage=30)
    shown = resume(state, typed=["2c", "moves", "#b"])
    assert ("Choose one of these" in shown, "Discard cards worth" in shown) == (True, False)
    assert code_in(shown).state.won


def test_a_game_with_offers_is_saved_replayed_and_reviewed():
    resume(SOLO_WIZARD, "--save", "g.json", typed=["stash 5h", "#b"])
    play("--resume", "g.json", typed=["#b"])
    game = rg.load("g.json")
    assert (actions(game), game.state.won) == ([rg.Use("stash_key", "5H"), ZAP, ZAP], True)
    told = output("replay", "g.json") + output("review", "g.json", "--games", 2)
    assert ("[b]Fire ball" in told, "_key" in told) == (True, False)
    moves = json.loads(output("review", "g.json", "--games", 2, "--json"))["moves"]
    assert [move["action"] for move in moves] == list(map(str, actions(game)))


def test_the_roguelike_opens_by_its_file_and_its_shop_lists_only_the_wares():
    shown = play("--rules", ROOT / "examples/variants/roguelike.py", "--seed", 3)
    assert re.search("house rules.*\n•  ", shown)
    game = code_in(shown)
    while rg.Use("leave") not in rg.legal_actions(game.state):
        game = game.play(expert_bot(rg.observe(game.state, 0), random.Random()))
    assert re.search(r"\n#\w +Leave the shop *\n", resume(game))


def test_simulate_plays_offers():
    options = ["--games", 3, "--bot", "random", "--workers", 1, "--json"]
    data = json.loads(output("simulate", "--rules", "tests.cli.wizard:RULES", *options))
    assert (sum(data["defeated"]), data["unfinished"]) == (3, 0)
