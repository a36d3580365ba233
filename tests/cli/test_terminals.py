"""Odd encodings, sizes and streams, and what is special about Windows."""

import os
import re
import shlex
import subprocess
import sys

import pytest

import regicide as rg
from regicide._cli.terminal import Terminal, shell_word
from tests.cli.running import PAIR, PROGRAM, SOLO, actions, copied_command, play, posix_only
from tests.cli.running import regicide as command
from tests.helpers import environment, run

SHELL_PROGRAM = shlex.join(PROGRAM)


@pytest.mark.parametrize(
    "seed", ["año", "¿王?", "ﬁ²", "a  b", "a\\nb", "x" * 300], ids=lambda seed: seed[:9]
)
def test_a_seed_is_shown_as_it_is(seed):
    assert f"\nSeed: {seed}\n" in play("--seed", seed, COLUMNS="60", encoding="ascii")


@pytest.mark.parametrize("seed", [" a", "", "a\nb", "\x1b[2J"], ids=repr)
def test_a_seed_that_cannot_be_seen_is_shown_in_quotes(seed):
    assert f"\nSeed: {seed!r}\n" in play("--seed", seed)


@pytest.mark.parametrize("name", ["año.json", "王 1.json", "it's 5.json", "-x", "~", "a\xa0b"])
def test_the_resume_command_works_when_copied(name):
    shown = play("--seed", 12, f"--save={name}", typed=actions(SOLO)[:1])
    play(*copied_command(shown)[1:], "--save", "copy.json")
    assert rg.load("copy.json") == SOLO.at(1)


@pytest.mark.parametrize("env", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "cp1252"}], ids=str)
def test_a_pipe_is_read_and_written_in_utf_8(env):
    done = subprocess.run(
        [*PROGRAM, "play", "--seed", "12", "--lang", "es"],
        input="as de tréboles\r\n".encode("utf-8-sig"), capture_output=True, env=environment(env),
    )  # fmt: skip
    assert re.search("perderás.*A♣.*P1 juega el As de tréboles", done.stdout.decode(), re.S)


def test_an_error_names_the_real_file():
    assert "cannot read año  1.json" in command("replay", "año  1.json", encoding="ascii").err


def test_text_is_never_markup_or_an_escape():
    shown = play("--seed", "[red]:smile:", typed=["[/bold] \x1b]0;x\x07", "[b]", "\udcff"])
    assert "Seed: [red]:smile:\n" in shown
    assert "[/bold]" in shown
    assert (shown + play("--seed", "\x1b[2J")).replace("\n", "").isprintable()


@pytest.mark.parametrize("size", ["0", "1", "-5"])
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
@pytest.mark.long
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
        ("$5.json", "..."),
        ("%TEMP%.json", "..."),
    ],
)
def test_windows_shells_get_double_quotes(name, word, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert shell_word(name) == word
