"""Odd encodings, locales, sizes and streams, and what is special about Windows."""

import locale
import os
import re
import shlex
import subprocess
import sys

import pytest

import regicide as rg
from regicide._cli.terminal.console import Terminal
from regicide._cli.terminal.letters import shell_word
from tests.cli.running import PAIR, PROGRAM, SOLO, actions, copied_command, play, posix_only
from tests.cli.running import regicide as command
from tests.helpers import environment, run

NARROW = [{"LC_ALL": "C"}, {"TERM": "vt100"}, {"encoding": "cp1252"}, {"encoding": "ascii"}, {}]
SHELL_PROGRAM = shlex.join(PROGRAM)


@pytest.mark.parametrize("narrow", NARROW, ids=str)
@pytest.mark.parametrize(
    "seed", ["año", "¿王?", "ﬁ²", "a  b", " a", "", "a\nb", "a\\nb", "x" * 300]
)
def test_what_is_shown_for_a_seed_deals_the_same_game(seed, narrow):
    shown = play("--seed", seed, COLUMNS="60", **narrow)
    if line := re.search("^Seed: (.*)$", shown, re.M):
        assert line[1] == seed
    else:
        assert seed != "año" or narrow == {"encoding": "ascii"}
        assert rg.from_code(copied_command(shown)[-1]).start == rg.new_game(seed=seed)


@pytest.mark.parametrize("narrow", NARROW, ids=str)
@pytest.mark.parametrize("name", ["año.json", "王 1.json", "it's $5.json", "-x", "~", "a\xa0b"])
def test_the_resume_command_works_when_copied(name, narrow):
    shown = play("--seed", 12, f"--save={name}", typed=actions(SOLO)[:1], **narrow)
    arguments = copied_command(shown)
    if name == "año.json" and narrow != {"encoding": "ascii"}:
        assert arguments == ["play", "--resume", name]
    play(*arguments[1:], "--save", "copy.json")
    assert rg.load("copy.json") == SOLO.at(1)


def test_a_real_narrow_pipe_keeps_the_seed_and_the_file_name():
    """That is the C locale on POSIX. On Windows it is any pipe."""
    encoding = "utf-8" if os.name == "posix" else locale.getencoding()
    for options, line in (["--seed", "año"], "Seed: año"), (["--save", "año"], "año"):
        done = subprocess.run(
            [*PROGRAM, "play", *options], input=b"", capture_output=True,
            env=environment({"LC_ALL": "C", "PYTHONIOENCODING": ""}),
        )  # fmt: skip
        assert line in done.stdout.decode(encoding)


def test_every_letter_that_the_encoding_has_is_kept():
    shown = play("--lang", "es", "--seed", 12, typed=["pistaa", "王"], encoding="cp1252")
    assert ("perderás" in shown, "¿Querías" in shown, "AT  2Co" in shown) == (True, True, True)
    assert "█" in play("--seed", 12, encoding="cp850")
    assert "perderas" in play("--lang", "es", encoding="ascii")


def test_an_error_names_the_real_file():
    assert "cannot read año  1.json" in command("replay", "año  1.json", LC_ALL="C").err
    assert "cannot read a\\xf1o.json" in command("replay", "año.json", encoding="ascii").err


@pytest.mark.parametrize(("written", "expected"), [("utf-8-sig", "cp1252"), ("cp1252", "utf-8")])
def test_a_script_is_read_in_the_encoding_that_it_was_written_in(written, expected):
    done = subprocess.run(
        [*PROGRAM, "play", "--seed", "12", "--lang", "es", "--save", "g.json"],
        input="as de tréboles\r\n".encode(written), capture_output=True,
        env=environment({"PYTHONIOENCODING": expected}),
    )  # fmt: skip
    assert actions(rg.load("g.json")) == [rg.Play("AC")], done.stdout


def test_text_is_never_markup_or_an_escape():
    shown = play("--seed", "[red]:smile:", typed=["[/bold] \x1b]0;x\x07", "[b]", "\udcff"])
    assert "Seed: [red]:smile:\n" in shown
    assert "[/bold]" in shown
    assert (shown + play("--seed", "\x1b[2J")).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("env", "word"),
    [
        ({"LANG": "es_MX.UTF-8"}, "Taberna"),
        ({"LANG": "es@euro"}, "Taberna"),
        ({"LANGUAGE": "fr:es"}, "Taberna"),
        ({"LANG": "de"}, "Tavern"),
    ],
)
def test_the_language_comes_from_the_locale(env, word):
    assert word in play(**env)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("es-419", "Taberna"),
        ("Spanish_Spain.1252", "Taberna"),
        ("Estonian_Estonia.1257", "Tavern"),
        ("zh-Hans-CN", "Tavern"),
        ("C", "Tavern"),
    ],
)
def test_on_windows_the_language_comes_from_the_system(name, word, monkeypatch):
    monkeypatch.setattr(locale, "_setlocale", lambda *_: name)
    assert word in play(LANG=None)


@pytest.mark.parametrize("size", ["0", "1", "-5", "²", "9" * 5000], ids=lambda size: size[:5])
def test_an_impossible_size_is_ignored(size):
    shown = play("--seed", 12, typed=["moves"], COLUMNS=size, LINES=size)
    assert shown == play("--seed", 12, typed=["moves"], COLUMNS=None, LINES=None)


@posix_only
@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("play >/dev/full", 1, "No space left"),
        ("--help >/dev/full", 1, "No space left"),
        ("simulate --games 1 --bot random --json >/dev/full", 1, "No space left"),
        ("play >&-", 1, "standard output is closed"),
        ("replay none.json 2>/dev/full", 1, None),
        ("replay none.json 2>&-", 1, None),
        ("play <&- >/dev/null 2>&-", 0, None),
    ],
)
def test_a_full_or_closed_stream_gives_no_traceback(line, status, complaint):
    if "/dev/full" in line and not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    done = run("sh", "-c", f"{SHELL_PROGRAM} {line}", env={"PYTHONUNBUFFERED": ""})
    assert (done.returncode, done.stdout) == (status, "")
    assert re.fullmatch(f"regicide: .*{complaint}.*\n" if complaint else "", done.stderr)


def test_a_reader_that_leaves_early_is_no_error():
    pipe = subprocess.PIPE
    arguments = [*PROGRAM, "replay", rg.to_code(PAIR)]
    with subprocess.Popen(arguments, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(("status", "blank_lines"), [(0, 0), (1, 25)])
def test_a_classic_windows_console_is_cleared_by_its_own_command(status, blank_lines, monkeypatch):
    terminal, calls, lines = Terminal(), [], []
    console = {"is_terminal": True, "is_dumb_terminal": False, "legacy_windows": True}
    terminal.console = type("Classic", (), console | {"height": 25, "line": lines.append})
    monkeypatch.setattr(subprocess, "call", lambda line, shell: calls.append(line) or status)
    terminal.clear()
    assert (calls, sum(lines)) == (["cls"], blank_lines)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("año.json", "año.json"),
        ("my game.json", '"my game.json"'),
        (r"C:\saves\a&b.json", r'"C:\saves\a&b.json"'),
        ("it's 100%.json", '"it\'s 100%.json"'),
        ("$5.json", None),
        ("%TEMP%.json", None),
    ],
)
def test_windows_shells_get_double_quotes(name, word, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert shell_word(name) == word
