import re
import string
from datetime import UTC, datetime
from importlib import resources

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.screen import Screen
from regicide._cli.words import words_of
from tests.cli.running import PAIR, SOLO, actions, copied_command, output, play
from tests.cli.terminal import OnTerminal
from tests.helpers import lowest

# After the 9 of Spades, the 2 pays what is left. After the 2 of Clubs, the 9 cannot pay 10.
RISKY = rg.position(hands=["2C 9S"], enemy="JH", flips_left=0)


def resume(state, *options, **more):
    return play("--resume", rg.to_code(state), *options, **more)


def code_in(shown):
    return rg.from_code(re.findall(r"(?:Code|Código): (\w+)\n", shown)[-1])


@pytest.mark.parametrize("lang", rg.languages())
def test_each_language_has_all_the_words(lang):
    def facts(text):
        return {field for _, field, _, _ in string.Formatter().parse(text)} - {None}

    assert (resources.files("regicide._cli.words") / f"{lang}.toml").is_file()
    shapes = [{key: facts(text) for key, text in words_of(x).items()} for x in ("en", lang)]
    assert shapes[0] == shapes[1]


def test_spanish_has_one_word_for_each_thing():
    shown = play("--lang", "es", "--players", 2, "--bots", 1, typed=["reglas", "moves", "pasar"])
    everything = " ".join([shown, *words_of("es").values()]).lower()
    assert re.findall("rendi|r[ií]nd[ea]|recuper|comod[ií]n|sota|mascota", everything) == []


@pytest.mark.parametrize("lang", rg.languages())
def test_each_command_in_the_help_is_obeyed(lang):
    words = words_of(lang)
    listed = [line.partition("|")[0] for line in words["help"].splitlines()]
    terminal = Terminal().speak(lang)
    for key in (key for key in words if key.startswith("command_") and key != "command_help"):
        assert sum(terminal.means(typed, key) for typed in listed) == 1, key


@settings(max_examples=40)
@given(testing.states(), st.sampled_from(["en", "es"]), st.sampled_from(["ascii", "utf-8"]))
def test_a_move_can_be_typed_as_it_is_shown(state, lang, charset):
    terminal = Terminal().speak(lang)
    terminal.charset = charset
    screen, view = Screen(terminal, state.players, state.players - 1), rg.observe(state, state.turn)
    for action in rg.legal_actions(view)[-15:]:
        for text in (screen.move(action).plain, screen.typed(action)):
            assert screen.read(text, view) == action
        hint = screen.describe(action)  # it does not say which of two Jesters
        assert screen.describe(screen.read(hint, view)) == hint


def test_a_bot_can_be_named_as_it_is_shown():
    typed = ["jester", "Play the Jester, and P3 (bot) goes next."]
    shown = play("--players", 3, "--bots", 2, "--seed", 5, typed=typed)
    assert "P1, P2 (bot) or P3 (bot)" in shown
    assert re.search(r"P1 plays a Jester.*P3 \(bot\) goes next", shown)


@pytest.mark.parametrize(
    ("lang", "narrow"), [("en", {}), ("es", {"encoding": "ascii"}), ("es", {"LC_ALL": "C"})]
)
def test_a_whole_game_through_a_pipe_in_60_columns(lang, narrow):
    typed = ["help", "rules", "moves", "hint", "discards", "", "año", *actions(SOLO)]
    options = ["--seed", 12, "--lang", lang, "--save", "g.json"]
    shown = play(*options, typed=typed, COLUMNS="60", **narrow)
    assert rg.load("g.json") == SOLO
    assert shown.isascii() == bool(narrow)
    assert all(len(line) <= 60 for line in shown.splitlines() if not re.match("P1> |Cod", line))
    assert "\x1b" not in shown
    assert re.search(r"(Victory|Victoria)!.*(medal|Medalla).*(Seed|Semilla): 12\n", shown, re.S)
    assert copied_command(shown) == ["review", "g.json"]


def test_the_first_screen_tells_a_newcomer_enough():
    shown = play("--seed", 12, typed=["9x", "2h 4h", "undo", "hnit", "moves"])
    for piece in [
        "Jack of Spades   Immune to the power of ♠",
        "20/20\nAttack 10\nTavern 32",
        "A♣  2♥  2♠  4♥  5♠  8♠  9♥  10♦",
        "'9x' is not a card",
        "must be of one number",
        "no move of yours",
        "the command 'hint'",
        "A♣ 9♥   Deals 20 damage. Defeats the enemy exactly.",
    ]:
        assert piece in shown


def test_a_mistyped_move_is_not_taken_for_a_mistyped_command():
    assert "the command" not in play("--seed", 12, typed=["discard 9x"])


def test_bots_undo_and_resume():
    mine = actions(PAIR, seats=[0])
    typed = [*mine[:4], "undo", "/UNDO", *mine[2:5], "quit"]
    shown = play("--players", 2, "--bots", 1, "--seed", 12, "--save", "my game.json", typed=typed)
    assert copied_command(shown) == ["play", "--resume", "my game.json", "--bots", "1"]
    assert re.search(r"P2 \(bot\) draws (a card|\d+ cards)", shown)
    assert not re.search(r"P2 \(bot\) draws the", shown)
    assert actions(rg.load("my game.json"), seats=[0]) == mine[:5]
    play(*copied_command(shown)[1:], typed=mine[5:])
    assert rg.load("my game.json") == PAIR


def test_bots_alone_finish_a_game_that_has_no_seed():
    rg.save(rg.Game(rg.new_game(2, dealer=lowest)), "real.json")
    play("--resume", "real.json", "--bots", 2)
    assert rg.load("real.json").state.is_over


def test_daily_and_first():
    before = datetime.now(UTC).date().isoformat()
    play("--daily", "--players", 3, "--first", 3, "--rules", "Simplified", "--save", "g.json")
    start = rg.load("g.json").start
    assert start.seed in (before, datetime.now(UTC).date().isoformat())
    assert start == rg.new_game(3, seed=start.seed, first=2, rules=rg.SIMPLIFIED)
    firsts = [
        play("--players", 4, "--first", "random", "--seed", s).split(", press")[0][-2:]
        for s in (1, 1, 2)
    ]
    assert firsts[0] == firsts[1] != firsts[2]


def test_replay_tells_every_move_of_a_file_or_a_code():
    rg.save(PAIR, "g.json")
    shown = output("replay", "g.json", "--lang", "es")
    assert re.findall(r"Jugada (\d+)", shown) == [str(n + 1) for n in range(len(PAIR.moves))]
    assert rg.describe(PAIR.state.outcome, lang="es") in shown
    assert output("replay", f"`{rg.to_code(PAIR)}`.", "--lang", "es") == shown


def test_moves_marks_a_move_that_is_certain_to_lose():
    rows = dict(re.findall(r"^(2♣|9♠) +(.*)$", resume(RISKY, typed=["moves"]), re.M))
    assert ("loses" in rows["2♣"].lower(), "loses" in rows["9♠"].lower()) == (True, False)


def test_a_person_is_asked_before_a_needless_loss_and_a_script_is_not():
    shown = resume(RISKY, typed=["2c", "what?", "n", "code"], keyboard=True)
    assert (shown.count("Make it anyway?"), code_in(shown).moves) == (2, ())
    assert code_in(resume(RISKY, typed=["2c", "y"], keyboard=True)).state.is_over
    assert code_in(resume(RISKY, typed=["2c"])).state.is_over
    hopeless = rg.position(hands=["2C 3C"], enemy="QH", flips_left=0)
    assert code_in(resume(hopeless, typed=["2c"], keyboard=True)).state.is_over


@pytest.mark.parametrize(
    ("position", "row"),
    [
        ({"hands": ["X1 2C", "3C"]}, r"X1 P2 +.*immunity"),
        ({"hands": ["4C 7H"], "phase": rg.Phase.DISCARD}, r"4♣ 7♥ +Pays 11"),
        ({"hands": ["4C 7H"]}, r"flip +Draws 8 cards"),
        ({"hands": ["4C 7H"], "tavern": ""}, r"flip +Draws (no|0) cards"),
    ],
)
def test_each_kind_of_move_has_a_preview(position, row):
    state = rg.position(enemy="JH", **position)
    assert re.search(row, resume(state, typed=["moves"]), re.I)


def test_discards_shows_the_pile():
    state = rg.position(hands=["2C"], enemy="JH", discard="9D 3S")
    assert "Discard pile (2)  3♠ 9♦\n" in resume(state, typed=["discards"])
    assert "Pila de descarte (0)  (vacía)" in play("--lang", "es", typed=["descartes"])


def test_code_and_the_end_screen_give_the_game_so_far():
    shown = play("--seed", 12, "--lang", "es", typed=[*actions(SOLO)[:3], "Código", "undo"])
    assert code_in(shown.partition("P1> undo")[0]) == SOLO.at(3)
    assert code_in(shown) == SOLO.at(2)
    shown = resume(SOLO.at(60), typed=actions(SOLO)[60:])
    assert code_in(shown) == SOLO
    assert copied_command(shown) == ["review", rg.to_code(SOLO)]


def test_an_unclear_move_gets_its_readings_to_choose_from():
    state = rg.position(hands=["5C 5H 9D KS"], enemy="JS")
    shown = resume(state, typed=["#1", "5", "#3", "hint", "# 2", "#1"])
    assert re.search(r"#1 +5♣ +Deals 10 damage.*\n#2 +5♥ +Deals 5 damage", shown)
    assert shown.count("no choice with that number") == 3  # too early, too high, and too late
    assert actions(code_in(shown)) == [rg.Play("5H")]


def test_a_hand_is_hidden_until_its_owner_is_ready():
    with OnTerminal("play", "--players", 2, "--seed", 12, env={"NO_COLOR": "1"}) as tty:
        assert "Your hand" not in tty.expect("P1, press Enter")
        tty.type("")
        for action in actions(PAIR):
            if "P2, press Enter" in (screen := tty.expect("P1> ", "P2, press Enter")):
                break
            tty.type(action)
        assert "Your hand" not in screen.rpartition("\x1b[2J")[2]
        assert "\x1b[3J" in screen
        tty.type("")
        assert "Your hand" in tty.expect("P2> ")
        assert not re.search(rb"\x1b\[[\d;]*[39]\dm", tty.output)  # no colour
