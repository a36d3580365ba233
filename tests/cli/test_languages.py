"""The command in each of our languages, and in a translator's own file."""

import locale
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import regicide as rg
from regicide import testing
from regicide._cli.screen import Screen
from regicide._cli.terminal import Terminal, command_in
from regicide._languages import find
from tests.cli.running import SOLO, actions, code_in, copied_command, play, regicide, resume

LANGUAGES = ["en", "es", "fr", "zh"]
COMMANDS = [key.rpartition(".")[2] for key in find("en").sentences if "command.type." in key]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_word_for_a_command_has_one_meaning_and_is_no_move(lang):
    terminal = Terminal(lang)
    meanings = {(command_in(word), name) for name in COMMANDS for word in terminal.spellings(name)}
    assert len(meanings) == len(dict(meanings)) > len(COMMANDS) > 10
    view = rg.observe(rg.position(hands=["AC 7S"], enemy="JH"), 0)
    for word, _ in meanings:
        with pytest.raises(rg.ParseError):
            rg.parse_action(word, view, lang=lang)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_example_in_the_help_is_read_as_it_says(lang):
    view = rg.observe(rg.position(hands=["AD 5C 5H 7S QS X1", "2C", "3C"], enemy="JH"), 0)
    meant = {
        "card": [rg.Play("7S"), rg.Play("QS")],
        "cards": [rg.Play("AD 7S"), rg.Play("5C 5H")],
        "yield": [rg.Yield()],
        "jester": [rg.PlayJester("X1", 1)],
        "flip": [rg.FlipJester()],
    }
    for kind, moves in meant.items():
        texts = Terminal(lang).word(f"example.{kind}").split(", ")
        assert [rg.parse_action(text, view, lang=lang) for text in texts] == moves


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_one_card_can_be_typed_as_the_tip_shows_it(lang):
    screen = Screen(Terminal(lang), SOLO.start)
    for card in rg.DECK[:52]:
        enemy = "JS" if str(card) == "KS" else "KS"
        view = rg.observe(rg.position(hands=[card], enemy=enemy, castle=""), 0)
        assert screen.read(screen.typed(rg.Play(card)), view) == rg.Play(card)


@settings(max_examples=40)
@given(testing.states(), st.sampled_from(LANGUAGES))
def test_a_move_can_be_typed_as_it_is_shown(state, lang):
    screen = Screen(Terminal(lang), state, state.players - 1)
    view = rg.observe(state, state.turn)
    for action in rg.legal_actions(view)[-15:]:
        for text in (screen.move(action).plain, screen.typed(action)):
            assert screen.read(text, view) == action
        hint = screen.in_words(action)  # it does not say which of two Jesters
        assert screen.in_words(screen.read(hint, view)) == hint


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_whole_game_through_a_pipe_in_60_columns(lang):
    names = ["help", "rules", "moves", "hint", "log", "discards"]
    typed = [*(Terminal(lang).spellings(name)[0] for name in names), "", "año", *actions(SOLO)]
    shown = play("--seed", 12, "--lang", lang, "--save", "g.json", typed=typed, COLUMNS="60")
    assert rg.load("g.json") == SOLO
    lines = [line for line in shown.splitlines() if not re.search("P1> |R1|regicide ", line)]
    assert max(map(cell_len, lines)) <= 60
    assert "\x1b" not in shown
    assert rg.describe(SOLO.state.outcome, lang=lang) in shown
    assert copied_command(shown) == ["review", "g.json", "--lang", lang]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_rules_tells_the_rules_of_this_game(lang):
    rules = rg.Rules(solo_flips=5, combo_limit=0)
    shown = resume(rg.new_game(rules=rules), "--lang", lang, typed=["rules"], COLUMNS="5000")
    assert rg.describe(rules, lang=lang, full=True) in shown


@pytest.mark.parametrize(
    ("lang", "typed"), [("es", "¿Por qué 3co?"), ("fr", "pourquoi 3co ?"), ("zh", "为什么红桃3？")]
)
def test_a_move_may_follow_why_in_any_language(lang, typed):
    state = rg.position(hands=["10C 3H"], enemy="KS", damage=20, castle="", flips_left=0)
    shown = resume(state, "--lang", lang, typed=[typed])
    assert re.search(rf"3♥ +0% +{re.escape(Terminal(lang).word('is_own'))}", shown)
    assert code_in(shown).moves == ()


def test_a_language_file_is_tried_and_what_it_lacks_is_in_english():
    lines = ["[command]", 'hand = "[red]Sua mão"', 'type.hint = "dica"', 'type.undo = ","']
    Path("pt.toml").write_text("\n".join(lines), "utf-8")
    shown = play("--lang", "pt.toml", "--save", "g.json", typed=["dica", "help", "hint"])
    assert ("[red]Sua mão" in shown, "Tavern" in shown, shown.count("Hint: ")) == (True, True, 2)
    assert copied_command(shown) == ["play", "--resume", "g.json", "--lang", "pt.toml"]


def test_a_command_may_lack_its_accents_but_not_its_vowel_marks():
    Path("xx.toml").write_text('[command]\ntype.hint = "ışık, ลุง"', "utf-8")
    shown = play("--lang", "xx.toml", typed=["ISIK", "ลุง", "ลง"])
    assert ["Hint: " in answer for answer in shown.split("P1> ")[1:4]] == [True, True, False]


def test_a_mistake_in_a_language_file_is_told_with_its_key():
    Path("pt.toml").write_text('[command]\nseed = "Semente: {semente}"')
    done = regicide("play", "--lang", "pt.toml")
    assert (done.status, done.err.count("pt.toml")) == (1, 1)
    assert "command.seed: {semente} is not known" in done.err


@pytest.mark.parametrize(
    ("env", "word"),
    [
        ({"LANG": "es_MX.UTF-8"}, "Taberna"),
        ({"LANG": "es@euro"}, "Taberna"),
        ({"LANGUAGE": "de:es", "LANG": "fr_FR.UTF-8"}, "Taberna"),
        ({"LANGUAGE": "es", "LANG": None}, "Taberna"),
        ({"LANGUAGE": "es", "LANG": "es_ES", "LC_ALL": "C"}, "Tavern "),
        ({"LANGUAGE": "es", "LANG": "es_ES", "LC_MESSAGES": "POSIX"}, "Tavern "),
        ({"LANGUAGE": "es", "LANG": "C.UTF-8"}, "Tavern "),
        ({"LC_ALL": "es_ES", "LANG": "C"}, "Taberna"),
        ({"LANG": "de"}, "Tavern "),
    ],
)
def test_the_language_comes_from_the_locale(env, word):
    assert word in play(**env)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("es-419", "Taberna"),
        ("Spanish_Spain.1252", "Taberna"),
        ("Estonian_Estonia.1257", "Tavern "),
        ("zh-Hans-CN", "酒馆"),
        ("Chinese (Simplified)_China.936", "酒馆"),
        ("French_France.1252", "Taverne "),
        ("C", "Tavern "),
    ],
)
def test_on_windows_the_language_comes_from_the_system(name, word, monkeypatch):
    monkeypatch.setattr(locale, "_setlocale", lambda *_: name)
    assert word in play(LANG=None)


@pytest.mark.parametrize("lang", ["fr", "zh"])
@pytest.mark.parametrize("in_table", [False, True])
def test_lines_are_full_and_none_begins_with_punctuation(lang, in_table, capsys):
    text = " ".join(rg.describe(rg.RULEBOOK, lang=lang, full=True).splitlines()[:12])
    text += " Vraiment ? Tapez « oui » !" * 3 if lang == "fr" else ""
    terminal = Terminal(lang)
    for width in range(30, 50):
        terminal.console.size = (width, 25)
        terminal.show_rows([("", text)]) if in_table else terminal.show(text)
        lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
        assert "".join("".join(lines).split()) == "".join(text.split())
        assert [line for line in lines if re.search("^[?!:;»，。、：；）]|[«（]$", line)] == []
        assert max(map(cell_len, lines)) <= width
        assert min(map(cell_len, lines[:-1])) >= width - (20 if lang == "fr" else 9)
