import re
import string
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide._cli.screen import Screen
from regicide._cli.terminal import Terminal
from regicide._cli.words import languages, words_of
from regicide._text.language import codes
from tests.cli.terminal import OnTerminal
from tests.helpers import expert_game, lowest, run

SOLO = expert_game(1, 12)
PAIR = expert_game(2, 12)


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(*options, typed=(), **env):
    done = run("regicide", "play", *options, input="".join(f"{t}\n" for t in typed), env=env)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def actions(game, seats=range(4)):
    return [move.action for move in game.moves if move.seat in seats]


def test_each_language_has_all_the_words():
    def facts(text):
        return {field for _, field, _, _ in string.Formatter().parse(text)} - {None}

    assert languages() == codes()
    for lang in languages():
        shapes = [{key: facts(text) for key, text in words_of(x).items()} for x in ("en", lang)]
        assert shapes[0] == shapes[1]


@given(testing.states(), st.sampled_from(["en", "es"]), st.booleans())
def test_a_move_can_be_typed_as_it_is_shown(state, lang, only_ascii):
    terminal = Terminal(lang)
    terminal.ascii = only_ascii
    screen, view = Screen(terminal, state.players, state.players - 1), rg.observe(state, state.turn)
    for action in rg.legal_actions(view)[-15:]:
        for text in (screen.move(action).plain, screen.typed(action)):
            assert screen.read(text, view) == action
        hint = screen.describe(action)  # it does not say which of two Jesters
        assert screen.describe(screen.read(hint, view)) == hint


def test_a_bot_can_be_named_as_it_is_shown():
    typed = ["jester", "Play the Jester, and P3 (bot) goes next."]
    shown = play("--players", "3", "--bots", "2", "--seed", "5", typed=typed, COLUMNS="200")
    assert "P1, P2 (bot) or P3 (bot)" in shown
    assert "P1 plays a Jester: the enemy is not immune, and P3 (bot) goes next." in shown


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("narrow", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}, {}])
def test_a_whole_game_through_a_pipe_in_60_columns(lang, narrow):
    typed = ["help", "rules", "moves", "hint", "", "año", *actions(SOLO)]
    output = play(
        "--seed", 12, "--lang", lang, "--save", "g.json", typed=typed, COLUMNS="60", **narrow
    )
    assert rg.load("g.json") == SOLO
    assert output.isascii() == bool(narrow)
    assert max(len(line) for line in output.splitlines() if not line.startswith("P1> ")) <= 60
    assert "\x1b" not in output
    assert re.search(r"(Victory|Victoria)!.*(medal|Medalla).*: 12\n$", output, re.DOTALL)


def test_the_first_screen_tells_a_newcomer_enough():
    output = play("--seed", 12, typed=["9x", "2h 4h", "undo", "hnit", "moves"])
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
        assert piece in output


@pytest.mark.parametrize(
    ("env", "word"),
    [
        ({"LANG": "es_MX.UTF-8"}, "Taberna"),
        ({"LANGUAGE": "fr:es"}, "Taberna"),
        ({"LANG": "de"}, "Tavern"),
    ],
)
def test_the_language_comes_from_the_locale(env, word):
    assert word in play(**env)


def test_bots_undo_and_resume():
    mine = actions(PAIR, seats=[0])
    typed = [*mine[:4], "undo", "/UNDO", *mine[2:5], "quit"]
    output = play("--players", 2, "--bots", 1, "--seed", 12, "--save", "my game.json", typed=typed)
    assert "regicide play --resume 'my game.json' --bots 1" in output
    assert not re.search(r"P2 \(bot\) draws [^a\d]|P2 \(bot\) draws \d+[♣♦♥♠]", output)
    assert actions(rg.load("my game.json"), seats=[0]) == mine[:5]
    play("--resume", "my game.json", "--bots", 1, typed=mine[5:])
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


def test_replay_tells_every_move():
    rg.save(PAIR, "g.json")
    output = run("regicide", "replay", "g.json", "--lang", "es").stdout
    assert re.findall(r"Jugada (\d+)", output) == [str(n + 1) for n in range(len(PAIR.moves))]
    assert rg.describe(PAIR.state.outcome, lang="es") in output
    assert run("sh", "-c", "regicide replay g.json | head -1").stderr == ""


def test_text_is_never_markup_or_an_escape():
    output = play("--seed", "[red]:smile:\x1b[2J", typed=["[/bold] \x1b]0;x\x07", "[b]"])
    assert "Seed: [red]:smile:\\x1b[2J" in output
    assert "[/bold]" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "content",
    [
        "solo_flips = 1\nfree_yield = true".encode("utf-16"),
        "# año\r\nsolo_flips = 1\r\nfree_yield = true".encode("cp1252"),
        "[rules]\rsolo_flips\xa0=\xa01\rfree_yield = true".encode("utf-8-sig"),
    ],
    ids=["utf-16", "cp1252", "mark and table"],
)
def test_a_rules_file_as_people_save_it(tmp_path, content):
    (tmp_path / "house.toml").write_bytes(content)
    play("--rules", "house.toml", "--save", "g.json")
    assert rg.load("g.json").start.rules == rg.Rules(solo_flips=1, free_yield=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --players 5", "--players.*4"),
        ("play --playrs 2", "--playrs"),
        ("play --bots 2", "--bots 2 needs"),
        ("play --players 2 --first 3", "from 1 to 2, not '3'"),
        ("play --daily --seed 1", "cannot go with --seed"),
        ("play --lang fr", "en, es, not 'fr'"),
        ("play --rules simple", "there is no 'simple'"),
        ("play --rules typo.toml", "typo.toml: unknown key 'solo_flip'.*'solo_flips'"),
        ("play --rules range.toml", "solo_flips must be from 0 to 9, not 10"),
        ("play --rules g.json", "g.json: .*line 1"),
        ("play --rules empty.toml", "the file is empty"),
        ("play --rules huge.toml", "at most 100000 bytes"),
        ("play --resume g.json --players 2", "--players cannot go with --resume"),
        ("play --resume none.json", "none.json: No such file"),
        ("play --save g.json", "g.json already exists"),
        ("play --resume g.json --save typo.toml", "typo.toml already exists"),
        ("play --save no/g.json --lang es", "no se puede guardar en no/g.json"),
        ("replay typo.toml", "line 1, column 1: this is not JSON"),
        ("simulate --bot clever", "not 'clever'"),
        ("simulate --bot math:pi", "pi is not a function"),
        ("simulate --bot nowhere:bot", "No module named 'nowhere'"),
        ("dance", "dance"),
    ],
)
def test_a_bad_option_or_file_gets_one_line(tmp_path, arguments, cause):
    rg.save(SOLO, "g.json")
    files = {
        "empty": "",
        "typo": "solo_flip = 1",
        "range": "solo_flips = 10",
        "huge": "#" * 100_001,
    }
    for name, content in files.items():
        (tmp_path / f"{name}.toml").write_text(content)
    done = run("regicide", *arguments.split())
    assert (done.returncode != 0, done.stdout, done.stderr.count("\n")) == (True, "", 1)
    assert re.search(cause, done.stderr)
    assert rg.load("g.json") == SOLO


@pytest.mark.parametrize(
    ("missing", "code", "advice"),
    [
        ("typer", "from regicide._cli import main; main()", "pip install typer rich"),
        ("gymnasium", "import regicide.envs", "pip install gymnasium"),
        (
            "pettingzoo",
            "from regicide import envs; envs.solo_env().reset(); envs.aec_env()",
            "pip install pettingzoo",
        ),
        ("hypothesis", "import regicide.testing", "pip install hypothesis"),
    ],
)
def test_a_missing_extra_says_how_to_get_it(missing, code, advice):
    done = run(sys.executable, "-c", f"import sys; sys.modules[{missing!r}] = None; {code}")
    assert done.returncode == 1
    assert advice in done.stderr


def test_a_hand_is_hidden_until_its_owner_is_ready():
    with OnTerminal("regicide", "play", "--players", 2, "--seed", 12, env={"NO_COLOR": "1"}) as tty:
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


def test_quit_offers_to_save_and_asks_before_overwriting():
    rg.save(PAIR, "taken.json")
    with OnTerminal("regicide", "play", "--seed", 12) as tty:
        for prompt, answer in [
            ("P1> ", SOLO.moves[0].action),
            ("P1> ", "quit"),
            ("Save the game", "y"),
            ("File [", "taken.json"),
            ("Overwrite it?", "n"),
            ("Save the game", "yes"),
            ("File [", ""),
        ]:
            tty.expect(prompt)
            tty.type(answer)
        assert tty.finish() == 0
        assert re.search(rb"\x1b\[[\d;]*31m", tty.output)  # Hearts are red
    assert (rg.load("taken.json"), rg.load("regicide-1.json")) == (PAIR, SOLO.at(1))


def test_ctrl_c_leaves_no_traceback_and_every_move_saved():
    with OnTerminal("regicide", "play", "--seed", 12, "--save", "g.json") as tty:
        for action in actions(SOLO)[:3]:
            tty.expect("P1> ")
            tty.type(action)
        tty.expect("P1> ")
        tty.interrupt()
        assert tty.finish() == 130
    assert rg.load("g.json") == SOLO.at(3)


def test_a_failed_save_is_told_and_the_game_goes_on(tmp_path):
    (tmp_path / "usb").mkdir()
    with OnTerminal("regicide", "play", "--seed", 12, "--save", "usb/g.json") as tty:
        tty.expect("P1> ")
        (tmp_path / "usb").rename("elsewhere")
        tty.type(SOLO.moves[0].action)
        assert "cannot save to usb/g.json" in tty.expect("P1> ")
        (tmp_path / "elsewhere").rename("usb")
        tty.type(SOLO.moves[1].action)
        tty.expect("P1> ")
    assert rg.load("usb/g.json") == SOLO.at(2)
