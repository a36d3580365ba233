"""What the command says about Numba, and when it must not touch it."""

import importlib.util
import re
import sys
import time
from pathlib import Path

import pytest

import regicide as rg
from regicide._cli.terminal import Terminal
from regicide._cli.waiting import estimate
from tests.cli.running import SOLO, regicide
from tests.cli.terminal import OnTerminal
from tests.helpers import ROOT, lacking, run

MAIN = "from regicide._cli import main; main()"
HURRY = "from regicide._cli import advice; advice._SECONDS = 0; "
TRAITS = ROOT / "examples/variants/traits.toml"
ENDING = rg.to_code(SOLO.at(len(SOLO.moves) - 1))


@pytest.fixture
def remarks(monkeypatch):
    """The command's first remark, after which the user presses Ctrl-C."""
    lines = []

    def remark(_, line):
        lines.append(line)
        raise KeyboardInterrupt

    monkeypatch.setattr(Terminal, "remark", remark)
    monkeypatch.setattr("regicide._cli.waiting._TIMED_SECONDS", 0.1)
    monkeypatch.setattr("regicide._cli.waiting._LONG_SECONDS", 0)
    return lines


def test_play_never_imports_numba():
    watch = "import atexit, sys; atexit.register(lambda: print('numba' in sys.modules))"
    options = ["play", "--players", 2, "--bots", 1, "--bot", "casual", "--first", 2]
    done = run(sys.executable, "-c", f"{watch}; {MAIN}", *options, input="hint\nmoves\ncode\n")
    assert (done.stdout.splitlines()[-1], done.stderr) == ("False", "")


@pytest.mark.parametrize(
    "arguments",
    [
        ["review", rg.to_code(SOLO), "--games", 2],
        ["solve", "--seed", 1, "--games", 10_000],
        ["simulate", "--games", 10_000, "--workers", 1, "--json"],
        ["simulate", "--games", 10_000, "--workers", 1, "--rules", TRAITS],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_long_job_without_compiled_code_soon_says_how_long_it_will_take(arguments, remarks):
    assert regicide(*arguments, REGICIDE_COMPILE="0").status == 130
    assert re.fullmatch(r"This takes about \d+ \w+.\n.*unset REG.*", remarks[0])


def test_advice_never_waits_for_a_first_compile(tmp_path):
    """Not even after so many short jobs that the library finds a compile worth the wait."""
    script = f"""
import atexit, os, sys
from regicide._cli import advice, terminal
from regicide._search.speed import seconds_so_far

advice._SECONDS = 0.01
terminal.Terminal.remark = lambda *_: os._exit(3)  # it says "Compiling" first
seconds_so_far.default_factory = lambda: 1000.0
atexit.register(lambda: print("numba" in sys.modules))
{MAIN}
"""
    env = {"NUMBA_CACHE_DIR": str(tmp_path), "REGICIDE_COMPILE": "1"}
    options = {"input": "hint\nodds\nwhy\nodds\n", "env": env}
    done = run(sys.executable, "-c", script, "play", "--resume", ENDING, **options)
    assert (done.stdout.count("The chance of winning"), done.stderr) == (3, "")
    assert done.stdout.splitlines()[-1] == "False"


def test_a_short_job_says_nothing():
    assert regicide("simulate", "--games", 2, "--workers", 1, REGICIDE_COMPILE="0").err == ""


def test_odds_says_how_to_get_numba():
    hide = "import sys; sys.modules['numba'] = None; " + HURRY
    options = {"input": "odds\n", "env": {"REGICIDE_COMPILE": "1"}}
    done = run(sys.executable, "-c", hide + MAIN, "play", "--seed", 1, **options)
    assert re.search(r'pip install numba\n.*pipx install .*\n.*"regicide.cli,fast. @ ', done.stdout)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.long
def test_odds_compiles_in_the_background_and_tells_of_a_broken_numba(tmp_path):
    Path("numba").mkdir()
    Path("numba/__init__.py").write_text("raise ImportError('it is for another NumPy')")
    env = {"REGICIDE_COMPILE": "1", "PYTHONPATH": str(tmp_path), "NO_COLOR": "1"}
    with OnTerminal("play", "--seed", 1, env=env) as tty:
        answers = tty.expect("P1> ")
        while "pip install --upgrade numba" not in answers:
            tty.type("odds")
            answers += tty.expect("P1> ")
            time.sleep(0.2)
    assert answers.count("compiled in the background") == 1


@pytest.mark.long
def test_compiling_is_announced_and_ctrl_c_stops_it(tmp_path):
    if not importlib.util.find_spec("numba"):
        lacking("Numba is not installed")
    env = {"NUMBA_CACHE_DIR": str(tmp_path), "REGICIDE_COMPILE": "1"}
    with OnTerminal("simulate", "--games", 10**6, "--workers", 1, "--lang", "es", env=env) as tty:
        tty.expect("Compilando con Numba")
        tty.interrupt()
        assert tty.finish() == 130


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(7, "5 seconds"), (89, "90 seconds"), (91, "2 minutes"), (7000, "2 hours"), (3e5, "3 days")],
)
def test_a_time_is_given_in_a_fitting_unit(seconds, words):
    assert words in estimate(seconds, Terminal("en"))
